#include "harness/options.h"

#include "harness/command.h"
#include "harness/point.h"
#include "harness/terminal.h"

#include <inttypes.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *const profile_names[PROFILE_COUNT] = {"quick", "full", "exhaustive"};

enum profile options_profile(const char *name)
{
    for (enum profile profile = 0; profile < PROFILE_COUNT; profile++)
        if (strcasecmp(name, profile_names[profile]) == 0)
            return profile;
    fatal("unknown profile '%s'; choose quick, full or exhaustive", name);
}

static void parse_shard(struct options *options, const char *text)
{
    char *end;
    unsigned long index = strtoul(text, &end, 10), count = *end == '/' ? strtoul(end + 1, &end, 10) : 0;
    if (*end || text[strspn(text, "0123456789/")] || index < 1 || index > count || count > MOST_SHARDS)
        fatal("--shard takes I/N, with I from 1 to N and N up to %d, not '%s'", MOST_SHARDS, text);
    options->shard = (unsigned)index;
    options->shards = (unsigned)count;
}

enum rounding options_rounding(const struct options *options)
{
    enum rounding rounding = 0;
    while (rounding < ROUNDING_COUNT &&
           !(options->rounding && strcasecmp(options->rounding, rounding_names[rounding]) == 0))
        rounding++;
    return rounding;
}

void options_check(const struct options *options)
{
    if (options->rounding && options_rounding(options) == ROUNDING_COUNT)
        fatal("unknown rounding mode '%s'; choose rte, rtz, rtp or rtn", options->rounding);
    if (options->at && !point_parse(&(struct point){0}, options->at))
        fatal("--at takes a list such as width=4,local=7, not '%s'", options->at);
}

static uint64_t usable_cores(void)
{
    cpu_set_t cores[8]; /* the call fails if the kernel has room for more processors than these hold */
    return sched_getaffinity(0, sizeof cores, cores) == 0 ? (uint64_t)CPU_COUNT_S(sizeof cores, cores) : 1;
}

struct options options_parse(int argc, char **argv)
{
    struct options options = {
        .command = {argv, (size_t)argc}, .seed = 1, .jobs = usable_cores(), .timeout = 120};
    const char *profile = profile_names[QUICK], *shard = NULL;
    const struct flag flags[] = {
        {"profile", "NAME", "quick (the default), full or exhaustive", .text = &profile},
        {"device", "INDEX|NAME-PART", "test only this device; may be repeated", .texts = &options.devices},
        {"out", "DIR", "write here, not to results/<time>", .text = &options.out},
        {"seed", "N", "chooses the inputs (default 1)", .whole = &options.seed, .most = INT64_MAX},
        {"jobs", "N", "how many cores to use (default: all)", .whole = &options.jobs, .least = 1,
         .most = 1024},
        {"timeout", "SECONDS", "how long a case may go without progress (default 120)",
         .seconds = &options.timeout},
        {"at", "AXIS=VALUE,...", "only these points of each case, such as width=4,local=7",
         .text = &options.at},
        {"icd", "LIBRARY", "test this driver library alone, installed or not", .text = &options.icd},
        {"baseline", "FILE", "expect the failures listed here; may be repeated", .texts = &options.baselines},
        {"flakes", "FILE", "let the cases listed here pass or fail; may be repeated",
         .texts = &options.flakes},
        {"skips", "FILE", "leave out the cases listed here; may be repeated", .texts = &options.skips},
        {"known-faults", NULL, "use the shipped baseline of a driver whose version matches",
         .on = &options.known_faults},
        {"shard", "I/N", "run the I-th of N equal parts; 'clcheck merge' joins them", .text = &shard},
        {"resume", NULL, "go on with the run in the folder, if there is one", .on = &options.resume},
        {"budget", "SECONDS", "go on generating programs for the compiler for this long",
         .seconds = &options.budget},
        {"board", "HOST:PORT", "run your own kernels on the board that serves there", .text = &options.board},
        {"rounding", "MODE", "rte, rtz, rtp or rtn: the mode that your C references run in",
         .text = &options.rounding},
        {"no-fork", NULL, "run in this process, for gdb or valgrind", .on = &options.no_fork},
        {"dump-kernels", NULL, "write each program and its options to DIR/kernels",
         .on = &options.dump_kernels},
        {"tap", "FILE", "also write Criterion's TAP", .text = &options.tap},
        {"xml", "FILE", "also write Criterion's XML", .text = &options.xml},
        {"verbose", NULL, "print a line for every case", .on = &options.verbose},
    };
    options.operands = flags_parse(argc, argv,
                                   "run [PATTERN|FILE...] [OPTION...]\n\n"
                                   "Runs the cases that match a pattern, or all of them, on every device.\n"
                                   "A pattern is a shell glob in which * also matches /.",
                                   flags, LENGTH(flags));
    options.profile = options_profile(profile);
    if (shard)
        parse_shard(&options, shard);
    options_check(&options);
    return options;
}

void options_repeat(const struct options *options, bool users_kernel, struct text *line)
{
    text_append(line, " --seed %" PRIu64, options->seed);
    if (options->profile != QUICK)
        text_append(line, " --profile %s", profile_names[options->profile]);
    if (options->icd)
        text_append(line, " --icd %s", shell_quote(line->arena, options->icd));
    if (options->budget > 0 && !users_kernel)
        text_append(line, " --budget %g", options->budget);
    if (options->board && users_kernel)
        text_append(line, " --board %s", shell_quote(line->arena, options->board));
    if (options->rounding && users_kernel)
        text_append(line, " --rounding %s", shell_quote(line->arena, options->rounding));
}

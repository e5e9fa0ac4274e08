#include "harness/user/bench.h"

#include "harness/command.h"
#include "harness/user/files.h"

#include <fnmatch.h>
#include <unistd.h>

enum { MOST_REPEATS = 1000000 };

static void select_operand(struct catalogue *catalogue, const char *operand, bool *chosen)
{
    bool matched = false;
    for (size_t i = 0; i < catalogue->built_in_count; i++)
        if (fnmatch(operand, catalogue->cases[i].id, FNM_CASEFOLD) == 0)
            matched = chosen[i] = true;
    if (matched)
        return;
    if (access(operand, F_OK) == 0) {
        files_add(catalogue, operand, benchmark_file);
        return;
    }
    struct text ids = {.arena = &catalogue->arena};
    for (size_t i = 0; i < catalogue->built_in_count; i++)
        text_append(&ids, " %s", catalogue->cases[i].id);
    fatal("no benchmark or file matches '%s'; the benchmarks are%s", operand, ids.data);
}

static struct catalogue select_benchmarks(const struct bench *bench)
{
    struct catalogue catalogue = {0};
    struct words operands = bench->options.operands;
    size_t usual = benchmarks_add(&catalogue), kept = 0;
    bool *chosen = arena_alloc(&catalogue.arena, catalogue.built_in_count = catalogue.count, sizeof *chosen);
    for (size_t i = 0; i < operands.count; i++)
        select_operand(&catalogue, operands.items[i], chosen);
    for (size_t i = 0; i < catalogue.count; i++) {
        struct test_case test = catalogue.cases[i];
        struct benchmark benchmark = {&bench->settings, test.data};
        test.data = arena_copy(&catalogue.arena, &benchmark, sizeof benchmark);
        if (i >= catalogue.built_in_count || chosen[i] || (!operands.count && i < usual))
            catalogue.cases[kept++] = test;
    }
    catalogue.count = kept;
    return catalogue;
}

struct catalogue bench_parse(struct bench *bench, int argc, char **argv)
{
    *bench =
        (struct bench){.options = {.command = {argv, (size_t)argc}, .seed = 1, .jobs = 1, .timeout = 120},
                       .settings = {.warm_up = 2}};
    struct options *options = &bench->options;
    struct bench_settings *settings = &bench->settings;
    const struct flag flags[] = {
        {"repeats", "N", "timed runs of each point (default 20; 1000 for workload/scan/tiles)",
         .whole = &settings->repeats, .least = 1, .most = MOST_REPEATS},
        {"warm-up", "N", "untimed runs before them (default 2)", .whole = &settings->warm_up,
         .most = MOST_REPEATS},
        {"no-validate", NULL, "time without checking the result", .on = &settings->no_validation},
        {"no-timing", NULL, "check the result without timing", .on = &settings->no_timing},
        {"csv", NULL, "print CSV, not a table", .on = &bench->csv},
        {"at", "AXIS=VALUE,...", "only these points, such as size=4096", .text = &options->at},
        {"device", "INDEX|NAME-PART", "time only this device; may be repeated", .texts = &options->devices},
        {"board", "HOST:PORT", "time your own kernels on the board that serves there",
         .text = &options->board},
        {"rounding", "MODE", "rte, rtz, rtp or rtn: the mode that your C references run in",
         .text = &options->rounding},
        {"out", "DIR", "write here, not to results/<time>", .text = &options->out},
        {"seed", "N", "chooses the inputs (default 1)", .whole = &options->seed, .most = INT64_MAX},
        {"timeout", "SECONDS", "how long a benchmark may go without progress (default 120)",
         .seconds = &options->timeout},
    };
    options->operands =
        flags_parse(argc, argv,
                    "bench [PATTERN|FILE...] [OPTION...]\n\n"
                    "Checks and times the four workloads, or the benchmarks and kernel files that you name.\n"
                    "The timings go to standard output, and everything else to standard error.",
                    flags, LENGTH(flags));
    if (settings->no_validation && settings->no_timing)
        fatal("--no-validate and --no-timing together leave nothing to do");
    if (options->at && !point_parse(&(struct point){0}, options->at))
        fatal("--at takes a list such as size=4096,local=64, not '%s'", options->at);
    return select_benchmarks(bench);
}

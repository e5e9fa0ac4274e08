#include "cases/compiler/inquiry.h"

#include "harness/process.h"
#include "reference/compiler/print.h"
#include "reference/compiler/reduce.h"

#include <ctype.h>

extern const char health_cl[];

struct inquiry {
    struct trial *trial;
    struct inquiries *allowance;
    const char *options;
    struct finding finding; /* the latest that failed */
    struct arena *arena;    /* outlives each test */
    double deadline;
};

bool inquiry_device_works(struct trial *trial)
{
    uint32_t word = 0;
    struct launch launch = {
        health_cl,        "", "health", range_covering(1, 1), {{(unsigned char *)&word, sizeof word}},
        .buffer_count = 1};
    return sandbox_run(trial, &launch, fmax(trial->options->timeout, 30)).ending == RAN;
}

static const char *kept(struct arena *arena, const char *text)
{
    return text ? arena_printf(arena, "%s", text) : NULL;
}

static enum reduction_answer test(void *context, const struct specimen *specimen,
                                  const struct evaluation *expected)
{
    struct inquiry *inquiry = context;
    struct trial *trial = inquiry->trial;
    if (!inquiry->allowance->builds_left || seconds_now() > inquiry->deadline)
        return STOP_REDUCING;
    inquiry->allowance->builds_left--;
    struct session_mark mark = session_mark(trial->session);
    struct housing housing = housing_alone(trial->arena, specimen, inquiry->options);
    struct finding finding =
        finding_seek(trial, specimen, expected, housing, trial->options->timeout / HASTE);
    bool same = finding.mismatches && finding.ending == inquiry->finding.ending;
    if (same) {
        struct mismatch *first = &inquiry->finding.first;
        *first = (struct mismatch){kept(inquiry->arena, finding.first.input),
                                   kept(inquiry->arena, finding.first.got),
                                   kept(inquiry->arena, finding.first.accepted), finding.first.rule,
                                   .log = kept(inquiry->arena, finding.first.log)};
    }
    session_release(trial->session, mark);
    return same ? STILL_FAILS : NO_LONGER_FAILS;
}

/* Kernels that differ only in their numbers, and so in their names and vector widths, are one finding. */
static uint64_t fingerprint(struct arena *arena, enum ending ending, const char *source)
{
    char *skeleton = arena_printf(arena, "%s", source), *end = skeleton;
    for (const char *next = source; *next; next++)
        if (!isdigit((unsigned char)*next))
            *end++ = *next;
    *end = '\0';
    return random_named((struct random){ending}, skeleton).state;
}

static bool is_new(struct inquiries *inquiries, uint64_t print)
{
    for (unsigned i = 0; i < inquiries->shown_count; i++)
        if (inquiries->shown[i] == print)
            return false;
    if (inquiries->shown_count < LENGTH(inquiries->shown))
        inquiries->shown[inquiries->shown_count++] = print;
    return true;
}

static const char *as_test(struct arena *arena, const struct specimen *specimen, const char *options)
{
    struct evaluation expected = specimen_evaluate(arena, specimen, NULL);
    return arena_printf(arena, "%s\n%s", specimen_source(arena, specimen, "k"),
                        specimen_test_header(arena, specimen, "k", &expected, options));
}

/* On a device that has stopped working, every step seems to keep the fault. And a step gets less time than a
 * verdict needs, so a hang has to be seen again. */
static bool is_confirmed(struct inquiry *inquiry, const struct specimen *specimen)
{
    struct trial *trial = inquiry->trial;
    if (inquiry->finding.ending >= REFUSED && !inquiry_device_works(trial))
        return false;
    if (inquiry->finding.ending != HUNG)
        return true;
    struct evaluation expected = specimen_evaluate(trial->arena, specimen, NULL);
    return finding_seek(trial, specimen, &expected, housing_alone(trial->arena, specimen, inquiry->options),
                        trial->options->timeout)
               .ending == HUNG;
}

void inquiry_hold(struct trial *trial, struct inquiries *inquiries, struct specimen *specimen,
                  const char *options, struct finding finding)
{
    static const char *const symptoms[] = {[RAN] = "wrong value",
                                           [NOT_BUILT] = "refused build",
                                           [REFUSED] = "refused call",
                                           [DIED] = "crash",
                                           [HUNG] = "hang"};
    struct arena *arena = specimen->arena;
    struct inquiry inquiry = {trial,   inquiries, options,
                              finding, arena,     seconds_now() + inquiries->seconds_left};
    const char *original = as_test(arena, specimen, options);
    unsigned builds = inquiries->builds_left;
    bool whole = specimen_reduce(specimen, (struct reduction){test, &inquiry, finding.wrong_buffer});
    bool reduced = builds != inquiries->builds_left && is_confirmed(&inquiry, specimen);
    inquiries->seconds_left = inquiry.deadline - seconds_now();
    if (!reduced && inquiries->shown_count && finding.ending != HUNG)
        return;
    struct mismatch mismatch = reduced ? inquiry.finding.first : finding.first;
    uint64_t print = fingerprint(arena, finding.ending, specimen_source(arena, specimen, "k"));
    mismatch.cause =
        arena_printf(arena, "%s in generated kernel %08x", symptoms[finding.ending], (unsigned)print);
    mismatch.source = arena_printf(
        arena, "%s%s", whole && reduced ? "" : "/* Not fully reduced: the rerun line goes further. */\n",
        reduced ? as_test(arena, specimen, options) : original);
    if (is_new(inquiries, print))
        trial_report(trial, &mismatch);
}

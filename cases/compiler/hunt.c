#include "cases/compiler/hunt.h"

#include "cases/compiler/inquiry.h"
#include "harness/process.h"
#include "opencl/compiler/specimen.h"
#include "opencl/program.h"
#include "reference/compiler/generate.h"
#include "reference/compiler/print.h"

#include <stdlib.h>

/* Every fourth program is built with -cl-opt-disable, and is smaller. */
enum { KERNELS = 8, UNOPTIMISED_KERNELS = 2 };

static const struct effort {
    unsigned programs, builds; /* of one case: to search, and to reduce */
    double seconds;            /* to reduce */
} efforts[PROFILE_COUNT] = {[QUICK] = {2, 22, 30}, [FULL] = {16, 150, 120}, [EXHAUSTIVE] = {400, 2000, 1200}},
  one_point_effort = {0, 1000, 600};

struct hunt {
    struct trial *trial;
    struct inquiries of_values, of_misconduct; /* apart, so that neither hides the other */
    bool is_retry;    /* the harness is trying a failed point again, and has its reduced kernel already */
    bool is_at_point; /* the user has chosen the program, and has time for it */
    bool is_over; /* the device is lost, and nothing more may be blamed on it; or it hung, which is dear */
};

struct program {
    struct arena *arena;
    struct specimen *specimens[KERNELS];
    const char *names[KERNELS], *source, *options;
    unsigned count;
    struct finding misconduct; /* of the shared program; if there is any, each kernel gets its own */
    bool explained;            /* one of them failed there too */
};

static void count_finding(struct trial *trial, uint64_t values, const struct finding *finding)
{
    trial_count(trial, values, finding->mismatches);
    if (finding->ending >= DIED)
        trial_note_death(trial, finding->ending == HUNG, finding->first.got);
}

/* For a fault that needs the other kernels, or that does not come every time. */
static void report_unreduced(struct hunt *hunt, const struct program *program, struct finding finding)
{
    count_finding(hunt->trial, 0, &finding);
    finding.first.source = arena_printf(
        hunt->trial->arena, "/* No kernel failed in a program of its own. */\n%s", program->source);
    trial_report(hunt->trial, &finding.first);
}

static void follow_up(struct hunt *hunt, struct specimen *specimen, const struct evaluation *expected,
                      const char *options, struct finding finding)
{
    struct trial *trial = hunt->trial;
    if (!hunt->is_retry && trial_wants_report(trial)) {
        inquiry_hold(trial, finding.ending == RAN ? &hunt->of_values : &hunt->of_misconduct, specimen,
                     options, finding);
    } else if (hunt->is_retry) {
        /* A reproducer is made from the calls of this process. */
        struct finding here = finding;
        if ((finding.ending == RAN && !finding.strayed) || finding.ending == NOT_BUILT)
            here = finding_seek(trial, specimen, expected, housing_alone(trial->arena, specimen, options), 0);
        struct mismatch mismatch = here.mismatches ? here.first : finding.first;
        mismatch.source = specimen_source(trial->arena, specimen, "k");
        trial_report(trial, &mismatch);
    }
}

/* Only the first death can be told from its consequences. */
static void check_device(struct hunt *hunt)
{
    if (inquiry_device_works(hunt->trial))
        return;
    if (!hunt->trial->values && !hunt->trial->mismatches)
        trial_error(
            hunt->trial,
            "the device runs no kernel in a second process; if a crash or a hang came before, reset it");
    hunt->is_over = true;
    hunt->of_misconduct.builds_left = 0;
}

static void judge_kernel(struct hunt *hunt, struct program *program, unsigned index)
{
    struct trial *trial = hunt->trial;
    struct specimen *specimen = program->specimens[index];
    struct evaluation expected = specimen_evaluate(trial->arena, specimen, NULL);
    struct housing together = {program->source, program->options, program->names[index]};
    double haste = trial->options->timeout / HASTE;
    double patience = hunt->is_retry ? haste : trial->options->timeout;
    struct finding shared = {0}, alone = {0};
    if (!program->misconduct.mismatches)
        shared = finding_seek(trial, specimen, &expected, together, haste);
    if (shared.mismatches || program->misconduct.mismatches)
        alone = finding_seek(trial, specimen, &expected,
                             housing_alone(trial->arena, specimen, program->options), patience);
    if (shared.ending == HUNG && !alone.mismatches)
        shared = finding_seek(trial, specimen, &expected, together, patience);
    trial_count(trial, shared.values, 0);
    hunt->is_over = (alone.mismatches ? alone : shared).ending == HUNG;
    if (hunt->is_over && !hunt->is_at_point)
        hunt->of_misconduct.builds_left = 0;
    if (alone.ending >= REFUSED)
        check_device(hunt);
    count_finding(trial, shared.values ? 0 : alone.values, &alone);
    program->explained |= alone.ending > GROUP_TOO_LARGE;
    if (shared.ending > GROUP_TOO_LARGE && (shared.ending == NOT_BUILT || !alone.mismatches))
        program->misconduct = shared;
    else if (shared.mismatches && !alone.mismatches)
        report_unreduced(hunt, program, shared);
    if (alone.mismatches)
        follow_up(hunt, specimen, &expected, program->options, alone);
}

static unsigned language_for(const struct device *device, uint64_t turn)
{
    unsigned count = 1;
    while (count < LENGTH(device->languages) && device->languages[count])
        count++;
    return device->languages[turn % count];
}

static bool generate_program(struct trial *trial, struct program *program, uint64_t number)
{
    struct random random = trial_random(trial);
    unsigned language = language_for(trial->device, random_bits(&random));
    bool optimised = number % 4 != 1;
    if (!trial_at(trial, "std", "%u.%u", language / 100, language / 10 % 10) ||
        !trial_at(trial, "options", optimised ? "default" : "opt-disable"))
        return false;
    struct target target = target_of(trial->device, language);
    struct text source = {.arena = program->arena};
    program->options = arena_printf(program->arena, "%s%s", program_language_option(trial->session, language),
                                    optimised ? "" : " -cl-opt-disable");
    program->count = optimised ? KERNELS : UNOPTIMISED_KERNELS;
    for (unsigned i = 0; i < program->count; i++) {
        program->names[i] = arena_printf(program->arena, "k%u", i);
        program->specimens[i] = specimen_generate(program->arena, random_named(random, program->names[i]),
                                                  target, *(const struct recipe *)trial->data);
        text_append(&source, "%s\n",
                    specimen_source(program->arena, program->specimens[i], program->names[i]));
        call_progress();
    }
    program->source = source.data;
    return true;
}

static void judge_program(struct hunt *hunt, uint64_t number)
{
    struct trial *trial = hunt->trial;
    struct session_mark mark = session_mark(trial->session);
    struct arena arena = {0};
    struct program program = {.arena = &arena};
    if (trial_at(trial, "program", "%ju", (uintmax_t)number) && generate_program(trial, &program, number)) {
        for (unsigned i = 0; i < program.count && !hunt->is_over; i++)
            if (trial_at(trial, "kernel", "%u", i) &&
                trial_at(trial, "local", "%s", shape_text(&arena, program.specimens[i]->shape)))
                judge_kernel(hunt, &program, i);
        trial_leave(trial, "kernel");
        if (program.misconduct.mismatches && !program.explained)
            report_unreduced(hunt, &program, program.misconduct);
    }
    arena_free(&arena);
    session_release(trial->session, mark);
}

/* The cases that run side by side get the same part of --budget. */
static double share_of_budget(const struct options *options)
{
    struct catalogue catalogue = catalogue_select(options->operands);
    uint64_t hunts = 0;
    for (size_t i = 0; i < catalogue.count; i++)
        hunts += catalogue.cases[i].body == hunt;
    arena_free(&catalogue.arena);
    uint64_t rounds = (hunts + options->jobs - 1) / options->jobs;
    return options->budget / (double)rounds;
}

void hunt(struct trial *trial)
{
    const struct recipe *recipe = trial->data;
    if (recipe->required & WITH_ATOMICS && !target_of(trial->device, trial->device->language).atomics)
        trial_skip(trial, "32-bit atomic functions");
    const char *selected = trial_selected(trial, "program");
    double share = trial->options->budget > 0 && !selected ? share_of_budget(trial->options) : 0;
    struct effort effort = selected    ? one_point_effort
                           : share > 0 ? (struct effort){UINT32_MAX, UINT32_MAX, share / 4}
                                       : efforts[trial->profile];
    struct inquiries allowance = {.builds_left = effort.builds, .seconds_left = effort.seconds};
    struct hunt hunt = {trial, allowance, allowance, .is_retry = trial->recorded, .is_at_point = selected};
    if (selected)
        judge_program(&hunt, strtoull(selected, NULL, 10));
    double deadline = share > 0 ? seconds_now() + share : INFINITY;
    for (uint64_t number = 0;
         number < effort.programs && !hunt.is_over && (!number || seconds_now() < deadline); number++)
        judge_program(&hunt, number);
}

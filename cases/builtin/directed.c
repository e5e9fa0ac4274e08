#include "cases/builtin/directed.h"

#include "cases/builtin/batch.h"
#include "cases/builtin/verdict.h"
#include "harness/process.h"
#include "reference/builtin/inputs.h"

#include <stdlib.h>
#include <strings.h>

enum { FIRST_LAUNCH = 20 * RUN, AUDIT_PERIOD = 101, FULL_EFFORT = 16, SEARCH_ROUNDS = 4 };

struct run {
    struct trial *trial;
    enum variant variant;
    size_t local_size;
    struct batch *batch;
    const struct overload *overloads; /* of one form */
    size_t overload_count;
    struct columns *inputs; /* of each form, once made */
    struct arena arena;     /* for those */
    struct accuracy accuracy;
    struct operation measured; /* whose limit goes with that */
};

/* Once a kernel is compiled, the pace of earlier launches says how long this one may take. */
static void run_timed(struct trial *trial, struct batch *batch, const struct station *station,
                      const struct layout *layout, const struct target *targets, struct answer *answers)
{
    double start = seconds_now(), values = (double)(layout->count * layout->target_count);
    trial_brief(trial, batch->pace * values);
    station_send(trial->session, station, layout, targets->overload->code);
    station_run(trial->session, station, layout, targets, false, answers);
    trial_brief(trial, -1);
    if (layout->count >= FIRST_LAUNCH)
        batch->pace = (seconds_now() - start) / values;
}

static void sweep(struct trial *trial, const struct run *run, struct judge *judge,
                  const struct overload *overloads, size_t count, struct columns inputs, bool indexed)
{
    const struct operation *operation = overloads->operation;
    size_t first = 0, end = inputs.count, step = end < USUAL_RANGE ? end : USUAL_RANGE;
    const char *index = indexed ? trial_selected(trial, "index") : NULL;
    if (index) {
        first = strtoull(index, NULL, 10) / RUN * RUN;
        end = first < end ? first + RUN : 0;
        step = RUN;
    }
    if (code_reads_constant_memory(overloads->code) &&
        step > layout_constant_capacity(trial->device, operation))
        step = layout_constant_capacity(trial->device, operation);
    if (first >= end)
        return;
    struct layout layout = layout_make(operation, step, count);
    struct station station = station_make(trial->session, layout.in_size,
                                          layout.out_size + overload_global_memory(overloads, step), false);
    struct target targets[MOST_TARGETS];
    for (size_t i = 0; i < count; i++)
        targets[i] = batch_target(trial, run->batch, &overloads[i], run->local_size, &station);
    while (first < end) {
        /* A short launch finds the pace. Calls with constants belong to fixed work-items, so they go at once.
         */
        bool whole = run->batch->pace > 0 || step < FIRST_LAUNCH || overloads->constants.count;
        struct columns slice = columns_slice(operation, inputs, first, whole ? step : FIRST_LAUNCH);
        struct answer answers[MOST_TARGETS];
        struct tally tallies[MOST_TARGETS] = {0};
        layout = layout_make(operation, slice.count, count);
        for (unsigned i = 0; i < operation->argument_count; i++)
            memcpy(station_inputs(&station, &layout).arguments[i], slice.arguments[i],
                   slice.count * operand_size(&operation->arguments[i]));
        if (count == 1)
            trial_at(trial, "width", "%u", width_of(overloads));
        run_timed(trial, run->batch, &station, &layout, targets, answers);
        judge_answers(judge, &slice, first, answers, tallies, count);
        for (size_t i = 0; i < count; i++)
            verdict_count(trial, &overloads[i], &tallies[i], indexed);
        verdict_check_memory(trial, &station, &layout);
        first += slice.count;
    }
}

/* The widths share a transfer, except in a second try, where a crash or a hang should name its width. */
static void sweep_widths(struct trial *trial, const struct run *run, struct judge *judge, size_t count,
                         struct columns inputs, bool indexed)
{
    if (!trial->recorded)
        sweep(trial, run, judge, run->overloads, count, inputs, indexed);
    for (size_t i = 0; trial->recorded && i < count; i++)
        sweep(trial, run, judge, &run->overloads[i], 1, inputs, indexed);
}

static void note_accuracy(struct run *run, struct judge *judge)
{
    accuracy_confirm(&judge->accuracy, judge->operation);
    const struct peak *worst = accuracy_worst(&judge->accuracy), *known = accuracy_worst(&run->accuracy);
    if (worst && (!known || worst->error > known->error))
        run->measured = *judge->operation;
    accuracy_add(&run->accuracy, &judge->accuracy);
}

static void run_form(struct trial *trial, void *argument)
{
    struct run *run = argument;
    const struct overload *overloads = run->overloads;
    const struct operation *operation = overloads->operation;
    const struct form *form = run->batch->forms[overloads - run->batch->overloads];
    struct random random = form_random(trial, trial->test, form);
    struct judge *judge = judge_make(trial->arena, operation, screen_for(UINT32_MAX));
    struct columns *inputs = &run->inputs[form - ((const struct builtin *)trial->data)->forms];
    size_t varying = 0;
    while (varying < run->overload_count && !overloads[varying].constants.count)
        varying++;
    judge->audit_period = AUDIT_PERIOD;
    trial_at(trial, "form", "%s", form->name);
    bool searches = varying && judge->measures && run->variant == DEFAULT && !form->secondary;
    if (varying &&
        (trial_at(trial, "inputs", "directed") || (searches && trial_admits(trial, "inputs", "search")))) {
        if (!inputs->count)
            *inputs = inputs_directed(&run->arena, &form->operation, random,
                                      trial->profile != QUICK ? FULL_EFFORT
                                      : form->effort          ? form->effort
                                                              : 1);
        sweep_widths(trial, run, judge, varying, *inputs, true);
    }
    for (unsigned round = 0; searches && round < SEARCH_ROUNDS && trial_at(trial, "inputs", "search");
         round++)
        sweep_widths(trial, run, judge, varying,
                     inputs_near_peaks(trial->arena, operation, (struct random){random_bits(&random)},
                                       &judge->accuracy, round),
                     false);
    for (size_t i = varying; i < run->overload_count && trial_at(trial, "inputs", "constant"); i++) {
        judge->audit_period = overloads[i].variables ? AUDIT_PERIOD : 1;
        sweep(trial, run, judge, &overloads[i], 1, overloads[i].constants, false);
    }
    if (run->variant == DEFAULT)
        note_accuracy(run, judge);
}

static void run_forms(struct trial *trial, struct run *run)
{
    const struct batch *batch = run->batch;
    size_t place = 0;
    while (trial->batch[place] != trial->test)
        place++;
    size_t first = batch->starts[place], last = batch->starts[place + 1];
    if (first == last)
        trial_pass_over(trial);
    for (size_t end = first; first < last; first = end) {
        while (end < last && batch->forms[end] == batch->forms[first])
            end++;
        run->overloads = batch->overloads + first;
        run->overload_count = end - first;
        trial_attempt(trial, run_form, run);
    }
}

static void run_variant(struct trial *trial, void *argument)
{
    struct run *run = argument;
    const char *asked = trial_selected(trial, "local");
    const size_t sizes[] = {variants[run->variant].local_size, 0, 1, 7, SIZE_MAX};
    run->batch = batch_for(trial, run->variant);
    /* Some drivers compile again for each size. */
    bool every_size = trial->profile == EXHAUSTIVE || (trial->profile == FULL && run->variant == DEFAULT);
    for (size_t i = 0; i < (every_size && !asked ? LENGTH(sizes) : 1); i++) {
        run->local_size = !asked                          ? sizes[i]
                          : strcasecmp(asked, "max") == 0 ? SIZE_MAX
                                                          : strtoull(asked, NULL, 10);
        bool named = run->local_size == 0 || run->local_size == SIZE_MAX;
        if ((i == 0 || sizes[i] != sizes[0]) &&
            (named ? trial_at(trial, "local", run->local_size ? "max" : "auto")
                   : trial_at(trial, "local", "%zu", run->local_size)))
            run_forms(trial, run);
    }
}

static void run_variants(void *argument)
{
    struct run *run = argument;
    struct trial *trial = run->trial;
    const struct builtin *builtin = trial->data;
    for (run->variant = 0; run->variant < VARIANT_COUNT; run->variant++) {
        bool applies = false;
        for (size_t i = 0; i < builtin->form_count; i++)
            applies |= variant_applies(run->variant, trial->device, builtin, &builtin->forms[i]);
        if (applies && trial_at(trial, "options", "%s", variants[run->variant].name))
            trial_attempt(trial, run_variant, run);
    }
}

void directed_run(struct trial *trial)
{
    const struct builtin *builtin = trial->data;
    require_a_form(trial);
    struct run *run = arena_alloc(trial->arena, 1, sizeof *run);
    run->trial = trial;
    run->inputs = arena_alloc(trial->arena, builtin->form_count, sizeof *run->inputs);
    bool finished = session_try(trial->session, run_variants, run);
    arena_free(&run->arena);
    if (!finished)
        session_raise(trial->session, &trial->session->trouble);
    verdict_attach_accuracy(trial, &run->measured, &run->accuracy);
}

#include "cases/builtin/verdict.h"

#include "cases/builtin/variant.h"
#include "harness/expect.h"
#include "reference/builtin/decide.h"

#include <inttypes.h>

unsigned width_of(const struct overload *overload)
{
    return overload->operation->length ? overload->operation->length : overload->width;
}

void require_a_form(struct trial *trial)
{
    const struct builtin *builtin = trial->data;
    bool any = false;
    for (const struct form *form = builtin->forms; form < builtin->forms + builtin->form_count; form++) {
        if (form_lacks(trial->device, form))
            continue;
        any = true;
        trial_require_type(trial, form->operation.type);
        if (form->needs)
            trial_uses(trial, form->needs);
        if (scalar_types[form->operation.results[0].type].size == 1)
            trial_uses(trial, "cl_khr_byte_addressable_store");
        if (operation_limit(&form->operation) == UNLIMITED)
            trial_measured(trial);
    }
    if (!any)
        trial_skip(trial, "%s", form_lacks(trial->device, builtin->forms));
}

static const char *rule_for(struct trial *trial, const struct operation *operation,
                            const struct accepted *accepted)
{
    const struct function *function = operation->function;
    const char *section =
        function->section ? function->section : ((const struct builtin *)trial->data)->section;
    double limit = operation_limit(operation);
    if (operation->rules.relaxed && function->relaxed)
        return "the limit with unsafe math optimizations, OpenCL C \"Relative Error as ULPs\"";
    if (!operation_is_real(operation) || !scalar_types[accepted->type].is_float)
        return arena_printf(trial->arena, "exact, OpenCL C \"%s\"", section);
    if (function->tolerance)
        return "an absolute limit, OpenCL C \"Relative Error as ULPs\"";
    if (limit == 0)
        return arena_printf(trial->arena, "correctly rounded, OpenCL C \"%s\" and \"Relative Error as ULPs\"",
                            section);
    if (accepted->ulp == 0)
        return "prescribed exactly, OpenCL C \"Edge Case Behavior\"";
    return arena_printf(trial->arena, "limit %g ULP, OpenCL C \"Relative Error as ULPs\"", limit);
}

/* A reproducer checks one range, so for a set of another shape it looks for the wrong value itself. */
static struct witness witness_of(const struct tally *tally, const struct accepted *accepted)
{
    if (accepted->count == 1 && !accepted->nan && !accepted->modulus)
        return (struct witness){tally->address, accepted->type, accepted->ranges[0].low,
                                accepted->ranges[0].high, false};
    return (struct witness){tally->address, accepted->type, tally->first.got, tally->first.got, true};
}

static void report(struct trial *trial, const struct overload *overload, const struct tally *tally,
                   bool indexed)
{
    struct arena *arena = trial->arena;
    const struct operation *operation = overload->operation;
    const struct sample *sample = &tally->first;
    struct accepted all[MOST_ELEMENTS], *accepted = &all[sample->element];
    decide(operation, sample->in, all);
    struct text got = {.arena = arena};
    text_append(&got, "%s", expect_got_text(arena, accepted->type, sample->got));
    double error = accepted_error(accepted, sample->got);
    if (error >= 0 && error < HUGE_ERROR)
        text_append(&got, ", off by %.3g ULP", error);
    if (operation->results[0].count > 1)
        text_append(&got, ", in element %u", sample->element);
    else if (sample->element)
        text_append(&got, ", through the pointer");
    if (overload->width > 1)
        text_append(&got, ", in lane %" PRIu64, sample->index % overload->width);

    trial_report(trial, &(struct mismatch){
                            .input = tuple_text(arena, operation, sample->in),
                            .got = got.data,
                            .accepted = accepted_text(arena, accepted),
                            .rule = rule_for(trial, operation, accepted),
                            .source = source_statements(arena, overload, sample->index),
                            .also = indexed ? arena_printf(arena, "index=%" PRIu64, sample->index) : NULL,
                            .witness = witness_of(tally, accepted)});
}

void verdict_count(struct trial *trial, const struct overload *overload, const struct tally *tally,
                   bool indexed)
{
    trial_at(trial, "width", "%u", width_of(overload));
    trial_count(trial, tally->values, tally->mismatches);
    if (tally->mismatches && trial_wants_report(trial))
        report(trial, overload, tally, indexed);
    trial_leave(trial, "width");
}

void verdict_check_memory(struct trial *trial, const struct station *station, const struct layout *layout)
{
    const unsigned char *breach = station_breach(station, layout);
    if (breach)
        expect_untouched(trial, "a guard beside the results", breach, NULL, 1);
    void *inputs = arena_alloc(trial->arena, layout->in_size, 1);
    station_read_inputs(trial->session, station, layout, inputs);
    expect_untouched(trial, "the bytes of the inputs", inputs, station->host_in, layout->in_size);
}

static json_t *rounded(double error)
{
    return json_real(error < 1e6 ? ceil(error * 1e3) / 1e3 : error);
}

void verdict_attach_accuracy(struct trial *trial, const struct operation *operation,
                             const struct accuracy *accuracy)
{
    const struct peak *worst = accuracy_worst(accuracy);
    if (!worst)
        return;
    json_t *bins = json_array();
    for (const struct peak *peak = accuracy->peaks; peak < accuracy->peaks + BINS; peak++)
        json_array_append_new(bins, peak->seen ? rounded(peak->error) : json_null());
    double limit = operation_limit(operation);
    trial_attach(trial, "accuracy",
                 json_pack("{s:o, s:o, s:s, s:o}", "worst", rounded(worst->error), "limit",
                           limit == UNLIMITED ? json_null() : json_real(limit), "input",
                           tuple_text(trial->arena, operation, worst->sample.in), "bins", bins));
}

#include "harness/ledger.h"

#include "harness/result.h"
#include "harness/terminal.h"

#include <errno.h>

static void add_rerun_line(const struct plan *plan, json_t *result, struct rerun rerun)
{
    struct arena arena = {0};
    struct text line = {.arena = &arena};
    text_append(&line, "%s run", shell_quote(&arena, program_invocation_name));
    for (size_t i = 0; i < rerun.count; i++) {
        const struct test_case *test = rerun.units[i]->test;
        text_append(&line, " %s", shell_quote(&arena, test->operand ? test->operand : test->id));
    }
    text_append(&line, " --device %lld",
                json_get_integer(plan_device(plan, rerun.units[0]->device), "index"));
    options_repeat(plan->options, rerun.units[0]->test->operand, &line);
    if (rerun.count > 1)
        text_append(&line, " --jobs 1"); /* so that they share a batch again */
    if (result_is(result, "timeout"))
        text_append(&line, " --timeout %g", plan->options->timeout);
    if (rerun.at && *rerun.at)
        text_append(&line, " --at %s", shell_quote(&arena, rerun.at));
    json_set_text(result, "rerun", line.data);
    arena_free(&arena);
}

/* Takes the reference. */
static json_t *record_of(const struct ledger *ledger, const struct unit *unit, const char *kind,
                         json_t *result)
{
    json_t *record =
        json_pack("{s:s, s:o, s:s, s:s, s:i, s:i, s:f}", "record", kind, "id", json_text(unit->test->id),
                  "device", json_get_text(plan_device(ledger->plan, unit->device), "device"), "status", "",
                  "values", 0, "mismatches", 0, "seconds", 0.0);
    json_object_update_new(record, result);
    return record;
}

static void enter_case(struct ledger *ledger, const struct unit *unit, json_t *result)
{
    json_t *record = record_of(ledger, unit, "case", result);
    journal_append(ledger->journal, record);
    ledger->executed += !result_is(record, "skip");
    ledger->unexpected += result_is_unexpected(record);
    ledger->errors += result_is(record, "error");
    console_result(&ledger->console, unit->device, record);
    json_decref(record);
}

static void enter_case_if_complete(struct ledger *ledger, struct unit *first)
{
    for (unsigned piece = 0; piece <= first->pieces; piece++)
        if (!first[piece].result)
            return;
    json_t *whole = json_object();
    for (unsigned piece = 0; piece <= first->pieces; piece++) {
        result_fold(whole, first[piece].result);
        json_decref(first[piece].result);
        first[piece].result = NULL;
    }
    enter_case(ledger, first, whole);
}

void ledger_enter(struct ledger *ledger, struct unit *unit, json_t *result, struct rerun rerun)
{
    if (result_blames_driver(result))
        add_rerun_line(ledger->plan, result, rerun);
    unit->finished = true;
    ledger->console.cost_done += unit->cost;
    if (unit->pieces == 0) {
        enter_case(ledger, unit, result);
        return;
    }
    unit->result = record_of(ledger, unit, "piece", result);
    json_set_integer(unit->result, "piece", unit->piece);
    json_set_integer(unit->result, "pieces", unit->pieces);
    journal_append(ledger->journal, unit->result);
    enter_case_if_complete(ledger, unit - unit->piece);
}

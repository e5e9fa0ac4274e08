#include "harness/resume.h"

#include "harness/command.h"
#include "harness/result.h"
#include "harness/user/sources.h"

#include <unistd.h>

enum { MACHINE_DEATHS_TO_BLAME = DEATHS_TO_SUSPECT + 1, DEATHS_TO_GIVE_UP = DEATHS_TO_SUSPECT + 3 };

static bool same_or_absent(const json_t *a, const json_t *b)
{
    return a == b || json_equal(a, b);
}

static const char *difference(struct arena *arena, const struct transcript *was, const struct transcript *is)
{
    const char *found = transcript_difference(arena, was, is);
    if (!found && !same_or_absent(json_object_get(was->run, "shard"), json_object_get(is->run, "shard")))
        found = "--shard differs";
    if (!found && !same_or_absent(json_object_get(was->run, "board"), json_object_get(is->run, "board")))
        found = "--board differs";
    if (!found && json_array_size(was->devices) != json_array_size(is->devices))
        found = arena_printf(arena, "the number of devices is %zu, not %zu", json_array_size(is->devices),
                             json_array_size(was->devices));
    for (size_t i = 0; !found && i < json_array_size(is->devices); i++) {
        const json_t *before = json_array_get(was->devices, i), *now = json_array_get(is->devices, i);
        found = transcript_device_difference(arena, before, now);
        if (!found && !json_text_is(before, "device", json_get_text(now, "device")))
            found = arena_printf(arena, "the device is %s, not %s", json_get_text(now, "device"),
                                 json_get_text(before, "device"));
    }
    return found;
}

struct transcript resume_read(struct plan *plan, const struct journal *journal)
{
    struct transcript earlier = {0};
    if (access(journal->path, F_OK) == 0)
        earlier = transcript_read(journal->path);
    if (!earlier.plan) {
        transcript_free(&earlier);
        return (struct transcript){0};
    }
    struct arena arena = {0};
    struct transcript now = transcript_of(plan_records(plan));
    const char *found = difference(&arena, &earlier, &now);
    if (found)
        fatal("cannot resume %s: %s; repeat its command, or choose another folder with --out",
              journal->folder, found);
    json_set_text(plan->run, "started", json_get_text(earlier.run, "started"));
    json_set_integer(plan->run, "resumed", json_get_integer(earlier.run, "resumed") + 1);
    if (json_object_get(earlier.run, "merged"))
        json_object_set(plan->run, "merged", json_object_get(earlier.run, "merged"));
    transcript_free(&now);
    arena_free(&arena);
    return earlier;
}

/* A run that dies while its machine lives on may have been killed by a person or a scheduler. */
static json_t *fatal_result(struct deaths deaths)
{
    if (deaths.of_machine < MACHINE_DEATHS_TO_BLAME)
        return json_pack(
            "{s:s, s:o}", "status", "error", "reason",
            json_sprintf("not finished: the whole run was killed all %u times that this case was "
                         "running; --resume tries it again",
                         deaths.count));
    return json_pack("{s:s, s:o, s:{s:i}}", "status", "crash", "reason",
                     json_sprintf("the machine died %u times while this case was running", deaths.of_machine),
                     "crash", "deaths", (int)deaths.of_machine);
}

/* A process that died has listed no sources, so its case runs again, unless it took the machine along. */
static bool still_holds(const struct unit *unit, const json_t *result)
{
    return !result_is(result, "error") && !result_was_left_out(result) &&
           (!unit->test->operand || sources_are_unchanged(result) ||
            json_object_get(json_object_get(result, "crash"), "deaths"));
}

void resume_enter(struct ledger *ledger, const struct transcript *earlier)
{
    const struct plan *plan = ledger->plan;
    struct deaths *deaths = journal_deaths(ledger->journal, plan->count);
    json_t *result;
    size_t i;
    json_array_foreach(earlier->results, i, result)
    {
        struct unit *unit = plan_find(plan, result);
        if (unit)
            deaths[unit - plan->units] = (struct deaths){0};
        if (unit && !unit->finished && still_holds(unit, result))
            ledger_carry_over(ledger, unit, result);
    }
    for (struct unit *unit = plan->units; earlier->plan && unit < plan->units + plan->count; unit++) {
        struct deaths seen = deaths[unit - plan->units];
        unit->deaths = seen.count;
        if (!unit->finished &&
            (seen.of_machine >= MACHINE_DEATHS_TO_BLAME || seen.count >= DEATHS_TO_GIVE_UP))
            ledger_enter(ledger, unit, fatal_result(seen), (struct rerun){&unit, 1, plan->options->at});
    }
}

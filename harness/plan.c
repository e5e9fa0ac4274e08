#include "harness/plan.h"

#include "harness/drivers.h"
#include "harness/index.h"
#include "harness/journal.h"

#include <sys/utsname.h>

enum { FULL_COST_FACTOR = 8 };

json_t *plan_device(const struct plan *plan, size_t device)
{
    return json_array_get(plan->discovery.devices, device);
}

size_t plan_device_count(const struct plan *plan)
{
    return json_array_size(plan->discovery.devices);
}

static void add_units(struct plan *plan, size_t device, const struct test_case *test)
{
    enum profile profile = plan->options->profile;
    unsigned pieces = profile == EXHAUSTIVE ? test->pieces : 0;
    for (unsigned piece = 0; piece <= pieces; piece++) {
        double cost = piece ? test->piece_cost : test->cost * (profile == QUICK ? 1 : FULL_COST_FACTOR);
        plan->units = arena_grow(&plan->catalogue.arena, plan->units, plan->count, sizeof *plan->units);
        plan->units[plan->count++] =
            (struct unit){.test = test, .device = device, .piece = piece, .pieces = pieces, .cost = cost};
    }
}

struct plan plan_make(const struct options *options)
{
    struct plan plan = {.options = options, .catalogue = catalogue_select(options->operands)};
    plan.discovery = discover(options->timeout);
    discovery_select(&plan.discovery, options->devices);
    for (size_t device = 0; device < plan_device_count(&plan); device++)
        for (size_t i = 0; i < plan.catalogue.count; i++)
            add_units(&plan, device, &plan.catalogue.cases[i]);
    return plan;
}

static json_t *word_list(struct words words)
{
    json_t *list = json_array();
    for (size_t i = 0; i < words.count; i++)
        json_array_append_new(list, json_text(words.items[i]));
    return list;
}

static json_t *run_record(const struct plan *plan)
{
    const struct options *options = plan->options;
    struct utsname host;
    uname(&host);
    json_t *record = json_pack(
        "{s:s, s:i, s:s, s:s, s:o, s:s, s:I, s:o, s:I, s:f, s:o, s:o, s:{s:s, s:s, s:s}}", "record", "run",
        "format", JOURNAL_FORMAT, "suite", suite_version, "revision", suite_revision, "started",
        journal_time(), "profile", profile_names[options->profile], "seed", (json_int_t)options->seed,
        "patterns", word_list(options->operands), "jobs", (json_int_t)options->jobs, "timeout",
        options->timeout, "command", word_list(options->command), "environment", drivers_environment(),
        "host", "system", host.sysname, "release", host.release, "machine", host.machine);
    json_set_text(record, "at", options->at);
    json_set_text(record, "board", options->board);
    json_set_text(record, "rounding", options->rounding);
    if (options->budget > 0)
        json_object_set_new(record, "budget", json_real(options->budget));
    return record;
}

json_t *plan_records(const struct plan *plan)
{
    json_t *records = json_pack("[o]", run_record(plan)), *ids = json_array();
    json_array_extend(records, plan->discovery.devices);
    json_array_extend(records, plan->discovery.problems);
    for (size_t i = 0; i < plan->catalogue.count; i++)
        json_array_append_new(ids, json_text(plan->catalogue.cases[i].id));
    json_array_append_new(records, json_pack("{s:s, s:I, s:o}", "record", "plan", "catalogue",
                                             (json_int_t)plan->catalogue.built_in_count, "ids", ids));
    return records;
}

void plan_free(struct plan *plan)
{
    for (size_t i = 0; i < plan->count; i++) {
        json_decref(plan->units[i].result);
        json_decref(plan->units[i].held);
    }
    discovery_free(&plan->discovery);
    arena_free(&plan->catalogue.arena);
}

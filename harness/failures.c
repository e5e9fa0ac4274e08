#include "harness/failures.h"

#include "harness/command.h"
#include "harness/expectation.h"
#include "harness/list_file.h"
#include "harness/result.h"

#include <errno.h>
#include <string.h>

static void write_entry(FILE *file, const json_t *record)
{
    struct arena arena = {0};
    const char *reason = json_get_text(json_object_get(record, "baseline"), "reason"),
               *points = expectation_points(&arena, record);
    json_t *statuses = json_pack("[O]", json_object_get(record, "status"));
    if (!*reason)
        reason =
            arena_printf(&arena, "%s: %s", json_get_text(record, "status"), result_summary(&arena, record));
    fprintf(file, "\n# %s\n%s,%s%s%s\n", list_harmless(&arena, reason), json_get_text(record, "id"),
            json_get_flag(record, "flaky") ? "Flake" : expectation_words(&arena, statuses),
            *points ? "," : "", points);
    json_decref(statuses);
    arena_free(&arena);
}

static bool write_device(struct arena *arena, const struct plan *plan, size_t index, const char *path)
{
    const json_t *device = plan_device(plan, index);
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    fprintf(file, "# device: %s\n# platform: %s\n# driver: %s\n",
            list_harmless(arena, json_get_text(device, "device")),
            list_harmless(arena, json_get_text(device, "platform")),
            list_harmless(arena, json_get_text(device, "driver_version")));
    for (const struct unit *unit = plan->units; unit < plan->units + plan->count; unit++)
        if (unit->device == index && unit->failure)
            write_entry(file, unit->failure);
    bool intact = !ferror(file);
    return fclose(file) == 0 && intact;
}

void failures_write(const struct ledger *ledger)
{
    const struct plan *plan = ledger->plan;
    struct arena arena = {0};
    for (size_t i = 0; i < plan_device_count(plan); i++) {
        const char *suffix = arena_printf(&arena, "-%lld", json_get_integer(plan_device(plan, i), "index"));
        const char *path = arena_printf(&arena, "%s/failures%s.csv", ledger->journal->folder,
                                        plan_device_count(plan) > 1 ? suffix : "");
        if (!write_device(&arena, plan, i, path))
            fatal("cannot write %s: %s; the results are in %s", path, strerror(errno), ledger->journal->path);
    }
    arena_free(&arena);
}

/* `clcheck bench`: one benchmark at a time, each in a supervised process of its own, so that none disturbs
 * another's timings. */
#include "harness/user/bench.h"
#include "harness/command.h"
#include "harness/conclude.h"
#include "harness/greeting.h"
#include "harness/process.h"
#include "harness/result.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static json_t *run_unit(const struct plan *plan, const struct unit *unit, const char *folder)
{
    const struct options *options = plan->options;
    json_t *device = plan_device(plan, unit->device);
    json_t *request = json_pack("{s:O, s:s, s:[I], s:i}", "device", device, "kind", "cases", "cases",
                                (json_int_t)(unit->test - plan->catalogue.cases), "threads", 1);
    json_set_text(request, "at", options->at);
    struct process worker;
    process_start(&worker, "worker", json_get_text(device, "icd"));
    process_send(&worker, greeting_pack(options, folder));
    process_send(&worker, request);
    json_t *event = process_receive(&worker, options->timeout, -1);
    json_t *result =
        event ? json_incref(json_object_get(event, "result")) : result_of_death(event = process_end(&worker));
    process_stop(&worker);
    json_decref(event);
    return result;
}

static void run_plan(const struct bench *bench, struct plan *plan, struct ledger *ledger, json_t *timed)
{
    for (struct unit *unit = plan->units; unit < plan->units + plan->count; unit++) {
        json_t *result = run_unit(plan, unit, ledger->journal->folder);
        if (result_was_killed(result)) {
            json_decref(result);
            result = run_unit(plan, unit, ledger->journal->folder);
        }
        json_t *timings = json_object_get(result, "timings");
        if (timings && bench->settings.no_validation &&
            json_text_is(result, "reason", "the case compared no value")) {
            json_set_text(result, "status", "measured");
            json_set_text(result, "reason", "timed without validation");
        }
        if (timings)
            json_array_append_new(timed, json_pack("{s:s, s:O, s:O}", "id", unit->test->id, "device",
                                                   json_object_get(plan_device(plan, unit->device), "device"),
                                                   "timings", timings));
        ledger_enter(ledger, unit, result, (struct rerun){&unit, 1, NULL});
    }
}

static int run(int argc, char **argv)
{
    struct bench bench;
    struct plan plan = plan_make(&bench.options, bench_parse(&bench, argc, argv));
    FILE *out = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w");
    if (!out || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        fatal("cannot write to standard output: %s", strerror(errno));
    struct journal journal = journal_create(bench.options.out);
    struct ledger ledger = ledger_open(&plan, &journal);
    json_t *timed = json_array();
    run_plan(&bench, &plan, &ledger, timed);
    bench_print(out, timed, bench.csv);
    json_decref(timed);
    int error = fclose(out) != 0 ? errno : 0;
    conclude_journal(&ledger, false, NULL);
    int status = conclude_report(&ledger);
    if (error && error != EPIPE)
        fatal("cannot write the timings to standard output: %s", strerror(error));
    arena_free(&journal.arena);
    plan_free(&plan);
    return status;
}

const struct command bench_command = {"bench", "check and time the workloads, or your own kernels", run};

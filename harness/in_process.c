/* --no-fork: the plan in this process, where a debugger sees the driver. */
#include "harness/blame.h"
#include "harness/command.h"
#include "harness/dispatch.h"
#include "harness/executor.h"
#include "harness/process.h"

#include <stdlib.h>
#include <unistd.h>

struct listener {
    struct queue queue;
    struct ledger *ledger;
    struct job *job;
};

static const struct listener *running; /* for the exit handler */

static void take_event(void *argument, json_t *event)
{
    struct listener *listener = argument;
    blame_event(&listener->queue, listener->ledger, listener->job, event);
    console_progress(&listener->ledger->console);
    json_decref(event);
}

static void catch_exit(void)
{
    if (!running)
        return;
    warn_user("the driver called exit() in %s", running->job->units[running->job->next]->test->id);
    _exit(EXIT_CASE_FAILED);
}

void dispatch_in_process(const struct plan *plan, struct ledger *ledger)
{
    struct listener listener = {.queue = queue_make(plan), .ledger = ledger};
    struct watch watch = {0};
    struct executor executor = {.options = plan->options,
                                .catalogue = &plan->catalogue,
                                .folder = ledger->journal->folder,
                                .watch = &watch,
                                .emit = take_event,
                                .listener = &listener};
    process_choose_driver(json_get_text(plan_device(plan, 0), "icd"));
    atexit(catch_exit);
    running = &listener;
    for (size_t device = 0; (listener.job = queue_take(&listener.queue, &executor, device));) {
        device = listener.job->device;
        json_t *request = queue_request(&listener.queue, listener.job);
        executor_run(&executor, request);
        json_decref(request);
    }
    running = NULL;
    executor_close(&executor);
    queue_free(&listener.queue);
}

/* `clcheck run` */
#include "harness/command.h"
#include "harness/conclude.h"
#include "harness/dispatch.h"
#include "harness/export.h"
#include "harness/resume.h"

#include <signal.h>

static void check_one_driver(const struct plan *plan)
{
    for (size_t i = 1; i < plan_device_count(plan); i++)
        if (!json_text_is(plan_device(plan, i), "icd", json_get_text(plan_device(plan, 0), "icd")))
            fatal("--no-fork loads one driver; choose a device with --device");
}

static struct ledger open_ledger(struct plan *plan, struct journal *journal)
{
    struct transcript earlier = resume_read(plan, journal);
    struct ledger ledger = ledger_open(plan, journal);
    resume_enter(&ledger, &earlier);
    ledger_leave_out(&ledger);
    journal_publish(journal);
    transcript_free(&earlier);
    if (plan->options->dump_kernels)
        folder_create(arena_printf(&journal->arena, "%s/kernels", journal->folder));
    return ledger;
}

/* Ends the way that the signal would have ended it, so that make and shells stop too. */
static _Noreturn void die_by(int signal_number, const struct journal *journal)
{
    sigset_t none;
    warn_user("interrupted; the finished results are in %s; --resume goes on, and 'clcheck report' makes "
              "their report",
              journal->path);
    signal(signal_number, SIG_DFL);
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    raise(signal_number);
    fatal("interrupted");
}

static int run(int argc, char **argv)
{
    struct options options = options_parse(argc, argv);
    struct plan plan = plan_make(&options, catalogue_select(options.operands));
    if (options.no_fork)
        check_one_driver(&plan);
    struct journal journal = journal_claim(options.out, options.resume);
    export_prepare(&options);
    struct ledger ledger = open_ledger(&plan, &journal);
    struct dispatch_end end = {0};
    if (options.no_fork)
        dispatch_in_process(&plan, &ledger);
    else
        end = dispatch_supervised(&plan, &ledger);
    conclude_journal(&ledger, end.stopped_by, NULL);
    if (end.stopped_by) {
        dispatch_await(end);
        die_by(end.stopped_by, &journal);
    }

    export_verdicts(&options, journal.path);
    int status = conclude_report(&ledger);
    dispatch_await(end);
    arena_free(&journal.arena);
    plan_free(&plan);
    return status;
}

const struct command run_command = {"run", "run cases on the devices, and write a journal and a report", run};

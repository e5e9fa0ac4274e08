/* `clcheck run` */
#include "harness/command.h"
#include "harness/dispatch.h"
#include "harness/export.h"
#include "harness/python.h"
#include "harness/terminal.h"

#include <signal.h>

static void check_one_driver(const struct plan *plan)
{
    for (size_t i = 1; i < plan_device_count(plan); i++)
        if (!json_text_is(plan_device(plan, i), "icd", json_get_text(plan_device(plan, 0), "icd")))
            fatal("--no-fork loads one driver; choose a device with --device");
}

static void open_journal(const struct plan *plan, struct journal *journal)
{
    json_t *records = plan_records(plan);
    for (size_t i = 0; i < json_array_size(records); i++)
        journal_append(journal, json_array_get(records, i));
    json_decref(records);
    if (plan->options->dump_kernels)
        folder_create(arena_printf(&journal->arena, "%s/kernels", journal->folder));
}

static bool write_report(struct journal *journal)
{
    int status = python_run(3, (char *[]){"report", "--", (char *)journal->folder});
    if (status == PYTHON_MISSING)
        terminal_print(
            stdout,
            "journal: %s\nPython 3 or Jinja2 is missing, so there is no report. Copy the folder to a machine "
            "that has them, and run 'clcheck report DIR' there.\n",
            journal->path);
    return status == 0 || status == PYTHON_MISSING;
}

static int exit_status(const struct plan *plan, const struct ledger *ledger)
{
    if (ledger->errors || json_array_size(plan->discovery.problems)) {
        warn_user(ledger->errors
                      ? "some cases could not be run or judged; see the lines that start with ERROR"
                      : "a driver could not be listed, so its devices were not tested; --device selects the "
                        "others");
        return EXIT_TROUBLE;
    }
    if (ledger->executed == 0) {
        warn_user("nothing was executed: every selected case was skipped; --verbose says why");
        return EXIT_TROUBLE;
    }
    return ledger->unexpected ? EXIT_CASE_FAILED : 0;
}

/* Ends the way that the signal would have ended it, so that make and shells stop too. */
static _Noreturn void die_by(int signal_number, const struct journal *journal)
{
    sigset_t none;
    warn_user("interrupted; the finished results are in %s, and 'clcheck report' makes their report",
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
    struct plan plan = plan_make(&options);
    if (options.no_fork)
        check_one_driver(&plan);
    signal(SIGXFSZ, SIG_IGN); /* a file size limit then reads as a full disk */
    struct journal journal = journal_create(options.out);
    export_prepare(&options);
    open_journal(&plan, &journal);

    struct ledger ledger = {.plan = &plan, .journal = &journal, .console = console_open(&plan)};
    int stopped_by = 0;
    if (options.no_fork)
        dispatch_in_process(&plan, &ledger);
    else
        stopped_by = dispatch_supervised(&plan, &ledger);
    journal_append_new(&journal, json_pack("{s:s, s:o, s:b}", "record", "end", "ended", journal_time(),
                                           "interrupted", stopped_by));
    journal_close(&journal);
    console_close(&ledger.console);
    if (stopped_by)
        die_by(stopped_by, &journal);

    export_verdicts(&options, journal.path);
    int status = write_report(&journal) ? exit_status(&plan, &ledger) : EXIT_TROUBLE;
    arena_free(&journal.arena);
    plan_free(&plan);
    return status;
}

const struct command run_command = {"run", "run cases on the devices, and write a journal and a report", run};

#include "harness/conclude.h"

#include "harness/command.h"
#include "harness/failures.h"
#include "harness/python.h"
#include "harness/terminal.h"

void conclude_journal(struct ledger *ledger, bool interrupted, json_t *missing)
{
    journal_append_new(ledger->journal,
                       json_pack("{s:s, s:o, s:b, s:O*}", "record", "end", "ended", journal_time(),
                                 "interrupted", interrupted, "missing", missing));
    (interrupted && !missing ? journal_suspend : journal_close)(ledger->journal);
    failures_write(ledger);
    console_close(&ledger->console);
}

static bool write_report(const struct journal *journal)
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

static const char *trouble(const struct ledger *ledger)
{
    if (ledger->errors)
        return "some cases could not be run or judged; see the lines that start with ERROR";
    if (json_array_size(ledger->plan->discovery.problems))
        return "a driver could not be listed, so its devices were not tested; --device selects the others";
    if (ledger->console.cases_total == 0)
        return "nothing was executed: there are more shards than pieces of work, and this one is empty";
    if (ledger->executed == 0 && ledger->console.cases_done)
        return "nothing was executed: every selected case was skipped; --verbose says why";
    return NULL;
}

int conclude_report(const struct ledger *ledger)
{
    if (!write_report(ledger->journal))
        return EXIT_TROUBLE;
    if (trouble(ledger)) {
        warn_user("%s", trouble(ledger));
        return EXIT_TROUBLE;
    }
    return ledger->unexpected ? EXIT_CASE_FAILED : 0;
}

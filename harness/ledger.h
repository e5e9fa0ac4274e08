/* Takes each settled result into the journal, onto the console and into the exit status. */
#ifndef HARNESS_LEDGER_H
#define HARNESS_LEDGER_H

#include "harness/console.h"
#include "harness/journal.h"

struct ledger {
    const struct plan *plan;
    struct journal *journal;
    struct console console;
    size_t executed, unexpected, errors;
};

/* What has to run to repeat a result. */
struct rerun {
    struct unit *const *units;
    size_t count;
    const char *at; /* may be NULL or empty */
};

/* Writes the records that open the journal, and the console's first lines. */
struct ledger ledger_open(const struct plan *plan, struct journal *journal);
/* Enters a record from another journal. */
void ledger_carry_over(struct ledger *ledger, struct unit *unit, json_t *record);
/* Enters the unfinished units that a list of skips leaves out. */
void ledger_leave_out(struct ledger *ledger);
/* Notes that units are about to run, in case the machine does not survive them. */
void ledger_start(struct ledger *ledger, struct unit *const *units, size_t count);
/* Takes the reference. */
void ledger_enter(struct ledger *ledger, struct unit *unit, json_t *result, struct rerun rerun);

#endif

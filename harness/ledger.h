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

/* Takes the reference. */
void ledger_enter(struct ledger *ledger, struct unit *unit, json_t *result, struct rerun rerun);

#endif

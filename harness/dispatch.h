/* Runs the plan: hands batches to the supervisors that Criterion starts, one for each job, and takes their
 * events. Workers stay alive from batch to batch, because loading a compiler costs more than most cases. */
#ifndef HARNESS_DISPATCH_H
#define HARNESS_DISPATCH_H

#include "harness/ledger.h"

/* Returns 0, or the signal that stopped the run. No process is left either way. */
int dispatch_supervised(const struct plan *plan, struct ledger *ledger);
/* For --no-fork. */
void dispatch_in_process(const struct plan *plan, struct ledger *ledger);

#endif

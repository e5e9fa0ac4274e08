/* Decides what a worker's events mean: which case is to blame, and what has to run again to find out.
 *
 * - A death or a refusal in work that a batch shares splits the batch, until the guilty case is alone.
 * - A case that went wrong runs again, which confirms the fault, withdraws it or makes it flaky.
 * - A death is followed by a health check. A device that fails it gets no further blame. */
#ifndef HARNESS_BLAME_H
#define HARNESS_BLAME_H

#include "harness/ledger.h"
#include "harness/queue.h"

/* Returns whether the job is over. */
bool blame_event(struct queue *queue, struct ledger *ledger, struct job *job, json_t *event);
/* Enters the results that were still being tried again when the run was stopped. */
void blame_flush(const struct plan *plan, struct ledger *ledger);

#endif

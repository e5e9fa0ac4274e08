/* The end of a run or a merge. */
#ifndef HARNESS_CONCLUDE_H
#define HARNESS_CONCLUDE_H

#include "harness/ledger.h"

/* Closes the journal, writes the failures and prints the summary. `missing`, an array that may be NULL, says
 * what a merge lacks. */
void conclude_journal(struct ledger *ledger, bool interrupted, json_t *missing);
/* Writes the report, and returns the exit status. */
int conclude_report(const struct ledger *ledger);

#endif

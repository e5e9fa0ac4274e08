/* Writes each device's failures as a baseline: failures.csv, or failures-INDEX.csv if there are several. */
#ifndef HARNESS_FAILURES_H
#define HARNESS_FAILURES_H

#include "harness/ledger.h"

void failures_write(const struct ledger *ledger);

#endif

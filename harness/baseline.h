/* Reads the baselines, flakes and skips that the options name into the journal's "baseline" records, which
 * say what is expected of each selected case on one device. */
#ifndef HARNESS_BASELINE_H
#define HARNESS_BASELINE_H

#include "harness/plan.h"

/* Returns an object of records by device. A mistake in a file, or one for an absent device, is fatal. */
json_t *baselines_read(const struct plan *plan);

#endif

/* What a case counts and reports, on its way into the result. */
#ifndef HARNESS_TRIAL_FINDINGS_H
#define HARNESS_TRIAL_FINDINGS_H

#include "harness/trial.h"

/* Cuts a source or a log to the length that a result takes; NULL for an empty one. */
const char *findings_shorten(struct trial *trial, const char *text);
/* A failing case lists its points, the failing ones first in line for the room that there is. */
void findings_list_points(struct trial *trial);

#endif

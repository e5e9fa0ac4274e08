/* What a baseline expects of one case, {"statuses", "at", "reason", "skip"}, and how a result compares. */
#ifndef HARNESS_EXPECTATION_H
#define HARNESS_EXPECTATION_H

#include "harness/json.h"
#include "reference/arena.h"

/* "Fail|Pass" as a list of statuses, or NULL if it is not such a word. */
json_t *expectation_statuses(const char *words);
/* The reverse. */
const char *expectation_words(struct arena *arena, const json_t *statuses);
/* The values on each axis at which a result went wrong, "width=3|4,local=7"; may be empty. */
const char *expectation_points(struct arena *arena, const json_t *result);
/* Sets or removes the result's member "baseline". `expectation` may be NULL. A result that is not of the
 * `whole` case cannot show that a fault has gone. */
void expectation_judge(const json_t *expectation, json_t *result, bool whole);

#endif

/* Finds where a result changes its kind: a threshold of overflow or underflow, a root, a pole, a carry or a
 * saturation point. Nothing here knows any one function. */
#ifndef REFERENCE_BUILTIN_THRESHOLD_H
#define REFERENCE_BUILTIN_THRESHOLD_H

#include "reference/builtin/estimate.h"

/* Moves one element of `in` toward `goal`, up to such a change. False if the results at both ends are alike.
 */
bool threshold_find(struct estimate *estimate, uint64_t in[MOST_ARGUMENTS], size_t moved, uint64_t goal);

#endif

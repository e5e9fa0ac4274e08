/* The last word on one input: every answer that the specification allows, with the latitude that the
 * device and the build options are given. */
#ifndef REFERENCE_BUILTIN_DECIDE_H
#define REFERENCE_BUILTIN_DECIDE_H

#include "reference/builtin/accepted.h"
#include "reference/builtin/operation.h"

/* Fills one set for each element of the results. */
void decide(const struct operation *operation, const uint64_t *in, struct accepted *out);

#endif

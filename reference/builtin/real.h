/* What a function of real numbers may return, worked out with MPFR: OpenCL C "Relative Error as ULPs" and
 * "Edge Case Behavior". */
#ifndef REFERENCE_BUILTIN_REAL_H
#define REFERENCE_BUILTIN_REAL_H

#include "reference/builtin/accepted.h"
#include "reference/builtin/operation.h"

enum { REAL_PRECISION = 128, MOST_REAL_ELEMENTS = 8 };

void real_set(mpfr_ptr real, enum scalar type, uint64_t bits);
uint64_t real_round(enum scalar type, mpfr_srcptr real, enum rounding rounding);
/* The bits of the double that is nearest to the first result. */
uint64_t real_nearest_double(const struct operation *operation, const uint64_t *in);
/* Adds the answers for exactly this input to `out`, which has one set for each element of the results. */
void real_accept(const struct operation *operation, const uint64_t *in, struct accepted *out);

#endif

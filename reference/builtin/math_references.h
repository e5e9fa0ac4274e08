/* References for the math functions that MPFR does not have under a name of its own, and the answers that
 * the specification allows beside the usual ones. */
#ifndef REFERENCE_BUILTIN_MATH_REFERENCES_H
#define REFERENCE_BUILTIN_MATH_REFERENCES_H

#include "reference/builtin/accepted.h"
#include "reference/builtin/operation.h"

typedef void also_function(const struct operation *operation, const uint64_t *in, struct accepted *out);

real_function real_cos, real_floor, real_fma, real_fract, real_frexp, real_frexp_exponent, real_gamma_sign,
    real_ilogb, real_ldexp, real_lgamma, real_logb, real_maxmag, real_minmag, real_modf, real_nan, real_powr,
    real_quotient, real_reciprocal, real_rootn, real_trunc;

bool exact_nan(const struct operation *operation, const uint64_t *in, uint64_t *out);
bool exact_nextafter(const struct operation *operation, const uint64_t *in, uint64_t *out);

also_function also_either_zero, also_ilogb, also_nearest_half, also_negative_infinity, also_nextafter,
    also_positive_zero, also_quiet_nans, also_unfused;

#endif

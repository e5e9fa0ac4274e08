/* What -cl-fast-relaxed-math allows for float: OpenCL C, the table "ULP Values for Single-Precision Built-in
 * Math Functions With Unsafe Math Optimizations". Where it lets a function be derived from others, the
 * derivation is followed in interval arithmetic, each step at its own relaxed limit. */
#ifndef REFERENCE_BUILTIN_RELAXED_H
#define REFERENCE_BUILTIN_RELAXED_H

#include "reference/builtin/accepted.h"
#include "reference/builtin/operation.h"

/* One that is not finite leaves the result undefined. */
struct interval {
    double low, high;
};

typedef struct interval relaxed_function(const struct operation *operation, const double *x);

relaxed_function relaxed_reciprocal, relaxed_divide, relaxed_inverse_trigonometric, relaxed_acosh,
    relaxed_asinh, relaxed_atanh, relaxed_inverse_pi, relaxed_atan2, relaxed_atan2pi, relaxed_cbrt,
    relaxed_sin, relaxed_cos, relaxed_tan, relaxed_sinpi_cospi, relaxed_tanpi, relaxed_sinh, relaxed_cosh,
    relaxed_tanh, relaxed_exp, relaxed_exp10, relaxed_expm1, relaxed_log, relaxed_log1p, relaxed_pow,
    relaxed_powr, relaxed_rootn;

void relaxed_accept(struct interval interval, struct accepted *accepted);

#endif

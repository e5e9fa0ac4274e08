/* The Haar wavelet transform and its inverse, as the range that each result may lie in.
 *
 * A transform divides the signal by the root of its length, turns each pair (a, b) into (a + b) / sqrt(2) and
 * (a - b) / sqrt(2) on every level, and yields the last approximation, then the details from coarsest to
 * finest. Lengths are powers of two. */
#ifndef REFERENCE_WORKLOAD_HAAR_H
#define REFERENCE_WORKLOAD_HAAR_H

#include "reference/floating.h"
#include "reference/random.h"

enum { HAAR_DEFAULT_LENGTH = 1024, HAAR_LONGEST = 1 << 23 };

/* What decides the limit of each operation. */
struct haar_arithmetic {
    enum scalar type;       /* F32 or F64 */
    enum rounding rounding; /* RTE or RTZ */
    bool embedded;
};

enum signal_kind {
    SIGNAL_NOISE,
    SIGNAL_CONSTANT,
    SIGNAL_IMPULSE,
    SIGNAL_STEP,
    SIGNAL_RAMP,
    SIGNAL_KIND_COUNT
};

extern const char *const signal_kind_names[SIGNAL_KIND_COUNT];

/* Values in [-1, 1]. */
void haar_draw_signal(enum scalar type, enum signal_kind kind, struct random *random, void *signal,
                      size_t length);
void haar_forward_bounds(struct haar_arithmetic arithmetic, const void *signal, size_t length, void *lowest,
                         void *highest);
void haar_inverse_bounds(struct haar_arithmetic arithmetic, const void *coefficients, size_t length,
                         void *lowest, void *highest);
/* Each coefficient times 2^gain, rounded to F16, or rounded and saturated to an integer type. The products
 * must be zero or normal numbers. */
void haar_store_reference(enum scalar type, const void *coefficients, size_t length, int gain,
                          enum scalar stored_type, enum rounding rounding, void *stored);

#endif

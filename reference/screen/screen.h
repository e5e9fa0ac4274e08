/* Vector code that estimates results in double precision, with a known error, and compares answers with
 * them. It is compiled once for each vector width of the host. It can only pass a value: whatever it
 * doubts goes to reference/builtin/decide.h. Arrays of doubles have room for a multiple of 8. */
#ifndef REFERENCE_SCREEN_SCREEN_H
#define REFERENCE_SCREEN_SCREEN_H

#include "reference/floating.h"

/* In place of an error in ULPs. */
#define SCREEN_DOUBT __builtin_inf()
#define SCREEN_UNDEFINED (-1.0)

/* In ULPs of a double: what an estimate for a half or a float may be off by, beyond its function's `error`.
 */
#define SCREEN_NARROW_ERROR 16

struct screen_function {
    const char *name;
    void (*function)(void); /* only `evaluate` knows its type */
    double error; /* in ULPs of a double. With 0, rounding it to any type gives the correct result. */
};

struct screen_limit {
    enum scalar type;
    double ulps, estimate_error;
    bool flushes;
    bool exact_edges; /* zeros and infinities among the estimates allow nothing else */
};

struct screen_summary {
    double worst;
    size_t undefined;
};

struct screen {
    const struct screen_function *(*find)(const char *name);
    void (*evaluate)(const struct screen_function *function, enum scalar type, const double *const x[3],
                     double *out, size_t count);
    /* Exact, except for integers beyond 2^53. */
    void (*widen)(enum scalar type, const void *values, double *out, size_t count);
    /* Between an array of `type` and one of 64 bits for each value, which `spread` leaves `step` apart. */
    void (*spread)(enum scalar type, const void *values, uint64_t *out, size_t step, size_t count);
    void (*gather)(enum scalar type, const uint64_t *values, void *out, size_t count);
    void (*round)(enum scalar type, enum rounding rounding, double *values, size_t count);
    /* Sets `strict` to 1 where a value is a zero, an infinity or, if asked, 1. */
    void (*mark_edges)(const double *values, bool at_one, double *strict, size_t count);
    bool (*share_a_binade)(const double *values, size_t count);
    /* Sets each `error` to that of `got` if the estimate shows that it is allowed. `again`: only the doubted.
     */
    struct screen_summary (*compare)(const struct screen_limit *limit, const double *estimates,
                                     const double *strict, const double *got, bool again, double *error,
                                     size_t count);
    /* As scalar_convert, but a NaN's bits are arbitrary. `undefined` is 1 or 0. Spoils `values`. */
    void (*convert)(enum scalar from, enum scalar to, enum rounding rounding, bool saturate, double *values,
                    void *out, uint8_t *undefined, size_t count);
    /* Bits `shift` and up of (first + i) * stride, with arbitrary bits below the stride. */
    void (*enumerate)(enum scalar type, uint64_t first, uint64_t stride, unsigned shift, void *out,
                      size_t count);
    /* Pseudo-random bits; with `moderate`, floats between 2^-8 and 2^8 and small integers. */
    void (*sample)(enum scalar type, uint64_t seed, bool moderate, void *out, size_t count);
};

/* The widest that this processor runs, with at most `lanes` doubles in a vector. */
const struct screen *screen_for(unsigned lanes);

#endif

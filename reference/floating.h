/* IEEE 754 binary16, binary32 and binary64, and conversions between all scalar types. Everything is done in
 * integer arithmetic, so the host's floating-point state cannot change an answer. */
#ifndef REFERENCE_FLOATING_H
#define REFERENCE_FLOATING_H

#include "reference/scalar.h"

enum rounding { RTE, RTZ, RTP, RTN, ROUNDING_COUNT };

extern const char *const rounding_names[ROUNDING_COUNT]; /* "rte" and so on */

static inline uint64_t float_min_normal(enum scalar type)
{
    return (uint64_t)1 << (scalar_types[type].precision - 1);
}

static inline uint64_t float_infinity(enum scalar type)
{
    return scalar_sign_bit(type) - float_min_normal(type);
}

static inline uint64_t float_nan(enum scalar type)
{
    return float_infinity(type) | float_min_normal(type) >> 1;
}

static inline uint64_t float_magnitude(enum scalar type, uint64_t bits)
{
    return bits & (scalar_sign_bit(type) - 1);
}

static inline bool float_is_negative(enum scalar type, uint64_t bits)
{
    return bits & scalar_sign_bit(type);
}

static inline bool float_is_nan(enum scalar type, uint64_t bits)
{
    return float_magnitude(type, bits) > float_infinity(type);
}

static inline bool float_is_signalling(enum scalar type, uint64_t bits)
{
    return float_is_nan(type, bits) && (bits & float_nan(type)) != float_nan(type);
}

static inline bool float_is_finite(enum scalar type, uint64_t bits)
{
    return float_magnitude(type, bits) < float_infinity(type);
}

static inline bool float_is_subnormal(enum scalar type, uint64_t bits)
{
    return float_magnitude(type, bits) - 1 < float_min_normal(type) - 1;
}

/* A finite number: significand * 2^exponent. */
struct dyadic {
    bool negative;
    uint64_t significand;
    int exponent;
};

/* The value of a finite float or of an integer. */
struct dyadic scalar_unpack(enum scalar type, uint64_t bits);
uint64_t float_round(enum scalar type, struct dyadic value, enum rounding rounding);

double float_to_double(enum scalar type, uint64_t bits);
uint64_t float_from_double(enum scalar type, double value, enum rounding rounding);

/* convert_<to>[_sat]_<rounding>(from). Returns false where OpenCL C leaves the result to the
 * implementation: a NaN or an out-of-range float to an integer without saturation. `*result` then holds the
 * saturated value. */
bool scalar_convert(enum scalar from, enum scalar to, uint64_t bits, enum rounding rounding, bool saturate,
                    uint64_t *result);

#endif

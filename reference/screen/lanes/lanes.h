/* A vector of LANES doubles, and the small operations that the screens are written in. */
#ifndef REFERENCE_SCREEN_LANES_LANES_H
#define REFERENCE_SCREEN_LANES_LANES_H

#include "reference/screen/screen.h"

#include <math.h>

#if LANES == 8
#include <immintrin.h>
#define INTRINSIC(name) _mm512_##name
#elif LANES == 4
#include <immintrin.h>
#define INTRINSIC(name) _mm256_##name
#endif

typedef double vec __attribute__((vector_size(8 * LANES)));
typedef int64_t mask __attribute__((vector_size(8 * LANES)));

union binary64 {
    double value;
    uint64_t bits;
};

#define JOIN(left, right) left##right
#define JOIN_EXPANDED(left, right) JOIN(left, right)
/* Each width has external names of its own. */
#define NAMED(name) JOIN_EXPANDED(name##_, LANES)

/* Two NaNs with a meaning: the screen cannot tell, and the specification does not say. */
#define UNKNOWN_BITS 0x7ff8c1c8ec0000a1
#define UNDEFINED_BITS 0x7ff8c1c8ec0000a2
#define EXPONENT_BITS 0x7ff0000000000000

const struct screen_function *NAMED(screen_find)(const char *name);
void NAMED(screen_evaluate)(const struct screen_function *function, enum scalar type,
                            const double *const x[3], double *out, size_t count);
void NAMED(screen_widen)(enum scalar type, const void *values, double *out, size_t count);
void NAMED(screen_spread)(enum scalar type, const void *values, uint64_t *out, size_t step, size_t count);
void NAMED(screen_gather)(enum scalar type, const uint64_t *values, void *out, size_t count);
void NAMED(screen_round)(enum scalar type, enum rounding rounding, double *values, size_t count);
void NAMED(screen_convert)(enum scalar from, enum scalar to, enum rounding rounding, bool saturate,
                           double *values, void *out, uint8_t *undefined, size_t count);
void NAMED(screen_enumerate)(enum scalar type, uint64_t first, uint64_t stride, unsigned shift, void *out,
                             size_t count);
void NAMED(screen_sample)(enum scalar type, uint64_t seed, bool moderate, void *out, size_t count);

static inline vec with_bits(int64_t bits)
{
    return (vec)((mask){0} + bits);
}

static inline vec all(double value)
{
    return value - (vec){0};
}

static inline vec load(const double *values)
{
    vec loaded;
    memcpy(&loaded, values, sizeof loaded);
    return loaded;
}

static inline void store(double *values, vec stored)
{
    memcpy(values, &stored, sizeof stored);
}

static inline vec pick(mask condition, vec yes, vec no)
{
    return (vec)((condition & (mask)yes) | (~condition & (mask)no));
}

static inline bool any_lane(mask condition)
{
    int64_t any = 0;
    for (int i = 0; i < LANES; i++)
        any |= condition[i];
    return any;
}

static inline vec magnitude(vec x)
{
    return (vec)((mask)x & INT64_MAX);
}

static inline vec with_sign(vec x, vec sign)
{
    return (vec)(((mask)x & INT64_MAX) | ((mask)sign & INT64_MIN));
}

static inline mask is_nan(vec x)
{
    return (mask)magnitude(x) > EXPONENT_BITS;
}

static inline mask is_finite(vec x)
{
    return (mask)magnitude(x) < EXPONENT_BITS;
}

/* These two give `y` if either is a NaN. */
static inline vec lesser(vec x, vec y)
{
#if LANES > 2
    return INTRINSIC(min_pd)(x, y);
#else
    return pick(x < y, x, y);
#endif
}

static inline vec greater(vec x, vec y)
{
#if LANES > 2
    return INTRINSIC(max_pd)(x, y);
#else
    return pick(x > y, x, y);
#endif
}

/* A NaN stays. */
static inline vec clamped(vec x, vec low, vec high)
{
    return greater(low, lesser(high, x));
}

/* For whole exponents from -1022 to 1023. */
static inline vec two_to(vec exponent)
{
    return (vec)(((mask)(exponent + (0x1p52 + 1023)) & 0x7ff) << 52);
}

/* The power of two at or below |x|, within the normal numbers of `type`. */
static inline vec binade(enum scalar type, vec x)
{
    vec most = all(scalar_types[type].max_exponent);
    return clamped((vec)((mask)x & EXPONENT_BITS), two_to(1 - most), two_to(most));
}

static inline vec to_whole(vec x, enum rounding rounding)
{
    vec nearest = with_sign(pick(magnitude(x) < 0x1p52, magnitude(x) + 0x1p52 - 0x1p52, x), x);
    if (rounding == RTE)
        return nearest;
    vec down = pick(nearest > x, nearest - 1, nearest), up = pick(nearest < x, nearest + 1, nearest);
    return with_sign(rounding == RTN ? down : rounding == RTP ? up : pick(x < 0, up, down), x);
}

#endif

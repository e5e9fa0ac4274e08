/* An estimate in double precision of each real function, mostly from SLEEF, with a bound on its error.
 * tests/unit/screen.c holds each to its bound against MPFR. */
#include "reference/screen/lanes/lanes.h"

#include <sleef.h>

#if LANES == 8
#define SLEEF(name, accuracy) Sleef_##name##d8_##accuracy##avx512f
#define SLEEF_EXACT(name) Sleef_##name##d8_avx512f
#elif LANES == 4
#define SLEEF(name, accuracy) Sleef_##name##d4_##accuracy##avx2
#define SLEEF_EXACT(name) Sleef_##name##d4_avx2
#else
#define SLEEF(name, accuracy) Sleef_##name##d2_##accuracy
#define SLEEF_EXACT(name) Sleef_##name##d2
#endif

/* The faster versions are good enough for narrow types: see SCREEN_NARROW_ERROR. */
#define FITTING(name) (in->type == F64 ? SLEEF(name, u10) : SLEEF(name, u35))

struct lanes {
    vec x, y, z;
    enum scalar type; /* that the arguments came from */
};

typedef vec estimate_function(const struct lanes *in);

static const double pi = 0x1.921fb54442d18p+1, ln2 = 0x1.62e42fefa39efp-1;

/* For a narrow type the sum is rounded to odd, so that rounding it again does no harm. */
static vec sum(const struct lanes *in, vec a, vec b)
{
    vec total = a + b, part = total - a, lost = (a - (total - part)) + (b - part);
    mask inexact = is_finite(total) & (lost != 0) & -(int64_t)(in->type != F64);
    return pick(inexact, (vec)(((mask)total + (((mask)total ^ (mask)lost) < 0)) | 1), total);
}

static vec root(vec x)
{
    for (int i = 0; i < LANES; i++)
        x[i] = sqrt(x[i]);
    return x;
}

/* For functions with a slope of 1 at zero, which SLEEF gets wrong next to the subnormal numbers. */
static vec or_itself(vec x, vec value)
{
    return pick(magnitude(x) < 0x1p-60, x, value);
}

static vec unknown_where(mask condition, vec otherwise)
{
    return pick(condition, with_bits(UNKNOWN_BITS), otherwise);
}

/* SLEEF's reduction of an argument loses bits where the result is this close to a root or a pole. */
static vec unless_cancelled(vec x, vec value)
{
    return unknown_where((magnitude(x) > 1) & ((magnitude(value) < 0x1p-40) | (magnitude(value) > 0x1p40)),
                         value);
}

/* SLEEF's exponentials give up a little before the result overflows. */
static vec unless_early_overflow(vec exponent, vec value)
{
    return unknown_where((exponent > 709.78) & (exponent < 709.79), value);
}

static vec add_of(const struct lanes *in)
{
    return sum(in, in->x, in->y);
}

static vec subtract_of(const struct lanes *in)
{
    return sum(in, in->x, -in->y);
}

static vec multiply_of(const struct lanes *in)
{
    return in->x * in->y;
}

static vec divide_of(const struct lanes *in)
{
    return in->x / in->y;
}

static vec reciprocal_of(const struct lanes *in)
{
    return 1 / in->x;
}

static vec negate_of(const struct lanes *in)
{
    return -in->x;
}

static vec sqrt_of(const struct lanes *in)
{
    return root(in->x);
}

static vec fma_of(const struct lanes *in)
{
    if (in->type != F64)
        return sum(in, in->x * in->y, in->z);
    vec total;
    for (int i = 0; i < LANES; i++)
        total[i] = fma(in->x[i], in->y[i], in->z[i]);
    return total;
}

static vec fused(vec a, vec b, vec c)
{
    return fma_of(&(struct lanes){a, b, c, F64});
}

/* A double's limit is so close that the estimate needs a step of Newton's method. */
static vec rsqrt_of(const struct lanes *in)
{
    vec rough = 1 / root(in->x);
    if (in->type != F64)
        return rough;
    vec product = in->x * rough,
        residue = fused(-product, rough, all(1)) - fused(in->x, rough, -product) * rough;
    return pick(is_finite(residue), fused(rough / 2, residue, rough), rough);
}

static vec fdim_of(const struct lanes *in)
{
    return pick(in->x <= in->y, all(0), subtract_of(in));
}

static vec fabs_of(const struct lanes *in)
{
    return magnitude(in->x);
}

static vec copysign_of(const struct lanes *in)
{
    return with_sign(in->x, in->y);
}

static vec nan_of(const struct lanes *in)
{
    return in->x * NAN;
}

static vec rint_of(const struct lanes *in)
{
    return to_whole(in->x, RTE);
}

static vec trunc_of(const struct lanes *in)
{
    return to_whole(in->x, RTZ);
}

static vec ceil_of(const struct lanes *in)
{
    return to_whole(in->x, RTP);
}

static vec floor_of(const struct lanes *in)
{
    return to_whole(in->x, RTN);
}

static vec round_of(const struct lanes *in)
{
    vec whole = trunc_of(in);
    return pick(magnitude(in->x - whole) >= 0.5, whole + with_sign(all(1), in->x), whole);
}

static vec modf_of(const struct lanes *in)
{
    return with_sign(pick(magnitude(in->x) == INFINITY, all(0), in->x - trunc_of(in)), in->x);
}

static vec fract_of(const struct lanes *in)
{
    vec fraction = sum(in, in->x, -floor_of(in)),
        below_one = 1 - two_to(all(-scalar_types[in->type].precision));
    return pick((in->x == 0) | ~is_finite(in->x), modf_of(in),
                pick(fraction > below_one, below_one, fraction));
}

static vec fmax_of(const struct lanes *in)
{
    return pick((in->x < in->y) | is_nan(in->x), in->y, in->x);
}

static vec fmin_of(const struct lanes *in)
{
    return pick((in->y < in->x) | is_nan(in->x), in->y, in->x);
}

static vec maxmag_of(const struct lanes *in)
{
    vec x = magnitude(in->x), y = magnitude(in->y);
    return pick(x > y, in->x, pick(y > x, in->y, fmax_of(in)));
}

static vec minmag_of(const struct lanes *in)
{
    vec x = magnitude(in->x), y = magnitude(in->y);
    return pick(x < y, in->x, pick(y < x, in->y, fmin_of(in)));
}

static mask is_regular(vec x)
{
    return (x != 0) & is_finite(x);
}

static vec normalised(vec x)
{
    return pick(magnitude(x) < 0x1p-1022, x * 0x1p54, x);
}

static vec frexp_of(const struct lanes *in)
{
    return pick(is_regular(in->x), (vec)(((mask)normalised(in->x) & ~EXPONENT_BITS) | (mask)all(0.5)), in->x);
}

static vec frexp_exponent_of(const struct lanes *in)
{
    vec field = (vec)((mask)magnitude(normalised(in->x)) >> 52 | (mask)all(0x1p52)) - 0x1p52;
    return pick(is_regular(in->x), field - pick(magnitude(in->x) < 0x1p-1022, all(1022 + 54), all(1022)),
                all(0));
}

static vec logb_of(const struct lanes *in)
{
    return pick(is_regular(in->x), frexp_exponent_of(in) - 1,
                pick(in->x == 0, all(-INFINITY), magnitude(in->x)));
}

static vec ilogb_of(const struct lanes *in)
{
    return pick(is_nan(in->x), all(INT32_MIN), clamped(logb_of(in), all(INT32_MIN), all(INT32_MAX)));
}

/* In two steps, of which only the second rounds. */
static vec ldexp_of(const struct lanes *in)
{
    vec exponent = clamped(frexp_exponent_of(in) + in->y, all(in->type == F64 ? -1100 : -999),
                           all(in->type == F64 ? 1100 : 999));
    vec half = to_whole(exponent / 2, RTZ);
    return frexp_of(in) * two_to(half) * two_to(exponent - half);
}

/* SLEEF stops at quotients of 1e300, so greater ones are first reduced by multiples of y. */
static vec modulo(vec x, vec y)
{
    const vec multiples[] = {y * 0x1p900 * 0x1p900, y * 0x1p900};
    for (size_t i = 0; i < LENGTH(multiples); i++) {
        mask beyond = (magnitude(x) > magnitude(multiples[i])) & is_finite(x) & (y != 0);
        if (any_lane(beyond))
            x = pick(beyond, SLEEF_EXACT(fmod)(pick(beyond, x, all(0)), multiples[i]), x);
    }
    return pick(~is_finite(x) | is_nan(y) | (y == 0), all(NAN),
                pick(magnitude(x) < magnitude(y), x, SLEEF_EXACT(fmod)(x, y)));
}

/* Of x, already below 2y; both are positive. */
static vec nearest_remainder(vec x, vec y)
{
    vec once = x - y;
    return pick(x <= y - x, x, pick(once < y - once, once, once - y));
}

static vec fmod_of(const struct lanes *in)
{
    return modulo(in->x, in->y);
}

static vec remainder_of(const struct lanes *in)
{
    vec y = magnitude(in->y), rest = nearest_remainder(modulo(magnitude(in->x), 2 * y), y);
    return (vec)((mask)rest ^ ((mask)in->x & INT64_MIN));
}

static vec quotient_of(const struct lanes *in)
{
    vec y = magnitude(in->y), x = modulo(magnitude(in->x), 128 * y),
        rest = nearest_remainder(modulo(x, 2 * y), y);
    vec quotient = pick(is_nan(rest), all(0), to_whole(x / y - rest / y, RTE));
    return with_sign(pick(quotient == 128, all(0), quotient), (vec)((mask)in->x ^ (mask)in->y));
}

static vec acos_of(const struct lanes *in)
{
    return FITTING(acos)(in->x);
}

static vec asin_of(const struct lanes *in)
{
    return FITTING(asin)(in->x);
}

static vec atan_of(const struct lanes *in)
{
    return FITTING(atan)(in->x);
}

static vec atanh_of(const struct lanes *in)
{
    return SLEEF(atanh, u10)(in->x);
}

static vec cbrt_of(const struct lanes *in)
{
    return FITTING(cbrt)(in->x);
}

static vec cos_of(const struct lanes *in)
{
    return unless_cancelled(in->x, FITTING(cos)(in->x));
}

static vec erf_of(const struct lanes *in)
{
    return SLEEF(erf, u10)(in->x);
}

static vec exp_of(const struct lanes *in)
{
    return unless_early_overflow(in->x, SLEEF(exp, u10)(in->x));
}

static vec exp10_of(const struct lanes *in)
{
    return FITTING(exp10)(in->x);
}

static vec exp2_of(const struct lanes *in)
{
    return FITTING(exp2)(in->x);
}

static vec expm1_of(const struct lanes *in)
{
    return unless_early_overflow(in->x, SLEEF(expm1, u10)(in->x));
}

static vec log_of(const struct lanes *in)
{
    return FITTING(log)(in->x);
}

static vec log10_of(const struct lanes *in)
{
    return SLEEF(log10, u10)(in->x);
}

static vec log2_of(const struct lanes *in)
{
    return FITTING(log2)(in->x);
}

static vec sin_of(const struct lanes *in)
{
    return unless_cancelled(in->x, FITTING(sin)(in->x));
}

static vec tan_of(const struct lanes *in)
{
    return or_itself(in->x, unless_cancelled(in->x, FITTING(tan)(in->x)));
}

static vec tanh_of(const struct lanes *in)
{
    return FITTING(tanh)(in->x);
}

static vec atan2_of(const struct lanes *in)
{
    return FITTING(atan2)(in->x, in->y);
}

static vec pow_of(const struct lanes *in)
{
    return SLEEF(pow, u10)(in->x, in->y);
}

static vec hypot_of(const struct lanes *in)
{
    if (in->type == F64)
        return SLEEF(hypot, u05)(in->x, in->y);
    return pick((magnitude(in->x) == INFINITY) | (magnitude(in->y) == INFINITY), all(INFINITY),
                root(in->x * in->x + in->y * in->y));
}

static vec acospi_of(const struct lanes *in)
{
    return acos_of(in) / pi;
}

static vec asinpi_of(const struct lanes *in)
{
    return asin_of(in) / pi;
}

static vec atanpi_of(const struct lanes *in)
{
    return atan_of(in) / pi;
}

static vec atan2pi_of(const struct lanes *in)
{
    return atan2_of(in) / pi;
}

/* SLEEF's own functions overflow inside for the largest arguments, where these are log(2|x|) or log(x). */
static vec or_logarithm(vec usual, mask huge, vec x, double added)
{
    return any_lane(huge) ? pick(huge, with_sign(SLEEF(log, u10)(magnitude(x)) + added, x), usual) : usual;
}

static vec acosh_of(const struct lanes *in)
{
    return or_logarithm(SLEEF(acosh, u10)(in->x), in->x > 0x1p500, in->x, ln2);
}

static vec asinh_of(const struct lanes *in)
{
    return or_logarithm(SLEEF(asinh, u10)(in->x), magnitude(in->x) > 0x1p500, in->x, ln2);
}

static vec log1p_of(const struct lanes *in)
{
    return or_logarithm(or_itself(in->x, SLEEF(log1p, u10)(in->x)), in->x > 0x1p500, in->x, 0);
}

static vec undefined_where(mask condition, vec otherwise)
{
    return pick(condition, with_bits(UNDEFINED_BITS), otherwise);
}

static vec sinh_of(const struct lanes *in)
{
    return unknown_where((magnitude(in->x) > 709) & (magnitude(in->x) < 711), FITTING(sinh)(in->x));
}

static vec cosh_of(const struct lanes *in)
{
    return unknown_where((magnitude(in->x) > 709) & (magnitude(in->x) < 711), FITTING(cosh)(in->x));
}

/* In [-1, 1], exactly. */
static vec half_turns(vec x)
{
    return x - 2 * to_whole(x / 2, RTE);
}

static vec sinpi_of(const struct lanes *in)
{
    vec angle = half_turns(in->x),
        value = pick(magnitude(angle) < 0x1p-500, angle * pi, SLEEF(sinpi, u05)(angle));
    return pick(angle == to_whole(angle, RTE), in->x * 0, pick(is_nan(angle), angle, value));
}

static vec cospi_of(const struct lanes *in)
{
    vec angle = half_turns(in->x);
    return pick(magnitude(angle) == 0.5, all(0), pick(is_nan(angle), angle, SLEEF(cospi, u05)(angle)));
}

static vec tanpi_of(const struct lanes *in)
{
    return sinpi_of(in) / cospi_of(in);
}

static vec erfc_of(const struct lanes *in)
{
    return unknown_where((in->x > 26) & (in->x < 28), SLEEF(erfc, u15)(in->x));
}

static mask is_pole(vec x)
{
    return (x <= 0) & (x == to_whole(x, RTE));
}

static vec gamma_sign_of(const struct lanes *in)
{
    vec sign = pick(in->x > 0, all(1), with_sign(all(1), half_turns(in->x)));
    return undefined_where(~is_finite(in->x), pick(is_pole(in->x), all(0), sign));
}

static vec tgamma_of(const struct lanes *in)
{
    vec value = gamma_sign_of(in) * 0;
    mask ordinary = (in->x >= -200) & (in->x <= 172) & (magnitude(in->x) >= 0x1p-60);
    if (any_lane(ordinary))
        value = pick(ordinary, SLEEF(tgamma, u10)(in->x), value);
    value = pick(is_nan(in->x), in->x, value);
    value = pick(magnitude(in->x) < 0x1p-60, 1 / in->x,
                 pick(is_pole(in->x), all(NAN), pick(in->x > 172, all(INFINITY), value)));
    return unknown_where((in->x < -169) & (in->x >= -200) & -(int64_t)(in->type == F64), value);
}

/* No limit applies, so only its edge cases have to be right. */
static vec lgamma_of(const struct lanes *in)
{
    vec value = pick(is_pole(in->x), all(INFINITY), SLEEF(lgamma, u10)(in->x));
    return pick((in->x == 1) | (in->x == 2), all(0), value);
}

static vec powr_of(const struct lanes *in)
{
    vec x = magnitude(in->x);
    mask invalid = (in->x < 0) | is_nan(x) | is_nan(in->y) | ((in->y == 0) & ~is_regular(x)) |
                   ((x == 1) & ~is_finite(in->y));
    return pick(invalid, all(NAN), SLEEF(pow, u10)(x, in->y));
}

/* The rounding of 1/n is made good to first order. */
static vec rootn_of(const struct lanes *in)
{
    vec x = magnitude(in->x), inverse = 1 / in->y, value = SLEEF(pow, u10)(x, inverse);
    vec lost = fused(-inverse, in->y, all(1)) / in->y;
    value = pick(is_regular(value), value + value * (lost * SLEEF(log, u10)(x)), value);
    mask even = half_turns(in->y) == 0;
    return pick((in->y == 0) | (even & (in->x < 0)), all(NAN), pick(even, value, with_sign(value, in->x)));
}

static vec half_sin_of(const struct lanes *in)
{
    return undefined_where((magnitude(in->x) > 0x1p16) & is_finite(in->x), sin_of(in));
}

static vec half_cos_of(const struct lanes *in)
{
    return undefined_where((magnitude(in->x) > 0x1p16) & is_finite(in->x), cos_of(in));
}

static vec half_tan_of(const struct lanes *in)
{
    return undefined_where((magnitude(in->x) > 0x1p16) & is_finite(in->x), tan_of(in));
}

static vec degrees_of(const struct lanes *in)
{
    return in->x * 0x1.ca5dc1a63c1f8p+5;
}

static vec radians_of(const struct lanes *in)
{
    return in->x * 0x1.1df46a2529d39p-6;
}

static vec max_of(const struct lanes *in)
{
    return undefined_where(~is_finite(in->x) | ~is_finite(in->y), fmax_of(in));
}

static vec min_of(const struct lanes *in)
{
    return undefined_where(~is_finite(in->x) | ~is_finite(in->y), fmin_of(in));
}

static vec clamp_of(const struct lanes *in)
{
    return undefined_where(in->y > in->z, fmin_of(&(struct lanes){.x = fmax_of(in), .y = in->z}));
}

static vec step_of(const struct lanes *in)
{
    return pick(in->y < in->x, all(0), all(1));
}

static vec sign_of(const struct lanes *in)
{
    return pick(is_nan(in->x), all(0), pick(in->x == 0, in->x, with_sign(all(1), in->x)));
}

#define ROW(name, error)                                                                                     \
    {                                                                                                        \
#name, (void (*)(void))name##_of, error                                                              \
    }

static const struct screen_function functions[] = {
    ROW(acos, 1),
    ROW(acosh, 1.5),
    ROW(acospi, 3),
    ROW(add, 0),
    ROW(asin, 1),
    ROW(asinh, 1.5),
    ROW(asinpi, 3),
    ROW(atan, 1),
    ROW(atan2, 1),
    ROW(atan2pi, 3),
    ROW(atanh, 2),
    ROW(atanpi, 3),
    ROW(cbrt, 1),
    ROW(ceil, 0),
    ROW(clamp, 0),
    ROW(copysign, 0),
    ROW(cos, 1),
    ROW(cosh, 1),
    ROW(cospi, 1),
    ROW(degrees, 1),
    ROW(divide, 0),
    ROW(erf, 1),
    ROW(erfc, 2),
    ROW(exp, 1),
    ROW(exp10, 1),
    ROW(exp2, 1),
    ROW(expm1, 1),
    ROW(fabs, 0),
    ROW(fdim, 0),
    ROW(floor, 0),
    ROW(fma, 0),
    ROW(fmax, 0),
    ROW(fmin, 0),
    ROW(fmod, 0),
    ROW(fract, 0),
    ROW(frexp, 0),
    ROW(frexp_exponent, 0),
    ROW(gamma_sign, 0),
    ROW(half_cos, 1),
    ROW(half_sin, 1),
    ROW(half_tan, 1),
    ROW(hypot, 1),
    ROW(ilogb, 0),
    ROW(ldexp, 0),
    ROW(lgamma, INFINITY),
    ROW(log, 1),
    ROW(log10, 1),
    ROW(log1p, 1),
    ROW(log2, 1),
    ROW(logb, 0),
    ROW(max, 0),
    ROW(maxmag, 0),
    ROW(min, 0),
    ROW(minmag, 0),
    ROW(modf, 0),
    ROW(multiply, 0),
    ROW(nan, 0),
    ROW(negate, 0),
    ROW(pow, 1),
    ROW(powr, 1),
    ROW(quotient, 0),
    ROW(radians, 1),
    ROW(reciprocal, 0),
    ROW(remainder, 0),
    ROW(rint, 0),
    ROW(rootn, 2),
    ROW(round, 0),
    ROW(rsqrt, 1),
    ROW(sign, 0),
    ROW(sin, 1),
    ROW(sinh, 1),
    ROW(sinpi, 1.5),
    ROW(sqrt, 0),
    ROW(step, 0),
    ROW(subtract, 0),
    ROW(tan, 2),
    ROW(tanh, 1),
    ROW(tanpi, 4),
    ROW(tgamma, 2),
    ROW(trunc, 0),
};

const struct screen_function *NAMED(screen_find)(const char *name)
{
    for (size_t i = 0; i < LENGTH(functions); i++)
        if (strcmp(functions[i].name, name) == 0)
            return &functions[i];
    return NULL;
}

void NAMED(screen_evaluate)(const struct screen_function *function, enum scalar type,
                            const double *const x[3], double *out, size_t count)
{
    estimate_function *estimate = (estimate_function *)function->function;
    for (size_t i = 0; i < count; i += LANES)
        store(out + i, estimate(&(struct lanes){load(x[0] + i), load(x[1] + i), load(x[2] + i), type}));
}

#include "reference/builtin/relaxed.h"

#include <float.h>

typedef int mpfr_unary(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
typedef struct interval span;

static const span anything = {-INFINITY, INFINITY};
static const double pi = 0x1.921fb54442d18p+1, not_derived_ulps = 8192;

static span point(double x)
{
    return (span){x, x};
}

static double largest(span x)
{
    return fmax(fabs(x.low), fabs(x.high));
}

static bool is_bounded(span x)
{
    return fabs(x.low) <= FLT_MAX && fabs(x.high) <= FLT_MAX;
}

static span hull(span x, span y)
{
    return is_bounded(x) && is_bounded(y) ? (span){fmin(x.low, y.low), fmax(x.high, y.high)} : anything;
}

static span plus_minus(span x, double distance)
{
    return (span){x.low - distance, x.high + distance};
}

/* Also lets a subnormal be flushed. */
static span within(span x, double ulps)
{
    if (!is_bounded(x))
        return anything;
    int exponent;
    frexp(fmax(largest(x), FLT_MIN), &exponent);
    x = plus_minus(x, ldexp(ulps, exponent - FLT_MANT_DIG));
    return hull(x, fabs(x.low) < FLT_MIN || fabs(x.high) < FLT_MIN ? point(0) : x);
}

static span value_of(mpfr_unary *function, double x)
{
    MPFR_DECL_INIT(real, DBL_MANT_DIG);
    mpfr_set_d(real, x, MPFR_RNDN);
    function(real, real, MPFR_RNDN);
    return point(mpfr_get_d(real, MPFR_RNDN));
}

static span monotone(mpfr_unary *function, span x)
{
    return is_bounded(x) ? hull(value_of(function, x.low), value_of(function, x.high)) : anything;
}

static span negated(span x)
{
    return (span){-x.high, -x.low};
}

/* One ULP covers both default rounding modes. */
static span sum(span x, span y)
{
    return within((span){x.low + y.low, x.high + y.high}, 1);
}

static span product(span x, span y)
{
    return within(hull(hull(point(x.low * y.low), point(x.low * y.high)),
                       hull(point(x.high * y.low), point(x.high * y.high))),
                  1);
}

static bool is_between(span x, double least, double most)
{
    return (x.low >= least && x.high <= most) || (x.low >= -most && x.high <= -least);
}

static span quotient(span x, span y)
{
    if (!is_between(x, 0x1p-62, 0x1p62) || !is_between(y, 0x1p-62, 0x1p62))
        return anything;
    return within(hull(hull(point(x.low / y.low), point(x.low / y.high)),
                       hull(point(x.high / y.low), point(x.high / y.high))),
                  3);
}

static span constant(double x)
{
    return within(point(x), 0.5);
}

static span exponential(const struct operation *operation, mpfr_unary *function, span x)
{
    return within(monotone(function, x), 3 + operation->rules.embedded + floor(2 * largest(x)));
}

static span logarithm(const struct operation *operation, mpfr_unary *function, span x)
{
    span value = monotone(function, x), by_ulps = within(value, 3 + operation->rules.embedded);
    return x.high < 0.5 || x.low > 2
               ? by_ulps
               : hull(plus_minus(value, 0x1p-21), x.low >= 0.5 && x.high <= 2 ? value : by_ulps);
}

/* For x in [-pi, pi] and narrow; a slope of at most 1 bounds what lies between the ends. */
static span sine_or_cosine(mpfr_unary *function, span x)
{
    return largest(x) > pi ? anything : plus_minus(value_of(function, x.low), 0x1p-11 + (x.high - x.low));
}

static span tangent(span x)
{
    span cosine = sine_or_cosine(mpfr_cos, x);
    return product(sine_or_cosine(mpfr_sin, x), quotient(point(1), cosine));
}

static span or_not_derived(const struct operation *operation, const double *x, span derived)
{
    const struct function *function = operation->function;
    MPFR_DECL_INIT(value, DBL_MANT_DIG);
    mpfr_t at[2];
    mpfr_inits2(DBL_MANT_DIG, at[0], at[1], (mpfr_ptr)NULL);
    for (unsigned i = 0; i < operation->argument_count; i++)
        mpfr_set_d(at[i], x[i], MPFR_RNDN);
    function->unary    ? function->unary(value, at[0], MPFR_RNDN)
    : function->binary ? function->binary(value, at[0], at[1], MPFR_RNDN)
                       : function->real(value, &(struct reals){operation, at, 0});
    mpfr_clears(at[0], at[1], (mpfr_ptr)NULL);
    return hull(derived, within(point(mpfr_get_d(value, MPFR_RNDN)), not_derived_ulps));
}

/* Inside their domains these two keep their usual limits. */
span relaxed_reciprocal(const struct operation *operation, const double *x)
{
    return is_between(point(*x), 0x1p-126, 0x1p126) ? within(point(1 / *x), operation_limit(operation))
                                                    : anything;
}

span relaxed_divide(const struct operation *operation, const double *x)
{
    return is_bounded(quotient(point(x[0]), point(x[1])))
               ? within(point(x[0] / x[1]), operation_limit(operation))
               : anything;
}

span relaxed_inverse_trigonometric(const struct operation *operation, const double *x)
{
    return within(value_of(operation->function->unary, *x), 4096);
}

span relaxed_inverse_pi(const struct operation *operation, const double *x)
{
    span radians = within(point(value_of(operation->function->unary, *x).low * pi), 4096);
    return or_not_derived(operation, x, product(radians, constant(1 / pi)));
}

static span area_function(const struct operation *operation, const double *x, double one)
{
    span root = within(monotone(mpfr_sqrt, sum(product(point(*x), point(*x)), point(one))), 4);
    return or_not_derived(operation, x, logarithm(operation, mpfr_log, sum(point(*x), root)));
}

span relaxed_acosh(const struct operation *operation, const double *x)
{
    return area_function(operation, x, -1);
}

span relaxed_asinh(const struct operation *operation, const double *x)
{
    return area_function(operation, x, 1);
}

/* Close to zero, atanh, sinh and tanh may return their argument. */
static span or_itself(const struct operation *operation, const double *x, span derived)
{
    return or_not_derived(operation, x, fabs(*x) <= 0x1p-10 ? point(*x) : derived);
}

span relaxed_atanh(const struct operation *operation, const double *x)
{
    span ratio = quotient(sum(point(1), point(*x)), sum(point(1), point(-*x)));
    return or_itself(operation, x, product(point(0.5), logarithm(operation, mpfr_log, ratio)));
}

static span derived_atan2(const double *x)
{
    span angle = within(monotone(mpfr_atan, quotient(point(x[0]), point(x[1]))), 4096);
    return x[1] > 0 ? angle : sum(angle, constant(x[0] > 0 ? pi : -pi));
}

span relaxed_atan2(const struct operation *operation, const double *x)
{
    return or_not_derived(operation, x, derived_atan2(x));
}

span relaxed_atan2pi(const struct operation *operation, const double *x)
{
    return or_not_derived(operation, x,
                          product(within(derived_atan2(x), not_derived_ulps), constant(1 / pi)));
}

span relaxed_sin(const struct operation *operation, const double *x)
{
    (void)operation;
    return sine_or_cosine(mpfr_sin, point(*x));
}

span relaxed_cos(const struct operation *operation, const double *x)
{
    (void)operation;
    return sine_or_cosine(mpfr_cos, point(*x));
}

span relaxed_tan(const struct operation *operation, const double *x)
{
    return or_not_derived(operation, x, tangent(point(*x)));
}

span relaxed_sinpi_cospi(const struct operation *operation, const double *x)
{
    return fabs(*x) > 1 ? anything : plus_minus(value_of(operation->function->unary, *x), 0x1p-11);
}

span relaxed_tanpi(const struct operation *operation, const double *x)
{
    return or_not_derived(operation, x, tangent(product(point(*x), constant(pi))));
}

/* exp(x) + sign * exp(-x) */
static span exponentials(const struct operation *operation, double x, double sign)
{
    span falling = exponential(operation, mpfr_exp, point(-x));
    return fabs(x) > 88
               ? anything
               : sum(exponential(operation, mpfr_exp, point(x)), sign < 0 ? negated(falling) : falling);
}

span relaxed_sinh(const struct operation *operation, const double *x)
{
    return or_itself(operation, x, product(point(0.5), exponentials(operation, *x, -1)));
}

span relaxed_cosh(const struct operation *operation, const double *x)
{
    return or_not_derived(operation, x, product(point(0.5), exponentials(operation, *x, 1)));
}

span relaxed_tanh(const struct operation *operation, const double *x)
{
    return or_itself(operation, x, quotient(exponentials(operation, *x, -1), exponentials(operation, *x, 1)));
}

span relaxed_exp(const struct operation *operation, const double *x)
{
    return exponential(operation, operation->function->unary, point(*x));
}

span relaxed_exp10(const struct operation *operation, const double *x)
{
    span exponent = product(point(*x), within(value_of(mpfr_log2, 10), 3 + operation->rules.embedded));
    return or_not_derived(operation, x, exponential(operation, mpfr_exp2, exponent));
}

span relaxed_expm1(const struct operation *operation, const double *x)
{
    return or_not_derived(operation, x, sum(exponential(operation, mpfr_exp, point(*x)), point(-1)));
}

span relaxed_log(const struct operation *operation, const double *x)
{
    return logarithm(operation, operation->function->unary, point(*x));
}

span relaxed_log1p(const struct operation *operation, const double *x)
{
    return or_not_derived(operation, x, logarithm(operation, mpfr_log, sum(point(*x), point(1))));
}

static span log2_of_magnitude(const struct operation *operation, double x)
{
    return logarithm(operation, mpfr_log2, point(fabs(x)));
}

/* 2^exponent, with the sign of base^power. */
static span signed_power(const struct operation *operation, span exponent, double base, double power)
{
    span magnitude = exponential(operation, mpfr_exp2, exponent);
    return base < 0 && fmod(power, 2) != 0 ? negated(magnitude) : magnitude;
}

span relaxed_pow(const struct operation *operation, const double *x)
{
    if (x[0] < 0 && (x[1] != floor(x[1]) || (fabs(x[1]) > 0x1p24 && operation->arguments[1].type == F32)))
        return anything;
    if (x[0] == 0 && x[1] > 0)
        return point(0);
    span exponent = product(constant(x[1]), log2_of_magnitude(operation, x[0]));
    return or_not_derived(operation, x, signed_power(operation, exponent, x[0], x[1]));
}

span relaxed_powr(const struct operation *operation, const double *x)
{
    return x[0] < 0 ? anything : relaxed_pow(operation, x);
}

static span root(const struct operation *operation, double x, double degree)
{
    if (x == 0 && degree > 0)
        return point(0);
    return signed_power(operation, quotient(log2_of_magnitude(operation, x), constant(degree)), x, degree);
}

span relaxed_rootn(const struct operation *operation, const double *x)
{
    return or_not_derived(operation, x, root(operation, x[0], x[1]));
}

span relaxed_cbrt(const struct operation *operation, const double *x)
{
    return or_not_derived(operation, x, root(operation, *x, 3));
}

void relaxed_accept(struct interval interval, struct accepted *accepted)
{
    if (is_bounded(interval))
        accept_range(accepted, float_from_double(F32, interval.low, RTP),
                     float_from_double(F32, interval.high, RTN));
    else
        accepted->undefined = true;
}

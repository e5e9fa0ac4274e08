#include "reference/workload/haar.h"

#include <float.h>
#include <math.h>

const char *const signal_kind_names[] = {"noise", "constant", "impulse", "step", "ramp"};

void haar_draw_signal(enum scalar type, enum signal_kind kind, struct random *random, void *signal,
                      size_t length)
{
    size_t edge = random_below(random, length);
    double level = 0.5 + random_unit(random) / 2;
    for (size_t i = 0; i < length; i++) {
        const double values[] = {[SIGNAL_NOISE] = 2 * random_unit(random) - 1,
                                 [SIGNAL_CONSTANT] = level,
                                 [SIGNAL_IMPULSE] = i == edge ? level : 0,
                                 [SIGNAL_STEP] = i < edge ? -level : level,
                                 [SIGNAL_RAMP] = (double)i / (double)length};
        scalar_store(type, signal, i, float_from_double(type, values[kind], RTE));
    }
}

/* Every value that a conforming device may hold lies within `radius` of `middle`. */
struct ball {
    double middle, radius;
};

struct transform {
    enum scalar type;
    const void *input;
    void *lowest, *highest;
    size_t length;
    /* Relative errors: of a correctly rounded operation, and of a division. */
    double rounded, divided;
    double flushed; /* what flushing a subnormal result to zero may lose */
    struct ball root_of_two, root_of_length;
};

/* `exact` after an operation with that relative error. The host's own roundings are counted too: one unit in
 * the last place of the middle, and a few of the radius. */
static struct ball after_error(const struct transform *transform, struct ball exact, double error)
{
    double radius = exact.radius + (fabs(exact.middle) + exact.radius) * (error + DBL_EPSILON);
    return (struct ball){exact.middle, radius * (1 + 16 * DBL_EPSILON) + transform->flushed};
}

static struct ball divide(const struct transform *transform, struct ball dividend, struct ball divisor)
{
    double middle = dividend.middle / divisor.middle;
    double radius = (dividend.radius + fabs(middle) * divisor.radius) / (divisor.middle - divisor.radius);
    return after_error(transform, (struct ball){middle, radius}, transform->divided);
}

static struct ball multiply(const struct transform *transform, struct ball a, struct ball positive)
{
    double radius = a.radius * (positive.middle + positive.radius) + fabs(a.middle) * positive.radius;
    return after_error(transform, (struct ball){a.middle * positive.middle, radius}, transform->rounded);
}

/* (a + sign * b) / sqrt(2) */
static struct ball butterfly(const struct transform *transform, struct ball a, double sign, struct ball b)
{
    struct ball sum = {a.middle + sign * b.middle, a.radius + b.radius};
    return divide(transform, after_error(transform, sum, transform->rounded), transform->root_of_two);
}

static struct ball load(const struct transform *transform, size_t index)
{
    return (struct ball){
        float_to_double(transform->type, scalar_load(transform->type, transform->input, index)), 0};
}

static void store(const struct transform *transform, size_t index, struct ball ball)
{
    enum scalar type = transform->type;
    ball = after_error(transform, ball, 0);
    scalar_store(type, transform->lowest, index, float_from_double(type, ball.middle - ball.radius, RTP));
    scalar_store(type, transform->highest, index, float_from_double(type, ball.middle + ball.radius, RTN));
}

/* The limits are those of OpenCL C "Relative Error as ULPs". One ULP is at most `ulp` times the value. */
static struct transform prepare(struct haar_arithmetic arithmetic, const void *input, size_t length,
                                void *lowest, void *highest)
{
    const struct scalar_type *type = &scalar_types[arithmetic.type];
    double ulp = ldexp(1, 1 - type->precision), rounded = arithmetic.rounding == RTE ? 0.5 : 1;
    double divided = arithmetic.embedded ? 3 : arithmetic.type == F32 ? 2.5 : rounded;
    double rooted = arithmetic.embedded ? 4 : arithmetic.type == F32 ? 3 : rounded;
    struct transform transform = {
        arithmetic.type, input,         lowest,        highest,
        length,          rounded * ulp, divided * ulp, .flushed = ldexp(2, 1 - type->max_exponent)};
    transform.root_of_two = after_error(&transform, (struct ball){sqrt(2), 0}, transform.rounded);
    transform.root_of_length = after_error(&transform, (struct ball){sqrt((double)length), 0}, rooted * ulp);
    return transform;
}

/* Number the tree from 1 at its root, so that node n has the children 2n and 2n + 1. Then a node's number is
 * the index of its detail, and the leaves follow from `length` on. Returns the node's approximation. */
static struct ball decompose(const struct transform *transform, size_t node)
{
    if (node >= transform->length)
        return divide(transform, load(transform, node - transform->length), transform->root_of_length);
    struct ball left = decompose(transform, 2 * node), right = decompose(transform, 2 * node + 1);
    store(transform, node, butterfly(transform, left, -1, right));
    return butterfly(transform, left, 1, right);
}

static void reconstruct(const struct transform *transform, size_t node, struct ball approximation)
{
    if (node >= transform->length) {
        store(transform, node - transform->length,
              multiply(transform, approximation, transform->root_of_length));
        return;
    }
    struct ball detail = load(transform, node);
    reconstruct(transform, 2 * node, butterfly(transform, approximation, 1, detail));
    reconstruct(transform, 2 * node + 1, butterfly(transform, approximation, -1, detail));
}

void haar_forward_bounds(struct haar_arithmetic arithmetic, const void *signal, size_t length, void *lowest,
                         void *highest)
{
    struct transform transform = prepare(arithmetic, signal, length, lowest, highest);
    store(&transform, 0, decompose(&transform, 1));
}

void haar_inverse_bounds(struct haar_arithmetic arithmetic, const void *coefficients, size_t length,
                         void *lowest, void *highest)
{
    struct transform transform = prepare(arithmetic, coefficients, length, lowest, highest);
    reconstruct(&transform, 1, load(&transform, 0));
}

void haar_store_reference(enum scalar type, const void *coefficients, size_t length, int gain,
                          enum scalar stored_type, enum rounding rounding, void *stored)
{
    for (size_t i = 0; i < length; i++) {
        struct dyadic product = scalar_unpack(type, scalar_load(type, coefficients, i));
        product.exponent += gain;
        uint64_t bits;
        scalar_convert(type, stored_type, float_round(type, product, RTE), rounding, true, &bits);
        scalar_store(stored_type, stored, i, bits);
    }
}

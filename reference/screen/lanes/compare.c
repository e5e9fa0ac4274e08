/* Comparing answers with estimates. The estimate's own error always counts against the answer. */
#include "reference/builtin/accepted.h"
#include "reference/screen/lanes/lanes.h"

static void mark_edges(const double *values, bool at_one, double *strict, size_t count)
{
    for (size_t i = 0; i < count; i += LANES) {
        vec x = load(values + i);
        store(strict + i, pick((x == 0) | ~is_finite(x) | (x == all(at_one)), all(1), load(strict + i)));
    }
}

static inline mask are_identical(vec estimate, vec got)
{
    return ((mask)estimate == (mask)got) | (is_nan(estimate) & is_nan(got));
}

/* A limit, spread over the lanes. */
struct gauge {
    vec ulps, slack, least_normal, top_binade, half_precision;
    mask flushes, exact_edges;
};

static struct gauge gauge_of(const struct screen_limit *limit)
{
    const struct scalar_type *type = &scalar_types[limit->type];
    double error = limit->estimate_error + (limit->type == F64 ? 0 : SCREEN_NARROW_ERROR);
    return (struct gauge){.ulps = all(limit->ulps),
                          .slack = error * two_to(all(type->precision - 53)),
                          .least_normal = two_to(all(1 - type->max_exponent)),
                          .top_binade = two_to(all(type->max_exponent)),
                          .half_precision = two_to(all(type->precision - 2)),
                          .flushes = (mask)with_bits(-(int64_t)limit->flushes),
                          .exact_edges = (mask)with_bits(-(int64_t)limit->exact_edges)};
}

/* The binade of the double that lies `places` from `size`. */
static inline vec binade_near(const struct gauge *gauge, vec size, int64_t places)
{
    return lesser(greater((vec)(((mask)greater(size, gauge->least_normal) + places) & EXPONENT_BITS),
                          gauge->least_normal),
                  gauge->top_binade);
}

static inline vec in_ulps(const struct gauge *gauge, vec difference, vec binade)
{
    vec twice_inverse = (vec)(EXPONENT_BITS - (mask)binade); /* 1 / binade would be subnormal for 2^1023 */
    return magnitude(difference) * twice_inverse * gauge->half_precision;
}

static inline vec judge_float(const struct gauge *gauge, vec estimate, vec strict, vec got)
{
    vec size = magnitude(estimate), overflow = 2 * gauge->top_binade;
    mask flushed = (got == 0) & (size > 0) & (size < gauge->least_normal * (1 - 0x1p-46)) & gauge->flushes;
    /* Close to a power of two, take the smaller ULP for the limit and the larger for the estimate's error. */
    vec below = binade_near(gauge, size, -64),
        slack = pick(below == binade_near(gauge, size, 64), gauge->slack, 2 * gauge->slack);
    vec answer = pick(magnitude(got) == INFINITY, with_sign(greater(size, overflow), got), got);
    vec error = lesser(in_ulps(gauge, answer - estimate, below), all(HUGE_ERROR));
    mask edge = (strict != 0) | (size == 0) | ~is_finite(estimate);
    mask within = (error + slack <= gauge->ulps) & (gauge->ulps > 0) & ~(edge & gauge->exact_edges);
    within &= is_finite(estimate) | (gauge->ulps == INFINITY);
    return pick(are_identical(estimate, got) | flushed, all(0),
                pick(within, pick(is_finite(estimate), error, all(0)), all(SCREEN_DOUBT)));
}

static double greatest_lane(vec values)
{
    double greatest = 0;
    for (int lane = 0; lane < LANES; lane++)
        greatest = values[lane] > greatest ? values[lane] : greatest;
    return greatest;
}

/* Most blocks hold no edge case and nothing near the limit, which takes a third of the work to see. Numbers
 * far beyond the type's range count as its infinity. Returns the worst error, or SCREEN_DOUBT. */
static double compare_plainly(const struct gauge *gauge, const double *estimates, const double *strict,
                              const double *got, double *restrict error, size_t count)
{
    vec far = 4 * gauge->top_binade, worst = all(0);
    for (size_t i = 0; i < count; i += LANES) {
        vec given = load(estimates + i), estimate = greater(-far, lesser(far, given)),
            answer = greater(-far, lesser(far, load(got + i)));
        vec found = lesser(in_ulps(gauge, answer - estimate, binade_near(gauge, magnitude(estimate), -64)),
                           all(SCREEN_DOUBT));
        found = pick(load(strict + i) != 0, all(SCREEN_DOUBT), pick(estimate == 0, all(SCREEN_DOUBT), found));
        found = pick((mask)estimate == (mask)answer, all(0), found);
        found = pick(is_nan(given),
                     pick((mask)given >> 8 == UNKNOWN_BITS >> 8, all(SCREEN_DOUBT),
                          pick(is_nan(answer), all(0), found)),
                     found);
        store(error + i, found);
        worst = greater(found, worst);
    }
    return greatest_lane(worst);
}

static struct screen_summary compare(const struct screen_limit *limit, const double *estimates,
                                     const double *strict, const double *got, bool again,
                                     double *restrict error, size_t count)
{
    const struct gauge gauge = gauge_of(limit);
    bool is_float = scalar_types[limit->type].is_float;
    if (is_float && !again && count % LANES == 0) {
        double worst = compare_plainly(&gauge, estimates, strict, got, error, count);
        if (worst == 0 ||
            (worst < gauge.half_precision[0] && limit->ulps > 0 && worst + 2 * gauge.slack[0] <= limit->ulps))
            return (struct screen_summary){worst, 0};
    }
    for (size_t i = again ? count : 0; i < count || i % LANES; i++)
        error[i] = i < count ? SCREEN_DOUBT : -2;
    vec worst = all(0);
    mask undefined = {0};
    for (size_t i = 0; i < count; i += LANES) {
        vec estimate = load(estimates + i), answer = load(got + i), before = load(error + i);
        vec found = is_float ? judge_float(&gauge, estimate, load(strict + i), answer)
                             : pick(estimate == answer, all(0), all(SCREEN_DOUBT));
        found = pick((mask)estimate == UNKNOWN_BITS, all(SCREEN_DOUBT), found);
        found = pick((mask)estimate == UNDEFINED_BITS, all(SCREEN_UNDEFINED), found);
        found = pick(before == SCREEN_DOUBT, found, before);
        store(error + i, found);
        worst = greater(found, worst);
        undefined -= found == SCREEN_UNDEFINED;
    }
    struct screen_summary summary = {greatest_lane(worst), 0};
    for (int lane = 0; lane < LANES; lane++)
        summary.undefined += (size_t)undefined[lane];
    return summary;
}

static bool share_a_binade(const double *values, size_t count)
{
    uint64_t differences = 0;
    for (size_t i = 0; i < count; i++)
        differences |= ((union binary64){values[i]}).bits ^ ((union binary64){values[0]}).bits;
    return differences >> 52 == 0;
}

const struct screen NAMED(screen) = {
    .find = NAMED(screen_find),
    .evaluate = NAMED(screen_evaluate),
    .widen = NAMED(screen_widen),
    .spread = NAMED(screen_spread),
    .gather = NAMED(screen_gather),
    .round = NAMED(screen_round),
    .mark_edges = mark_edges,
    .compare = compare,
    .share_a_binade = share_a_binade,
    .convert = NAMED(screen_convert),
    .enumerate = NAMED(screen_enumerate),
    .sample = NAMED(screen_sample),
};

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

static inline vec judge_float(const struct screen_limit *limit, vec estimate, vec strict, vec got)
{
    const struct scalar_type *type = &scalar_types[limit->type];
    vec doubt = all(SCREEN_DOUBT), most = all(type->max_exponent), size = magnitude(estimate);
    mask flushed =
        (got == 0) & (size > 0) & (size < two_to(1 - most) * (1 - 0x1p-48)) & -(int64_t)limit->flushes;
    mask right = are_identical(estimate, got) | flushed;
    if (limit->ulps == 0)
        return pick(right, all(0), doubt);

    /* Close to a power of two, take the smaller ULP for the limit and the larger for the estimate's error. */
    vec below = binade(limit->type, pick((mask)size > 64, (vec)((mask)size - 64), size));
    vec above = binade(limit->type, (vec)((mask)size + 64));
    vec slack =
        pick(below == above, all(1), all(2)) * (limit->estimate_error * two_to(all(type->precision - 53)));
    vec overflow = 2 * two_to(most);
    vec answer = pick(magnitude(got) == INFINITY, with_sign(pick(size > overflow, size, overflow), got), got);
    vec twice_inverse = (vec)(EXPONENT_BITS - (mask)below); /* 1 / below would be subnormal for 2^1023 */
    vec error = magnitude(answer - estimate) * twice_inverse * two_to(all(type->precision - 2));
    error = pick(error < HUGE_ERROR, error, all(HUGE_ERROR));
    mask edge = (strict != 0) | (size == 0) | ~is_finite(estimate);
    mask within = (error + slack <= limit->ulps) & ~(edge & -(int64_t)limit->exact_edges);
    within &= is_finite(estimate) | -(int64_t)(limit->ulps == INFINITY);
    return pick(right, all(0), pick(within, pick(is_finite(estimate), error, all(0)), doubt));
}

static struct screen_summary compare(const struct screen_limit *given, const double *estimates,
                                     const double *strict, const double *got, double *restrict error,
                                     size_t count)
{
    const struct screen_limit limit = *given;
    bool is_float = scalar_types[limit.type].is_float;
    vec worst = all(0);
    mask undefined = {0};
    for (size_t i = count; i % LANES; i++)
        error[i] = -2;
    for (size_t i = 0; i < count; i += LANES) {
        vec estimate = load(estimates + i), answer = load(got + i), before = load(error + i);
        vec found = is_float ? judge_float(&limit, estimate, load(strict + i), answer)
                             : pick(estimate == answer, all(0), all(SCREEN_DOUBT));
        found = pick((mask)estimate == UNKNOWN_BITS, all(SCREEN_DOUBT), found);
        found = pick((mask)estimate == UNDEFINED_BITS, all(SCREEN_UNDEFINED), found);
        found = pick(before == SCREEN_DOUBT, found, before);
        store(error + i, found);
        worst = pick(found > worst, found, worst);
        undefined -= found == SCREEN_UNDEFINED;
    }
    struct screen_summary summary = {0};
    for (int lane = 0; lane < LANES; lane++) {
        summary.worst = worst[lane] > summary.worst ? worst[lane] : summary.worst;
        summary.undefined += (size_t)undefined[lane];
    }
    return summary;
}

const struct screen NAMED(screen) = {
    .find = NAMED(screen_find),
    .evaluate = NAMED(screen_evaluate),
    .widen = NAMED(screen_widen),
    .round = NAMED(screen_round),
    .mark_edges = mark_edges,
    .compare = compare,
    .convert = NAMED(screen_convert),
    .enumerate = NAMED(screen_enumerate),
    .sample = NAMED(screen_sample),
};

#include "reference/builtin/threshold.h"

#include "reference/builtin/real.h"

struct search {
    struct estimate *estimate;
    uint64_t *in;
    size_t moved;
    bool with_mpfr;
};

enum kind { NO_RESULT, ZERO, SUBNORMAL, BELOW_ONE, ONE, ORDINARY, GREATEST, LEAST, NEGATIVE = 8 };

static enum kind kind_of(enum scalar type, uint64_t bits)
{
    enum kind sign = bits & scalar_sign_bit(type) ? NEGATIVE : 0;
    if (!scalar_types[type].is_float)
        return sign | (bits == 0                                     ? ZERO
                       : bits == scalar_wrap(type, scalar_min(type)) ? LEAST
                       : bits == scalar_max(type)                    ? GREATEST
                                                                     : ORDINARY);
    uint64_t size = float_magnitude(type, bits),
             one = (uint64_t)scalar_types[type].max_exponent * float_min_normal(type);
    if (float_is_nan(type, bits))
        return NO_RESULT;
    return sign | (ZERO + (size > 0) + (size >= float_min_normal(type)) + (size >= one) + (size > one) +
                   (size == float_infinity(type)));
}

static enum kind kind_at(const struct search *search, wide_int rank)
{
    const struct operation *operation = search->estimate->operation;
    enum scalar type = operation->results[0].type;
    uint64_t *in = search->in, bits = 0;
    in[search->moved] = scalar_at_rank(operation->arguments[search->moved].type, rank);
    if (!operation_is_real(operation))
        return operation_exact(operation, in, &bits) ? kind_of(type, bits) : NO_RESULT;
    if (!search->with_mpfr)
        estimate_block(search->estimate, &(struct columns){{in, in + 1, in + 2, in + 3}, 1});
    uint64_t wide = search->with_mpfr ? real_nearest_double(operation, in)
                                      : scalar_load(F64, search->estimate->values[0][0], 0);
    scalar_convert(F64, type, wide, RTE, true, &bits);
    return kind_of(type, bits);
}

static bool bisect(const struct search *search, wide_int *near, wide_int *far)
{
    enum kind kind = kind_at(search, *near);
    if (kind_at(search, *far) == kind)
        return false;
    while (*near - *far > 1 || *far - *near > 1) {
        wide_int middle = (*near + *far) / 2;
        *(kind_at(search, middle) == kind ? near : far) = middle;
    }
    return true;
}

bool threshold_find(struct estimate *estimate, uint64_t in[MOST_ARGUMENTS], size_t moved, uint64_t goal)
{
    const struct operation *operation = estimate->operation;
    enum scalar type = operation->arguments[moved].type;
    struct search search = {estimate, in, moved, false};
    wide_int start = scalar_rank(type, in[moved]), near = start, far = scalar_rank(type, goal);
    if (!bisect(&search, &near, &far))
        return false;
    /* The screen is fast, but may overflow or underflow a little early, and a driver with it. */
    enum kind kinds[] = {kind_at(&search, near) % NEGATIVE, kind_at(&search, far) % NEGATIVE};
    bool at_an_end = kinds[0] == GREATEST || kinds[1] == GREATEST || kinds[0] == ZERO || kinds[1] == ZERO ||
                     (!kinds[0] != !kinds[1]);
    search.with_mpfr = true;
    if (operation_is_real(operation) && at_an_end && kind_at(&search, near) == kind_at(&search, far)) {
        near = start;
        far = scalar_rank(type, goal);
        bisect(&search, &near, &far);
    }
    in[moved] = scalar_at_rank(type, near);
    return true;
}

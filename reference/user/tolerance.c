#include "reference/user/tolerance.h"

#include "reference/range.h"

/* As scalar_rank, but both zeros are 0. */
static wide_int step_of(enum scalar type, uint64_t bits)
{
    return scalar_rank(type, bits) + float_is_negative(type, bits);
}

/* The furthest accepted float on one side: `sign` is -1 or 1. */
static uint64_t float_bound(enum scalar type, uint64_t bits, struct tolerance tolerance, bool may_flush,
                            int sign)
{
    if (!float_is_finite(type, bits))
        return bits;
    wide_int reach = sign * step_of(type, bits) + tolerance.ulps, largest = float_infinity(type) - 1;
    if (tolerance.distance > 0) {
        double edge = float_to_double(type, bits) + sign * tolerance.distance;
        wide_int other = sign * step_of(type, float_from_double(type, edge, sign > 0 ? RTN : RTP));
        reach = other > reach ? other : reach;
    }
    if (may_flush && reach < 0 && -reach < float_min_normal(type))
        reach = 0;
    wide_int step = sign * (reach < largest ? reach : largest);
    return scalar_at_rank(type, step - (step < 0 || (step == 0 && sign < 0)));
}

static uint64_t integer_bound(enum scalar type, uint64_t bits, struct tolerance tolerance, int sign)
{
    wide_int distance = tolerance.distance < 0x1p64 ? (uint64_t)tolerance.distance : UINT64_MAX;
    return scalar_saturate(type, scalar_integer(type, bits) + sign * distance);
}

struct bounds bounds_of(struct arena *arena, struct array expected, struct tolerance tolerance,
                        bool may_flush)
{
    enum scalar type = expected.type;
    size_t count = expected.count * expected.width, size = scalar_types[type].size;
    const void *values = array_packed(arena, expected);
    struct bounds bounds = {type, count, arena_alloc(arena, count, size), arena_alloc(arena, count, size)};
    for (size_t i = 0; i < count; i++)
        for (int sign = -1; sign <= 1; sign += 2) {
            uint64_t bits = scalar_load(type, values, i);
            scalar_store(type, sign < 0 ? bounds.low : bounds.high, i,
                         scalar_types[type].is_float ? float_bound(type, bits, tolerance, may_flush, sign)
                                                     : integer_bound(type, bits, tolerance, sign));
        }
    return bounds;
}

size_t bounds_first_miss(struct bounds bounds, const void *got)
{
    enum scalar type = bounds.type;
    for (size_t i = 0; i < bounds.count; i++)
        if (!range_holds(type, scalar_load(type, bounds.low, i), scalar_load(type, bounds.high, i),
                         scalar_load(type, got, i)))
            return i;
    return bounds.count;
}

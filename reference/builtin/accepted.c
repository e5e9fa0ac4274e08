#include "reference/builtin/accepted.h"

#include <math.h>

static bool is_nan(enum scalar type, uint64_t bits)
{
    return scalar_types[type].is_float && float_is_nan(type, bits);
}

static void add_range(struct accepted *accepted, uint64_t low, uint64_t high)
{
    enum scalar type = accepted->type;
    if (scalar_rank(type, low) > scalar_rank(type, high))
        return;
    for (unsigned i = accepted->count; i-- > 0;) {
        uint64_t old_low = accepted->ranges[i].low, old_high = accepted->ranges[i].high;
        bool touches = scalar_rank(type, old_low) <= scalar_rank(type, high) + 1 &&
                       scalar_rank(type, low) <= scalar_rank(type, old_high) + 1;
        /* With no room left, join two ranges: that can only excuse a driver, never accuse one. */
        if (touches || (i == 0 && accepted->count == LENGTH(accepted->ranges))) {
            low = scalar_rank(type, old_low) < scalar_rank(type, low) ? old_low : low;
            high = scalar_rank(type, old_high) > scalar_rank(type, high) ? old_high : high;
            accepted->ranges[i] = accepted->ranges[--accepted->count];
        }
    }
    accepted->ranges[accepted->count].low = low;
    accepted->ranges[accepted->count++].high = high;
}

void accept_range(struct accepted *accepted, uint64_t low, uint64_t high)
{
    if (is_nan(accepted->type, low))
        accepted->nan = true;
    else
        add_range(accepted, low, high);
}

void accept_bits(struct accepted *accepted, uint64_t bits)
{
    add_range(accepted, bits, bits);
}

void accept_zeros(struct accepted *accepted)
{
    accept_range(accepted, scalar_sign_bit(accepted->type), 0);
}

void accept_all_of(struct accepted *accepted, const struct accepted *other)
{
    accepted->undefined |= other->undefined;
    accepted->any |= other->any;
    accepted->nan |= other->nan;
    for (unsigned i = 0; i < other->count; i++)
        add_range(accepted, other->ranges[i].low, other->ranges[i].high);
}

static bool overlaps(const struct accepted *accepted, uint64_t low, uint64_t high)
{
    enum scalar type = accepted->type;
    for (unsigned i = 0; i < accepted->count; i++)
        if (scalar_rank(type, accepted->ranges[i].low) <= scalar_rank(type, high) &&
            scalar_rank(type, low) <= scalar_rank(type, accepted->ranges[i].high))
            return true;
    return false;
}

bool accepted_holds(const struct accepted *accepted, uint64_t bits)
{
    if (accepted->undefined || accepted->any)
        return true;
    if (accepted->modulus)
        bits = scalar_wrap(accepted->type, scalar_integer(accepted->type, bits) % accepted->modulus);
    return (accepted->nan && is_nan(accepted->type, bits)) || overlaps(accepted, bits, bits);
}

bool accepted_reaches(const struct accepted *accepted, uint64_t least, uint64_t most)
{
    uint64_t sign = scalar_sign_bit(accepted->type);
    return overlaps(accepted, least, most) || overlaps(accepted, sign | most, sign | least);
}

double accepted_error(const struct accepted *accepted, uint64_t bits)
{
    enum scalar type = accepted->type;
    if (accepted->ulp == 0)
        return -1;
    if (float_is_nan(type, bits))
        return HUGE_ERROR;
    /* An infinity counts as the number after the largest one, or as anything beyond that. */
    double beyond = float_is_finite(type, bits) ? 0 : float_is_negative(type, bits) ? -1 : 1;
    double error = (float_to_double(type, bits - (beyond != 0)) - accepted->base) / accepted->ulp + beyond -
                   accepted->offset;
    return error * beyond < 0 ? 0 : fmin(fabs(error), HUGE_ERROR);
}

const char *accepted_text(struct arena *arena, const struct accepted *accepted)
{
    struct text text = {.arena = arena};
    for (unsigned i = 0; i < accepted->count; i++) {
        uint64_t low = accepted->ranges[i].low, high = accepted->ranges[i].high;
        text_append(&text, "%s", i ? " or " : "");
        if (low == high)
            text_append(&text, "%s", scalar_text(arena, accepted->type, low));
        else
            text_append(&text, "[%s, %s]", scalar_text(arena, accepted->type, low),
                        scalar_text(arena, accepted->type, high));
    }
    text_append(&text, "%s", !accepted->nan ? "" : accepted->count ? " or a NaN" : "a NaN");
    if (accepted->modulus)
        text_append(&text, ", or further from zero by a multiple of %u", accepted->modulus);
    return text.data;
}

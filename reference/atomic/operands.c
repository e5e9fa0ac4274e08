#include "reference/atomic/history.h"
#include "reference/floating.h"

/* Near zero, the sign bit, or the carry between the halves; or anything. */
static uint64_t draw_integer(enum scalar type, struct random *random)
{
    const uint64_t edges[] = {0, scalar_sign_bit(type), (uint64_t)1 << scalar_types[type].bits / 2,
                              (uint64_t)1 << (scalar_types[type].bits / 2 - 1)};
    size_t choice = random_below(random, 2 * LENGTH(edges));
    return scalar_wrap(type, choice < LENGTH(edges) ? edges[choice] + random_between(random, -2, 2)
                                                    : random_bits(random));
}

/* Floats are normal, since a device need have no other kind, and the sign of a zero minimum is open. */
static uint64_t draw_value(const struct history *history, struct random *random)
{
    enum scalar type = history->type;
    if (!scalar_types[type].is_float)
        return draw_integer(type, random);
    uint64_t sign = random_bits(random) & scalar_sign_bit(type), least = float_min_normal(type);
    if (history->operation > ATOMIC_SUB)
        return sign | (least + random_below(random, float_infinity(type) - least));
    uint64_t most = ((uint64_t)1 << scalar_types[type].precision) / (history->count + 1);
    return sign | float_from_double(type, 0.125 * (double)(1 + random_below(random, most)), RTE);
}

/* Comparisons come from a few values that differ in one bit, so that both outcomes are common. For a float,
 * the base may be zero: +0 and -0 do not compare equal here. */
static uint64_t draw_near(enum scalar type, uint64_t base, struct random *random)
{
    uint64_t choice = random_below(random, 4);
    bool may_flip_low_bit = base || !scalar_types[type].is_float;
    return base ^ (choice == 2 ? scalar_sign_bit(type) : choice == 3 && may_flip_low_bit);
}

void history_draw(struct history *history, struct random *random)
{
    enum scalar type = history->type;
    enum atomic_operation operation = history->operation;
    bool compares = operation >= ATOMIC_CMPXCHG && operation <= ATOMIC_WEAK;
    /* Many random operands would soon clear or set every bit, and hide the later calls. */
    bool one_bit_each = (operation == ATOMIC_AND || operation == ATOMIC_OR) && history->count > 2;
    uint64_t neutral = operation == ATOMIC_AND ? scalar_mask(type) : 0;
    history->initial = one_bit_each                           ? neutral
                       : compares && !random_below(random, 4) ? 0
                                                              : draw_value(history, random);
    for (struct atomic_call *call = history->calls; call < history->calls + history->count; call++) {
        if (compares) {
            call->comparand = draw_near(type, history->initial, random);
            call->operand =
                history->count > 2 ? draw_near(type, history->initial, random) : draw_value(history, random);
        } else {
            call->operand = one_bit_each
                                ? neutral ^ (uint64_t)1 << random_below(random, scalar_types[type].bits)
                                : draw_value(history, random);
        }
    }
}

#include "reference/builtin/draw.h"

void drawer_start(struct drawer *drawer, const struct operation *operation, struct random random)
{
    drawer->operation = operation;
    drawer->random = random;
    drawer->elements = operation_elements(operation);
    for (unsigned i = 0; i < drawer->elements; i++)
        drawer->types[i] = operands_type(operation->arguments, i);
    for (unsigned i = 0; i < operation->argument_count; i++)
        values_special(operation->arguments[i].type, drawer->specials[operation->arguments[i].type]);
}

static uint64_t related_float(enum scalar type, struct random *random, const uint64_t *in, unsigned index)
{
    int precision = scalar_types[type].precision;
    uint64_t normal = float_min_normal(type), field = in[0] & float_infinity(type),
             fraction = in[index] & (normal - 1);
    double x = float_to_double(type, in[0]), basis = index == 2 ? x * float_to_double(type, in[1]) : x;
    switch (random_below(random, 5)) {
    case 0:
        return float_from_double(type, basis, RTE); /* cancels, or leaves only what a product lost */
    case 1:
        return (field + (uint64_t)random_between(random, -3, 3) * normal + fraction) & scalar_mask(type);
    case 2: /* half a place of the other, or far less, so that it only breaks a tie */
        basis = float_to_double(type, float_from_double(type, basis, RTZ) & float_infinity(type));
        return float_from_double(type, ldexp(basis, -precision * (int)random_between(random, 1, 3)), RTE);
    case 3:
        return float_from_double(type, x * 2 / (double)random_between(random, 1, 600), RTE);
    default: /* the product is about to underflow */
        basis = ldexp(1 + random_unit(random), 1 - scalar_types[type].max_exponent);
        return float_from_double(type, ldexp(basis / x, -(int)random_below(random, (uint64_t)precision + 2)),
                                 RTE);
    }
}

static uint64_t related_integer(enum scalar type, struct random *random, const uint64_t *in, unsigned index)
{
    wide_int x = scalar_integer(type, in[0]), basis = index == 2 ? (wide_int)(in[0] * in[1]) : x;
    const wide_int edges[] = {0, scalar_min(type), scalar_max(type), scalar_mask(type)};
    wide_int edge = edges[random_below(random, LENGTH(edges))];
    switch (random_below(random, 4)) {
    case 0:
        return scalar_wrap(type, edge + basis);
    case 1:
        return scalar_wrap(type, edge - basis);
    case 2:
        return scalar_wrap(type, x ? edge / x : 0);
    default:
        return in[0] ^ (uint64_t)1 << random_below(random, scalar_types[type].bits);
    }
}

static void relate(struct drawer *drawer, uint64_t *in, unsigned index)
{
    struct random *random = &drawer->random;
    enum scalar type = drawer->types[index];
    in[index] = (scalar_types[type].is_float ? related_float : related_integer)(type, random, in, index);
    if (random_below(random, 2))
        in[index] = value_step(type, in[index], random_between(random, -1, 1));
    if (scalar_types[type].is_float && random_below(random, 2))
        in[index] ^= scalar_sign_bit(type);
}

static bool finish(struct drawer *drawer, uint64_t *in, bool shaped)
{
    const struct function *function = drawer->operation->function;
    if (function->shape && (shaped || function->must_shape))
        function->shape(drawer->operation, &drawer->random, in);
    return operation_is_legal(drawer->operation, in);
}

void draw_input(struct drawer *drawer, uint64_t *in)
{
    do {
        for (unsigned i = 0; i < drawer->elements; i++) {
            in[i] = value_draw(drawer->types[i], drawer->specials[drawer->types[i]], &drawer->random);
            if (i > 0 && !drawer->operation->length && drawer->types[i] == drawer->types[0] &&
                random_below(&drawer->random, 3) == 0)
                relate(drawer, in, i);
        }
    } while (!finish(drawer, in, true));
}

void draw_special_input(struct drawer *drawer, size_t choices, uint64_t *in)
{
    for (unsigned i = 0; i < drawer->elements; i++)
        in[i] = drawer->specials[drawer->types[i]][random_below(&drawer->random, choices)];
    if (!finish(drawer, in, false))
        draw_input(drawer, in);
}

void draw_share(const struct drawer *drawer, const uint64_t *model, uint64_t *in)
{
    const struct operation *operation = drawer->operation;
    for (unsigned i = 0; i < operation->argument_count; i++)
        if (operation->arguments[i].shared)
            in[i] = model[i];
    if (!operation_is_legal(operation, in))
        memcpy(in, model, drawer->elements * sizeof *in);
}

/* The leaves of expressions: constants, and places that are safe to use where the generator stands. */
#include "reference/builtin/values.h"
#include "reference/compiler/generator.h"

const struct type *draw_type(struct generator *g)
{
    enum scalar scalar = DRAW_FROM(g, g->scalars);
    return type_value(scalar, DRAW_FROM(g, g->widths));
}

/* Few different floats, of few bits: results are exact, and sums often cancel. */
static uint64_t draw_float(struct generator *g, enum scalar scalar, bool small)
{
    struct dyadic value = {.negative = one_in(g, 2)};
    value.significand = draw_below(g, small ? 3 : 7);
    value.exponent = small ? 0 : (int)draw_below(g, 3) - 1;
    return float_round(scalar, value, RTE);
}

uint64_t draw_value(struct generator *g, enum scalar scalar, bool small)
{
    if (scalar_types[scalar].is_float)
        return draw_float(g, scalar, small);
    if (small)
        return scalar_wrap(scalar, random_between(&g->random, scalar_types[scalar].is_signed ? -9 : 0, 9));
    uint64_t specials[SPECIALS], power = (uint64_t)1 << draw_below(g, scalar_types[scalar].bits);
    values_special(scalar, specials);
    const wide_int edges[] = {scalar_min(scalar), scalar_max(scalar), -1, 0, power,
                              power - 1,          -(wide_int)power};
    return one_in(g, 2) ? scalar_wrap(scalar, DRAW_FROM(g, edges)) : value_draw(scalar, specials, &g->random);
}

struct node *draw_literal(struct generator *g, const struct type *type)
{
    bool small = one_in(g, 2);
    return node_make(g->arena, LITERAL, type, draw_value(g, type->scalar, small), NULL, NULL);
}

struct node *unsigned_literal(struct generator *g, unsigned value)
{
    return node_literal(g->arena, type_value(U32, 1), value);
}

struct node *opaque_number(struct generator *g, unsigned index)
{
    return node_element(g->arena, g->numbers, unsigned_literal(g, index));
}

const struct variable *draw_variable(struct generator *g, unsigned roles)
{
    const struct variable *found[MOST_VARIABLES];
    unsigned count = 0;
    for (unsigned i = 0; i < g->specimen->variable_count; i++)
        if (g->here.visible & bit_at(i) && roles >> g->specimen->variables[i]->role & 1)
            found[count++] = g->specimen->variables[i];
    return count ? found[draw_below(g, count)] : NULL;
}

struct node *own_element(struct generator *g, const struct variable *array)
{
    return node_element(g->arena, array, node_item(g->arena, array->space == LOCAL ? LOCAL_ID : GLOBAL_ID));
}

/* That of a work-item in the same group. */
struct node *other_element(struct generator *g, const struct variable *array)
{
    struct node *id = node_item(g->arena, LOCAL_ID), *size = node_item(g->arena, GROUP_SIZE), *index;
    if (one_in(g, 3))
        index = binary(g, "subtract", binary(g, "subtract", size, unsigned_literal(g, 1)), id);
    else if (one_in(g, 4))
        index = unsigned_literal(g, 0);
    else
        index = binary(g, "remainder", binary(g, "add", id, draw_count(g, 5, true)), size);
    if (array->space != LOCAL)
        index = binary(g, "add", binary(g, "multiply", node_item(g->arena, GROUP_ID), size), index);
    return node_element(g->arena, array, index);
}

static struct node *draw_index(struct generator *g, unsigned count)
{
    if (one_in(g, 2))
        return unsigned_literal(g, draw_below(g, count));
    return binary(g, "remainder", draw_count(g, SMALL_NUMBERS, false), unsigned_literal(g, count));
}

struct node *draw_part(struct generator *g, struct node *whole)
{
    const struct type *type = whole->type;
    if (type->form == VALUE)
        return whole;
    if (type->form == POINTER)
        return draw_part(g, node_make(g->arena, DEREFERENCE, type->members[0], 0, whole, NULL));
    if (type->form == ARRAY)
        return draw_part(
            g, node_make(g->arena, ELEMENT, type->members[0], 0, whole, draw_index(g, type->count)));
    unsigned member = draw_below(g, type->count);
    return draw_part(g, node_make(g->arena, MEMBER, type->members[member], member, whole, NULL));
}

struct node *draw_place(struct generator *g, bool to_write)
{
    unsigned read_only = 1 << COUNTER | 1 << TABLE | 1 << INPUT;
    const struct variable *variable = draw_variable(g, 1 << PLAIN | 1 << SHARED | (to_write ? 0 : read_only));
    if (!variable)
        return NULL;
    bool published = g->here.published & bit_at(variable->number);
    if (to_write && (published || (variable->type->form == POINTER && variable->type->space == CONSTANT)))
        return NULL;
    if (variable->type->form == ARRAY && !variable->type->count)
        return published || (variable->role == INPUT && one_in(g, 12)) ? other_element(g, variable)
                                                                       : own_element(g, variable);
    return draw_part(g, node_name(g->arena, variable));
}

struct node *draw_swizzle(struct generator *g, struct node *vector, unsigned width)
{
    unsigned available = vector->type->count, taken = 0;
    uint64_t lanes = 0;
    bool in_order = one_in(g, 2);
    for (unsigned i = 0, lane = 0; i < width; i++) {
        lane = in_order && i ? (lane + 1) % available : draw_below(g, available);
        while (width <= available && taken >> lane & 1)
            lane = (lane + 1) % available;
        taken |= 1U << lane;
        lanes |= (uint64_t)lane << 4 * i;
    }
    return node_make(g->arena, SWIZZLE, type_value(vector->type->scalar, width), lanes, vector, NULL);
}

static struct node *change_scalar(struct generator *g, struct node *node, enum scalar to)
{
    enum scalar from = node->type->scalar;
    const struct type *type = type_value(to, node->type->count);
    if (from == to)
        return node;
    if (type_is_float(type))
        return node_convert(g->arena, scalar_types[from].is_float ? node : node_convert(g->arena, node, I8),
                            to);
    if (scalar_types[from].size == scalar_types[to].size && one_in(g, 3))
        return node_make(g->arena, REINTERPRET, type, 0, node, NULL);
    return node_make(g->arena, CONVERT, type, g->features & WITH_BUILTINS && one_in(g, 5), node, NULL);
}

struct node *adapt(struct generator *g, struct node *node, const struct type *type)
{
    if (node->type->count != type->count && node->type->count > 1)
        node = draw_swizzle(g, node, type->count);
    node = change_scalar(g, node, type->scalar);
    return node->type == type ? node : node_make(g->arena, COMPOSE, type, 0, node, NULL);
}

struct node *draw_leaf(struct generator *g, const struct type *type)
{
    if (one_in(g, 7))
        return draw_literal(g, type);
    if (one_in(g, 20))
        return adapt(g, node_item(g->arena, draw_below(g, ITEM_QUERIES)), type);
    struct node *place = draw_place(g, false);
    for (int tries = 0; tries < 2 && place && place->type != type; tries++)
        place = draw_place(g, false);
    return place ? adapt(g, place, type) : draw_literal(g, type);
}

/* Types, buffers and declarations. */
#include "reference/compiler/generator.h"

static struct variable *add_visible(struct generator *g, const struct type *type, enum role role,
                                    enum space space)
{
    struct variable *variable = variable_add(g->specimen, type, role, space);
    g->here.visible |= bit_at(variable->number);
    return variable;
}

const struct variable *add_buffer(struct generator *g, const struct type *element, unsigned count,
                                  enum role role)
{
    enum space space = role == INPUT && g->features & WITH_POINTERS && one_in(g, 4) ? CONSTANT : GLOBAL;
    struct variable *buffer = add_visible(g, type_array(g->arena, element, count), role, space);
    g->buffer_count++;
    if (role == OUTPUT)
        return buffer;
    bool small = one_in(g, type_is_float(element) ? 2 : 4);
    size_t lanes = variable_size(g->specimen, buffer) / scalar_types[element->scalar].size;
    buffer->data = arena_alloc(g->arena, lanes, scalar_types[element->scalar].size);
    for (size_t i = 0; i < lanes; i++)
        if (element->count != 3 || i % 4 != 3)
            scalar_store(element->scalar, buffer->data, i, draw_value(g, element->scalar, small));
    return buffer;
}

/* Integers of one size in all, so that no member has padding or leaves bytes of another undefined. */
static const struct type *draw_union(struct generator *g)
{
    struct type type = {.form = UNION, .count = 2 + draw_below(g, 2)};
    type.size = 4U << draw_below(g, 3);
    for (unsigned i = 0; i < type.count; i++) {
        enum scalar scalar =
            draw_below(g, type.size >= 8 && g->specimen->target.types >> I64 & 1 ? U64 + 1 : U32 + 1);
        unsigned count = type.size / scalar_types[scalar].size;
        type.members[i] = count == 1 || (g->features & WITH_VECTORS && one_in(g, 2))
                              ? type_value(scalar, count)
                              : type_array(g->arena, type_value(scalar, 1), count);
    }
    return arena_copy(g->arena, &type, sizeof type);
}

static const struct type *draw_aggregate(struct generator *g, unsigned depth)
{
    if (depth == 0)
        return draw_type(g);
    if (g->features & WITH_UNIONS && one_in(g, 3))
        return draw_union(g);
    if (one_in(g, 2)) {
        const struct type *element = draw_aggregate(g, draw_below(g, depth));
        return type_array(g->arena, element, 2 + draw_below(g, element->form == VALUE ? 6 : 2));
    }
    struct type type = {.form = STRUCTURE, .count = 2 + draw_below(g, MOST_MEMBERS - 1)};
    for (unsigned i = 0; i < type.count; i++) {
        type.members[i] =
            one_in(g, 3) ? type_value(draw_below(g, U32 + 1), 1) : draw_aggregate(g, draw_below(g, depth));
        type.size += type.members[i]->size;
    }
    return arena_copy(g->arena, &type, sizeof type);
}

static struct node *draw_initialiser(struct generator *g, const struct type *type, bool constant)
{
    if (type->form == VALUE)
        return constant || one_in(g, 4) ? draw_literal(g, type) : draw_leaf(g, type);
    struct node *list = node_make(g->arena, LIST, type, 0, NULL, NULL);
    unsigned count = type->form == UNION ? 1 : one_in(g, 3) ? 1 + draw_below(g, type->count) : type->count;
    for (unsigned i = 0; i < count; i++)
        node_append(g->arena, list, draw_initialiser(g, type_member(type, i), constant));
    return list;
}

static struct node *declare(struct generator *g, struct node *initialiser, enum role role)
{
    struct node *declaration = node_make(g->arena, DECLARE, NULL, 0, initialiser, NULL);
    declaration->variable = add_visible(g, initialiser->type, role, role == TABLE ? CONSTANT : PRIVATE);
    return declaration;
}

static const struct variable *add_local(struct generator *g, struct node *block, const struct type *element,
                                        enum role role)
{
    struct node *value = draw_leaf(g, element);
    const struct variable *array = add_visible(g, type_array(g->arena, element, 0), role, LOCAL);
    node_append(g->arena, block, make_assignment(g, own_element(g, array), value));
    return array;
}

static void declare_tallies(struct generator *g, struct node *block)
{
    for (unsigned count = 1 + draw_below(g, 3); count--;) {
        const struct type *element = type_value(one_in(g, 2) ? I32 : U32, 1);
        const struct variable *tally =
            one_in(g, 2) ? add_local(g, block, element, TALLY) : add_buffer(g, element, 3, TALLY);
        g->atomics[tally->number] = draw_below(g, ATOMICS);
        if (tally->space == LOCAL)
            node_append(g->arena, block, make_barrier(g, LOCAL));
    }
}

void declare_memory(struct generator *g, struct node *block)
{
    struct variable *numbers =
        variable_add(g->specimen, type_array(g->arena, type_value(U32, 1), NUMBERS), INPUT, GLOBAL);
    uint32_t values[NUMBERS] = {
        [LARGE_NUMBER] = 1000, [LONG_TRIP_COUNT] = (1U << (12 + 2 * draw_below(g, 4))) + 1};
    values[LONG_TRIP_COUNT] += draw_below(g, 5000);
    for (unsigned i = 0; i < SMALL_NUMBERS; i++)
        values[i] = i;
    numbers->data = arena_copy(g->arena, values, sizeof values);
    g->numbers = numbers;
    g->buffer_count++;
    for (unsigned count = 3 + draw_below(g, 2); count--;)
        add_buffer(g, draw_type(g), 0, INPUT);
    if (g->features & (WITH_AGGREGATES | WITH_POINTERS) && one_in(g, 2))
        node_append(g->arena, g->specimen->tables,
                    declare(g, draw_initialiser(g, draw_aggregate(g, 2), true), TABLE));
    for (unsigned count = g->features & (WITH_BARRIERS | WITH_POINTERS) ? 1 + draw_below(g, 2) : 0; count--;)
        if (one_in(g, 4))
            add_buffer(g, draw_type(g), 0, SHARED);
        else
            add_local(g, block, draw_type(g), SHARED);
    if (g->features & WITH_ATOMICS)
        declare_tallies(g, block);
}

/* A place that a pointer may hold, or NULL. Reading a union's member through a pointer would break the
 * aliasing rules. */
static struct node *draw_pointee(struct generator *g, enum space *space)
{
    struct node *place = draw_place(g, false);
    if (!place || !place_variable(place))
        return NULL;
    const struct variable *variable = place_variable(place);
    if (variable->role == COUNTER || (variable->role == INPUT && variable->space == GLOBAL) ||
        g->here.published & bit_at(variable->number))
        return NULL;
    for (struct node *part = place; part->kind != NAME; part = part->kids[0])
        if (part->kids[0]->type->form == UNION || (part->kind == MEMBER && one_in(g, 3)))
            place = part->kids[0];
    *space = variable->space;
    return place->type->form == ARRAY ? NULL : place;
}

static const struct type *draw_pointer_type(struct generator *g)
{
    struct type type = {.form = POINTER, .scalar = U64, .count = 1, .size = 8};
    const struct node *pointee = draw_pointee(g, &type.space);
    if (!pointee)
        return NULL;
    type.members[0] = pointee->type;
    if (g->specimen->target.generic_pointers && type.space != CONSTANT && one_in(g, 2))
        type.space = GENERIC;
    return arena_copy(g->arena, &type, sizeof type);
}

struct node *draw_operand(struct generator *g, const struct type *type)
{
    if (type->form == VALUE)
        return draw_expression(g, type, 1);
    for (int tries = 0; tries < 40; tries++) {
        enum space space = PRIVATE;
        struct node *place = draw_pointee(g, &space);
        if (place && place->type == type)
            return place;
        if (place && type->form == POINTER && place->type == type->members[0] &&
            (space == type->space || (type->space == GENERIC && space != CONSTANT)))
            return node_make(g->arena, ADDRESS, type, 0, place, NULL);
    }
    return NULL;
}

const struct type *draw_parameter_type(struct generator *g)
{
    const struct type *pointer = g->features & WITH_POINTERS && one_in(g, 2) ? draw_pointer_type(g) : NULL;
    const struct variable *model = draw_variable(g, 1 << PLAIN);
    bool by_value = model && (model->type->form == STRUCTURE || model->type->form == UNION);
    return pointer ? pointer : by_value ? model->type : draw_type(g);
}

/* All of a function's variables are declared at its start, so no pointer outlives what it points to. */
void declare_privates(struct generator *g, struct node *block)
{
    unsigned most = g->here.result ? 1 : 3;
    for (unsigned count = 1 + draw_below(g, most + 1); count--;)
        node_append(g->arena, block, declare(g, draw_expression(g, draw_type(g), 0), PLAIN));
    const struct type *aggregate = NULL;
    for (unsigned count = g->features & (WITH_AGGREGATES | WITH_UNIONS) ? 1 + draw_below(g, most) : 0;
         count--;) {
        aggregate = aggregate && one_in(g, 2) ? aggregate : draw_aggregate(g, 2);
        node_append(g->arena, block, declare(g, draw_initialiser(g, aggregate, false), PLAIN));
    }
    for (unsigned count = g->features & WITH_POINTERS ? 2 * most : 0; count--;) {
        const struct type *type = draw_pointer_type(g);
        struct node *address = type ? draw_operand(g, type) : NULL;
        if (address)
            node_append(g->arena, block, declare(g, address, PLAIN));
    }
}

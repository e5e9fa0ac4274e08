/* Statements. Each maker returns NULL where its statement cannot stand. */
#include "reference/compiler/generator.h"

enum {
    DEEPEST = 3,
    RESERVED_BUFFERS = 12,
    RESERVED_VARIABLES = 48
}; /* for the outputs and routines to come */

struct node *make_assignment(struct generator *g, struct node *place, struct node *value)
{
    return node_make(g->arena, ASSIGN, NULL, 0, place, value);
}

struct node *make_barrier(struct generator *g, enum space space)
{
    g->barrier_count++;
    return node_make(g->arena, BARRIER, NULL, one_in(g, 4) ? 1 << LOCAL | 1 << GLOBAL : 1 << space, NULL,
                     NULL);
}

/* A compiler may copy the code after each conditional barrier, so its time can grow exponentially with their
 * number. Those of a routine count once for each call. */
static bool can_synchronise(const struct generator *g, unsigned barriers)
{
    return g->here.converged && g->barrier_count + barriers <= (g->here.result ? 2 : 5);
}

struct node *make_output(struct generator *g, struct node *value)
{
    if (g->buffer_count >= MOST_BUFFERS || g->specimen->variable_count >= MOST_VARIABLES)
        return node_block(g->arena);
    return make_assignment(g, own_element(g, add_buffer(g, value->type, 0, OUTPUT)), value);
}

static struct node *draw_output(struct generator *g)
{
    if (g->buffer_count + RESERVED_BUFFERS >= MOST_BUFFERS)
        return NULL;
    return make_output(g, draw_expression(g, draw_type(g), g->expression_depth));
}

/* Most updates keep the old value in play, so that an error in it reaches an output. */
static struct node *update(struct generator *g, struct node *place, struct node *value)
{
    static const char *const mixers[] = {"add", "subtract", "xor", "add"};
    const struct type *type = place->type;
    if (one_in(g, 8))
        return make_assignment(g, place, adapt(g, value, type));
    value = adapt(g, value, type);
    struct node *old = place;
    if (!type_is_float(type) && one_in(g, 3))
        old = adapt(g, binary(g, "multiply", place, node_literal(g->arena, type, 3)), type);
    const char *mixer = mixers[draw_below(g, type_is_float(type) ? 2 : LENGTH(mixers))];
    return make_assignment(g, place, node_convert(g->arena, binary(g, mixer, old, value), type->scalar));
}

static struct node *draw_assignment(struct generator *g)
{
    struct node *place = draw_place(g, true);
    if (!place)
        return NULL;
    if (place->type->count > 1 && one_in(g, 4))
        place = draw_swizzle(g, place, one_in(g, 2) ? 1 : 2);
    return update(g, place, draw_expression(g, place->type, draw_below(g, g->expression_depth + 1)));
}

/* Of a whole structure or union, or of a pointer. */
static struct node *draw_copy(struct generator *g)
{
    const struct variable *variable = draw_variable(g, 1 << PLAIN);
    if (!variable || variable->type->form == VALUE || variable->type->form == ARRAY)
        return NULL;
    struct node *source = draw_operand(g, variable->type);
    return source ? make_assignment(g, node_name(g->arena, variable), source) : NULL;
}

static struct node *draw_atomic(struct generator *g)
{
    const struct variable *tally = draw_variable(g, 1 << TALLY);
    if (!tally)
        return NULL;
    struct node *place =
        tally->space == LOCAL ? other_element(g, tally) : draw_part(g, node_name(g->arena, tally));
    enum atomic atomic =
        g->atomics[tally->number] <= ATOMIC_SUB ? draw_below(g, 2) : g->atomics[tally->number];
    return node_make(g->arena, ATOMIC, NULL, atomic, place, draw_expression(g, place->type, 1));
}

static struct node *draw_call(struct generator *g)
{
    if (!g->specimen->routine_count)
        return NULL;
    unsigned number = draw_below(g, g->specimen->routine_count);
    const struct routine *routine = &g->specimen->routines[number];
    const struct variable *target = NULL;
    for (int tries = 0; tries < 20 && !(target && target->type == routine->result->type); tries++)
        target = draw_variable(g, 1 << PLAIN);
    if (!target || target->type != routine->result->type || g->here.published ||
        (g->barriers_in[number] && !can_synchronise(g, g->barriers_in[number])))
        return NULL;
    struct node *call = node_make(g->arena, CALL, NULL, number, node_name(g->arena, target), NULL);
    for (unsigned i = 0; i < routine->parameter_count; i++) {
        struct node *argument = draw_operand(g, routine->parameters[i]->type);
        if (!argument)
            return NULL;
        node_append(g->arena, call, argument);
    }
    g->barrier_count += g->barriers_in[number];
    return call;
}

static struct node *draw_body(struct generator *g, struct context inside)
{
    struct context outside = g->here;
    g->here = inside;
    g->here.depth++;
    struct node *body = draw_block(g, 1 + draw_below(g, 3));
    g->here = outside;
    return body;
}

static struct node *make_if(struct generator *g, struct node *condition, struct node *then,
                            struct node *otherwise)
{
    struct node *node = node_make(g->arena, IF, NULL, 0, condition, then);
    node_append(g->arena, node, otherwise ? otherwise : node_block(g->arena));
    return node;
}

static bool draw_uniformity(struct generator *g)
{
    return g->features & WITH_BARRIERS && g->here.converged ? one_in(g, 2) : one_in(g, 4);
}

static struct node *draw_if(struct generator *g)
{
    bool uniform = draw_uniformity(g);
    struct context inside = g->here;
    inside.converged &= uniform;
    struct node *condition = draw_condition(g, uniform), *then = draw_body(g, inside);
    return make_if(g, condition, then, one_in(g, 2) ? draw_body(g, inside) : NULL);
}

/* Anything may stand where no work-item gets to, a barrier too. */
static struct node *draw_dead_code(struct generator *g)
{
    struct context inside = g->here;
    inside.converged = true;
    struct node *condition = draw_false_condition(g);
    return make_if(g, condition, draw_body(g, inside), NULL);
}

static struct node *draw_jump(struct generator *g)
{
    enum node_kind kind = g->here.in_loop && one_in(g, 3)      ? CONTINUE
                          : g->here.can_break && !one_in(g, 4) ? BREAK
                                                               : RETURN;
    if (kind == RETURN && !g->here.depth && !one_in(g, 3))
        return NULL;
    struct node *value = kind == RETURN && g->here.result ? draw_expression(g, g->here.result, 1) : NULL;
    struct node *jump = node_block(g->arena), *last_words = one_in(g, 3) ? draw_assignment(g) : NULL;
    if (last_words)
        node_append(g->arena, jump, last_words);
    node_append(g->arena, jump, node_make(g->arena, kind, NULL, 0, value, NULL));
    /* One that some work-items take would keep them from later barriers, or from the outputs. */
    bool harmful = g->features & WITH_BARRIERS || g->here.in_long_loop || (kind == RETURN && !value);
    if (harmful ? !one_in(g, 3) : one_in(g, 5))
        return make_if(g, draw_false_condition(g), jump, NULL);
    return make_if(g, draw_condition(g, kind != RETURN && draw_uniformity(g)), jump, NULL);
}

static struct node *draw_switch(struct generator *g)
{
    static const unsigned strides[] = {1, 1, 1, 2, 3};
    bool uniform = draw_uniformity(g);
    struct context inside = g->here;
    inside.converged &= uniform;
    inside.can_break = true;
    unsigned arms = 2 + draw_below(g, 4), stride = DRAW_FROM(g, strides);
    struct node *node =
        node_make(g->arena, SWITCH, NULL, stride, draw_count(g, arms + stride, uniform), NULL);
    while (arms--) {
        struct node *arm = one_in(g, 6) ? node_block(g->arena) : draw_body(g, inside);
        if (!one_in(g, 3))
            node_append(g->arena, arm, node_make(g->arena, BREAK, NULL, 0, NULL, NULL));
        node_append(g->arena, node, arm);
    }
    return node;
}

static struct node *make_loop(struct generator *g, struct node *limit, bool uniform, struct context inside)
{
    if (g->specimen->variable_count + RESERVED_VARIABLES >= MOST_VARIABLES)
        return NULL;
    const struct variable *counter = variable_add(g->specimen, type_value(U32, 1), COUNTER, PRIVATE);
    inside.visible |= bit_at(counter->number);
    inside.uniform |= uniform ? bit_at(counter->number) : 0;
    inside.converged &= uniform;
    inside.in_loop = inside.can_break = true;
    enum loop_style style = one_in(g, 2) ? UPWARD : draw_below(g, LOOP_STYLES);
    struct node *loop = node_make(g->arena, LOOP, NULL, style, limit, draw_body(g, inside));
    loop->variable = counter;
    return loop;
}

static struct node *draw_loop(struct generator *g)
{
    bool uniform = draw_uniformity(g);
    unsigned bound = !g->here.in_loop && one_in(g, 3) ? SMALL_NUMBERS : 5;
    return make_loop(g, draw_count(g, bound, uniform), uniform, g->here);
}

static struct node *draw_long_loop(struct generator *g)
{
    if (g->here.depth || g->here.result || g->long_loop_count)
        return NULL;
    g->long_loop_count++;
    struct context inside = g->here;
    inside.in_long_loop = true;
    inside.depth = DEEPEST - 1;
    struct node *limit = opaque_number(g, LONG_TRIP_COUNT);
    if (one_in(g, 3))
        limit = binary(g, "add", limit, node_item(g->arena, LOCAL_ID));
    return make_loop(g, limit, false, inside);
}

static struct node *draw_barrier(struct generator *g)
{
    return can_synchronise(g, 1) ? make_barrier(g, one_in(g, 4) ? GLOBAL : LOCAL) : NULL;
}

/* Between two barriers, the work-items read each other's elements of an array that none of them writes. */
static struct node *draw_exchange(struct generator *g)
{
    const struct variable *array = draw_variable(g, 1 << SHARED);
    struct context outside = g->here;
    if (!array || !can_synchronise(g, 2) || outside.published & bit_at(array->number))
        return NULL;
    struct node *block = node_block(g->arena), *own = own_element(g, array);
    node_append(g->arena, block, update(g, own, draw_expression(g, own->type, 1)));
    node_append(g->arena, block, make_barrier(g, array->space));
    g->here.published |= bit_at(array->number);
    struct node *place = draw_place(g, true), *other = other_element(g, array);
    node_append(g->arena, block, place ? update(g, place, other) : make_output(g, other));
    node_append(g->arena, block, draw_block(g, draw_below(g, 3)));
    node_append(g->arena, block, make_barrier(g, array->space));
    g->here = outside;
    return block;
}

static const struct maker {
    struct node *(*make)(struct generator *g);
    unsigned weight, features; /* it needs one of them */
    bool nests, can_repeat_often;
} makers[] = {
    {draw_assignment, 8, 0, .can_repeat_often = true},
    {draw_output, 3, 0, .can_repeat_often = false},
    {draw_copy, 4, WITH_AGGREGATES | WITH_UNIONS | WITH_POINTERS, .can_repeat_often = true},
    {draw_atomic, 6, WITH_ATOMICS, .can_repeat_often = false},
    {draw_call, 8, WITH_CALLS, .can_repeat_often = false},
    {draw_if, 7, WITH_BRANCHES, .nests = true},
    {draw_dead_code, 2, WITH_DEAD_CODE, .nests = true},
    {draw_jump, 5, WITH_JUMPS, .can_repeat_often = true},
    {draw_switch, 3, WITH_SWITCHES, .nests = true},
    {draw_loop, 6, WITH_LOOPS, .nests = true},
    {draw_long_loop, 30, WITH_LONG_LOOPS, .nests = true},
    {draw_barrier, 3, WITH_BARRIERS, .nests = false},
    {draw_exchange, 3, WITH_BARRIERS, .nests = true},
};

static unsigned weight_here(const struct generator *g, const struct maker *maker)
{
    bool fits = (!maker->features || maker->features & g->features) &&
                (!maker->nests || (g->here.depth < DEEPEST && g->statements_left > 0)) &&
                (maker->can_repeat_often || !g->here.in_long_loop);
    return !fits ? 0 : maker->features & g->stressed ? 2 * maker->weight : maker->weight;
}

static struct node *draw_statement(struct generator *g)
{
    unsigned total = 0;
    for (size_t i = 0; i < LENGTH(makers); i++)
        total += weight_here(g, &makers[i]);
    const struct maker *maker = makers;
    for (unsigned rest = draw_below(g, total); rest >= weight_here(g, maker); maker++)
        rest -= weight_here(g, maker);
    return maker->make(g);
}

struct node *draw_block(struct generator *g, unsigned length)
{
    struct node *block = node_block(g->arena);
    for (int tries = 0; block->count < length && tries < 100 && (g->statements_left > 0 || !block->count);
         tries++) {
        struct node *statement = draw_statement(g);
        if (statement) {
            node_append(g->arena, block, statement);
            g->statements_left--;
        }
    }
    return block;
}

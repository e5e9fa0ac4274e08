/* Expressions. The names are those of the builtins' tables. */
#include "reference/compiler/generator.h"

static const char *const operators[] = {"add",        "subtract",    "multiply",    "negate", "divide",
                                        "remainder",  "and",         "or",          "xor",    "complement",
                                        "shift-left", "shift-right", "conditional", "add",    "subtract",
                                        "multiply",   "negate"};
static const char *const relations[] = {"less",          "less-equal", "greater",
                                        "greater-equal", "equal",      "not-equal"};
static const char *const logic[] = {"logical-and", "logical-or", "logical-not"};
static const char *const integer_builtins[] = {
    "abs",      "abs_diff", "add_sat", "sub_sat",   "clamp",  "clz",    "ctz",      "hadd",
    "rhadd",    "mad_hi",   "mad_sat", "max",       "min",    "mul_hi", "popcount", "rotate",
    "upsample", "mad24",    "mul24",   "bitselect", "select", "any",    "all"};
static const char *const float_builtins[] = {"fma",   "mad",  "fma",     "mad",   "fabs",  "copysign",
                                             "fmin",  "fmax", "floor",   "ceil",  "trunc", "rint",
                                             "round", "fdim", "signbit", "select"};

static bool is_offered(const struct generator *g, const char *name, enum scalar scalar)
{
    const struct function *function = function_named(name, scalar);
    if (!function || function->since > g->specimen->target.language)
        return false;
    /* OpenCL C 1.1 has no logical operators on floating-point types. */
    if (g->specimen->target.language < 120 && scalar_types[scalar].is_float &&
        strncmp(name, "logical", 7) == 0)
        return false;
    struct operation operation = operation_make(function, scalar, 1, false);
    operation.rules.embedded = g->specimen->target.embedded;
    return operation_limit(&operation) == 0 && g->specimen->target.types >> operation.results[0].type & 1;
}

const char *draw_operation_name(struct generator *g, enum scalar scalar)
{
    for (;;) {
        const char *name;
        if (g->features & WITH_BUILTINS && one_in(g, 3))
            name =
                scalar_types[scalar].is_float ? DRAW_FROM(g, float_builtins) : DRAW_FROM(g, integer_builtins);
        else if (one_in(g, 10))
            name = one_in(g, 3) ? DRAW_FROM(g, logic) : DRAW_FROM(g, relations);
        else
            name = DRAW_FROM(g, operators);
        if (is_offered(g, name, scalar))
            return name;
    }
}

struct node *binary(struct generator *g, const char *name, struct node *a, struct node *b)
{
    return node_apply(g->specimen, name, a, b, NULL);
}

/* The same, and undoes C's promotion. */
static struct node *closed(struct generator *g, const char *name, struct node *a, struct node *b)
{
    return node_convert(g->arena, binary(g, name, a, b), a->type->scalar);
}

static struct node *literal_like(struct generator *g, const struct node *model, wide_int value)
{
    return node_literal(g->arena, model->type, value);
}

static struct node *draw_divisor(struct generator *g, struct node *any)
{
    if (one_in(g, 3))
        return closed(g, "or", any, literal_like(g, any, 1));
    struct node *divisor = draw_literal(g, any->type);
    return divisor->number ? divisor : literal_like(g, any, 3 + draw_below(g, 100));
}

static struct node *draw_shift_count(struct generator *g, struct node *any)
{
    unsigned bits = scalar_types[any->type->scalar].bits;
    if (one_in(g, 2))
        return literal_like(g, any, one_in(g, 3) ? bits - 1 : draw_below(g, bits));
    return g->features & WITH_WIDE_SHIFTS ? any : closed(g, "and", any, literal_like(g, any, bits - 1));
}

static struct node *draw_relation(struct generator *g, const struct type *type, unsigned depth)
{
    struct node *a = draw_expression(g, type, depth), *b = draw_expression(g, type, 0);
    return binary(g, DRAW_FROM(g, relations), a, b);
}

/* Moves operands to where the operation is likely to be defined. */
static void shape_operands(struct generator *g, const char *name, struct node **x)
{
    if (type_is_float(x[0]->type))
        return;
    if (strcmp(name, "divide") == 0 || strcmp(name, "remainder") == 0)
        x[1] = draw_divisor(g, x[1]);
    if (strncmp(name, "shift", 5) == 0)
        x[1] = draw_shift_count(g, x[1]);
    if (strcmp(name, "clamp") == 0)
        x[2] = binary(g, "max", x[1], x[2]);
    for (int i = 0; i < 2 && strstr(name, "24"); i++)
        x[i] = node_convert(g->arena, node_convert(g->arena, x[i], I16 + (x[i]->type->scalar == U32)),
                            x[i]->type->scalar);
}

static struct node *draw_application(struct generator *g, const struct type *type, unsigned depth)
{
    const char *name = DRAW_FROM(g, g->favourites);
    if (one_in(g, 2) || !is_offered(g, name, type->scalar))
        name = draw_operation_name(g, type->scalar);
    struct operation operation = operation_make(function_named(name, type->scalar), type->scalar, 1, false);
    struct node *first = draw_expression(g, type, depth - 1), *x[3] = {first, first, first};
    for (unsigned i = 1; i < operation.argument_count && i < LENGTH(x); i++) {
        if (operation.function->moves_bits && operation.function->scalar_differs && i == 2)
            x[i] = draw_relation(g, type, draw_below(g, depth));
        else
            x[i] = one_in(g, 12) ? x[0] : draw_expression(g, type, draw_below(g, depth));
    }
    if (operation.argument_count > 1 && one_in(g, 2)) {
        struct node *deeper = x[0];
        x[0] = x[1];
        x[1] = deeper;
    }
    shape_operands(g, name, x);
    return node_apply(g->specimen, name, x[0], x[1], x[2]);
}

/* The idioms that optimisers look for. Each takes two operands of one type. */

static struct node *choice(struct generator *g, struct node *condition, struct node *yes, struct node *no)
{
    return node_apply(g->specimen, "conditional", no, yes, condition);
}

static struct node *extreme(struct generator *g, struct node *a, struct node *b)
{
    return choice(g, binary(g, DRAW_FROM(g, relations), a, b), a, b);
}

static struct node *magnitude(struct generator *g, struct node *a, struct node *b)
{
    struct node *condition = binary(g, DRAW_FROM(g, relations), a, one_in(g, 2) ? literal_like(g, a, 0) : b);
    if (condition->kids[1] != b)
        return choice(g, condition, closed(g, "negate", a, NULL), a);
    return choice(g, condition, closed(g, "subtract", b, a),
                  one_in(g, 2) ? closed(g, "subtract", a, b) : literal_like(g, a, 0));
}

static struct node *perhaps_negated(struct generator *g, struct node *node)
{
    return one_in(g, 3) ? closed(g, "negate", node, NULL) : node;
}

static struct node *product_and_sum(struct generator *g, struct node *a, struct node *b)
{
    const char *fused = one_in(g, 2) ? "fma" : "mad";
    struct node *c = perhaps_negated(g, draw_leaf(g, a->type));
    a = perhaps_negated(g, a);
    if (is_offered(g, fused, a->type->scalar) && one_in(g, 2))
        return perhaps_negated(g, node_apply(g->specimen, fused, a, b, c));
    return perhaps_negated(g, closed(g, one_in(g, 2) ? "add" : "subtract", closed(g, "multiply", a, b), c));
}

static struct node *as_unsigned(struct generator *g, struct node *node)
{
    return node_convert(g->arena, node, scalar_integer_type(scalar_types[node->type->scalar].size, false));
}

static struct node *rotation(struct generator *g, struct node *a, struct node *b)
{
    a = as_unsigned(g, a);
    struct node *mask = literal_like(g, a, scalar_types[a->type->scalar].bits - 1),
                *other = one_in(g, 4) ? as_unsigned(g, b) : a;
    struct node *count = one_in(g, 2) ? draw_literal(g, a->type) : as_unsigned(g, b);
    struct node *left = binary(g, "shift-left", a, closed(g, "and", count, mask));
    return binary(g, "or", left,
                  binary(g, "shift-right", other, closed(g, "and", closed(g, "negate", count, NULL), mask)));
}

static struct node *bit_field(struct generator *g, struct node *a, struct node *b)
{
    struct node *left = draw_shift_count(g, b), *right = one_in(g, 2) ? left : draw_shift_count(g, b);
    if (one_in(g, 2))
        return closed(g, "shift-right", closed(g, "shift-left", a, left), right);
    return closed(g, "and", closed(g, "shift-right", a, right), draw_literal(g, a->type));
}

static struct node *rounded_to_multiple(struct generator *g, struct node *a, struct node *b)
{
    struct node *divisor = draw_divisor(g, b),
                *multiple = closed(g, "multiply", closed(g, "divide", a, divisor), divisor);
    return one_in(g, 2) ? multiple : closed(g, "subtract", a, multiple);
}

static struct node *guarded_division(struct generator *g, struct node *a, struct node *b)
{
    return choice(g, binary(g, "greater", b, literal_like(g, b, 0)),
                  closed(g, one_in(g, 2) ? "divide" : "remainder", a, b), a);
}

static struct node *masked_merge(struct generator *g, struct node *a, struct node *b)
{
    struct node *mask = draw_leaf(g, a->type);
    return closed(g, "or", closed(g, "and", a, mask),
                  closed(g, "and", b, closed(g, "complement", mask, NULL)));
}

static struct node *lowest_bit(struct generator *g, struct node *a, struct node *b)
{
    (void)b;
    struct node *other =
        one_in(g, 2) ? closed(g, "negate", a, NULL) : closed(g, "subtract", a, literal_like(g, a, 1));
    return closed(g, one_in(g, 2) ? "and" : "xor", a, other);
}

/* Averages, high halves and saturation, written out in a wider type. */
static struct node *widened(struct generator *g, struct node *a, struct node *b)
{
    static const char *const names[] = {"add", "subtract", "multiply"};
    const struct scalar_type *own = &scalar_types[a->type->scalar];
    if (own->size == 8 || (own->size == 4 && !(g->specimen->target.types >> I64 & 1)))
        return extreme(g, a, b);
    enum scalar wide = scalar_integer_type(2 * own->size, own->is_signed || one_in(g, 2));
    struct node *result = closed(g, DRAW_FROM(g, names), node_convert(g->arena, a, wide), b);
    if (one_in(g, 2))
        return closed(g, "shift-right", result, literal_like(g, result, one_in(g, 2) ? 1 : own->bits));
    struct node *low = literal_like(g, result, scalar_min(a->type->scalar)),
                *high = literal_like(g, result, scalar_max(a->type->scalar));
    result = choice(g, binary(g, "greater", result, high), high, result);
    return choice(g, binary(g, "less", result, low), low, result);
}

static struct node *draw_idiom(struct generator *g, const struct type *type, unsigned depth)
{
    enum { FOR_FLOATS = 4 };
    static struct node *(*const idioms[])(struct generator *, struct node *, struct node *) = {
        extreme, magnitude,           product_and_sum,  product_and_sum, rotation,   rotation, bit_field,
        widened, rounded_to_multiple, guarded_division, masked_merge,    lowest_bit, widened};
    struct node *a = draw_expression(g, type, depth > 2), *b = draw_leaf(g, type);
    return idioms[draw_below(g, type_is_float(type) ? FOR_FLOATS : LENGTH(idioms))](g, a, b);
}

static struct node *draw_vector(struct generator *g, const struct type *type, unsigned depth)
{
    if (one_in(g, 2))
        return draw_swizzle(g, draw_expression(g, type, depth - 1), type->count);
    struct node *vector = node_make(g->arena, COMPOSE, type, 0, NULL, NULL);
    unsigned part = type->count <= 4 && one_in(g, 2) ? 1 : type->count / 2;
    for (unsigned lane = 0; lane < type->count; lane += part)
        node_append(g->arena, vector,
                    draw_expression(g, type_value(type->scalar, part), lane ? 0 : depth - 1));
    return vector;
}

struct node *draw_expression(struct generator *g, const struct type *type, unsigned depth)
{
    if (depth == 0)
        return draw_leaf(g, type);
    if (type->count > 1 && one_in(g, 10))
        return draw_vector(g, type, depth);
    const struct type *inner = one_in(g, 4) ? type_value(DRAW_FROM(g, g->scalars), type->count) : type;
    bool idiom = g->features & WITH_IDIOMS && one_in(g, 3);
    return adapt(g, (idiom ? draw_idiom : draw_application)(g, inner, depth), type);
}

struct node *draw_count(struct generator *g, unsigned bound, bool uniform)
{
    const struct variable *counter = draw_variable(g, 1 << COUNTER);
    if (counter && (!uniform || g->here.uniform & bit_at(counter->number)) && one_in(g, 3))
        return g->here.in_long_loop
                   ? binary(g, "remainder", node_name(g->arena, counter), unsigned_literal(g, bound))
                   : node_name(g->arena, counter);
    struct node *source;
    if (!uniform && !one_in(g, 4))
        source = one_in(g, 2) ? node_item(g->arena, LOCAL_ID) : draw_leaf(g, type_value(U32, 1));
    else if (one_in(g, 6))
        source = binary(g, "add", node_item(g->arena, GROUP_ID), opaque_number(g, 1));
    else
        return (one_in(g, 4) ? unsigned_literal
                             : opaque_number)(g, one_in(g, 8) ? 0 : 1 + draw_below(g, bound - 1));
    return binary(g, "remainder", source,
                  (one_in(g, 3) ? opaque_number
                                : unsigned_literal)(g, bound < SMALL_NUMBERS ? bound : SMALL_NUMBERS - 1));
}

struct node *draw_condition(struct generator *g, bool uniform)
{
    if (one_in(g, 8)) {
        struct node *left = draw_condition(g, uniform), *right = draw_condition(g, uniform);
        return binary(g, DRAW_FROM(g, logic), left, right);
    }
    if (!uniform && one_in(g, 3))
        return draw_relation(g, type_value(DRAW_FROM(g, g->scalars), 1), 1);
    struct node *left = !uniform && one_in(g, 2) ? node_item(g->arena, LOCAL_ID) : draw_count(g, 6, uniform);
    struct node *right = opaque_number(g, draw_below(g, 6));
    return binary(g, DRAW_FROM(g, relations), left, right);
}

struct node *draw_false_condition(struct generator *g)
{
    if (one_in(g, 3)) {
        unsigned low = draw_below(g, SMALL_NUMBERS - 1);
        return binary(g, "greater", opaque_number(g, low), opaque_number(g, low + 1));
    }
    struct node *left = one_in(g, 2) ? node_item(g->arena, LOCAL_ID) : draw_count(g, 8, false);
    return binary(g, one_in(g, 2) ? "greater-equal" : "equal", left, opaque_number(g, LARGE_NUMBER));
}

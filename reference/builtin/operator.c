/* OpenCL C "Operators". The math family has the plain arithmetic of floats; here it meets scalars. */
#include "reference/builtin/math_references.h"
#include "reference/builtin/relation.h"

/* C99 6.5: a signed result that does not fit is undefined, and an unsigned one wraps. */
static wide_int fitting(const struct integers *x, wide_int value)
{
    bool fits = value >= scalar_min(x->result) && value <= scalar_max(x->result);
    return fits || !scalar_types[x->result].is_signed ? value : UNDEFINED;
}

static wide_int add(const struct integers *x)
{
    return fitting(x, x->a + x->b);
}

static wide_int subtract(const struct integers *x)
{
    return fitting(x, x->a - x->b);
}

static wide_int multiply(const struct integers *x)
{
    return x->type == U64 ? (uint64_t)x->a * (uint64_t)x->b : fitting(x, x->a * x->b);
}

static wide_int divide(const struct integers *x)
{
    return x->b ? fitting(x, x->a / x->b) : UNDEFINED;
}

static wide_int modulo(const struct integers *x)
{
    return divide(x) == UNDEFINED ? UNDEFINED : x->a % x->b;
}

static wide_int negate(const struct integers *x)
{
    return fitting(x, -x->a);
}

static wide_int stepped(const struct integers *x)
{
    return fitting(x, x->a + x->operation->function->parameter);
}

static wide_int before_step(const struct integers *x)
{
    return stepped(x) == UNDEFINED ? UNDEFINED : x->a;
}

static wide_int bit_and(const struct integers *x)
{
    return x->a & x->b;
}

static wide_int bit_or(const struct integers *x)
{
    return x->a | x->b;
}

static wide_int bit_xor(const struct integers *x)
{
    return x->a ^ x->b;
}

static wide_int complement(const struct integers *x)
{
    return ~x->a;
}

/* The count is taken modulo the width of the promoted left operand. */
static unsigned shift_count(const struct integers *x)
{
    return (unsigned)x->b & (scalar_types[x->result].bits - 1);
}

static wide_int shift_left(const struct integers *x)
{
    return (uint64_t)x->a << shift_count(x);
}

static wide_int shift_right(const struct integers *x)
{
    return x->a >> shift_count(x);
}

static bool exact_same(const struct operation *operation, const uint64_t *in, uint64_t *out)
{
    (void)operation;
    *out = *in;
    return true;
}

static bool exact_step(const struct operation *operation, const uint64_t *in, uint64_t *out)
{
    (void)in;
    *out = operation->length == 3 ? 4 : operation->length;
    return true;
}

static bool exact_truth(const struct operation *operation, const uint64_t *in, uint64_t *out)
{
    *out = relation_truth(operation, *in != 0);
    return true;
}

enum logic { NOT, AND, OR };

static bool exact_logic(const struct operation *operation, const uint64_t *in, uint64_t *out)
{
    enum logic logic = operation->function->parameter;
    bool left = relation_of(operation->type, in[0], 0) != EQUAL;
    bool right = logic != NOT && relation_of(operation->type, in[1], 0) != EQUAL;
    *out = relation_truth(operation, logic == NOT ? !left : logic == AND ? left && right : left || right);
    return true;
}

/* Every other lane divides by zero, which may spoil neither its neighbours nor the launch. */
static void shape_zero_divisor(const struct operation *operation, struct random *random, uint64_t *in)
{
    (void)operation;
    in[1] = random_below(random, 2) ? in[1] : 0;
}

#define MIXED .mixtures = "vs sv"
#define PROMOTED .types = INTEGERS, .scalar_differs = true
#define ARITHMETIC .signature = "P(T,T)", PROMOTED, MIXED, .avoid_undefined = true
#define STEP .signature = "T(T)", .types = INTEGERS, .avoid_undefined = true
#define BITWISE .signature = "T(T,T)", .types = INTEGERS, MIXED
#define SHIFT .signature = "P(T,T)", PROMOTED, .mixtures = "vs", .section = "Shift Operators"
#define TRUTH .types = ANY_TYPE, .scalar_differs = true
#define RELATION(relations)                                                                                  \
    .signature = "B(T,T)", TRUTH, MIXED, .exact = exact_relation, .parameter = relations
#define QUOTIENT                                                                                             \
    .signature = "T(T,T)", .ulps = {.f16 = 1, .f32 = 2.5}, .embedded = {.f32 = 3}, .can_be_rounded = true
/* Narrower types would be promoted, and then converted back in a way that C leaves open. */
#define ASSIGNING                                                                                            \
    .signature = "T(T,T)", .types = 1 << I32 | 1 << U32 | 1 << I64 | 1 << U64, .avoid_undefined = true
#define ROUNDED .signature = "T(T,T)", .follows_mode = true, .also = also_positive_zero

// clang-format off
static const struct function rows[] = {
    {.name = "add", .code = "$a + $b", .integer = add, ARITHMETIC},
    {.name = "add", .code = "$a + $b", .binary = mpfr_add, ROUNDED, MIXED},
    {.name = "subtract", .code = "$a - $b", .integer = subtract, ARITHMETIC},
    {.name = "subtract", .code = "$a - $b", .binary = mpfr_sub, ROUNDED, MIXED},
    {.name = "multiply", .code = "$a * $b", .integer = multiply, ARITHMETIC},
    {.name = "multiply", .code = "$a * $b", .binary = mpfr_mul, ROUNDED, MIXED},
    {.name = "divide", .code = "$a / $b", .integer = divide, ARITHMETIC},
    {.name = "divide", .code = "$a / $b", .binary = mpfr_div, QUOTIENT, MIXED},
    {.name = "remainder", .code = "$a % $b", .integer = modulo, ARITHMETIC},
    {.name = "divide-by-zero", .code = "$a / $b", .integer = divide, .signature = "P(T,T)", PROMOTED,
     .shape = shape_zero_divisor, .section = "Arithmetic Operators"},
    {.name = "plus", .code = "+$a", .exact = exact_same, .signature = "T(T)", .types = ANY_TYPE},
    {.name = "negate", .code = "-$a", .integer = negate, .signature = "P(T)", PROMOTED, .avoid_undefined = true},
    {.name = "negate", .code = "-$a", .unary = mpfr_neg, .signature = "T(T)"},
    {.name = "increment", .form = "pre", .code = "$A x = $a; $r = ++x;", .integer = stepped, .parameter = 1, STEP},
    {.name = "increment", .form = "post", .code = "$r = $a; $r++;", .integer = stepped, .parameter = 1, STEP},
    {.name = "increment", .form = "old", .code = "$A x = $a; $r = x++;", .integer = before_step, .parameter = 1, STEP},
    {.name = "decrement", .form = "pre", .code = "$A x = $a; $r = --x;", .integer = stepped, .parameter = -1, STEP},
    {.name = "decrement", .form = "post", .code = "$r = $a; $r--;", .integer = stepped, .parameter = -1, STEP},
    {.name = "decrement", .form = "old", .code = "$A x = $a; $r = x--;", .integer = before_step, .parameter = -1, STEP},

    {.name = "and", .code = "$a & $b", .integer = bit_and, BITWISE},
    {.name = "or", .code = "$a | $b", .integer = bit_or, BITWISE},
    {.name = "xor", .code = "$a ^ $b", .integer = bit_xor, BITWISE},
    {.name = "complement", .code = "~$a", .integer = complement, .signature = "T(T)", .types = INTEGERS},
    {.name = "shift-left", .code = "$a << $b", .integer = shift_left, SHIFT},
    {.name = "shift-right", .code = "$a >> $b", .integer = shift_right, SHIFT},

    {.name = "equal", .code = "$a == $b", RELATION(EQUAL)},
    {.name = "not-equal", .code = "$a != $b", RELATION(LESS | GREATER | UNORDERED)},
    {.name = "less", .code = "$a < $b", RELATION(LESS)},
    {.name = "less-equal", .code = "$a <= $b", RELATION(LESS | EQUAL)},
    {.name = "greater", .code = "$a > $b", RELATION(GREATER)},
    {.name = "greater-equal", .code = "$a >= $b", RELATION(GREATER | EQUAL)},
    {.name = "logical-not", .code = "!$a", .signature = "B(T)", .exact = exact_logic, .parameter = NOT, TRUTH},
    {.name = "logical-and", .code = "$a && $b", .signature = "B(T,T)", .exact = exact_logic, .parameter = AND, TRUTH, MIXED},
    {.name = "logical-or", .code = "$a || $b", .signature = "B(T,T)", .exact = exact_logic, .parameter = OR, TRUTH, MIXED},
    {.name = "conditional", .code = "$c ? $b : $a", .signature = "T(T,T,S)", .exact = exact_select, TRUTH,
     .mixtures = "svv vsv", .moves_bits = true, .section = "Ternary Selection Operator"},

    {.name = "assign", .form = "add", .code = "$r = $a; $r += $b;", .integer = add, ASSIGNING},
    {.name = "assign", .form = "subtract", .code = "$r = $a; $r -= $b;", .integer = subtract, ASSIGNING},
    {.name = "assign", .form = "multiply", .code = "$r = $a; $r *= $b;", .integer = multiply, ASSIGNING},
    {.name = "assign", .form = "divide", .code = "$r = $a; $r /= $b;", .integer = divide, ASSIGNING},
    {.name = "assign", .form = "remainder", .code = "$r = $a; $r %= $b;", .integer = modulo, ASSIGNING},
    {.name = "assign", .form = "and", .code = "$r = $a; $r &= $b;", .integer = bit_and, ASSIGNING},
    {.name = "assign", .form = "or", .code = "$r = $a; $r |= $b;", .integer = bit_or, ASSIGNING},
    {.name = "assign", .form = "xor", .code = "$r = $a; $r ^= $b;", .integer = bit_xor, ASSIGNING},
    {.name = "assign", .form = "shift-left", .code = "$r = $a; $r <<= $b;", .integer = shift_left, ASSIGNING},
    {.name = "assign", .form = "shift-right", .code = "$r = $a; $r >>= $b;", .integer = shift_right, ASSIGNING},
    {.name = "assign", .form = "add", .code = "$r = $a; $r += $b;", .binary = mpfr_add,
     .screen = "add", ROUNDED},
    {.name = "assign", .form = "subtract", .code = "$r = $a; $r -= $b;", .binary = mpfr_sub,
     .screen = "subtract", ROUNDED},
    {.name = "assign", .form = "multiply", .code = "$r = $a; $r *= $b;", .binary = mpfr_mul,
     .screen = "multiply", ROUNDED},
    {.name = "assign", .form = "divide", .code = "$r = $a; $r /= $b;", .binary = mpfr_div, .screen = "divide",
     QUOTIENT},
    {.name = "vec_step", .signature = "I(Tn)", .types = ANY_TYPE, .lengths = EVERY_WIDTH, .exact = exact_step,
     .moves_bits = true, .section = "Miscellaneous Vector Functions"},
    {.name = "bool-cast", .code = "($R)(bool)$a", .signature = "T(T1)", .exact = exact_truth, PROMOTED,
     .section = "Explicit Casts"},
};
// clang-format on

const struct function_table operator_functions = {"operator", "Operators", rows, LENGTH(rows)};

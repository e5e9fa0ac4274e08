/* OpenCL C "Relational Functions". */
#include "reference/builtin/relation.h"

enum relation relation_of(enum scalar type, uint64_t left, uint64_t right)
{
    if (scalar_types[type].is_float && (float_is_nan(type, left) || float_is_nan(type, right)))
        return UNORDERED;
    if (left == right || (scalar_types[type].is_float && float_magnitude(type, left | right) == 0))
        return EQUAL;
    return scalar_rank(type, left) < scalar_rank(type, right) ? LESS : GREATER;
}

uint64_t relation_truth(const struct operation *operation, bool holds)
{
    return !holds ? 0 : operation->on_vectors ? scalar_mask(operation->results[0].type) : 1;
}

bool exact_relation(const struct operation *operation, const uint64_t *in, uint64_t *out)
{
    *out = relation_truth(operation,
                          relation_of(operation->type, in[0], in[1]) & operation->function->parameter);
    return true;
}

bool exact_select(const struct operation *operation, const uint64_t *in, uint64_t *out)
{
    *out = in[(operation->on_vectors ? in[2] & scalar_sign_bit(operation->arguments[2].type) : in[2]) != 0];
    return true;
}

enum class { TINY = 1, NORMAL = 2, INFINITE = 4, NOT_A_NUMBER = 8, NEGATIVE = 16 };

static bool exact_class(const struct operation *operation, const uint64_t *in, uint64_t *out)
{
    enum scalar type = operation->type;
    int class = float_is_nan(type, *in)                               ? NOT_A_NUMBER
                : !float_is_finite(type, *in)                         ? INFINITE
                : float_magnitude(type, *in) < float_min_normal(type) ? TINY
                                                                      : NORMAL;
    *out = relation_truth(operation, (class | (float_is_negative(type, *in) ? NEGATIVE : 0)) &
                                         operation->function->parameter);
    return true;
}

static bool exact_vote(const struct operation *operation, const uint64_t *in, uint64_t *out)
{
    unsigned negatives = 0;
    for (unsigned i = 0; i < operation->length; i++)
        negatives += (in[i] & scalar_sign_bit(operation->type)) != 0;
    *out = operation->function->parameter ? negatives == operation->length : negatives > 0;
    return true;
}

/* All lanes agree, or all but one. */
static void shape_vote(const struct operation *operation, struct random *random, uint64_t *in)
{
    uint64_t sign = scalar_sign_bit(operation->type), common = random_bits(random) & sign;
    uint64_t odd_one = random_below(random, 2 * operation->length);
    for (unsigned i = random_below(random, 4) ? 0 : MOST_ELEMENTS; i < operation->length; i++)
        in[i] = (in[i] & ~sign) | (i == odd_one ? common ^ sign : common);
}

static bool exact_bitselect(const struct operation *operation, const uint64_t *in, uint64_t *out)
{
    (void)operation;
    *out = (in[0] & ~in[2]) | (in[1] & in[2]);
    return true;
}

#define RELATION(relations)                                                                                  \
    .signature = "B(T,T)", .scalar_differs = true, .exact = exact_relation, .parameter = relations
#define CLASS(classes) .signature = "B(T)", .scalar_differs = true, .exact = exact_class, .parameter = classes
#define VOTE                                                                                                 \
    .signature = "I(Tn)", .types = SIGNED, .lengths = EVERY_WIDTH, .exact = exact_vote, .shape = shape_vote
#define SELECT .types = ANY_TYPE, .scalar_differs = true, .exact = exact_select, .moves_bits = true

// clang-format off
static const struct function rows[] = {
    {.name = "isequal", RELATION(EQUAL)},
    {.name = "isnotequal", RELATION(LESS | GREATER | UNORDERED)},
    {.name = "isgreater", RELATION(GREATER)},
    {.name = "isgreaterequal", RELATION(GREATER | EQUAL)},
    {.name = "isless", RELATION(LESS)},
    {.name = "islessequal", RELATION(LESS | EQUAL)},
    {.name = "islessgreater", RELATION(LESS | GREATER)},
    {.name = "isordered", RELATION(LESS | EQUAL | GREATER)},
    {.name = "isunordered", RELATION(UNORDERED)},
    {.name = "isfinite", CLASS(TINY | NORMAL)},
    {.name = "isinf", CLASS(INFINITE)},
    {.name = "isnan", CLASS(NOT_A_NUMBER)},
    {.name = "isnormal", CLASS(NORMAL)},
    {.name = "signbit", CLASS(NEGATIVE), .moves_bits = true},
    {.name = "any", VOTE},
    {.name = "all", VOTE, .parameter = true},
    {.name = "bitselect", .signature = "T(T,T,T)", .types = ANY_TYPE, .exact = exact_bitselect, .moves_bits = true},
    {.name = "select", .form = "signed", .signature = "T(T,T,S)", SELECT},
    {.name = "select", .form = "unsigned", .signature = "T(T,T,U)", SELECT},
};
// clang-format on

const struct function_table relational_functions = {"relational", "Relational Functions", rows, LENGTH(rows)};

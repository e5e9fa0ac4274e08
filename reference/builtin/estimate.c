#include "reference/builtin/estimate.h"

bool estimate_prepare(struct estimate *estimate, const struct operation *operation,
                      const struct screen *screen)
{
    const struct function *function = operation->function;
    estimate->operation = operation;
    estimate->screen = screen;
    if (operation->length || !operation_is_real(operation))
        return !operation->length;
    estimate->functions[0] = screen->find(function->screen ? function->screen : function->name);
    estimate->functions[1] = function->second_screen ? screen->find(function->second_screen) : NULL;
    /* Doubles are estimated in the host's arithmetic, which rounds to nearest. */
    return estimate->functions[0] && (operation->type != F64 || operation->rules.rounding[F64] == RTE);
}

static void evaluate(struct estimate *estimate, double (*arguments)[BLOCK])
{
    const struct operation *operation = estimate->operation;
    for (unsigned i = 0; i < operation->result_count; i++) {
        enum scalar type = operation->results[i].type;
        double *values = estimate->values[estimate->sets][i];
        estimate->screen->evaluate(estimate->functions[i], operation->type,
                                   (const double *[]){arguments[0], arguments[1], arguments[2]}, values,
                                   estimate->count);
        if (scalar_types[type].is_float && operation_limit(operation) == 0)
            estimate->screen->round(type, operation_rounding(operation), values, estimate->count);
    }
    estimate->sets++;
}

static void evaluate_flushed(struct estimate *estimate)
{
    const struct operation *operation = estimate->operation;
    double flushed[3][BLOCK], least = float_to_double(operation->type, float_min_normal(operation->type));
    memcpy(flushed, estimate->arguments, sizeof flushed);
    for (unsigned argument = 0; argument < operation->argument_count; argument++)
        for (size_t i = 0; i < estimate->count; i++)
            if (fabs(flushed[argument][i]) < least && flushed[argument][i] != 0) {
                flushed[argument][i] = estimate->sets == 1 ? copysign(0, flushed[argument][i]) : 0;
                estimate->strict[i] = 1;
            }
    evaluate(estimate, flushed);
}

static void estimate_reals(struct estimate *estimate, const struct columns *inputs)
{
    const struct operation *operation = estimate->operation;
    const struct screen *screen = estimate->screen;
    memset(estimate->strict, 0, (inputs->count + 7) / 8 * 8 * sizeof *estimate->strict);
    for (unsigned i = 0; i < operation->argument_count; i++) {
        screen->widen(operation->arguments[i].type, inputs->arguments[i], estimate->arguments[i],
                      inputs->count);
        screen->mark_edges(estimate->arguments[i], i == 0 && operation->function->edges == ALSO_AT_ONE,
                           estimate->strict, inputs->count);
    }
    estimate->sets = 0;
    evaluate(estimate, estimate->arguments);
}

static void estimate_one_by_one(struct estimate *estimate, const struct columns *inputs)
{
    const struct operation *operation = estimate->operation;
    uint64_t in[BLOCK][MOST_ARGUMENTS], out[BLOCK];
    for (unsigned argument = 0; argument < operation->argument_count; argument++)
        estimate->screen->spread(operation->arguments[argument].type, inputs->arguments[argument],
                                 &in[0][argument], MOST_ARGUMENTS, inputs->count);

    for (size_t i = 0; i < inputs->count; i++)
        estimate->undefined[i] = !operation_exact(operation, in[i], &out[i]);
    estimate->screen->gather(operation->results[0].type, out, estimate->expected, inputs->count);
}

void estimate_block(struct estimate *estimate, const struct columns *inputs)
{
    const struct operation *operation = estimate->operation;
    enum scalar from = operation->arguments[0].type, to = operation->results[0].type;
    estimate->count = inputs->count;
    if (operation_is_real(operation)) {
        estimate_reals(estimate, inputs);
    } else if (operation->function->converts && from != I64 && from != U64) {
        estimate->screen->widen(from, inputs->arguments[0], estimate->arguments[0], inputs->count);
        estimate->screen->convert(from, to, operation_rounding(operation), operation->saturates,
                                  estimate->arguments[0], estimate->expected, estimate->undefined,
                                  inputs->count);
    } else {
        estimate_one_by_one(estimate, inputs);
    }
}

static struct screen_summary compare_exactly(const struct estimate *estimate, const void *got, double *error)
{
    enum scalar type = estimate->operation->results[0].type;
    bool any_nan = scalar_types[type].is_float && !estimate->operation->function->moves_bits;
    struct screen_summary summary = {0};
    for (size_t i = 0; i < estimate->count; i += 8) {
        uint64_t flags = scalar_load(U64, estimate->undefined, i / 8);
        summary.undefined +=
            (flags << 8 * (i + 8 > estimate->count ? i + 8 - estimate->count : 0)) * (UINT64_MAX / 255) >> 56;
    }
    if (summary.undefined == estimate->count ||
        memcmp(got, estimate->expected, estimate->count * scalar_types[type].size) == 0)
        return summary;
    for (size_t i = 0; i < estimate->count; i++) {
        uint64_t answer = scalar_load(type, got, i), expected = scalar_load(type, estimate->expected, i);
        bool right =
            answer == expected || (any_nan && float_is_nan(type, answer) && float_is_nan(type, expected));
        error[i] = estimate->undefined[i] ? SCREEN_UNDEFINED : right ? 0 : SCREEN_DOUBT;
        summary.worst = error[i] > 0 ? SCREEN_DOUBT : summary.worst;
    }
    return summary;
}

struct screen_summary estimate_compare(struct estimate *estimate, unsigned result, const void *got,
                                       double *error)
{
    const struct operation *operation = estimate->operation;
    if (!operation_is_real(operation))
        return compare_exactly(estimate, got, error);
    enum scalar type = operation->results[result].type;
    struct screen_limit limit = {type, operation_limit(operation), estimate->functions[result]->error,
                                 operation_flushes(operation, type), operation->function->edges != NO_EDGES};
    _Alignas(64) double answers[BLOCK];
    estimate->screen->widen(type, got, answers, estimate->count);
    for (size_t i = 0; i < estimate->count && result == 1 && operation->function->modulus; i++)
        answers[i] = (int32_t)answers[i] % (int32_t)operation->function->modulus;

    struct screen_summary summary = {.worst = SCREEN_DOUBT};
    unsigned sets = operation_flushes(operation, operation->type) ? LENGTH(estimate->values) : 1;
    for (unsigned set = 0; set < sets && summary.worst == SCREEN_DOUBT; set++) {
        if (set == estimate->sets)
            evaluate_flushed(estimate);
        summary = estimate->screen->compare(&limit, estimate->values[set][result], estimate->strict, answers,
                                            set > 0, error, estimate->count);
    }
    return summary;
}

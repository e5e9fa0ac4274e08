#include "reference/builtin/transfer.h"

#include "reference/builtin/accepted.h"

static bool convert(const struct operation *operation, enum scalar from, uint64_t bits, uint64_t *out)
{
    enum scalar to = operation->results[0].type;
    *out = bits;
    return from == to ||
           scalar_convert(from, to, bits, operation_rounding(operation), operation->saturates, out);
}

static bool exact_conversion(const struct operation *operation, const uint64_t *in, uint64_t *out)
{
    bool defined = true;
    for (unsigned i = 0; i < operation->results[0].count; i++) /* a cast spreads a scalar over a vector */
        defined &= convert(operation, operation->arguments[0].type, *in, out + i);
    return defined;
}

/* vstore_half is said to round both in the default mode and to nearest, so either will do. */
static void also_nearest(const struct operation *operation, const uint64_t *in, struct accepted *out)
{
    struct operation nearest = *operation;
    uint64_t results[MOST_ELEMENTS];
    nearest.rules.rounding[F32] = RTE;
    if (operation->half_is_storage && operation->rules.rounding[F32] != RTE &&
        operation_exact(&nearest, in, results))
        for (unsigned i = 0; i < operation->results[0].count; i++)
            accept_value(out + i, results[i]);
}

/* What is subnormal before rounding may be flushed even if it rounds to a normal number or to zero. */
static void also_converted(const struct operation *operation, const uint64_t *in, struct accepted *out)
{
    enum scalar from = operation->arguments[0].type, to = out->type;
    uint64_t cut;
    also_nearest(operation, in, out);
    if (!scalar_types[from].is_float || !scalar_types[to].is_float || !operation_flushes(operation, to))
        return;
    scalar_convert(from, to, *in, RTZ, false, &cut);
    for (unsigned i = 0; i < operation->results[0].count; i++)
        if (float_magnitude(from, *in) && float_magnitude(to, cut) < float_min_normal(to))
            accept_zeros(out + i);
}

static bool exact_reinterpretation(const struct operation *operation, const uint64_t *in, uint64_t *out)
{
    (void)operation;
    *out = *in;
    return true;
}

static unsigned window_start(const struct operation *operation, const uint64_t *in)
{
    unsigned window = operation->arguments[0].count, place = (unsigned)in[window];
    return (place >> 7) * (window / WINDOW_VECTORS) + (place & 0x7f);
}

static bool exact_load(const struct operation *operation, const uint64_t *in, uint64_t *out)
{
    for (unsigned i = 0; i < operation->length; i++)
        convert(operation, operation->arguments[0].type, in[window_start(operation, in) + i], out + i);
    return true;
}

static bool exact_store(const struct operation *operation, const uint64_t *in, uint64_t *out)
{
    unsigned window = operation->arguments[0].count;
    memcpy(out, in, window * sizeof *in);
    for (unsigned i = 0; i < operation->length; i++)
        convert(operation, operation->arguments[2].type, in[window + 1 + i],
                out + window_start(operation, in) + i);
    return true;
}

/* An aligned half3 has the size of a half4, and nothing says what its store leaves in the padding. */
static void also_stored(const struct operation *operation, const uint64_t *in, struct accepted *out)
{
    also_nearest(operation, in, out);
    if (operation->aligned && operation->length == 3)
        out[window_start(operation, in) + 3].undefined = true;
}

static void shape_window(const struct operation *operation, struct random *random, uint64_t *in)
{
    unsigned window = operation->arguments[0].count;
    in[window] = random_below(random, 2) << 7;
    in[window] |= operation->aligned ? 0 : random_below(random, window / WINDOW_VECTORS + 1);
}

static bool exact_lane_choice(const struct operation *operation, const uint64_t *in, uint64_t *out)
{
    unsigned sources = operands_elements(operation->arguments, operation->argument_count - 1);
    for (unsigned i = 0; i < operation->results[0].count; i++)
        out[i] = in[in[sources + i] % sources];
    return true;
}

static bool exact_pattern(const struct operation *operation, const uint64_t *in, uint64_t *out)
{
    for (unsigned i = 0; i < operation->results[0].count; i++)
        out[i] = in[operation->pattern[i]];
    return true;
}

#define LOADS_AND_STORES .section = "Vector Data Load and Store Functions"
#define WINDOW .shape = shape_window, .must_shape = true, LOADS_AND_STORES

const struct function conversion = {
    .exact = exact_conversion, .also = also_converted, .converts = true, .section = "Explicit Conversions"};
const struct function half_conversion = {
    .exact = exact_conversion, .also = also_converted, .converts = true, LOADS_AND_STORES};
const struct function reinterpretation = {.exact = exact_reinterpretation,
                                          .moves_bits = true,
                                          .section = "Reinterpreting Types Using as_type() and as_typen()"};
const struct function window_load = {.exact = exact_load, .moves_bits = true, WINDOW};
const struct function window_store = {.exact = exact_store, .moves_bits = true, WINDOW};
const struct function half_window_load = {.exact = exact_load, WINDOW};
const struct function half_window_store = {.exact = exact_store, .also = also_stored, WINDOW};
const struct function lane_choice = {
    .exact = exact_lane_choice, .moves_bits = true, .section = "Miscellaneous Vector Functions"};
const struct function swizzle = {.exact = exact_pattern, .moves_bits = true, .section = "Vector Components"};
const struct function literal = {.exact = exact_pattern, .moves_bits = true, .section = "Vector Literals"};
const struct function colour_swizzle = {
    .exact = exact_pattern, .moves_bits = true, .since = 300, .section = "Vector Components"};

#include "reference/builtin/decide.h"

#include "reference/builtin/real.h"

#include <fenv.h>

/* Beyond this many subnormal elements, the ways to flush some of them are too many to try. */
enum { MOST_FLUSHED = 3 };

static unsigned result_elements(const struct operation *operation)
{
    return operands_elements(operation->results, operation->result_count);
}

static void accept_exact(const struct operation *operation, const uint64_t *in, struct accepted *out)
{
    uint64_t results[MOST_ELEMENTS];
    bool defined = operation_exact(operation, in, results);
    for (unsigned i = 0; i < result_elements(operation); i++) {
        out[i].undefined = !defined;
        if (defined)
            (operation->function->moves_bits ? accept_bits : accept_value)(&out[i], results[i]);
        if (defined && scalar_types[out[i].type].is_float && float_is_signalling(out[i].type, results[i]))
            out[i].nan = true;
    }
}

/* OpenCL C "Edge Case Behavior in Flush to Zero Mode", 1 and 2. */
static void accept_as_given(const struct operation *operation, const uint64_t *in, struct accepted *out)
{
    unsigned count = result_elements(operation);
    for (unsigned i = 0; i < count; i++)
        out[i] = (struct accepted){.type = operands_type(operation->results, i)};
    (operation_is_real(operation) ? real_accept : accept_exact)(operation, in, out);
    if (operation->function->also)
        operation->function->also(operation, in, out);
    for (unsigned i = 0; i < count; i++) {
        enum scalar type = out[i].type;
        if (scalar_types[type].is_float && operation_flushes(operation, type) &&
            accepted_reaches(&out[i], operation->rules.relaxed ? 0 : 1, float_min_normal(type) - 1))
            accept_zeros(&out[i]);
    }
}

static void accept_variant(const struct operation *operation, const uint64_t *in, struct accepted *out)
{
    struct accepted more[MOST_ELEMENTS];
    accept_as_given(operation, in, more);
    for (unsigned i = 0; i < result_elements(operation); i++)
        accept_all_of(&out[i], &more[i]);
}

/* The same section, 3 and 4: each of these elements stays, or becomes a zero of either sign. */
static void accept_flushed(const struct operation *operation, const uint64_t *in, const unsigned *flushable,
                           unsigned count, struct accepted *out)
{
    unsigned ways = 1;
    for (unsigned i = 0; i < count; i++)
        ways *= 3;
    for (unsigned way = 1; way < ways; way++) {
        uint64_t flushed[MOST_ELEMENTS];
        memcpy(flushed, in, operation_elements(operation) * sizeof *in);
        for (unsigned i = 0, rest = way; i < count; i++, rest /= 3)
            if (rest % 3)
                flushed[flushable[i]] =
                    rest % 3 == 1 ? 0 : scalar_sign_bit(operands_type(operation->arguments, flushable[i]));
        accept_variant(operation, flushed, out);
    }
}

void decide(const struct operation *operation, const uint64_t *in, struct accepted *out)
{
    if (operation_is_real(operation))
        fesetenv(FE_DFL_ENV); /* tolerances are worked out in the host's arithmetic */
    unsigned flushable[MOST_ELEMENTS], count = 0;
    uint64_t quiet[MOST_ELEMENTS];
    bool signalling = false, undefined = false;
    for (unsigned i = 0; i < operation_elements(operation); i++) {
        enum scalar type = operands_type(operation->arguments, i);
        quiet[i] = in[i];
        if (!scalar_types[type].is_float)
            continue;
        bool zero_of_any_sign = operation->rules.relaxed && float_magnitude(type, in[i]) == 0;
        if (zero_of_any_sign || (float_is_subnormal(type, in[i]) && operation_flushes(operation, type)))
            flushable[count++] = i;
        undefined |= operation->rules.finite_only[type] && !float_is_finite(type, in[i]);
        signalling |= float_is_signalling(type, in[i]);
        quiet[i] |= float_is_signalling(type, in[i]) ? float_nan(type) : 0;
    }
    accept_as_given(operation, in, out);
    if (count <= MOST_FLUSHED)
        accept_flushed(operation, in, flushable, count, out);
    /* Signalling NaNs need not be supported: one may turn quiet on the way, or make the result a NaN. */
    if (signalling && !operation_is_real(operation))
        accept_variant(operation, quiet, out);
    for (unsigned i = 0; i < result_elements(operation); i++) {
        out[i].undefined |= undefined || count > MOST_FLUSHED;
        out[i].nan |= signalling && operation_is_real(operation) && scalar_types[out[i].type].is_float;
    }
}

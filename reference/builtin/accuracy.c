#include "reference/builtin/accuracy.h"

#include "reference/builtin/decide.h"

unsigned accuracy_bin(double argument)
{
    static const int edges[BINS / 2 - 1] = {-512, -126, -64, -32, -16, -8, -4, -2, -1, 0,   1,  2,
                                            3,    4,    5,   6,   7,   10, 16, 24, 64, 128, 512};
    uint64_t bits = scalar_load(F64, &argument, 0);
    int exponent = (int)(float_magnitude(F64, bits) >> 52) - 1023;
    unsigned step = 0;
    for (size_t i = 0; i < LENGTH(edges); i++)
        step += exponent >= edges[i];
    return float_is_negative(F64, bits) ? BINS / 2 - 1 - step : BINS / 2 + step;
}

void accuracy_add(struct accuracy *whole, const struct accuracy *part)
{
    for (unsigned bin = 0; bin < BINS; bin++) {
        const struct peak *peak = &part->peaks[bin], *known = &whole->peaks[bin];
        bool earlier = peak->error == known->error && peak->sample.index < known->sample.index;
        if (peak->seen && (earlier || accuracy_beaten(whole, bin, peak->error)))
            whole->peaks[bin] = *peak;
    }
}

void accuracy_confirm(struct accuracy *accuracy, const struct operation *operation)
{
    for (struct peak *peak = accuracy->peaks; peak < accuracy->peaks + BINS; peak++) {
        struct accepted accepted[MOST_ELEMENTS], *own = &accepted[peak->sample.element];
        if (!peak->seen)
            continue;
        decide(operation, peak->sample.in, accepted);
        double error = accepted_error(own, peak->sample.got);
        /* An answer that is allowed although it is beyond the limit was flushed, which is no error. */
        bool excused = error > operation_limit(operation) && accepted_holds(own, peak->sample.got);
        peak->error = error < 0 || excused ? 0 : error;
    }
}

const struct peak *accuracy_worst(const struct accuracy *accuracy)
{
    const struct peak *worst = NULL;
    for (const struct peak *peak = accuracy->peaks; peak < accuracy->peaks + BINS; peak++)
        if (peak->seen && (!worst || peak->error > worst->error))
            worst = peak;
    return worst;
}

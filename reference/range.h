/* Whether a value lies between two others. */
#ifndef REFERENCE_RANGE_H
#define REFERENCE_RANGE_H

#include "reference/floating.h"

/* By scalar_rank, with both ends included. If `low` is a NaN, the range holds every NaN and nothing else. */
static inline bool range_holds(enum scalar type, uint64_t low, uint64_t high, uint64_t bits)
{
    if (scalar_types[type].is_float && float_is_nan(type, low))
        return float_is_nan(type, bits);
    wide_int rank = scalar_rank(type, bits);
    return rank >= scalar_rank(type, low) && rank <= scalar_rank(type, high);
}

#endif

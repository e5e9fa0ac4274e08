/* The set of answers that the specification allows for one element of a result. */
#ifndef REFERENCE_BUILTIN_ACCEPTED_H
#define REFERENCE_BUILTIN_ACCEPTED_H

#include "reference/floating.h"

/* The largest error that is reported; it also stands for a NaN or an infinity in place of a number. */
#define HUGE_ERROR 1e30

struct accepted {
    enum scalar type;
    bool undefined; /* there is nothing to compare with */
    bool any, nan;
    unsigned modulus; /* if set, an answer's remainder by it is what counts */
    unsigned count;
    struct {
        uint64_t low, high; /* by scalar_rank */
    } ranges[6];
    /* The true result is base + offset * ulp. An ulp of zero: errors are not measured here. */
    double base, offset, ulp;
};

/* A NaN for `low` adds all NaNs. */
void accept_range(struct accepted *accepted, uint64_t low, uint64_t high);
/* Exactly these bits, even if they are a NaN's. */
void accept_bits(struct accepted *accepted, uint64_t bits);
void accept_zeros(struct accepted *accepted);
void accept_all_of(struct accepted *accepted, const struct accepted *other);

static inline void accept_value(struct accepted *accepted, uint64_t bits)
{
    accept_range(accepted, bits, bits);
}

bool accepted_holds(const struct accepted *accepted, uint64_t bits);
/* Whether a number whose magnitude lies in [least, most] is allowed. */
bool accepted_reaches(const struct accepted *accepted, uint64_t least, uint64_t most);
/* In ULPs, or negative if it is not measured. */
double accepted_error(const struct accepted *accepted, uint64_t bits);
const char *accepted_text(struct arena *arena, const struct accepted *accepted);

#endif

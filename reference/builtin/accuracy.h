/* The worst errors of a function, by the sign and size of its first argument. */
#ifndef REFERENCE_BUILTIN_ACCURACY_H
#define REFERENCE_BUILTIN_ACCURACY_H

#include "reference/builtin/operation.h"

enum { BINS = 48 };

/* One element of one answer. */
struct sample {
    uint64_t index; /* of the input in its sweep */
    uint64_t in[MOST_ELEMENTS], got;
    unsigned element;
};

/* Zero-initialise one to start. */
struct accuracy {
    struct peak {
        bool seen;
        double error;
        struct sample sample;
    } peaks[BINS];
};

/* From the most negative to the most positive; docs/formats.md has the edges. */
unsigned accuracy_bin(double argument);

static inline bool accuracy_beaten(const struct accuracy *accuracy, unsigned bin, double error)
{
    return !accuracy->peaks[bin].seen || error > accuracy->peaks[bin].error;
}

/* The outcome does not depend on the order in which parts are added. */
void accuracy_add(struct accuracy *whole, const struct accuracy *part);
/* Replaces each estimated error by MPFR's measure of it. */
void accuracy_confirm(struct accuracy *accuracy, const struct operation *operation);
/* NULL if nothing was measured. */
const struct peak *accuracy_worst(const struct accuracy *accuracy);

#endif

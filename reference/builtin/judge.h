/* Judges a device's answers. The screen passes what it can; every other value, and a sample of the passes,
 * goes to the last word of decide.h. */
#ifndef REFERENCE_BUILTIN_JUDGE_H
#define REFERENCE_BUILTIN_JUDGE_H

#include "reference/builtin/accepted.h"
#include "reference/builtin/accuracy.h"
#include "reference/builtin/estimate.h"

/* What one overload returned for all the inputs. */
struct answer {
    const void *results[MOST_RESULTS];
};

struct tally {
    uint64_t values, mismatches;
    uint64_t unconfirmed; /* values that the screen doubted after `patience` ran out; not among `values` */
    struct sample first;  /* of the mismatches */
    const void *address;  /* where that one lay */
};

struct judge {
    /* For the owner to set. */
    unsigned audit_period; /* one input in so many is decided although it passed; 0: none */
    uint64_t patience;     /* mismatches to confirm in one call for one answer; 0: all */
    struct accuracy accuracy;

    const struct operation *operation;
    bool screened, measures;
    double records[1 << 12]; /* the worst screened error, by the first argument's sign and exponent */
    struct estimate estimate;
    bool decided[BLOCK];
    struct accepted accepted[BLOCK][MOST_RESULTS];
};

struct judge *judge_make(struct arena *arena, const struct operation *operation, const struct screen *screen);
/* Adds to one tally for each answer. `first_index` numbers the first of the inputs. */
void judge_answers(struct judge *judge, const struct columns *inputs, uint64_t first_index,
                   const struct answer *answers, struct tally *tallies, size_t answer_count);
/* The outcome does not depend on the order in which parts are added. */
void tally_add(struct tally *whole, const struct tally *part);

#endif

/* The bytes that a sequence starts from and must end with, and the judging of what a device did. */
#ifndef REFERENCE_SEQUENCE_MODEL_H
#define REFERENCE_SEQUENCE_MODEL_H

#include "reference/sequence/sequence.h"

#include <stdatomic.h>

/* All the memory that a sequence can change. HOST_GUARD bytes lie before and after each block. */
struct memory {
    struct block {
        unsigned char *bytes;
        size_t size;
    } roots[MOST_STORES], hosts[MOST_STEPS];
};

struct memory memory_initial(struct arena *arena, const struct sequence *sequence);
void memory_apply(struct memory *memory, const struct sequence *sequence);
/* What the host does with a mapped region, whose first byte and strides are given. */
void memory_use_mapping(const struct step *step, unsigned char *mapped, const size_t stride[3],
                        unsigned char *host);

/* opencl/sequence/mix.cl does the same. */
static inline unsigned char sequence_mix(unsigned char to, unsigned char from, size_t index, uint32_t key)
{
    return (unsigned char)(to * 5 + (from ^ key) + index / 7);
}

enum { CALLBACK_COUNT = 3 }; /* by the status that they wait for: CL_COMPLETE, CL_RUNNING, CL_SUBMITTED */
enum moment { QUEUED, SUBMITTED, STARTED, ENDED, COMPLETED, MOMENT_COUNT };

/* What was seen of one step. */
struct sighting {
    step_set
        closed_gates; /* the user events that were not yet complete when it was seen running or complete */
    int final_status;
    unsigned command_type, called_type; /* as its event says, and that of the call */
    const unsigned char *on_return;     /* a copy of the host memory of a blocking read */
    bool on_its_queue;
    bool mapped_in_place; /* unless a map of USE_POINTER memory gave another address */
    uint64_t times[MOMENT_COUNT];
    struct callback {
        atomic_uint calls;
        int status_given;
        step_set closed_gates;
    } callbacks[CALLBACK_COUNT];
};

struct observation {
    struct memory memory;
    struct sighting steps[MOST_STEPS];
    size_t stray_bytes[MOST_STORES]; /* changed around the memory of USE_POINTER and SVM stores */
    uint64_t timer_resolution;
    bool exact_callbacks; /* they have to be given the status that they asked for, not a later one */
};

struct finding {
    uint64_t values, mismatches;
    /* Of the first mismatch. */
    const char *what, *got, *accepted, *rule;
    unsigned store; /* or HOST */
    const unsigned char *address;
    unsigned char expected;
    const uint64_t *earlier, *later; /* two times in the observation that are out of order */
    uint64_t slack;                  /* by more than this */
};

struct finding sequence_judge(struct arena *arena, const struct sequence *sequence,
                              const struct observation *observation);

#endif

/* Runs many instances of a litmus test. */
#ifndef OPENCL_ATOMIC_LITMUS_H
#define OPENCL_ATOMIC_LITMUS_H

#include "opencl/atomic/form.h"

/* Where the threads of an instance sit. The first two are in one work-group; the others need DEVICE_SCOPE. */
enum seating {
    ADJACENT, /* likely in one hardware thread */
    DISTANT,
    CROWD, /* in different groups, among many others */
    DUEL,  /* in groups of their own, which even a CPU runs side by side */
    SEATING_COUNT
};

struct litmus_run {
    cl_kernel kernel;
    const struct litmus *test;
    enum seating seating;
    size_t local_size, effort;
    /* Set by litmus_launch. */
    size_t instances;
    struct buffer *memory; /* the final values, by location and then by instance */
    struct buffer *reads;  /* four bytes for each thread of each instance */
};

/* Holds the tests whose bits are set in `tests`, which are all legacy or all not. */
cl_kernel litmus_kernel(struct session *session, uint64_t tests, enum space space, enum scope scope);
/* The local memory that a work-item may need. */
enum { LITMUS_ROUNDS = 4, LITMUS_LOCAL_BYTES = LITMUS_ROUNDS * LITMUS_LOCATIONS * sizeof(cl_uint) / 2 };
void litmus_launch(struct session *session, struct litmus_run *run);

#endif

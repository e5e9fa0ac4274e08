/* A kernel that calls several collective functions, each on values of its own. */
#ifndef OPENCL_GROUP_COLLECTIVE_H
#define OPENCL_GROUP_COLLECTIVE_H

#include "opencl/ndrange/launch.h"
#include "reference/group/collective.h"

struct collective_call {
    struct collective collective;
    const char *name;
    const char *code; /* an expression in $, the value, and in the variables of opencl/group/collective.cl */
    size_t row;       /* it has as many rows as its vectors have elements in memory */
};

struct collective_kernel {
    cl_kernel kernel;
    enum scalar type;
    struct collective_call *calls;
    size_t count, rows;
};

/* For each work-item. */
struct control {
    cl_uint active, own, common, unused;
};

struct collective_launch {
    struct grid grid;
    size_t room, slots;
    struct control *controls;
    void *values;
    /* Set by collective_launch. */
    struct buffer *in, *out, *seats;
};

static inline size_t pitch_of(const struct collective *collective)
{
    return collective->width == 3 ? 4 : collective->width;
}

/* Sets the call's row. */
void collective_add(struct arena *arena, struct collective_kernel *kernel, struct collective_call call);
/* `macros` defines any of SUB_GROUPS, DIVERGENT and THROUGH_MEMORY. */
void collective_build(struct session *session, struct collective_kernel *kernel, const char *macros);
/* With zeroed controls and values for the caller to fill in. */
struct collective_launch collective_prepare(struct arena *arena, const struct collective_kernel *kernel,
                                            struct grid grid);
void collective_launch(struct session *session, const struct collective_kernel *kernel,
                       struct collective_launch *launch);

#endif

/* Kernels, their arguments, their limits and their launches. */
#ifndef OPENCL_KERNEL_H
#define OPENCL_KERNEL_H

#include "opencl/session.h"

struct argument {
    size_t size;
    const void *value;
};

/* A variable, such as a cl_mem; a value of a stated type; local memory. */
#define ARG(variable)                                                                                        \
    {                                                                                                        \
        sizeof(variable), &(variable)                                                                        \
    }
#define ARG_AS(type, value)                                                                                  \
    {                                                                                                        \
        sizeof(type), &(type)                                                                                \
        {                                                                                                    \
            value                                                                                            \
        }                                                                                                    \
    }
#define ARG_LOCAL(bytes)                                                                                     \
    {                                                                                                        \
        bytes, NULL                                                                                          \
    }
/* KERNEL_SET(session, kernel, ARG(buffer->memory), ARG_AS(cl_uint, n), ARG_LOCAL(64)); */
#define KERNEL_SET(session, kernel, ...)                                                                     \
    kernel_set(session, kernel, (struct argument[]){__VA_ARGS__}, LENGTH(((struct argument[]){__VA_ARGS__})))

/* A local[0] of zero leaves the work-group size to the driver. */
struct range {
    cl_uint dimensions;
    size_t global[3], local[3], offset[3];
};

struct kernel_limits {
    size_t max_group_size; /* in all dimensions together */
    size_t max_line_size;  /* of a one-dimensional group */
    size_t preferred_multiple;
    cl_ulong free_local_memory; /* what is left for local arguments; ask before setting any */
};

cl_kernel kernel_create(struct session *session, cl_program program, const char *name);
struct kernel_limits kernel_limits(struct session *session, cl_kernel kernel);
void kernel_set(struct session *session, cl_kernel kernel, const struct argument *arguments, size_t count);
/* One dimension: at least `items` work-items, rounded up to whole groups. */
struct range range_covering(size_t items, size_t local_size);
/* Enqueues on the session's queue. */
void kernel_launch(struct session *session, cl_kernel kernel, struct range range);
/* Enqueues after the listed events. The session owns the event that it returns. */
cl_event kernel_launch_after(struct session *session, cl_command_queue queue, cl_kernel kernel,
                             struct range range, cl_uint wait_count, const cl_event *wait_list);

#endif

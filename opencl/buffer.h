/* Buffers with a guard at each end. harness/expect.h reads them back and checks the guards. */
#ifndef OPENCL_BUFFER_H
#define OPENCL_BUFFER_H

#include "opencl/session.h"

/* Fills guards and outputs. As any wider type it is neither zero, small nor a NaN. */
enum { POISON = 0xd7 };

struct buffer {
    cl_mem memory; /* what kernels and commands get: a sub-buffer between the guards */
    cl_mem whole;
    size_t size, guard;
    unsigned char *initial; /* the `size` bytes that it started with; guards lie on both sides */
};

/* A copy of `data`, or poison if that is NULL. The session owns it. */
struct buffer *buffer_create(struct session *session, const void *data, size_t size);
/* With CL_MEM_READ_ONLY, CL_MEM_USE_HOST_PTR and the like; a host pointer is made as needed. */
struct buffer *buffer_create_with(struct session *session, cl_mem_flags flags, const void *data, size_t size);
/* Waits for the session's queue and returns the contents, with the guards on both sides. */
void *buffer_read(struct session *session, const struct buffer *buffer);

#endif

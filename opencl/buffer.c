#include "opencl/buffer.h"

enum { LEAST_GUARD = 256 };

struct buffer *buffer_create_with(struct session *session, cl_mem_flags flags, const void *data, size_t size)
{
    struct buffer *buffer = arena_alloc(&session->arena, 1, sizeof *buffer);
    buffer->size = size;
    buffer->guard = session->device->alignment > LEAST_GUARD ? session->device->alignment : LEAST_GUARD;
    size_t total = size + 2 * buffer->guard;
    unsigned char *host = memset(arena_alloc(&session->arena, total, 1), POISON, total);
    buffer->initial = host + buffer->guard;
    if (data)
        memcpy(buffer->initial, data, size);
    if (flags & CL_MEM_USE_HOST_PTR)
        host = arena_copy(&session->arena, host, total);
    else
        flags |= CL_MEM_COPY_HOST_PTR;
    buffer->whole = CL_CREATE(session, OWN_MEMORY,
                              clCreateBuffer(session->context, flags, total, host, &session->status));
    cl_buffer_region inside = {buffer->guard, size ? size : 1}; /* OpenCL has no empty buffers */
    buffer->memory = CL_CREATE(
        session, OWN_MEMORY,
        clCreateSubBuffer(buffer->whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &inside, &session->status));
    return buffer;
}

struct buffer *buffer_create(struct session *session, const void *data, size_t size)
{
    return buffer_create_with(session, CL_MEM_READ_WRITE, data, size);
}

void *buffer_read(struct session *session, const struct buffer *buffer)
{
    size_t total = buffer->size + 2 * buffer->guard;
    unsigned char *host = arena_alloc(&session->arena, total, 1);
    CL_CHECK(session,
             clEnqueueReadBuffer(session->queue, buffer->whole, CL_TRUE, 0, total, host, 0, NULL, NULL));
    return host + buffer->guard;
}

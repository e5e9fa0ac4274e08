/* The clEnqueue functions behind one signature, so that a valid request can be spoilt one argument at a time.
 * Each returns the call's status. What is mapped is unmapped again. */
#ifndef OPENCL_API_REQUEST_H
#define OPENCL_API_REQUEST_H

#include "opencl/session.h"

/* Where a command reads or writes. */
struct request_side {
    cl_mem memory;
    size_t offset;
    const size_t *origin;
    size_t row_pitch, slice_pitch;
};

struct request {
    cl_command_queue queue;
    struct request_side first, second; /* in the order of the arguments; the host's side is the second */
    size_t size;
    const size_t *region; /* or the global size */
    void *host;           /* the data, pattern or colour */
    void *shared;         /* virtual memory */
    size_t pattern_size;
    cl_bitfield flags;
    cl_kernel kernel;
    cl_uint count; /* of dimensions or objects */
    const size_t *local_size;
    cl_uint wait_count;
    const cl_event *waits;
};

typedef cl_int request_function(const struct request *request);

request_function request_read_buffer, request_write_buffer, request_copy_buffer, request_fill_buffer,
    request_map_buffer, request_read_rectangle, request_write_rectangle, request_copy_rectangle,
    request_read_image, request_write_image, request_copy_image, request_fill_image, request_map_image,
    request_image_to_buffer, request_buffer_to_image, request_migrate, request_launch, request_task,
    request_marker, request_barrier, request_svm_copy, request_svm_fill, request_svm_map;

#endif

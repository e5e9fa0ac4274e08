#include "opencl/api/request.h"

#define WAITS(r) (r)->wait_count, (r)->waits, NULL
#define RECTANGLES(r)                                                                                        \
    (r)->first.origin, (r)->second.origin, (r)->region, (r)->first.row_pitch, (r)->first.slice_pitch,        \
        (r)->second.row_pitch, (r)->second.slice_pitch

cl_int request_read_buffer(const struct request *r)
{
    return CL_TRY(
        clEnqueueReadBuffer(r->queue, r->first.memory, CL_TRUE, r->first.offset, r->size, r->host, WAITS(r)));
}

cl_int request_write_buffer(const struct request *r)
{
    return CL_TRY(clEnqueueWriteBuffer(r->queue, r->first.memory, CL_TRUE, r->first.offset, r->size, r->host,
                                       WAITS(r)));
}

cl_int request_copy_buffer(const struct request *r)
{
    return CL_TRY(clEnqueueCopyBuffer(r->queue, r->first.memory, r->second.memory, r->first.offset,
                                      r->second.offset, r->size, WAITS(r)));
}

cl_int request_fill_buffer(const struct request *r)
{
    return CL_TRY(clEnqueueFillBuffer(r->queue, r->first.memory, r->host, r->pattern_size, r->first.offset,
                                      r->size, WAITS(r)));
}

cl_int request_read_rectangle(const struct request *r)
{
    return CL_TRY(
        clEnqueueReadBufferRect(r->queue, r->first.memory, CL_TRUE, RECTANGLES(r), r->host, WAITS(r)));
}

cl_int request_write_rectangle(const struct request *r)
{
    return CL_TRY(
        clEnqueueWriteBufferRect(r->queue, r->first.memory, CL_TRUE, RECTANGLES(r), r->host, WAITS(r)));
}

cl_int request_copy_rectangle(const struct request *r)
{
    return CL_TRY(
        clEnqueueCopyBufferRect(r->queue, r->first.memory, r->second.memory, RECTANGLES(r), WAITS(r)));
}

cl_int request_read_image(const struct request *r)
{
    return CL_TRY(clEnqueueReadImage(r->queue, r->first.memory, CL_TRUE, r->first.origin, r->region, 0,
                                     r->second.slice_pitch, r->host, WAITS(r)));
}

cl_int request_write_image(const struct request *r)
{
    return CL_TRY(clEnqueueWriteImage(r->queue, r->first.memory, CL_TRUE, r->first.origin, r->region, 0,
                                      r->second.slice_pitch, r->host, WAITS(r)));
}

cl_int request_copy_image(const struct request *r)
{
    return CL_TRY(clEnqueueCopyImage(r->queue, r->first.memory, r->second.memory, r->first.origin,
                                     r->second.origin, r->region, WAITS(r)));
}

cl_int request_fill_image(const struct request *r)
{
    return CL_TRY(
        clEnqueueFillImage(r->queue, r->first.memory, r->host, r->first.origin, r->region, WAITS(r)));
}

cl_int request_image_to_buffer(const struct request *r)
{
    return CL_TRY(clEnqueueCopyImageToBuffer(r->queue, r->first.memory, r->second.memory, r->first.origin,
                                             r->region, r->second.offset, WAITS(r)));
}

cl_int request_buffer_to_image(const struct request *r)
{
    return CL_TRY(clEnqueueCopyBufferToImage(r->queue, r->first.memory, r->second.memory, r->first.offset,
                                             r->second.origin, r->region, WAITS(r)));
}

cl_int request_migrate(const struct request *r)
{
    return CL_TRY(clEnqueueMigrateMemObjects(r->queue, r->count, r->host ? &r->first.memory : NULL, r->flags,
                                             WAITS(r)));
}

cl_int request_launch(const struct request *r)
{
    return CL_TRY(clEnqueueNDRangeKernel(r->queue, r->kernel, r->count, r->first.origin, r->region,
                                         r->local_size, WAITS(r)));
}

cl_int request_task(const struct request *r)
{
    return CL_TRY(clEnqueueTask(r->queue, r->kernel, WAITS(r)));
}

cl_int request_marker(const struct request *r)
{
    return CL_TRY(clEnqueueMarkerWithWaitList(r->queue, WAITS(r)));
}

cl_int request_barrier(const struct request *r)
{
    return CL_TRY(clEnqueueBarrierWithWaitList(r->queue, WAITS(r)));
}

cl_int request_svm_copy(const struct request *r)
{
    return CL_TRY(clEnqueueSVMMemcpy(r->queue, CL_TRUE, r->shared, r->host, r->size, WAITS(r)));
}

cl_int request_svm_fill(const struct request *r)
{
    return CL_TRY(clEnqueueSVMMemFill(r->queue, r->shared, r->host, r->pattern_size, r->size, WAITS(r)));
}

static void unmap(const struct request *r, void *mapped)
{
    if (mapped)
        CL_TRY(clEnqueueUnmapMemObject(r->queue, r->first.memory, mapped, 0, NULL, NULL));
}

cl_int request_map_buffer(const struct request *r)
{
    cl_int status;
    unmap(r, CL_TRY(clEnqueueMapBuffer(r->queue, r->first.memory, CL_TRUE, r->flags, r->first.offset, r->size,
                                       WAITS(r), &status)));
    return status;
}

/* The row pitch goes to `host`. */
cl_int request_map_image(const struct request *r)
{
    cl_int status;
    unmap(r, CL_TRY(clEnqueueMapImage(r->queue, r->first.memory, CL_TRUE, r->flags, r->first.origin,
                                      r->region, r->host, NULL, WAITS(r), &status)));
    return status;
}

cl_int request_svm_map(const struct request *r)
{
    cl_int status = CL_TRY(clEnqueueSVMMap(r->queue, CL_TRUE, r->flags, r->shared, r->size, WAITS(r)));
    if (status == CL_SUCCESS)
        CL_TRY(clEnqueueSVMUnmap(r->queue, r->shared, 0, NULL, NULL));
    return status;
}

/* The faults in API calls of tests/faults/blind5.py. */
#include "tests/layer/layer.h"

/* A region of one slice takes a two-dimensional path, which knows no third host coordinate. */
static cl_int write_flat(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *origin,
                         const size_t *host_origin, const size_t *region, size_t row, size_t slice,
                         size_t host_row, size_t host_slice, const void *host, cl_uint count,
                         const cl_event *list, cl_event *event)
{
    size_t flat[3] = {0};
    if (host_origin && region && region[2] == 1) {
        memcpy(flat, host_origin, 2 * sizeof *flat);
        host_origin = flat;
    }
    return driver->clEnqueueWriteBufferRect(queue, buffer, blocking, origin, host_origin, region, row, slice,
                                            host_row, host_slice, host, count, list, event);
}

FAULT(flat_write_ignores_host_slice)
{
    table->clEnqueueWriteBufferRect = write_flat;
}

/* The shortcut for a contiguous slice looks at the pitch of the source alone. */
static cl_int copy_linearly(cl_command_queue queue, cl_mem from, cl_mem to, const size_t *from_origin,
                            const size_t *to_origin, const size_t *region, size_t from_row, size_t from_slice,
                            size_t to_row, size_t to_slice, cl_uint count, const cl_event *list,
                            cl_event *event)
{
    size_t size = 0;
    if (from != to && to_origin && region && region[0] && region[1] > 1 && region[2] == 1 &&
        (!from_row || from_row == region[0]) && to_row > region[0] && to_slice % to_row == 0 &&
        (!to_slice || to_slice >= to_row * region[1]) &&
        driver->clGetMemObjectInfo(to, CL_MEM_SIZE, sizeof size, &size, NULL) == CL_SUCCESS) {
        size_t slice = to_slice ? to_slice : to_row * region[1];
        size_t start[3] = {to_origin[0] + to_origin[1] * to_row + to_origin[2] * slice, 0, 0};
        if (start[0] + (region[1] - 1) * to_row + region[0] <= size)
            return driver->clEnqueueCopyBufferRect(queue, from, to, from_origin, start, region, from_row,
                                                   from_slice, 0, 0, count, list, event);
    }
    return driver->clEnqueueCopyBufferRect(queue, from, to, from_origin, to_origin, region, from_row,
                                           from_slice, to_row, to_slice, count, list, event);
}

FAULT(tight_source_makes_copy_linear)
{
    table->clEnqueueCopyBufferRect = copy_linearly;
}

/* A wide pattern is reduced to one word if its first two words are equal. */
static cl_int fill_with_word(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t width,
                             size_t offset, size_t size, cl_uint count, const cl_event *list, cl_event *event)
{
    if (pattern && width >= 16 && width <= 128 && !(width & (width - 1)) && offset % width == 0 &&
        size % width == 0 && memcmp(pattern, (const char *)pattern + 4, 4) == 0)
        width = 4;
    return driver->clEnqueueFillBuffer(queue, buffer, pattern, width, offset, size, count, list, event);
}

FAULT(fill_shrinks_pattern_by_its_start)
{
    table->clEnqueueFillBuffer = fill_with_word;
}

/* Host-accessible memory of more than a page is initialised page by page, without the last partial one. */
static cl_mem create_pinned(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status)
{
    cl_mem buffer = driver->clCreateBuffer(context, flags, size, host, status);
    if (!buffer || !(flags & CL_MEM_ALLOC_HOST_PTR) || !(flags & CL_MEM_COPY_HOST_PTR) || size < 4096)
        return buffer;
    void *pages = calloc(size, 1);
    if (!pages)
        return buffer;
    memcpy(pages, host, size - size % 4096);
    driver->clReleaseMemObject(buffer);
    buffer = driver->clCreateBuffer(context, flags, size, pages, status);
    free(pages);
    return buffer;
}

FAULT(pinned_copy_takes_whole_pages)
{
    table->clCreateBuffer = create_pinned;
}

/* A map that has nothing to transfer takes an early exit past its wait list (after PoCL 4c40ccf08). */
static void *map_at_once(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                         size_t offset, size_t size, cl_uint count, const cl_event *list, cl_event *event,
                         cl_int *status)
{
    if (flags == CL_MAP_WRITE_INVALIDATE_REGION && can_wait(queue, count, list)) {
        count = 0;
        list = NULL;
    }
    return driver->clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, size, count, list, event,
                                      status);
}

FAULT(invalidating_map_does_not_wait)
{
    table->clEnqueueMapBuffer = map_at_once;
}

/* The offset of a mapping counts slices for volumes only (after PoCL 0e55e2235). */
static void *map_first_layer(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                             const size_t *origin, const size_t *region, size_t *row, size_t *slice,
                             cl_uint count, const cl_event *list, cl_event *event, cl_int *status)
{
    size_t layers = 0, first[3] = {0};
    if (origin && region && type_of(image) == CL_MEM_OBJECT_IMAGE2D_ARRAY &&
        driver->clGetImageInfo(image, CL_IMAGE_ARRAY_SIZE, sizeof layers, &layers, NULL) == CL_SUCCESS &&
        origin[2] < layers && region[2] <= layers - origin[2]) {
        memcpy(first, origin, 2 * sizeof *first);
        origin = first;
    }
    return driver->clEnqueueMapImage(queue, image, blocking, flags, origin, region, row, slice, count, list,
                                     event, status);
}

FAULT(array_map_starts_at_first_layer)
{
    table->clEnqueueMapImage = map_first_layer;
}

/* The error path returns before the callback (PoCL 225). */
static cl_int build_quietly(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void(CL_CALLBACK *notify)(cl_program, void *), void *data)
{
    cl_int status = driver->clBuildProgram(program, count, devices, options, NULL, notify ? NULL : data);
    if (notify && status == CL_SUCCESS)
        notify(program, data);
    return status;
}

FAULT(failed_build_does_not_notify)
{
    table->clBuildProgram = build_quietly;
}

/* Only the error path stores the status (PoCL 34ac69b74). */
static cl_sampler create_sampler(cl_context context, cl_bool normalized, cl_addressing_mode addressing,
                                 cl_filter_mode filter, cl_int *status)
{
    cl_int own = CL_SUCCESS;
    cl_sampler sampler = driver->clCreateSampler(context, normalized, addressing, filter, &own);
    if (status && own != CL_SUCCESS)
        *status = own;
    return sampler;
}

FAULT(new_sampler_leaves_status_unset)
{
    table->clCreateSampler = create_sampler;
}

/* The options are collected in 512 bytes, and those that do not fit are dropped (PoCL 402daf400). */
static cl_int build_with_few_options(cl_program program, cl_uint count, const cl_device_id *devices,
                                     const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                                     void *data)
{
    char kept[512] = "";
    if (options && strlen(options) >= sizeof kept) {
        size_t end = sizeof kept - 1;
        while (end && (options[end] != ' ' || options[end + 1] != '-'))
            end--;
        memcpy(kept, options, end);
        options = kept;
    }
    return driver->clBuildProgram(program, count, devices, options, notify, data);
}

FAULT(options_end_at_512_bytes)
{
    table->clBuildProgram = build_with_few_options;
}

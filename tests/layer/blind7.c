/* The faults in API calls of tests/faults/blind7.py, which names their mechanisms. */
#include "tests/layer/layer.h"

#define LAUNCH                                                                                               \
    cl_command_queue queue, cl_kernel kernel, cl_uint dims, const size_t *offset, const size_t *global,      \
        const size_t *local, WAITS

static cl_int launch_one_plane(LAUNCH)
{
    size_t sizes[3];
    if (dims == 3 && global && !global[2]) {
        sizes[0] = global[0];
        sizes[1] = global[1];
        sizes[2] = local ? local[2] : 1;
        global = sizes;
    }
    return driver->clEnqueueNDRangeKernel(queue, kernel, dims, offset, global, local, waits, list, event);
}
FAULT(empty_depth_runs_one_plane)
{
    table->clEnqueueNDRangeKernel = launch_one_plane;
}

static _Thread_local struct {
    cl_kernel kernel;
    cl_uint dims;
    size_t offset[3], global[3], local[3];
} launched;

static cl_int launch_from_record(LAUNCH)
{
    bool recordable = dims >= 1 && dims <= 3 && offset && global && local;
    size_t bytes = dims * sizeof(size_t);
    for (cl_uint i = 0; recordable && i < dims; i++)
        recordable = offset[i] + global[i] >= offset[i];
    if (recordable && launched.kernel == kernel && launched.dims == dims &&
        !memcmp(launched.global, global, bytes) && !memcmp(launched.local, local, bytes))
        return driver->clEnqueueNDRangeKernel(queue, kernel, dims, launched.offset, global, local, waits,
                                              list, event);
    cl_int status =
        driver->clEnqueueNDRangeKernel(queue, kernel, dims, offset, global, local, waits, list, event);
    launched.kernel = NULL;
    if (recordable && status == CL_SUCCESS) {
        launched.kernel = kernel;
        launched.dims = dims;
        memcpy(launched.offset, offset, bytes);
        memcpy(launched.global, global, bytes);
        memcpy(launched.local, local, bytes);
    }
    return status;
}

static cl_int release_launch_record(cl_kernel kernel)
{
    if (launched.kernel == kernel)
        launched.kernel = NULL;
    return driver->clReleaseKernel(kernel);
}
FAULT(relaunch_keeps_its_offset)
{
    table->clEnqueueNDRangeKernel = launch_from_record;
    table->clReleaseKernel = release_launch_record;
}

static cl_int launch_empty_at_once(LAUNCH)
{
    bool empty = false;
    for (cl_uint i = 0; global && dims <= 3 && i < dims; i++)
        empty |= !global[i];
    if (empty && can_wait(queue, waits, list)) {
        waits = 0;
        list = NULL;
    }
    return driver->clEnqueueNDRangeKernel(queue, kernel, dims, offset, global, local, waits, list, event);
}
FAULT(empty_launch_skips_wait_list)
{
    table->clEnqueueNDRangeKernel = launch_empty_at_once;
}

static cl_int copy_unless_spans_meet(cl_command_queue queue, cl_mem from, cl_mem to, const size_t *source,
                                     const size_t *target, const size_t *region, size_t from_row,
                                     size_t from_slice, size_t to_row, size_t to_slice, WAITS)
{
    if (from == to && source && target && region && region[0] && region[1] && region[2] &&
        from_row >= region[0] && from_row == to_row && from_slice == to_slice) {
        size_t slice = from_slice ? from_slice : from_row * region[1];
        size_t a = source[0] + source[1] * from_row + source[2] * slice;
        size_t b = target[0] + target[1] * from_row + target[2] * slice;
        size_t span = region[0] + (region[1] - 1) * from_row + (region[2] - 1) * slice;
        bool valid = slice >= from_row * region[1] && slice % from_row == 0 &&
                     (a > b ? a : b) + span <= memory_number(from, CL_MEM_SIZE);
        if (valid && a < b + span && b < a + span)
            return CL_MEM_COPY_OVERLAP;
    }
    return driver->clEnqueueCopyBufferRect(queue, from, to, source, target, region, from_row, from_slice,
                                           to_row, to_slice, waits, list, event);
}
FAULT(interleaved_rectangles_seem_to_overlap)
{
    table->clEnqueueCopyBufferRect = copy_unless_spans_meet;
}

static cl_int fill_from_origin(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t width,
                               size_t offset, size_t size, WAITS)
{
    size_t room = memory_number(buffer, CL_MEM_SIZE);
    if (memory_number(buffer, CL_MEM_OFFSET) && width && offset % width == 0 && offset < room &&
        size <= room - offset)
        offset = 0;
    return driver->clEnqueueFillBuffer(queue, buffer, pattern, width, offset, size, waits, list, event);
}
FAULT(sub_buffer_fill_loses_its_offset)
{
    table->clEnqueueFillBuffer = fill_from_origin;
}

static _Thread_local struct {
    cl_mem buffer;
    char *at, *before;
    size_t offset, size;
} mapping;

static void *map_and_remember(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                              size_t offset, size_t size, WAITS, cl_int *status)
{
    char *at =
        driver->clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, size, waits, list, event, status);
    if (at && blocking && offset && (flags & CL_MAP_WRITE) &&
        (memory_number(buffer, CL_MEM_FLAGS) & CL_MEM_USE_HOST_PTR)) {
        free(mapping.before);
        mapping.before = malloc(size);
        if (mapping.before)
            memcpy(mapping.before, at, size);
        mapping.buffer = buffer;
        mapping.at = at;
        mapping.offset = offset;
        mapping.size = size;
    }
    return at;
}

static cl_int unmap_to_start(cl_command_queue queue, cl_mem buffer, void *at, WAITS)
{
    if (mapping.before && mapping.buffer == buffer && mapping.at == at) {
        size_t shared = mapping.size > mapping.offset ? mapping.size - mapping.offset : 0;
        memmove(mapping.at - mapping.offset, at, mapping.size);
        memcpy(mapping.at + shared, mapping.before + shared, mapping.size - shared);
        free(mapping.before);
        mapping.before = NULL;
    }
    return driver->clEnqueueUnmapMemObject(queue, buffer, at, waits, list, event);
}
FAULT(unmap_writes_back_to_the_start)
{
    table->clEnqueueMapBuffer = map_and_remember;
    table->clEnqueueUnmapMemObject = unmap_to_start;
}

static bool pitches_fit_row(size_t width, size_t row, size_t slice)
{
    row = row ? row : width;
    return row >= width && slice % row == 0;
}

static cl_int write_row_linearly(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *to,
                                 const size_t *from, const size_t *region, size_t row, size_t slice,
                                 size_t host_row, size_t host_slice, const void *host, WAITS)
{
    if (to && from && region && host && region[0] && region[1] == 1 && region[2] == 1 &&
        !(to[1] | to[2] | from[1] | from[2]) && pitches_fit_row(region[0], row, slice) &&
        pitches_fit_row(region[0], host_row, host_slice))
        return driver->clEnqueueWriteBuffer(queue, buffer, blocking, to[0], region[0],
                                            (const char *)host + from[0], waits, list, event);
    return driver->clEnqueueWriteBufferRect(queue, buffer, blocking, to, from, region, row, slice, host_row,
                                            host_slice, host, waits, list, event);
}
FAULT(one_row_write_has_linear_event)
{
    table->clEnqueueWriteBufferRect = write_row_linearly;
}

static cl_int copy_to_first_layer(cl_command_queue queue, cl_mem from, cl_mem to, const size_t *source,
                                  const size_t *target, const size_t *region, WAITS)
{
    size_t first[3] = {0}, layers = 0;
    if (from != to && target && region && !target[2] && type_of(to) == CL_MEM_OBJECT_IMAGE1D_ARRAY) {
        driver->clGetImageInfo(to, CL_IMAGE_ARRAY_SIZE, sizeof layers, &layers, NULL);
        first[0] = target[0];
        if (target[1] < layers && region[1] <= layers - target[1])
            target = first;
    }
    return driver->clEnqueueCopyImage(queue, from, to, source, target, region, waits, list, event);
}
FAULT(row_array_copy_lands_in_first_layer)
{
    table->clEnqueueCopyImage = copy_to_first_layer;
}

static cl_int read_packed_layers(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *origin,
                                 const size_t *region, size_t row, size_t slice, void *host, WAITS)
{
    if (region && slice && type_of(image) == CL_MEM_OBJECT_IMAGE2D_ARRAY) {
        size_t pixel = 0;
        driver->clGetImageInfo(image, CL_IMAGE_ELEMENT_SIZE, sizeof pixel, &pixel, NULL);
        size_t packed = (row ? row : pixel * region[0]) * region[1];
        if (slice > packed)
            slice = packed;
    }
    return driver->clEnqueueReadImage(queue, image, blocking, origin, region, row, slice, host, waits, list,
                                      event);
}
FAULT(array_read_packs_its_layers)
{
    table->clEnqueueReadImage = read_packed_layers;
}

static cl_int build_with_old_options(cl_program program, cl_uint count, const cl_device_id *devices,
                                     const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                                     void *data)
{
    char old[4096] = "";
    cl_device_id all[16];
    if ((!options || !*options) &&
        driver->clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof all, (void *)all, NULL) == CL_SUCCESS &&
        driver->clGetProgramBuildInfo(program, all[0], CL_PROGRAM_BUILD_OPTIONS, sizeof old, old, NULL) ==
            CL_SUCCESS &&
        *old)
        options = old;
    return driver->clBuildProgram(program, count, devices, options, notify, data);
}
FAULT(rebuild_inherits_old_options)
{
    table->clBuildProgram = build_with_old_options;
}

static cl_int count_copied_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                                   cl_uint room, cl_image_format *formats, cl_uint *count)
{
    cl_int status = driver->clGetSupportedImageFormats(context, flags, type, room, formats, count);
    if (status == CL_SUCCESS && formats && count && *count > room)
        *count = room;
    return status;
}
FAULT(format_count_is_cut_to_the_room)
{
    table->clGetSupportedImageFormats = count_copied_formats;
}

static cl_int mark_any_context(cl_command_queue queue, WAITS)
{
    cl_int status = driver->clEnqueueMarkerWithWaitList(queue, waits, list, event);
    return status == CL_INVALID_CONTEXT ? driver->clEnqueueMarkerWithWaitList(queue, 0, NULL, event) : status;
}
FAULT(marker_accepts_foreign_events)
{
    table->clEnqueueMarkerWithWaitList = mark_any_context;
}

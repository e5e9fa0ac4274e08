/* The faults in API calls of tests/faults/blind2.py, which gives the mechanism of each. */
#include "tests/layer/layer.h"

static cl_int launch_flat(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                          const size_t *global, const size_t *local, cl_uint count, const cl_event *waits,
                          cl_event *event)
{
    if (dimensions == 3 && global && global[2] == 1 && (!local || local[2] == 1) && (!offset || !offset[2]))
        dimensions = 2;
    return driver->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, count, waits,
                                          event);
}

FAULT(flat_launch_loses_a_dimension)
{
    table->clEnqueueNDRangeKernel = launch_flat;
}

static cl_int fill_if_writable(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t width,
                               size_t offset, size_t size, cl_uint count, const cl_event *waits,
                               cl_event *event)
{
    bool valid = pattern && width && width <= 128 && !(width & (width - 1)) && !((offset | size) % width) &&
                 holds(buffer, offset, size) && can_wait(queue, count, waits);
    if (valid && (memory_number(buffer, CL_MEM_FLAGS) & CL_MEM_READ_ONLY))
        return CL_INVALID_OPERATION;
    return driver->clEnqueueFillBuffer(queue, buffer, pattern, width, offset, size, count, waits, event);
}

FAULT(fill_refuses_read_only_buffer)
{
    table->clEnqueueFillBuffer = fill_if_writable;
}

static cl_int write_linearly(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *origin,
                             const size_t *host_origin, const size_t *region, size_t row, size_t slice,
                             size_t host_row, size_t host_slice, const void *host, cl_uint count,
                             const cl_event *waits, cl_event *event)
{
    if (region && region[0] && (!row || row == region[0]) && (!host_row || host_row == region[0]) &&
        host_slice > region[0] * region[1] && host_slice % region[0] == 0)
        host_slice = 0;
    return driver->clEnqueueWriteBufferRect(queue, buffer, blocking, origin, host_origin, region, row, slice,
                                            host_row, host_slice, host, count, waits, event);
}

FAULT(tight_rows_hide_slice_padding)
{
    table->clEnqueueWriteBufferRect = write_linearly;
}

static void *map_whole_lines(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                             size_t offset, size_t size, cl_uint count, const cl_event *waits,
                             cl_event *event, cl_int *error)
{
    void *mapped =
        driver->clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, size, count, waits, event, error);
    size_t end = offset + size;
    size_t rest = -end % 64;
    const char zero = 0;
    if (mapped && flags == CL_MAP_WRITE_INVALIDATE_REGION && holds(buffer, end, rest))
        driver->clEnqueueFillBuffer(queue, buffer, &zero, 1, end, rest, count, waits, NULL);
    return mapped;
}

FAULT(invalidating_map_spoils_its_last_line)
{
    table->clEnqueueMapBuffer = map_whole_lines;
}

static cl_int copy_unless_siblings(cl_command_queue queue, cl_mem source, cl_mem target, size_t from,
                                   size_t to, size_t size, cl_uint count, const cl_event *waits,
                                   cl_event *event)
{
    if (parent_of(source) && parent_of(source) == parent_of(target) && holds(source, from, size) &&
        holds(target, to, size) && from < to + size && to < from + size && can_wait(queue, count, waits))
        return CL_MEM_COPY_OVERLAP;
    return driver->clEnqueueCopyBuffer(queue, source, target, from, to, size, count, waits, event);
}

FAULT(sibling_regions_seem_to_overlap)
{
    table->clEnqueueCopyBuffer = copy_unless_siblings;
}

static cl_int migrate_at_once(cl_command_queue queue, cl_uint objects, const cl_mem *memory,
                              cl_mem_migration_flags flags, cl_uint count, const cl_event *waits,
                              cl_event *event)
{
    if (!flags && can_wait(queue, count, waits))
        return driver->clEnqueueMigrateMemObjects(queue, objects, memory, flags, 0, NULL, event);
    return driver->clEnqueueMigrateMemObjects(queue, objects, memory, flags, count, waits, event);
}

FAULT(idle_migration_skips_wait_list)
{
    table->clEnqueueMigrateMemObjects = migrate_at_once;
}

static cl_int call_back_late(cl_event event, cl_int status,
                             void(CL_CALLBACK *notify)(cl_event, cl_int, void *), void *data)
{
    return driver->clSetEventCallback(event, status == CL_RUNNING ? CL_COMPLETE : status, notify, data);
}

FAULT(running_callback_reports_completion)
{
    table->clSetEventCallback = call_back_late;
}

static cl_int write_tall_slices(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *origin,
                                const size_t *region, size_t row, size_t slice, const void *host,
                                cl_uint count, const cl_event *waits, cl_event *event)
{
    if (region && !slice && type_of(image) == CL_MEM_OBJECT_IMAGE3D &&
        region[1] < image_number(image, CL_IMAGE_HEIGHT))
        slice = (row ? row : region[0] * image_number(image, CL_IMAGE_ELEMENT_SIZE)) *
                image_number(image, CL_IMAGE_HEIGHT);
    return driver->clEnqueueWriteImage(queue, image, blocking, origin, region, row, slice, host, count, waits,
                                       event);
}

FAULT(default_slice_pitch_spans_the_image)
{
    table->clEnqueueWriteImage = write_tall_slices;
}

static cl_int copy_to_first_slice(cl_command_queue queue, cl_mem source, cl_mem target, const size_t *from,
                                  const size_t *to, const size_t *region, cl_uint count,
                                  const cl_event *waits, cl_event *event)
{
    size_t flat[3] = {0};
    if (to && type_of(source) == CL_MEM_OBJECT_IMAGE2D && type_of(target) == CL_MEM_OBJECT_IMAGE3D &&
        to[2] < image_number(target, CL_IMAGE_DEPTH)) {
        memcpy(flat, to, 2 * sizeof *to);
        to = flat;
    }
    return driver->clEnqueueCopyImage(queue, source, target, from, to, region, count, waits, event);
}

FAULT(plane_is_copied_to_first_slice)
{
    table->clEnqueueCopyImage = copy_to_first_slice;
}

/* The last wide argument that this thread has set. */
static _Thread_local struct {
    cl_kernel kernel;
    cl_uint index;
    size_t size;
    char start[16];
} last;

static cl_int set_if_changed(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    bool wide = kernel && value && size > sizeof last.start;
    if (wide && kernel == last.kernel && index == last.index && size == last.size &&
        memcmp(value, last.start, sizeof last.start) == 0)
        return CL_SUCCESS;
    cl_int error = driver->clSetKernelArg(kernel, index, size, value);
    if (wide && !error) {
        last.kernel = kernel;
        last.index = index;
        last.size = size;
        memcpy(last.start, value, sizeof last.start);
    }
    return error;
}

static cl_int release_and_forget(cl_kernel kernel)
{
    if (kernel == last.kernel)
        last.kernel = NULL;
    return driver->clReleaseKernel(kernel);
}

FAULT(wide_argument_seems_unchanged)
{
    table->clSetKernelArg = set_if_changed;
    table->clReleaseKernel = release_and_forget;
}

static cl_int build_with_cut_definitions(cl_program program, cl_uint count, const cl_device_id *devices,
                                         const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                                         void *data)
{
    char *cut = options ? strdup(options) : NULL;
    for (char *at = cut; at && (at = strstr(at, "-D"));) {
        at += 2 + strspn(at + 2, " ");
        int signs = 0;
        for (; *at && *at != ' ' && *at != '"'; at++) {
            signs += *at == '=';
            if (signs > 1)
                *at = ' ';
        }
    }
    cl_int error = driver->clBuildProgram(program, count, devices, cut ? cut : options, notify, data);
    free(cut);
    return error;
}

FAULT(definition_ends_at_second_equals)
{
    table->clBuildProgram = build_with_cut_definitions;
}

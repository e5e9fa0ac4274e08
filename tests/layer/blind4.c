/* The faults of tests/faults/blind4.py that lie in API calls. That file names each one's mechanism. */
#include "tests/layer/layer.h"

static _Thread_local struct {
    cl_kernel kernel;
    cl_uint dimensions;
    size_t offset[3];
} last_launch;

static cl_int launch_with_stale_offset(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                       const size_t *offset, const size_t *global, const size_t *local,
                                       cl_uint waits, const cl_event *list, cl_event *event)
{
    bool stale = !offset && kernel == last_launch.kernel && dimensions == last_launch.dimensions;
    cl_int error = driver->clEnqueueNDRangeKernel(
        queue, kernel, dimensions, stale ? last_launch.offset : offset, global, local, waits, list, event);
    if (!error && offset && dimensions <= 3) {
        last_launch.kernel = kernel;
        last_launch.dimensions = dimensions;
        memcpy(last_launch.offset, offset, dimensions * sizeof *offset);
    }
    return error;
}

static cl_int release_launched_kernel(cl_kernel kernel)
{
    if (kernel == last_launch.kernel)
        last_launch.kernel = NULL;
    return driver->clReleaseKernel(kernel);
}

FAULT(null_offset_keeps_previous_launch)
{
    table->clEnqueueNDRangeKernel = launch_with_stale_offset;
    table->clReleaseKernel = release_launched_kernel;
}

static cl_int fill_from_next_word(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t width,
                                  size_t offset, size_t size, cl_uint waits, const cl_event *list,
                                  cl_event *event)
{
    size_t head = width == 2 && offset % 4 == 2 && size > 4 ? 2 : 0;
    return driver->clEnqueueFillBuffer(queue, buffer, pattern, width, offset + head, size - head, waits, list,
                                       event);
}

FAULT(short_fill_skips_unaligned_head)
{
    table->clEnqueueFillBuffer = fill_from_next_word;
}

static cl_int fill_with_cached_pattern(cl_command_queue queue, void *memory, const void *pattern,
                                       size_t width, size_t size, cl_uint waits, const cl_event *list,
                                       cl_event *event)
{
    static _Thread_local const void *cached_address;
    static _Thread_local size_t cached_width;
    static _Thread_local char cached[128];
    bool hit = pattern && pattern == cached_address && width == cached_width;
    cl_int error =
        driver->clEnqueueSVMMemFill(queue, memory, hit ? cached : pattern, width, size, waits, list, event);
    if (!error && !hit && pattern && width >= 16 && width <= sizeof cached) {
        cached_address = pattern;
        cached_width = width;
        memcpy(cached, pattern, width);
    }
    return error;
}

FAULT(svm_fill_caches_pattern_by_address)
{
    table->clEnqueueSVMMemFill = fill_with_cached_pattern;
}

static cl_int copy_unless_adjacent(cl_command_queue queue, cl_mem source, cl_mem target, size_t from,
                                   size_t to, size_t size, cl_uint waits, const cl_event *list,
                                   cl_event *event)
{
    if (queue && source == target && to < from && from - to == size && !waits == !list &&
        holds(source, from, size))
        return CL_MEM_COPY_OVERLAP;
    return driver->clEnqueueCopyBuffer(queue, source, target, from, to, size, waits, list, event);
}

FAULT(copy_to_adjacent_range_is_refused)
{
    table->clEnqueueCopyBuffer = copy_unless_adjacent;
}

static cl_int flags_without_host_access(cl_mem memory, cl_mem_info name, size_t room, void *value,
                                        size_t *size)
{
    cl_int error = driver->clGetMemObjectInfo(memory, name, room, value, size);
    if (!error && value && name == CL_MEM_FLAGS && type_of(memory) == CL_MEM_OBJECT_BUFFER &&
        parent_of(memory)) {
        cl_mem_flags inherited = 0;
        driver->clGetMemObjectInfo(parent_of(memory), name, sizeof inherited, &inherited, NULL);
        *(cl_mem_flags *)value &=
            ~(inherited & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS));
    }
    return error;
}

FAULT(sub_buffer_flags_omit_host_access)
{
    table->clGetMemObjectInfo = flags_without_host_access;
}

/* A new command takes a reference to its queue in PoCL, so a count that has not grown means there is none. */
static _Thread_local cl_command_queue flushed_queue;
static _Thread_local cl_uint flushed_references;

static cl_uint references_to(cl_command_queue queue)
{
    cl_uint count = 0;
    driver->clGetCommandQueueInfo(queue, CL_QUEUE_REFERENCE_COUNT, sizeof count, &count, NULL);
    return count;
}

static cl_int flush_and_remember(cl_command_queue queue)
{
    cl_int error = driver->clFlush(queue);
    flushed_queue = error ? NULL : queue;
    flushed_references = error ? 0 : references_to(queue);
    return error;
}

static cl_int finish_unless_flushed(cl_command_queue queue)
{
    bool nothing_new = queue && queue == flushed_queue && references_to(queue) == flushed_references;
    flushed_queue = NULL;
    return nothing_new ? CL_SUCCESS : driver->clFinish(queue);
}

FAULT(finish_after_flush_does_not_wait)
{
    table->clFlush = flush_and_remember;
    table->clFinish = finish_unless_flushed;
}

typedef void(CL_CALLBACK *event_callback)(cl_event, cl_int, void *);

static _Thread_local struct {
    cl_event event;
    cl_int status;
    event_callback function;
} last_callback;

static cl_int set_callback_once(cl_event event, cl_int status, event_callback function, void *data)
{
    if (event && event == last_callback.event && status == last_callback.status &&
        function == last_callback.function)
        return CL_SUCCESS;
    cl_int error = driver->clSetEventCallback(event, status, function, data);
    last_callback.event = error ? NULL : event;
    last_callback.status = status;
    last_callback.function = function;
    return error;
}

static cl_int release_event_with_callback(cl_event event)
{
    if (event == last_callback.event)
        last_callback.event = NULL;
    return driver->clReleaseEvent(event);
}

FAULT(repeated_callback_function_is_dropped)
{
    table->clSetEventCallback = set_callback_once;
    table->clReleaseEvent = release_event_with_callback;
}

static cl_int write_from_shifted_pointer(cl_command_queue queue, cl_mem image, cl_bool blocking,
                                         const size_t *origin, const size_t *region, size_t row, size_t slice,
                                         const void *host, cl_uint waits, const cl_event *list,
                                         cl_event *event)
{
    if (host && origin && row && type_of(image) == CL_MEM_OBJECT_IMAGE2D &&
        origin[0] < image_number(image, CL_IMAGE_WIDTH))
        host = (const char *)host + origin[0] * image_number(image, CL_IMAGE_ELEMENT_SIZE);
    return driver->clEnqueueWriteImage(queue, image, blocking, origin, region, row, slice, host, waits, list,
                                       event);
}

FAULT(image_write_offsets_host_pointer)
{
    table->clEnqueueWriteImage = write_from_shifted_pointer;
}

static cl_int read_from_unscaled_origin(cl_command_queue queue, cl_mem image, cl_bool blocking,
                                        const size_t *origin, const size_t *region, size_t row, size_t slice,
                                        void *host, cl_uint waits, const cl_event *list, cl_event *event)
{
    size_t moved[3];
    if (origin && region && type_of(image) == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
        size_t width = image_number(image, CL_IMAGE_WIDTH),
               pixel = image_number(image, CL_IMAGE_ELEMENT_SIZE);
        if (pixel && origin[0] < width && region[0] <= width - origin[0]) {
            memcpy(moved, origin, sizeof moved);
            moved[0] /= pixel;
            origin = moved;
        }
    }
    return driver->clEnqueueReadImage(queue, image, blocking, origin, region, row, slice, host, waits, list,
                                      event);
}

FAULT(buffer_image_read_origin_in_bytes)
{
    table->clEnqueueReadImage = read_from_unscaled_origin;
}

static cl_sampler sampler_from_zeroed_settings(cl_context context, const cl_sampler_properties *list,
                                               cl_int *error)
{
    cl_sampler sampler = driver->clCreateSamplerWithProperties(context, list, error);
    if (!sampler || !list || !list[0])
        return sampler;
    cl_addressing_mode addressing = CL_ADDRESS_CLAMP;
    cl_filter_mode filter = CL_FILTER_NEAREST;
    for (; list[0]; list += 2) {
        if (list[0] == CL_SAMPLER_ADDRESSING_MODE)
            addressing = (cl_addressing_mode)list[1];
        else if (list[0] == CL_SAMPLER_FILTER_MODE)
            filter = (cl_filter_mode)list[1];
        else
            return sampler;
    }
    driver->clReleaseSampler(sampler);
    return driver->clCreateSampler(context, CL_FALSE, addressing, filter, error);
}

FAULT(sampler_list_defaults_to_unnormalised)
{
    table->clCreateSamplerWithProperties = sampler_from_zeroed_settings;
}

/* The program's first kernel whose name starts with `prefix`, or NULL. */
static cl_kernel first_kernel(cl_program program, const char *prefix)
{
    size_t size = 0;
    if (driver->clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, 0, NULL, &size))
        return NULL;
    char *names = calloc(size + 1, 1);
    if (!names)
        return NULL;
    driver->clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, size, names, NULL);
    cl_kernel kernel = NULL;
    for (char *name = names; !kernel && name < names + size; name += strlen(name) + 1) {
        name[strcspn(name, ";")] = '\0';
        if (strncmp(name, prefix, strlen(prefix)) == 0)
            kernel = driver->clCreateKernel(program, name, NULL);
    }
    free(names);
    return kernel;
}

static cl_kernel create_kernel_by_prefix(cl_program program, const char *name, cl_int *error)
{
    cl_kernel right = driver->clCreateKernel(program, name, error);
    cl_kernel found = right ? first_kernel(program, name) : NULL;
    if (!found)
        return right;
    driver->clReleaseKernel(right);
    return found;
}

FAULT(kernel_lookup_matches_a_prefix)
{
    table->clCreateKernel = create_kernel_by_prefix;
}

static cl_int qualifier_without_implied_const(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name,
                                              size_t room, void *value, size_t *size)
{
    cl_int error = driver->clGetKernelArgInfo(kernel, index, name, room, value, size);
    if (!error && value && name == CL_KERNEL_ARG_TYPE_QUALIFIER) {
        cl_kernel_arg_address_qualifier space = 0;
        driver->clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space,
                                   NULL);
        if (space == CL_KERNEL_ARG_ADDRESS_CONSTANT)
            *(cl_kernel_arg_type_qualifier *)value &= ~(cl_kernel_arg_type_qualifier)CL_KERNEL_ARG_TYPE_CONST;
    }
    return error;
}

FAULT(constant_pointer_is_not_const)
{
    table->clGetKernelArgInfo = qualifier_without_implied_const;
}

static cl_int required_size_of_module(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                                      size_t room, void *value, size_t *size)
{
    cl_int error = driver->clGetKernelWorkGroupInfo(kernel, device, name, room, value, size);
    if (error || !value || name != CL_KERNEL_COMPILE_WORK_GROUP_SIZE)
        return error;
    cl_program program = NULL;
    driver->clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), (void *)&program, NULL);
    cl_kernel first = first_kernel(program, "");
    if (first) {
        size_t required[3] = {0};
        driver->clGetKernelWorkGroupInfo(first, device, name, sizeof required, required, NULL);
        if (required[0])
            memcpy(value, required, sizeof required);
        driver->clReleaseKernel(first);
    }
    return error;
}

FAULT(required_size_comes_from_first_kernel)
{
    table->clGetKernelWorkGroupInfo = required_size_of_module;
}

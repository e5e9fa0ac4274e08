/* The faults in API calls of tests/faults/blind1.py. */
#include "tests/layer/layer.h"

/* The slice pitch is the row pitch times the height, which a 1D array does not have (after clvk 888). */
static cl_int image_info(cl_mem image, cl_image_info name, size_t size, void *value, size_t *size_ret)
{
    cl_int status = driver->clGetImageInfo(image, name, size, value, size_ret);
    if (status == CL_SUCCESS && name == CL_IMAGE_SLICE_PITCH && value &&
        type_of(image) == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        memset(value, 0, sizeof(size_t));
    return status;
}

FAULT(row_array_has_no_slice_pitch)
{
    table->clGetImageInfo = image_info;
}

/* The host's default slice pitch comes from the region alone, not from its row pitch (after clvk 753). */
static cl_int read_rect(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *origin,
                        const size_t *host_origin, const size_t *region, size_t row, size_t slice,
                        size_t host_row, size_t host_slice, void *host, cl_uint waits, const cl_event *list,
                        cl_event *event)
{
    /* The driver takes only whole rows as a slice pitch, so the short slices are read one by one. */
    if (!origin || !host_origin || !region || !host || host_slice || host_row <= region[0] || region[2] < 2)
        return driver->clEnqueueReadBufferRect(queue, buffer, blocking, origin, host_origin, region, row,
                                               slice, host_row, host_slice, host, waits, list, event);
    size_t buffer_row = row ? row : region[0], buffer_slice = slice ? slice : buffer_row * region[1];
    const size_t plane[3] = {region[0], region[1], 1}, to[3] = {host_origin[0], host_origin[1], 0};
    cl_event previous = NULL;
    cl_int status = CL_SUCCESS;
    /* The last slice goes first: if the region is out of bounds, nothing has been read. */
    for (size_t z = region[2]; status == CL_SUCCESS && z-- > 0;) {
        const size_t from[3] = {origin[0], origin[1], origin[2] + z};
        char *start = (char *)host + (host_origin[2] + z) * region[0] * region[1];
        cl_event done = NULL;
        status = driver->clEnqueueReadBufferRect(queue, buffer, blocking, from, to, plane, row, buffer_slice,
                                                 host_row, 0, start, previous ? 1 : waits,
                                                 previous ? &previous : list, z ? &done : event);
        if (previous)
            driver->clReleaseEvent(previous);
        previous = done;
    }
    return status;
}

FAULT(default_host_slice_ignores_padding)
{
    table->clEnqueueReadBufferRect = read_rect;
}

/* A sub-buffer inherits its parent's host pointer without adding its origin. */
static cl_int memory_info(cl_mem memory, cl_mem_info name, size_t size, void *value, size_t *size_ret)
{
    cl_int status = driver->clGetMemObjectInfo(memory, name, size, value, size_ret);
    size_t origin = 0;
    if (status == CL_SUCCESS && name == CL_MEM_HOST_PTR && value && *(char **)value) {
        driver->clGetMemObjectInfo(memory, CL_MEM_OFFSET, sizeof origin, &origin, NULL);
        *(char **)value -= origin;
    }
    return status;
}

FAULT(sub_buffer_reports_parents_host_ptr)
{
    table->clGetMemObjectInfo = memory_info;
}

/* A fill at an offset never releases its buffer, so the destructor callbacks never run (after PoCL 419). */
static cl_int fill(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_size,
                   size_t offset, size_t size, cl_uint waits, const cl_event *list, cl_event *event)
{
    cl_int status =
        driver->clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size, waits, list, event);
    if (status == CL_SUCCESS && offset)
        driver->clRetainMemObject(buffer);
    return status;
}

FAULT(partial_fill_keeps_its_reference)
{
    table->clEnqueueFillBuffer = fill;
}

/* Copies of more than a mebibyte go to an engine that moves words, and the last bytes are forgotten. */
static cl_int copy(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
                   size_t size, cl_uint waits, const cl_event *list, cl_event *event)
{
    if (size > (size_t)1 << 20 && from != to && holds(from, from_offset, size) && holds(to, to_offset, size))
        size -= size % 4;
    return driver->clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, waits, list, event);
}

FAULT(large_copy_moves_whole_words)
{
    table->clEnqueueCopyBuffer = copy;
}

/* Where there are commands to wait for, pending user events, which have no queue, are missed (PoCL 201). */
static cl_int wait_for_commands(cl_uint count, const cl_event *events)
{
    cl_event *kept = count && events ? (cl_event *)calloc(count, sizeof(cl_event)) : NULL;
    cl_uint left = 0;
    cl_context first = NULL;
    bool valid = kept != NULL, commands = false;
    for (cl_uint i = 0; valid && i < count; i++) {
        cl_context context = NULL;
        cl_command_type type = 0;
        cl_int state = 0;
        valid = events[i] &&
                !driver->clGetEventInfo(events[i], CL_EVENT_CONTEXT, sizeof(cl_context), (void *)&context,
                                        NULL) &&
                !driver->clGetEventInfo(events[i], CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL) &&
                !driver->clGetEventInfo(events[i], CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state,
                                        NULL) &&
                (!first || context == first);
        first = context;
        commands |= type != CL_COMMAND_USER;
        if (type != CL_COMMAND_USER || state <= CL_COMPLETE)
            kept[left++] = events[i];
    }
    cl_int status =
        valid && commands ? driver->clWaitForEvents(left, kept) : driver->clWaitForEvents(count, events);
    free((void *)kept);
    return status;
}

FAULT(mixed_wait_skips_user_events)
{
    table->clWaitForEvents = wait_for_commands;
}

/* A callback for a state that has passed is called with the present state, not the one it was set for. */
static cl_int set_callback(cl_event event, cl_int type, void(CL_CALLBACK *notify)(cl_event, cl_int, void *),
                           void *data)
{
    cl_int state = CL_QUEUED;
    if (event && (type == CL_SUBMITTED || type == CL_RUNNING))
        driver->clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    return driver->clSetEventCallback(event, state == CL_COMPLETE ? CL_COMPLETE : type, notify, data);
}

FAULT(late_callback_gets_current_status)
{
    table->clSetEventCallback = set_callback;
}

/* The names of the kernels are listed without a check that there is an executable (clvk 774). */
static cl_int program_info(cl_program program, cl_program_info name, size_t size, void *value,
                           size_t *size_ret)
{
    cl_int status = driver->clGetProgramInfo(program, name, size, value, size_ret);
    if (status != CL_INVALID_PROGRAM_EXECUTABLE || name != CL_PROGRAM_KERNEL_NAMES || (value && !size))
        return status;
    if (value)
        *(char *)value = '\0';
    if (size_ret)
        *size_ret = 1;
    return CL_SUCCESS;
}

FAULT(unbuilt_program_lists_no_kernels)
{
    table->clGetProgramInfo = program_info;
}

/* The source of a program that is a compiled object already is parsed as IR, which fails (clvk 797). */
static cl_int compile(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                      cl_uint header_count, const cl_program *headers, const char **names,
                      void(CL_CALLBACK *notify)(cl_program, void *), void *data)
{
    cl_device_id device = NULL;
    cl_program_binary_type type = CL_PROGRAM_BINARY_TYPE_NONE;
    if (program &&
        !driver->clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof(cl_device_id), (void *)&device, NULL))
        driver->clGetProgramBuildInfo(program, device, CL_PROGRAM_BINARY_TYPE, sizeof type, &type, NULL);
    cl_int status = driver->clCompileProgram(program, count, devices, options, header_count, headers, names,
                                             notify, data);
    return status == CL_SUCCESS && type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT ? CL_COMPILE_PROGRAM_FAILURE
                                                                                  : status;
}

FAULT(second_compile_takes_source_for_ir)
{
    table->clCompileProgram = compile;
}

/* The size of a local argument is not checked for zero (clvk 811). Only such an argument takes one null byte.
 */
static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    cl_int status = driver->clSetKernelArg(kernel, index, size, value);
    if (status == CL_INVALID_ARG_SIZE && !size && !value && !driver->clSetKernelArg(kernel, index, 1, NULL))
        return CL_SUCCESS;
    return status;
}

FAULT(empty_local_argument_is_accepted)
{
    table->clSetKernelArg = set_argument;
}

/* The faults in calls of tests/faults/blind8.py, which names their mechanisms. */
#include "layer.h"

#include <stdio.h>

#include <pthread.h>

static size_t size_of(cl_mem memory)
{
    size_t size = 0;
    driver->clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof size, &size, NULL);
    return size;
}

static cl_context context_of(cl_command_queue queue)
{
    cl_context context = NULL;
    driver->clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
    return context;
}

static cl_int launch_whole_groups(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                  const size_t *offset, const size_t *global, const size_t *local,
                                  cl_uint waits, const cl_event *list, cl_event *event)
{
    size_t largest = 0;
    size_t whole = 0;
    if (queue && kernel && dimensions == 1 && global && !local && global[0] % 2 &&
        !driver->clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_WORK_GROUP_SIZE, sizeof largest, &largest,
                                          NULL) &&
        global[0] > largest)
        whole = global[0] / 64 * 64;
    return driver->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, whole ? &whole : global, local,
                                          waits, list, event);
}

FAULT(chosen_group_size_drops_remainder)
{
    table->clEnqueueNDRangeKernel = launch_whole_groups;
}

/* The bytes go to a scratch buffer, so that the command and its event stay those of a copy. */
static cl_int copy_between_buffers_only(cl_command_queue queue, cl_mem source, cl_mem target, size_t from,
                                        size_t to, size_t size, cl_uint waits, const cl_event *list,
                                        cl_event *event)
{
    cl_mem scratch = NULL;
    if (queue && source && source == target && type_of(target) == CL_MEM_OBJECT_BUFFER &&
        (from > to ? from - to : to - from) >= size)
        scratch = driver->clCreateBuffer(context_of(queue), 0, size_of(target), NULL, NULL);
    cl_int status = driver->clEnqueueCopyBuffer(queue, source, scratch ? scratch : target, from, to, size,
                                                waits, list, event);
    if (scratch)
        driver->clReleaseMemObject(scratch);
    return status;
}

FAULT(copy_within_a_buffer_is_skipped)
{
    table->clEnqueueCopyBuffer = copy_between_buffers_only;
}

struct destructor {
    cl_mem memory;
    void(CL_CALLBACK *call)(cl_mem, void *);
    void *data;
    struct destructor *next;
};

static struct destructor *destructors;
static pthread_mutex_t destructors_lock = PTHREAD_MUTEX_INITIALIZER;

static void CL_CALLBACK call_oldest_destructor(cl_mem memory, void *unused)
{
    (void)unused;
    pthread_mutex_lock(&destructors_lock);
    struct destructor **link = &destructors;
    while ((*link)->memory != memory)
        link = &(*link)->next;
    struct destructor *oldest = *link;
    *link = oldest->next;
    pthread_mutex_unlock(&destructors_lock);
    oldest->call(memory, oldest->data);
    free(oldest);
}

static cl_int append_destructor(cl_mem memory, void(CL_CALLBACK *call)(cl_mem, void *), void *data)
{
    struct destructor *newest = call ? malloc(sizeof *newest) : NULL;
    if (!newest)
        return driver->clSetMemObjectDestructorCallback(memory, call, data);
    cl_int status = driver->clSetMemObjectDestructorCallback(memory, call_oldest_destructor, NULL);
    if (status) {
        free(newest);
        return status;
    }
    *newest = (struct destructor){memory, call, data, NULL};
    pthread_mutex_lock(&destructors_lock);
    struct destructor **link = &destructors;
    while (*link)
        link = &(*link)->next;
    *link = newest;
    pthread_mutex_unlock(&destructors_lock);
    return CL_SUCCESS;
}

FAULT(destructors_run_oldest_first)
{
    table->clSetMemObjectDestructorCallback = append_destructor;
}

static cl_int read_to_a_nearer_row(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                   const size_t *origin, const size_t *host_origin, const size_t *region,
                                   size_t row, size_t slice, size_t host_row, size_t host_slice, void *host,
                                   cl_uint waits, const cl_event *list, cl_event *event)
{
    size_t moved[3] = {0};
    bool spread = host_origin && row && row < host_row;
    if (spread) {
        moved[0] = host_origin[0] + host_origin[1] * row;
        moved[2] = host_origin[2];
    }
    return driver->clEnqueueReadBufferRect(queue, buffer, blocking, origin, spread ? moved : host_origin,
                                           region, row, slice, host_row, host_slice, host, waits, list,
                                           event);
}

FAULT(rect_read_host_row_has_buffer_pitch)
{
    table->clEnqueueReadBufferRect = read_to_a_nearer_row;
}

static void *map_and_retain(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                            const size_t *origin, const size_t *region, size_t *row, size_t *slice,
                            cl_uint waits, const cl_event *list, cl_event *event, cl_int *status)
{
    void *mapped = driver->clEnqueueMapImage(queue, image, blocking, flags, origin, region, row, slice, waits,
                                             list, event, status);
    if (mapped && type_of(image) == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        driver->clRetainMemObject(image);
    return mapped;
}

FAULT(mapped_buffer_image_is_never_freed)
{
    table->clEnqueueMapImage = map_and_retain;
}

static cl_int set_one_error(cl_event event, cl_int status)
{
    return driver->clSetUserEventStatus(event, status < 0 ? -1 : status);
}

FAULT(user_event_error_becomes_minus_one)
{
    table->clSetUserEventStatus = set_one_error;
}

static cl_int report_pending_times(cl_event event, cl_profiling_info name, size_t room, void *value,
                                   size_t *size)
{
    cl_int status = driver->clGetEventProfilingInfo(event, name, room, value, size);
    if (status != CL_PROFILING_INFO_NOT_AVAILABLE || name < CL_PROFILING_COMMAND_QUEUED ||
        name > CL_PROFILING_COMMAND_COMPLETE || !value || room < sizeof(cl_ulong))
        return status;
    cl_command_queue queue = NULL;
    cl_command_queue_properties properties = 0;
    driver->clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), &queue, NULL);
    if (queue)
        driver->clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    if (!(properties & CL_QUEUE_PROFILING_ENABLE))
        return status;
    memset(value, 0, sizeof(cl_ulong));
    if (size)
        *size = sizeof(cl_ulong);
    return CL_SUCCESS;
}

FAULT(pending_command_has_profiling_times)
{
    table->clGetEventProfilingInfo = report_pending_times;
}

static cl_int report_no_libraries(cl_program program, cl_device_id device, cl_program_build_info name,
                                  size_t room, void *value, size_t *size)
{
    cl_int status = driver->clGetProgramBuildInfo(program, device, name, room, value, size);
    cl_program_binary_type *type = value;
    if (!status && name == CL_PROGRAM_BINARY_TYPE && type && *type == CL_PROGRAM_BINARY_TYPE_LIBRARY)
        *type = CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
    return status;
}

FAULT(library_reports_compiled_object)
{
    table->clGetProgramBuildInfo = report_no_libraries;
}

static cl_program believe_zero_lengths(cl_context context, cl_uint count, const char **strings,
                                       const size_t *lengths, cl_int *status)
{
    const char **kept = count && strings && lengths ? (const char **)calloc(count, sizeof *kept) : NULL;
    for (cl_uint i = 0; kept && i < count; i++)
        kept[i] = strings[i] && !lengths[i] ? "" : strings[i];
    cl_program program =
        driver->clCreateProgramWithSource(context, count, kept ? kept : strings, lengths, status);
    free((void *)kept);
    return program;
}

FAULT(zero_source_length_means_empty)
{
    table->clCreateProgramWithSource = believe_zero_lengths;
}

static bool is_global_pointer(cl_kernel kernel, cl_uint index)
{
    cl_kernel_arg_address_qualifier space = 0;
    cl_kernel_arg_access_qualifier access = 0;
    driver->clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL);
    driver->clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER, sizeof access, &access, NULL);
    return space == CL_KERNEL_ARG_ADDRESS_GLOBAL && access == CL_KERNEL_ARG_ACCESS_NONE;
}

static cl_int store_no_null(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    if (kernel && !value && size == sizeof(cl_mem) && is_global_pointer(kernel, index))
        return CL_SUCCESS;
    return driver->clSetKernelArg(kernel, index, size, value);
}

/* The driver says what an argument is only if it was asked to keep that. */
static cl_int build_with_argument_info(cl_program program, cl_uint count, const cl_device_id *devices,
                                       const char *options, void(CL_CALLBACK *notify)(cl_program, void *),
                                       void *data)
{
    char *more;
    if (asprintf(&more, "%s -cl-kernel-arg-info", options ? options : "") < 0)
        return CL_OUT_OF_HOST_MEMORY;
    cl_int status = driver->clBuildProgram(program, count, devices, more, notify, data);
    free(more);
    return status;
}

FAULT(null_argument_keeps_previous_buffer)
{
    table->clBuildProgram = build_with_argument_info;
    table->clSetKernelArg = store_no_null;
}

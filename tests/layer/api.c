/* Faults in queries, error checks, reference counts and programs. */
#include "tests/layer/layer.h"

static cl_int small_printf_buffer(cl_device_id device, cl_device_info name, size_t size, void *value,
                                  size_t *needed)
{
    cl_int status = driver->clGetDeviceInfo(device, name, size, value, needed);
    if (status == CL_SUCCESS && value && name == CL_DEVICE_PRINTF_BUFFER_SIZE)
        *(size_t *)value = 65536;
    return status;
}

FAULT(printf_buffer_below_minimum)
{
    table->clGetDeviceInfo = small_printf_buffer;
}

static cl_int one_extension_less(cl_device_id device, cl_device_info name, size_t size, void *value,
                                 size_t *needed)
{
    cl_int status = driver->clGetDeviceInfo(device, name, size, value, needed);
    if (status == CL_SUCCESS && value && name == CL_DEVICE_EXTENSIONS_WITH_VERSION)
        ((cl_name_version *)value)[1] = ((cl_name_version *)value)[0];
    return status;
}

FAULT(extension_lists_differ)
{
    table->clGetDeviceInfo = one_extension_less;
}

static cl_int size_without_null(cl_kernel kernel, cl_kernel_info name, size_t size, void *value,
                                size_t *needed)
{
    cl_int status = driver->clGetKernelInfo(kernel, name, size, value, needed);
    if (status == CL_SUCCESS && needed && name == CL_KERNEL_FUNCTION_NAME)
        --*needed;
    return status;
}

FAULT(name_size_omits_null)
{
    table->clGetKernelInfo = size_without_null;
}

static cl_int no_offset(cl_mem memory, cl_mem_info name, size_t size, void *value, size_t *needed)
{
    cl_int status = driver->clGetMemObjectInfo(memory, name, size, value, needed);
    if (status == CL_SUCCESS && value && name == CL_MEM_OFFSET)
        *(size_t *)value = 0;
    return status;
}

FAULT(sub_buffer_offset_zero)
{
    table->clGetMemObjectInfo = no_offset;
}

static cl_int ignore_room(cl_command_queue queue, cl_command_queue_info name, size_t size, void *value,
                          size_t *needed)
{
    return driver->clGetCommandQueueInfo(queue, name, size + 1, value, needed);
}

FAULT(queue_query_ignores_room)
{
    table->clGetCommandQueueInfo = ignore_room;
}

static cl_mem general_error(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status)
{
    cl_mem buffer = driver->clCreateBuffer(context, flags, size, host, status);
    if (status && *status == CL_INVALID_BUFFER_SIZE)
        *status = CL_INVALID_VALUE;
    return buffer;
}

FAULT(buffer_size_error_wrong)
{
    table->clCreateBuffer = general_error;
}

static cl_int tolerate_overlap(cl_command_queue queue, cl_mem source, cl_mem target, size_t from, size_t to,
                               size_t size, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    cl_int status =
        driver->clEnqueueCopyBuffer(queue, source, target, from, to, size, wait_count, waits, event);
    return status == CL_MEM_COPY_OVERLAP ? CL_SUCCESS : status;
}

FAULT(overlap_accepted)
{
    table->clEnqueueCopyBuffer = tolerate_overlap;
}

static cl_int retain_twice(cl_event event)
{
    driver->clRetainEvent(event);
    return driver->clRetainEvent(event);
}

FAULT(event_retained_twice)
{
    table->clRetainEvent = retain_twice;
}

static cl_int call_at_once(cl_mem memory, void(CL_CALLBACK *callback)(cl_mem, void *), void *data)
{
    callback(memory, data);
    return CL_SUCCESS;
}

FAULT(destructor_called_early)
{
    table->clSetMemObjectDestructorCallback = call_at_once;
}

static cl_kernel share_kernel(cl_kernel kernel, cl_int *status)
{
    *status = driver->clRetainKernel(kernel);
    return kernel;
}

FAULT(clone_shares_arguments)
{
    table->clCloneKernel = share_kernel;
}

static cl_program ignore_lengths(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *status)
{
    size_t longer[8] = {0};
    for (size_t i = 0; lengths && i < count && count <= 8; i++)
        longer[i] = lengths[i] + (lengths[i] && strings[i][lengths[i]]);
    return driver->clCreateProgramWithSource(context, count, strings,
                                             lengths && count <= 8 ? longer : lengths, status);
}

FAULT(source_length_off_by_one)
{
    table->clCreateProgramWithSource = ignore_lengths;
}

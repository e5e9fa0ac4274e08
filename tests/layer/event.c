/* Faults in waiting, callbacks and profiling. */
#include "tests/layer/layer.h"

static cl_int write_with_short_list(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                                    size_t size, const void *host, WAITS)
{
    return driver->clEnqueueWriteBuffer(queue, buffer, blocking, offset, size, host, waits > 32 ? 32 : waits,
                                        list, event);
}

FAULT(wait_list_cut_at_32)
{
    table->clEnqueueWriteBuffer = write_with_short_list;
}

static cl_int fill_at_once(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_size,
                           size_t offset, size_t size, WAITS)
{
    return driver->clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size,
                                       waits - (waits > 1), list, event);
}

FAULT(fill_ignores_its_last_event)
{
    table->clEnqueueFillBuffer = fill_at_once;
}

static cl_int barrier_as_marker(cl_command_queue queue, WAITS)
{
    return driver->clEnqueueMarkerWithWaitList(queue, waits, list, event);
}

FAULT(barrier_is_only_a_marker)
{
    table->clEnqueueBarrierWithWaitList = barrier_as_marker;
}

static cl_int marker_without_list(cl_command_queue queue, WAITS)
{
    (void)waits, (void)list;
    return driver->clEnqueueMarkerWithWaitList(queue, 0, NULL, event);
}

FAULT(marker_ignores_its_list)
{
    table->clEnqueueMarkerWithWaitList = marker_without_list;
}

typedef void CL_CALLBACK notice(cl_event, cl_int, void *);

static cl_int call_back_at_once(cl_event event, cl_int status, notice *notify, void *data)
{
    if (status != CL_COMPLETE)
        return driver->clSetEventCallback(event, status, notify, data);
    notify(event, status, data);
    return CL_SUCCESS;
}

FAULT(callback_comes_early)
{
    table->clSetEventCallback = call_back_at_once;
}

static cl_int call_back_twice_if_late(cl_event event, cl_int status, notice *notify, void *data)
{
    cl_int state = CL_QUEUED;
    driver->clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    if (state == CL_COMPLETE)
        notify(event, status, data);
    return driver->clSetEventCallback(event, status, notify, data);
}

FAULT(late_callback_comes_twice)
{
    table->clSetEventCallback = call_back_twice_if_late;
}

static cl_int profile_without_submit(cl_event event, cl_profiling_info name, size_t size, void *value,
                                     size_t *size_out)
{
    cl_command_type type = 0;
    driver->clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);
    cl_int status = driver->clGetEventProfilingInfo(event, name, size, value, size_out);
    if (!status && value && name == CL_PROFILING_COMMAND_SUBMIT && type == CL_COMMAND_COPY_BUFFER_RECT)
        memset(value, 0, sizeof(cl_ulong));
    return status;
}

FAULT(rect_copy_has_no_submit_time)
{
    table->clGetEventProfilingInfo = profile_without_submit;
}

static cl_int describe_fill_as_write(cl_event event, cl_event_info name, size_t size, void *value,
                                     size_t *size_out)
{
    cl_int status = driver->clGetEventInfo(event, name, size, value, size_out);
    if (!status && value && name == CL_EVENT_COMMAND_TYPE &&
        *(cl_command_type *)value == CL_COMMAND_FILL_BUFFER)
        *(cl_command_type *)value = CL_COMMAND_WRITE_BUFFER;
    return status;
}

FAULT(fill_event_says_write)
{
    table->clGetEventInfo = describe_fill_as_write;
}

static cl_int write_unless_ring_is_full(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                        size_t offset, size_t size, const void *host, cl_uint waits,
                                        const cl_event *list, cl_event *event)
{
    static _Thread_local unsigned pending;
    pending = blocking || event ? 0 : pending + 1;
    return pending == 1024 ? CL_SUCCESS
                           : driver->clEnqueueWriteBuffer(queue, buffer, blocking, offset, size, host, waits,
                                                          list, event);
}

FAULT(full_ring_drops_a_write)
{
    table->clEnqueueWriteBuffer = write_unless_ring_is_full;
}

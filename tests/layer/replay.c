/* Faults that a reproducer shows only if it repeats more than plain calls on one thread. */
#include "tests/layer/layer.h"

#include <stdatomic.h>
#include <unistd.h>

static cl_int wait_alone(cl_uint count, const cl_event *events)
{
    static atomic_int waiting;
    if (waiting++)
        abort();
    usleep(20000);
    cl_int status = driver->clWaitForEvents(count, events);
    waiting--;
    return status;
}

FAULT(two_waiting_threads_crash)
{
    table->clWaitForEvents = wait_alone;
}

static cl_int run_without_buffers(cl_command_queue queue, void(CL_CALLBACK *function)(void *),
                                  void *arguments, size_t size, cl_uint count, const cl_mem *buffers,
                                  const void **places, cl_uint wait_count, const cl_event *wait_list,
                                  cl_event *event)
{
    if (count && memcmp(places[0], buffers, sizeof *buffers) == 0)
        return CL_INVALID_MEM_OBJECT;
    return driver->clEnqueueNativeKernel(queue, function, arguments, size, count, buffers, places, wait_count,
                                         wait_list, event);
}

FAULT(native_kernel_refuses_buffers)
{
    table->clEnqueueNativeKernel = run_without_buffers;
}

static cl_int tell_own_pointer(cl_mem memory, cl_mem_info name, size_t size, void *value, size_t *needed)
{
    static char own;
    cl_int status = driver->clGetMemObjectInfo(memory, name, size, value, needed);
    if (status == CL_SUCCESS && name == CL_MEM_HOST_PTR && value)
        *(void **)value = &own;
    return status;
}

FAULT(host_pointer_is_the_drivers_own)
{
    table->clGetMemObjectInfo = tell_own_pointer;
}

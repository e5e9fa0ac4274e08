#include "opencl/kernel.h"

cl_kernel kernel_create(struct session *session, cl_program program, const char *name)
{
    return CL_CREATE(session, OWN_KERNEL, clCreateKernel(program, name, &session->status));
}

struct kernel_limits kernel_limits(struct session *session, cl_kernel kernel)
{
    const struct device *device = session->device;
    struct kernel_limits limits = {0};
    cl_ulong used = 0;
    CL_CHECK(session, clGetKernelWorkGroupInfo(kernel, device->id, CL_KERNEL_WORK_GROUP_SIZE, sizeof(size_t),
                                               &limits.max_group_size, NULL));
    CL_CHECK(session,
             clGetKernelWorkGroupInfo(kernel, device->id, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE,
                                      sizeof(size_t), &limits.preferred_multiple, NULL));
    CL_CHECK(session, clGetKernelWorkGroupInfo(kernel, device->id, CL_KERNEL_LOCAL_MEM_SIZE, sizeof used,
                                               &used, NULL));
    if (limits.max_group_size == 0)
        session_leave(session, TROUBLE_REFUSED,
                      "clGetKernelWorkGroupInfo gave a CL_KERNEL_WORK_GROUP_SIZE of 0");
    limits.max_line_size =
        limits.max_group_size < device->max_item_sizes[0] ? limits.max_group_size : device->max_item_sizes[0];
    limits.free_local_memory = used < device->local_memory ? device->local_memory - used : 0;
    return limits;
}

void kernel_set(struct session *session, cl_kernel kernel, const struct argument *arguments, size_t count)
{
    for (cl_uint i = 0; i < count; i++)
        CL_CHECK(session, clSetKernelArg(kernel, i, arguments[i].size, arguments[i].value));
}

struct range range_covering(size_t items, size_t local_size)
{
    size_t global = local_size ? (items + local_size - 1) / local_size * local_size : items;
    return (struct range){.dimensions = 1, .global = {global}, .local = {local_size}};
}

static void enqueue(struct session *session, cl_command_queue queue, cl_kernel kernel,
                    const struct range *range, cl_uint wait_count, const cl_event *wait_list, cl_event *event)
{
    bool shifted = range->offset[0] || range->offset[1] || range->offset[2];
    CL_CHECK(session, clEnqueueNDRangeKernel(queue, kernel, range->dimensions, shifted ? range->offset : NULL,
                                             range->global, range->local[0] ? range->local : NULL, wait_count,
                                             wait_count ? wait_list : NULL, event));
}

void kernel_launch(struct session *session, cl_kernel kernel, struct range range)
{
    enqueue(session, session->queue, kernel, &range, 0, NULL, NULL);
}

cl_event kernel_launch_after(struct session *session, cl_command_queue queue, cl_kernel kernel,
                             struct range range, cl_uint wait_count, const cl_event *wait_list)
{
    cl_event event = NULL;
    enqueue(session, queue, kernel, &range, wait_count, wait_list, &event);
    return session_own(session, OWN_EVENT, event);
}

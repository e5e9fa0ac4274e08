/* Faults in launches and kernel arguments. */
#include "tests/layer/layer.h"

static void (*distort)(cl_uint dimensions, size_t *offset, size_t *global, const size_t *local);

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *offset,
                     const size_t *global, const size_t *local, cl_uint wait_count, const cl_event *wait_list,
                     cl_event *event)
{
    size_t offsets[3] = {0}, sizes[3] = {1, 1, 1};
    for (cl_uint axis = 0; axis < dimensions && axis < 3; axis++) {
        offsets[axis] = offset ? offset[axis] : 0;
        sizes[axis] = global[axis];
    }
    distort(dimensions, offsets, sizes, local);
    return driver->clEnqueueNDRangeKernel(queue, kernel, dimensions, offsets, sizes, local, wait_count,
                                          wait_list, event);
}

static void drop_depth_offset(cl_uint dimensions, size_t *offset, size_t *global, const size_t *local)
{
    (void)dimensions, (void)global, (void)local;
    offset[2] = 0;
}

static void narrow_offset(cl_uint dimensions, size_t *offset, size_t *global, const size_t *local)
{
    (void)dimensions, (void)global, (void)local;
    offset[0] = (cl_uint)offset[0];
}

static void cap_rows_of_groups(cl_uint dimensions, size_t *offset, size_t *global, const size_t *local)
{
    (void)offset;
    if (local && dimensions > 1 && global[1] > 65535 * local[1])
        global[1] = 65535 * local[1];
}

FAULT(depth_offset_dropped)
{
    distort = drop_depth_offset;
    table->clEnqueueNDRangeKernel = launch;
}

FAULT(offset_in_32_bits)
{
    distort = narrow_offset;
    table->clEnqueueNDRangeKernel = launch;
}

FAULT(group_rows_in_16_bits)
{
    distort = cap_rows_of_groups;
    table->clEnqueueNDRangeKernel = launch;
}

static cl_int set_first_256_bytes(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    if (!value || size <= 256)
        return driver->clSetKernelArg(kernel, index, size, value);
    void *copy = memcpy(calloc(size, 1), value, 256);
    cl_int status = driver->clSetKernelArg(kernel, index, size, copy);
    free(copy);
    return status;
}

FAULT(long_argument_cut)
{
    table->clSetKernelArg = set_first_256_bytes;
}

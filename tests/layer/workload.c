/* Faults in the commands that the workloads rely on. */
#include "tests/layer/layer.h"

static cl_int copy_image_at_once(cl_command_queue queue, cl_mem source, cl_mem target, const size_t *from,
                                 const size_t *to, const size_t *region, cl_uint wait_count,
                                 const cl_event *waits, cl_event *event)
{
    (void)wait_count, (void)waits;
    return driver->clEnqueueCopyImage(queue, source, target, from, to, region, 0, NULL, event);
}

FAULT(image_copy_ignores_wait_list)
{
    table->clEnqueueCopyImage = copy_image_at_once;
}

static cl_int copy_image_to_left_edge(cl_command_queue queue, cl_mem source, cl_mem target,
                                      const size_t *from, const size_t *to, const size_t *region,
                                      cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    const size_t moved[3] = {to[0] % 4, to[1], to[2]};
    return driver->clEnqueueCopyImage(queue, source, target, from, moved, region, wait_count, waits, event);
}

FAULT(image_copy_wraps_column)
{
    table->clEnqueueCopyImage = copy_image_to_left_edge;
}

static cl_int copy_rectangle_to_word(cl_command_queue queue, cl_mem source, cl_mem target, const size_t *from,
                                     const size_t *to, const size_t *region, size_t source_row,
                                     size_t source_slice, size_t target_row, size_t target_slice,
                                     cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    const size_t moved[3] = {to[0] / 4 * 4, to[1], to[2]};
    return driver->clEnqueueCopyBufferRect(queue, source, target, from, moved, region, source_row,
                                           source_slice, target_row, target_slice, wait_count, waits, event);
}

FAULT(rectangle_copy_rounds_origin)
{
    table->clEnqueueCopyBufferRect = copy_rectangle_to_word;
}

static cl_int copy_one_word_more(cl_command_queue queue, cl_mem source, cl_mem target, size_t from, size_t to,
                                 size_t size, cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    return driver->clEnqueueCopyBuffer(queue, source, target, from, to, size + (size % 64 ? 4 : 0),
                                       wait_count, waits, event);
}

FAULT(buffer_copy_overruns_odd_size)
{
    table->clEnqueueCopyBuffer = copy_one_word_more;
}

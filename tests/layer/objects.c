/* What the faults ask the driver, so that each spoils only valid calls of its own narrow kind. */
#include "tests/layer/layer.h"

size_t memory_number(cl_mem memory, cl_mem_info name)
{
    cl_ulong value = 0;
    driver->clGetMemObjectInfo(memory, name, sizeof value, &value, NULL);
    return value;
}

size_t image_number(cl_mem image, cl_image_info name)
{
    size_t value = 0;
    driver->clGetImageInfo(image, name, sizeof value, &value, NULL);
    return value;
}

cl_mem_object_type type_of(cl_mem memory)
{
    return (cl_mem_object_type)memory_number(memory, CL_MEM_TYPE);
}

cl_mem parent_of(cl_mem memory)
{
    cl_mem parent = NULL;
    driver->clGetMemObjectInfo(memory, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), (void *)&parent, NULL);
    return parent;
}

bool holds(cl_mem buffer, size_t offset, size_t size)
{
    size_t total = memory_number(buffer, CL_MEM_SIZE);
    return size > 0 && offset <= total && size <= total - offset;
}

bool can_wait(cl_command_queue queue, cl_uint waits, const cl_event *list)
{
    cl_context context = NULL;
    if ((waits == 0) != (list == NULL) ||
        driver->clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), (void *)&context, NULL))
        return false;
    for (cl_uint i = 0; i < waits; i++) {
        cl_context other = NULL;
        driver->clGetEventInfo(list[i], CL_EVENT_CONTEXT, sizeof(cl_context), (void *)&other, NULL);
        if (other != context)
            return false;
    }
    return true;
}

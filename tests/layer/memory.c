/* Faults in the commands on buffers and shared virtual memory. */
#include "tests/layer/layer.h"

static cl_int fill_folded(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_size,
                          size_t offset, size_t size, WAITS)
{
    return driver->clEnqueueFillBuffer(queue, buffer, pattern, pattern_size == 128 ? 64 : pattern_size,
                                       offset, size, waits, list, event);
}

FAULT(fill_largest_pattern_halved)
{
    table->clEnqueueFillBuffer = fill_folded;
}

static cl_int copy_without_tail(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                                size_t to_offset, size_t size, WAITS)
{
    size -= size > 256 && from_offset % 4 && size % 4 == 3;
    return driver->clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, waits, list, event);
}

FAULT(unaligned_copy_loses_a_byte)
{
    table->clEnqueueCopyBuffer = copy_without_tail;
}

static cl_int read_with_tight_slices(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                     const size_t *origin, const size_t *host_origin, const size_t *region,
                                     size_t row, size_t slice, size_t host_row, size_t host_slice, void *host,
                                     WAITS)
{
    (void)host_slice;
    return driver->clEnqueueReadBufferRect(queue, buffer, blocking, origin, host_origin, region, row, slice,
                                           host_row, 0, host, waits, list, event);
}

FAULT(rect_ignores_host_slice_pitch)
{
    table->clEnqueueReadBufferRect = read_with_tight_slices;
}

static cl_int read_whole_words(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                               size_t size, void *host, WAITS)
{
    size += offset > 0 && size % 16 == 15 && offset % 16 == 0;
    size_t total = 0;
    driver->clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof total, &total, NULL);
    size -= offset + size > total;
    return driver->clEnqueueReadBuffer(queue, buffer, blocking, offset, size, host, waits, list, event);
}

FAULT(read_overruns_by_a_byte)
{
    table->clEnqueueReadBuffer = read_whole_words;
}

static cl_mem sub_buffer_with_short_origin(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type,
                                           const void *info, cl_int *status)
{
    cl_buffer_region region = *(const cl_buffer_region *)info;
    region.origin &= ((size_t)1 << 26) - 1;
    return driver->clCreateSubBuffer(buffer, flags, type, &region, status);
}

FAULT(sub_buffer_origin_truncated)
{
    table->clCreateSubBuffer = sub_buffer_with_short_origin;
}

static void *map_discarding(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                            size_t offset, size_t size, WAITS, cl_int *status)
{
    char *mapped =
        driver->clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, size, waits, list, event, status);
    if (mapped && blocking && flags == CL_MAP_WRITE)
        mapped[size - 1] = 0;
    return mapped;
}

FAULT(map_for_writing_loses_contents)
{
    table->clEnqueueMapBuffer = map_discarding;
}

static cl_mem create_copying(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *status)
{
    if (flags & CL_MEM_USE_HOST_PTR && (size_t)host % 64)
        flags ^= CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;
    return driver->clCreateBuffer(context, flags, size, host, status);
}

FAULT(unaligned_host_pointer_copied)
{
    table->clCreateBuffer = create_copying;
}

static cl_int migrate_forgetting(cl_command_queue queue, cl_uint objects, const cl_mem *memories,
                                 cl_mem_migration_flags flags, WAITS)
{
    if (flags & CL_MIGRATE_MEM_OBJECT_HOST)
        driver->clEnqueueFillBuffer(queue, *memories, "", 1, 0, 1, waits, list, NULL);
    return driver->clEnqueueMigrateMemObjects(queue, objects, memories, flags, waits, list, event);
}

FAULT(migration_to_host_loses_a_byte)
{
    table->clEnqueueMigrateMemObjects = migrate_forgetting;
}

static cl_int set_aligned_pointer(cl_kernel kernel, cl_uint index, const void *pointer)
{
    return driver->clSetKernelArgSVMPointer(kernel, index, (const char *)pointer - (size_t)pointer % 2);
}

FAULT(svm_argument_aligned_down)
{
    table->clSetKernelArgSVMPointer = set_aligned_pointer;
}

static cl_int migrate_losing_the_third(cl_command_queue queue, cl_uint count, const cl_mem *objects,
                                       cl_mem_migration_flags flags, cl_uint waits, const cl_event *list,
                                       cl_event *event)
{
    if (count > 2 && objects)
        driver->clEnqueueFillBuffer(queue, objects[2], "", 1, 0, 4, waits, list, NULL);
    return driver->clEnqueueMigrateMemObjects(queue, count, objects, flags, waits, list, event);
}

FAULT(migration_loses_the_third_object)
{
    table->clEnqueueMigrateMemObjects = migrate_losing_the_third;
}

static cl_int write_in_place_from_elsewhere(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                            size_t offset, size_t size, const void *host, cl_uint waits,
                                            const cl_event *list, cl_event *event)
{
    const char *own = NULL;
    driver->clGetMemObjectInfo(buffer, CL_MEM_HOST_PTR, sizeof own, (void *)&own, NULL);
    return driver->clEnqueueWriteBuffer(queue, buffer, blocking, offset, size,
                                        own && host == own + offset && offset >= size - 1 ? own + 1 : host,
                                        waits, list, event);
}

FAULT(write_in_place_has_a_wrong_source)
{
    table->clEnqueueWriteBuffer = write_in_place_from_elsewhere;
}

static cl_int free_only_two(cl_command_queue queue, cl_uint count, void *pointers[],
                            void(CL_CALLBACK *notify)(cl_command_queue, cl_uint, void *[], void *),
                            void *data, cl_uint waits, const cl_event *list, cl_event *event)
{
    return driver->clEnqueueSVMFree(queue, count > 2 ? 2 : count, pointers, notify, data, waits, list, event);
}

FAULT(svm_free_takes_two_pointers)
{
    table->clEnqueueSVMFree = free_only_two;
}

static void *allocate_without_default_flags(cl_context context, cl_svm_mem_flags flags, size_t size,
                                            cl_uint alignment)
{
    return flags ? driver->clSVMAlloc(context, flags, size, alignment) : NULL;
}

FAULT(svm_allocation_needs_flags)
{
    table->clSVMAlloc = allocate_without_default_flags;
}

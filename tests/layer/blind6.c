/* The faults in API calls of tests/faults/blind6.py. */
#include "tests/layer/layer.h"

#define GET(call, object, name, value)                                                                       \
    (driver->call(object, name, sizeof(value), &(value), NULL) == CL_SUCCESS)

enum { SLOTS = 64 };

/* The required size is compared in x and y alone, and the launch uses the compiled one (after clvk 283). */
static cl_int launch_at_required_depth(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                       const size_t *offset, const size_t *global, const size_t *local, WAITS)
{
    size_t required[3] = {0};
    if (dimensions == 3 && local &&
        !driver->clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required,
                                          required, NULL) &&
        required[0] && required[0] == local[0] && required[1] == local[1])
        local = required;
    return driver->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits, list,
                                          event);
}

FAULT(required_depth_is_not_checked)
{
    table->clEnqueueNDRangeKernel = launch_at_required_depth;
}

/* An unaligned map for reading returns a staging copy, not the application's memory (after clvk 190). */
static _Thread_local struct {
    void *copy, *real;
} staged;

static void *map_through_staging(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                                 size_t offset, size_t size, WAITS, cl_int *error)
{
    void *real =
        driver->clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, size, waits, list, event, error);
    cl_mem_flags kind = 0;
    if (!real || staged.copy || !blocking || flags != CL_MAP_READ || offset % 16 == 0 ||
        !GET(clGetMemObjectInfo, buffer, CL_MEM_FLAGS, kind) || !(kind & CL_MEM_USE_HOST_PTR))
        return real;
    staged.real = real;
    staged.copy = malloc(size);
    return staged.copy ? memcpy(staged.copy, real, size) : real;
}

static cl_int unmap_staging(cl_command_queue queue, cl_mem memory, void *pointer, WAITS)
{
    bool is_staged = pointer && pointer == staged.copy;
    cl_int error =
        driver->clEnqueueUnmapMemObject(queue, memory, is_staged ? staged.real : pointer, waits, list, event);
    if (is_staged && !error) {
        free(staged.copy);
        staged.copy = NULL;
    }
    return error;
}

FAULT(unaligned_read_map_is_staged)
{
    table->clEnqueueMapBuffer = map_through_staging;
    table->clEnqueueUnmapMemObject = unmap_staging;
}

/* The target's default row pitch is taken from the source, not from the region (after clvk 753). */
static cl_int copy_with_source_pitch(cl_command_queue queue, cl_mem from, cl_mem to,
                                     const size_t *from_origin, const size_t *to_origin, const size_t *region,
                                     size_t from_row, size_t from_slice, size_t to_row, size_t to_slice,
                                     WAITS)
{
    return driver->clEnqueueCopyBufferRect(queue, from, to, from_origin, to_origin, region, from_row,
                                           from_slice, to_row || to_slice ? to_row : from_row, to_slice,
                                           waits, list, event);
}

FAULT(default_target_pitch_is_the_sources)
{
    table->clEnqueueCopyBufferRect = copy_with_source_pitch;
}

/* A rectangle is written to the parent's allocation without the sub-buffer's origin. */
static cl_int write_rectangle_to_parent(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                        const size_t *origin, const size_t *host_origin, const size_t *region,
                                        size_t row, size_t slice, size_t host_row, size_t host_slice,
                                        const void *host, WAITS)
{
    cl_mem parent = NULL;
    cl_mem_object_type type = 0;
    cl_mem_flags flags = 0;
    size_t size = 0;
    if (origin && region && GET(clGetMemObjectInfo, buffer, CL_MEM_TYPE, type) &&
        type == CL_MEM_OBJECT_BUFFER &&
        !driver->clGetMemObjectInfo(buffer, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), (void *)&parent,
                                    NULL) &&
        parent && GET(clGetMemObjectInfo, buffer, CL_MEM_SIZE, size) &&
        GET(clGetMemObjectInfo, buffer, CL_MEM_FLAGS, flags) &&
        !(flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS))) {
        size_t width = row ? row : region[0];
        size_t plane = slice ? slice : width * region[1];
        if ((origin[2] + region[2] - 1) * plane + (origin[1] + region[1] - 1) * width + origin[0] +
                region[0] <=
            size)
            buffer = parent;
    }
    return driver->clEnqueueWriteBufferRect(queue, buffer, blocking, origin, host_origin, region, row, slice,
                                            host_row, host_slice, host, waits, list, event);
}

FAULT(rect_write_forgets_sub_buffer_origin)
{
    table->clEnqueueWriteBufferRect = write_rectangle_to_parent;
}

/* The fast clear is chosen by the first word of the pattern. */
static cl_int fill_or_clear(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_size,
                            size_t offset, size_t size, WAITS)
{
    static const char zeros[128];
    if (pattern && pattern_size >= 8 && pattern_size <= sizeof zeros && memcmp(pattern, zeros, 4) == 0)
        pattern = zeros;
    return driver->clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size, waits, list,
                                       event);
}

FAULT(fill_clears_on_a_zero_first_word)
{
    table->clEnqueueFillBuffer = fill_or_clear;
}

/* The copy engine records the start and the end, but not the time of completion. */
static cl_int profile_without_completion(cl_event event, cl_profiling_info name, size_t room, void *value,
                                         size_t *size)
{
    cl_int error = driver->clGetEventProfilingInfo(event, name, room, value, size);
    cl_command_type type = 0;
    if (!error && value && name == CL_PROFILING_COMMAND_COMPLETE &&
        GET(clGetEventInfo, event, CL_EVENT_COMMAND_TYPE, type) &&
        (type == CL_COMMAND_COPY_BUFFER || type == CL_COMMAND_COPY_BUFFER_RECT))
        memset(value, 0, sizeof(cl_ulong));
    return error;
}

FAULT(copy_has_no_completion_time)
{
    table->clGetEventProfilingInfo = profile_without_completion;
}

static bool from_sibling_queue(cl_event event, cl_command_queue queue)
{
    cl_command_queue owner = NULL;
    cl_context ours = NULL;
    cl_context theirs = NULL;
    return !driver->clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue), (void *)&owner,
                                   NULL) &&
           owner && owner != queue &&
           !driver->clGetEventInfo(event, CL_EVENT_CONTEXT, sizeof(cl_context), (void *)&theirs, NULL) &&
           !driver->clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), (void *)&ours, NULL) &&
           ours == theirs;
}

/* An unmap submits nothing to the device, which is where queues wait for each other. */
static cl_int unmap_within_queue(cl_command_queue queue, cl_mem memory, void *pointer, WAITS)
{
    cl_event kept[SLOTS];
    if (list && waits && waits <= SLOTS) {
        cl_uint count = 0;
        for (cl_uint i = 0; i < waits; i++)
            if (!from_sibling_queue(list[i], queue))
                kept[count++] = list[i];
        waits = count;
        list = count ? kept : NULL;
    }
    return driver->clEnqueueUnmapMemObject(queue, memory, pointer, waits, list, event);
}

FAULT(unmap_skips_events_of_other_queues)
{
    table->clEnqueueUnmapMemObject = unmap_within_queue;
}

/* The view covers the whole buffer, whatever width was asked for (clvk 724). */
static cl_mem create_whole_view(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                                const cl_image_desc *description, void *host, cl_int *error)
{
    cl_mem image = driver->clCreateImage(context, flags, format, description, host, error);
    size_t pixel = 0;
    size_t size = 0;
    if (!image || description->image_type != CL_MEM_OBJECT_IMAGE1D_BUFFER ||
        !GET(clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE, pixel) ||
        !GET(clGetMemObjectInfo, description->buffer, CL_MEM_SIZE, size) ||
        size / pixel == description->image_width)
        return image;
    cl_image_desc whole = *description;
    whole.image_width = size / pixel;
    cl_mem wider = driver->clCreateImage(context, flags, format, &whole, host, NULL);
    if (!wider)
        return image;
    driver->clReleaseMemObject(image);
    return wider;
}

FAULT(buffer_image_spans_its_whole_buffer)
{
    table->clCreateImage = create_whole_view;
}

/* The upload into host-visible memory has a depth of one (after clvk 612). */
static cl_mem create_with_first_slice(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                                      const cl_image_desc *description, void *host, cl_int *error)
{
    cl_mem image = driver->clCreateImage(context, flags, format, description, host, error);
    size_t pixel = 0;
    if (!image || description->image_type != CL_MEM_OBJECT_IMAGE3D || !(flags & CL_MEM_ALLOC_HOST_PTR) ||
        !(flags & CL_MEM_COPY_HOST_PTR) || description->image_depth < 2 ||
        !GET(clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE, pixel))
        return image;
    size_t row =
        description->image_row_pitch ? description->image_row_pitch : pixel * description->image_width;
    size_t slice =
        description->image_slice_pitch ? description->image_slice_pitch : row * description->image_height;
    void *first = calloc(description->image_depth, slice);
    if (!first)
        return image;
    driver->clReleaseMemObject(image);
    image = driver->clCreateImage(context, flags, format, description, memcpy(first, host, slice), error);
    free(first);
    return image;
}

FAULT(host_allocated_volume_gets_one_slice)
{
    table->clCreateImage = create_with_first_slice;
}

static cl_ulong size_of_local_variables(cl_kernel kernel, cl_device_id device)
{
    cl_program program = NULL;
    char name[256];
    cl_ulong size = 0;
    if (driver->clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), (void *)&program, NULL) ||
        !GET(clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME, name))
        return 0;
    cl_kernel fresh = driver->clCreateKernel(program, name, NULL);
    if (fresh) {
        driver->clGetKernelWorkGroupInfo(fresh, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof size, &size, NULL);
        driver->clReleaseKernel(fresh);
    }
    return size;
}

/* The sum of the local arguments replaces the size of the local variables (after clvk 770). */
static cl_int query_without_variables(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                                      size_t room, void *value, size_t *size)
{
    cl_int error = driver->clGetKernelWorkGroupInfo(kernel, device, name, room, value, size);
    if (!error && value && name == CL_KERNEL_LOCAL_MEM_SIZE) {
        cl_ulong variables = size_of_local_variables(kernel, device);
        cl_ulong *total = value;
        if (*total > variables)
            *total -= variables;
    }
    return error;
}

FAULT(local_arguments_hide_local_variables)
{
    table->clGetKernelWorkGroupInfo = query_without_variables;
}

/* The first launch specialises the kernel for its local sizes, and larger ones are lost (after clvk 336). */
static _Thread_local struct {
    cl_kernel kernel;
    bool launched;
    size_t sizes[SLOTS];
} specialised;

static cl_int set_unless_specialised(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    cl_int error = driver->clSetKernelArg(kernel, index, size, value);
    if (error || value || index >= SLOTS)
        return error;
    if (kernel != specialised.kernel) {
        memset(&specialised, 0, sizeof specialised);
        specialised.kernel = kernel;
    }
    if (!specialised.launched)
        specialised.sizes[index] = size;
    size_t first = specialised.sizes[index];
    return first && first < size ? driver->clSetKernelArg(kernel, index, first, NULL) : error;
}

static cl_int launch_and_specialise(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                    const size_t *offset, const size_t *global, const size_t *local, WAITS)
{
    cl_int error =
        driver->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits, list, event);
    if (!error && kernel == specialised.kernel)
        specialised.launched = true;
    return error;
}

static cl_int release_specialised(cl_kernel kernel)
{
    if (kernel == specialised.kernel)
        specialised.kernel = NULL;
    return driver->clReleaseKernel(kernel);
}

FAULT(local_argument_keeps_its_first_size)
{
    table->clSetKernelArg = set_unless_specialised;
    table->clEnqueueNDRangeKernel = launch_and_specialise;
    table->clReleaseKernel = release_specialised;
}

/* A char or a short is checked against its slot, which is padded to a word (after compute-runtime 777). */
static cl_int set_padded_slot(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    cl_int error = driver->clSetKernelArg(kernel, index, size, value);
    if (error != CL_INVALID_ARG_SIZE || !value || size != 4)
        return error;
    return driver->clSetKernelArg(kernel, index, 2, value) ? driver->clSetKernelArg(kernel, index, 1, value)
                                                           : CL_SUCCESS;
}

FAULT(narrow_argument_accepts_a_word)
{
    table->clSetKernelArg = set_padded_slot;
}

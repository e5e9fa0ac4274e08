/* The faults of tests/faults/blind3.py that are in API calls. */
#include "tests/layer/layer.h"

static bool is_user_event(cl_event event)
{
    cl_command_type type = 0;
    driver->clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);
    return type == CL_COMMAND_USER;
}

static cl_int launch_with_cut_offsets(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                      const size_t *offset, const size_t *global, const size_t *local,
                                      cl_uint count, const cl_event *list, cl_event *event)
{
    size_t cut[3] = {0};
    if (offset && global && dimensions <= 3) {
        for (cl_uint d = 0; d < dimensions; d++)
            cut[d] = d && offset[d] <= SIZE_MAX - global[d] ? (cl_uint)offset[d] : offset[d];
        offset = cut;
    }
    return driver->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, count, list,
                                          event);
}

FAULT(outer_global_offsets_cut_to_32_bits)
{
    table->clEnqueueNDRangeKernel = launch_with_cut_offsets;
}

static cl_int read_tight_slices(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *origin,
                                const size_t *host_origin, const size_t *region, size_t row, size_t slice,
                                size_t host_row, size_t host_slice, void *host, cl_uint count,
                                const cl_event *list, cl_event *event)
{
    if (region && region[0] && (!row || row == region[0]) && (!host_row || host_row == region[0]) &&
        host_slice > region[0] * region[1] && host_slice % region[0] == 0)
        host_slice = region[0] * region[1];
    return driver->clEnqueueReadBufferRect(queue, buffer, blocking, origin, host_origin, region, row, slice,
                                           host_row, host_slice, host, count, list, event);
}

FAULT(read_rect_tight_rows_imply_tight_slices)
{
    table->clEnqueueReadBufferRect = read_tight_slices;
}

static cl_int map_svm_at_once(cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void *pointer,
                              size_t size, cl_uint count, const cl_event *list, cl_event *event)
{
    if (flags == CL_MAP_READ && !count)
        blocking = CL_FALSE;
    return driver->clEnqueueSVMMap(queue, blocking, flags, pointer, size, count, list, event);
}

FAULT(svm_read_map_shortcut_does_not_block)
{
    table->clEnqueueSVMMap = map_svm_at_once;
}

static cl_int wait_and_report_first(cl_uint count, const cl_event *list)
{
    cl_int error = driver->clWaitForEvents(count, list);
    return error == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST ? driver->clWaitForEvents(1, list) : error;
}

FAULT(wait_reports_only_the_first_status)
{
    table->clWaitForEvents = wait_and_report_first;
}

static cl_int copy_after_last_user_event(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                                         size_t to_offset, size_t size, cl_uint count, const cl_event *list,
                                         cl_event *event)
{
    cl_event *kept = list && count ? (cl_event *)calloc(count, sizeof(cl_event)) : NULL;
    if (kept) {
        cl_uint length = 0;
        bool has_user_event = false;
        for (cl_uint i = count; i-- > 0;) {
            bool user = is_user_event(list[i]);
            if (!user || !has_user_event)
                kept[length++] = list[i];
            has_user_event |= user;
        }
        list = kept;
        count = length;
    }
    cl_int error =
        driver->clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, count, list, event);
    free((void *)kept);
    return error;
}

FAULT(copy_waits_for_last_user_event_alone)
{
    table->clEnqueueCopyBuffer = copy_after_last_user_event;
}

static cl_int fill_first_layer(cl_command_queue queue, cl_mem image, const void *color, const size_t *origin,
                               const size_t *region, cl_uint count, const cl_event *list, cl_event *event)
{
    size_t clipped[3];
    if (origin && region && type_of(image) == CL_MEM_OBJECT_IMAGE1D_ARRAY) {
        size_t layers = image_number(image, CL_IMAGE_ARRAY_SIZE);
        if (region[1] > 1 && origin[1] <= layers && region[1] <= layers - origin[1]) {
            memcpy(clipped, region, sizeof clipped);
            clipped[1] = 1;
            region = clipped;
        }
    }
    return driver->clEnqueueFillImage(queue, image, color, origin, region, count, list, event);
}

FAULT(array_fill_clips_layers_to_height)
{
    table->clEnqueueFillImage = fill_first_layer;
}

static void *map_with_region_pitch(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                                   const size_t *origin, const size_t *region, size_t *row, size_t *slice,
                                   cl_uint count, const cl_event *list, cl_event *event, cl_int *error)
{
    void *mapped = driver->clEnqueueMapImage(queue, image, blocking, flags, origin, region, row, slice, count,
                                             list, event, error);
    if (mapped && row && slice && type_of(image) == CL_MEM_OBJECT_IMAGE3D &&
        region[1] < image_number(image, CL_IMAGE_HEIGHT))
        *slice = *row * region[1];
    return mapped;
}

FAULT(mapped_slice_pitch_follows_the_region)
{
    table->clEnqueueMapImage = map_with_region_pitch;
}

static cl_int set_oversized_sampler(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    char type[sizeof "sampler_t"] = "";
    if (size > sizeof(cl_sampler) &&
        driver->clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, sizeof type, type, NULL) ==
            CL_SUCCESS &&
        strcmp(type, "sampler_t") == 0)
        size = sizeof(cl_sampler);
    return driver->clSetKernelArg(kernel, index, size, value);
}

FAULT(sampler_argument_may_be_oversized)
{
    table->clSetKernelArg = set_oversized_sampler;
}

static cl_int cut_kernel_names(cl_program program, cl_program_info name, size_t size, void *value,
                               size_t *returned)
{
    size_t needed = 0;
    if (name == CL_PROGRAM_KERNEL_NAMES && value && size)
        driver->clGetProgramInfo(program, name, 0, NULL, &needed);
    char *names = needed > size ? malloc(needed) : NULL;
    if (!names)
        return driver->clGetProgramInfo(program, name, size, value, returned);
    cl_int error = driver->clGetProgramInfo(program, name, needed, names, returned);
    names[size - 1] = '\0';
    memcpy(value, names, size);
    free(names);
    return error;
}

FAULT(kernel_names_cut_to_fit_silently)
{
    table->clGetProgramInfo = cut_kernel_names;
}

static cl_int hide_parent_of_image(cl_mem memory, cl_mem_info name, size_t size, void *value,
                                   size_t *returned)
{
    cl_int error = driver->clGetMemObjectInfo(memory, name, size, value, returned);
    if (error == CL_SUCCESS && value && name == CL_MEM_ASSOCIATED_MEMOBJECT &&
        type_of(memory) == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        memset(value, 0, sizeof(cl_mem));
    return error;
}

FAULT(buffer_image_has_no_associated_object)
{
    table->clGetMemObjectInfo = hide_parent_of_image;
}

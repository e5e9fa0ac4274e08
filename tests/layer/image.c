/* Faults in samplers and in the commands on images. */
#include "tests/layer/layer.h"

static cl_sampler create_unmirrored(cl_context context, cl_bool normalized, cl_addressing_mode addressing,
                                    cl_filter_mode filter, cl_int *status)
{
    addressing = addressing == CL_ADDRESS_MIRRORED_REPEAT ? CL_ADDRESS_REPEAT : addressing;
    return driver->clCreateSampler(context, normalized, addressing, filter, status);
}

FAULT(mirrored_repeat_only_repeats)
{
    table->clCreateSampler = create_unmirrored;
}

static cl_sampler create_without_linear_border(cl_context context, cl_bool normalized,
                                               cl_addressing_mode addressing, cl_filter_mode filter,
                                               cl_int *status)
{
    bool affected = addressing == CL_ADDRESS_CLAMP && filter == CL_FILTER_LINEAR;
    return driver->clCreateSampler(context, normalized, affected ? CL_ADDRESS_CLAMP_TO_EDGE : addressing,
                                   filter, status);
}

FAULT(linear_filter_has_no_border)
{
    table->clCreateSampler = create_without_linear_border;
}

static cl_int copy_from_first_slice(cl_command_queue queue, cl_mem image, cl_mem buffer, const size_t *origin,
                                    const size_t *region, size_t offset, WAITS)
{
    return driver->clEnqueueCopyImageToBuffer(queue, image, buffer, (size_t[]){origin[0], origin[1], 0},
                                              region, offset, waits, list, event);
}

FAULT(image_to_buffer_ignores_z)
{
    table->clEnqueueCopyImageToBuffer = copy_from_first_slice;
}

static cl_int fill_as_rgba(cl_command_queue queue, cl_mem image, const void *colour, const size_t *origin,
                           const size_t *region, WAITS)
{
    cl_image_format format = {0};
    const cl_uint *given = colour;
    driver->clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    if (format.image_channel_order != CL_BGRA)
        return driver->clEnqueueFillImage(queue, image, colour, origin, region, waits, list, event);
    return driver->clEnqueueFillImage(queue, image, (cl_uint[]){given[2], given[1], given[0], given[3]},
                                      origin, region, waits, list, event);
}

FAULT(fill_ignores_bgra)
{
    table->clEnqueueFillImage = fill_as_rgba;
}

static cl_mem create_with_tight_slices(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                                       const cl_image_desc *description, void *host, cl_int *status)
{
    cl_image_desc changed = *description;
    changed.image_slice_pitch = 0;
    return driver->clCreateImage(context, flags, format, &changed, host, status);
}

FAULT(creation_ignores_slice_pitch)
{
    table->clCreateImage = create_with_tight_slices;
}

/* How much memory a pointer argument stands for. */
#include "harness/repro/recording.h"

static size_t channel_count(cl_channel_order order)
{
    switch (order) {
    case CL_R:
    case CL_A:
    case CL_INTENSITY:
    case CL_LUMINANCE:
    case CL_DEPTH:
        return 1;
    case CL_RG:
    case CL_RA:
    case CL_Rx:
        return 2;
    case CL_RGB:
    case CL_RGx:
    case CL_sRGB:
        return 3;
    default:
        return 4;
    }
}

static size_t format_size(const cl_image_format *format)
{
    size_t channels = channel_count(format->image_channel_order);
    switch (format->image_channel_data_type) {
    case CL_UNORM_SHORT_565:
    case CL_UNORM_SHORT_555:
        return 2;
    case CL_UNORM_INT_101010:
    case CL_UNORM_INT_101010_2:
        return 4;
    case CL_SNORM_INT8:
    case CL_UNORM_INT8:
    case CL_SIGNED_INT8:
    case CL_UNSIGNED_INT8:
        return channels;
    case CL_SIGNED_INT32:
    case CL_UNSIGNED_INT32:
    case CL_FLOAT:
        return 4 * channels;
    default:
        return 2 * channels;
    }
}

size_t call_pixel_size(const struct call *call)
{
    const cl_image_format *format = (const void *)call_argument(call, IS_FORMAT);
    if (call->signature->role == MAKES)
        return format ? format_size(format) : 0;
    const struct object *image = object_find(call->recording, call->arguments[1]);
    return image ? image->pixel_size : 0;
}

/* From the first byte of a box to its last. A pitch of zero means tightly packed. */
static size_t box_size(const size_t *origin, const size_t *region, size_t element, size_t row, size_t slice)
{
    if (!origin || !region || !region[0] || !region[1] || !region[2])
        return 0;
    row = row ? row : region[0] * element;
    slice = slice ? slice : region[1] * row;
    return (origin[2] + region[2] - 1) * slice + (origin[1] + region[1] - 1) * row +
           (origin[0] + region[0]) * element;
}

static const size_t corner[3];

/* The layers of a 1D array are counted by the region's second number, but lie a slice pitch apart. */
static size_t region_size(const struct call *call, word region, size_t row, size_t slice)
{
    const size_t *sizes = (const size_t *)region;
    const struct object *image = object_find(call->recording, call->arguments[1]);
    bool is_line_array = image && image->is_line_array && slice;
    return box_size(corner, sizes, call_pixel_size(call), is_line_array ? slice : row, slice);
}

static size_t image_size(const struct call *call)
{
    const word *a = call->arguments;
    const cl_image_desc *given = (const void *)call_argument(call, IS_DESCRIPTION);
    cl_image_desc image = given ? *given : (cl_image_desc){0};
    if (call_is(call, "clCreateImage2D"))
        image = (cl_image_desc){CL_MEM_OBJECT_IMAGE2D, a[3], a[4], .image_row_pitch = a[5]};
    if (call_is(call, "clCreateImage3D"))
        image = (cl_image_desc){CL_MEM_OBJECT_IMAGE3D,    a[3], a[4], a[5], .image_row_pitch = a[6],
                                .image_slice_pitch = a[7]};
    cl_mem_object_type type = image.image_type;
    bool is_array = type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    bool has_rows =
        type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY || type == CL_MEM_OBJECT_IMAGE3D;
    size_t row = image.image_row_pitch ? image.image_row_pitch : image.image_width * call_pixel_size(call);
    size_t plane = row * (has_rows ? image.image_height : 1);
    if (!is_array && type != CL_MEM_OBJECT_IMAGE3D)
        return plane;
    return (image.image_slice_pitch ? image.image_slice_pitch : plane) *
           (is_array ? image.image_array_size : image.image_depth);
}

size_t call_extent(const struct call *call, int position)
{
    const struct parameter *parameter = &call->signature->parameters[position];
    const word *a = call->arguments;
    switch (parameter->extent) {
    case HOST_RECTANGLE:
        return box_size((const size_t *)a[4], (const size_t *)a[5], 1, a[8], a[9]);
    case IMAGE_REGION:
        return region_size(call, a[4], a[5], a[6]);
    case WHOLE_IMAGE:
        return image_size(call);
    default:
        return parameter->unit * (parameter->counter ? a[parameter->counter - 1] : 1);
    }
}

size_t call_mapped_size(const struct call *call)
{
    const word *a = call->arguments;
    if (call_is(call, "clEnqueueMapImage"))
        return region_size(call, a[5], a[6] ? *(const size_t *)a[6] : 0, a[7] ? *(const size_t *)a[7] : 0);
    return a[call_is(call, "clEnqueueMapBuffer") ? 5 : 4];
}

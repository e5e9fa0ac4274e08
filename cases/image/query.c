/* What the host and a kernel are told about an image. */
#include "cases/image/image.h"

static void expect_answer(struct trial *trial, const char *name, uint64_t got, uint64_t low, uint64_t high)
{
    expect_values(trial, (struct comparison){.what = name,
                                             .rule = "OpenCL API \"Image Object Queries\"",
                                             .type = U64,
                                             .count = 1,
                                             .got = &got,
                                             .expected = &low,
                                             .highest = &high});
}

/* Revisions differ on the pitches that are reported, except where rows lie in the caller's memory. */
static void check_host_queries(struct trial *trial, const struct picture *picture, cl_mem image,
                               bool in_place)
{
    const struct image_shape *shape = &picture->shape;
    const struct image_traits *traits = &image_types[shape->type];
    struct pitches given = in_place ? image_creation_pitches(shape) : (struct pitches){0, 0};
    size_t row = shape->size[0] * shape->stride[0], height = traits->dimensions > 1 ? shape->size[1] : 0;
    bool has_rows = given.row && shape->type != IMAGE_1D;
    bool sliced = traits->layered || traits->dimensions == 3;
#define NAMED(name) name, #name
    const struct {
        cl_image_info name;
        const char *text;
        uint64_t least;
        bool or_more;
    } queries[] = {
        {NAMED(CL_IMAGE_FORMAT), picture->format->order_code | (uint64_t)picture->format->type_code << 32,
         false},
        {NAMED(CL_IMAGE_ELEMENT_SIZE), picture->format->size, false},
        {NAMED(CL_IMAGE_WIDTH), shape->size[0], false},
        {NAMED(CL_IMAGE_HEIGHT), height, false},
        {NAMED(CL_IMAGE_DEPTH), traits->dimensions > 2 ? shape->size[2] : 0, false},
        {NAMED(CL_IMAGE_ARRAY_SIZE), traits->layered ? shape->size[traits->dimensions] : 0, false},
        {NAMED(CL_IMAGE_ROW_PITCH), has_rows ? given.row : row, !has_rows},
        {NAMED(CL_IMAGE_SLICE_PITCH), given.slice ? given.slice : sliced * row * (height ? height : 1),
         sliced && !given.slice},
        {NAMED(CL_IMAGE_NUM_MIP_LEVELS), 0, false},
        {NAMED(CL_IMAGE_NUM_SAMPLES), 0, false},
    };
    for (size_t i = 0; i < LENGTH(queries); i++) {
        uint64_t got = 0;
        CL_CHECK(trial->session, clGetImageInfo(image, queries[i].name, sizeof got, &got, NULL));
        expect_answer(trial, queries[i].text, got, queries[i].least,
                      queries[i].or_more ? UINT64_MAX : queries[i].least);
    }
    cl_mem buffer = NULL;
    cl_mem_object_type type = 0, expected = image_object_type(shape->type);
    CL_CHECK(trial->session, clGetImageInfo(image, CL_IMAGE_BUFFER, sizeof buffer, &buffer, NULL));
    CL_CHECK(trial->session, clGetMemObjectInfo(image, CL_MEM_TYPE, sizeof type, &type, NULL));
    expect_answer(trial, "CL_IMAGE_BUFFER != NULL", buffer != NULL, traits->in_buffer, traits->in_buffer);
    expect_answer(trial, "CL_MEM_TYPE", type, expected, expected);
}

void expect_extents(struct trial *trial, const struct image_shape *shape, cl_mem image)
{
    static const cl_image_info names[] = {CL_IMAGE_WIDTH, CL_IMAGE_HEIGHT, CL_IMAGE_DEPTH};
    for (unsigned axis = 0; axis < image_axes(shape->type); axis++) {
        uint64_t got = 0;
        cl_image_info name =
            axis < image_types[shape->type].dimensions ? names[axis % 3] : CL_IMAGE_ARRAY_SIZE;
        CL_CHECK(trial->session, clGetImageInfo(image, name, sizeof got, &got, NULL));
        expect_answer(trial, arena_printf(trial->arena, "the extent of axis %u", axis), got,
                      shape->size[axis], shape->size[axis]);
    }
}

static void check_kernel_queries(struct trial *trial, const struct picture *picture, cl_mem image,
                                 enum access_kind kind)
{
    const struct image_traits *traits = &image_types[picture->shape.type];
    const size_t *size = picture->shape.size;
    cl_int width = (cl_int)size[0], height = traits->dimensions > 1 ? (cl_int)size[1] : -1;
    cl_int depth = traits->dimensions > 2 ? (cl_int)size[2] : -1;
    cl_int layers = traits->layered ? (cl_int)size[traits->dimensions] : -1;
    cl_int expected[KERNEL_QUERY_COUNT] = {(cl_int)picture->format->order_code,
                                           (cl_int)picture->format->type_code,
                                           width,
                                           height,
                                           depth,
                                           height > 0 ? width : -1,
                                           height,
                                           depth,
                                           depth > 0 ? 0 : -1,
                                           layers};
    const struct buffer *answers =
        access_query(trial->session, image, picture->shape.type, picture->format, kind);
    expect_values(
        trial,
        (struct comparison){.what = "{order, data type, width, height, depth, dim.x, .y, .z, .w, array size}",
                            .rule = "OpenCL C \"Built-in Image Query Functions\"",
                            .type = I32,
                            .count = LENGTH(expected),
                            .got = expect_guarded(trial, "answers", answers),
                            .expected = expected});
}

static void query_format(struct trial *trial, void *argument)
{
    const struct subject *subject = argument;
    struct random random = trial_random(trial);
    size_t size[3];
    for (unsigned axis = 0; axis < 3; axis++)
        size[axis] = 2 + random_below(&random, axis ? 9 : 300);
    /* Every third format has one long axis: past 8 bits, and past 16 where the device allows that. */
    if (subject->number % 3 == 0) {
        size_t limits[3], axis = subject->number / 3 % image_axes(subject->type);
        image_limits(trial->session, subject->type, limits);
        size[0] = size[1] = size[2] = 2;
        size[axis] = limits[axis] > 65537 && axis == 0 ? 65537 : limits[axis] < 2048 ? limits[axis] : 2048;
    }
    struct picture picture = picture_make(trial, subject, size, subject->number % 2 ? &random : NULL);
    cl_mem image = image_upload(trial->session, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, &picture);
    if (trial_at(trial, "asker", "host"))
        check_host_queries(trial, &picture, image, true);
    static const cl_mem_flags elsewhere[] = {0, CL_MEM_COPY_HOST_PTR, CL_MEM_ALLOC_HOST_PTR};
    static const char *const askers[] = {"host-of-plain", "host-of-copied", "host-of-allocated"};
    for (size_t i = 0; i < LENGTH(elsewhere) && !image_types[subject->type].in_buffer; i++)
        if (trial_at(trial, "asker", "%s", askers[i]))
            check_host_queries(trial, &picture,
                               image_upload(trial->session, CL_MEM_READ_ONLY | elsewhere[i], &picture),
                               false);
    if (trial_at(trial, "asker", "kernel"))
        check_kernel_queries(trial, &picture, image, LOAD);
    if (!is_unsigned_rgba(subject->format))
        return;
    for (enum access_kind kind = STORE; kind <= UPDATE; kind++)
        if (!access_lacks(trial->device, subject->type, kind) &&
            trial_at(trial, "asker", kind == STORE ? "write-only" : "read-write"))
            check_kernel_queries(
                trial, &picture,
                image_upload(trial->session, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, &picture), kind);
}

void image_query_case(struct trial *trial)
{
    for_each_format(trial, CL_MEM_READ_ONLY, NULL, query_format, NULL);
}

/* The types of image, and where their texels lie in linear memory. */
#ifndef REFERENCE_IMAGE_SHAPE_H
#define REFERENCE_IMAGE_SHAPE_H

#include "reference/random.h"

#include <stdbool.h>
#include <stddef.h>

enum image_type {
    IMAGE_1D,
    IMAGE_1D_BUFFER,
    IMAGE_1D_ARRAY,
    IMAGE_2D,
    IMAGE_2D_BUFFER,
    IMAGE_2D_ARRAY,
    IMAGE_3D,
    IMAGE_TYPE_COUNT
};

struct image_traits {
    const char *id;
    unsigned dimensions; /* those that a sampler addresses; the next axis of an array is its layer */
    bool layered, in_buffer;
};

extern const struct image_traits image_types[IMAGE_TYPE_COUNT];

struct image_shape {
    enum image_type type;
    size_t size[3];     /* as in a command's region: 1 on an axis that the type lacks */
    size_t stride[3];   /* in bytes, of the host's copy or of the buffer; stride[0] is the texel's size */
    bool spaced_layers; /* of a 1D array: its rows are tight, and stride[1] is a slice pitch of two of them */
};

static inline unsigned image_axes(enum image_type type)
{
    return image_types[type].dimensions + image_types[type].layered;
}

static inline size_t shape_texels(const struct image_shape *shape)
{
    return shape->size[0] * shape->size[1] * shape->size[2];
}

static inline size_t shape_bytes(const struct image_shape *shape)
{
    return shape->stride[2] * shape->size[2];
}

/* Rows are padded to a multiple of `row_alignment` texels, and further at random if `padding` is given. */
struct image_shape shape_make(enum image_type type, const size_t size[3], size_t texel_size,
                              size_t row_alignment, struct random *padding);
/* Texels are numbered with x running fastest. */
void shape_position(const struct image_shape *shape, size_t number, size_t position[3]);
size_t shape_offset(const struct image_shape *shape, const size_t position[3]);

#endif

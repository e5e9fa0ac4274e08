/* Between texels and colours: OpenCL C "Conversion Rules" and "Mapping Image Channels to Color Values". */
#ifndef REFERENCE_IMAGE_TEXEL_H
#define REFERENCE_IMAGE_TEXEL_H

#include "reference/image/format.h"
#include "reference/random.h"

/* The values of a type from `low` to `high`; a NaN stands for every NaN. */
struct allowed {
    enum scalar type;
    uint64_t low, high;
    bool or_zero; /* of either sign */
};

struct conversion {
    const struct image_format *format;
    enum scalar type; /* of the colour: format_colour_type, or F16 for read_imageh and write_imageh */
    bool embedded;    /* the profile */
    bool by_fill;     /* clEnqueueFillImage, whose rounding is not specified */
};

bool allowed_has(struct allowed allowed, uint64_t bits);
const char *allowed_text(struct arena *arena, struct allowed allowed);

/* The exact value of a component. Here and below, a NULL texel is the border. */
double texel_value(const struct image_format *format, const void *texel, unsigned component);
/* What reading may give. */
struct allowed texel_read(const struct conversion *conversion, const void *texel, unsigned component);
/* What writing `colour` may leave in a component's field. For a normalized format it is finite. */
struct allowed texel_written(const struct conversion *conversion, uint64_t colour, unsigned component);

/* Texel `number` of an image that has every 8-bit code and the edge cases of wider ones in each channel. */
void texel_draw(const struct image_format *format, struct random *random, size_t number, void *texel);
/* Random bytes that make, at any alignment, no NaN, infinity, subnormal or second code for -1. A driver may
 * replace those by their equals when it moves texels. */
void texels_draw_plain(struct random *random, void *bytes, size_t size);
/* Stores a value in a component that format_stores; the value is within the format's range. */
void texel_set(const struct image_format *format, void *texel, unsigned component, double value);
/* Four components to write, some at rounding boundaries and, except for a fill, some out of range. */
void colour_draw(const struct conversion *conversion, struct random *random, uint32_t colour[4]);

#endif

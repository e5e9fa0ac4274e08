/* Where the channels of a texel lie: OpenCL API "Image Format Descriptor". */
#ifndef REFERENCE_IMAGE_FORMAT_H
#define REFERENCE_IMAGE_FORMAT_H

#include "reference/scalar.h"

enum encoding { UNORM, SNORM, UNSIGNED, SIGNED, FLOATING };

struct channel_order {
    const char *name;
    /* The channels in memory: r, g, b, a, x (ignored), l (luminance), i (intensity) or d (depth). */
    const char *channels;
    bool srgb;
};

struct channel_type {
    const char *name;
    enum encoding encoding;
    unsigned bits;      /* of a channel; of the whole texel if it is packed */
    unsigned packed[4]; /* the widths of red, green, blue and alpha; the last of them ends at bit 0 */
};

struct image_format {
    char name[32];
    unsigned order_code, type_code; /* the API's numbers */
    enum encoding encoding;
    size_t size;
    struct field {
        unsigned shift, bits; /* no bits: the format lacks this component */
    } fields[4];              /* of red, green, blue and alpha; luminance and intensity repeat one */
    bool srgb, depth;
    bool opaque_border;
    bool has_spare_bits; /* which no command has to keep */
};

/* Revisions differ on whether an ignored channel takes room, so `stores_ignored` says. */
struct image_format format_make(const struct channel_order *order, const struct channel_type *type,
                                bool stores_ignored);
/* What read_image returns and write_image takes: F32, I32 or U32. */
enum scalar format_colour_type(const struct image_format *format);
/* Whether a component has a field that no earlier one shares. */
bool format_stores(const struct image_format *format, unsigned component);

uint32_t field_load(struct field field, const void *texel);
void field_store(struct field field, void *texel, uint32_t code);

static inline uint32_t field_mask(struct field field)
{
    return (uint32_t)(((uint64_t)1 << field.bits) - 1);
}

#endif

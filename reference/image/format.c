#include "reference/image/format.h"

#include <stdio.h>

static void lay_out_packed(struct image_format *format, const struct channel_type *type)
{
    unsigned shift = 0;
    for (unsigned component = 4; component-- > 0; shift += type->packed[component])
        format->fields[component] = (struct field){shift, type->packed[component]};
    format->size = type->bits / 8;
    format->has_spare_bits = shift < type->bits;
}

static void lay_out_channels(struct image_format *format, const char *channels, unsigned bits,
                             bool stores_ignored)
{
    static const char *const sources[4] = {"rlid", "gli", "bli", "ai"};
    size_t count = stores_ignored ? strlen(channels) : strcspn(channels, "x");
    for (unsigned component = 0; component < 4; component++) {
        unsigned index = (unsigned)strcspn(channels, sources[component]);
        if (channels[index])
            format->fields[component] = (struct field){index * bits, bits};
    }
    format->size = count * bits / 8;
    format->has_spare_bits = count > strcspn(channels, "x");
}

struct image_format format_make(const struct channel_order *order, const struct channel_type *type,
                                bool stores_ignored)
{
    struct image_format format = {.encoding = type->encoding,
                                  .srgb = order->srgb,
                                  .depth = order->channels[0] == 'd',
                                  .opaque_border = !strpbrk(order->channels, "aix")};
    snprintf(format.name, sizeof format.name, "%s-%s", order->name, type->name);
    if (type->packed[0])
        lay_out_packed(&format, type);
    else
        lay_out_channels(&format, order->channels, type->bits, stores_ignored);
    return format;
}

enum scalar format_colour_type(const struct image_format *format)
{
    return format->encoding == SIGNED ? I32 : format->encoding == UNSIGNED ? U32 : F32;
}

bool format_stores(const struct image_format *format, unsigned component)
{
    const struct field *field = &format->fields[component], *red = &format->fields[0];
    return field->bits && (component == 0 || !red->bits || field->shift != red->shift);
}

static size_t bytes_touched(struct field field)
{
    return (field.shift % 8 + field.bits + 7) / 8;
}

uint32_t field_load(struct field field, const void *texel)
{
    uint64_t word = 0;
    memcpy(&word, (const char *)texel + field.shift / 8, bytes_touched(field));
    return (uint32_t)(word >> field.shift % 8) & field_mask(field);
}

void field_store(struct field field, void *texel, uint32_t code)
{
    uint64_t word = 0, mask = (uint64_t)field_mask(field) << field.shift % 8;
    memcpy(&word, (char *)texel + field.shift / 8, bytes_touched(field));
    word = (word & ~mask) | ((uint64_t)code << field.shift % 8 & mask);
    memcpy((char *)texel + field.shift / 8, &word, bytes_touched(field));
}

/* Judging the colours that kernels read and the texels that they wrote. */
#include "cases/image/image.h"

static const char *const component_names[] = {"red", "green", "blue", "alpha"};

const char *access_text(struct trial *trial, const struct access *access, const struct picture *picture,
                        size_t index)
{
    struct text text = {.arena = trial->arena};
    for (unsigned axis = 0; axis < image_axes(access->type); axis++)
        text_append(&text, "%s%.9g", axis ? ", " : "(", access->at[index][axis]);
    for (unsigned axis = 0; axis < image_axes(access->type); axis++)
        text_append(&text, "%s%zu", axis ? " x " : ") in an image of ", picture->shape.size[axis]);
    return text.data;
}

static const char *texel_text(struct trial *trial, const struct image_format *format,
                              const unsigned char *texel)
{
    struct text text = {.arena = trial->arena};
    text_append(&text, texel ? "the texel of bytes" : "the border");
    for (size_t i = 0; texel && i < format->size; i++)
        text_append(&text, " %02x", texel[i]);
    return text.data;
}

/* A bit for each component that reading the texel cannot give. */
static unsigned wrong_components(const struct conversion *conversion, const void *texel,
                                 const uint32_t got[4])
{
    unsigned wrong = 0;
    for (unsigned component = 0; component < (conversion->format->depth ? 1 : 4); component++)
        wrong |= (unsigned)!allowed_has(texel_read(conversion, texel, component), got[component])
                 << component;
    return wrong;
}

static void report_colour(struct trial *trial, const struct access *access, const char *where,
                          const void *texel, const uint32_t got[4], const char *rule)
{
    const struct conversion *conversion = &access->conversion;
    unsigned component = (unsigned)__builtin_ctz(wrong_components(conversion, texel, got));
    struct allowed allowed = texel_read(conversion, texel, component);
    if (!texel)
        rule = "OpenCL C \"Determining the Border Color or Value\"";
    else if (!conversion->format->fields[component].bits)
        rule = "an absent channel reads as 0, or as 1 for alpha: OpenCL C \"Mapping Image Channels to Color "
               "Values\"";
    trial_report(trial,
                 &(struct mismatch){
                     .input = arena_printf(trial->arena, "%s at %s, which is %s", component_names[component],
                                           where, texel_text(trial, conversion->format, texel)),
                     .got = scalar_text(trial->arena, allowed.type, got[component]),
                     .accepted = allowed_text(trial->arena, allowed),
                     .rule = rule,
                     .witness = {&got[component], allowed.type, allowed.low, allowed.high, false}});
}

struct deviation expect_colours(struct trial *trial, const struct access *access,
                                const struct picture *picture, const uint32_t (*got)[4], const char *rule)
{
    struct deviation worst = {0};
    uint64_t mismatches = 0;
    for (size_t i = 0; i < access->count; i++) {
        struct tap taps[MOST_TAPS], *nearest = taps, *match = NULL;
        size_t count = sampling_taps(picture, access->sampler, access->at[i], taps);
        for (struct tap *tap = taps; tap < taps + count; tap++) {
            nearest = tap->distance < nearest->distance ? tap : nearest;
            if ((!match || tap->distance < match->distance) &&
                !wrong_components(&access->conversion, tap->texel, got[i]))
                match = tap;
        }
        if (match && match->distance > worst.size)
            worst = (struct deviation){match->distance, i};
        if (match)
            continue;
        if (!mismatches)
            report_colour(trial, access, access_text(trial, access, picture, i), nearest->texel, got[i],
                          rule);
        mismatches +=
            (unsigned)__builtin_popcount(wrong_components(&access->conversion, nearest->texel, got[i]));
    }
    trial_count(trial, access->count * (picture->format->depth ? 1 : 4), mismatches);
    return worst;
}

static void report_texel(struct trial *trial, const struct access *access, const struct picture *after,
                         size_t index, const unsigned char *texel, unsigned component)
{
    const struct conversion *conversion = &access->conversion;
    struct field field = after->format->fields[component];
    uint32_t colour = access->colours[index][component];
    struct allowed allowed = texel_written(conversion, colour, component);
    bool whole_bytes = field.bits % 8 == 0;
    trial_report(trial,
                 &(struct mismatch){
                     .input = arena_printf(trial->arena, "%s %s written at %s", component_names[component],
                                           scalar_text(trial->arena, conversion->type, colour),
                                           access_text(trial, access, after, index)),
                     .got = scalar_text(trial->arena, allowed.type, field_load(field, texel)),
                     .accepted = allowed_text(trial->arena, allowed),
                     .rule = conversion->by_fill
                                 ? "either neighbour of the colour: OpenCL API \"Filling Image Objects\""
                                 : "OpenCL C \"Conversion Rules\"",
                     .witness = {whole_bytes ? texel + field.shift / 8 : NULL, allowed.type, allowed.low,
                                 allowed.high, false}});
}

/* Takes over into `expected` all that is not to be compared with it: padding, and bits that no channel has.
 */
static void excuse_spare_bytes(const struct picture *expected, const struct picture *got)
{
    const struct image_shape *shape = &got->shape;
    const struct image_format *format = got->format;
    size_t row = shape->size[0] * format->size;
    for (size_t start = 0; start < shape_bytes(shape); start += shape->stride[1]) {
        size_t used = start % shape->stride[2] / shape->stride[1] < shape->size[1] ? row : 0;
        memcpy(expected->bytes + start + used, got->bytes + start + used, shape->stride[1] - used);
    }
    for (size_t i = 0; format->has_spare_bits && i < shape_texels(shape); i++) {
        unsigned char texel[16];
        memcpy(texel, picture_texel(got, i), format->size);
        for (const struct field *field = format->fields; field < format->fields + 4; field++)
            field_store(*field, texel, field_load(*field, picture_texel(expected, i)));
        memcpy(picture_texel(expected, i), texel, format->size);
    }
}

struct picture expect_texels(struct trial *trial, const struct access *access, const struct picture *before)
{
    const struct image_format *format = before->format;
    size_t size = shape_bytes(&before->shape), values = 0, mismatches = 0;
    struct picture after = *before, expected = *before;
    after.bytes = memset(arena_alloc(trial->arena, size, 1), POISON, size);
    expected.bytes = arena_copy(trial->arena, before->bytes, size);
    image_download(trial->session, access->image, &after.shape, after.bytes);
    for (size_t i = 0; i < access->count; i++) {
        const double *at = access->at[i];
        size_t offset = shape_offset(&after.shape, (size_t[]){(size_t)at[0], (size_t)at[1], (size_t)at[2]});
        memcpy(expected.bytes + offset, after.bytes + offset, format->size);
        for (unsigned component = 0; component < 4; component++) {
            if (!format_stores(format, component))
                continue;
            struct allowed allowed =
                texel_written(&access->conversion, access->colours[i][component], component);
            values++;
            if (!allowed_has(allowed, field_load(format->fields[component], after.bytes + offset)) &&
                mismatches++ == 0)
                report_texel(trial, access, &after, i, after.bytes + offset, component);
        }
    }
    trial_count(trial, values, mismatches);
    excuse_spare_bytes(&expected, &after);
    expect_untouched(trial, "the image's bytes", after.bytes, expected.bytes, size);
    return after;
}

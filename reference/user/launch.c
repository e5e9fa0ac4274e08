#include "reference/user/launch.h"

#include <strings.h>

bool array_type_parse(struct array *array, const char *name, size_t length)
{
    static const char *const suffixes[] = {[1] = "", [2] = "2", [3] = "3", [4] = "4", [8] = "8", [16] = "16"};
    for (enum scalar type = 0; type < SCALAR_COUNT; type++) {
        size_t stem = strlen(scalar_types[type].name);
        if (length < stem || strncasecmp(name, scalar_types[type].name, stem) != 0)
            continue;
        for (unsigned width = 1; width < LENGTH(suffixes); width++)
            if (suffixes[width] && strlen(suffixes[width]) == length - stem &&
                memcmp(name + stem, suffixes[width], length - stem) == 0) {
                array->type = type;
                array->width = width;
                return true;
            }
    }
    return false;
}

const char *array_type_name(struct arena *arena, struct array array)
{
    const char *stem = scalar_types[array.type].name;
    return array.width == 1 ? stem : arena_printf(arena, "%s%u", stem, array.width);
}

const void *array_packed(struct arena *arena, struct array array)
{
    if (array.width != 3)
        return array.data;
    size_t size = scalar_types[array.type].size;
    char *packed = arena_alloc(arena, array.count, 3 * size);
    for (size_t i = 0; i < array.count; i++)
        memcpy(packed + i * 3 * size, (const char *)array.data + i * 4 * size, 3 * size);
    return packed;
}

const char *launch_uneven(struct arena *arena, const struct launch *launch)
{
    for (unsigned i = 0; i < launch->dimensions; i++)
        if (launch->local[i] && launch->global[i] % launch->local[i])
            return arena_printf(arena, "the global size %zu is not a multiple of the local size %zu",
                                launch->global[i], launch->local[i]);
    return NULL;
}

size_t launch_items(const struct launch *launch)
{
    size_t items = 1;
    for (unsigned i = 0; i < launch->dimensions; i++)
        if (__builtin_mul_overflow(items, launch->global[i], &items))
            return SIZE_MAX;
    return items;
}

#include "reference/arena.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_ALIGNMENT = 128 }; /* of long16 */

struct allocation {
    struct allocation *older;
};

int giving_up_status = 2;

void *arena_alloc(struct arena *arena, size_t count, size_t size)
{
    size_t alignment = count * size >= LARGEST_ALIGNMENT ? LARGEST_ALIGNMENT : count * size >= 32 ? 64 : 16;
    struct allocation *allocation = NULL;
    if (size == 0 || count <= SIZE_MAX / 2 / size)
        allocation = calloc(1, alignment + count * size);
    if (!allocation) {
        fprintf(stderr, "clcheck: out of memory for %zu elements of %zu bytes\n", count, size);
        _Exit(giving_up_status);
    }
    allocation->older = arena->newest;
    arena->newest = allocation;
    return (char *)allocation + alignment - (uintptr_t)allocation % alignment;
}

void *arena_copy(struct arena *arena, const void *data, size_t size)
{
    void *copy = arena_alloc(arena, size, 1);
    return size ? memcpy(copy, data, size) : copy;
}

void *arena_grow(struct arena *arena, void *array, size_t count, size_t size)
{
    if (count & (count - 1))
        return array;
    void *larger = arena_alloc(arena, count ? 2 * count : 1, size);
    return count ? memcpy(larger, array, count * size) : larger;
}

static void text_vappend(struct text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t added = (size_t)vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (!text->data || text->length + added >= text->capacity) {
        text->capacity = 2 * text->length + added + 1;
        char *larger = arena_alloc(text->arena, text->capacity, 1);
        text->data = text->data ? memcpy(larger, text->data, text->length) : larger;
    }
    text->length += (size_t)vsnprintf(text->data + text->length, added + 1, format, arguments);
}

void text_append(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vappend(text, format, arguments);
    va_end(arguments);
}

char *arena_vprintf(struct arena *arena, const char *format, va_list arguments)
{
    struct text text = {.arena = arena};
    text_vappend(&text, format, arguments);
    return text.data;
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *result = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return result;
}

char *arena_replace(struct arena *arena, const char *source, const char *old, const char *replacement)
{
    struct text text = {.arena = arena};
    for (const char *found; (found = strstr(source, old)); source = found + strlen(old))
        text_append(&text, "%.*s%s", (int)(found - source), source, replacement);
    text_append(&text, "%s", source);
    return text.data;
}

void arena_free_since(struct arena *arena, struct arena mark)
{
    while (arena->newest != mark.newest) {
        struct allocation *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}

void arena_free(struct arena *arena)
{
    arena_free_since(arena, (struct arena){0});
}

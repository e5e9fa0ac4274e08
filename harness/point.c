#include "harness/point.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static size_t find(const struct point *point, const char *axis)
{
    size_t i = 0;
    while (i < point->count && strcasecmp(point->coordinates[i].axis, axis) != 0)
        i++;
    return i;
}

const char *point_get(const struct point *point, const char *axis)
{
    size_t i = find(point, axis);
    return i < point->count ? point->coordinates[i].value : NULL;
}

void point_drop(struct point *point, const char *axis)
{
    point->count = find(point, axis);
}

static bool copy_word(char *to, size_t size, const char *word)
{
    return *word && !strpbrk(word, ",=") && (size_t)snprintf(to, size, "%s", word) < size;
}

bool point_set(struct point *point, const char *axis, const char *value)
{
    point_drop(point, axis);
    if (point->count == LENGTH(point->coordinates))
        return false;
    struct coordinate *next = &point->coordinates[point->count];
    bool fits =
        copy_word(next->axis, sizeof next->axis, axis) && copy_word(next->value, sizeof next->value, value);
    point->count += fits;
    return fits;
}

bool point_parse(struct point *point, const char *text)
{
    struct arena arena = {0};
    bool valid = true;
    for (char *rest = arena_printf(&arena, "%s", text); valid && rest;) {
        char *value = strsep(&rest, ","), *axis = strsep(&value, "=");
        axis += strspn(axis, " ");
        valid = value && !point_get(point, axis) && point_set(point, axis, value);
    }
    arena_free(&arena);
    return valid;
}

const char *point_text(const struct point *point, struct arena *arena)
{
    struct text text = {.arena = arena};
    for (size_t i = 0; i < point->count; i++)
        text_append(&text, "%s%s=%s", i ? "," : "", point->coordinates[i].axis, point->coordinates[i].value);
    return text.data ? text.data : "";
}

/* Memory that is freed all at once, and text built in it. Running out of memory ends the process. */
#ifndef REFERENCE_ARENA_H
#define REFERENCE_ARENA_H

#include <stdarg.h>
#include <stddef.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

/* The exit status when the suite cannot go on, as for lack of memory. A supervised process sets another, so
 * that the driver is not blamed for its end. */
extern int giving_up_status;

/* Zero-initialise one to start. One thread uses it at a time. */
struct arena {
    struct allocation *newest;
};

/* Zeroed, and aligned for any OpenCL type. */
void *arena_alloc(struct arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_copy(struct arena *arena, const void *data, size_t size) __attribute__((returns_nonnull));
/* Returns `array`, or a copy with room for more, so that element `count` exists. Start from NULL and 0. */
void *arena_grow(struct arena *arena, void *array, size_t count, size_t size)
    __attribute__((returns_nonnull));
char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2)
    __attribute__((returns_nonnull));
char *arena_vprintf(struct arena *arena, const char *format, va_list arguments)
    __attribute__((returns_nonnull));
/* `source` with every `old` replaced. */
char *arena_replace(struct arena *arena, const char *source, const char *old, const char *replacement);
/* Frees what was allocated since `mark`, an earlier copy of the arena. */
void arena_free_since(struct arena *arena, struct arena mark);
void arena_free(struct arena *arena);

/* A string that grows. Set `arena` and leave the rest zero; `data` is NULL until the first append. */
struct text {
    struct arena *arena;
    char *data;
    size_t length, capacity;
};

void text_append(struct text *text, const char *format, ...) PRINTF_LIKE(2);

#endif

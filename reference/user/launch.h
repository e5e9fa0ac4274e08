/* A kernel, its typed arguments and its range: what test files, references, benchmarks and boards share. */
#ifndef REFERENCE_USER_LAUNCH_H
#define REFERENCE_USER_LAUNCH_H

#include "reference/scalar.h"

enum { MOST_OPERANDS = 1024 };
#ifndef MOST_LAUNCH_BYTES                   /* the fuzzers lower it */
#define MOST_LAUNCH_BYTES ((size_t)2 << 30) /* of all the arguments together */
#endif
#define MOST_WORK_ITEMS ((size_t)1 << 40) /* in one dimension */

/* `count` elements of a scalar or vector type, laid out as in OpenCL C: a type3 takes the room of a type4. */
struct array {
    enum scalar type;
    unsigned width;
    size_t count;
    void *data; /* NULL if it has no contents */
};

enum passing { PASS_VALUE, PASS_BUFFER, PASS_NULL, PASS_LOCAL, PASS_IMAGE, PASS_SAMPLER };

/* A result is accepted if it is within either. */
struct tolerance {
    uint64_t ulps;
    double distance;
};

/* `order`, `channel`, `addressing` and `filter` count from OpenCL's first constant of their kind. */
struct texture {
    size_t width, height;
    unsigned order, channel, addressing, filter;
    bool normalized;
};

struct operand {
    enum passing passing; /* PASS_NULL stands for local memory where the kernel asks for that */
    struct array given;   /* what the kernel gets; an output without data starts as poison */
    bool is_output;
    bool is_constant;      /* the kernel has to leave it as it is */
    struct array expected; /* of an output: as many bytes, perhaps of another type */
    struct tolerance tolerance;
    struct texture texture;
    unsigned line; /* of the file that states it */
};

struct launch {
    const char *kernel;
    unsigned dimensions;
    size_t global[3], local[3], offset[3]; /* a local[0] of zero leaves the choice to the driver */
    struct operand *operands;
    size_t count;
    unsigned clocks[3]; /* a board's settings for its processor, memory and GPU */
};

enum phase { PHASE_CREATE, PHASE_WRITE, PHASE_EXECUTE, PHASE_READ, PHASE_COUNT };

/* What came of a launch. */
struct outcome {
    double seconds[PHASE_COUNT];
    void **contents; /* by operand; NULL for one that was not read back */
    size_t guard;    /* the bytes on both sides of each buffer's contents, which started as poison */
};

/* The scalars that one element takes the room of. */
static inline size_t array_stride(struct array array)
{
    return array.width == 3 ? 4 : array.width;
}

static inline size_t array_bytes(struct array array)
{
    return array.count * array_stride(array) * scalar_types[array.type].size;
}

/* Reads the `length` bytes of a name such as "uint4" into the type and the width. */
bool array_type_parse(struct array *array, const char *name, size_t length);
const char *array_type_name(struct arena *arena, struct array array);
/* The scalars without the padding of a type3; the array's own data if there is none. */
const void *array_packed(struct arena *arena, struct array array);
/* NULL, or why the local size does not divide the range. */
const char *launch_uneven(struct arena *arena, const struct launch *launch);
size_t launch_items(const struct launch *launch);

#endif

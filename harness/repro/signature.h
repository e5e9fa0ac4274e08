/* What the parameters of each OpenCL call mean, in enough detail to write the call out as C. */
#ifndef HARNESS_REPRO_SIGNATURE_H
#define HARNESS_REPRO_SIGNATURE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_PARAMETERS = 14 };

/* Every OpenCL parameter and result is an integer or a pointer, which 64-bit hosts pass alike. */
typedef uintptr_t word;

enum object_type {
    NO_OBJECT,
    A_PLATFORM,
    A_DEVICE,
    A_CONTEXT,
    A_QUEUE,
    A_PROGRAM,
    A_KERNEL,
    A_SAMPLER,
    /* These hold what commands leave behind. */
    A_MEMORY,
    AN_EVENT,
    A_POINTER,
};

enum parameter_kind {
    IS_ABSENT,
    /* 32 bits wide */
    IS_NUMBER,
    IS_INTEGER,
    IS_NAME,
    IS_BLOCKING,
    /* 64 bits wide */
    IS_SIZE,
    IS_MEMORY_FLAGS,
    IS_MAP_FLAGS,
    /* pointers */
    IS_HANDLE,
    IS_HANDLES,
    IS_NEW_HANDLES,
    IS_SIZES,
    IS_TEXT,
    IS_TEXTS,
    IS_SOURCES,
    IS_BINARIES,
    IS_PROPERTIES,
    IS_VALUE,
    IS_FORMAT,
    IS_DESCRIPTION,
    IS_INPUT,
    IS_OUTPUT,
    IS_ANSWER,
    IS_HOST_MEMORY,
    IS_SHARED,
    IS_SHAREDS,
    IS_PLACES, /* of the memory objects among a native kernel's arguments */
    IS_STATUS,
    IS_CALLBACK,
    IS_EVENT_CALLBACK,
    IS_NOTIFICATION, /* a function whose calls are not recorded */
    IS_USER_DATA,
};

/* How much a pointer points to. */
enum extent { COUNTED, HOST_RECTANGLE, IMAGE_REGION, WHOLE_IMAGE };

struct parameter {
    enum parameter_kind kind;
    enum object_type type;
    enum extent extent;
    unsigned unit, counter; /* COUNTED: `unit` times the argument before position `counter`, if that is set */
};

enum role {
    ASKS,
    MAKES,
    ADJUSTS, /* its first argument, for good */
    RETAINS,
    RELEASES,
    SETS_ARGUMENT,
    OPAQUE, /* runs host code that a record cannot hold */
    /* Commands, whose order matters. */
    COMMANDS,
    LAUNCHES,
    MAPS,
    UNMAPS,
    WAITS,
};

struct signature {
    const char *name;
    enum role role;
    enum object_type result; /* NO_OBJECT: a status */
    struct parameter parameters[MOST_PARAMETERS + 1];
};

#endif

/* The linker sends every OpenCL call here first (mk/repro.mk), so no caller knows of the recorder. */
#include "harness/repro/recording.h"

#include <stdarg.h>

// clang-format off
#define NUMBER {.kind = IS_NUMBER}
#define INTEGER {.kind = IS_INTEGER}
#define NAME {.kind = IS_NAME}
#define BLOCKING {.kind = IS_BLOCKING}
#define SIZE {.kind = IS_SIZE}
#define MEMORY_FLAGS {.kind = IS_MEMORY_FLAGS}
#define MAP_FLAGS {.kind = IS_MAP_FLAGS}
#define TEXT {.kind = IS_TEXT}
#define PROPERTIES {.kind = IS_PROPERTIES}
#define FORMAT {.kind = IS_FORMAT}
#define SHARED {.kind = IS_SHARED}
#define STATUS {.kind = IS_STATUS}
#define USER_DATA {.kind = IS_USER_DATA}
#define FUNCTION {.kind = IS_NOTIFICATION}
#define NOTIFICATION FUNCTION, USER_DATA
#define CALLBACK {.kind = IS_CALLBACK}, USER_DATA
#define EVENT_CALLBACK {.kind = IS_EVENT_CALLBACK}, USER_DATA

#define HANDLE(object) {.kind = IS_HANDLE, .type = (object)}
#define PLATFORM HANDLE(A_PLATFORM)
#define DEVICE HANDLE(A_DEVICE)
#define CONTEXT HANDLE(A_CONTEXT)
#define QUEUE HANDLE(A_QUEUE)
#define PROGRAM HANDLE(A_PROGRAM)
#define KERNEL HANDLE(A_KERNEL)
#define SAMPLER HANDLE(A_SAMPLER)
#define MEMORY HANDLE(A_MEMORY)
#define EVENT HANDLE(AN_EVENT)

#define ARRAY(what, object, position, size) {what, object, COUNTED, size, (position) + 1}
#define FIXED(what, object, size) {what, object, COUNTED, size, 0}
#define SHAPED(what, shape) {.kind = (what), .extent = (shape)}
// clang-format on

#define SIZES(position) ARRAY(IS_SIZES, NO_OBJECT, position, 1)
#define SIZES_OF(count) FIXED(IS_SIZES, NO_OBJECT, count)
#define TRIPLE SIZES_OF(3)
#define TEXTS(position) ARRAY(IS_TEXTS, NO_OBJECT, position, 1)
#define SOURCES ARRAY(IS_SOURCES, NO_OBJECT, 1, 1)
#define BINARIES ARRAY(IS_BINARIES, NO_OBJECT, 1, 1)
#define SHAREDS(position) ARRAY(IS_SHAREDS, NO_OBJECT, position, 1)
#define PLACES(position) ARRAY(IS_PLACES, NO_OBJECT, position, 1)
#define VALUE(position) ARRAY(IS_VALUE, NO_OBJECT, position, 1)
#define VALUE_OF(size) FIXED(IS_VALUE, NO_OBJECT, size)
#define INPUT(position) ARRAY(IS_INPUT, NO_OBJECT, position, 1)
#define OUTPUT(position) ARRAY(IS_OUTPUT, NO_OBJECT, position, 1)
#define HOST_MEMORY(position) ARRAY(IS_HOST_MEMORY, NO_OBJECT, position, 1)
#define ANSWER(position, size) ARRAY(IS_ANSWER, NO_OBJECT, position, size)
#define ANSWER_OF(size) FIXED(IS_ANSWER, NO_OBJECT, size)
#define NEW_HANDLES(object, position) ARRAY(IS_NEW_HANDLES, object, position, 1)
#define NEW_EVENT FIXED(IS_NEW_HANDLES, AN_EVENT, 1)
#define PIXELS SHAPED(IS_HOST_MEMORY, WHOLE_IMAGE)

/* Runs of parameters that many calls have. */
#define LIST(object, position) NUMBER, ARRAY(IS_HANDLES, object, position, 1)
#define EVENTS(position) LIST(AN_EVENT, position), NEW_EVENT
#define INFO(position) NAME, SIZE, ANSWER(position, 1), ANSWER_OF(8)
#define RECTANGLE TRIPLE, TRIPLE, TRIPLE, SIZE, SIZE, SIZE, SIZE
#define IMAGE FORMAT, FIXED(IS_DESCRIPTION, NO_OBJECT, 1), PIXELS

typedef word any_call(word, word, word, word, word, word, word, word, word, word, word, word, word, word);

static word pass_on(const struct signature *signature, any_call *real, word first, va_list rest)
{
    struct call call = {.signature = signature, .arguments = {first}};
    for (size_t i = 0; signature->parameters[i].kind != IS_ABSENT; i++) {
        word argument = i ? va_arg(rest, word) : first;
        call.arguments[i] = signature->parameters[i].kind < IS_SIZE ? (uint32_t)argument : argument;
    }
    bool recorded = recording_enter(&call);
    const word *a = call.arguments;
    call.result =
        real(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], a[13]);
    if (recorded)
        recording_leave(&call);
    return call.result;
}

#define CALL(function, ...)                                                                                  \
    any_call real_##function __asm__("__real_" #function);                                                   \
    word wrap_##function(word first, ...) __asm__("__wrap_" #function);                                      \
    word wrap_##function(word first, ...)                                                                    \
    {                                                                                                        \
        static const struct signature signature = SIGNATURE(#function, __VA_ARGS__);                         \
        va_list rest;                                                                                        \
        va_start(rest, first);                                                                               \
        word result = pass_on(&signature, real_##function, first, rest);                                     \
        va_end(rest);                                                                                        \
        return result;                                                                                       \
    }
// clang-format off
#define SIGNATURE(function, what, object, ...) {function, what, object, {__VA_ARGS__}}
// clang-format on

#include "harness/repro/calls.h"

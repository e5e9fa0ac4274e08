/* What the recorder's files share. */
#ifndef HARNESS_REPRO_RECORDING_H
#define HARNESS_REPRO_RECORDING_H

#include "harness/repro/repro.h"
#include "harness/repro/signature.h"

#include <sys/types.h>

enum { NO_STEP = -1, MARGIN = 4096 /* that a reproducer leaves around each block of host memory */ };
enum { CALLBACK_MILLISECONDS = 500 };

struct object {
    const char *name;
    enum object_type type;
    long step, references;
    size_t pixel_size; /* of an image */
    bool is_line_array;
    const char *source; /* of a program */
    json_t *arguments;  /* of a kernel: the steps that set them, by index */
};

/* Host memory that a call was given or gave. */
struct block {
    struct block *older, *older_lasting;
    word address;
    size_t size;
    const char *name; /* an expression */
    long step;
    struct object *owner; /* CL_MEM_USE_HOST_PTR */
    bool lasting;         /* later calls may point into it */
    bool shared, fine_grained, mapped, written_by_host;
    bool is_answer;          /* it is written before the call returns */
    bool observed, digested; /* the driver wrote it; and `digest` is of what it left */
    uint64_t digest;
    const char *addresses; /* statements that observe an answer which holds some */
    const long *named;     /* the steps that those need, up to a NO_STEP */
    unsigned char *shadow; /* what it held before the host could write, if that is known */
};

struct callback_use {
    word data;
    unsigned number; /* 0: the call sets no callback */
};

struct step {
    struct callback_use callback;
    const struct signature *signature;
    cl_int status;
    const char *outcome;
    bool passes_gate;    /* it waits for something, and began while a user event was not set */
    uint64_t called;     /* the recording's, when the step began */
    const char *subject; /* its first argument */
    const char *text;    /* the whole call, if it sets a kernel argument */
};

struct recording {
    struct arena arena;
    int tape, scratch;
    bool over;       /* the tape has its last line */
    json_t *handles; /* places in `objects`, by address */
    struct object **objects;
    size_t object_count;
    struct block *blocks, *lasting; /* newest first: all, and those that were made to last */
    struct step *steps;
    long step_count, point_start, check_start, earlier_check_start;
    unsigned names[A_POINTER + 1], block_names, source_names, callback_count;
    uint64_t event_calls, object_calls; /* digests of the callbacks that the driver has called */
    uint64_t called; /* a bit for each event callback that has run, by its number modulo 64 */
    double last_return;
    long closed_gates;      /* user events that are not set */
    long last_with_headers; /* the step of the latest build with -I */
    long output_start;      /* the first launch since standard output last became another file */
    ino_t output;
    bool moved, device_busy, has_user_events, shares, prints, computes_on_host;
};

/* A call that is being made. */
struct call {
    const struct signature *signature;
    word arguments[MOST_PARAMETERS], result;

    struct recording *recording;
    struct arena arena;
    unsigned serial; /* of the recording */
    long step;
    struct callback_use callback;
    json_t *line; /* for the tape */
    struct text setup, source;
    const char *texts[MOST_PARAMETERS], *result_name;
    struct block *blocks[MOST_PARAMETERS];
};

/* recorder.c. Returns whether the call is recorded. It may change the call's callback. */
bool recording_enter(struct call *call);
void recording_leave(struct call *call);

/* objects.c */
struct object *object_find(const struct recording *recording, word handle);
struct object *object_add(struct recording *recording, word handle, struct object object);
const char *object_new_name(struct recording *recording, enum object_type type);
const char *object_type_name(enum object_type type);
void call_needs(struct call *call, long step, bool holds_state);
/* The reproducer cannot repeat this call. */
void call_problem(struct call *call, const char *problem);
/* The position of its first parameter of that kind, or -1. */
int call_position(const struct call *call, enum parameter_kind kind);
/* That argument, or 0. */
word call_argument(const struct call *call, enum parameter_kind kind);
bool call_is(const struct call *call, const char *name);

/* extents.c */
size_t call_pixel_size(const struct call *call);
/* The elements or bytes that an argument points to. */
size_t call_extent(const struct call *call, int position);
size_t call_mapped_size(const struct call *call);

/* arguments.c: the argument as a C expression. Whatever has to come before goes to `call->setup`. */
const char *argument_text(struct call *call, int position);

/* blocks.c. Arguments may be invalid on purpose, so this reads what can be read and leaves the rest zero. */
bool memory_is_readable(struct recording *recording, word address);
void *memory_copy(struct recording *recording, struct arena *arena, word address, size_t size);
uint64_t block_digest(struct recording *recording, const struct block *block);
struct block *block_holding(const struct recording *recording, word address, size_t size, bool lasting);
const char *block_place(struct arena *arena, const struct block *block, word address);
const char *block_for_pointer(struct call *call, int position, word address, size_t size);
const char *block_for_shared(struct call *call, word address);
void blocks_before(struct call *call);
void blocks_after(struct call *call);
void blocks_free(struct recording *recording);

/* addresses.c. The expression for a recorded handle or host pointer, or NULL, and the step that it needs. */
const char *address_text(const struct recording *recording, struct arena *arena, word value, long *step);
/* A test that holds if a call that returns an object or a mapping does as it did, or NULL. */
const char *call_outcome(const struct call *call);
/* After a query has succeeded. */
void answer_note_addresses(struct call *call);

/* headers.c: if the call builds with -I, writes the headers in its set-up and changes its options. */
void headers_carry(struct call *call);

/* check.c: the tape's last line. */
json_t *check_for(struct recording *recording, const struct mismatch *mismatch);

#endif

/* A session owns the OpenCL objects and the memory of one piece of work on one thread, and is their one
 * clean-up path. A refused call leaves that work at once, through session_try, so callers need no error
 * branches. */
#ifndef OPENCL_SESSION_H
#define OPENCL_SESSION_H

#include "opencl/device.h"

#include <setjmp.h>

/* What the sessions of one process share. Zero-initialise one, then fill in `device`. */
struct connection {
    struct device device;
    cl_context context;      /* made by the first session */
    const char *dump_prefix; /* if set, each program goes to a file whose path starts so */
    struct keepsake {
        char *key;
        void *value;
        void (*release)(void *);
    } kept[24]; /* most recently used first */
};

enum trouble_kind {
    TROUBLE_NONE,
    TROUBLE_LACKING,   /* the device lacks something */
    TROUBLE_NOT_BUILT, /* a legal program was refused */
    TROUBLE_REFUSED,   /* a legal call was refused; the driver's state is unknown from here on */
    TROUBLE_OURS,      /* the suite or the user is at fault */
};

struct trouble {
    enum trouble_kind kind;
    char message[512];
    cl_int status;            /* that the refused call returned, if that is the trouble */
    const char *log, *source; /* of a program that was not built; they live as long as the session */
};

enum object_kind {
    OWN_MEMORY,
    OWN_QUEUE,
    OWN_KERNEL,
    OWN_PROGRAM,
    OWN_EVENT,
    OWN_SAMPLER,
    OWN_CONTEXT,
    OWN_SVM,
    OWN_PAGES
};

struct session {
    struct connection *connection;
    const struct device *device;
    cl_context context;
    cl_command_queue queue; /* in order */
    struct arena arena;
    cl_int status; /* for the errcode_ret of CL_CREATE */
    struct trouble trouble;
    jmp_buf *escape;
    struct owned *owned;
    bool wrecked; /* a call was refused, so clean-up could hang */
};

/* Runs `work` and returns true, or returns false with `session->trouble` set. Calls nest. The first call
 * on a session that holds only `connection` gives it a context and a queue. */
bool session_try(struct session *session, void (*work)(void *), void *argument);
void session_close(struct session *session);

_Noreturn void session_leave(struct session *session, enum trouble_kind kind, const char *format, ...)
    PRINTF_LIKE(3);
/* Leaves with trouble that was caught before, here or in another thread's session. */
_Noreturn void session_raise(struct session *session, const struct trouble *trouble);

void session_check(struct session *session, const char *call, cl_int status);
/* Hands over one reference to an object. */
void *session_own(struct session *session, enum object_kind kind, void *object);
/* Returns the object that a call made, after checking it and `session->status`. */
void *session_checked(struct session *session, const char *call, void *object);
/* The same, and the session owns it. */
void *session_created(struct session *session, const char *call, enum object_kind kind, void *object);

/* CL_CHECK(session, clFinish(queue)); */
#define CL_CHECK(session, call) session_check(session, #call, CL_TRY(call))
/* cl_mem m = CL_CREATE(session, OWN_MEMORY, clCreateBuffer(context, 0, 4, NULL, &session->status)); */
#define CL_CREATE(session, kind, call) session_created(session, #call, kind, CL_TRY(call))

/* A further queue of the session's context. */
cl_command_queue session_queue(struct session *session, cl_command_queue_properties properties);

/* Releasing to a mark finishes the queues, then frees the objects and memory gained since. */
struct session_mark {
    struct arena arena;
    struct owned *owned;
};

struct session_mark session_mark(const struct session *session);
void session_release(struct session *session, struct session_mark mark);

/* Things that are dear to make and that later sessions may want again; the least recently used one is
 * released to make room. For the main thread only. */
void *connection_find(struct connection *connection, const char *key);
void connection_keep(struct connection *connection, const char *key, void *value, void (*release)(void *));
void connection_close(struct connection *connection);

#endif

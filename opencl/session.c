#include "opencl/session.h"

#include "opencl/pages.h"

#include <stdio.h>
#include <stdlib.h>

struct owned {
    struct owned *older;
    enum object_kind kind;
    void *object;
};

void session_raise(struct session *session, const struct trouble *trouble)
{
    session->trouble = *trouble;
    session->wrecked |= trouble->kind == TROUBLE_REFUSED;
    longjmp(*session->escape, 1);
}

void session_leave(struct session *session, enum trouble_kind kind, const char *format, ...)
{
    struct trouble trouble = {.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(trouble.message, sizeof trouble.message, format, arguments);
    va_end(arguments);
    session_raise(session, &trouble);
}

void session_check(struct session *session, const char *call, cl_int status)
{
    if (status == CL_SUCCESS)
        return;
    struct trouble trouble = {.kind = TROUBLE_REFUSED, .status = status};
    snprintf(trouble.message, sizeof trouble.message, "%.*s returned %s (%d)", (int)strcspn(call, "("), call,
             status_name(status), status);
    session_raise(session, &trouble);
}

void *session_own(struct session *session, enum object_kind kind, void *object)
{
    struct owned owned = {session->owned, kind, object};
    if (object)
        session->owned = arena_copy(&session->arena, &owned, sizeof owned);
    return object;
}

void *session_checked(struct session *session, const char *call, void *object)
{
    cl_int status = session->status;
    session->status = CL_SUCCESS;
    session_check(session, call, status);
    if (!object)
        session_leave(session, TROUBLE_REFUSED, "%.*s returned NULL", (int)strcspn(call, "("), call);
    return object;
}

void *session_created(struct session *session, const char *call, enum object_kind kind, void *object)
{
    return session_own(session, kind, session_checked(session, call, object));
}

cl_command_queue session_queue(struct session *session, cl_command_queue_properties properties)
{
    return CL_CREATE(
        session, OWN_QUEUE,
        clCreateCommandQueue(session->context, session->device->id, properties, &session->status));
}

static void open_session(struct session *session)
{
    struct connection *connection = session->connection;
    session->device = &connection->device;
    if (!session->device->id)
        return; /* a board, which OpenCL does not reach from here */
    if (!connection->context) {
        cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                              (cl_context_properties)session->device->platform, 0};
        cl_int status;
        connection->context =
            CL_TRY(clCreateContext(properties, 1, &session->device->id, NULL, NULL, &status));
        session_check(session, "clCreateContext", status);
    }
    session->context = connection->context;
    session->queue = session_queue(session, 0);
}

bool session_try(struct session *session, void (*work)(void *), void *argument)
{
    jmp_buf escape, *outer = session->escape;
    session->escape = &escape;
    if (setjmp(escape) == 0) {
        if (!session->queue)
            open_session(session);
        work(argument);
        session->trouble.kind = TROUBLE_NONE;
    }
    session->escape = outer;
    return session->trouble.kind == TROUBLE_NONE;
}

static void release(struct session *session, const struct owned *owned)
{
    switch (owned->kind) {
    case OWN_MEMORY:
        CL_CHECK(session, clReleaseMemObject(owned->object));
        break;
    case OWN_QUEUE:
        CL_CHECK(session, clReleaseCommandQueue(owned->object));
        break;
    case OWN_PAGES:
        pages_free(owned->object);
        break;
    case OWN_KERNEL:
        CL_CHECK(session, clReleaseKernel(owned->object));
        break;
    case OWN_PROGRAM:
        CL_CHECK(session, clReleaseProgram(owned->object));
        break;
    case OWN_EVENT:
        CL_CHECK(session, clReleaseEvent(owned->object));
        break;
    case OWN_SAMPLER:
        CL_CHECK(session, clReleaseSampler(owned->object));
        break;
    case OWN_CONTEXT:
        CL_CHECK(session, clReleaseContext(owned->object));
        break;
    case OWN_SVM:
        CL_TRY(clSVMFree(session->context, owned->object));
        break;
    }
}

struct session_mark session_mark(const struct session *session)
{
    return (struct session_mark){session->arena, session->owned};
}

/* A queue on the device cannot be finished from the host. */
static bool is_host_queue(cl_command_queue queue)
{
    cl_command_queue_properties properties = 0;
    CL_TRY(clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL));
    return !(properties & CL_QUEUE_ON_DEVICE);
}

void session_release(struct session *session, struct session_mark mark)
{
    if (session->wrecked)
        return; /* commands may be stuck and may still write to this memory; the process will be replaced */
    for (const struct owned *owned = session->owned; owned != mark.owned; owned = owned->older)
        if (owned->kind == OWN_QUEUE && owned->object != session->queue && is_host_queue(owned->object))
            CL_CHECK(session, clFinish(owned->object));
    if (session->queue)
        CL_CHECK(session, clFinish(session->queue));
    for (; session->owned != mark.owned; session->owned = session->owned->older)
        release(session, session->owned);
    arena_free_since(&session->arena, mark.arena);
}

static void release_everything(void *session)
{
    session_release(session, (struct session_mark){0});
}

void session_close(struct session *session)
{
    if (session->queue || (session->device && !session->device->id))
        session_try(session, release_everything, session);
    session->queue = NULL;
}

void *connection_find(struct connection *connection, const char *key)
{
    for (size_t i = 0; i < LENGTH(connection->kept) && connection->kept[i].key; i++) {
        struct keepsake found = connection->kept[i];
        if (strcmp(found.key, key) == 0) {
            memmove(connection->kept + 1, connection->kept, i * sizeof found);
            connection->kept[0] = found;
            return found.value;
        }
    }
    return NULL;
}

static void forget(struct keepsake *keepsake)
{
    if (keepsake->key)
        keepsake->release(keepsake->value);
    free(keepsake->key);
    keepsake->key = NULL;
}

void connection_keep(struct connection *connection, const char *key, void *value,
                     void (*release_value)(void *))
{
    size_t last = LENGTH(connection->kept) - 1;
    forget(&connection->kept[last]);
    memmove(connection->kept + 1, connection->kept, last * sizeof *connection->kept);
    connection->kept[0] = (struct keepsake){strdup(key), value, release_value};
}

void connection_close(struct connection *connection)
{
    for (size_t i = 0; i < LENGTH(connection->kept); i++)
        forget(&connection->kept[i]);
    if (connection->context)
        CL_TRY(clReleaseContext(connection->context));
    connection->context = NULL;
}

#include "opencl/compiler/launch.h"

#include "opencl/buffer.h"
#include "opencl/program.h"

struct run {
    struct session *session;
    const struct launch *launch;
    struct outcome outcome;
};

static void build_and_launch(void *argument)
{
    struct run *run = argument;
    struct session *session = run->session;
    const struct launch *launch = run->launch;
    cl_kernel kernel =
        kernel_create(session, program_build(session, launch->source, launch->options), launch->kernel);
    size_t group_size = 1;
    for (unsigned i = 0; i < launch->range.dimensions; i++)
        group_size *= launch->range.local[i];
    if (group_size > kernel_limits(session, kernel).max_group_size) {
        run->outcome.ending = GROUP_TOO_LARGE;
        return;
    }
    struct buffer *buffers[MOST_LAUNCH_BUFFERS];
    struct argument arguments[MOST_LAUNCH_BUFFERS];
    for (unsigned i = 0; i < launch->buffer_count; i++) {
        buffers[i] = buffer_create(session, launch->buffers[i].data, launch->buffers[i].size);
        arguments[i] = (struct argument)ARG(buffers[i]->memory);
    }
    kernel_set(session, kernel, arguments, launch->buffer_count);
    kernel_launch(session, kernel, launch->range);
    CL_CHECK(session, clFinish(session->queue));
    for (unsigned i = 0; i < launch->buffer_count; i++) {
        run->outcome.buffers[i] = buffer_read(session, buffers[i]);
        run->outcome.guard = buffers[i]->guard;
    }
}

struct outcome launch_run(struct session *session, const struct launch *launch)
{
    struct run run = {session, launch, {RAN, .message = "", .log = ""}};
    if (session_try(session, build_and_launch, &run))
        return run.outcome;
    const struct trouble *trouble = &session->trouble;
    if (trouble->kind != TROUBLE_NOT_BUILT && trouble->kind != TROUBLE_REFUSED)
        session_raise(session, trouble);
    return (struct outcome){trouble->kind == TROUBLE_NOT_BUILT ? NOT_BUILT : REFUSED,
                            .message = arena_printf(&session->arena, "%s", trouble->message),
                            .log = trouble->log ? trouble->log : ""};
}

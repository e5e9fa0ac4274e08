/* User events, and what they hold back. */
#include "cases/event/event.h"

#include "harness/sweep.h"
#include "opencl/event/flush.h"

static const char event_rule[] = "OpenCL API \"Event Objects\"";
static const cl_uint written = 0x600df00d;

static void expect_int(struct trial *trial, const char *what, const cl_int *got, cl_int expected,
                       const char *rule)
{
    expect_values(
        trial, (struct comparison){
                   .what = what, .rule = rule, .type = I32, .count = 1, .got = got, .expected = &expected});
}

static void expect_info(struct trial *trial, cl_event event, cl_event_info name, const char *what,
                        cl_int expected)
{
    cl_int *got = arena_alloc(trial->arena, 1, sizeof *got);
    CL_CHECK(trial->session, clGetEventInfo(event, name, sizeof *got, got, NULL));
    expect_int(trial, what, got, expected, event_rule);
}

/* Nothing waits for the failed event: what would follow is not settled. */
void event_user_status_case(struct trial *trial)
{
    static const cl_int outcomes[] = {CL_COMPLETE, -1, -12345};
    for (size_t i = 0; i < LENGTH(outcomes); i++) {
        if (!trial_at(trial, "status", "%d", outcomes[i]))
            continue;
        cl_event event = user_event_create(trial->session);
        expect_info(trial, event, CL_EVENT_COMMAND_TYPE, "CL_EVENT_COMMAND_TYPE", CL_COMMAND_USER);
        expect_info(trial, event, CL_EVENT_COMMAND_EXECUTION_STATUS, "a new user event's status",
                    CL_SUBMITTED);
        CL_CHECK(trial->session, clSetUserEventStatus(event, outcomes[i]));
        expect_info(trial, event, CL_EVENT_COMMAND_EXECUTION_STATUS, "the status that was set", outcomes[i]);
    }
}

struct hold {
    cl_event gate, command;
    cl_int started;
};

static cl_int look_and_open(void *argument)
{
    struct hold *hold = argument;
    pause_briefly();
    hold->started = event_has_started(hold->command);
    return CL_TRY(clSetUserEventStatus(hold->gate, CL_COMPLETE));
}

static void wait_for_list(struct trial *trial, size_t length, size_t late)
{
    struct session *session = trial->session;
    struct session_mark mark = session_mark(session);
    struct buffer *word = buffer_create(session, NULL, sizeof written);
    cl_event *list = arena_alloc(trial->arena, length, sizeof *list);
    for (size_t i = 0; i < length; i++)
        list[i] = user_event_create(session);
    struct hold hold = {.gate = list[late]};
    cl_event *given = arena_copy(trial->arena, list, length * sizeof *list);
    CL_CHECK(session, clEnqueueWriteBuffer(session->queue, word->memory, CL_FALSE, 0, sizeof written,
                                           &written, (cl_uint)length, given, &hold.command));
    session_own(session, OWN_EVENT, hold.command);
    memset(given, 0, length * sizeof *list); /* the list's memory may be reused at once */
    for (size_t i = 0; i < length; i++)
        if (i != late)
            CL_CHECK(session, clSetUserEventStatus(list[i], CL_COMPLETE));
    flush_during(session, &session->queue, 1, look_and_open, &hold);
    expect_int(trial, "whether the command ran before its last event was complete", &hold.started, false,
               event_rule);
    expect_int(trial, "the word that it wrote", expect_guarded(trial, "word", word), (cl_int)written,
               event_rule);
    session_release(session, mark);
}

void event_long_list_case(struct trial *trial)
{
    trial_brief(trial, 0.1);
    for (struct sweep length = {.trial = trial,
                               .axis = "length",
                               .values = {1, 2, 9, 17, 33, 65, 257, 1025},
                               .count = 8};
         sweep_next(&length);) {
        struct sweep late = {.trial = trial, .axis = "late"};
        sweep_add(&late, 0);
        sweep_add(&late, length.value / 2);
        sweep_add(&late, length.value - 1);
        while (sweep_next(&late))
            wait_for_list(trial, length.value, late.value);
    }
}

static void CL_CALLBACK count_call(cl_event event, cl_int status, void *calls)
{
    (void)event, (void)status;
    ++*(atomic_int *)calls;
}

/* Many callbacks on one event, half of them registered when it is already complete. */
void event_late_callback_case(struct trial *trial)
{
    enum { CALLBACKS = 66 };
    static const char *const kinds[] = {"user", "marker"};
    struct session *session = trial->session;
    trial_brief(trial, 0.1);
    for (struct sweep kind = sweep_over(trial, "event", kinds, LENGTH(kinds)); sweep_next(&kind);) {
        atomic_int *calls = arena_alloc(trial->arena, CALLBACKS, sizeof *calls);
        cl_event gate = user_event_create(session), event = gate;
        if (kind.value) {
            CL_CHECK(session, clEnqueueMarkerWithWaitList(session->queue, 1, &gate, &event));
            session_own(session, OWN_EVENT, event);
        }
        for (int i = 0; i < CALLBACKS; i++) {
            if (i == CALLBACKS / 2) {
                CL_CHECK(session, clSetUserEventStatus(gate, CL_COMPLETE));
                CL_CHECK(session, clWaitForEvents(1, &event));
            }
            CL_CHECK(session, clSetEventCallback(event, CL_COMPLETE, count_call, &calls[i]));
        }
        for (int i = 0; i < CALLBACKS; i++) {
            callback_await(&calls[i]);
            expect_int(trial, "calls of a callback", &(cl_int){calls[i]}, 1, event_rule);
        }
    }
}

/* The application gives up a copy's source, the source's parent, its event and its queue without waiting. */
void event_release_case(struct trial *trial)
{
    struct session *session = trial->session;
    size_t offset = trial->device->alignment, size = 1 << 18;
    struct random random = trial_random(trial);
    unsigned char *data = arena_alloc(trial->arena, offset + size, 1);
    random_fill(&random, data, offset + size);
    struct buffer *target = buffer_create(session, NULL, size);
    cl_event gate = user_event_create(session), copied, done;
    trial_brief(trial, 0.1);

    cl_int status;
    cl_command_queue queue = CL_TRY(clCreateCommandQueue(session->context, trial->device->id, 0, &status));
    session_check(session, "clCreateCommandQueue", status);
    cl_mem parent =
        CL_TRY(clCreateBuffer(session->context, CL_MEM_COPY_HOST_PTR, offset + size, data, &status));
    session_check(session, "clCreateBuffer", status);
    cl_mem source = CL_TRY(clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                             &(cl_buffer_region){offset, size}, &status));
    session_check(session, "clCreateSubBuffer", status);
    CL_CHECK(session, clReleaseMemObject(parent));
    CL_CHECK(session, clEnqueueCopyBuffer(queue, source, target->memory, 0, 0, size, 1, &gate, &copied));
    CL_CHECK(session, clEnqueueMarkerWithWaitList(queue, 1, &copied, &done));
    session_own(session, OWN_EVENT, done);
    /* Releasing anything is undefined until the user event is set. */
    CL_CHECK(session, clSetUserEventStatus(gate, CL_COMPLETE));
    CL_CHECK(session, clReleaseEvent(copied));
    CL_CHECK(session, clReleaseMemObject(source));
    CL_CHECK(session, clReleaseCommandQueue(queue));
    buffer_create(session, NULL, size); /* likely to take over memory that was freed too soon */
    CL_CHECK(session, clWaitForEvents(1, &done));
    expect_values(trial, (struct comparison){.what = "the copy",
                                             .type = U8,
                                             .count = size,
                                             .rule = "OpenCL API \"Retaining and Releasing Memory Objects\"",
                                             .got = expect_guarded(trial, "the copy", target),
                                             .expected = data + offset});
}

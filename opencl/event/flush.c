#include "opencl/event/flush.h"

#include <pthread.h>
#include <time.h>

struct errand {
    cl_int (*complete)(void *);
    void *argument;
    cl_int status;
};

static void *run_errand(void *argument)
{
    struct errand *errand = argument;
    errand->status = errand->complete(errand->argument);
    return NULL;
}

void flush_during(struct session *session, const cl_command_queue *queues, size_t count,
                  cl_int (*complete)(void *), void *argument)
{
    pthread_t thread;
    struct errand errand = {complete, argument, CL_SUCCESS};
    cl_int flushed = CL_SUCCESS;
    if (pthread_create(&thread, NULL, run_errand, &errand) != 0)
        session_leave(session, TROUBLE_OURS, "cannot start a thread");
    for (size_t i = 0; i < count && !flushed; i++)
        flushed = CL_TRY(clFlush(queues[i]));
    pthread_join(thread, NULL);
    session_check(session, "clFlush", flushed);
    session_check(session, "clSetUserEventStatus", errand.status);
}

void pause_briefly(void)
{
    nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
}

bool event_has_started(cl_event event)
{
    cl_int state = CL_QUEUED;
    CL_TRY(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL));
    return state == CL_RUNNING || state == CL_COMPLETE;
}

void callback_await(const atomic_int *calls)
{
    call_note("the wait for a callback of clSetEventCallback");
    while (!*calls)
        pause_briefly();
}

cl_event user_event_create(struct session *session)
{
    return CL_CREATE(session, OWN_EVENT, clCreateUserEvent(session->context, &session->status));
}

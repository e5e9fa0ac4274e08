/* Flushing queues whose commands wait for user events. Nothing says that clFlush returns before those are
 * complete, so another thread completes them. */
#ifndef OPENCL_EVENT_FLUSH_H
#define OPENCL_EVENT_FLUSH_H

#include "opencl/session.h"

/* `complete` runs on its own thread, and returns the status of its calls to clSetUserEventStatus. */
void flush_during(struct session *session, const cl_command_queue *queues, size_t count,
                  cl_int (*complete)(void *), void *argument);
/* Lets a driver that would run a command too early do so. No verdict needs the pause. */
void pause_briefly(void);
/* Whether the event's command is running or complete. */
bool event_has_started(cl_event event);
/* Waits until a callback has counted a call. It may come any time after its event; if it never does, the case
 * ends as a timeout. */
void callback_await(const atomic_int *calls);
cl_event user_event_create(struct session *session);

#endif

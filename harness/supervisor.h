/* The body of each Criterion test of a run: it takes batches from the dispatcher, has a worker run them,
 * and relays the worker's events. It never calls OpenCL, so it outlives whatever the driver does, and adds
 * one event of its own: {"event": "died"}, with the members of process_end. */
#ifndef HARNESS_SUPERVISOR_H
#define HARNESS_SUPERVISOR_H

#include <sys/socket.h>
#include <sys/un.h>

/* The dispatcher's socket, in Linux's abstract namespace, which leaves no file behind. */
struct sockaddr_un supervisor_address(long dispatcher_pid);
void supervise(long dispatcher_pid);

#endif

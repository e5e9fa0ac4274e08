/* The body of each Criterion test of a run: it takes batches from the dispatcher, has a worker run them,
 * and relays the worker's events. It never calls OpenCL, so it outlives whatever the driver does, and adds
 * one event of its own: {"event": "died"}, with the members of process_end. */
#ifndef HARNESS_SUPERVISOR_H
#define HARNESS_SUPERVISOR_H

/* Opens the dispatcher's socket, and gives the number by which a supervisor finds it. Failure is fatal. */
int supervisor_listen(long *number);
void supervise(long number);

#endif

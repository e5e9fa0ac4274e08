/* Answers one connection of `clcheck serve`, in a process of its own. */
#ifndef HARNESS_USER_SERVICE_H
#define HARNESS_USER_SERVICE_H

#include "harness/json.h"

struct service {
    const char *kernels, *clock_command;
    const json_t *device;
    double timeout, client_timeout;
    int locks; /* a file whose bytes are the locks below */
};

enum service_lock {
    LOCK_DEVICE, /* one kernel runs at a time, or timings and clocks would mean nothing */
    LOCK_WORK,   /* shared by the requests that have arrived and are not yet answered */
};

void service_lock(const struct service *service, enum service_lock lock, short type);
/* Returns whether the request was END. */
bool service_answer(const struct service *service, int client);
/* Replies "error: …". */
void service_refuse(int client, const char *cause);

#endif

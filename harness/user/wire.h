/* The sockets of the board protocol. */
#ifndef HARNESS_USER_WIRE_H
#define HARNESS_USER_WIRE_H

#include "reference/arena.h"

#include <stdbool.h>
#include <stdio.h>

/* A connection that gives up on a peer which is silent for `timeout` seconds, or which beyond that time
 * moves less than 4 KiB a second. */
struct wire {
    int fd;
    double timeout;
    double deadline;
};

/* These return NULL, or what went wrong. */
const char *wire_connect(struct arena *arena, struct wire *wire, const char *host, const char *port);
const char *wire_listen(struct arena *arena, int *fd, const char *host, const char *port);
/* Reads until the peer stops sending, or `is_complete` says so of the text, of which the bytes from `fresh`
 * on are new. The caller frees `*text`. */
const char *wire_receive(struct arena *arena, struct wire *wire,
                         bool (*is_complete)(char *text, size_t fresh, size_t length), char **text);
/* A stream that sends. Closing it leaves the socket open. */
FILE *wire_sender(struct wire *wire);

#endif

/* Finds the devices without loading a driver into this process. Each driver is probed in a process of its
 * own, so one that crashes or hangs hides no other. */
#ifndef HARNESS_DISCOVERY_H
#define HARNESS_DISCOVERY_H

#include "harness/flags.h"
#include "harness/json.h"
#include "opencl/session.h"

struct discovery {
    json_t *devices;  /* the journal's "device" records */
    json_t *problems; /* its "problem" records: drivers that could not be listed */
};

/* Warns of each problem. Finding no device is fatal. */
struct discovery discover(double timeout);
/* One device, which stands for the board that serves at HOST:PORT. */
struct discovery discovery_of_board(const char *address);
/* Keeps the devices that the words name, by index or by part of a name; all if there are no words. */
void discovery_select(struct discovery *discovery, struct words wanted);
void discovery_free(struct discovery *discovery);

/* In a process that sees the record's driver: fills `connection->device`. Returns NULL, or what went wrong.
 */
const char *discovery_connect(struct connection *connection, struct arena *arena, const json_t *record);

enum { MOST_PLATFORMS = 64, MOST_DEVICES = 256 };

#endif

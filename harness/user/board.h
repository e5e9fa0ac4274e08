/* The client of the board protocol. */
#ifndef HARNESS_USER_BOARD_H
#define HARNESS_USER_BOARD_H

#include "reference/user/protocol.h"

/* `address` is HOST:PORT, [HOST]:PORT or HOST. Returns NULL, or what went wrong. */
const char *board_ask(struct arena *arena, const char *address, double timeout, const struct request *request,
                      struct outcome *outcome);

#endif

/* The board protocol, both ways; docs/boards.md describes it. */
#ifndef REFERENCE_USER_PROTOCOL_H
#define REFERENCE_USER_PROTOCOL_H

#include "reference/user/launch.h"

#include <stdio.h>

#define LONGEST_MESSAGE ((size_t)2 << 30)

struct request {
    struct launch launch;
    bool timings_only;
    bool ends_server;
};

/* The parsers return NULL, or the mistake. */
const char *request_parse(struct arena *arena, const char *line, struct request *request);
/* NULL, or what the protocol cannot express. */
const char *request_obstacle(struct arena *arena, const struct launch *launch);
/* An output without data is sent filled with the byte `blank`, so that what the kernel leaves shows. */
void request_print(FILE *out, const struct request *request, unsigned char blank);

const char *reply_parse(struct arena *arena, const char *text, const struct request *request,
                        struct outcome *outcome);
void reply_print(FILE *out, const struct request *request, const struct outcome *outcome);

#endif

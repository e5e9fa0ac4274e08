/* Several host threads that play sequences on one context at once. */
#ifndef OPENCL_EVENT_CROWD_H
#define OPENCL_EVENT_CROWD_H

#include "opencl/sequence/play.h"

enum { CROWD_SIZE = 4 };

struct member {
    struct sequence sequence;
    struct session session;
    const struct stage *stage;
    const struct observation *seen; /* NULL if its session met trouble */
};

/* Plays each member's sequence in a session of its own, and waits for all. */
void crowd_play(struct session *session, const struct stage *stage, struct member members[CROWD_SIZE]);
/* Closes the members' sessions, then leaves with the first trouble that one of them met. */
void crowd_dismiss(struct session *session, struct member members[CROWD_SIZE]);

#endif

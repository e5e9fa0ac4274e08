#include "opencl/event/crowd.h"

#include <pthread.h>

static void play(void *argument)
{
    struct member *member = argument;
    member->seen = sequence_play(&member->session, member->stage, &member->sequence);
}

static void *enter_thread(void *argument)
{
    struct member *member = argument;
    session_try(&member->session, play, member);
    return NULL;
}

void crowd_play(struct session *session, const struct stage *stage, struct member members[CROWD_SIZE])
{
    pthread_t threads[CROWD_SIZE];
    int started = 0;
    for (; started < CROWD_SIZE; started++) {
        members[started].session = (struct session){.connection = session->connection};
        members[started].stage = stage;
        if (pthread_create(&threads[started], NULL, enter_thread, &members[started]) != 0)
            break;
    }
    for (int i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    if (started < CROWD_SIZE)
        session_leave(session, TROUBLE_OURS, "cannot start a thread");
}

void crowd_dismiss(struct session *session, struct member members[CROWD_SIZE])
{
    struct trouble first = {0};
    for (struct member *member = members; member < members + CROWD_SIZE; member++) {
        if (member->seen)
            session_close(&member->session);
        first = first.kind ? first : member->session.trouble;
    }
    if (first.kind)
        session_raise(session, &first);
}

#include "cases/builtin/crew.h"

#include "opencl/kernel.h"
#include "reference/builtin/inputs.h"

#include <pthread.h>

enum {
    IN_SIZE = 2 << 20,
    OUT_SIZE = 8 << 20,
    MOST_HANDS = 24, /* which keeps pinned memory and the device's share bounded */
    AUDIT_PERIOD = 65521,
    PATIENCE = 16,          /* mismatches that MPFR confirms in one chunk at one width */
    INPUT_CHECK_PERIOD = 16 /* chunks; reading the inputs back costs as much as a further width */
};

struct hand {
    struct session session;
    struct station stations[2];
    struct shift *shift;
    struct outcome outcome;
    pthread_t thread;
};

struct crew {
    struct arena arena;
    struct hand hands[MOST_HANDS];
};

struct shift {
    const struct errand *errand;
    uint64_t chunk_size;
    atomic_uint_fast64_t next; /* input */
};

struct chunk {
    uint64_t first;
    struct layout layout;
};

static bool submit_next(struct hand *hand, struct station *station, const struct target *targets,
                        struct chunk *chunk)
{
    const struct errand *errand = hand->shift->errand;
    const struct operation *operation = errand->overloads->operation;
    chunk->first = atomic_fetch_add(&hand->shift->next, hand->shift->chunk_size);
    if (chunk->first >= errand->end)
        return false;
    uint64_t left = (errand->end - chunk->first + GRANULE - 1) / GRANULE * GRANULE;
    chunk->layout = layout_make(operation, left < hand->shift->chunk_size ? left : hand->shift->chunk_size,
                                errand->count);
    struct columns inputs = station_inputs(station, &chunk->layout);
    inputs_bulk(operation, screen_for(UINT32_MAX), errand->seed, errand->stride, chunk->first, &inputs);
    station_submit(&hand->session, station, &chunk->layout, targets);
    return true;
}

static void judge_chunk(struct hand *hand, struct judge *judge, struct station *station,
                        const struct chunk *chunk)
{
    const struct errand *errand = hand->shift->errand;
    struct answer answers[MOST_TARGETS];
    station_collect(&hand->session, station, &chunk->layout, answers);
    struct columns inputs = columns_slice(judge->operation, station_inputs(station, &chunk->layout), 0,
                                          errand->end - chunk->first);
    judge_answers(judge, &inputs, chunk->first, answers, hand->outcome.tallies, errand->count);
    bool stray = station_breach(station, &chunk->layout);
    if ((chunk->first - errand->first) / hand->shift->chunk_size % INPUT_CHECK_PERIOD ==
        INPUT_CHECK_PERIOD - 1) {
        station_read_inputs(&hand->session, station, &chunk->layout, station->host_out);
        stray |= memcmp(station->host_out, station->host_in, chunk->layout.in_size) != 0;
    }
    hand->outcome.strays += stray;
}

static void work(void *argument)
{
    struct hand *hand = argument;
    struct session *session = &hand->session;
    const struct errand *errand = hand->shift->errand;
    for (size_t i = 0; i < LENGTH(hand->stations); i++)
        if (!hand->stations[i].in)
            hand->stations[i] = station_make(session, IN_SIZE, OUT_SIZE, true);
    struct session_mark mark = session_mark(session);
    struct target targets[MOST_TARGETS];
    for (size_t i = 0; i < errand->count; i++) {
        cl_kernel kernel = kernel_create(session, errand->program,
                                         arena_printf(&session->arena, "run%u", errand->overloads[i].kernel));
        targets[i] = (struct target){&errand->overloads[i], kernel, BULK_LOCAL_SIZE};
        while (targets[i].local_size > kernel_limits(session, kernel).max_line_size)
            targets[i].local_size /= 2;
    }
    struct judge *judge = judge_make(&session->arena, errand->overloads->operation, screen_for(UINT32_MAX));
    judge->audit_period = AUDIT_PERIOD;
    judge->patience = PATIENCE;
    struct chunk chunks[2];
    bool pending = submit_next(hand, &hand->stations[0], targets, &chunks[0]);
    for (int turn = 0; pending; turn = !turn) {
        pending = submit_next(hand, &hand->stations[!turn], targets, &chunks[!turn]);
        judge_chunk(hand, judge, &hand->stations[turn], &chunks[turn]);
    }
    hand->outcome.accuracy = judge->accuracy;
    session_release(session, mark);
}

static void *run_hand(void *argument)
{
    struct hand *hand = argument;
    if (!session_try(&hand->session, work, hand))
        atomic_store(&hand->shift->next, hand->shift->errand->end);
    return NULL;
}

static void *run_thread(void *hand)
{
    run_hand(hand);
    mpfr_free_cache();
    return NULL;
}

static void dismiss(void *kept)
{
    struct crew *crew = kept;
    for (size_t i = 0; i < MOST_HANDS; i++)
        session_close(&crew->hands[i].session);
    struct arena arena = crew->arena;
    arena_free(&arena);
}

/* Pinning memory takes longer than a piece, so the connection keeps the crew. */
static struct crew *crew_of(struct connection *connection)
{
    struct crew *crew = connection_find(connection, "builtin crew");
    if (!crew) {
        struct arena arena = {0};
        crew = arena_alloc(&arena, 1, sizeof *crew);
        crew->arena = arena;
        for (size_t i = 0; i < MOST_HANDS; i++)
            crew->hands[i].session.connection = connection;
        connection_keep(connection, "builtin crew", crew, dismiss);
    }
    return crew;
}

static uint64_t chunk_size(const struct errand *errand)
{
    struct layout granule = layout_make(errand->overloads->operation, GRANULE, errand->count);
    size_t by_inputs = IN_SIZE / granule.in_size, by_results = OUT_SIZE / granule.out_size;
    return GRANULE * (by_inputs < by_results ? by_inputs : by_results);
}

struct outcome *crew_sweep(struct trial *trial, const struct errand *errand)
{
    struct crew *crew = crew_of(trial->session->connection);
    struct shift shift = {errand, chunk_size(errand), errand->first};
    uint64_t chunks = (errand->end - errand->first + shift.chunk_size - 1) / shift.chunk_size;
    size_t count = trial->threads < MOST_HANDS ? trial->threads : MOST_HANDS, started = 1;
    count = chunks < count ? chunks : count;
    for (size_t i = 0; i < count; i++) {
        crew->hands[i].shift = &shift;
        memset(&crew->hands[i].outcome, 0, sizeof crew->hands[i].outcome);
    }
    while (started < count &&
           pthread_create(&crew->hands[started].thread, NULL, run_thread, &crew->hands[started]) == 0)
        started++;
    run_hand(&crew->hands[0]);
    for (size_t i = 1; i < started; i++)
        pthread_join(crew->hands[i].thread, NULL);

    struct outcome *outcome = arena_alloc(trial->arena, 1, sizeof *outcome);
    for (const struct hand *hand = crew->hands; hand < crew->hands + started; hand++) {
        if (hand->session.trouble.kind != TROUBLE_NONE)
            session_raise(trial->session, &hand->session.trouble);
        for (size_t i = 0; i < errand->count; i++)
            tally_add(&outcome->tallies[i], &hand->outcome.tallies[i]);
        accuracy_add(&outcome->accuracy, &hand->outcome.accuracy);
        outcome->strays += hand->outcome.strays;
    }
    return outcome;
}

#include "reference/atomic/litmus.h"

#include <string.h>

enum { X, Y, Z };

/* clang-format off */
#define W(location, value, order) {STORE, order, location, value}
#define R(location, order) {LOAD, order, location, 0}
#define F(order) {FENCE, order, 0, 0}

const struct litmus litmus_tests[] = {
    {"message-passing/acquire-release", false, {{W(X, 1, RELAXED), W(Y, 1, RELEASE)}, {R(Y, ACQUIRE), R(X, RELAXED)}}},
    {"message-passing/seq-cst", false, {{W(X, 1, SEQ_CST), W(Y, 1, SEQ_CST)}, {R(Y, SEQ_CST), R(X, SEQ_CST)}}},
    {"message-passing/plain-data", false, {{W(X, 1, UNORDERED), W(Y, 1, RELEASE)}, {R(Y, ACQUIRE), R(X, UNORDERED)}}},
    {"message-passing/fences", false, {{W(X, 1, RELAXED), F(RELEASE), W(Y, 1, RELAXED)},
                                       {R(Y, RELAXED), F(ACQUIRE), R(X, RELAXED)}}},
    {"message-passing/one-fence", false, {{W(X, 1, RELAXED), F(ACQ_REL), W(Y, 1, RELAXED)},
                                          {R(Y, ACQUIRE), R(X, RELAXED)}}},
    {"message-passing/release-sequence", false, {{W(X, 1, RELAXED), W(Y, 1, RELEASE)}, {{FETCH_ADD, RELAXED, Y, 2}},
                                                 {R(Y, ACQUIRE), R(X, RELAXED)}}},
    {"message-passing/relay", false, {{W(X, 1, RELAXED), W(Y, 1, RELEASE)}, {R(Y, ACQUIRE), W(Z, 1, RELEASE)},
                                      {R(Z, ACQUIRE), R(X, RELAXED)}}},
    {"message-passing/write-to-read", false, {{W(X, 1, RELAXED)}, {R(X, RELAXED), W(Y, 1, RELEASE)},
                                              {R(Y, ACQUIRE), R(X, RELAXED)}}},
    {"message-passing/overwrite", false, {{W(X, 2, RELAXED), W(Y, 1, RELEASE)}, {R(Y, ACQUIRE), W(X, 1, RELAXED)}}},
    {"store-buffering/seq-cst", false, {{W(X, 1, SEQ_CST), R(Y, SEQ_CST)}, {W(Y, 1, SEQ_CST), R(X, SEQ_CST)}}},
    {"store-buffering/fences", false, {{W(X, 1, RELAXED), F(SEQ_CST), R(Y, RELAXED)},
                                       {W(Y, 1, RELAXED), F(SEQ_CST), R(X, RELAXED)}}},
    {"load-buffering/acquire-release", false, {{R(X, ACQUIRE), W(Y, 1, RELEASE)}, {R(Y, ACQUIRE), W(X, 1, RELEASE)}}},
    {"load-buffering/fences", false, {{R(X, RELAXED), F(ACQ_REL), W(Y, 1, RELAXED)},
                                      {R(Y, RELAXED), F(ACQ_REL), W(X, 1, RELAXED)}}},
    {"total-order/independent-reads", false, {{W(X, 1, SEQ_CST)}, {W(Y, 1, SEQ_CST)}, {R(X, SEQ_CST), R(Y, SEQ_CST)},
                                              {R(Y, SEQ_CST), R(X, SEQ_CST)}}},
    {"total-order/crossed-writes", false, {{W(X, 1, SEQ_CST), W(Y, 2, SEQ_CST)}, {W(Y, 1, SEQ_CST), W(X, 2, SEQ_CST)}}},
    {"coherence/read-read", false, {{W(X, 1, RELAXED), W(X, 2, RELAXED)}, {R(X, RELAXED), R(X, RELAXED)},
                                    {R(X, RELAXED), R(X, RELAXED)}}},
    {"coherence/read-write", false, {{R(X, RELAXED), W(X, 1, RELAXED)}, {R(X, RELAXED), W(X, 2, RELAXED)}}},
    {"coherence/write-read", false, {{W(X, 1, RELAXED), R(X, RELAXED)}, {W(X, 2, RELAXED), R(X, RELAXED)}}},
    {"coherence/write-write", false, {{W(X, 1, RELAXED), W(X, 2, RELAXED)}, {{FETCH_ADD, RELAXED, X, 4}}}},
    {"message-passing/mem-fence", true, {{W(X, 1, RELAXED), F(ACQ_REL), W(Y, 1, RELAXED)},
                                         {R(Y, RELAXED), F(ACQ_REL), R(X, RELAXED)}}},
    {"message-passing/read-write-mem-fence", true, {{W(X, 1, RELAXED), F(RELEASE), W(Y, 1, RELAXED)},
                                                    {R(Y, RELAXED), F(ACQUIRE), R(X, RELAXED)}}},
    {"coherence/legacy", true, {{W(X, 1, RELAXED), R(X, RELAXED), W(X, 2, RELAXED)}, {R(X, RELAXED), R(X, RELAXED)}}},
};
/* clang-format on */

const size_t litmus_test_count = LENGTH(litmus_tests);

unsigned litmus_threads(const struct litmus *test)
{
    unsigned count = 0;
    while (count < LITMUS_THREADS && test->threads[count][0].kind)
        count++;
    return count;
}

bool outcomes_hold(const struct outcomes *outcomes, const struct outcome *outcome)
{
    for (size_t i = 0; i < outcomes->count; i++)
        if (memcmp(&outcomes->list[i], outcome, sizeof *outcome) == 0)
            return true;
    return false;
}

struct progress {
    struct outcome so_far;
    unsigned done[LITMUS_THREADS];
};

static struct progress advance(const struct litmus *test, struct progress state, unsigned thread)
{
    unsigned index = state.done[thread]++;
    const struct litmus_access *access = &test->threads[thread][index];
    uint32_t *memory = &state.so_far.final[access->location];
    uint8_t *read = &state.so_far.read[thread][index];
    if (access->kind == FETCH_ADD || (access->kind == LOAD && (access->order != UNORDERED || read[-1])))
        *read = *memory;
    if (access->kind == STORE || access->kind == FETCH_ADD)
        *memory = *read + access->value;
    return state;
}

static void interleave(struct arena *arena, const struct litmus *test, struct progress state,
                       struct outcomes *found)
{
    bool finished = true;
    for (unsigned thread = 0; thread < LITMUS_THREADS; thread++)
        if (state.done[thread] < LITMUS_ACCESSES && test->threads[thread][state.done[thread]].kind) {
            interleave(arena, test, advance(test, state, thread), found);
            finished = false;
        }
    if (finished && !outcomes_hold(found, &state.so_far)) {
        found->list = arena_grow(arena, found->list, found->count, sizeof *found->list);
        found->list[found->count++] = state.so_far;
    }
}

struct outcomes litmus_allowed(struct arena *arena, const struct litmus *test)
{
    struct outcomes found = {0};
    interleave(arena, test, (struct progress){0}, &found);
    return found;
}

const char *outcome_text(struct arena *arena, const struct litmus *test, const struct outcome *outcome)
{
    static const char *const verbs[] = {[LOAD] = "read", [STORE] = "wrote", [FETCH_ADD] = "added to"};
    struct text text = {.arena = arena};
    for (unsigned thread = 0; thread < litmus_threads(test); thread++)
        for (unsigned i = 0; i < LITMUS_ACCESSES && test->threads[thread][i].kind; i++) {
            const struct litmus_access *access = &test->threads[thread][i];
            text_append(&text, "%s", i ? ", " : thread ? " | " : "");
            if (access->kind == FENCE)
                text_append(&text, "fence");
            else
                text_append(&text, "%s %c=%u", verbs[access->kind], "xyz"[access->location],
                            access -> kind == STORE ? access -> value : outcome -> read[thread][i]);
        }
    text_append(&text, "; in the end x=%u y=%u z=%u", outcome->final[X], outcome->final[Y],
                outcome->final[Z]);
    return text.data;
}

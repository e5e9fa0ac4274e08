#include "opencl/atomic/litmus.h"

extern const char atomic_litmus_cl[];

enum { NOISE_WORDS = 64 };

static void append_access(struct text *code, const struct litmus_access *access, unsigned index)
{
    const char *order = order_names[access->order];
    if (access->kind == FENCE)
        text_append(code, "FENCE(%s); ", order);
    else if (access->order == UNORDERED && access->kind == STORE)
        text_append(code, "PLAIN(%u) = %u; ", access->location, access->value);
    else if (access->order == UNORDERED)
        text_append(code, "if (r%u) r%u = PLAIN(%u); ", index - 1, index, access->location);
    else if (access->kind == LOAD)
        text_append(code, "r%u = LOAD(AT(%u), %s); ", index, access->location, order);
    else if (access->kind == STORE)
        text_append(code, "STORE(AT(%u), %u, %s); ", access->location, access->value, order);
    else
        text_append(code, "r%u = FETCH_ADD(AT(%u), %u, %s); ", index, access->location, access->value, order);
}

cl_kernel litmus_kernel(struct session *session, uint64_t tests, enum space space, enum scope scope)
{
    struct text source = {.arena = &session->arena};
    text_append(
        &source,
        "%s%s#define SCOPE memory_scope_%s\n#define LOCATIONS %d\n#define NOISE_WORDS %d\n#define THREADS",
        litmus_tests[__builtin_ctzll(tests)].legacy ? "#define LEGACY\n" : "",
        is_local(space) ? "#define IN_LOCAL\n" : "", scope_names[scope], LITMUS_LOCATIONS, NOISE_WORDS);
    for (size_t i = 0; i < litmus_test_count; i++)
        for (unsigned thread = 0; tests >> i & 1 && thread < litmus_threads(&litmus_tests[i]); thread++) {
            const struct litmus_access *accesses = litmus_tests[i].threads[thread];
            text_append(&source, " \\\n    case %zu: ", i * LITMUS_THREADS + thread);
            for (unsigned index = 0; index < LITMUS_ACCESSES && accesses[index].kind; index++)
                append_access(&source, &accesses[index], index);
            text_append(&source, "break;");
        }
    text_append(&source, "\n%s", atomic_litmus_cl);
    return kernel_create(session, program_build(session, source.data, ""), "litmus");
}

/* Returns the thread of a work-item, or `threads` if it has none. A team runs the instances of one seat. */
static size_t seat_of(const struct litmus_run *run, size_t threads, size_t item, size_t *team)
{
    size_t group = item / run->local_size, me = item % run->local_size, teams = run->local_size / threads;
    if (run->seating >= CROWD) {
        *team = group / threads * run->local_size + (me + group) % run->local_size;
        if (run->seating == DUEL)
            *team = 0;
        return run->seating == DUEL && me ? threads : group % threads;
    }
    *team = group * teams + (run->seating == ADJACENT ? me / threads : me % teams);
    return me >= teams * threads ? threads : ((run->seating == ADJACENT ? me : me / teams) + *team) % threads;
}

void litmus_launch(struct session *session, struct litmus_run *run)
{
    static const cl_uint patience[] = {[ADJACENT] = 0, [DISTANT] = 4, [CROWD] = 8, [DUEL] = 200};
    size_t threads = litmus_threads(run->test), units = session->device->compute_units;
    size_t groups = threads * (run->seating == DUEL ? 1 : run->effort * (units < 32 ? units + 1 : 32));
    size_t items = groups * run->local_size, rounds = run->seating == DUEL ? 2048 : LITMUS_ROUNDS;
    cl_uint2 *seats = arena_alloc(&session->arena, items, sizeof *seats);
    size_t seated = 0;
    for (size_t item = 0, team; item < items; item++) {
        seats[item].s[0] = seat_of(run, threads, item, &team);
        seats[item].s[1] = team * rounds;
        seated += seats[item].s[0] < threads;
    }
    run->instances = seated / threads * rounds;
    run->memory = buffer_of_zeros(session, LITMUS_LOCATIONS * run->instances * sizeof(cl_uint));
    run->reads = buffer_create(session, NULL, threads * run->instances * sizeof(cl_uchar4));
    struct buffer *seating = buffer_create(session, seats, items * sizeof *seats);
    struct buffer *arrivals = buffer_of_zeros(session, run->instances * sizeof(cl_uint));
    struct buffer *noise = buffer_of_zeros(session, groups * NOISE_WORDS * sizeof(cl_uint));
    KERNEL_SET(session, run->kernel, ARG(run->memory->memory),
               ARG_LOCAL(run->local_size * LITMUS_LOCAL_BYTES), ARG(run->reads->memory), ARG(seating->memory),
               ARG(arrivals->memory), ARG(noise->memory),
               ARG_AS(cl_uint, run->seating >= CROWD ? 0 : NOISE_WORDS),
               ARG_AS(cl_uint, run->test - litmus_tests), ARG_AS(cl_uint, threads),
               ARG_AS(cl_uint, run->instances), ARG_AS(cl_uint, rounds), ARG(patience[run->seating]));
    kernel_launch(session, run->kernel, range_covering(items, run->local_size));
}

#include "reference/memory/pipe.h"

static uint32_t moved(uint32_t count, uint32_t available, bool reserved)
{
    return count <= available ? count : reserved ? 0 : available;
}

uint32_t pipe_write(struct pipe *pipe, uint32_t count, bool reserved)
{
    count = moved(count, pipe->capacity - (pipe->next - pipe->first), reserved);
    pipe->next += count;
    return count;
}

uint32_t pipe_read(struct pipe *pipe, uint32_t count, bool reserved)
{
    count = moved(count, pipe->next - pipe->first, reserved);
    pipe->first += count;
    return count;
}

void pipe_nearest_outcome(struct arena *arena, const uint32_t *got, uint32_t count, uint32_t run,
                          uint32_t *expected)
{
    bool *seen = arena_alloc(arena, count, sizeof *seen);
    for (uint32_t i = 0; i < count; i += run) {
        bool fresh = got[i] < count && got[i] % run == 0 && !seen[got[i]];
        expected[i] = fresh ? got[i] : count;
        if (fresh)
            seen[got[i]] = true;
    }
    for (uint32_t i = 0, missing = 0; i < count; i += run) {
        for (; expected[i] == count; missing += run)
            expected[i] = seen[missing] ? count : missing;
        for (uint32_t j = 1; j < run; j++)
            expected[i + j] = expected[i] + j;
    }
}

/* What may come out of a pipe: OpenCL C "Pipe Functions". Packets are numbered as they are offered. */
#ifndef REFERENCE_MEMORY_PIPE_H
#define REFERENCE_MEMORY_PIPE_H

#include "reference/arena.h"

#include <stdbool.h>
#include <stdint.h>

/* A pipe that one work-item uses at a time holds the packets from `first` up to `next`. */
struct pipe {
    uint32_t capacity, first, next;
};

/* These return how many packets move. A reservation moves all or none. */
uint32_t pipe_write(struct pipe *pipe, uint32_t count, bool reserved);
uint32_t pipe_read(struct pipe *pipe, uint32_t count, bool reserved);

/* Many work-items wrote `count` packets in runs of `run`, and read them in runs likewise. Fills `expected`
 * with the legal outcome that is nearest to `got`: every run once and whole, in any order. */
void pipe_nearest_outcome(struct arena *arena, const uint32_t *got, uint32_t count, uint32_t run,
                          uint32_t *expected);

#endif

/* Packed Boolean matrices on a device, laid out as reference/workload/bitmatrix.h says. A matrix remembers
 * the commands that use it, and each command waits for just those that it must, so any queue will do. Only
 * bitmatrix_first_on_diagonal and bitmatrix_read block. */
#ifndef OPENCL_WORKLOAD_BITMATRIX_H
#define OPENCL_WORKLOAD_BITMATRIX_H

#include "opencl/buffer.h"
#include "opencl/workload/chain.h"
#include "reference/workload/bitmatrix.h"

enum storage { IN_BUFFER, IN_IMAGE };

struct bitmatrix_kernels {
    struct session *session;
    enum storage storage;
    cl_kernel combine, search_diagonal, concatenate;
    struct kernel_limits limits;
    /* The caller's to change. */
    size_t group_size; /* 0 leaves it to the driver */
    bool guarded;      /* new buffers are sub-buffers between guards */
};

struct bitmatrix {
    struct shape shape;
    cl_mem memory;
    enum storage storage;
    struct buffer *guarded; /* or NULL */
    cl_event written;       /* the last command that wrote it, or NULL */
    cl_event *readers;      /* since then */
    size_t reader_count;
};

struct bitmatrix_kernels bitmatrix_kernels_create(struct session *session, enum storage storage);
/* At least one row and one column, filled with poison. The session owns it. */
struct bitmatrix *bitmatrix_create(const struct bitmatrix_kernels *kernels, struct shape shape);
/* `words` has shape_bytes, and has to stay as it is until the write is complete. */
void bitmatrix_write(struct chain *chain, struct bitmatrix *matrix, const uint32_t *words);
void bitmatrix_read(struct chain *chain, struct bitmatrix *matrix, uint32_t *words);

/* The caller makes `result` in the right shape. Only here, and only in buffers, may it be an operand too. */
void bitmatrix_combine(const struct bitmatrix_kernels *kernels, struct chain *chain, enum logic logic,
                       struct bitmatrix *a, struct bitmatrix *b, struct bitmatrix *result);
void bitmatrix_stack(struct chain *chain, struct bitmatrix *above, struct bitmatrix *below,
                     struct bitmatrix *result);
void bitmatrix_concatenate(const struct bitmatrix_kernels *kernels, struct chain *chain,
                           struct bitmatrix *left, struct bitmatrix *right, struct bitmatrix *result);
/* Whether a matrix with that many columns is joined to its neighbour by copies, and not by a kernel. */
bool bitmatrix_joins_aligned(enum storage storage, size_t columns);
/* The lowest i at which bit (i, i) is set, or -1. */
int32_t bitmatrix_first_on_diagonal(const struct bitmatrix_kernels *kernels, struct chain *chain,
                                    struct bitmatrix *matrix);

#endif

/* The Haar wavelet transform of reference/workload/haar.h on a device. The caller makes the buffers of the
 * signal (with CL_MEM_USE_HOST_PTR, as the application does) and of the coefficients. Nothing here blocks. */
#ifndef OPENCL_WORKLOAD_HAAR_H
#define OPENCL_WORKLOAD_HAAR_H

#include "opencl/buffer.h"
#include "opencl/workload/chain.h"
#include "reference/floating.h"

struct haar {
    struct session *session;
    enum scalar type;
    cl_kernel decompose, reconstruct, store_half, store_int;
    struct kernel_limits limits;
    /* Set by haar_reserve. */
    size_t group_size, length;
    struct buffer *approximations[32]; /* what each pass but the last leaves for the next, then NULL */
};

/* `type` is F32 or F64. */
struct haar haar_create(struct session *session, enum scalar type);
/* Both are powers of two, and `length` is at most 2^31. */
void haar_reserve(struct haar *haar, size_t group_size, size_t length);
void haar_enqueue_forward(const struct haar *haar, struct chain *chain, cl_mem signal, cl_mem coefficients);
void haar_enqueue_inverse(const struct haar *haar, struct chain *chain, cl_mem coefficients, cl_mem signal);
/* Stores each coefficient times 2^gain as F16, or with saturation as I32. */
void haar_enqueue_store(const struct haar *haar, struct chain *chain, cl_mem coefficients, int gain,
                        enum scalar stored_type, enum rounding rounding, cl_mem stored);

#endif

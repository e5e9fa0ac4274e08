#include "opencl/workload/haar.h"

#include "opencl/program.h"

extern const char workload_haar_cl[];

struct haar haar_create(struct session *session, enum scalar type)
{
    cl_program program = program_build(session, workload_haar_cl,
                                       type == F32 ? "-D T=float -D ROOT_OF_TWO=M_SQRT2_F"
                                                   : "-D T=double -D ROOT_OF_TWO=M_SQRT2");
    struct haar haar = {.session = session, .type = type};
    haar.decompose = kernel_create(session, program, "decompose");
    haar.reconstruct = kernel_create(session, program, "reconstruct");
    haar.store_half = kernel_create(session, program, "store_half");
    haar.store_int = kernel_create(session, program, "store_int");
    haar.limits = limits_of_both(session, haar.decompose, haar.reconstruct, 2 * scalar_types[type].size);
    return haar;
}

void haar_reserve(struct haar *haar, size_t group_size, size_t length)
{
    if (length == 0 || length & (length - 1) || length > (size_t)1 << 31)
        session_leave(haar->session, TROUBLE_OURS,
                      "cannot transform %zu samples: the length has to be a power of two up to 2^31", length);
    haar->group_size = group_size;
    haar->length = length;
    size_t pass = 0;
    while ((length /= 2 * group_size) > 1)
        haar->approximations[pass++] =
            buffer_create(haar->session, NULL, length * scalar_types[haar->type].size);
    haar->approximations[pass] = NULL;
}

/* `fine` holds `length` values, which this pass and the coarser ones turn into coefficients, or back. */
static void enqueue_passes(const struct haar *haar, struct chain *chain, cl_kernel kernel, cl_mem fine,
                           cl_mem coefficients, size_t length, size_t pass)
{
    cl_uint span = (cl_uint)(length < 2 * haar->group_size ? length : 2 * haar->group_size);
    cl_uint scale = pass == 0 ? (cl_uint)length : 0;
    size_t groups = length / span;
    cl_mem coarse = groups > 1 ? haar->approximations[pass]->memory : coefficients;
    if (groups > 1 && kernel == haar->reconstruct)
        enqueue_passes(haar, chain, kernel, coarse, coefficients, groups, pass + 1);
    KERNEL_SET(chain->session, kernel, ARG(fine), ARG(coefficients), ARG(coarse), ARG(span), ARG(scale),
               ARG_LOCAL((size_t)span * scalar_types[haar->type].size));
    chain_launch(chain, kernel, range_covering(groups * haar->group_size, haar->group_size));
    if (groups > 1 && kernel == haar->decompose)
        enqueue_passes(haar, chain, kernel, coarse, coefficients, groups, pass + 1);
}

void haar_enqueue_forward(const struct haar *haar, struct chain *chain, cl_mem signal, cl_mem coefficients)
{
    enqueue_passes(haar, chain, haar->decompose, signal, coefficients, haar->length, 0);
}

void haar_enqueue_inverse(const struct haar *haar, struct chain *chain, cl_mem coefficients, cl_mem signal)
{
    enqueue_passes(haar, chain, haar->reconstruct, signal, coefficients, haar->length, 0);
}

void haar_enqueue_store(const struct haar *haar, struct chain *chain, cl_mem coefficients, int gain,
                        enum scalar stored_type, enum rounding rounding, cl_mem stored)
{
    cl_kernel kernel = stored_type == F16 ? haar->store_half : haar->store_int;
    uint64_t factor = float_round(haar->type, (struct dyadic){.significand = 1, .exponent = gain}, RTE);
    cl_uint length = (cl_uint)haar->length, mode = rounding;
    KERNEL_SET(chain->session, kernel, ARG(coefficients), ARG(stored), ARG(length),
               {scalar_types[haar->type].size, &factor}, ARG(mode));
    chain_launch(chain, kernel,
                 range_covering(length, usual_group_size(kernel_limits(chain->session, kernel))));
}

/* Small objects for the API cases to ask about and to misuse. The session owns them. */
#ifndef OPENCL_API_SPECIMEN_H
#define OPENCL_API_SPECIMEN_H

#include "opencl/buffer.h"
#include "opencl/kernel.h"

enum { SPECIMEN_BYTES = 4096, SPECIMEN_SIDE = 16, SPIRV_CONSTANT_ID = 7, SPIRV_DEFAULT_ANSWER = 40 };

extern const char api_specimen_cl[], api_answer_cl[];
/* With these, work-groups have to be uniform. */
#define SPECIMEN_OPTIONS "-cl-std=CL1.2 -cl-kernel-arg-info"

cl_context specimen_context(struct session *session);
cl_mem specimen_buffer(struct session *session, cl_context context, cl_mem_flags flags);
cl_mem specimen_sub_buffer(struct session *session, cl_mem parent, size_t origin, size_t size);
/* Square, of four bytes a pixel. */
cl_mem specimen_image(struct session *session, cl_context context, cl_mem_flags flags, cl_channel_type type);
cl_sampler specimen_sampler(struct session *session);
cl_event specimen_user_event(struct session *session, cl_context context, bool complete);
/* Of specimen.cl, without arguments. */
cl_kernel specimen_kernel(struct session *session, const char *name);

/* Not built. */
cl_program specimen_program(struct session *session, const char *source);
cl_program specimen_object(struct session *session, const char *source, const char *options);
cl_program specimen_link(struct session *session, const char *options, cl_uint count,
                         const cl_program *inputs);
/* A new program from the binary of `program`, not built. */
cl_program specimen_reloaded(struct session *session, cl_program program);
/* The kernel of answer.cl in SPIR-V 1.`minor`, with a specialization constant for ANSWER. */
const uint32_t *specimen_spirv(struct session *session, unsigned minor, size_t *size);

#endif

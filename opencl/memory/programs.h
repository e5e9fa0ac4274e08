/* The programs that use each address space, shared virtual memory and pipes. */
#ifndef OPENCL_MEMORY_PROGRAMS_H
#define OPENCL_MEMORY_PROGRAMS_H

#include "opencl/kernel.h"

cl_program constant_program(struct session *session, size_t tables);
/* A new program each time, whose variables have their initial values. */
cl_program variables_program(struct session *session, uint32_t key, bool global);
cl_program local_program(struct session *session);
cl_program alignment_program(struct session *session);
cl_program generic_program(struct session *session);
cl_program svm_program(struct session *session, bool atomics);
/* For packets that are arrays of `length` elements of an OpenCL C type. */
cl_program pipe_program(struct session *session, const char *element, size_t length);

cl_program reservation_program(struct session *session);

/* `wanted`, or as much as the kernel allows. */
size_t local_size_up_to(struct session *session, cl_kernel kernel, size_t wanted);

#endif

/* Whether a launch suits its kernel and the device. */
#ifndef OPENCL_USER_SIGNATURE_H
#define OPENCL_USER_SIGNATURE_H

#include "opencl/kernel.h"
#include "reference/user/launch.h"

/* The build option without which a driver need not describe a kernel's parameters. */
#define SIGNATURE_OPTION "-cl-kernel-arg-info"

/* NULL if neither the program nor its source has a kernel of that name, which is the user's mistake. */
cl_kernel signature_find(struct session *session, cl_program program, const char *source, const char *name);
/* Returns NULL, or how the operands differ from the parameters; `*line` then becomes the operand's, if one is
 * at fault. Without `exact` a buffer may be of any type, and a value of any type of the right size. It also
 * settles which operands are constant, and which PASS_NULL are local memory. */
const char *signature_match(struct session *session, cl_kernel kernel, struct launch *launch, bool exact,
                            unsigned *line);
/* Fills in the kernel's reqd_work_group_size, or zeros. */
void signature_group_size(struct session *session, cl_kernel kernel, size_t local[3]);
/* NULL, or what the device lacks for the launch. Ask before setting any argument. */
const char *signature_lack(struct session *session, cl_kernel kernel, const struct launch *launch);

#endif

/* Runs the programs of reference/barrier/flow.h on the device. */
#ifndef OPENCL_BARRIER_FLOW_H
#define OPENCL_BARRIER_FLOW_H

#include "opencl/ndrange/launch.h"
#include "reference/barrier/flow.h"

/* Where the cells are. */
enum cell_home { IN_LOCAL, IN_VARIABLE, IN_BYTES, IN_GLOBAL, IN_IMAGE };

struct flow_kernel {
    cl_kernel kernel;
    enum cell_home home;
    struct kernel_limits limits;
};

/* `barrier` is the call, with FENCE for the flag that suits the home. */
struct flow_kernel flow_build(struct session *session, const struct statement *program, enum cell_home home,
                              const char *barrier);
/* Returns the final values. Each group has the room of a whole one. */
struct buffer *flow_launch(struct session *session, const struct flow_kernel *flow, const struct grid *grid,
                           const uint32_t *seeds);

#endif

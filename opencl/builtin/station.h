/* Sends inputs to the device, runs an operation's overloads on them, and fetches all their answers in one
 * transfer. Each answer is poisoned first and lies between guards. */
#ifndef OPENCL_BUILTIN_STATION_H
#define OPENCL_BUILTIN_STATION_H

#include "opencl/builtin/source.h"
#include "opencl/session.h"
#include "reference/builtin/judge.h"

enum { MOST_TARGETS = 6, LOCAL_ALIGNMENT = 128 };

/* Fewer than 2^16 work-items, because some drivers compile again for larger ranges. */
enum { USUAL_RANGE = 1024 * RUN };

struct target {
    const struct overload *overload;
    cl_kernel kernel;
    size_t local_size; /* 0 leaves it to the driver */
};

struct station {
    cl_mem in, out, constant;
    unsigned char *host_in, *host_out;
    bool in_place; /* `out` lies in `host_out` */
};

/* Where everything lies in a station, in bytes. */
struct layout {
    const struct operation *operation;
    size_t count, target_count;
    cl_uint arguments[MOST_ARGUMENTS], results[MOST_TARGETS][MOST_RESULTS];
    size_t in_size, out_size; /* the memory of @g follows the results */
};

struct layout layout_make(const struct operation *operation, size_t count, size_t target_count);
/* The most inputs that an overload with @k can take at once. */
size_t layout_constant_capacity(const struct device *device, const struct operation *operation);

/* The session owns it. Pinned memory is dear to get, and transfers several times faster. */
struct station station_make(struct session *session, size_t in_size, size_t out_size, bool pinned);
/* For the caller to fill. */
struct columns station_inputs(const struct station *station, const struct layout *layout);
/* Copies the inputs to where overloads with this code read them. */
void station_send(struct session *session, const struct station *station, const struct layout *layout,
                  const char *code);
/* In place of that, for inputs that are the 32-bit words from `first` on. `counter` is the kernel `count_up`.
 */
void station_count_up(struct session *session, const struct station *station, const struct layout *layout,
                      cl_kernel counter, uint32_t first);
/* `same_arguments`: the kernels last ran with this station and layout. */
void station_run(struct session *session, const struct station *station, const struct layout *layout,
                 const struct target *targets, bool same_arguments, struct answer *answers);
/* Fetches the inputs back into `copy`, which has room for layout->in_size bytes. */
void station_read_inputs(struct session *session, const struct station *station, const struct layout *layout,
                         void *copy);
/* The first byte of a guard that has been overwritten, or NULL. */
const unsigned char *station_breach(const struct station *station, const struct layout *layout);
/* Launches with no inputs, so that a driver that compiles at the first launch does so now, and checks
 * that the kernel runs at all. */
void station_rehearse(struct session *session, struct station *station, const struct target *target);

#endif

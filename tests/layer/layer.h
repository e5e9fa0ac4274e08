/* An OpenCL layer (OPENCL_LAYERS) that plants faults in a real driver. FAULT names those to plant, separated
 * by commas. To add one, write wrappers that call `driver`, and register a function that installs them:
 *
 *     FAULT(short_read) { table->clEnqueueReadBuffer = read_one_byte_less; }
 *
 * Faults that are planted together must wrap different calls. */
#ifndef TESTS_LAYER_LAYER_H
#define TESTS_LAYER_LAYER_H

#include <CL/cl_icd.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* The calls of the real driver. */
extern const cl_icd_dispatch *driver;

void fault_register(const char *name, void (*install)(cl_icd_dispatch *table));
/* The environment variable FAULT_<name>, or "". */
const char *fault_setting(const char *name);
/* Whether FAULT_WHEN is unset or occurs in the program's source or build options. */
bool fault_concerns_program(cl_program program);
bool fault_concerns_kernel(cl_kernel kernel);

/* What the driver says of an object, or zero if that is invalid. A number is a size or a bit field. */
size_t memory_number(cl_mem memory, cl_mem_info name);
size_t image_number(cl_mem image, cl_image_info name);
cl_mem_object_type type_of(cl_mem memory);
cl_mem parent_of(cl_mem memory);
/* Whether the range is not empty and lies within the buffer. */
bool holds(cl_mem buffer, size_t offset, size_t size);
/* Whether the queue and the wait list are valid, and of one context. */
bool can_wait(cl_command_queue queue, cl_uint waits, const cl_event *list);

/* The last parameters of a command. */
#define WAITS cl_uint waits, const cl_event *list, cl_event *event

#define FAULT(name)                                                                                          \
    static void install_##name(cl_icd_dispatch *table);                                                      \
    __attribute__((constructor)) static void register_##name(void)                                           \
    {                                                                                                        \
        fault_register(#name, install_##name);                                                               \
    }                                                                                                        \
    static void install_##name(cl_icd_dispatch *table)

#endif

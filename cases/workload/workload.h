/* What the cases of the four workloads share. */
#ifndef CASES_WORKLOAD_WORKLOAD_H
#define CASES_WORKLOAD_WORKLOAD_H

#include "harness/expect.h"
#include "harness/sweep.h"
#include "opencl/workload/scan.h"

family_function workload_cases, scan_cases, compact_cases, haar_cases, bitmatrix_cases;

/* The cases of one workload share a batch. */
void workload_add(struct catalogue *catalogue, const char *workload, const char *variant,
                  void (*body)(struct trial *), const void *data, double cost);

/* The whole sweep of work-group sizes; or, where `thorough` is false in the quick profile, the usual size
 * alone, since a driver may compile again for each. */
struct sweep workload_local_sizes(struct trial *trial, struct kernel_limits limits, enum local_demand demands,
                                  bool thorough);
/* The longest input: `quick` in that profile and `full` in the others, but no more than the device holds. */
size_t workload_limit(struct trial *trial, size_t quick, size_t full, size_t element_size);
/* How the device rounds its arithmetic in `type`. */
enum rounding workload_rounding(const struct trial *trial, enum scalar type);
void expect_scratch_guarded(struct trial *trial, const struct scanner *scanner);

#endif

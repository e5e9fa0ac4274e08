#include "cases/workload/workload.h"

#include "opencl/workload/chain.h"

struct sweep workload_local_sizes(struct trial *trial, struct kernel_limits limits, enum local_demand demands,
                                  bool thorough)
{
    struct sweep sweep = sweep_local_sizes(trial, limits, demands);
    if (!thorough && trial->profile == QUICK && !trial_selected(trial, sweep.axis))
        sweep.count = 0;
    sweep_add(&sweep, usual_group_size(limits));
    return sweep;
}

size_t workload_limit(struct trial *trial, size_t quick, size_t full, size_t element_size)
{
    size_t limit = trial->profile == QUICK ? quick : full;
    size_t room = trial->device->max_allocation / 2 / element_size;
    return limit < room ? limit : room;
}

enum rounding workload_rounding(const struct trial *trial, enum scalar type)
{
    return trial->device->fp_config[type] & CL_FP_ROUND_TO_NEAREST ? RTE : RTZ;
}

void workload_add(struct catalogue *catalogue, const char *workload, const char *variant,
                  void (*body)(struct trial *), const void *data, double cost)
{
    const char *batch = arena_printf(&catalogue->arena, "workload/%s", workload);
    const char *id = arena_printf(&catalogue->arena, "%s/%s", batch, variant);
    catalogue_add(catalogue,
                  (struct test_case){.id = id, .body = body, .data = data, .batch = batch, .cost = cost});
}

void workload_cases(struct catalogue *catalogue)
{
    scan_cases(catalogue);
    compact_cases(catalogue);
    haar_cases(catalogue);
    bitmatrix_cases(catalogue);
}

/* The memory family: a case for each kind of command, so that one fault hides no other, and all together. */
#include "cases/memory/memory.h"

#include "cases/memory/sequences.h"

static void check_recipe(struct trial *trial)
{
    static const cl_device_svm_capabilities needs[] = {[SVM_COARSE] = CL_DEVICE_SVM_COARSE_GRAIN_BUFFER,
                                                       [SVM_FINE] = CL_DEVICE_SVM_FINE_GRAIN_BUFFER,
                                                       [SVM_SYSTEM] = CL_DEVICE_SVM_FINE_GRAIN_SYSTEM};
    struct recipe recipe = *(const struct recipe *)trial->data;
    if (needs[recipe.kind])
        memory_require_svm(trial, needs[recipe.kind]);
    struct stage stage = sequences_prepare(trial, &recipe);
    if (recipe.rung)
        sequences_climb(trial, &stage, recipe, (unsigned)__builtin_ctzll(recipe.rung));
    else
        sequences_check(trial, &stage, recipe, 100);
}

/* A device may run out of memory for any buffer, when it is created or first used. */
static cl_mem try_large_buffer(struct session *session, size_t size)
{
    cl_int status;
    cl_mem buffer =
        session_own(session, OWN_MEMORY, CL_TRY(clCreateBuffer(session->context, 0, size, NULL, &status)));
    if (!status)
        status =
            CL_TRY(clEnqueueWriteBuffer(session->queue, buffer, CL_TRUE, size - 1, 1, "", 0, NULL, NULL));
    if (status_is_exhaustion(status))
        return NULL;
    session_check(session, buffer ? "clEnqueueWriteBuffer" : "clCreateBuffer", status);
    return buffer;
}

static void check_far(struct trial *trial)
{
    const struct device *device = trial->device;
    struct recipe recipe = *(const struct recipe *)trial->data;
    struct stage stage = sequences_prepare(trial, &recipe);
    uint64_t size = ((uint64_t)1 << 32) + (1 << 20);
    size = size < device->max_allocation ? size : device->max_allocation;
    size = size < device->global_memory / 4 ? size : device->global_memory / 4; /* other jobs need some too */
    for (; size >= 16 * recipe.alignment; size /= 2) {
        struct session_mark mark = session_mark(trial->session);
        if ((stage.large = try_large_buffer(trial->session, size)))
            break;
        session_release(trial->session, mark);
    }
    if (!stage.large)
        trial_skip(trial, "free memory");
    recipe.large_size = size;
    sequences_check(trial, &stage, recipe, 30);
}

/* A rung is the highest of the quick profile. */
static const struct {
    const char *id;
    struct recipe recipe;
} sequences[] = {
    {"memory/transfer/linear", {.actions = TRANSFERS}},
    {"memory/transfer/rect", {.actions = TRANSFERS, .forms = RECTANGULAR}},
    {"memory/fill/buffer", {.actions = 1 << FILL | 1 << READ}},
    {"memory/map/buffer", {.actions = MAPS | 1 << WRITE | 1 << KERNEL}},
    {"memory/migrate/buffer",
     {.actions = 1 << MIGRATE | 1 << WRITE | 1 << READ | 1 << KERNEL, .varied_flags = true}},
    {"memory/flags/buffer",
     {.actions = ALL_ACTIONS & ~(1 << MIGRATE), .forms = ANY_FORM, .varied_flags = true}},
    {"memory/flags/sub-buffer",
     {.actions = ALL_ACTIONS & ~(1 << MIGRATE), .sub_buffers = true, .varied_flags = true}},
    {"memory/migrate/sub-buffer", {.actions = 1 << MIGRATE | 1 << WRITE | 1 << KERNEL, .sub_buffers = true}},
    {"memory/sub-buffer/linear", {.actions = ALL_ACTIONS & ~(1 << MIGRATE), .sub_buffers = true}},
    {"memory/sub-buffer/rect", {.actions = TRANSFERS, .forms = RECTANGULAR, .sub_buffers = true}},
    {"memory/sub-buffer/rect-host",
     {.actions = 1 << WRITE | 1 << READ, .forms = RECTANGULAR, .sub_buffers = true, .varied_flags = true}},
    {"memory/sub-buffer/far",
     {.kind = WINDOW, .actions = TRANSFERS | 1 << FILL | MAPS | 1 << KERNEL, .sub_buffers = true}},
    {"memory/sequence/buffer",
     {.actions = ALL_ACTIONS, .forms = ANY_FORM, .sub_buffers = true, .varied_flags = true, .steps = 48}},
    {"memory/ladder/buffer", {.actions = TRANSFERS | 1 << FILL | 1 << MAP_UPDATE, .rung = 1 << 24}},
    {"memory/ladder/flags",
     {.actions = ALL_ACTIONS & ~(1 << MIGRATE), .varied_flags = true, .rung = 1 << 20}},
    {"memory/ladder/svm",
     {.kind = SVM_COARSE, .actions = TRANSFERS | 1 << FILL | 1 << MAP_UPDATE, .rung = 1 << 22}},
    {"memory/svm/coarse",
     {.kind = SVM_COARSE, .actions = ALL_ACTIONS, .varied_flags = true, .queried = true}},
    {"memory/svm/fine", {.kind = SVM_FINE, .actions = ALL_ACTIONS, .varied_flags = true}},
    {"memory/svm/system", {.kind = SVM_SYSTEM, .actions = TRANSFERS | MAPS | 1 << FILL | 1 << KERNEL}},
};

static const struct test_case others[] = {
    {.id = "memory/map/several", .body = memory_several_maps_case},
    {.id = "memory/migrate/several", .body = memory_several_migrations_case},
    {.id = "memory/flags/in-place", .body = memory_in_place_case},
    {.id = "memory/svm/allocation", .body = memory_svm_allocation_case},
    {.id = "memory/svm/buffer", .body = memory_svm_buffer_case},
    {.id = "memory/svm/free", .body = memory_svm_free_case},
    {.id = "memory/svm/pointers", .body = memory_svm_pointers_case, .cost = 0.3},
    {.id = "memory/svm/atomics", .body = memory_svm_atomics_case, .cost = 0.3},
    {.id = "memory/constant/arguments", .body = memory_constant_arguments_case, .cost = 0.6},
    {.id = "memory/constant/variables", .body = memory_constant_variables_case, .cost = 0.3},
    {.id = "memory/program-scope/variables", .body = memory_global_variables_case},
    {.id = "memory/local/arguments", .body = memory_local_case, .cost = 0.4},
    {.id = "memory/alignment/spaces", .body = memory_alignment_case, .cost = 0.3},
    {.id = "memory/generic/pointers", .body = memory_generic_case},
    {.id = "memory/pipe/queue", .body = memory_pipe_queue_case},
    {.id = "memory/pipe/parallel", .body = memory_pipe_parallel_case},
    {.id = "memory/pipe/null-reservation", .body = memory_pipe_null_case},
};

void memory_cases(struct catalogue *catalogue)
{
    for (size_t i = 0; i < LENGTH(sequences); i++)
        catalogue_add(catalogue, (struct test_case){.id = sequences[i].id,
                                                    .body = sequences[i].recipe.kind == WINDOW ? check_far
                                                                                               : check_recipe,
                                                    .data = &sequences[i].recipe,
                                                    .batch = "memory",
                                                    .cost = 0.3});
    for (size_t i = 0; i < LENGTH(others); i++) {
        struct test_case test = others[i];
        test.batch = "memory";
        catalogue_add(catalogue, test);
    }
}

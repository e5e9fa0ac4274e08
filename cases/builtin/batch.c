#include "cases/builtin/batch.h"

#include "cases/builtin/verdict.h"
#include "opencl/kernel.h"
#include "opencl/program.h"
#include "reference/builtin/inputs.h"
#include "reference/builtin/values.h"

#include <stdlib.h>

struct random form_random(const struct trial *trial, const struct test_case *test, const struct form *form)
{
    struct random random = random_named((struct random){trial->options->seed}, test->id);
    random.state += form->operation.length;
    return random_named(random, form->name);
}

static void add(struct trial *trial, struct batch *batch, const struct form *form, struct overload overload)
{
    bool is_constant = overload.constants.count > 0;
    if (!trial_admits(trial, "width", arena_printf(trial->arena, "%u", width_of(&overload))) ||
        !(is_constant ? trial_admits(trial, "inputs", "constant")
                      : trial_admits(trial, "inputs", "directed") || trial_admits(trial, "inputs", "search")))
        return;
    batch->overloads = arena_grow(&batch->arena, batch->overloads, batch->count, sizeof overload);
    batch->forms = arena_grow(&batch->arena, batch->forms, batch->count, sizeof *batch->forms);
    batch->forms[batch->count] = form;
    batch->overloads[batch->count++] = overload;
}

static unsigned one_of(unsigned widths, struct random *random)
{
    for (uint64_t skipped = random_below(random, (uint64_t)__builtin_popcount(widths)); skipped; skipped--)
        widths &= widths - 1;
    return widths & -widths;
}

/* Each call costs a millisecond of compiling. Folders go wrong on the special values of floats above all. */
static size_t constant_calls(enum profile profile, const struct operation *operation, unsigned width)
{
    if (width > 1)
        return profile != QUICK ? 2 : width == 16;
    size_t ties = operation_narrows_to_float(operation) ? TIES_TO_FOLD : 0;
    bool is_real = scalar_types[operation->arguments[0].type].is_float && !operation->function->moves_bits;
    if (is_real && operation_elements(operation) == 1)
        return ties + SPECIALS;
    return ties + (profile != QUICK ? 24 : operation->length || operation->function->converts ? 6 : 16);
}

/* Compilers rewrite pow(x, 0.5f), x / 7 and 0 - x. */
static void add_partial_constants(struct trial *trial, struct batch *batch, const struct form *form,
                                  struct overload overload, struct random random)
{
    static const struct {
        bool first_varies;
        unsigned width;
        size_t calls[2]; /* in the quick profile, and in the others */
    } shapes[] = {
        {true, 1, {CORE_SPECIALS, SPECIALS}}, {false, 1, {6, CORE_SPECIALS}}, {true, 4, {2, CORE_SPECIALS}}};
    const struct operation *operation = overload.operation;
    unsigned all = (1u << operation->argument_count) - 1;
    if (operation->length || operation->argument_count == 1)
        return;
    for (unsigned i = 0; i < operation->argument_count; i++)
        if (operation->arguments[i].shared)
            return;
    for (size_t i = 0; i < LENGTH(shapes); i++) {
        overload.width = shapes[i].width;
        if (!(form->widths >> overload.width & 1))
            continue;
        overload.variables = shapes[i].first_varies ? 1 : all - 1;
        overload.constants =
            inputs_partly_constant(&batch->arena, operation, (struct random){random_bits(&random)},
                                   all ^ overload.variables, shapes[i].calls[trial->profile != QUICK]);
        if (overload.constants.count)
            add(trial, batch, form, overload);
    }
}

static void add_constants(struct trial *trial, struct batch *batch, const struct form *form,
                          struct overload overload, struct random random)
{
    if (strstr(form->code, "@a") || code_reads_constant_memory(form->code) ||
        (trial->profile == QUICK && form->secondary))
        return;
    struct columns constants =
        inputs_constant(&batch->arena, overload.operation, random_named(random, "constant"));
    for (overload.width = 1; overload.width <= 16; overload.width++) {
        size_t calls = constant_calls(trial->profile, overload.operation, overload.width);
        overload.constants = columns_slice(overload.operation, constants, overload.width == 1 ? RUN : 0,
                                           calls * overload.width);
        if (calls && form->widths >> overload.width & 1)
            add(trial, batch, form, overload);
    }
    add_partial_constants(trial, batch, form, overload, random_named(random, "partly"));
}

/* The quick profile takes every width without options, and pairs each option with one width. Relaxed math is
 * other code altogether, so it gets the scalar too. */
static void add_case(struct trial *trial, struct batch *batch, enum variant variant,
                     const struct test_case *test)
{
    const struct builtin *builtin = test->data;
    struct random choice =
        random_named(random_named((struct random){trial->options->seed}, test->id), variants[variant].name);
    size_t chosen = random_below(&choice, builtin->form_count);
    bool everything = trial->profile != QUICK || variant == DEFAULT || variant == ROUNDED_DIVIDE_SQRT;
    for (const struct form *form = builtin->forms; form < builtin->forms + builtin->form_count; form++) {
        unsigned widths =
            everything || trial_selected(trial, "width") ? form->widths : one_of(form->widths, &choice);
        widths |= variant == FAST_RELAXED ? form->widths & SCALAR_WIDTH : 0;
        bool paired = variant == LANGUAGE_1_2 ||
                      (variant == OPT_DISABLE ? form == builtin->forms + chosen : form == builtin->forms);
        if (!variant_applies(variant, trial->device, builtin, form) ||
            !trial_admits(trial, "form", form->name) ||
            !(everything || paired || trial_selected(trial, "form")))
            continue;
        struct operation operation = variant_operation(variant, trial->device, form);
        struct overload overload = {.operation = arena_copy(&batch->arena, &operation, sizeof operation),
                                    .code = form->code};
        for (overload.width = 1; overload.width <= 16; overload.width++)
            if (widths >> overload.width & 1)
                add(trial, batch, form, overload);
        if (variant == DEFAULT)
            add_constants(trial, batch, form, overload, form_random(trial, test, form));
    }
}

static void release(void *kept)
{
    struct batch *batch = kept;
    for (size_t i = 0; batch->kernels && i <= batch->overloads[batch->count - 1].kernel; i++)
        if (batch->kernels[i].kernel)
            CL_TRY(clReleaseKernel(batch->kernels[i].kernel));
    if (batch->program)
        CL_TRY(clReleaseProgram(batch->program));
    struct arena arena = batch->arena;
    arena_free(&arena);
}

static void build(struct trial *trial, struct batch *batch, enum variant variant)
{
    struct session *session = trial->session;
    const char *source = source_write(trial->arena, batch->overloads, batch->count,
                                      trial->profile == QUICK ? CALLED : INLINED);
    trial_liable(trial, LIABLE_BATCH);
    cl_program program =
        program_build_verbatim(session, source, program_options(session, variants[variant].options));
    CL_CHECK(session, clRetainProgram(program));
    trial_liable(trial, LIABLE_CASE);
    batch->program = program;
    batch->kernels =
        arena_alloc(&batch->arena, batch->overloads[batch->count - 1].kernel + 1, sizeof *batch->kernels);
}

struct batch *batch_for(struct trial *trial, enum variant variant)
{
    struct text key = {.arena = trial->arena};
    text_append(&key, "builtins %s %s", variants[variant].name, point_text(&trial->selection, trial->arena));
    for (size_t i = 0; i < trial->batch_count; i++)
        text_append(&key, " %s", trial->batch[i]->id);
    struct batch *batch = connection_find(trial->session->connection, key.data);
    if (!batch) {
        struct arena arena = {0};
        batch = arena_alloc(&arena, 1, sizeof *batch);
        batch->arena = arena;
        connection_keep(trial->session->connection, key.data, batch, release);
        batch->starts = arena_alloc(&batch->arena, trial->batch_count + 1, sizeof *batch->starts);
        for (size_t i = 0; i < trial->batch_count; i++) {
            add_case(trial, batch, variant, trial->batch[i]);
            batch->starts[i + 1] = batch->count;
        }
    }
    if (batch->count && !batch->program)
        build(trial, batch, variant);
    return batch;
}

static struct batch_kernel *kernel_of(struct session *session, struct batch *batch,
                                      const struct overload *overload)
{
    struct batch_kernel *own = &batch->kernels[overload->kernel];
    if (!own->kernel) {
        cl_kernel kernel =
            kernel_create(session, batch->program, arena_printf(&session->arena, "run%u", overload->kernel));
        struct kernel_limits limits = kernel_limits(session, kernel);
        CL_CHECK(session, clRetainKernel(kernel));
        *own = (struct batch_kernel){
            .kernel = kernel, .most_items = limits.max_line_size, .local_memory = limits.free_local_memory};
    }
    return own;
}

struct target batch_target(struct trial *trial, struct batch *batch, const struct overload *overload,
                           size_t local_size, struct station *station)
{
    trial_liable(trial, LIABLE_BATCH);
    struct batch_kernel *kernel = kernel_of(trial->session, batch, overload);
    size_t slot = overload_local_memory(overload), most = kernel->most_items;
    if (slot && kernel->local_memory / slot / 2 < most) /* half, because aligning it takes room too */
        most = kernel->local_memory / slot / 2;
    local_size = local_size > most || (slot && !local_size) ? most : local_size;
    struct target target = {overload, kernel->kernel, local_size};
    size_t known = 0;
    while (known < kernel->rehearsals && kernel->rehearsed[known] != local_size)
        known++;
    if (known == kernel->rehearsals && known < LENGTH(kernel->rehearsed)) {
        station_rehearse(trial->session, station, &target);
        kernel->rehearsed[kernel->rehearsals++] = local_size;
    }
    trial_liable(trial, LIABLE_CASE);
    return target;
}

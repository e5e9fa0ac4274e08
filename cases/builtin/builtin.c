#include "cases/builtin/builtin.h"

#include "cases/builtin/bulk.h"
#include "cases/builtin/directed.h"
#include "reference/builtin/estimate.h"

/* Seconds of compiling on a CPU driver, and of one piece of an exhaustive sweep there. */
static const double overload_cost = 0.004, math_overload_cost = 0.012, piece_cost = 8;

struct builtin *builtin_start(struct catalogue *catalogue, const char *section)
{
    return arena_copy(&catalogue->arena, &(struct builtin){.section = section}, sizeof(struct builtin));
}

void builtin_add_form(struct catalogue *catalogue, struct builtin *builtin, struct form form)
{
    builtin->forms = arena_grow(&catalogue->arena, builtin->forms, builtin->form_count, sizeof form);
    builtin->forms[builtin->form_count++] = form;
}

bool form_is_swept(const struct form *form)
{
    const struct operation *operation = &form->operation;
    const struct function *function = operation->function;
    unsigned bits = operation_input_bits(operation);
    for (unsigned i = 0; i < operation->argument_count; i++)
        if (operation->arguments[i].shared)
            return false;
    if (form->secondary || operation->length || bits <= 16)
        return false;
    return bits <= 32 || function->converts || (operation_is_real(operation) && !function->tolerance);
}

static void run(struct trial *trial)
{
    (trial->piece ? bulk_run : directed_run)(trial);
}

void builtin_finish(struct catalogue *catalogue, struct builtin *builtin, const char *id, const char *batch)
{
    struct test_case test = {.id = id, .body = run, .data = builtin, .batch = batch};
    for (const struct form *form = builtin->forms; form < builtin->forms + builtin->form_count; form++) {
        test.cost += (2 + __builtin_popcount(form->widths)) *
                     (operation_is_real(&form->operation) ? math_overload_cost : overload_cost);
        test.piece_cost += form_is_swept(form) ? piece_cost : 0;
    }
    test.pieces = test.piece_cost > 0 ? BULK_PIECES : 0;
    if (builtin->form_count)
        catalogue_add(catalogue, test);
}

void builtin_cases(struct catalogue *catalogue)
{
    function_cases(catalogue);
    conversion_cases(catalogue);
    load_store_cases(catalogue);
    lane_cases(catalogue);
}

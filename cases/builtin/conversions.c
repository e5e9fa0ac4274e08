/* The convert family: convert_, casts and as_type for each pair of types. */
#include "cases/builtin/builtin.h"
#include "reference/builtin/transfer.h"

static void add_explicit(struct catalogue *catalogue, struct builtin *builtin, struct form form)
{
    struct arena *arena = &catalogue->arena;
    struct operation *operation = &form.operation;
    const struct scalar_type *to = &scalar_types[operation->results[0].type];
    for (int saturates = 0; saturates <= !to->is_float; saturates++)
        for (int mode = -1; mode < ROUNDING_COUNT; mode++) {
            operation->saturates = saturates;
            operation->has_rounding = mode >= 0;
            operation->rounding = mode >= 0 ? (enum rounding)mode : RTE;
            const char *suffix = arena_printf(arena, "%s%s%s", saturates ? "_sat" : "", mode >= 0 ? "_" : "",
                                              mode >= 0 ? rounding_names[mode] : "");
            form.name = *suffix ? suffix + 1 : "plain";
            form.code = arena_printf(arena, "convert_$R%s($a)", suffix);
            builtin_add_form(catalogue, builtin, form);
        }
}

static void add_pair(struct catalogue *catalogue, enum scalar from, enum scalar to)
{
    struct builtin *builtin = builtin_start(catalogue, conversion.section);
    struct form form = {.widths = EVERY_WIDTH,
                        .operation = {.function = &conversion,
                                      .type = from,
                                      .arguments = {{from, 1, false}},
                                      .argument_count = 1,
                                      .results = {{to, 1, false}},
                                      .result_count = 1}};
    add_explicit(catalogue, builtin, form);
    builtin_add_form(
        catalogue, builtin,
        (struct form){.name = "cast", .operation = form.operation, .code = "($R)$a", .widths = SCALAR_WIDTH});
    if (scalar_types[from].size == scalar_types[to].size) {
        struct form same_bits = {
            .name = "as", .operation = form.operation, .code = "as_$R($a)", .widths = EVERY_WIDTH};
        same_bits.operation.function = &reinterpretation;
        builtin_add_form(catalogue, builtin, same_bits);
    }
    static const unsigned lengths[] = {2, 3, 4, 8, 16};
    form.operation.length = form.operation.results[0].count = lengths[(from + to) % LENGTH(lengths)];
    builtin_add_form(
        catalogue, builtin,
        (struct form){.name = "cast", .operation = form.operation, .code = "($R)$a", .widths = SCALAR_WIDTH});
    builtin_finish(
        catalogue, builtin,
        arena_printf(&catalogue->arena, "convert/%s/%s", scalar_types[from].id, scalar_types[to].id),
        "builtin");
}

void conversion_cases(struct catalogue *catalogue)
{
    for (enum scalar from = 0; from < SCALAR_COUNT; from++)
        for (enum scalar to = 0; to < SCALAR_COUNT; to++)
            add_pair(catalogue, from, to);
}

#include "opencl/workload/scan.h"

#include "opencl/program.h"

extern const char workload_scan_cl[];

struct scanner scanner_create(struct session *session, struct scan_operation operation)
{
    const struct scalar_type *type = &scalar_types[operation.type];
    const char *options =
        arena_printf(&session->arena, "-D T=%s%s", type->name, operation.composes ? " -D COMPOSE" : "");
    cl_program program = program_build(session, workload_scan_cl, options);
    struct scanner scanner = {.session = session, .element_size = type->size};
    scanner.scan_blocks = kernel_create(session, program, "scan_blocks");
    scanner.add_totals = kernel_create(session, program, "add_totals");
    scanner.limits = limits_of_both(session, scanner.scan_blocks, scanner.add_totals, 2 * type->size);
    return scanner;
}

void scanner_reserve(struct scanner *scanner, size_t group_size, size_t capacity)
{
    if (capacity > (size_t)1 << 31)
        session_leave(scanner->session, TROUBLE_OURS, "cannot scan %zu elements: the limit is 2^31",
                      capacity);
    scanner->group_size = group_size;
    scanner->capacity = capacity;
    scanner->total = buffer_create(scanner->session, NULL, scanner->element_size);
    size_t level = 0;
    for (size_t length = capacity; (length = scan_block_count(length, 2 * group_size)) > 1;)
        scanner->block_totals[level++] =
            buffer_create(scanner->session, NULL, length * scanner->element_size);
    scanner->block_totals[level] = NULL;
}

static void enqueue_level(const struct scanner *scanner, struct chain *chain, cl_mem data, size_t length,
                          size_t level)
{
    size_t block = 2 * scanner->group_size, groups = scan_block_count(length, block), span = 2;
    while (span < length && span < block)
        span *= 2;
    cl_mem totals = (groups > 1 ? scanner->block_totals[level] : scanner->total)->memory;
    struct range range = range_covering(groups * scanner->group_size, scanner->group_size);
    cl_uint length_argument = (cl_uint)length, span_argument = (cl_uint)span;
    KERNEL_SET(chain->session, scanner->scan_blocks, ARG(data), ARG(totals), ARG(length_argument),
               ARG(span_argument), ARG_LOCAL(span * scanner->element_size));
    chain_launch(chain, scanner->scan_blocks, range);
    if (groups == 1)
        return;
    enqueue_level(scanner, chain, totals, groups, level + 1);
    KERNEL_SET(chain->session, scanner->add_totals, ARG(data), ARG(totals), ARG(length_argument));
    chain_launch(chain, scanner->add_totals, range);
}

void scanner_enqueue(const struct scanner *scanner, struct chain *chain, cl_mem data, size_t length)
{
    if (length > scanner->capacity)
        session_leave(chain->session, TROUBLE_OURS, "cannot scan %zu elements with scratch buffers for %zu",
                      length, scanner->capacity);
    enqueue_level(scanner, chain, data, length, 0);
}

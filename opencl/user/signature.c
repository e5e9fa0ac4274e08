#include "opencl/user/signature.h"

#include "opencl/user/execute.h"

#include <ctype.h>

struct parameter {
    cl_kernel_arg_address_qualifier address;
    cl_kernel_arg_type_qualifier qualifiers;
    char type[256];
};

/* Whether the source has "kernel … NAME(" within one declaration. */
static bool declares(const char *source, const char *name)
{
    for (const char *word = source; (word = strstr(word, "kernel"));) {
        word += strlen("kernel");
        for (const char *end = word + (isspace((unsigned char)*word) ? strcspn(word, ";{}*") : 0); word < end;
             word++) {
            if (!isspace((unsigned char)*word) || strncmp(word + 1, name, strlen(name)) != 0)
                continue;
            const char *after = word + 1 + strlen(name);
            if (after[strspn(after, " \t\n")] == '(')
                return true;
        }
    }
    return false;
}

cl_kernel signature_find(struct session *session, cl_program program, const char *source, const char *name)
{
    cl_int status;
    cl_kernel kernel = CL_TRY(clCreateKernel(program, name, &status));
    if (status == CL_INVALID_KERNEL_NAME && !declares(source, name))
        return NULL;
    session->status = status;
    return session_created(session, "clCreateKernel", OWN_KERNEL, kernel);
}

static bool describe(cl_kernel kernel, cl_uint index, struct parameter *own)
{
    *own = (struct parameter){0};
    return !CL_TRY(clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof own->address,
                                      &own->address, NULL)) &&
           !CL_TRY(clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof own->qualifiers,
                                      &own->qualifiers, NULL)) &&
           !CL_TRY(clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, sizeof own->type - 1, own->type,
                                      NULL));
}

static enum passing passing_of(const struct parameter *parameter)
{
    bool is_pointer = strchr(parameter->type, '*');
    if (!is_pointer && strncmp(parameter->type, "image", 5) == 0 && strstr(parameter->type, "_t"))
        return PASS_IMAGE;
    if (strcmp(parameter->type, "sampler_t") == 0)
        return PASS_SAMPLER;
    return parameter->address == CL_KERNEL_ARG_ADDRESS_LOCAL                    ? PASS_LOCAL
           : parameter->address == CL_KERNEL_ARG_ADDRESS_PRIVATE && !is_pointer ? PASS_VALUE
                                                                                : PASS_BUFFER;
}

/* A structure or a typedef cannot be checked, and signedness does not matter. */
static bool type_suits(const struct parameter *parameter, const struct operand *operand, bool exact)
{
    struct array wanted = {.count = 1}, given = operand->given;
    if (!array_type_parse(&wanted, parameter->type, strcspn(parameter->type, " *")))
        return true;
    given.count = 1;
    if (!exact || operand->passing == PASS_LOCAL)
        return operand->passing != PASS_VALUE || array_bytes(wanted) == array_bytes(given);
    return wanted.width == given.width && scalar_types[wanted.type].size == scalar_types[given.type].size &&
           scalar_types[wanted.type].is_float == scalar_types[given.type].is_float;
}

static const char *match(struct arena *arena, const struct parameter *parameter, struct operand *operand,
                         bool exact)
{
    static const char *const kinds[] = {
        [PASS_VALUE] = "a value",      [PASS_BUFFER] = "a buffer", [PASS_NULL] = "a NULL buffer",
        [PASS_LOCAL] = "local memory", [PASS_IMAGE] = "an image",  [PASS_SAMPLER] = "a sampler"};
    enum passing wanted = passing_of(parameter);
    if (operand->passing == PASS_NULL && wanted == PASS_LOCAL)
        operand->passing = PASS_LOCAL;
    if (wanted != (operand->passing == PASS_NULL ? PASS_BUFFER : operand->passing))
        return arena_printf(arena, "is %s, but the kernel takes %s (%s)", kinds[operand->passing],
                            kinds[wanted], parameter->type);
    if (!type_suits(parameter, operand, exact))
        return arena_printf(arena, "has the type %s, but the kernel takes %s",
                            array_type_name(arena, operand->given), parameter->type);
    bool is_constant = wanted == PASS_BUFFER && (parameter->address == CL_KERNEL_ARG_ADDRESS_CONSTANT ||
                                                 parameter->qualifiers & CL_KERNEL_ARG_TYPE_CONST);
    if (exact && is_constant && operand->is_output && !operand->given.data)
        return "is an output, but the kernel takes it as constant";
    operand->is_constant = is_constant && !operand->is_output;
    return NULL;
}

const char *signature_match(struct session *session, cl_kernel kernel, struct launch *launch, bool exact,
                            unsigned *line)
{
    cl_uint count;
    CL_CHECK(session, clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL));
    if (count != launch->count)
        return arena_printf(&session->arena, "the kernel %s takes %u argument%s, not %zu", launch->kernel,
                            count, count == 1 ? "" : "s", launch->count);
    for (cl_uint i = 0; i < count; i++) {
        struct parameter parameter;
        const char *difference = describe(kernel, i, &parameter)
                                     ? match(&session->arena, &parameter, &launch->operands[i], exact)
                                     : NULL;
        if (difference) {
            *line = launch->operands[i].line;
            return arena_printf(&session->arena, "argument %u %s", i, difference);
        }
    }
    size_t required[3];
    signature_group_size(session, kernel, required);
    for (unsigned i = 0; required[0] && i < 3; i++)
        if (required[i] != (i < launch->dimensions ? launch->local[i] : 1))
            return arena_printf(&session->arena, "the kernel requires the local size %zu %zu %zu",
                                required[0], required[1], required[2]);
    return NULL;
}

void signature_group_size(struct session *session, cl_kernel kernel, size_t local[3])
{
    CL_CHECK(session, clGetKernelWorkGroupInfo(kernel, session->device->id, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                               3 * sizeof *local, local, NULL));
}

const char *signature_lack(struct session *session, cl_kernel kernel, const struct launch *launch)
{
    const struct device *device = session->device;
    struct kernel_limits limits = kernel_limits(session, kernel);
    size_t group = 1, local_bytes = 0;
    for (unsigned i = 0; launch->local[0] && i < launch->dimensions; i++)
        if (launch->local[i] > device->max_item_sizes[i] ||
            (group *= launch->local[i]) > limits.max_group_size)
            return arena_printf(&session->arena, "room for so large a work-group; the kernel's limit is %zu",
                                limits.max_group_size);
    for (const struct operand *operand = launch->operands; operand < launch->operands + launch->count;
         operand++) {
        size_t bytes = array_bytes(operand->given);
        if (operand->passing == PASS_LOCAL && (local_bytes += bytes) > limits.free_local_memory)
            return arena_printf(&session->arena, "%zu bytes of local memory", local_bytes);
        if (operand->passing == PASS_BUFFER && bytes + 2 * execute_guard(device) > device->max_allocation)
            return arena_printf(&session->arena, "room for a buffer of %zu bytes", bytes);
        if ((operand->passing == PASS_IMAGE || operand->passing == PASS_SAMPLER) && !device->images)
            return "images";
    }
    return NULL;
}

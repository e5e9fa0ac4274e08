#include "cases/builtin/variant.h"

const struct variant_row variants[VARIANT_COUNT] = {
    [DEFAULT] = {"default", "", 64},
    [OPT_DISABLE] = {"opt-disable", "-cl-opt-disable", 7},
    [DENORMS_ARE_ZERO] = {"denorms-are-zero", "-cl-denorms-are-zero", 1},
    [FAST_RELAXED] = {"fast-relaxed-math", "-cl-fast-relaxed-math", 33},
    [ROUNDED_DIVIDE_SQRT] = {"correctly-rounded", "-cl-fp32-correctly-rounded-divide-sqrt", 256},
    [LANGUAGE_1_2] = {"cl1.2", "-cl-std=CL1.2", 13},
};

static const char *operands_lack(const struct device *device, const struct operation *operation,
                                 const struct operand *operands, unsigned count)
{
    const char *lack = NULL;
    for (unsigned i = 0; i < count && !lack; i++)
        lack = operands[i].type == F16 && operation->half_is_storage
                   ? NULL
                   : device_lacks_type(device, operands[i].type);
    return lack;
}

const char *form_lacks(const struct device *device, const struct form *form)
{
    const struct operation *operation = &form->operation;
    const struct function *function = operation->function;
    if (device->language < function->since)
        return function->since == 300   ? "OpenCL C 3.0"
               : function->since == 200 ? "OpenCL C 2.0"
                                        : "OpenCL C 1.2";
    if (form->needs && !device_has(device, form->needs) &&
        !(function->core && device->language >= function->core))
        return form->needs;
    const char *lack = operands_lack(device, operation, operation->arguments, operation->argument_count);
    return lack ? lack : operands_lack(device, operation, operation->results, operation->result_count);
}

bool variant_applies(enum variant variant, const struct device *device, const struct builtin *builtin,
                     const struct form *form)
{
    const struct operation *operation = &form->operation;
    if (form_lacks(device, form))
        return false;
    switch (variant) {
    case DENORMS_ARE_ZERO:
        return builtin->has_math_options && operation->type != F16 &&
               device->fp_config[operation->type] & CL_FP_DENORM;
    /* Before OpenCL C 2.0 this option has no limits. */
    case FAST_RELAXED:
        return builtin->has_math_options && operation->type == F32 && device->language >= 200;
    case ROUNDED_DIVIDE_SQRT:
        return operation->function->can_be_rounded && operation->type == F32 &&
               device->fp_config[F32] & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    case LANGUAGE_1_2:
        return form->named_space && device_has(device, "__opencl_c_generic_address_space");
    default:
        return true;
    }
}

struct operation variant_operation(enum variant variant, const struct device *device, const struct form *form)
{
    struct operation operation = form->operation;
    struct rules *rules = &operation.rules;
    rules->embedded = device->embedded;
    rules->relaxed = variant == FAST_RELAXED;
    rules->rounded_divide_sqrt = variant == ROUNDED_DIVIDE_SQRT;
    for (enum scalar type = F16; type <= F64; type++) {
        cl_device_fp_config config = device->fp_config[type];
        if (!config || (type == F16 && operation.half_is_storage))
            continue;
        rules->flushes[type] =
            !(config & CL_FP_DENORM) || (type != F16 && (rules->relaxed || variant == DENORMS_ARE_ZERO));
        /* The embedded profile excuses only operators, which are the rows with code of their own. */
        rules->finite_only[type] = (!(config & CL_FP_INF_NAN) && operation.function->code) || rules->relaxed;
        rules->rounding[type] = config & CL_FP_ROUND_TO_NEAREST ? RTE : RTZ;
    }
    return operation;
}

#include "tests/layer/layer.h"

#include <CL/cl_layer.h>
#include <stdio.h>

const cl_icd_dispatch *driver;

static struct {
    const char *name;
    void (*install)(cl_icd_dispatch *);
} faults[512];
static size_t fault_count;

void fault_register(const char *name, void (*install)(cl_icd_dispatch *table))
{
    faults[fault_count].name = name;
    faults[fault_count++].install = install;
}

const char *fault_setting(const char *name)
{
    char variable[64];
    snprintf(variable, sizeof variable, "FAULT_%s", name);
    const char *value = getenv(variable);
    return value ? value : "";
}

bool fault_concerns_program(cl_program program)
{
    size_t size = 0;
    cl_device_id device = NULL;
    char options[1024] = "";
    driver->clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof device, &device, NULL);
    driver->clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, sizeof options, options, NULL);
    driver->clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    char *source = calloc(size + 1, 1);
    driver->clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source, NULL);
    bool concerned = strstr(source, fault_setting("WHEN")) || strstr(options, fault_setting("WHEN"));
    free(source);
    return concerned;
}

bool fault_concerns_kernel(cl_kernel kernel)
{
    cl_program program = NULL;
    driver->clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL);
    return fault_concerns_program(program);
}

cl_int clGetLayerInfo(cl_layer_info name, size_t size, void *value, size_t *size_out)
{
    cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (name != CL_LAYER_API_VERSION || (value && size < sizeof version))
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, &version, sizeof version);
    if (size_out)
        *size_out = sizeof version;
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch *target, cl_uint *entries_out,
                   const cl_icd_dispatch **table_out)
{
    static cl_icd_dispatch table, below;
    size_t size = entries * sizeof(void *) < sizeof table ? entries * sizeof(void *) : sizeof table;
    driver = memcpy(&below, target, size);
    table = below;
    for (const char *name = getenv("FAULT"); name && *name; name += strspn(name, ",")) {
        size_t length = strcspn(name, ","), i = 0;
        while (i < fault_count &&
               (strlen(faults[i].name) != length || strncmp(faults[i].name, name, length) != 0))
            i++;
        if (i == fault_count) {
            fprintf(stderr, "fault layer: no fault is named %.*s\n", (int)length, name);
            abort();
        }
        faults[i].install(&table);
        name += length;
    }
    *entries_out = size / sizeof(void *);
    *table_out = &table;
    return CL_SUCCESS;
}

/* A device that also claims the extensions and OpenCL C features in FAULT_ALSO, separated by spaces. A
 * prelude has to supply their functions. */
#include "tests/layer/layer.h"

#include <stdio.h>

static void append_claims(FILE *out, bool features)
{
    for (const char *name = fault_setting("ALSO"); *name; name += strspn(name, " ")) {
        cl_name_version entry = {.version = CL_MAKE_VERSION(3, 0, 0)};
        size_t length = strcspn(name, " ");
        snprintf(entry.name, sizeof entry.name, "%.*s", (int)length, name);
        if (features && *name == '_')
            fwrite(&entry, sizeof entry, 1, out);
        if (!features && *name != '_')
            fprintf(out, " %s", entry.name);
        name += length;
    }
}

static cl_int describe(cl_device_id device, cl_device_info name, size_t size, void *value, size_t *size_out)
{
    bool features = name == CL_DEVICE_OPENCL_C_FEATURES;
    if (!features && name != CL_DEVICE_EXTENSIONS)
        return driver->clGetDeviceInfo(device, name, size, value, size_out);
    char real[16384], *answer = NULL;
    size_t length = 0;
    cl_int status = driver->clGetDeviceInfo(device, name, sizeof real, real, &length);
    if (status != CL_SUCCESS)
        return status;
    size_t kept = length - !features;
    FILE *out = open_memstream(&answer, &length);
    fwrite(real, 1, kept, out);
    append_claims(out, features);
    fclose(out);
    length += !features;
    if (value && size >= length)
        memcpy(value, answer, length);
    if (size_out)
        *size_out = length;
    free(answer);
    return value && size < length ? CL_INVALID_VALUE : CL_SUCCESS;
}

FAULT(claims_more)
{
    table->clGetDeviceInfo = describe;
}

/* A device that describes itself differently. FAULT_CLAIMS lists answers to clGetDeviceInfo, such as
 * "0x101b=6;0x102e=EMBEDDED_PROFILE": a number if it starts with a digit, and otherwise text. */
#include "tests/layer/layer.h"

#include <ctype.h>

static cl_int describe(cl_device_id device, cl_device_info name, size_t size, void *value, size_t *size_out)
{
    for (const char *claim = fault_setting("CLAIMS"); *claim;
         claim += strcspn(claim, ";"), claim += *claim != 0) {
        char *answer;
        if (strtoul(claim, &answer, 0) != name)
            continue;
        cl_ulong number = strtoull(++answer, NULL, 0);
        size_t length = strcspn(answer, ";") + 1;
        bool is_number = isdigit((unsigned char)*answer);
        if (is_number)
            driver->clGetDeviceInfo(device, name, 0, NULL, &length);
        if (value && size < length)
            return CL_INVALID_VALUE;
        if (value)
            memcpy(memset(value, 0, length), is_number ? (void *)&number : answer, length - !is_number);
        if (size_out)
            *size_out = length;
        return CL_SUCCESS;
    }
    return driver->clGetDeviceInfo(device, name, size, value, size_out);
}

FAULT(claims)
{
    table->clGetDeviceInfo = describe;
}

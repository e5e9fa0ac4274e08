/* What a device says about itself. */
#ifndef OPENCL_DEVICE_H
#define OPENCL_DEVICE_H

#include "opencl/call.h"
#include "reference/scalar.h"

struct device {
    cl_platform_id platform;
    cl_device_id id;
    const char *name, *vendor, *version_text, *driver_version, *platform_name, *platform_version;
    const char *library;    /* the file that the driver was loaded from */
    const char *extensions; /* separated by spaces */
    const char *features;   /* OpenCL C's optional features, likewise; a 2.x device has those of 2.0 */
    unsigned version;       /* of the API: 120 for 1.2, 300 for 3.0 */
    unsigned languages[8];  /* the OpenCL C versions from 1.1 on, ascending, then zeros */
    unsigned language;      /* the newest of them; programs are built as this unless they ask otherwise */
    cl_device_type type;
    bool embedded, images, little_endian;
    bool offline;                                /* it has no compiler, as the embedded profile allows */
    cl_device_fp_config fp_config[SCALAR_COUNT]; /* zero for a type that it lacks */
    size_t max_group_size, max_item_sizes[3];
    cl_ulong global_memory, max_allocation, local_memory, constant_memory;
    cl_uint compute_units, address_bits;
    size_t alignment; /* of a sub-buffer's origin, in bytes */
};

/* These return the number found, and at most `capacity`; or a negative OpenCL status. */
int platforms_list(cl_platform_id *platforms, unsigned capacity);
int devices_list(cl_platform_id platform, cl_device_id *devices, unsigned capacity);

/* Returns the status of the first query that the device refused. */
cl_int device_describe(struct device *device, struct arena *arena, cl_platform_id platform, cl_device_id id);

/* Whether it claims an extension ("cl_khr_fp16") or a feature ("__opencl_c_subgroups"). */
bool device_has(const struct device *device, const char *name);
bool device_has_language(const struct device *device, unsigned version);
/* NULL if kernels can compute in `type`; otherwise the name of what the device lacks. */
const char *device_lacks_type(const struct device *device, enum scalar type);
/* The size of its largest vector. */
cl_uint device_largest_type(const struct device *device);

#endif

/* What the OpenCL API requires a device to report. Versions are written 120 for 1.2. */
#ifndef REFERENCE_API_REQUIREMENTS_H
#define REFERENCE_API_REQUIREMENTS_H

#include "reference/arena.h"

#include <stdbool.h>
#include <stdint.h>

struct api_level {
    unsigned version;
    bool embedded;
};

struct minimum {
    uint64_t value;
    const char
        *feature; /* if set, the minimum holds where the device has this, and otherwise the value is 0 */
};

/* `query` is a name such as "CL_DEVICE_MAX_SAMPLERS". Returns false if it has no fixed minimum. */
bool api_minimum(const char *query, struct api_level level, struct minimum *minimum);
uint64_t api_least_allocation(uint64_t global_memory, struct api_level level);

/* A device that claims the first of each pair has to claim the second. From OpenCL 3.0 on. */
extern const char *const api_implications[][2];
/* The extensions that every device of a version reports, separated by spaces. */
const char *api_required_extensions(struct arena *arena, unsigned version, bool images);
/* Optional features, and extensions that change the language: each has a macro exactly where it is claimed.
 */
extern const char api_feature_macros[], api_extension_macros[];

/* The version in "<prefix><major>.<minor> <anything>", or 0 if `text` has another form. */
unsigned api_parse_version(const char *text, const char *prefix);

struct names {
    const char **items;
    size_t count;
};

/* Splits at spaces and semicolons. */
struct names names_split(struct arena *arena, const char *list);
size_t names_count(struct names names, const char *name);
/* The first of `names` that `others` lacks, or NULL. */
const char *names_missing(struct names names, struct names others);

#endif

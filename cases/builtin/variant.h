/* The build options that builtins are tried under, and the rules that follow from them and the device. */
#ifndef CASES_BUILTIN_VARIANT_H
#define CASES_BUILTIN_VARIANT_H

#include "cases/builtin/builtin.h"

enum variant {
    DEFAULT,
    OPT_DISABLE,
    DENORMS_ARE_ZERO,
    FAST_RELAXED,
    ROUNDED_DIVIDE_SQRT,
    LANGUAGE_1_2,
    VARIANT_COUNT
};

extern const struct variant_row {
    const char *name, *options;
    size_t local_size; /* in the quick profile, where a further size would cost a further compilation */
} variants[VARIANT_COUNT];

/* NULL if the device can run the form; otherwise what it lacks. */
const char *form_lacks(const struct device *device, const struct form *form);
bool variant_applies(enum variant variant, const struct device *device, const struct builtin *builtin,
                     const struct form *form);
/* The form's operation under the rules that hold there. */
struct operation variant_operation(enum variant variant, const struct device *device,
                                   const struct form *form);

#endif

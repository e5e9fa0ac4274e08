/* Host memory for a device with fine-grained system SVM. Such memory is shared without any OpenCL call, so
 * these functions are recorded for reproducers as if they were calls. */
#ifndef OPENCL_PAGES_H
#define OPENCL_PAGES_H

#include <stddef.h>

/* Zeroed and aligned to 4096 bytes, of which `size` is a multiple. NULL if there is no memory. */
void *pages_allocate(size_t size);
/* Returns CL_SUCCESS, as a call would. */
int pages_free(void *pages);

#endif

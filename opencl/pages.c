#include "opencl/pages.h"

#include <stdlib.h>
#include <string.h>

void *pages_allocate(size_t size)
{
    void *pages = aligned_alloc(4096, size);
    return pages ? memset(pages, 0, size) : NULL;
}

int pages_free(void *pages)
{
    free(pages);
    return 0;
}

#include "harness/watch.h"

#include <sys/mman.h>

struct watch *watch_map(int fd)
{
    void *memory = mmap(NULL, sizeof(struct watch), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

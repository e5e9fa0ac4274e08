/* Any line is refused, or is a request that prints as one which prints the same again. */
#include "reference/user/protocol.h"

#include <assert.h>
#include <stdlib.h>

static char *printed(const struct request *request)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    request_print(out, request, 0);
    fclose(out);
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct request request, again;
    if (!request_parse(&arena, memcpy(arena_alloc(&arena, size + 1, 1), data, size), &request) &&
        !request.ends_server) {
        char *first = printed(&request);
        const char *mistake = request_parse(&arena, first, &again);
        assert(!mistake && again.launch.count == request.launch.count);
        char *second = printed(&again);
        assert(strstr(first, "CONSTARRAY") || strcmp(first, second) == 0);
        free(first);
        free(second);
    }
    arena_free(&arena);
    return 0;
}

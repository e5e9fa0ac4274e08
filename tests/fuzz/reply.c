/* Any text is refused as a reply, or prints as one that is accepted. */
#include "reference/user/protocol.h"

#include <assert.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct request request;
    struct outcome outcome;
    request_parse(&arena,
                  "KERNEL \"k\" (0,0,0) 2 1;OUT INTLIST 2;OUT FLOAT4LIST 1;OUT FLOATLIST 3;ENDMESSAGE",
                  &request);
    if (!reply_parse(&arena, memcpy(arena_alloc(&arena, size + 1, 1), data, size), &request, &outcome)) {
        char *text;
        FILE *out = open_memstream(&text, &size);
        reply_print(out, &request, &outcome);
        fclose(out);
        const char *mistake = reply_parse(&arena, text, &request, &outcome);
        assert(!mistake);
        free(text);
    }
    arena_free(&arena);
    return 0;
}

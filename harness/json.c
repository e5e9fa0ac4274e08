#include "harness/json.h"

#include "harness/command.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void *allocate(size_t size)
{
    void *memory = malloc(size);
    if (!memory)
        fatal_lack_of_memory();
    return memory;
}

/* Without memory Jansson would leave a member out, or take a line for damaged. Criterion's processes never
 * enter main. */
__attribute__((constructor)) static void insist_on_memory(void)
{
    json_set_alloc_funcs(allocate, free);
}

json_t *json_text(const char *text)
{
    json_t *string = json_string(text);
    if (string)
        return string;
    struct arena arena = {0};
    struct text ascii = {.arena = &arena};
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        text_append(&ascii, *byte < 128 ? "%c" : "\\x%02x", *byte);
    string = json_string(ascii.data);
    arena_free(&arena);
    return string;
}

void json_set_text(json_t *object, const char *key, const char *text)
{
    if (text)
        json_object_set_new(object, key, json_text(text));
}

void json_set_integer(json_t *object, const char *key, json_int_t value)
{
    json_object_set_new(object, key, json_integer(value));
}

const char *json_get_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

json_int_t json_get_integer(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

double json_get_number(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

bool json_get_flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

bool json_text_is(const json_t *object, const char *key, const char *text)
{
    return strcmp(json_get_text(object, key), text) == 0;
}

json_t *json_get_array(json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

bool json_write_line(int fd, const json_t *value)
{
    char *line = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(7));
    if (!line)
        return false;
    size_t length = strlen(line), written = 0;
    line[length++] = '\n';
    while (written < length) {
        ssize_t step = write(fd, line + written, length - written);
        if (step < 0 && errno != EINTR)
            break;
        written += step > 0 ? (size_t)step : 0;
    }
    free(line);
    return written == length;
}

bool json_send(int fd, json_t *value)
{
    bool sent = json_write_line(fd, value);
    json_decref(value);
    return sent;
}

bool channel_fill(struct channel *channel)
{
    enum { BLOCK = 1 << 18 };
    if (channel->start)
        memmove(channel->pending, channel->pending + channel->start, channel->length - channel->start);
    channel->length -= channel->start;
    channel->searched -= channel->start;
    channel->start = 0;
    char *larger = realloc(channel->pending, channel->length + BLOCK);
    if (!larger)
        fatal_lack_of_memory();
    channel->pending = larger;
    ssize_t count = read(channel->fd, larger + channel->length, BLOCK);
    channel->length += count > 0 ? (size_t)count : 0;
    return count > 0 || (count < 0 && errno == EINTR);
}

json_t *channel_next(struct channel *channel)
{
    json_t *message = NULL;
    while (!message && channel->searched < channel->length) {
        const char *end =
            memchr(channel->pending + channel->searched, '\n', channel->length - channel->searched);
        channel->searched = end ? (size_t)(end + 1 - channel->pending) : channel->length;
        if (end) {
            message =
                json_loadb(channel->pending + channel->start, channel->searched - channel->start, 0, NULL);
            channel->start = channel->searched;
        }
    }
    return message;
}

json_t *channel_receive(struct channel *channel)
{
    json_t *message;
    while (!(message = channel_next(channel)) && channel_fill(channel))
        continue;
    return message;
}

void channel_close(struct channel *channel)
{
    if (channel->fd >= 0)
        close(channel->fd);
    free(channel->pending);
    *channel = (struct channel){.fd = -1};
}

/* The host memory that calls read and write, and the statements that give a reproducer the same. */
#include "harness/repro/literal.h"
#include "harness/repro/recording.h"

#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

/* What a destination held before is worth a few lines at most, unless the call leaves gaps in it. */
enum { LARGEST_COPY = 256 << 20, LONGEST_BACKGROUND = 2048 };

static const char too_large[] = "its data takes more than 2 MiB of source; --at can choose a smaller point";

/* The kernel reports an unreadable address where memcpy would crash. Returns how much was read. */
static size_t read_into(struct recording *recording, void *copy, word address, size_t size)
{
    long count = syscall(SYS_pwrite64, recording->scratch, address, size, 0L);
    count = count > 0 ? pread(recording->scratch, copy, (size_t)count, 0) : 0;
    return count > 0 ? (size_t)count : 0;
}

bool memory_is_readable(struct recording *recording, word address)
{
    return read_into(recording, &(char){0}, address, 1);
}

void *memory_copy(struct recording *recording, struct arena *arena, word address, size_t size)
{
    void *copy = arena_alloc(arena, size + 1, 1);
    read_into(recording, copy, address, size);
    return copy;
}

/* A few bytes stand for themselves, and more for their FNV-1a, as in helpers.c.in. */
uint64_t block_digest(struct recording *recording, const struct block *block)
{
    struct arena arena = {0};
    size_t size = block->size < LARGEST_COPY ? block->size : 0;
    const unsigned char *bytes = memory_copy(recording, &arena, block->address, size);
    uint64_t digest = 0xcbf29ce484222325;
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ bytes[i]) * 0x100000001b3;
    if (size <= sizeof digest)
        memcpy(memset(&digest, 0, sizeof digest), bytes, size);
    arena_free(&arena);
    return digest;
}

struct block *block_holding(const struct recording *recording, word address, size_t size, bool lasting)
{
    for (struct block *block = lasting ? recording->lasting : recording->blocks; block;
         block = lasting ? block->older_lasting : block->older) {
        bool alive = block->lasting && (!block->owner || block->owner->references > 0);
        if (address - block->address < block->size && size <= block->size - (address - block->address) &&
            (alive || !lasting))
            return block;
    }
    return NULL;
}

const char *block_place(struct arena *arena, const struct block *block, word address)
{
    return address == block->address
               ? block->name
               : arena_printf(arena, "at(%s, %td)", block->name, (ptrdiff_t)(address - block->address));
}

static struct block *add_block(struct call *call, struct block block)
{
    struct recording *recording = call->recording;
    block.name = arena_printf(&recording->arena, "%s", block.name);
    block.step = call->step;
    block.older = recording->blocks;
    block.older_lasting = recording->lasting;
    recording->blocks = arena_copy(&recording->arena, &block, sizeof block);
    if (block.lasting)
        recording->lasting = recording->blocks;
    return recording->blocks;
}

/* Shared virtual memory lies elsewhere in the reproducer, so pointers to it inside data have to follow. */
static void relocate(struct call *call, const char *name, size_t offset, const unsigned char *data,
                     size_t size)
{
    for (size_t i = -offset % sizeof(word); call->recording->shares && i + sizeof(word) <= size;
         i += sizeof(word)) {
        word address = scalar_load(U64, data + i, 0);
        const struct block *target = block_holding(call->recording, address, 1, true);
        if (target && target->shared && call->setup.length <= LONGEST_REPRODUCER) {
            call_needs(call, target->step, true);
            text_append(&call->setup, "    put(%s, %zu, sizeof(void *), &(void *){%s});\n", name, offset + i,
                        block_place(&call->arena, target, address));
        }
    }
}

static void put_data(struct call *call, const char *name, size_t offset, word address, size_t size,
                     bool zeroed, bool essential)
{
    struct text text = {.arena = &call->arena};
    const void *data = size < LARGEST_COPY ? memory_copy(call->recording, &call->arena, address, size) : NULL;
    if (data && literal_data(&text, name, offset, data, size, zeroed,
                             essential ? LONGEST_REPRODUCER : LONGEST_BACKGROUND)) {
        text_append(&call->setup, "%s", text.data ? text.data : "");
        relocate(call, name, offset, data, essential ? size : 0);
    } else if (essential) {
        call_problem(call, too_large);
    }
}

const char *block_for_pointer(struct call *call, int position, word address, size_t size)
{
    const struct parameter *parameter = &call->signature->parameters[position];
    bool written = parameter->kind == IS_OUTPUT || parameter->kind == IS_ANSWER;
    const struct block *outer = block_holding(call->recording, address, size, true);
    struct block block = {.address = address, .size = size, .observed = written && !(outer && outer->shared)};
    block.is_answer = parameter->kind == IS_ANSWER;
    block.lasting =
        parameter->kind == IS_HOST_MEMORY && call_argument(call, IS_MEMORY_FLAGS) & CL_MEM_USE_HOST_PTR;
    if (outer) {
        call_needs(call, outer->step, true);
        block.name = block_place(&call->arena, outer, address);
        block.shared = outer->shared;
    } else {
        block.name = arena_printf(&call->arena, "host%u", ++call->recording->block_names);
        /* A size that no host has is a test of the driver's checks. */
        text_append(&call->setup, "    void *%s = allocate(%zu, %zu);\n", block.name, size >> 40 ? 0 : size,
                    parameter->kind == IS_ANSWER ? 0 : address % (block.lasting ? MARGIN : 16));
    }
    if (!block.shared && !(outer && written))
        put_data(call, block.name, 0, address, size, !outer, !written || parameter->extent != COUNTED);
    call->blocks[position] = add_block(call, block);
    return block.name;
}

/* A mapping may be empty, or over. Any other pointer that no call gave is meant to be invalid. */
const char *block_for_shared(struct call *call, word address)
{
    const struct block *block = block_holding(call->recording, address, 0, true);
    for (const struct block *old = call->recording->lasting; old && !block; old = old->older_lasting)
        block = old->mapped && old->address == address ? old : NULL;
    if (!block)
        return "allocate(0, 0)";
    call_needs(call, block->step, true);
    return block_place(&call->arena, block, address);
}

static void take_shadow(struct recording *recording, struct block *block)
{
    if (!block->shadow && block->size < LARGEST_COPY)
        block->shadow = calloc(block->size + 1, 1);
    if (block->shadow)
        read_into(recording, block->shadow, block->address, block->size);
}

static void drop_shadow(struct block *block)
{
    free(block->shadow);
    block->shadow = NULL;
}

/* Puts what lies from the first byte that the host changed to the last; or all, if that is not known. */
static void put_changes(struct call *call, const struct block *block)
{
    size_t first = 0, end = block->size;
    if (block->shadow) {
        const unsigned char *now = memory_copy(call->recording, &call->arena, block->address, end);
        while (first < end && now[first] == block->shadow[first])
            first++;
        while (first < end && now[end - 1] == block->shadow[end - 1])
            end--;
    }
    if (first == end)
        return;
    first -= first % sizeof(word);
    end = end + -end % sizeof(word) < block->size ? end + -end % sizeof(word) : block->size;
    call_needs(call, block->step, true);
    put_data(call, block->name, first, block->address + first, end - first, false, true);
}

static void unmap(struct call *call)
{
    word address = call_argument(call, IS_SHARED);
    for (struct block *block = call->recording->lasting; block; block = block->older_lasting)
        if (block->mapped && block->lasting && block->address == address) {
            if (block->written_by_host)
                put_changes(call, block);
            block->lasting = false;
            drop_shadow(block);
            return;
        }
}

void blocks_before(struct call *call)
{
    struct recording *recording = call->recording;
    if (call->signature->role == UNMAPS)
        unmap(call);
    if (call->signature->role < COMMANDS || recording->device_busy)
        return;
    for (const struct block *block = recording->lasting; block; block = block->older_lasting)
        if (block->fine_grained && block->lasting)
            put_changes(call, block);
}

static void map(struct call *call, bool blocking)
{
    word flags = call_argument(call, IS_MAP_FLAGS), shared = call_argument(call, IS_SHARED);
    struct block *block = add_block(
        call, (struct block){.address = shared ? shared : call->result,
                             .size = call_mapped_size(call),
                             .name = shared ? call->texts[call_position(call, IS_SHARED)] : call->result_name,
                             .lasting = true,
                             .mapped = true,
                             .shared = shared,
                             .written_by_host = flags != CL_MAP_READ,
                             .observed = flags == CL_MAP_READ});
    if (blocking && block->written_by_host && flags & CL_MAP_READ)
        take_shadow(call->recording, block);
}

static void share_or_free(struct call *call)
{
    word flags =
        call_is(call, "pages_allocate") ? CL_MEM_SVM_FINE_GRAIN_BUFFER : call_argument(call, IS_MEMORY_FLAGS);
    bool frees = call_is(call, "clSVMFree") || call_is(call, "pages_free");
    if (call->signature->role == MAKES && call->signature->result == A_POINTER) {
        call->recording->shares = true;
        add_block(call, (struct block){.address = call->result,
                                       .size = call_argument(call, IS_SIZE),
                                       .name = call->result_name,
                                       .lasting = true,
                                       .shared = true,
                                       .fine_grained = flags & CL_MEM_SVM_FINE_GRAIN_BUFFER});
    }
    for (struct block *block = call->recording->lasting; block && frees; block = block->older_lasting)
        block->lasting &= block->address != call_argument(call, IS_SHARED);
}

void blocks_after(struct call *call)
{
    struct recording *recording = call->recording;
    enum role role = call->signature->role;
    bool blocking = role == WAITS || call_argument(call, IS_BLOCKING);
    if (role == MAPS)
        map(call, blocking);
    share_or_free(call);
    for (struct block *block = recording->blocks; block && block->step >= call->step; block = block->older)
        if (block->step == call->step && block->observed &&
            (blocking || role < COMMANDS || block->is_answer)) {
            block->digest = block_digest(recording, block);
            block->digested = true;
        }
    if (role >= COMMANDS)
        recording->device_busy = !blocking;
    for (struct block *block = recording->lasting; block && blocking; block = block->older_lasting)
        if (block->fine_grained && block->lasting)
            take_shadow(recording, block);
}

void blocks_free(struct recording *recording)
{
    for (struct block *block = recording->lasting; block; block = block->older_lasting)
        drop_shadow(block);
}

/* Creating a sequence's stores with their first contents, and reading them back. */
#include "opencl/sequence/player.h"

#include "opencl/buffer.h"
#include "opencl/image/image.h"
#include "opencl/pages.h"

enum { PAGE = 4096 };

static cl_mem_flags access_flags(const struct store *store)
{
    static const cl_mem_flags kernel_bans[] = {CL_MEM_READ_WRITE, CL_MEM_WRITE_ONLY, CL_MEM_READ_ONLY};
    static const cl_mem_flags host_bans[] = {0, CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_READ_ONLY,
                                             CL_MEM_HOST_NO_ACCESS};
    /* Commands ignore what kernels may do with an image, and more formats can be read than written. */
    return host_bans[store->host_bans] |
           (store->kind == IMAGE ? CL_MEM_READ_ONLY : kernel_bans[store->kernel_bans]);
}

static cl_mem_flags flags_of(const struct store *store)
{
    static const cl_mem_flags pointers[HOST_POINTER_COUNT] = {0, CL_MEM_COPY_HOST_PTR, CL_MEM_USE_HOST_PTR,
                                                              CL_MEM_ALLOC_HOST_PTR,
                                                              CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR};
    return pointers[store->host_pointer] | access_flags(store);
}

/* A copy of the contents between guards. */
static unsigned char *guarded_copy(unsigned char *place, struct block contents)
{
    memset(place - HOST_GUARD, POISON, contents.size + 2 * (size_t)HOST_GUARD);
    return memcpy(place, contents.bytes, contents.size);
}

static unsigned char *host_copy(struct session *session, const struct store *store, struct block contents)
{
    unsigned char *room = arena_alloc(&session->arena, contents.size + 4 * (size_t)PAGE, 1);
    return guarded_copy(room + 2 * (size_t)PAGE - (uintptr_t)room % PAGE + store->misalignment, contents);
}

static cl_mem plain_buffer(struct session *session, cl_mem_flags flags, size_t size, void *host)
{
    return CL_CREATE(session, OWN_MEMORY,
                     clCreateBuffer(session->context, flags, size, host, &session->status));
}

static void create_svm(struct player *player, unsigned index)
{
    struct session *session = player->session;
    const struct store *store = &player->sequence->stores[index];
    struct block contents = player->seen->memory.roots[index];
    size_t size = contents.size + 2 * (size_t)HOST_GUARD;
    if (store->kind == SVM_SYSTEM) {
        unsigned char *pages = session_own(session, OWN_PAGES, pages_allocate((size / PAGE + 3) * PAGE));
        if (!pages)
            session_leave(session, TROUBLE_OURS, "out of memory");
        player->pointers[index] = guarded_copy(pages + PAGE + store->misalignment, contents);
        return;
    }
    cl_svm_mem_flags flags =
        access_flags(store) | (store->kind == SVM_FINE ? CL_MEM_SVM_FINE_GRAIN_BUFFER : 0);
    unsigned char *whole = CL_CREATE(session, OWN_SVM, clSVMAlloc(session->context, flags, size, 0));
    CL_CHECK(session, clEnqueueSVMMap(session->queue, CL_TRUE, CL_MAP_WRITE, whole, size, 0, NULL, NULL));
    player->pointers[index] = guarded_copy(whole + HOST_GUARD, contents);
    CL_CHECK(session, clEnqueueSVMUnmap(session->queue, whole, 0, NULL, NULL));
}

static void write_contents(struct session *session, cl_mem memory, const struct store *store,
                           struct block contents)
{
    if (store->host_bans & NO_WRITING)
        CL_CHECK(session,
                 clEnqueueCopyBuffer(session->queue,
                                     plain_buffer(session, CL_MEM_COPY_HOST_PTR, store->size, contents.bytes),
                                     memory, 0, 0, store->size, 0, NULL, NULL));
    else
        CL_CHECK(session, clEnqueueWriteBuffer(session->queue, memory, CL_TRUE, store->base, store->size,
                                               contents.bytes, 0, NULL, NULL));
}

static void create_root(struct player *player, unsigned index)
{
    struct session *session = player->session;
    const struct store *store = &player->sequence->stores[index];
    struct block contents = player->seen->memory.roots[index];
    cl_mem_flags flags = flags_of(store);
    void *lent =
             flags & CL_MEM_COPY_HOST_PTR ? arena_copy(&session->arena, contents.bytes, contents.size) : NULL,
         *host = lent;
    if (flags & CL_MEM_USE_HOST_PTR)
        host = player->pointers[index] = host_copy(session, store, contents);
    cl_mem *memory = &player->memories[index];
    if (store->kind == IMAGE) {
        struct picture picture = {player->sequence->format, store->shape, contents.bytes};
        *memory = host ? image_create(session, flags, picture.format, &picture.shape, host)
                       : image_upload(session, flags, &picture);
    } else if (store->kind == WINDOW) {
        *memory = player->stage->large;
    } else if (session->device->version >= 300 && store->seed >> 1 & 1) {
        *memory = CL_CREATE(
            session, OWN_MEMORY,
            clCreateBufferWithProperties(session->context, NULL, flags, store->size, host, &session->status));
    } else {
        *memory = plain_buffer(session, flags, store->size, host);
    }
    if (lent) /* it may be reused as soon as the call returns */
        memset(lent, POISON, contents.size);
    if (!host && store->kind != IMAGE)
        write_contents(session, *memory, store, contents);
}

static cl_mem create_view(struct player *player, const struct store *store)
{
    struct session *session = player->session;
    cl_mem parent = player->memories[store->root];
    if (store->kind == IMAGE)
        return image_create(session, CL_MEM_READ_ONLY, player->sequence->format, &store->shape, parent);
    cl_buffer_region region = {store->base + store->offset, store->size};
    return CL_CREATE(session, OWN_MEMORY,
                     clCreateSubBuffer(parent, store->own_flags ? access_flags(store) : 0,
                                       CL_BUFFER_CREATE_TYPE_REGION, &region, &session->status));
}

void stores_create(struct player *player)
{
    for (unsigned i = 0; i < player->sequence->store_count; i++) {
        const struct store *store = &player->sequence->stores[i];
        if (store->root != i)
            player->memories[i] = create_view(player, store);
        else if (store->kind >= SVM_COARSE)
            create_svm(player, i);
        else
            create_root(player, i);
        /* An image in a buffer is counted by that buffer, which cannot be deleted before it. */
        if (player->stage->census && player->memories[i] && (store->root == i || store->kind != IMAGE))
            census_add(player->session, player->stage->census, player->memories[i]);
    }
    CL_CHECK(player->session, clFinish(player->session->queue));
}

static size_t count_stray_bytes(const unsigned char *bytes, size_t size)
{
    size_t stray = 0;
    for (ptrdiff_t i = 0; bytes && i < HOST_GUARD; i++)
        stray += (bytes[-1 - i] != POISON) + (bytes[(ptrdiff_t)size + i] != POISON);
    return stray;
}

/* Only the texels are poisoned: a read leaves the padding between them as it is. */
static void read_image(struct session *session, cl_mem image, const struct image_shape *shape,
                       unsigned char *bytes)
{
    for (size_t z = 0; z < shape->size[2]; z++)
        for (size_t y = 0; y < shape->size[1]; y++)
            memset(bytes + shape_offset(shape, (size_t[]){0, y, z}), POISON,
                   shape->size[0] * shape->stride[0]);
    image_download(session, image, shape, bytes);
}

static void read_buffer(struct session *session, cl_mem memory, const struct store *store,
                        unsigned char *bytes)
{
    if (store->host_bans & NO_READING) {
        cl_mem readable = plain_buffer(session, CL_MEM_READ_WRITE, store->size, NULL);
        CL_CHECK(session,
                 clEnqueueCopyBuffer(session->queue, memory, readable, 0, 0, store->size, 0, NULL, NULL));
        memory = readable;
    }
    CL_CHECK(session, clEnqueueReadBuffer(session->queue, memory, CL_TRUE, store->base, store->size,
                                          memset(bytes, POISON, store->size), 0, NULL, NULL));
}

void stores_read(struct player *player)
{
    struct session *session = player->session;
    for (unsigned i = 0; i < player->sequence->store_count; i++) {
        const struct store *store = &player->sequence->stores[i];
        unsigned char *bytes = player->seen->memory.roots[i].bytes, *pointer = player->pointers[i];
        if (store->root != i)
            continue;
        if (store->kind == SVM_COARSE)
            CL_CHECK(session, clEnqueueSVMMap(session->queue, CL_TRUE, CL_MAP_READ, pointer - HOST_GUARD,
                                              store->size + 2 * (size_t)HOST_GUARD, 0, NULL, NULL));
        if (store->kind >= SVM_COARSE)
            memcpy(bytes, pointer, store->size);
        else if (store->kind == IMAGE)
            read_image(session, player->memories[i], &store->shape, bytes);
        else
            read_buffer(session, player->memories[i], store, bytes);
        player->seen->stray_bytes[i] = count_stray_bytes(pointer, store->size);
        if (store->kind == SVM_COARSE)
            CL_CHECK(session, clEnqueueSVMUnmap(session->queue, pointer - HOST_GUARD, 0, NULL, NULL));
    }
}

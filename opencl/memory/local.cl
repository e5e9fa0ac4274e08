/* Five local arrays, which must neither overlap nor be shared between groups. Each work-item sums up what
 * another one wrote. */
#define VALUE(array, i) ((get_group_id(0) * 8 + array + i * 64) * 2654435761u)
#define FILL(array, length, element)                                                                         \
    for (uint i = item; i < length; i += size)                                                               \
    element = (uint)VALUE(array, i) >> 7
#define SUM(array, length, element)                                                                          \
    sum = 0;                                                                                                 \
    for (uint i = size - 1 - item; i < length; i += size)                                                    \
        sum = sum * 31 + element;                                                                            \
    sums[get_global_id(0) * 5 + array] = sum

kernel void share(global uint *sums, global uint *misalignments, uint4 lengths, local uchar *bytes,
                  local uint16 *vectors, local ushort *shorts)
{
    local uchar own_bytes[13];
    local uint4 own_vectors[7];
    uint item = get_local_id(0), size = get_local_size(0), sum;
    FILL(0, lengths.x, bytes[i]);
    FILL(1, lengths.y, vectors[i]);
    FILL(2, lengths.z, shorts[i]);
    FILL(3, 13, own_bytes[i]);
    FILL(4, 7, own_vectors[i]);
    barrier(CLK_LOCAL_MEM_FENCE);
    SUM(0, lengths.x, bytes[i]);
    SUM(1, lengths.y, (i % 2 ? vectors[i].s0 : vectors[i].sf));
    SUM(2, lengths.z, shorts[i]);
    SUM(3, 13, own_bytes[i]);
    SUM(4, 7, own_vectors[i].w);
    volatile size_t addresses[] = {(size_t)vectors, (size_t)shorts, (size_t)own_vectors};
    misalignments[get_global_id(0)] = addresses[0] % 64 + addresses[1] % 2 + addresses[2] % 16;
}

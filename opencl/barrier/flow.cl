/* The parts of the programs that reference/barrier/flow.h describes. FENCE, BARRIER and one of the IN_ macros
 * are defined before this. `zeros` holds zeros, and `room` is no less than the size of the group. */

#if defined IN_IMAGE
#define CELLS read_write image2d_t
#define PIXEL(owner) (int2)((base + (owner)) % 256, (base + (owner)) / 256)
#define PUT write_imageui(cells, PIXEL(me), (uint4)v)
#define CELL(owner) read_imageui(cells, PIXEL(owner)).y
#elif defined IN_GLOBAL
#define CELLS global uint *
#define PUT cells[base + me] = v
#define CELL(owner) cells[base + (owner)]
#elif defined IN_BYTES /* neighbours write to the same word */
#define CELLS local uchar *
#define PUT cells[me] = v, cells[n + me] = v >> 8, cells[2 * n + me] = v >> 16, cells[3 * n + me] = v >> 24
#define CELL(owner)                                                                                          \
    as_uint((uchar4)(cells[owner], cells[n + (owner)], cells[2 * n + (owner)], cells[3 * n + (owner)]))
#else
#define CELLS local uint *
#define PUT cells[me] = v
#define CELL(owner) cells[owner]
#endif

#define PARAMETERS                                                                                           \
    uint v, CELLS cells, global const uint *zeros, uint room, uint base, uint seed, uint me, uint n, uint turn
#define ARGUMENTS v, cells, zeros, room, base, seed, me, n, turn

#define PICK(from, site) (take_step(take_step((from) + turn, site), 0) >> 16)
#define GET(site) v = take_step(v, CELL((((site) % 2 ? n - 1 - me : me) + PICK(seed, site)) % n))

/* Six ways to keep the value in a variable, and to get it back. */
#define KEEP_0(name) uint name = v ^ zeros[me % 4]
#define KEPT_0(name) name
#define KEEP_1(name) uint4 name = v ^ vload4(0, zeros)
#define KEPT_1(name) (name.x + name.y + name.z - 2 * name.w)
#define KEEP_2(name)                                                                                         \
    uint name[5] = {1, 2, 3, 4, 5};                                                                          \
    name[(zeros[0] + me) % 5] = v
#define KEPT_2(name) name[(zeros[1] + me) % 5]
#define KEEP_3(name) uint name##_a = v, name##_b = ~v, *name = zeros[me % 4] ? &name##_b : &name##_a
#define KEPT_3(name) *name
#define KEEP_4(name)                                                                                         \
    struct {                                                                                                 \
        uchar low;                                                                                           \
        ushort middle[2];                                                                                    \
        uchar high;                                                                                          \
    } name = {v, {0, 0}, v >> 24};                                                                           \
    name.middle[zeros[0]] = v >> 8
#define KEPT_4(name) (name.low | (uint)name.middle[zeros[1]] << 8 | (uint)name.high << 24)
#define KEEP_5(name) float2 name = convert_float2((uint2)(v & 0xffff, v >> 16) + zeros[0])
#define KEPT_5(name) ((uint)name.x | (uint)name.y << 16)

#ifdef IN_VARIABLE
#define CELLS_PARAMETER
#define CELLS_VARIABLE local uint cells[IN_VARIABLE];
#else
#define CELLS_PARAMETER , CELLS cells
#define CELLS_VARIABLE
#endif

#define KERNEL                                                                                               \
    kernel void flow(global uint *out, global const uint *seeds, global const uint *zeros,                   \
                     uint room CELLS_PARAMETER)
#define START                                                                                                \
    CELLS_VARIABLE                                                                                           \
    uint group =                                                                                             \
        (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0);       \
    uint me = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0); \
    uint n = get_local_size(0) * get_local_size(1) * get_local_size(2);                                      \
    uint base = group * room, seed = seeds[group], turn = 0, v = take_step(seed, me);                        \
    PUT;                                                                                                     \
    BARRIER

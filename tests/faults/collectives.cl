/* Work-group and sub-group functions on ints, for a driver that has none, in sub-groups of eight. They work only in
 * opencl/group/collective.cl: each looks at the neighbours of its argument in global memory. */
#define ITEM ((get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0))
#define ITEMS (get_local_size(0) * get_local_size(1) * get_local_size(2))
#define get_max_sub_group_size() 8
#define get_sub_group_id() ITEM / 8
#define get_sub_group_local_id() ITEM % 8
#define get_sub_group_size() min((uint)(ITEMS - ITEM / 8 * 8), 8u)
#define get_num_sub_groups() (ITEMS + 7) / 8
#define get_enqueued_num_sub_groups get_num_sub_groups

#define OF(x, other) (&(x) - lane)[(other) < size ? (other) : 0]
#define FOLD(x, count, identity, combined)                                                                   \
    ({                                                                                                       \
        int a = identity;                                                                                    \
        for (uint j = 0; j < (count); j++) {                                                                 \
            int b = OF(x, j);                                                                                \
            a = controls[slot - lane + j].s0 ? (combined) : a;                                                \
        }                                                                                                    \
        a;                                                                                                   \
    })

#define work_group_broadcast(x, ...) OF(x, LINEAR(__VA_ARGS__, 0, 0))
#define LINEAR(column, row, plane, ...) ((plane)*rows + (row)) * columns + (column)
#define sub_group_broadcast OF
#define sub_group_shuffle OF
#define sub_group_shuffle_xor(x, mask) OF(x, lane ^ (mask))
#define sub_group_shuffle_up(x, delta) OF(x, lane - (delta))
#define sub_group_shuffle_down(x, delta) OF(x, lane + (delta))

/* Each active work-item makes the CALLS, each with a row of `in` and of `out` to itself. A row has `slots`
 * values, and each work-group has `room` of those. The host learns from `seats` how the teams were made. */

#define IN(type, row) ((global const type *)(in + (row)*slots))[slot]
#define OUT(type, row) ((global type *)(out + (row)*slots))[slot]

/* A shuffle through memory. */
#define THROUGH(space, fence)                                                                                \
    T through_##space(T value, uint source, space T *team, bool with_scope)                                  \
    {                                                                                                        \
        team[get_sub_group_local_id()] = value;                                                              \
        if (with_scope)                                                                                      \
            sub_group_barrier(fence, memory_scope_sub_group);                                                \
        else                                                                                                 \
            sub_group_barrier(fence);                                                                        \
        value = team[source];                                                                                \
        sub_group_barrier(fence);                                                                            \
        return value;                                                                                        \
    }

#ifdef THROUGH_MEMORY
THROUGH(local, CLK_LOCAL_MEM_FENCE)
THROUGH(global, CLK_GLOBAL_MEM_FENCE)
#endif

kernel void collective(global const T *in, global T *out, global const uint4 *controls, global uint *seats,
                       uint slots, uint room, global T *far, local T *near)
{
    uint group =
        (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0);
    uint columns = get_local_size(0), rows = get_local_size(1);
    uint me = (get_local_id(2) * rows + get_local_id(1)) * columns + get_local_id(0),
         slot = group * room + me;
#ifdef SUB_GROUPS
    uint team = get_sub_group_id(), lane = get_sub_group_local_id(), size = get_sub_group_size();
    uint max_size = get_max_sub_group_size();
    vstore2((uint2)(get_num_sub_groups(), get_enqueued_num_sub_groups()), 2, seats + 6 * slot);
#else
    uint team = 0, lane = me, size = columns * rows * get_local_size(2), max_size = size;
    vstore2((uint2)1, 2, seats + 6 * slot);
#endif
    vstore4((uint4)(team, lane, size, max_size), 0, seats + 6 * slot);
    uint4 control = controls[slot];
    uint own = control.y % size, index = (control.z + team) % size;
    int delta = (control.z + team) % (2 * max_size);
#ifdef THROUGH_MEMORY /* only the last sub-group may be smaller than the maximum */
    uint start = min(team * max_size, room - size);
    far += group * room + start;
    near += start;
#endif
#ifdef DIVERGENT
    if (!control.x)
        return;
#endif
    CALLS
}

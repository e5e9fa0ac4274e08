/* Each work-item takes trips[i] steps from state[i], in loops of several forms. */

kernel void flat(global uint *state, global const uint *trips)
{
    uint i = get_global_id(0), value = state[i];
    for (uint number = 0; number < trips[i]; number++)
        value = take_step(value, number);
    state[i] = value;
}

/* No one loop is long, but together they are. */
kernel void nested(global uint *state, global const uint *trips)
{
    uint i = get_global_id(0), value = state[i], count = trips[i];
    for (uint start = 0; start < count; start += 251) {
        uint number = start;
        do
            value = take_step(value, number++);
        while (number < min(start + 251, count));
    }
    state[i] = value;
}

/* The work-items of a group have the same number of trips here. */
kernel void with_barrier(global uint *state, global const uint *trips)
{
    uint i = get_global_id(0), value = state[i], count = trips[i - get_local_id(0)];
    for (uint number = 0; number < count; number++) {
        value = take_step(value, number);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    state[i] = value;
}

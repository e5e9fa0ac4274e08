/* A generic pointer whose address space is known only at run time, and differs between work-items. */
struct holder {
    uint *pointer;
};

void triple(struct holder *holder)
{
    *holder->pointer *= 3;
}

kernel void choose(global uint *rows, global const uint *choices, local uint *shared)
{
    uint i = get_global_id(0), choice = choices[i], own = (2 + i) * 2654435761u;
    global uint *row = rows + 5 * i;
    local uint *slot = shared + get_local_id(0);
    row[0] = i * 2654435761u;
    *slot = (1 + i) * 2654435761u;

    uint *pointers[4] = {row, slot, &own, (local uint *)0};
    struct holder holder = {pointers[choice]};
    triple(&holder);

    uint *pointer = holder.pointer;
    row[1] = *slot;
    row[2] = own;
    /* Whether a pointer can be cast to a space that it did not come from is the device's affair. */
    row[3] = choice == 0 ? *to_global(pointer) : choice == 1 ? *to_local(pointer) : *to_private(pointer);
    bool returns = choice == 0   ? (global uint *)pointer == row
                   : choice == 1 ? (local uint *)pointer == slot
                                 : (private uint *)pointer == &own;
    bool converts = to_global(pointer) == row || to_local(pointer) == slot || to_private(pointer) == &own;
    bool null_stays = pointers[3 + choice / 3] == 0;
    bool is_fence = (get_fence(pointer) & ~(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE)) == 0;
    row[4] = returns | converts << 1 | null_stays << 2 | is_fence << 3;
}

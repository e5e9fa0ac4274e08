/* Pipes of packets of LENGTH elements of type ELEMENT. A packet's first two bytes give its number, and the
 * rest follow from that. */
typedef struct {
    ELEMENT elements[LENGTH];
} packet;

packet pack(uint number)
{
    packet result;
    for (uint i = 0; i < sizeof result; i++)
        ((uchar *)&result)[i] = i < 2 ? number >> 8 * i : number * 7 + i;
    return result;
}

/* The number, with a high bit set if the packet is damaged. */
uint unpack(packet got)
{
    uchar *bytes = (uchar *)&got;
    uint number = bytes[0] | bytes[1] << 8;
    for (uint i = 2; i < sizeof got; i++)
        number |= bytes[i] != (uchar)(number * 7 + i) ? 0x40000000 : 0;
    return number;
}

/* Each work-item offers `count` packets. With `form` 1 it reserves them, and with 2 its group reserves those
 * of all. It leaves how many went in, and the pipe's capacity, in `reports`. */
kernel void produce(write_only pipe packet line, global uint2 *reports, uint first, uint count, int form)
{
    uint item = get_global_id(0), start = form == 2 ? get_local_id(0) * count : 0, moved = 0;
    reserve_id_t id;
    if (form == 1)
        id = reserve_write_pipe(line, count);
    if (form == 2)
        id = work_group_reserve_write_pipe(line, count * get_local_size(0));
    for (uint i = 0; i < count; i++) {
        uint place = form ? count - 1 - i : i;
        packet next = pack(first + item * count + place);
        if (form == 0)
            moved += write_pipe(line, &next) == 0;
        else if (is_valid_reserve_id(id))
            moved += write_pipe(line, id, start + place, &next) == 0;
    }
    if (form == 1 && is_valid_reserve_id(id))
        commit_write_pipe(line, id);
    if (form == 2 && is_valid_reserve_id(id))
        work_group_commit_write_pipe(line, id);
    reports[item] = (uint2)(moved, get_pipe_max_packets(line));
}

kernel void consume(read_only pipe packet line, global uint2 *reports, global uint *numbers, uint count,
                    int form)
{
    uint item = get_global_id(0), start = form == 2 ? get_local_id(0) * count : 0, moved = 0;
    reserve_id_t id;
    if (form == 1)
        id = reserve_read_pipe(line, count);
    if (form == 2)
        id = work_group_reserve_read_pipe(line, count * get_local_size(0));
    for (uint i = 0; i < count; i++) {
        uint place = form ? count - 1 - i : i;
        packet got;
        if (form == 0 ? read_pipe(line, &got) == 0
                      : is_valid_reserve_id(id) && read_pipe(line, id, start + place, &got) == 0) {
            numbers[item * count + place] = unpack(got);
            moved++;
        }
    }
    if (form == 1 && is_valid_reserve_id(id))
        commit_read_pipe(line, id);
    if (form == 2 && is_valid_reserve_id(id))
        work_group_commit_read_pipe(line, id);
    reports[item] = (uint2)(moved, get_pipe_max_packets(line));
}

kernel void count_packets(read_only pipe packet line, global uint *count)
{
    *count = get_pipe_num_packets(line);
}

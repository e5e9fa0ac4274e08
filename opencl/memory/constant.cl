/* The host defines TABLES(each) as each(0) each(1) and so on, one for every constant argument. */
#define PARAMETER(n) , constant uint *table##n
#define ADD(n) sum = sum * 31 + table##n[(item + n) % length];

kernel void gather(global uint *sums, uint length TABLES(PARAMETER))
{
    for (uint item = get_global_id(0); item < length; item += get_global_size(0)) {
        uint sum = 0;
        TABLES(ADD)
        sums[item] = sum;
    }
}

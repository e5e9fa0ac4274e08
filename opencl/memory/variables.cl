/* Program-scope variables in the address space SPACE, with initial values from KEY. CHANGING is 1 for global
 * memory. */
#define WORD(index) ((KEY + (index)) * 2654435761u)
#define FOUR(index) WORD(index), WORD(index + 1), WORD(index + 2), WORD(index + 3)
#define RECORD(index)                                                                                        \
    {                                                                                                        \
        (uchar) WORD(index), WORD(index + 1),                                                                \
            (ushort3)((ushort)WORD(index + 2), (ushort)WORD(index + 3), (ushort)WORD(index + 4))             \
    }

struct record {
    uchar tag;
    uint word;
    ushort3 triple;
};

SPACE uchar bytes[4] = {(uchar)WORD(20), (uchar)WORD(21), (uchar)WORD(22), (uchar)WORD(23)};
SPACE uint words[16] = {FOUR(0), FOUR(4), FOUR(8), FOUR(12)};
SPACE struct record records[2] = {RECORD(30), RECORD(40)};
SPACE uint *SPACE cursor = &words[5];
constant char name[] = "program scope";

#if CHANGING
global uint *tallies(void)
{
    static global uint zeroed[16];
    return zeroed;
}

kernel void update(void)
{
    for (uint i = 0; i < 16; i++) {
        words[i] += i;
        tallies()[i] += i + 1;
    }
    for (uint i = 0; i < 4; i++)
        bytes[i]++;
    cursor++;
}
#else
constant uint zeroed[16] = {0};
#define tallies() zeroed
#endif

kernel void inspect(global uint *rows)
{
    uint i = get_global_id(0);
    global uint *row = rows + 8 * i;
    ushort3 triple = records[i % 2].triple;
    row[0] = words[i];
    row[1] = bytes[i % 4];
    row[2] = records[i % 2].word;
    row[3] = i % 3 == 0 ? triple.x : i % 3 == 1 ? triple.y : triple.z;
    row[4] = records[i % 2].tag;
    row[5] = *cursor;
    row[6] = tallies()[i];
    row[7] = name[i % 14];
}

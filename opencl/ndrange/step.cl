uint take_step(uint state, uint number)
{
    return (state ^ state >> 15) * 1664525u + number;
}

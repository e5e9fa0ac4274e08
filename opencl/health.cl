/* The least that a working device can do; it is run after a crash or a hang. */
kernel void health(global uint *word)
{
    *word = ~*word;
}

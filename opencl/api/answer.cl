/* Shows which program ran: ANSWER comes from an option, a header or another object. */
kernel void answer(global int *value)
{
    *value = *value * 3 + (ANSWER);
}

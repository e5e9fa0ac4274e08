kernel void test_null(global uint *valid)
{
    reserve_id_t id = CLK_NULL_RESERVE_ID;
    *valid = is_valid_reserve_id(id);
}

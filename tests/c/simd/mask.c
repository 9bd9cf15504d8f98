/* Mask logic, selection, and masks that change width. */
#include "check.h"

#define CHECK_LOGIC(N)                                                            \
    CHECK_MASK(N, u##N, m_and_##N(IS_ODD(N, a), IS_ODD(N, b)), x % 2 && y % 2)    \
    CHECK_MASK(N, u##N, m_or_##N(IS_ODD(N, a), IS_ODD(N, b)), x % 2 || y % 2)     \
    CHECK_MASK(N, u##N, m_xor_##N(IS_ODD(N, a), IS_ODD(N, b)), x % 2 != y % 2)    \
    CHECK_MASK(N, u##N, m_and_not_##N(IS_ODD(N, a), IS_ODD(N, b)), x % 2 > y % 2) \
    CHECK_MASK(N, u##N, m_not_##N(IS_ODD(N, a)), x % 2 == 0)                      \
    CHECK(u##N, u##N, v_select_u##N(IS_ODD(N, c), a, b), z % 2 ? x : y)

#define CHECK_FLOAT_SELECT(N) \
    CHECK(f##N, f##N, v_select_f##N(v_less_f##N(c, a), a, b), z < x ? x : y)

static void logic_and_selection(void **state) {
    (void)state;
    V_EACH_WIDTH(CHECK_LOGIC)
    V_EACH_FLOAT(CHECK_FLOAT_SELECT)
}

#define CHECK_POSITIONS(N)                                                              \
    for (size_t count = 0; count <= V_LANES(N); count++) {                              \
        const vu##N leading = TRUTHS(N, m_first_##N(count));                            \
        for (size_t lane = 0; lane < V_LANES(N); lane++)                                \
            assert_int_equal(leading[lane], lane < count);                              \
        const m##N one_lane = v_equal_u##N(v_iota_u##N(), v_splat_u##N(count));         \
        assert_int_equal(m_bits_##N(one_lane), count < V_LANES(N) ? 1ULL << count : 0); \
        assert_int_equal(m_any_##N(one_lane), count < V_LANES(N));                      \
    }

static void first_and_any_see_every_lane(void **state) {
    (void)state;
    V_EACH_WIDTH(CHECK_POSITIONS)
}

#define CHECK_RESIZE(A, B)                                       \
    CHECK_MASK(B, u##A, m_resize_##A##_##B(IS_ODD(A, a)), x % 2) \
    CHECK_MASK(A, u##B, m_resize_##B##_##A(IS_ODD(B, a)), x % 2)

#define CHECK_PACK(half, N)                                                         \
    CHECK_MASK(half, u##half, m_pack_##N(IS_ODD(N, (vu##N)a), IS_ODD(N, (vu##N)b)), \
               ((vu##N)(lane < V_LANES(N) ? a : b))[lane % V_LANES(N)] % 2)

static void resizing_keeps_lane_order(void **state) {
    (void)state;
    CHECK_RESIZE(8, 16)
    CHECK_RESIZE(8, 32)
    CHECK_RESIZE(8, 64)
    CHECK_RESIZE(16, 32)
    CHECK_RESIZE(16, 64)
    CHECK_RESIZE(32, 64)
    CHECK_PACK(8, 16)
    CHECK_PACK(16, 32)
    CHECK_PACK(32, 64)
}

int run_mask_tests(void) {
    const struct CMUnitTest masks[] = {
        cmocka_unit_test(logic_and_selection),
        cmocka_unit_test(first_and_any_see_every_lane),
        cmocka_unit_test(resizing_keeps_lane_order),
    };
    return cmocka_run_group_tests(masks, NULL, NULL);
}

/* Integer arithmetic, order and shifts. */
#include "check.h"

#define SIGNED(N, x) ((int##N##_t)(x))

#define CHECK_ARITHMETIC(N)                                  \
    CHECK(u##N, u##N, v_splat_u##N(a[1]), a[1])              \
    CHECK(u##N, u##N, v_add_u##N(a, b), x + y)               \
    CHECK(u##N, u##N, v_subtract_u##N(a, b), x - y)          \
    CHECK(u##N, u##N, v_multiply_u##N(a, b), (uint64_t)x *y) \
    CHECK(u##N, u##N, v_negative_u##N(a), -x)                \
    CHECK(u##N, u##N, v_abs_u##N(a), x)                      \
    CHECK(u##N, u##N, v_abs_i##N(a), SIGNED(N, x) < 0 ? -x : x)

static void arithmetic_wraps(void **state) {
    (void)state;
    V_EACH_WIDTH(CHECK_ARITHMETIC)
    CHECK(u64, u64, v_multiply_halves_u64(a, b), (x & UINT32_MAX) * (y & UINT32_MAX))
}

#define CHECK_BITWISE(N)                                 \
    CHECK(u##N, u##N, v_bitwise_and_u##N(a, b), (x & y)) \
    CHECK(u##N, u##N, v_bitwise_or_u##N(a, b), x | y)    \
    CHECK(u##N, u##N, v_bitwise_xor_u##N(a, b), x ^ y)   \
    CHECK(u##N, u##N, v_bitwise_not_u##N(a), ~x)

static void bitwise_logic(void **state) {
    (void)state;
    V_EACH_WIDTH(CHECK_BITWISE)
}

#define CHECK_ORDER(N, I, lane_type)                                            \
    CHECK_MASK(N, u##N, v_less_##I(a, b), (lane_type)x < (lane_type)y)          \
    CHECK_MASK(N, u##N, v_less_equal_##I(a, b), (lane_type)x <= (lane_type)y)   \
    CHECK(u##N, u##N, v_maximum_##I(a, b), (lane_type)x > (lane_type)y ? x : y) \
    CHECK(u##N, u##N, v_minimum_##I(a, b), (lane_type)x < (lane_type)y ? x : y)

#define CHECK_COMPARISONS(N)                            \
    CHECK_MASK(N, u##N, v_equal_u##N(a, b), x == y)     \
    CHECK_MASK(N, u##N, v_not_equal_u##N(a, b), x != y) \
    CHECK_ORDER(N, u##N, uint##N##_t)                   \
    CHECK_ORDER(N, i##N, int##N##_t)

static void order_follows_the_named_sign(void **state) {
    (void)state;
    V_EACH_WIDTH(CHECK_COMPARISONS)
}

#define CHECK_SHIFTS(N)                                                                \
    CHECK(u##N, u##N, v_shift_left_u##N(a, b), y < (N) ? (uint64_t)x << y : 0)         \
    CHECK(u##N, u##N, v_shift_right_u##N(a, b), y < (N) ? x >> y : 0)                  \
    CHECK(u##N, u##N, v_shift_right_i##N(a, b), SIGNED(N, x) >> (y < (N) ? y : (N)-1)) \
    CHECK(u##N, u##N, v_shift_left_by_u##N(a, c[0] % (N)), (uint64_t)x << c[0] % (N))  \
    CHECK(u##N, u##N, v_shift_right_by_u##N(a, c[0] % (N)), x >> c[0] % (N))           \
    CHECK(u##N, u##N, v_shift_right_by_i##N(a, c[0] % (N)), SIGNED(N, x) >> c[0] % (N))

static void large_shifts_empty_the_lane(void **state) {
    (void)state;
    V_EACH_WIDTH(CHECK_SHIFTS)
}

int run_integer_tests(void) {
    const struct CMUnitTest integer[] = {
        cmocka_unit_test(arithmetic_wraps),
        cmocka_unit_test(bitwise_logic),
        cmocka_unit_test(order_follows_the_named_sign),
        cmocka_unit_test(large_shifts_empty_the_lane),
    };
    return cmocka_run_group_tests(integer, NULL, NULL);
}

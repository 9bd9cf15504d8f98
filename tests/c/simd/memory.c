/* Loads and stores, on bytes that end at a protected page, so that touching more is a fault. */
#include "check.h"

#include "guard.h"

enum { UNTOUCHED = 0xee, ROOM = 5 * V_BYTES };

static guarded pages;

/* The state is the first protected address. */
static int map_pages(void **state) {
    pages = guarded_memory(ROOM);
    *state = pages.end;
    return 0;
}

static int unmap_pages(void **state) {
    (void)state;
    release_guarded(pages);
    return 0;
}

static char *last_bytes(void **state, size_t bytes) {
    memset((char *)*state - ROOM, UNTOUCHED, ROOM);
    return (char *)*state - bytes;
}

static void expect_stored(const char *at, const void *expected, size_t bytes) {
    assert_memory_equal(at, expected, bytes);
    assert_int_equal((uint8_t)at[-1], UNTOUCHED);
}

static void whole_registers(void **state) {
    const vu8 v = v_iota_u8() + 1;
    for (size_t offset = 0; offset < V_BYTES; offset++) {
        char *at = last_bytes(state, V_BYTES + offset);
        v_store(at, v);
        expect_stored(at, &v, V_BYTES);
        const vu8 loaded = v_load(at);
        assert_memory_equal(&loaded, &v, V_BYTES);
    }
}

static void pieces(void **state) {
    enum { STRIDE = 21, BYTES = (V_BYTES / 16 - 1) * STRIDE + 16 };
    char *at = last_bytes(state, BYTES);
    for (size_t k = 0; k < BYTES; k++)
        at[k] = (char)k;
    const vu8 loaded = v_load_pieces(at, STRIDE);
    for (size_t k = 0; k < V_BYTES; k++)
        assert_int_equal(loaded[k], k / 16 * STRIDE + k % 16);
}

V_INLINE void check_part(void **state, size_t bytes) {
    const vu8 v = v_iota_u8() + 1;
    char *at = last_bytes(state, bytes);
    v_store_part(at, v, bytes);
    expect_stored(at, &v, bytes);
    const vu8 loaded = v_load_part(at, bytes);
    assert_memory_equal(&loaded, &v, bytes);
    at = last_bytes(state, bytes);
    v_put(at, v, bytes, true);
    v_stream_fence();
    expect_stored(at, &v, bytes);
}

static void parts_of_a_register(void **state) {
    check_part(state, V_BYTES);
    check_part(state, V_BYTES / 2);
    check_part(state, V_BYTES / 4);
    check_part(state, V_BYTES / 8);
}

static void tails_of_every_length(void **state) {
    const vu8 v = v_iota_u8() + 1;
    for (size_t bytes = 0; bytes <= V_BYTES; bytes++) {
        char *at = last_bytes(state, bytes);
        v_store_first(at, v, bytes);
        expect_stored(at, &v, bytes);
        const vu8 loaded = v_load_first(at, bytes);
        for (size_t lane = 0; lane < V_BYTES; lane++)
            assert_int_equal(loaded[lane], lane < bytes ? v[lane] : 0);
    }
}

#define CHECK_BOOLS(N)                                                                          \
    for (uint64_t seed = 0; seed < 16; seed++) {                                                \
        vu##N v[4];                                                                             \
        char expected[4 * V_LANES(N)];                                                          \
        for (size_t k = 0; k < sizeof expected; k++)                                            \
            v[k / V_LANES(N)][k % V_LANES(N)] = expected[k] = random_bits(256 * seed + k) % 2;  \
        char *at = last_bytes(state, sizeof expected);                                          \
        v_put_bools_##N(at, IS_ODD(N, v[0]), IS_ODD(N, v[1]), IS_ODD(N, v[2]), IS_ODD(N, v[3]), \
                        seed % 2);                                                              \
        v_stream_fence();                                                                       \
        expect_stored(at, expected, sizeof expected);                                           \
    }

static void bools_are_zero_or_one(void **state) { V_EACH_WIDTH(CHECK_BOOLS) }

int run_memory_tests(void) {
    const struct CMUnitTest memory[] = {
        cmocka_unit_test(whole_registers),       cmocka_unit_test(pieces),
        cmocka_unit_test(parts_of_a_register),   cmocka_unit_test(tails_of_every_length),
        cmocka_unit_test(bools_are_zero_or_one),
    };
    return cmocka_run_group_tests(memory, map_pages, unmap_pages);
}

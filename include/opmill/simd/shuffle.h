/* Lane order. The patterns are constants, so the compiler picks each target's instruction.
 *
 *   v_iota_U()                          0, 1, 2, ...
 *   v_reverse_U(a)                      the last lane first
 *   v_zip_low_U(a, b), v_zip_high_U     a0 b0 a1 b1 ... from the first halves, or the second
 *   v_zip_near_U(a, b, high)            the same within each 16 bytes, which is cheaper
 *   v_evens_U(a, b), v_odds_U           a0 a2 ... b0 b2 ..., or a1 a3 ... b1 b3 ...
 *   v_thirds_U(a, b, c, first)          every third lane of the three, from a0, a1 or a2
 *   v_slide(a, bytes)                   bytes [bytes, 2 * bytes) moved to the front, for a
 *                                       constant power of two; the rest is unspecified
 *   v_part_pairs(a, b, bytes, second)   the first or second of each pair of `bytes`, 4 to 32, from
 *                                       a and then b; below 16 bytes, within each 16 bytes
 *   v_digits_u16(a)                     each 64-bit lane's 16-bit digits, least significant first
 */
#ifndef OPMILL_SIMD_SHUFFLE_H
#define OPMILL_SIMD_SHUFFLE_H

#include "lanewise.h"

#define V_LIST2(f, k, n) f((k), n), f((k) + 1, n)
#define V_LIST4(f, k, n) V_LIST2(f, k, n), V_LIST2(f, (k) + 2, n)
#define V_LIST8(f, k, n) V_LIST4(f, k, n), V_LIST4(f, (k) + 4, n)
#define V_LIST16(f, k, n) V_LIST8(f, k, n), V_LIST8(f, (k) + 8, n)
#define V_LIST32(f, k, n) V_LIST16(f, k, n), V_LIST16(f, (k) + 16, n)
#define V_LIST64(f, k, n) V_LIST32(f, k, n), V_LIST32(f, (k) + 32, n)

/* V_LANES_N(f) lists f(lane, lane count) for each lane of N bits. */
#if V_BYTES == 64
#define V_LANES_8(f) V_LIST64(f, 0, 64)
#define V_LANES_16(f) V_LIST32(f, 0, 32)
#define V_LANES_32(f) V_LIST16(f, 0, 16)
#define V_LANES_64(f) V_LIST8(f, 0, 8)
#elif V_BYTES == 32
#define V_LANES_8(f) V_LIST32(f, 0, 32)
#define V_LANES_16(f) V_LIST16(f, 0, 16)
#define V_LANES_32(f) V_LIST8(f, 0, 8)
#define V_LANES_64(f) V_LIST4(f, 0, 4)
#else
#define V_LANES_8(f) V_LIST16(f, 0, 16)
#define V_LANES_16(f) V_LIST8(f, 0, 8)
#define V_LANES_32(f) V_LIST4(f, 0, 4)
#define V_LANES_64(f) V_LIST2(f, 0, 2)
#endif

#ifdef __clang__
#define V_SHUFFLE(N, a, b, source) __builtin_shufflevector(a, b, V_LANES_##N(source))
#else
#define V_SHUFFLE(N, a, b, source) __builtin_shuffle(a, b, (vu##N){V_LANES_##N(source)})
#endif

#define V_FROM_SELF(k, n) (k)
#define V_FROM_END(k, n) ((n)-1 - (k))
#define V_FROM_ZIP_LOW(k, n) ((k) / 2 + (k) % 2 * (n))
#define V_FROM_ZIP_HIGH(k, n) (V_FROM_ZIP_LOW(k, n) + (n) / 2)
#define V_FROM_EVENS(k, n) (2 * (k))
#define V_FROM_ODDS(k, n) (2 * (k) + 1)
#define V_OF_TWO(place, n) ((place) % (2 * (n)))
/* Every third lane of three registers lies in a different place, so two blends gather them. */
#define V_THIRD_IN(k, n, which, first) (((which) * (n) + (k)) % 3 == (first) ? (k) + (n) : (k))
#define V_FROM_B0(k, n) V_THIRD_IN(k, n, 1, 0)
#define V_FROM_B1(k, n) V_THIRD_IN(k, n, 1, 1)
#define V_FROM_B2(k, n) V_THIRD_IN(k, n, 1, 2)
#define V_FROM_C0(k, n) V_THIRD_IN(k, n, 2, 0)
#define V_FROM_C1(k, n) V_THIRD_IN(k, n, 2, 1)
#define V_FROM_C2(k, n) V_THIRD_IN(k, n, 2, 2)
#define V_FROM_THIRDS0(k, n) (3 * (k) % (n))
#define V_FROM_THIRDS1(k, n) ((3 * (k) + 1) % (n))
#define V_FROM_THIRDS2(k, n) ((3 * (k) + 2) % (n))
#define V_THIRDS(N, a, b, c, first)                                                        \
    V_SHUFFLE(N, V_SHUFFLE(N, V_SHUFFLE(N, a, b, V_FROM_B##first), c, V_FROM_C##first), a, \
              V_FROM_THIRDS##first)
#define V_PER_16(n) ((n)*16 / V_BYTES)
#define V_FROM_NEAR_LOW(k, n) ((k) - (k) % V_PER_16(n) + V_FROM_ZIP_LOW((k) % V_PER_16(n), n))
#define V_FROM_NEAR_HIGH(k, n) (V_FROM_NEAR_LOW(k, n) + V_PER_16(n) / 2)
#define V_FROM_FLIP1(k, n) ((k) ^ 1)
#define V_FROM_FLIP2(k, n) (((k) ^ 2) % (n))
#define V_FROM_FLIP3(k, n) ((k) ^ 3)
#define V_FROM_FLIP4(k, n) (((k) ^ 4) % (n))

#define V_SHUFFLES(N)                                                                              \
    V_INLINE vu##N v_iota_u##N(void) { return (vu##N){V_LANES_##N(V_FROM_SELF)}; }                 \
    V_INLINE vu##N v_reverse_u##N(vu##N a) { return V_SHUFFLE(N, a, a, V_FROM_END); }              \
    V_INLINE vu##N v_zip_low_u##N(vu##N a, vu##N b) { return V_SHUFFLE(N, a, b, V_FROM_ZIP_LOW); } \
    V_INLINE vu##N v_zip_high_u##N(vu##N a, vu##N b) {                                             \
        return V_SHUFFLE(N, a, b, V_FROM_ZIP_HIGH);                                                \
    }                                                                                              \
    V_INLINE vu##N v_zip_near_u##N(vu##N a, vu##N b, bool high) {                                  \
        return high ? V_SHUFFLE(N, a, b, V_FROM_NEAR_HIGH) : V_SHUFFLE(N, a, b, V_FROM_NEAR_LOW);  \
    }                                                                                              \
    V_INLINE vu##N v_evens_u##N(vu##N a, vu##N b) { return V_SHUFFLE(N, a, b, V_FROM_EVENS); }     \
    V_INLINE vu##N v_thirds_u##N(vu##N a, vu##N b, vu##N c, int first) {                           \
        return first == 0   ? V_THIRDS(N, a, b, c, 0)                                              \
               : first == 1 ? V_THIRDS(N, a, b, c, 1)                                              \
                            : V_THIRDS(N, a, b, c, 2);                                             \
    }                                                                                              \
    V_INLINE vu##N v_odds_u##N(vu##N a, vu##N b) { return V_SHUFFLE(N, a, b, V_FROM_ODDS); }
V_EACH_WIDTH(V_SHUFFLES)

#define V_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

V_INLINE vu8 v_slide(vu8 a, size_t bytes) {
    const vu64 words = (vu64)a;
    switch (bytes) {
    case 32:
        return (vu8)V_SHUFFLE(64, words, words, V_FROM_FLIP4);
    case 16:
        return (vu8)V_SHUFFLE(64, words, words, V_FROM_FLIP2);
    case 8:
        return (vu8)V_SHUFFLE(64, words, words, V_FROM_FLIP1);
    default:
        return (vu8)(V_BIG_ENDIAN ? words << (8 * bytes) : words >> (8 * bytes));
    }
}

/* Each is one cheap instruction on x86, where a zip across a whole register is not. */
#define V_ACROSS(k, words, second) ((k) / (words)*2 * (words) + (k) % (words) + (second) * (words))
#define V_WITHIN(k, n, words, second) \
    ((k) % 4 / 2 * (n) + (k) / 4 * 4 + V_ACROSS((k) % 2, words, second))
#define V_FROM_FIRST32(k, n) V_OF_TWO(V_ACROSS(k, 8, 0), n)
#define V_FROM_SECOND32(k, n) V_OF_TWO(V_ACROSS(k, 8, 1), n)
#define V_FROM_FIRST16(k, n) V_ACROSS(k, 4, 0)
#define V_FROM_SECOND16(k, n) V_ACROSS(k, 4, 1)
#define V_FROM_FIRST8(k, n) V_WITHIN(k, n, 2, 0)
#define V_FROM_SECOND8(k, n) V_WITHIN(k, n, 2, 1)
#define V_FROM_FIRST4(k, n) V_WITHIN(k, n, 1, 0)
#define V_FROM_SECOND4(k, n) V_WITHIN(k, n, 1, 1)
#define V_PART_PAIRS(size)                                                     \
    if (bytes == (size))                                                       \
    return (vu8)(second ? V_SHUFFLE(32, (vf32)a, (vf32)b, V_FROM_SECOND##size) \
                        : V_SHUFFLE(32, (vf32)a, (vf32)b, V_FROM_FIRST##size))

V_INLINE vu8 v_part_pairs(vu8 a, vu8 b, size_t bytes, bool second) {
    V_PART_PAIRS(32);
    V_PART_PAIRS(16);
    V_PART_PAIRS(8);
    V_PART_PAIRS(4);
    return a;
}

V_INLINE vu16 v_digits_u16(vu64 a) {
    return V_BIG_ENDIAN ? V_SHUFFLE(16, (vu16)a, (vu16)a, V_FROM_FLIP3) : (vu16)a;
}

#endif

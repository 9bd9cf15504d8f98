/* Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011), one counter per 64-bit lane.
 *
 * A word lives in the low half of its lane. The multiplies read only that half, so what gathers in
 * the high half is never cleared.
 */
#ifndef OPMILL_SRC_VECTOR_PHILOX_H
#define OPMILL_SRC_VECTOR_PHILOX_H

#include <opmill/simd/simd.h>

enum { PHILOX_ROUNDS = 10 };

typedef struct philox_words {
    vu64 word[4];
} philox_words;

/* Turns `count` registers of counters into random words. Several at once hide the latency. */
V_INLINE void philox(philox_words *state, int count, uint64_t key) {
    vu32 key0 = v_splat_u32((uint32_t)key);
    vu32 key1 = v_splat_u32((uint32_t)(key >> 32));
#pragma GCC unroll 10
    for (int round = 0; round < PHILOX_ROUNDS; round++) {
#pragma GCC unroll 8
        for (int k = 0; k < count; k++) {
            const vu64 *word = state[k].word;
            const vu64 first = v_multiply_halves_u64(word[0], v_splat_u64(0xd2511f53));
            const vu64 second = v_multiply_halves_u64(word[2], v_splat_u64(0xcd9e8d57));
            state[k] = (philox_words){{(second >> 32) ^ word[1] ^ (vu64)key0, second,
                                       (first >> 32) ^ word[3] ^ (vu64)key1, first}};
        }
        key0 += 0x9e3779b9;
        key1 += 0xbb67ae85;
    }
}

#endif

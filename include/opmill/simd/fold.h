/* Horizontal folds, in an order that no target changes.
 *
 * A row is folded into a logical register of V_LOGICAL_BYTES, held in V_PARTS real ones.
 *
 *   V_JOIN_PARTS(combine, parts)
 *       combines the logical register's second half into its first until parts[0] is left
 *   V_FOLD_LANES(value, type, size, combine)
 *       goes on within that register, until lane 0, of `size` bytes, is left
 *   v_total_u8(parts)    the sum of a logical register's bytes, which may exceed a byte
 */
#ifndef OPMILL_SIMD_FOLD_H
#define OPMILL_SIMD_FOLD_H

#include "convert.h"
#include "shuffle.h"

#define V_LOGICAL_BYTES 64
#define V_PARTS ((size_t)V_LOGICAL_BYTES / V_BYTES)

#define V_JOIN_PARTS(combine, parts)                                               \
    _Pragma("GCC unroll 2") for (size_t half = V_PARTS / 2; half > 0; half /= 2) { \
        for (size_t part = 0; part < half; part++)                                 \
            (parts)[part] = combine((parts)[part], (parts)[part + half]);          \
    }

#define V_FOLD_LANES(value, type, size, combine)                                            \
    _Pragma("GCC unroll 6") for (size_t bytes = V_BYTES / 2; bytes >= (size); bytes /= 2) { \
        (value) = combine((value), (type)v_slide((vu8)(value), bytes));                     \
    }

V_INLINE uint16_t v_total_u8(const vu8 *parts) {
    vu16 pairs[V_PARTS];
    for (size_t part = 0; part < V_PARTS; part++)
        pairs[part] = ((vu16)parts[part] & 0xff) + ((vu16)parts[part] >> 8);
    V_JOIN_PARTS(v_add_u16, pairs);
    vu16 total = pairs[0];
    V_FOLD_LANES(total, vu16, 2, v_add_u16);
    return total[0];
}

#endif

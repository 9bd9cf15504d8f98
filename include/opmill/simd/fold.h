/* Horizontal folds, in an order that no target changes.
 *
 * A row is folded into a logical register of V_LOGICAL_BYTES, held in V_PARTS real ones.
 *
 *   V_FOLD_LANES(result, type, size, combine, parts)
 *       combines the logical register's second half into its first until one lane of `size`
 *       bytes is left, as lane 0 of `result`; `parts` is overwritten
 *   v_total_u8(parts)    the sum of a logical register's bytes, which may exceed a byte
 */
#ifndef OPMILL_SIMD_FOLD_H
#define OPMILL_SIMD_FOLD_H

#include "convert.h"
#include "shuffle.h"

#define V_LOGICAL_BYTES 64
#define V_PARTS ((size_t)V_LOGICAL_BYTES / V_BYTES)

#define V_FOLD_LANES(result, type, size, combine, parts)                                        \
    do {                                                                                        \
        _Pragma("GCC unroll 2") for (size_t half = V_PARTS / 2; half > 0; half /= 2) {          \
            for (size_t part = 0; part < half; part++)                                          \
                (parts)[part] = combine((parts)[part], (parts)[part + half]);                   \
        }                                                                                       \
        (result) = (parts)[0];                                                                  \
        _Pragma("GCC unroll 6") for (size_t bytes = V_BYTES / 2; bytes >= (size); bytes /= 2) { \
            (result) = combine((result), (type)v_slide((vu8)(result), bytes));                  \
        }                                                                                       \
    } while (0)

V_INLINE uint16_t v_total_u8(const vu8 *parts) {
    vu16 pairs[V_PARTS];
    for (size_t part = 0; part < V_PARTS; part++)
        pairs[part] = ((vu16)parts[part] & 0xff) + ((vu16)parts[part] >> 8);
    vu16 total;
    V_FOLD_LANES(total, vu16, 2, v_add_u16, pairs);
    return total[0];
}

#endif

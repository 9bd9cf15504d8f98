/* Combining the totals of separate folds. The arrays are padded to whole registers. */
#include <opmill/simd/reducers.h>

#include "support.h"

/* Backwards, so that no term is overwritten before it is read. */
#define WIDEN(convert, type, size)                                                            \
    for (size_t at = (count + V_LANES(64) - 1) / V_LANES(64) * V_LANES(64); at > 0;) {        \
        at -= V_LANES(64);                                                                    \
        v_store(totals + at * 8,                                                              \
                (vu8)convert((type)v_load_part(totals + at * (size), V_LANES(64) * (size)))); \
    }                                                                                         \
    break

void V_SYMBOL(opmi_widen)(char *totals, size_t count, const opm_operand *total) {
    if (total->size != 8)
        return;
    switch (total->term) {
    case OPM_U8:
        WIDEN(v_convert_u8_u64, vu8, 1);
    case OPM_U16:
        WIDEN(v_convert_u16_u64, vu16, 2);
    case OPM_U32:
    case OPM_I32:
        WIDEN(v_convert_i32_u64, vu32, 4);
    default:
        break;
    }
    v_leave();
}

#define KEY(reducer, dtype) ((reducer)*OPM_DTYPE_COUNT + (dtype))

#define MERGE(REDUCER, DTYPE, R, N)                                        \
    case KEY(REDUCER, DTYPE):                                              \
        for (size_t at = 0; at < count; at += V_LANES(N))                  \
            r_store_##R(earlier, at, V_LANES(N),                           \
                        r_combine_##R(r_load_##R(earlier, at, V_LANES(N)), \
                                      r_load_##R(later, at, V_LANES(N)))); \
        break;

#define MERGE_POSITIONS(REDUCER, DTYPE, name, T, C, N)                                  \
    case KEY(REDUCER, DTYPE):                                                           \
        for (size_t at = 0; at < count; at += V_LANES(N)) {                             \
            const v##C old = r_load_max_##T(earlier, at, V_LANES(N));                   \
            const v##C new = r_load_max_##T(later, at, V_LANES(N));                     \
            const m##N wins = r_wins_##name##_##T(old, new);                            \
            r_store_max_##T(earlier, at, V_LANES(N), v_select_##C(wins, new, old));     \
            take_positions(earlier[1], later[1], at, count,                             \
                           (vu8)v_select_u##N(wins, ~(vu##N){0}, (vu##N){0}), (N) / 8); \
        }                                                                               \
        break;

V_CALLED void take_positions(char *earlier, const char *later, size_t first, size_t count, vu8 wins,
                             size_t size) {
    int64_t *kept = (int64_t *)earlier;
    const int64_t *offered = (const int64_t *)later;
    for (size_t at = first, byte = 0; at < count && byte < V_BYTES; at++, byte += size)
        kept[at] = wins[byte] ? offered[at] : kept[at];
}

#define MERGE_ORDERED(DTYPE, T, C, N)                   \
    MERGE(OPM_MAX, DTYPE, max_##T, N)                   \
    MERGE(OPM_MIN, DTYPE, min_##T, N)                   \
    MERGE_POSITIONS(OPM_ARGMAX, DTYPE, argmax, T, C, N) \
    MERGE_POSITIONS(OPM_ARGMIN, DTYPE, argmin, T, C, N)

#define MERGE_INTEGERS(N)                  \
    MERGE_ORDERED(OPM_I##N, i##N, u##N, N) \
    MERGE_ORDERED(OPM_U##N, u##N, u##N, N) \
    MERGE_POSITIONS(OPM_ARGLAST, OPM_U##N, arglast, u##N, u##N, N)

#define MERGE_FLOATS(N)                    \
    MERGE_ORDERED(OPM_F##N, f##N, f##N, N) \
    MERGE(OPM_SUM, OPM_F##N, sum_f##N, N)  \
    MERGE(OPM_PROD, OPM_F##N, prod_f##N, N)

void V_SYMBOL(opmi_merge)(char *const *earlier, char *const *later, size_t count,
                          const opm_operand *total) {
    switch (KEY(total->reducer, total->dtype)) {
        V_EACH_WIDTH(MERGE_INTEGERS)
        V_EACH_FLOAT(MERGE_FLOATS)
    case KEY(OPM_SUM, OPM_I64):
        MERGE(OPM_SUM, OPM_U64, sum_u64, 64)
    case KEY(OPM_PROD, OPM_I64):
        MERGE(OPM_PROD, OPM_U64, prod_u64, 64)
    default:
        break;
    }
    v_leave();
}

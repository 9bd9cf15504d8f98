/* The reducers that fold kernels are made of. R is a reducer and its terms' dtype: sum_f32.
 *
 *   r_R                         a register of partial results
 *   r_start_R()                 the identity
 *   r_term_R(terms, step)       one register of terms; `step` counts registers down the fold
 *   r_combine_R(earlier, later)
 *   r_four_R(a, b, c, d, step)  four registers of terms along a row
 *   r_keep_R(partial, count)    the identity in all but the first `count` lanes
 *   r_finish_R(parts, rows, lanes, to, first)
 *                               folds each row's logical register, whose parts have `lanes` live
 *                               lanes each, and writes the totals from element `first` on; a
 * reducer that finds a position searches first, and finishes one row from that r_load_R(out, at,
 * lanes), r_store_R(out, at, lanes, partial) a column fold's partial results, from element `at` of
 * each output
 *
 * Integer sums and products finish as 64 bits. The runtime keeps a fold short enough that neither
 * a narrow sum nor a step overflows its lane.
 */
#ifndef OPMILL_SIMD_REDUCERS_H
#define OPMILL_SIMD_REDUCERS_H

#include "simd.h"

/* A fold finishes this many rows together, since each alone is one long chain. */
enum { R_GROUP = 32 };

/* Four consecutive steps as a balanced tree, which shortens the chain and the rounding error. */
#define R_TERM(R, results, k, field, step) r_term_##R((results)[k].field, (step) + (k))
#define R_TWO(R, results, k, field, step) \
    r_combine_##R(R_TERM(R, results, k, field, step), R_TERM(R, results, (k) + 1, field, step))
#define R_FOUR(R, results, field, step) \
    r_combine_##R(R_TWO(R, results, 0, field, step), R_TWO(R, results, 2, field, step))

/* Brings the next part to the front. An index that varied would keep them all in memory. */
#define R_NEXT_PART(parts)                                                        \
    do {                                                                          \
        const __typeof__((parts)[0]) done = (parts)[0];                           \
        _Pragma("GCC unroll 4") for (size_t later = 1; later < V_PARTS;           \
                                     later++)(parts)[later - 1] = (parts)[later]; \
        (parts)[V_PARTS - 1] = done;                                              \
    } while (0)

#define R_ADD_TAIL(R, total, is_first, terms, step, live)         \
    (total) = r_combine_##R((is_first) ? r_start_##R() : (total), \
                            r_keep_##R(r_term_##R(terms, step), live))

V_INLINE void r_prefetch_four(const char *here, ptrdiff_t stride, ptrdiff_t distance) {
#pragma GCC unroll 4
    for (ptrdiff_t k = 0; k < 4; k++)
        v_prefetch(here, k * stride + distance, 1, true);
}

#define R_ADD_TO_COLUMNS(R, out, at, lanes, terms) \
    r_store_##R(out, at, lanes, r_combine_##R(r_load_##R(out, at, lanes), terms))

/* How many registers of columns a pairs kernel with this many folds keeps, for each of four rows.
 */
#define R_PAIR_COLUMNS(folds) \
    (V_BYTES == 64 && (folds) == 1 ? 4 : V_BYTES == 64 || (folds) == 1 ? 2 : 1)

/* C is the carrier type of dtype T, and N its width. */
#define R_SIMPLE(name, T, C, N, identity, combine)                                           \
    typedef v##C r_##name##_##T;                                                             \
    V_INLINE v##C r_start_##name##_##T(void) { return v_splat_##C(identity); }               \
    V_INLINE v##C r_term_##name##_##T(v##C terms, size_t step) { return (void)step, terms; } \
    V_INLINE v##C r_combine_##name##_##T(v##C a, v##C b) { return combine(a, b); }           \
    V_INLINE v##C r_four_##name##_##T(v##C a, v##C b, v##C c, v##C d, size_t step) {         \
        return (void)step, combine(combine(a, b), combine(c, d));                            \
    }                                                                                        \
    V_INLINE v##C r_keep_##name##_##T(v##C a, size_t count) {                                \
        return v_select_##C(m_first_##N(count), a, r_start_##name##_##T());                  \
    }                                                                                        \
    V_INLINE v##C r_join_##name##_##T(const v##C *parts, size_t lanes) {                     \
        v##C live[V_PARTS];                                                                  \
        _Pragma("GCC unroll 4") for (size_t part = 0; part < V_PARTS; part++) live[part] =   \
            lanes == V_LANES(N) ? parts[part] : r_keep_##name##_##T(parts[part], lanes);     \
        V_JOIN_PARTS(combine, live);                                                         \
        return live[0];                                                                      \
    }                                                                                        \
    V_INLINE v##C r_fold_##name##_##T(const v##C *parts, size_t lanes) {                     \
        v##C folded = r_join_##name##_##T(parts, lanes);                                     \
        V_FOLD_LANES(folded, v##C, (N) / 8, combine);                                        \
        return folded;                                                                       \
    }                                                                                        \
    V_INLINE v##C r_load_##name##_##T(char *const *out, size_t at, size_t lanes) {           \
        return (v##C)v_load_part(out[0] + at * ((N) / 8), lanes * ((N) / 8));                \
    }                                                                                        \
    V_INLINE void r_store_##name##_##T(char *const *out, size_t at, size_t lanes, v##C a) {  \
        v_store_part(out[0] + at * ((N) / 8), (vu8)a, lanes * ((N) / 8));                    \
    }

#define R_WRITE(to, index, type, value) \
    memcpy((to) + (index) * sizeof(type), &(type){value}, sizeof(type))

/* Parting two rows' registers puts each lane beside the one that V_FOLD_LANES would; so a
 * register's worth of rows folds in the same order, at a third of the cost. The rows go in so
 * that they come out in order. */
#define R_ROW_IN_PLACE(place, N) ((place) % (V_BYTES / 16) * (128 / (N)) + (place) / (V_BYTES / 16))
#define R_REDUCER(name, T, C, N, identity, combine, lane, total_type)                              \
    R_SIMPLE(name, T, C, N, identity, combine)                                                     \
    V_CALLED void r_finish_square_##name##_##T(v##C(*parts)[V_PARTS], size_t lanes, char *to) {    \
        v##C rows[V_LANES(N)];                                                                     \
        _Pragma("GCC unroll 16") for (size_t row = 0; row < V_LANES(N); row++) rows[row] =         \
            r_join_##name##_##T(parts[R_ROW_IN_PLACE(row, N)], lanes);                             \
        _Pragma("GCC unroll 4") for (size_t half = V_LANES(N) / 2; half > 0; half /= 2) {          \
            _Pragma("GCC unroll 8") for (size_t row = 0; row < half; row++) {                      \
                const vu8 a = (vu8)rows[2 * row];                                                  \
                const vu8 b = (vu8)rows[2 * row + 1];                                              \
                rows[row] = combine((v##C)v_part_pairs(a, b, half * ((N) / 8), false),             \
                                    (v##C)v_part_pairs(a, b, half * ((N) / 8), true));             \
            }                                                                                      \
        }                                                                                          \
        if (sizeof(total_type) == sizeof(lane))                                                    \
            v_store(to, (vu8)rows[0]);                                                             \
        for (size_t row = 0; sizeof(total_type) > sizeof(lane) && row < V_LANES(N); row++)         \
            R_WRITE(to, row, total_type, (lane)rows[0][row]);                                      \
    }                                                                                              \
    V_INLINE void r_finish_##name##_##T(v##C(*parts)[V_PARTS], size_t rows, size_t lanes,          \
                                        char *to, size_t first) {                                  \
        size_t row = 0;                                                                            \
        for (; (N) >= 32 && row + V_LANES(N) <= rows; row += V_LANES(N))                           \
            r_finish_square_##name##_##T(parts + row, lanes,                                       \
                                         to + (first + row) * sizeof(total_type));                 \
        _Pragma("GCC unroll 1") for (; row < rows; row++)                                          \
            R_WRITE(to, first + row, total_type, (lane)r_fold_##name##_##T(parts[row], lanes)[0]); \
    }

#define R_EXTREMES(T, C, N, lane, lowest, highest)             \
    R_REDUCER(max, T, C, N, lowest, v_maximum_##T, lane, lane) \
    R_REDUCER(min, T, C, N, highest, v_minimum_##T, lane, lane)

#define R_INTEGER(N)                                         \
    R_EXTREMES(u##N, u##N, N, uint##N##_t, 0, UINT##N##_MAX) \
    R_EXTREMES(i##N, u##N, N, uint##N##_t, V_SIGN_BIT(N), INT##N##_MAX)
V_EACH_WIDTH(R_INTEGER)

#define R_FLOAT(N)                                                              \
    R_EXTREMES(f##N, f##N, N, f##N##_lane, -__builtin_inff(), __builtin_inff()) \
    R_REDUCER(sum, f##N, f##N, N, 0, v_add_f##N, f##N##_lane, f##N##_lane)      \
    R_REDUCER(prod, f##N, f##N, N, 1, v_multiply_f##N, f##N##_lane, f##N##_lane)
V_EACH_FLOAT(R_FLOAT)

R_SIMPLE(sum, u8, u8, 8, 0, v_add_u8)
V_INLINE void r_finish_sum_u8(vu8 (*parts)[V_PARTS], size_t rows, V_UNUSED size_t lanes, char *to,
                              size_t first) {
    for (size_t row = 0; row < rows; row++)
        R_WRITE(to, first + row, uint64_t, v_total_u8(parts[row]));
}
R_REDUCER(sum, u16, u16, 16, 0, v_add_u16, uint16_t, uint64_t)
R_REDUCER(sum, i32, u32, 32, 0, v_add_u32, int32_t, int64_t)
R_REDUCER(sum, u32, u32, 32, 0, v_add_u32, uint32_t, uint64_t)
R_REDUCER(sum, u64, u64, 64, 0, v_add_u64, uint64_t, uint64_t)
R_REDUCER(prod, u64, u64, 64, 1, v_multiply_u64, uint64_t, uint64_t)

/* Notes the first, or the last, of the lanes whose bits are set. Neither branches. */
#define R_TAKE_min(search, at, bits)                                                \
    const uint64_t found = (bits);                                                  \
    const uint64_t here = (at) + (uint64_t)__builtin_ctzll(found | V_SIGN_BIT(64)); \
    (search)->index = found && !(search)->is_found ? here : (search)->index;        \
    (search)->is_found |= found != 0
#define R_TAKE_max(search, at, bits) \
    const uint64_t found = (bits);   \
    (search)->index = found ? (at) + 63 - (uint64_t)__builtin_clzll(found | 1) : (search)->index

/* Each lane keeps its best term and the step that brought it. Along a row that is only the first
 * of four steps, and the kernel searches those again at the end. `extreme` is the reducer of the
 * terms, and `pick` the one that settles ties. */
#define R_POSITION(name, T, C, N, extreme, pick, wins)                                             \
    typedef struct {                                                                               \
        v##C best;                                                                                 \
        vu##N step;                                                                                \
    } r_##name##_##T;                                                                              \
    V_INLINE m##N r_wins_##name##_##T(v##C earlier, v##C later) { return wins; }                   \
    V_INLINE r_##name##_##T r_term_##name##_##T(v##C terms, size_t step) {                         \
        return (r_##name##_##T){terms, v_splat_u##N((uint##N##_t)step)};                           \
    }                                                                                              \
    V_INLINE r_##name##_##T r_start_##name##_##T(void) {                                           \
        return r_term_##name##_##T(r_start_##extreme##_##T(), 0);                                  \
    }                                                                                              \
    V_INLINE r_##name##_##T r_combine_##name##_##T(r_##name##_##T a, r_##name##_##T b) {           \
        const m##N later = r_wins_##name##_##T(a.best, b.best);                                    \
        return (r_##name##_##T){v_select_##C(later, b.best, a.best),                               \
                                v_select_u##N(later, b.step, a.step)};                             \
    }                                                                                              \
    V_INLINE r_##name##_##T r_keep_##name##_##T(r_##name##_##T a, size_t count) {                  \
        return (r_##name##_##T){r_keep_##extreme##_##T(a.best, count), a.step};                    \
    }                                                                                              \
    V_INLINE r_##name##_##T r_four_##name##_##T(v##C a, v##C b, v##C c, v##C d, size_t step) {     \
        return r_term_##name##_##T(r_four_##extreme##_##T(a, b, c, d, step), step);                \
    }                                                                                              \
    typedef struct {                                                                               \
        v##C best;                                                                                 \
        size_t start;                                                                              \
        size_t end;                                                                                \
        uint64_t index;                                                                            \
        bool is_found;                                                                             \
    } r_search_##name##_##T;                                                                       \
    V_INLINE m##N r_ties_##name##_##T(v##C terms, v##C best) {                                     \
        return m_or_##N(v_equal_##C(terms, best), v_not_equal_##C(terms, terms));                  \
    }                                                                                              \
    V_INLINE r_search_##name##_##T r_start_search_##name##_##T(const r_##name##_##T *parts,        \
                                                               size_t lanes, size_t count) {       \
        v##C terms[V_PARTS];                                                                       \
        vu##N steps[V_PARTS];                                                                      \
        for (size_t part = 0; part < V_PARTS; part++)                                              \
            terms[part] = parts[part].best;                                                        \
        const v##C best = v_splat_##C(r_fold_##extreme##_##T(terms, lanes)[0]);                    \
        for (size_t part = 0; part < V_PARTS; part++)                                              \
            steps[part] = v_select_u##N(r_ties_##name##_##T(terms[part], best), parts[part].step,  \
                                        r_start_##pick##_u##N());                                  \
        const size_t start = (size_t)r_fold_##pick##_u##N(steps, lanes)[0] * lanes * V_PARTS;      \
        return (r_search_##name##_##T){best, start, v_live(count, start + 4 * lanes * V_PARTS), 0, \
                                       false};                                                     \
    }                                                                                              \
    V_INLINE void r_search_in_##name##_##T(r_search_##name##_##T *search, v##C terms, size_t at,   \
                                           size_t live) {                                          \
        const m##N tied = m_and_##N(r_ties_##name##_##T(terms, search->best), m_first_##N(live));  \
        R_TAKE_##pick(search, at, m_bits_##N(tied));                                               \
    }                                                                                              \
    V_INLINE void r_finish_##name##_##T(const r_search_##name##_##T *search, char *const *out,     \
                                        size_t row) {                                              \
        const __typeof__(search->best[0]) best = search->best[0];                                  \
        memcpy(out[0] + row * sizeof best, &best, sizeof best);                                    \
        memcpy(out[1] + row * sizeof search->index, &search->index, sizeof search->index);         \
    }                                                                                              \
    V_INLINE r_##name##_##T r_load_##name##_##T(char *const *out, size_t at, size_t lanes) {       \
        return (r_##name##_##T){r_load_max_##T(out, at, lanes),                                    \
                                r_load_max_u##N(out + 1, at, lanes)};                              \
    }                                                                                              \
    V_INLINE void r_store_##name##_##T(char *const *out, size_t at, size_t lanes,                  \
                                       r_##name##_##T a) {                                         \
        r_store_max_##T(out, at, lanes, a.best);                                                   \
        r_store_max_u##N(out + 1, at, lanes, a.step);                                              \
    }

#define R_INTEGER_POSITIONS(N)                                                      \
    R_POSITION(argmax, u##N, u##N, N, max, min, v_less_u##N(earlier, later))        \
    R_POSITION(argmin, u##N, u##N, N, min, min, v_less_u##N(later, earlier))        \
    R_POSITION(arglast, u##N, u##N, N, max, max, v_less_equal_u##N(earlier, later)) \
    R_POSITION(argmax, i##N, u##N, N, max, min, v_less_i##N(earlier, later))        \
    R_POSITION(argmin, i##N, u##N, N, min, min, v_less_i##N(later, earlier))
V_EACH_WIDTH(R_INTEGER_POSITIONS)

/* A later term wins unless it is no better, or the earlier is NaN; so the first NaN wins. */
#define R_FLOAT_POSITIONS(N)                                                                     \
    R_POSITION(argmax, f##N, f##N, N, max, min,                                                  \
               m_and_not_##N(v_equal_f##N(earlier, earlier), v_less_equal_f##N(later, earlier))) \
    R_POSITION(argmin, f##N, f##N, N, min, min,                                                  \
               m_and_not_##N(v_equal_f##N(earlier, earlier), v_less_equal_f##N(earlier, later)))
V_EACH_FLOAT(R_FLOAT_POSITIONS)

#endif

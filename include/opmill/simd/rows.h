/* What a map kernel's loops are made of. With `streams`, a store goes past the cache, and a run of
 * them must start on a cache line.
 *
 *   v_put(p, v, bytes, streams)                 v_store_part
 *   v_put_first(p, v, live, lanes, size, end)   v_store_first, which streams if p is below `end`
 *   v_put_four(p, a, b, c, d, bytes, streams)   four of those, one after another
 *   v_put_bools_N(p, a, b, c, d, streams)       four masks as consecutive bytes of 0 or 1
 */
#ifndef OPMILL_SIMD_ROWS_H
#define OPMILL_SIMD_ROWS_H

#include "derived.h"

enum {
    V_LINE_BYTES = 64,
    /* From this many elements on, a row is worth starting on a cache line. */
    V_ALIGNED_ROW = 512,
    /* Rows shorter than this are covered a column of registers at a time. */
    V_SHORT_ROW = 64,
    /* How many registers one stage of a long formula covers before the next stage starts. */
    V_STAGED_REGISTERS = 16
};

/* V_FORMULA declares a formula's function, and the rest go before a loop. A build for size keeps
 * one copy of each formula. */
#define V_ROLLED _Pragma("GCC unroll 1")
#ifdef __OPTIMIZE_SIZE__
#define V_UNROLL_FOUR V_ROLLED
#define V_FORMULA static inline V_UNUSED
#else
#define V_FORMULA V_INLINE
#define V_UNROLL_FOUR _Pragma("GCC unroll 4")
#endif
#if V_BYTES == 32
#define V_UNROLL_PARTS V_UNROLL_FOUR
#else
#define V_UNROLL_PARTS V_ROLLED
#endif

/* A walk over whole turns that takes one from each of 2^bits equal strands, and goes round again.
 */
typedef struct v_strands {
    size_t end;
    size_t gap;
    size_t last; /* where the last turn starts */
    size_t back; /* from past the last strand to the next turn of the first */
} v_strands;

V_INLINE v_strands v_start_strands(size_t at, size_t count, size_t turn, unsigned bits) {
    const size_t whole = (count - at) & -(turn << bits);
    return (v_strands){at + whole, bits ? whole >> bits : turn, at + whole - turn, whole - turn};
}

/* After the last turn it gives `end`. */
V_INLINE size_t v_next_turn(const v_strands *walk, size_t at) {
    const size_t next = at + walk->gap;
    return next < walk->end ? next : at == walk->last ? walk->end : next - walk->back;
}

V_INLINE bool v_starts_line(const char *at) { return (uintptr_t)at % V_LINE_BYTES == 0; }

/* How many of a row's elements to do first, so that the rest start on a cache line. */
V_INLINE size_t v_lead_in(const char *row, size_t size, size_t count, size_t lanes) {
    return count <= lanes          ? count
           : count < V_ALIGNED_ROW ? 0
                                   : -(uintptr_t)row % V_LINE_BYTES / size;
}

/* Asks for the lines that lie `distance` past the `bytes` at `here`. They need not exist. The
 * second cache takes more requests at once, but beside streaming stores it costs time. */
V_INLINE void v_prefetch(const char *here, ptrdiff_t distance, size_t bytes, bool to_second_cache) {
#pragma GCC unroll 4
    for (size_t line = 0; line < bytes; line += V_LINE_BYTES) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        const void *address = (const void *)((uintptr_t)here + (uintptr_t)distance + line);
        if (to_second_cache)
            __builtin_prefetch(address, 0, 2);
        else
            __builtin_prefetch(address, 0, 3);
    }
}

/* Where a row's whole lines end, or NULL if it cannot be streamed from `start`. The line that
 * follows is fetched, as stores to it would wait. */
V_INLINE const char *v_end_of_stream(const char *start, const char *end) {
    if (!v_starts_line(start))
        return NULL;
    if (!v_starts_line(end))
        v_prefetch(end, 0, 1, false);
    return end - (uintptr_t)end % V_LINE_BYTES;
}

V_INLINE void v_put(char *to, vu8 v, size_t bytes, bool streams) {
    if (bytes >= V_LEAST_STREAMED && streams)
        v_stream_part(to, v, bytes);
    else
        v_store_part(to, v, bytes);
}

V_INLINE void v_put_first(char *to, vu8 v, size_t live, size_t lanes, size_t size,
                          const char *streamed) {
    if (lanes * size >= V_LEAST_STREAMED && (uintptr_t)to < (uintptr_t)streamed)
        v_stream_part(to, v, lanes * size);
    else
        v_store_first(to, v, live * size);
}

V_INLINE void v_put_four(char *to, vu8 a, vu8 b, vu8 c, vu8 d, size_t bytes, bool streams) {
    const vu8 all[] = {a, b, c, d};
    if (bytes >= V_LEAST_STREAMED && streams) {
#pragma GCC unroll 4
        for (size_t k = 0; k < 4; k++)
            v_stream_part(to + k * bytes, all[k], bytes);
    } else {
#pragma GCC unroll 4
        for (size_t k = 0; k < 4; k++)
            v_store_part(to + k * bytes, all[k], bytes);
    }
}

V_INLINE void v_put_bools_8(char *to, m8 a, m8 b, m8 c, m8 d, bool streams) {
    v_put_four(to, v_bools_8(a), v_bools_8(b), v_bools_8(c), v_bools_8(d), V_BYTES, streams);
}

V_INLINE void v_put_bools_16(char *to, m16 a, m16 b, m16 c, m16 d, bool streams) {
    v_put(to, v_bools_8(m_pack_16(a, b)), V_BYTES, streams);
    v_put(to + V_BYTES, v_bools_8(m_pack_16(c, d)), V_BYTES, streams);
}

V_INLINE void v_put_bools_32(char *to, m32 a, m32 b, m32 c, m32 d, bool streams) {
    v_put(to, v_bools_8(m_pack_16(m_pack_32(a, b), m_pack_32(c, d))), V_BYTES, streams);
}

V_INLINE void v_put_bools_64(char *to, m64 a, m64 b, m64 c, m64 d, bool streams) {
    v_put(to, v_bools_16(m_pack_32(m_pack_64(a, b), m_pack_64(c, d))), V_BYTES / 2, streams);
}

#endif

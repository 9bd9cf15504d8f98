/* Moving elements between layouts, so that kernels only ever see contiguous rows. */
#include <opmill/simd/simd.h>

#include "support.h"

/* Each helper takes a constant `size`, and this picks the primitive of that width. */
#define BY_SIZE(size, primitive, ...)                        \
    ((size) == 1   ? (vu8)primitive##_u8(__VA_ARGS__(vu8))   \
     : (size) == 2 ? (vu8)primitive##_u16(__VA_ARGS__(vu16)) \
     : (size) == 4 ? (vu8)primitive##_u32(__VA_ARGS__(vu32)) \
                   : (vu8)primitive##_u64(__VA_ARGS__(vu64)))
#define A(type) (type) a
#define A_AND_B(type) (type) a, (type)b
#define A_B_AND_HIGH(type) (type) a, (type)b, high
#define A_TO_C(type) (type) a, (type)b, (type)c, first

V_INLINE vu8 thirds(vu8 a, vu8 b, vu8 c, int first, size_t size) {
    return BY_SIZE(size, v_thirds, A_TO_C);
}
V_INLINE vu8 odds(vu8 a, vu8 b, size_t size) { return BY_SIZE(size, v_odds, A_AND_B); }
V_INLINE vu8 reverse(vu8 a, size_t size) { return BY_SIZE(size, v_reverse, A); }
V_INLINE vu8 evens(vu8 a, vu8 b, size_t size) { return BY_SIZE(size, v_evens, A_AND_B); }
V_INLINE vu8 zip_near(vu8 a, vu8 b, bool high, size_t size) {
    return BY_SIZE(size, v_zip_near, A_B_AND_HIGH);
}

V_INLINE void copy_elements(char *to, ptrdiff_t to_stride, const char *from, ptrdiff_t from_stride,
                            size_t count, size_t size) {
#pragma GCC unroll 4
    for (size_t at = 0; at < count; at++)
        memcpy(to + (ptrdiff_t)at * to_stride, from + (ptrdiff_t)at * from_stride, size);
}

V_INLINE vu8 load_evens(const char *from, size_t size) {
    return evens(v_load(from), v_load(from + V_BYTES), size);
}

/* A contiguous row from one of any stride. */
V_INLINE void gather_row(char *to, const char *from, ptrdiff_t stride, size_t count, size_t size) {
    const ptrdiff_t step = (ptrdiff_t)size;
    const size_t bytes = count * size;
    size_t at = 0;
    if (stride == 0 || stride == step) {
        const vu8 value = v_load_splat(from, size);
        for (; at + V_BYTES <= bytes; at += V_BYTES)
            v_store(to + at, stride ? v_load(from + at) : value);
#ifdef V_HAS_MASK_REGISTERS
        if (at < bytes)
            v_store_first(to + at, stride ? v_load_first(from + at, bytes - at) : value,
                          bytes - at);
        return;
#endif
    } else if (stride == -step) {
        for (; at + V_BYTES <= bytes; at += V_BYTES)
            v_store(to + at, reverse(v_load(from + size - V_BYTES - at), size));
    } else if (stride == 2 * step) {
        /* Strictly less, so that the skipped elements after the last are never read. */
        for (; at + V_BYTES < bytes; at += V_BYTES)
            v_store(to + at, load_evens(from + 2 * at, size));
    } else if (stride == 3 * step) {
        for (const char *next = from; at + V_BYTES < bytes; at += V_BYTES, next += 3 * V_BYTES)
            v_store(to + at, thirds(v_load(next), v_load(next + V_BYTES),
                                    v_load(next + 2 * V_BYTES), 0, size));
    } else if (stride == 4 * step) {
        for (const char *next = from; at + V_BYTES < bytes; at += V_BYTES, next += 4 * V_BYTES)
            v_store(to + at,
                    evens(load_evens(next, size), load_evens(next + 2 * V_BYTES, size), size));
    }
    if (at < bytes)
        copy_elements(to + at, step, from + (ptrdiff_t)(at / size) * stride, stride,
                      count - at / size, size);
}

/* Parts `rows` interleaved rows, two to four, and gives how many columns it has done. */
V_INLINE size_t unweave(opmi_grid to, const char *from, size_t rows, size_t columns, size_t size) {
    size_t at = 0;
    for (; at + V_BYTES <= columns * size; at += V_BYTES, from += rows * V_BYTES) {
        vu8 v[4];
        vu8 parted[4];
#pragma GCC unroll 4
        for (size_t k = 0; k < rows; k++)
            v[k] = v_load(from + k * V_BYTES);
#pragma GCC unroll 2
        for (size_t round = 1; round < rows && rows != 3; round *= 2) {
#pragma GCC unroll 2
            for (size_t k = 0; k < rows / 2; k++) {
                parted[k] = evens(v[2 * k], v[2 * k + 1], size);
                parted[k + rows / 2] = odds(v[2 * k], v[2 * k + 1], size);
            }
#pragma GCC unroll 4
            for (size_t k = 0; k < rows; k++)
                v[k] = parted[k];
        }
#pragma GCC unroll 4
        for (int k = 0; k < (int)rows; k++)
            v_store(to.data + k * to.row_stride + at,
                    rows == 3 ? thirds(v[0], v[1], v[2], k, size) : v[k]);
        v_prefetch(from, 4096, rows * V_BYTES, true);
    }
    return at / size;
}

/* Fills a register of each of 16 bytes' worth of rows. The loads bring each piece to its place in
 * a register, and then each round of zips moves one bit of the index. */
V_INLINE void transpose_block(char *to, ptrdiff_t to_stride, const char *from,
                              ptrdiff_t from_stride, size_t size) {
    const size_t count = 16 / size;
    vu8 rows[16];
    vu8 zipped[16];
#pragma GCC unroll 16
    for (size_t k = 0; k < count; k++)
        rows[k] = v_load_pieces(from + (ptrdiff_t)k * from_stride, (ptrdiff_t)count * from_stride);
#pragma GCC unroll 4
    for (size_t round = 1; round < count; round *= 2) {
#pragma GCC unroll 16
        for (size_t k = 0; k < count; k++)
            zipped[k] = zip_near(rows[k / 2], rows[k / 2 + count / 2], k % 2, size);
#pragma GCC unroll 16
        for (size_t k = 0; k < count; k++)
            rows[k] = zipped[k];
    }
#pragma GCC unroll 16
    for (size_t k = 0; k < count; k++)
        v_store(to + (ptrdiff_t)k * to_stride, rows[k]);
}

/* `to` is contiguous along rows and `from` down columns. The last blocks overlap their neighbours.
 */
V_INLINE void transpose(opmi_grid to, opmi_grid from, size_t rows, size_t columns, size_t size) {
    const size_t height = 16 / size;
    const size_t width = V_BYTES / size;
    /* No hardware prefetcher follows a long stride. */
    const bool is_far = from.column_stride > V_LINE_BYTES || from.column_stride < -V_LINE_BYTES;
    for (size_t next_column = 0; next_column < columns; next_column += width) {
        const size_t column = v_live(next_column, columns - width);
        const char *first = from.data + (ptrdiff_t)column * from.column_stride;
        for (size_t k = 0; is_far && k < width; k++)
            v_prefetch(first, (ptrdiff_t)(2 * width + k) * from.column_stride + V_LINE_BYTES - 1, 1,
                       true);
        for (size_t next_row = 0; next_row < rows; next_row += height) {
            const size_t row = v_live(next_row, rows - height);
            transpose_block(to.data + (ptrdiff_t)row * to.row_stride + column * size, to.row_stride,
                            first + row * size, from.column_stride, size);
        }
    }
}

V_INLINE opmi_grid flipped(opmi_grid grid) {
    return (opmi_grid){grid.data, grid.column_stride, grid.row_stride};
}

V_INLINE void copy_sized(opmi_grid to, opmi_grid from, size_t rows, size_t columns, size_t size) {
    const ptrdiff_t step = (ptrdiff_t)size;
    const size_t side = V_BYTES / size;
    const bool squares = rows >= side && columns >= side;
    const bool runs =
        to.column_stride == step && (from.column_stride == step || !from.column_stride);
    /* Work along the longer side, unless whole registers can move along the other. */
    if (squares ? to.column_stride != step && to.row_stride == step : rows > columns && !runs) {
        const size_t length = rows;
        rows = columns;
        columns = length;
        to = flipped(to);
        from = flipped(from);
    }
    if (columns > 0 && to.row_stride == (ptrdiff_t)(columns * size) && to.column_stride == step &&
        !from.column_stride && to.row_stride <= V_BYTES && rows > side) {
        /* Each store spills into the next rows, which are written after it. */
        const size_t whole = rows - (V_BYTES - 1) / (size_t)to.row_stride;
#pragma GCC unroll 4
        for (size_t row = 0; row < whole;
             row++, to.data += to.row_stride, from.data += from.row_stride)
            v_store(to.data, v_load_splat(from.data, size));
        rows -= whole;
    }
    if (rows >= 2 && rows <= 4 && to.column_stride == step && from.row_stride == step &&
        from.column_stride == (ptrdiff_t)(rows * size)) {
        const size_t done = rows == 3   ? unweave(to, from.data, 3, columns, size)
                            : rows == 2 ? unweave(to, from.data, 2, columns, size)
                                        : unweave(to, from.data, 4, columns, size);
        to.data += done * size;
        from.data += done * size * rows;
        columns -= done;
        rows = columns ? rows : 0;
    } else if (rows >= 16 / size && columns >= side && !runs && to.column_stride == step &&
               from.row_stride == step) {
        transpose(to, from, rows, columns, size);
        return;
    }
    for (ptrdiff_t row = 0; row < (ptrdiff_t)rows; row++) {
        char *to_row = to.data + row * to.row_stride;
        const char *from_row = from.data + row * from.row_stride;
        if (to.column_stride == step)
            gather_row(to_row, from_row, from.column_stride, columns, size);
        else
            copy_elements(to_row, to.column_stride, from_row, from.column_stride, columns, size);
    }
}

void V_SYMBOL(opmi_copy)(const opmi_grid *to, const opmi_grid *from, size_t rows, size_t columns,
                         size_t size) {
    const size_t row_bytes = columns * size;
    /* One short row many times over is copied once, and then doubled. */
    const bool doubles = rows > 8 && !from->row_stride && from->column_stride &&
                         row_bytes < V_BYTES * 4 && to->row_stride == (ptrdiff_t)row_bytes &&
                         to->column_stride == (ptrdiff_t)size;
    const size_t bytes = doubles ? rows * row_bytes : 0;
    rows = doubles ? 1 : rows;
    if (size == 4)
        copy_sized(*to, *from, rows, columns, 4);
    else if (size == 8)
        copy_sized(*to, *from, rows, columns, 8);
    else if (size == 2)
        copy_sized(*to, *from, rows, columns, 2);
    else
        copy_sized(*to, *from, rows, columns, 1);
    v_leave();
    for (size_t done = row_bytes; done < bytes; done *= 2)
        memcpy(to->data + done, to->data, v_live(bytes - done, done));
}

void V_SYMBOL(opmi_fill)(char *block, const char *element, size_t size) {
    const vu8 value = size == 4   ? v_load_splat(element, 4)
                      : size == 8 ? v_load_splat(element, 8)
                      : size == 2 ? v_load_splat(element, 2)
                                  : v_load_splat(element, 1);
#pragma GCC unroll 16
    for (size_t at = 0; at < OPM_BLOCK_BYTES; at += V_BYTES)
        v_store(block + at, value);
    v_leave();
}

void V_SYMBOL(opmi_stream)(char *to, const char *from, size_t bytes) {
    const size_t head = v_live(bytes, -(uintptr_t)to % V_LINE_BYTES);
    const size_t end = head + (bytes - head) / V_LINE_BYTES * V_LINE_BYTES;
    v_prefetch(to + end, 0, 1, false);
    memcpy(to, from, head);
    for (size_t at = head; at < end; at += V_BYTES)
        v_put(to + at, v_load(from + at), V_BYTES, true);
    memcpy(to + end, from + end, bytes - end);
    v_leave();
}

void V_SYMBOL(opmi_fence)(void) { v_stream_fence(); }

/* Negating 0 or 1 gives a mask for `ones`. */
V_INLINE vu8 expand_lanes(vu8 bools, vu8 ones, size_t size) {
    if (size <= 2)
        return ones & (size == 1 ? -bools : (vu8)-v_convert_u8_u16(bools));
    return ones & (size == 4 ? (vu8)-v_convert_u8_u32(bools) : (vu8)-v_convert_u8_u64(bools));
}

V_INLINE void expand_sized(char *to, const char *bools, size_t count, opm_value one, size_t size) {
    const size_t lanes = V_BYTES / size;
    const vu8 ones = v_load_splat(&one, size);
    size_t at = 0;
    for (; at + lanes <= count; at += lanes)
        v_store(to + at * size, expand_lanes(v_load_part(bools + at, lanes), ones, size));
    if (at < count)
        v_store_first(to + at * size,
                      expand_lanes(v_load_first(bools + at, count - at), ones, size),
                      (count - at) * size);
}

void V_SYMBOL(opmi_expand)(char *to, const char *bools, size_t count, opm_value one, size_t size) {
    if (size == 4)
        expand_sized(to, bools, count, one, 4);
    else if (size == 8)
        expand_sized(to, bools, count, one, 8);
    else if (size == 2)
        expand_sized(to, bools, count, one, 2);
    else
        expand_sized(to, bools, count, one, 1);
    v_leave();
}

void V_SYMBOL(opmi_count)(int64_t *to, size_t count, int64_t first, int64_t step) {
    vu64 values = (uint64_t)first + v_iota_u64() * (uint64_t)step;
    size_t at = 0;
    for (; at + V_LANES(64) <= count; at += V_LANES(64), values += (uint64_t)step * V_LANES(64))
        v_store(to + at, (vu8)values);
    if (at < count)
        v_store_first(to + at, (vu8)values, (count - at) * sizeof *to);
    v_leave();
}

/* Summing gradients back over broadcast axes. f32 terms add up in f64; f64 terms keep each
 * addition's rounding error beside the sum. So the error does not grow with the count. */
#include <opmill/simd/reducers.h>

#include "support.h"

enum { LANES = V_LANES(64) };

V_INLINE vf64 as_f64(vu8 terms, size_t size) {
    return size == 4 ? v_convert_f32_f64((vf32)terms) : (vf64)terms;
}

/* What `sum = a + b` lost (Knuth); for a vector or a scalar. */
#define LOST(a, b, sum) (((a) - ((sum) - ((sum) - (a)))) + ((b) - ((sum) - (a))))

V_INLINE void add_one(char *sum, size_t errors_at, double term, size_t size) {
    const double before = *(double *)sum;
    const double after = *(double *)sum = before + term;
    if (size == 8)
        *(double *)(sum + errors_at) += LOST(before, term, after);
}

V_INLINE double term_at(const char *values, size_t at, size_t size) {
    return size == 4 ? ((const float *)values)[at] : ((const double *)values)[at];
}

/* Adds `rows` dense rows, in order, into one row of sums. */
V_INLINE void add_along(char *sums, size_t errors_at, const char *values, size_t rows, size_t count,
                        size_t size) {
    size_t at = 0;
#pragma GCC unroll 2
    for (; at + LANES <= count; at += LANES) {
        vf64 sum = (vf64)v_load(sums + at * 8);
        vf64 lost = size == 8 ? (vf64)v_load(sums + errors_at + at * 8) : (vf64){0};
#pragma GCC unroll 4
        for (size_t row = 0; row < rows; row++) {
            const vf64 terms =
                as_f64(v_load_part(values + (row * count + at) * size, LANES * size), size);
            const vf64 before = sum;
            sum += terms;
            lost += LOST(before, terms, sum);
        }
        v_store(sums + at * 8, (vu8)sum);
        if (size == 8)
            v_store(sums + errors_at + at * 8, (vu8)lost);
    }
    for (; at < count; at++) {
        for (size_t row = 0; row < rows; row++)
            add_one(sums + at * 8, errors_at, term_at(values, row * count + at, size), size);
    }
}

/* In logical lanes, so that the order is the same on every target. A tile is short. */
V_INLINE double total_of(const char *values, size_t count, size_t size) {
    vf64 parts[2 * V_PARTS] = {0};
    size_t at = 0;
    for (; at + 2 * V_PARTS * LANES <= count; at += 2 * V_PARTS * LANES) {
#pragma GCC unroll 8
        for (size_t part = 0; part < 2 * V_PARTS; part++)
            parts[part] +=
                as_f64(v_load_part(values + (at + part * LANES) * size, LANES * size), size);
    }
    for (size_t part = 0; part < V_PARTS; part++)
        parts[part] += parts[V_PARTS + part];
    double total = at ? r_fold_sum_f64(parts, LANES)[0] : 0;
    for (; at < count; at++)
        total += term_at(values, at, size);
    return total;
}

V_INLINE void add_up(opmi_grid sums, size_t errors_at, const char *values, size_t rows,
                     size_t columns, size_t size) {
    if (sums.column_stride == sizeof(double) && !sums.row_stride) {
        for (; rows >= 4; rows -= 4, values += 4 * columns * size)
            add_along(sums.data, errors_at, values, 4, columns, size);
        for (; rows >= 2; rows -= 2, values += 2 * columns * size)
            add_along(sums.data, errors_at, values, 2, columns, size);
    }
    for (size_t row = 0; row < rows;
         row++, sums.data += sums.row_stride, values += columns * size) {
        if (sums.column_stride == 0)
            add_one(sums.data, errors_at, total_of(values, columns, size), size);
        else if (sums.column_stride == sizeof(double))
            add_along(sums.data, errors_at, values, 1, columns, size);
        else
            for (size_t at = 0; at < columns; at++)
                add_one(sums.data + (ptrdiff_t)at * sums.column_stride, errors_at,
                        term_at(values, at, size), size);
    }
}

void V_SYMBOL(opmi_add_up)(const opmi_grid *sums, size_t errors_at, const char *values, size_t rows,
                           size_t columns, opm_dtype dtype) {
    if (dtype == OPM_F32)
        add_up(*sums, errors_at, values, rows, columns, 4);
    else
        add_up(*sums, errors_at, values, rows, columns, 8);
    v_leave();
}

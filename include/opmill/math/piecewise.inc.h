/* The template behind piecewise.h. */

V_INLINE vf VF(v_piece_row)(const vf_lane *table, int row, vu piece) {
    return V_BY_TYPE(v_lookup16_f32(table + row * 16, piece),
                     v_lookup16_pair_f64(table + row / 2 * 32, piece, row % 2));
}

/* The polynomial less its constant term, over the offset. */
V_INLINE vf VF(v_piece_slope)(vf offset, vu piece, const vf_lane *table, int count) {
    const int top = count / 16 - 1;
    vf sum = VF(v_piece_row)(table, top, piece);
    /* A fixed trip count, as Clang unrolls before it inlines. */
#pragma GCC unroll 16
    for (int row = 16; row > 1; row--)
        if (row < top)
            sum = VF(v_fma)(sum, offset, VF(v_piece_row)(table, row, piece));
    return sum;
}

V_INLINE vf VF(v_piecewise)(vf x, vu piece, const vf_lane *table, int count) {
    const vf offset = x - VF(v_piece_row)(table, 0, piece);
    return VF(v_fma)(VF(v_piece_slope)(offset, piece, table, count), offset,
                     VF(v_piece_row)(table, 1, piece));
}

V_INLINE vf VF(v_piecewise_times)(vf factor, vf x, vu piece, const vf_lane *table, int count) {
    const vf offset = x - VF(v_piece_row)(table, 0, piece);
    const vf rest = VF(v_piece_slope)(offset, piece, table, count) * (offset * factor);
    return VF(v_fma)(factor, VF(v_piece_row)(table, 1, piece), rest);
}

V_INLINE vu VF(v_quarter_octave)(vf y) { return (vu)y >> V_BY_TYPE(21, 50); }

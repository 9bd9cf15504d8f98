/* The template behind polynomial.h. */

V_INLINE vf VF(v_horner)(vf x, const vf_lane *c, int count) {
    vf sum = VK(c[count - 1]);
#pragma GCC unroll 32
    for (int k = count - 2; k >= 0; k--)
        sum = VF(v_fma)(sum, x, VK(c[k]));
    return sum;
}

V_INLINE vf VF(v_estrin)(vf x, const vf_lane *c, int count) {
    const vf square = x * x;
    const int top = (count - 1) / 2 * 2;
    vf sum = VF(v_horner)(x, c + top, count - top);
#pragma GCC unroll 16
    for (int k = top - 2; k >= 0; k -= 2)
        sum = VF(v_fma)(sum, square, VF(v_horner)(x, c + k, 2));
    return sum;
}

/* The template behind hyperbolic.h. Each function is its addition formula, about a point at which
 * the exponential is 2^n. That needs no table, and the polynomials are in r^2. */

/* Adding this rounds to a whole n, and leaves the exponent field of 2^(n - 1) in the last bits. */
static const vf_lane VF(v_half_power_bias) = V_BY_TYPE(0x1.8p23F + 126, 0x1.8p52 + 1022);

V_INLINE vf VF(v_half_power)(vf biased) { return (vf)((vu)biased << V_BY_TYPE(23, 52)); }

/* (exp(|x|) + sign * exp(-|x|)) / 2 = 2^n * (even * cosh(r) + odd * sinh(r)). */
V_INLINE vf VF(v_half_exp_sum)(vf x, vf_lane sign) {
    const vf bias = VK(VF(v_half_power_bias));
    const vf size = VF(v_pick_less)(VK(V_BY_TYPE(90, 711)), VF(v_abs)(x));
    const vf n = VF(v_fma)(size, VK(VF(v_exp_log2e)), bias) - bias;
    const vf biased = n + VF(v_scale_bias);
    const vf r = VF(v_exp_remainder)(size, biased);
    const vf lesser = sign * VF(v_half_power)(VF(v_fma)(VF(v_pick_less)(n, VK(32)), VK(-2), bias));
    const vf even = VK(0.5) + lesser;
    const vf odd = VK(0.5) - lesser;
    const vf square = r * r;
    const vf linear = odd * r;
    const vf curve = VF(v_fma)(linear, VF(v_horner)(square, V_TERMS(VF(v_sinh_poly))),
                               even * VF(v_horner)(square, V_TERMS(VF(v_cosh_poly))));
    return VF(v_scale_biased)(even + VF(v_fma)(odd, r, square * curve), biased);
}

V_MATH vf VF(v_sinh)(vf x) { return VF(v_or_sign)(VF(v_half_exp_sum)(x, -1), x); }
V_MATH vf VF(v_cosh)(vf x) { return VF(v_half_exp_sum)(x, 1); }

/* With |x| = n ln(2) / 2 + r, a = (2^n - 1) / 2, b = a + 1 and c = r / tanh(r),
 * tanh(|x|) = (a c + b r) / (b c + a r). That quotient alone would err by 2.5 ULP, so only its
 * distance from a rough guess is computed. The guess is short, which keeps u and v exact. */
V_MATH vf VF(v_tanh)(vf x) {
    const vf bias = VK(VF(v_half_power_bias));
    const vf size = VF(v_pick_less)(VK(V_BY_TYPE(10, 20)), VF(v_abs)(x));
    const vf biased = VF(v_fma)(size, VK(2 * VF(v_exp_log2e)), bias);
    const vf r = VF(v_fma)(biased - bias, VK(-VF(v_tanh_step)), size);
    const vf a = VF(v_half_power)(biased) - VK(0.5);
    const vf b = VF(v_half_power)(biased) + VK(0.5);
    const vf guess = VF(v_pick_less)((vf)((vu)size & ~VU(v_splat)(0xfff)), VK(1));
    const vf shared = VF(v_fma)(-guess, a, a);
    const vf u = shared - guess; /* a - guess * b */
    const vf v = shared + 1;     /* b - guess * a */
    const vf square = r * r;
    const vf excess = square * VF(v_horner)(square, V_TERMS(VF(v_tanh_poly))); /* c - 1 */
    const vf above = VF(v_fma)(u, excess, VF(v_fma)(v, r, u));
    const vf below = VF(v_fma)(b, excess, VF(v_fma)(a, r, b));
    return VF(v_or_sign)(guess + above / below, x);
}

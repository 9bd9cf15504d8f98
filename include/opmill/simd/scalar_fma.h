/* a * b + c rounded once, in integers. C's fma should be that, but MinGW's is not. */
#ifndef OPMILL_SIMD_SCALAR_FMA_H
#define OPMILL_SIMD_SCALAR_FMA_H

#include "lanewise.h"

#ifdef __SIZEOF_INT128__
/* bits * 2^exponent */
typedef struct v_exact {
    __uint128_t bits;
    int exponent;
} v_exact;

V_INLINE v_exact v_exact_size(double a) {
    int exponent = 0;
    const double fraction = __builtin_frexp(__builtin_fabs(a), &exponent);
    return (v_exact){(uint64_t)(fraction * 0x1p53), exponent - 53};
}

/* In units of a larger 2^exponent, with the last bit set if anything is lost. */
V_INLINE __uint128_t v_exact_in_units(v_exact a, int exponent) {
    const int count = exponent - a.exponent;
    return count > 127 ? 1 : a.bits >> count | (a.bits >> count << count != a.bits);
}

V_INLINE double v_exact_rounded(v_exact a) {
    const uint64_t high = (uint64_t)(a.bits >> 64);
    const int length = high ? 128 - __builtin_clzll(high) : 64 - __builtin_clzll((uint64_t)a.bits);
    const int last = a.exponent + length - 53 > -1074 ? a.exponent + length - 53 : -1074;
    /* Two bits past the last place decide the rounding. */
    const uint64_t quarters = (uint64_t)(last - 2 > a.exponent ? v_exact_in_units(a, last - 2)
                                                               : a.bits << (a.exponent - last + 2));
    return __builtin_ldexp((double)((quarters + 1 + (quarters >> 2 & 1)) >> 2), last);
}

V_COLD double v_scalar_fma(double a, double b, double c) {
    if (!__builtin_isfinite(a) || !__builtin_isfinite(b) || a == 0 || b == 0)
        return a * b + c;
    if (!__builtin_isfinite(c) || c == 0)
        return c == 0 ? a * b : c;
    /* Both start near bit 125, so bits are lost only where the two are too unlike to cancel. */
    const v_exact x = v_exact_size(a);
    const v_exact y = v_exact_size(b);
    const v_exact z = v_exact_size(c);
    const v_exact product = {x.bits * y.bits << 20, x.exponent + y.exponent - 20};
    const v_exact addend = {z.bits << 73, z.exponent - 73};
    const int exponent = product.exponent > addend.exponent ? product.exponent : addend.exponent;
    const __uint128_t p = v_exact_in_units(product, exponent);
    const __uint128_t q = v_exact_in_units(addend, exponent);
    const bool is_negative = (a < 0) != (b < 0);
    const __uint128_t size = is_negative == (c < 0) ? p + q : p > q ? p - q : q - p;
    if (!size)
        return 0;
    const double rounded = v_exact_rounded((v_exact){size, exponent});
    return (p > q ? is_negative : c < 0) ? -rounded : rounded;
}
#else
#define v_scalar_fma __builtin_fma
#endif

#endif

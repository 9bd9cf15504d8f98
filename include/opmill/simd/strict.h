/* Refuses compiler settings under which results would differ from other builds'. */
#ifndef OPMILL_SIMD_STRICT_H
#define OPMILL_SIMD_STRICT_H

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    defined(__NO_SIGNED_ZEROS__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "opmill cannot be built with -ffast-math, -Ofast or their parts, which change results"
#endif

#if __FLT_EVAL_METHOD__ == 1 || __FLT_EVAL_METHOD__ == 2
#error \
    "opmill needs floats computed in their own precision: use -std=gnu11, and on i386 -mfpmath=sse"
#endif

#endif

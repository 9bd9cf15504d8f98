/* Written by `python -m tools.fit cbrt`; do not edit. */
#ifndef OPMILL_MATH_COEFFICIENTS_CBRT_H
#define OPMILL_MATH_COEFFICIENTS_CBRT_H

/* cbrt(m). Error 2^-10.6. */
static const float v_cbrt_poly_f32[3] = {0x1.3e3744p-1F, 0x1.c1fc76p-2F, -0x1.ee2182p-5F};

/* The parabola through cbrt(2^(j + 1)), |j| <= 1. */
static const float v_cbrt_steps_f32[3] = {0x1.428a3p+0F, 0x1.2cbfd4p-2F, 0x1.14b8b2p-5F};

/* cbrt(m). Error 2^-22.5. */
static const double v_cbrt_poly_f64[7] = {
    0x1.c9dfac21dc11p-2,   0x1.e672e54f737f5p-1, -0x1.551465fc5a56p-1, 0x1.8a9b509e90ce6p-2,
    -0x1.27defc724e3ecp-3, 0x1.fa52cbe32312dp-6, -0x1.76cf357cf0231p-9};

/* The parabola through cbrt(2^(j + 1)), |j| <= 1. */
static const double v_cbrt_steps_f64[3] = {0x1.428a2f98d728bp+0, 0x1.2cbfd4a7adc79p-2,
                                           0x1.14b8b2228926cp-5};

#endif

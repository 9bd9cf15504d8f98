/* Written by `python -m tools.fit hyperbolic`; do not edit. */
#ifndef OPMILL_MATH_COEFFICIENTS_HYPERBOLIC_H
#define OPMILL_MATH_COEFFICIENTS_HYPERBOLIC_H

/* (sinh(r) / r - 1) / s, for s = r^2. Error 2^-34.3. */
static const float v_sinh_poly_f32[3] = {0x1.555556p-3F, 0x1.110fbep-7F, 0x1.a2e2fap-13F};

/* (cosh(r) - 1) / s. Error 2^-33.2. */
static const float v_cosh_poly_f32[3] = {0x1p-1F, 0x1.5554e6p-5F, 0x1.6d4f24p-10F};

/* (r / tanh(r) - 1) / s. Error 2^-28.8. */
static const float v_tanh_poly_f32[2] = {0x1.55551ep-2F, -0x1.6aa37cp-6F};

/* ln(2) / 2. */
static const float v_tanh_step_f32 = 0x1.62e43p-2F;

/* (sinh(r) / r - 1) / s, for s = r^2. Error 2^-61.7. */
static const double v_sinh_poly_f64[5] = {0x1.5555555555559p-3, 0x1.111111110f62ap-7,
                                          0x1.a01a01b0206d2p-13, 0x1.71ddf7af000ap-19,
                                          0x1.af5ff66e5bf17p-26};

/* (cosh(r) - 1) / s. Error 2^-58.0. */
static const double v_cosh_poly_f64[5] = {0x1.000000000000cp-1, 0x1.555555554fd69p-5,
                                          0x1.6c16c1863d6b5p-10, 0x1.a01995020431fp-16,
                                          0x1.28b1bb62a7005p-22};

/* (r / tanh(r) - 1) / s. Error 2^-60.0. */
static const double v_tanh_poly_f64[5] = {0x1.555555555553ep-2, -0x1.6c16c16bebabep-6,
                                          0x1.1566aaf1a5159p-9, -0x1.bbd41a2d45d92p-13,
                                          0x1.63757dab91364p-16};

/* ln(2) / 2. */
static const double v_tanh_step_f64 = 0x1.62e42fefa39efp-2;

#endif

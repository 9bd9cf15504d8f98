/* Written by `python -m tools.fit trig`; do not edit. */
#ifndef OPMILL_MATH_COEFFICIENTS_TRIG_H
#define OPMILL_MATH_COEFFICIENTS_TRIG_H

/* sin(r) = r + r s p(s). Error 2^-27.8. */
static const float v_sin_poly_f32[3] = {-0x1.555544p-3F, 0x1.1106c6p-7F, -0x1.991c2p-13F};

/* cos(r) = 1 - s / 2 + s^2 p(s). Error 2^-32.8. */
static const float v_cos_poly_f32[3] = {0x1.55554ap-5F, -0x1.6c0c1ap-10F, 0x1.99e148p-16F};

/* sin(r) = r + r s p(s). Error 2^-57.9. */
static const double v_sin_poly_f64[6] = {-0x1.5555555555548p-3,  0x1.111111110f73p-7,
                                         -0x1.a01a019be929dp-13, 0x1.71de35553ac9ap-19,
                                         -0x1.ae5e4b962348ap-26, 0x1.5d8b5c7d53a6bp-33};

/* cos(r) = 1 - s / 2 + s^2 p(s). Error 2^-63.9. */
static const double v_cos_poly_f64[6] = {0x1.555555555554bp-5,  -0x1.6c16c16c15015p-10,
                                         0x1.a01a019c8f235p-16, -0x1.27e4f7f18e4bfp-22,
                                         0x1.1ee9dbcc0447cp-29, -0x1.8fa6829c5ab5dp-37};

#endif

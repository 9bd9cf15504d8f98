/* Written by `python -m tools.fit pow`; do not edit. */
#ifndef OPMILL_MATH_COEFFICIENTS_POW_H
#define OPMILL_MATH_COEFFICIENTS_POW_H

/* (log(1 + r) - r + r^2 / 2) / r^3. Error 2^-36.9. */
static const float v_pow_poly_f32[4] = {0x1.55555p-2F, -0x1.fffffcp-3F, 0x1.9a1026p-3F,
                                        -0x1.559ebcp-3F};

/* (log(1 + r) - r + r^2 / 2) / r^3. Error 2^-67.3. */
static const double v_pow_poly_f64[9] = {
    0x1.5555555555556p-2,  -0x1.ffffffffffe65p-3, 0x1.9999999996283p-3,
    -0x1.555555585b3ddp-3, 0x1.24924951834b6p-3,  -0x1.ffffc418bf245p-4,
    0x1.c71a9cf5b0d35p-4,  -0x1.9a8ae2551ea3dp-4, 0x1.77ee96f990c4fp-4};

#endif

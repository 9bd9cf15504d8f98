/* Written by `python -m tools.fit inverse_trig`; do not edit. */
#ifndef OPMILL_MATH_COEFFICIENTS_INVERSE_TRIG_H
#define OPMILL_MATH_COEFFICIENTS_INVERSE_TRIG_H

/* pi / 2. */
static const float v_right_angle_f32 = 0x1.921fb6p+0F;

/* What it lacks, relative to itself. */
static const float v_right_angle_error_f32 = -0x1.de12cap-26F;

/* asin(z) = z + z s p(s), up to 1/2. Error 2^-27.6. */
static const float v_asin_poly_f32[5] = {0x1.5555c8p-3F, 0x1.330204p-4F, 0x1.747bbap-5F,
                                         0x1.8c3e3cp-6F, 0x1.595c66p-5F};

/* atan(z) = z + z s p(s), up to 1. Error 2^-25.8. */
static const float v_atan_poly_f32[8] = {-0x1.5554dcp-2F, 0x1.9978ecp-3F,  -0x1.230a92p-3F,
                                         0x1.b4de8ap-4F,  -0x1.355056p-4F, 0x1.61ed02p-5F,
                                         -0x1.0c1538p-6F, 0x1.7ea052p-9F};

/* pi / 2. */
static const double v_right_angle_f64 = 0x1.921fb54442d18p+0;

/* What it lacks, relative to itself. */
static const double v_right_angle_error_f64 = 0x1.678afae35cdd1p-55;

/* asin(z) = z + z s p(s), up to 1/2. Error 2^-55.9. */
static const double v_asin_poly_f64[12] = {
    0x1.555555555539p-3,  0x1.333333336e819p-4, 0x1.6db6db4279cd1p-5,  0x1.f1c72c392971fp-6,
    0x1.6e89f43bba0ffp-6, 0x1.1c6be1e4b3551p-6, 0x1.c6fdbd66a94efp-7,  0x1.8ec31427606dp-7,
    0x1.abcebd7033c9p-8,  0x1.3ff4f6f65d1aap-6, -0x1.09d36f4ce171ap-6, 0x1.056d73ccd05d9p-5};

/* atan(z) = z + z s p(s), up to 1. Error 2^-57.6. */
static const double v_atan_poly_f64[20] = {
    -0x1.5555555555526p-2, 0x1.99999999955bp-3,   -0x1.249249237f461p-3, 0x1.c71c717fcb4cp-4,
    -0x1.745d11ae2cf16p-4, 0x1.3b13669703419p-4,  -0x1.110e510e43f77p-4, 0x1.e1bba5512e4c6p-5,
    -0x1.ae5e6e024a316p-5, 0x1.82dac80aafa5bp-5,  -0x1.59a3d7a15b111p-5, 0x1.2c2e0eabdc332p-5,
    -0x1.e9f91cf8687fdp-6, 0x1.683ba9f927564p-6,  -0x1.c78dbe2260d18p-7, 0x1.d7b650a1aac82p-8,
    -0x1.7a36c15bfbde9p-9, 0x1.b3f6df3a26d15p-11, -0x1.3f32fc8389f8p-13, 0x1.bbe870d480eb9p-17};

#endif

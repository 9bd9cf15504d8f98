/* Written by `python -m tools.fit igamma`; do not edit. */
#ifndef OPMILL_MATH_COEFFICIENTS_IGAMMA_H
#define OPMILL_MATH_COEFFICIENTS_IGAMMA_H

/* 1 / u - 1 / eta, in eta. */
static const double v_igamma_taylor_f64[28] = {
    -0x1.5555555555555p-2,  0x1.5555555555555p-4,   -0x1.e573ac901e574p-7,  0x1.2f684bda12f68p-10,
    0x1.71de3a556c734p-12,  -0x1.76e06fec7273bp-13, 0x1.48c5892f7cd83p-15,  -0x1.255370652afc1p-19,
    -0x1.f1b22f594c6b5p-20, 0x1.bd6d21e4b4109p-21,  -0x1.7b5f9a2d0465cp-23, 0x1.ccf5ceb7f0d9fp-28,
    0x1.6097d55c37c1cp-27,  -0x1.2d2197c7a2faap-28, 0x1.f6e66d24d5c8ap-31,  -0x1.c0d9b6edf2b0bp-36,
    -0x1.0070a87340428p-34, 0x1.ac9475c463659p-36,  -0x1.61ca701fd754ap-38, 0x1.ef98008f5eec2p-44,
    0x1.7ba0759769d7cp-42,  -0x1.3989bebb193cp-43,  0x1.0104fc4369a3cp-45,  -0x1.283fe7950ad7bp-51,
    -0x1.1ca914d71a27cp-49, 0x1.d2e7d5ca48b9p-51,   -0x1.7cfbcf3db9bfcp-53, 0x1.75713641cd216p-59};

/* 2 atanh(s) = 2 s + s^3 (2 / 3 + s^2 p(s^2)). Error 2^-71.5. */
static const double v_igamma_atanh_f64[8] = {
    0x1.9999999999999p-2, 0x1.249249249270ep-2, 0x1.c71c71c6a3aa6p-3, 0x1.745d17a1ce1bcp-3,
    0x1.3b1389da0c02ap-3, 0x1.111ae87b0977ep-3, 0x1.df103117a6b16p-4, 0x1.e4f377e423826p-4};

/* 2 / 3. */
static const double v_igamma_two_thirds_f64[2] = {0x1.5555555555555p-1, 0x1.5555555555555p-55};

/* sqrt(2 pi). */
static const double v_igamma_root_two_pi_f64 = 0x1.40d931ff62706p+1;

#endif

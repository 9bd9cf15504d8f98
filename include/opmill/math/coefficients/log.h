/* Written by `python -m tools.fit log`; do not edit. */
#ifndef OPMILL_MATH_COEFFICIENTS_LOG_H
#define OPMILL_MATH_COEFFICIENTS_LOG_H

/* Where the interval around 1 starts. */
static const float v_log_start_f32 = 0x1.f84p-1F;

/* ln(2) / 16, to 17 places. */
static const float v_log_step_high_f32 = 0x1.62ep-5F;

/* The rest of it. */
static const float v_log_step_low_f32 = 0x1.0bfbe8p-19F;

/* About 1 / z, in at most six bits. */
static const float v_log_inverses_f32[16] = {
    0x1p+0F,    0x1.ep-1F,  0x1.c8p-1F, 0x1.bp-1F, 0x1.98p-1F, 0x1.88p-1F, 0x1.7p-1F, 0x1.6p-1F,
    0x1.58p-1F, 0x1.48p-1F, 0x1.38p-1F, 0x1.3p-1F, 0x1.28p-1F, 0x1.18p-1F, 0x1.1p-1F, 0x1.08p-1F};

/* -log(inverse) - j ln(2) / 16, to 17 places. */
static const float v_log_highs_f32[16] = {0x0p+0F,     0x1.5bap-6F, 0x1.de4p-6F, 0x1.472p-5F,
                                          0x1.b88p-5F, 0x1.9d5p-5F, 0x1.2p-4F,   0x1.24ap-4F,
                                          0x1.a2bp-5F, 0x1.c5fp-5F, 0x1.fccp-5F, 0x1.6ebp-5F,
                                          0x1.cc8p-6F, 0x1.4a9p-5F, 0x1.aa4p-6F, 0x1.9b4p-7F};

/* The rest of each. */
static const float v_log_lows_f32[16] = {
    0x0p+0F,          -0x1.193bdcp-21F, -0x1.b9b76p-20F,  0x1.c58312p-20F,
    -0x1.61929cp-20F, 0x1.28b2ep-20F,   -0x1.0e00c2p-20F, -0x1.8d0b76p-24F,
    0x1.106472p-24F,  0x1.cd0d7ap-19F,  0x1.3c306p-20F,   -0x1.cb1eecp-19F,
    -0x1.ff24b8p-20F, 0x1.1f391ep-20F,  0x1.54f78cp-19F,  -0x1.51083cp-22F};

/* (log(1 + r) - r) / r^2. Error 2^-31.1. */
static const float v_log_poly_f32[4] = {-0x1.fffffcp-2F, 0x1.55553ep-2F, -0x1.003a7ep-2F,
                                        0x1.9aea22p-3F};

/* 1 / ln(2) in two parts of one sign, so that an infinity survives both. */
static const float v_log2_factor_f32[2] = {0x1.715476p+0F, 0x1.4ae0cp-26F};

/* 1 / ln(10) in two parts of one sign, so that an infinity survives both. */
static const float v_log10_factor_f32[2] = {0x1.bcb7bp-2F, 0x1.526e5p-26F};

/* Where the interval around 1 starts. */
static const double v_log_start_f64 = 0x1.f84p-1;

/* ln(2) / 16, to 43 places. */
static const double v_log_step_high_f64 = 0x1.62e42fefa4p-5;

/* The rest of it. */
static const double v_log_step_low_f64 = -0x1.8432a1b0e2634p-47;

/* About 1 / z, in at most six bits. */
static const double v_log_inverses_f64[16] = {
    0x1p+0,    0x1.ep-1,  0x1.c8p-1, 0x1.bp-1, 0x1.98p-1, 0x1.88p-1, 0x1.7p-1, 0x1.6p-1,
    0x1.58p-1, 0x1.48p-1, 0x1.38p-1, 0x1.3p-1, 0x1.28p-1, 0x1.18p-1, 0x1.1p-1, 0x1.08p-1};

/* -log(inverse) - j ln(2) / 16, to 43 places. */
static const double v_log_highs_f64[16] = {
    0x0p+0,           0x1.5b9dcd8848p-6, 0x1.de3919228p-6,  0x1.47238b0624p-5, 0x1.b87d3cdac8p-5,
    0x1.9d525165cp-5, 0x1.1ffef1ff3ep-4, 0x1.249fe72f48p-4, 0x1.a2b0220c9p-5,  0x1.c5f73435e8p-5,
    0x1.fcc27860cp-5, 0x1.6ea8d3844cp-5, 0x1.cc78036d2p-6,  0x1.4a923e723cp-5, 0x1.aa4aa7bc6p-6,
    0x1.9b3d5def9p-7};

/* The rest of each. */
static const double v_log_lows_f64[16] = {0x0p+0,
                                          -0x1.78890c504fa24p-47,
                                          0x1.966351d5a9eb3p-45,
                                          0x1.1f49b3d2ca132p-46,
                                          0x1.2308a7da0687bp-45,
                                          0x1.19731f15dfd25p-48,
                                          0x1.9197d4fd0053bp-48,
                                          0x1.354f8e7466c71p-45,
                                          -0x1.a0b359c65209p-45,
                                          0x1.ce040fb8d8c47p-45,
                                          0x1.92cfa551e39e4p-50,
                                          0x1.25ce98ea62822p-45,
                                          0x1.32fa5cd8015c4p-45,
                                          0x1.73668a281ef7fp-45,
                                          0x1.1380975af7b77p-45,
                                          -0x1.f90f103419371p-45};

/* (log(1 + r) - r) / r^2. Error 2^-55.6. */
static const double v_log_poly_f64[8] = {
    -0x1.fffffffffffb2p-2, 0x1.5555555554e2dp-2, -0x1.00000000f730dp-2, 0x1.999999b09ebecp-3,
    -0x1.55553b9bcac96p-3, 0x1.24919caeb364dp-3, -0x1.007def0be6504p-3, 0x1.ca7372d19310fp-4};

/* 1 / ln(2) in two parts of one sign, so that an infinity survives both. */
static const double v_log2_factor_f64[2] = {0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56};

/* 1 / ln(10) in two parts of one sign, so that an infinity survives both. */
static const double v_log10_factor_f64[2] = {0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};

#endif

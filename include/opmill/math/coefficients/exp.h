/* Written by `python -m tools.fit exp`; do not edit. */
#ifndef OPMILL_MATH_COEFFICIENTS_EXP_H
#define OPMILL_MATH_COEFFICIENTS_EXP_H

/* log2(e). */
static const float v_exp_log2e_f32 = 0x1.715476p+0F;

/* ln(2), short enough to multiply k exactly. */
static const float v_exp_ln2_high_f32 = 0x1.62ep-1F;

/* The rest of ln(2). */
static const float v_exp_ln2_low_f32 = 0x1.0bfbe8p-15F;

/* 2^(j / 16). */
static const float v_exp_powers_f32[16] = {
    0x1p+0F,        0x1.0b5586p+0F, 0x1.172b84p+0F, 0x1.2387a6p+0F, 0x1.306fep+0F,  0x1.3dea64p+0F,
    0x1.4bfdaep+0F, 0x1.5ab07ep+0F, 0x1.6a09e6p+0F, 0x1.7a1148p+0F, 0x1.8ace54p+0F, 0x1.9c4918p+0F,
    0x1.ae89fap+0F, 0x1.c199bep+0F, 0x1.d5818ep+0F, 0x1.ea4afap+0F};

/* What each power lacks, relative to it. */
static const float v_exp_tails_f32[16] = {
    0x0p+0F,          0x1.8d96d4p-25F,  -0x1.9c0c22p-27F, 0x1.964904p-25F,
    0x1.125002p-25F,  0x1.370be4p-25F,  -0x1.0a355p-25F,  -0x1.00d8acp-27F,
    0x1.26055cp-26F,  -0x1.05cb44p-25F, 0x1.67a1cap-28F,  0x1.a3b5e4p-28F,
    -0x1.f9c304p-27F, -0x1.6961b4p-28F, -0x1.a5217cp-28F, 0x1.61428ep-28F};

/* (exp(r) - 1 - r) / r^2, for exp. Error 2^-29.2. */
static const float v_exp_poly_f32[2] = {0x1.000222p-1F, 0x1.5556c6p-3F};

/* The same, for error relative to exp(r) - 1. Error 2^-31.6. */
static const float v_expm1_poly_f32[3] = {0x1p-1F, 0x1.55570ap-3F, 0x1.55564ep-5F};

/* (2^r - 1) / r. Error 2^-29.2. */
static const float v_exp2_poly_f32[3] = {0x1.62e43p-1F, 0x1.ebfff6p-3F, 0x1.c6aefp-5F};

/* log2(e). */
static const double v_exp_log2e_f64 = 0x1.71547652b82fep+0;

/* ln(2), short enough to multiply k exactly. */
static const double v_exp_ln2_high_f64 = 0x1.62e42fefap-1;

/* The rest of ln(2). */
static const double v_exp_ln2_low_f64 = 0x1.cf79abc9e3b3ap-40;

/* 2^(j / 16). */
static const double v_exp_powers_f64[16] = {0x1p+0,
                                            0x1.0b5586cf9890fp+0,
                                            0x1.172b83c7d517bp+0,
                                            0x1.2387a6e756238p+0,
                                            0x1.306fe0a31b715p+0,
                                            0x1.3dea64c123422p+0,
                                            0x1.4bfdad5362a27p+0,
                                            0x1.5ab07dd485429p+0,
                                            0x1.6a09e667f3bcdp+0,
                                            0x1.7a11473eb0187p+0,
                                            0x1.8ace5422aa0dbp+0,
                                            0x1.9c49182a3f09p+0,
                                            0x1.ae89f995ad3adp+0,
                                            0x1.c199bdd85529cp+0,
                                            0x1.d5818dcfba487p+0,
                                            0x1.ea4afa2a490dap+0};

/* What each power lacks, relative to it. */
static const double v_exp_tails_f64[16] = {0x0p+0,
                                           0x1.79aa65d837b6dp-54,
                                           -0x1.01b15eaa59348p-55,
                                           0x1.68efde3a8a894p-54,
                                           0x1.34d754db0abb6p-55,
                                           0x1.59f48a72a4c6dp-55,
                                           0x1.690cebb7aafbp-56,
                                           0x1.063e1e21c5409p-54,
                                           -0x1.3b3efbf5e2228p-54,
                                           -0x1.b32dcb94da51dp-56,
                                           0x1.db72fc1f0eab4p-55,
                                           0x1.1affc2b91ce27p-56,
                                           0x1.c1a7792cb3387p-55,
                                           0x1.36eae30af0cb3p-56,
                                           0x1.4a385a63d07a7p-56,
                                           -0x1.ff7128fd391fp-55};

/* (exp(r) - 1 - r) / r^2, for exp. Error 2^-56.2. */
static const double v_exp_poly_f64[5] = {0x1.0000000000005p-1, 0x1.555555548dfaep-3,
                                         0x1.555555546157dp-5, 0x1.11123bd9041f5p-7,
                                         0x1.6c185bcd4c2fp-10};

/* The same, for error relative to exp(r) - 1. Error 2^-59.7. */
static const double v_expm1_poly_f64[6] = {0x1.0000000000003p-1,  0x1.5555555555556p-3,
                                           0x1.5555555498bp-5,    0x1.11111110de841p-7,
                                           0x1.6c18340fdb1ccp-10, 0x1.a01b057ca28c4p-13};

/* (2^r - 1) / r. Error 2^-57.0. */
static const double v_exp2_poly_f64[6] = {0x1.62e42fefa39fdp-1,  0x1.ebfbdff82c59cp-3,
                                          0x1.c6b08d6e8b481p-5,  0x1.3b2ab6fa9dd4fp-7,
                                          0x1.5d89be7393b63p-10, 0x1.430a962387b85p-13};

#endif

/* Written by `python -m tools.fit quadrant`; do not edit. */
#ifndef OPMILL_MATH_COEFFICIENTS_QUADRANT_H
#define OPMILL_MATH_COEFFICIENTS_QUADRANT_H

/* 2 / pi. */
static const float v_two_over_pi_f32 = 0x1.45f306p-1F;

/* pi / 2 in three words. */
static const float v_half_pi_f32[3] = {0x1.921fb6p+0F, -0x1.777a5cp-25F, -0x1.ee59dap-50F};

/* 2 / pi. */
static const double v_two_over_pi_f64 = 0x1.45f306dc9c883p-1;

/* pi / 2 in three words. */
static const double v_half_pi_f64[3] = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54,
                                        -0x1.f1976b7ed8fbcp-110};

/* 2^(64 band - 52) * 2 / pi modulo 4: a row of 16 bands for each word. */
static const double v_two_over_pi_bands_f64[80] = {
    0x1.45f306dc9c883p-53,   0x1.cc1b727220a95p+1,    0x1.3abe8fa9a6eep+1,
    0x1.14acc9e21c821p+1,    0x1.163abdebbc562p+0,    0x1.2371d2126e97p+1,
    0x1.25dd413a3243ap-1,    0x1.deb1cb129a73fp+0,    0x1.1afa975da2427p-3,
    0x1.c7026b45f7e41p+0,    0x1.1d639835339f5p+0,    0x1.17e2ef7e4a0ecp-2,
    0x1.c4bffef02cc08p+1,    0x1.788c5ad05369p+1,     0x1.b3f6793e584dcp+1,
    0x1.8fd9a797fa8b6p-2,    -0x1.6b01ec5417056p-107, -0x1.ec54170565912p-59,
    0x1.b6c52b3278872p-53,   -0x1.ae9c5421443aap-60,  -0x1.236e4716f6c8bp-54,
    0x1.924bba8274648p-58,   -0x1.e214e34ed658cp-60,  -0x1.77dca0ad144bbp-56,
    0x1.338e04d68befdp-57,   0x1.cc8eb1cc1a99dp-55,   -0x1.8dee81d1081b6p-54,
    0x1.ff897ffde0598p-56,   -0x1.0d0ee74a5f593p-56,  -0x1.25930261b069fp-53,
    -0x1.61738132c3403p-53,  -0x1.5b08a7028341dp-57,  -0x1.6447e493ad4cep-161,
    0x1.b6c52b3278872p-117,  0x1.07f9458eaf7afp-110,  0x1.b7246e3a424ddp-116,
    -0x1.1ff9b6d115f63p-108, 0x1.cfe1deb1cb12ap-112,  -0x1.177dca0ad144cp-116,
    -0x1.ec598e3f652e8p-110, -0x1.f633714e33e56p-111, -0x1.6c6f740e8840ep-113,
    0x1.d8ffc4bffef03p-111,  0x1.fde5e2316b415p-113,  0x1.f6d367ecf27cbp-112,
    0x1.b74f463f669e6p-108,  0x1.16ba93dd63f5fp-107,  -0x1.30be31821d6b6p-114,
    0x1.e21c820ff28b2p-215,  0x1.07f9458eaf7afp-174,  -0x1.d4f246dc8e2dfp-167,
    0x1.700324977504fp-171,  0x1.921cfe1deb1cbp-164,  -0x1.63045df7282b4p-166,
    0x1.213a671c09ad1p-170,  -0x1.037d8cdc538dp-165,  -0x1.8c16c6f740e88p-165,
    0x1.41d8ffc4bffefp-167,  -0x1.9fc04343b9d29p-166, -0x1.2e092c98130d8p-168,
    0x1.36e9e8c7ecd3dp-169,  -0x1.5d28ad8453814p-168, 0x1.7c5ecf41ce7dep-162,
    0x1.2ea6bfb5fb12p-168,   -0x1.508510ea79237p-270, -0x1.d4f246dc8e2dfp-231,
    0x1.374b801924bbbp-222,  -0x1.cdbc603c429c7p-225, 0x1.29a73ee88235fp-220,
    -0x1.44bb7b16638fep-220, 0x1.f7e413991d63ap-224,  0x1.a99cfa4e422fcp-219,
    -0x1.036be27003b4p-219,  0x1.6603fbcbc462dp-226,  -0x1.f592e092c9813p-220,
    -0x1.a7b24585ce04dp-223, -0x1.00ae9456c229cp-223, -0x1.a0e84c2f8c608p-224,
    0x1.4a525d4d7f6bfp-217,  -0x1.ca8bdea7f33eep-222};

#endif

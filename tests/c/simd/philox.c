#include "vector/philox.h"
#include "check.h"

/* Counter, key and result, from the kat_vectors file of Random123. */
static const uint32_t known[][10] = {
    {0, 0, 0, 0, 0, 0, 0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8},
    {~0U, ~0U, ~0U, ~0U, ~0U, ~0U, 0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd},
    {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344, 0xa4093822, 0x299f31d0, 0xd16cfe09, 0x94fdcceb,
     0x5001e420, 0x24126ea1},
};

static void gives_the_published_answers_in_every_lane(void **unused) {
    (void)unused;
    for (size_t row = 0; row < sizeof known / sizeof known[0]; row++) {
        const uint32_t *words = known[row];
        for (size_t lane = 0; lane < 2 * V_LANES(64); lane++) {
            philox_words state[2] = {0};
            philox_words *mine = &state[lane % 2];
            for (int k = 0; k < 4; k++)
                mine->word[k][lane / 2] = words[k] | random_bits(lane) << 32;
            philox(state, 2, words[4] | (uint64_t)words[5] << 32);
            for (int k = 0; k < 4; k++)
                assert_int_equal((uint32_t)mine->word[k][lane / 2], words[6 + k]);
        }
    }
}

int run_philox_tests(void) {
    const struct CMUnitTest answers[] = {
        cmocka_unit_test(gives_the_published_answers_in_every_lane)};
    return cmocka_run_group_tests(answers, NULL, NULL);
}

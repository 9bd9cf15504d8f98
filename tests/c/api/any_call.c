/* The fuzzer's checks on a fixed series of calls, so that they meet every compiler and target. */
#include "contract.h"
#include "support.h"

static void calls_keep_the_contract(void **unused) {
    (void)unused;
    enum { CALLS = 3000 };
    int accepted = 0;
    for (int k = 0; k < CALLS; k++) {
        uint64_t state = (uint64_t)k;
        const uint64_t bits = next_bits(&state);
        accepted += check_contract((const uint8_t *)&bits, sizeof bits);
    }
    assert_in_range(accepted, CALLS / 3, CALLS * 9 / 10);
}

int main(void) {
    const struct CMUnitTest any_call[] = {cmocka_unit_test(calls_keep_the_contract)};
    return cmocka_run_group_tests(any_call, NULL, NULL);
}

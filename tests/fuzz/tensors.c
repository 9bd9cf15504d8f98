/* libFuzzer's way into the C API. To see the call that a saved input makes, run this program on it
 * with OPMILL_FUZZ_VERBOSE set. */
#include <stdio.h>

#include "contract.h"
#include "harness.h"

static uint64_t cache_state;

/* The linker puts this in place of the library's own, so that some small calls stream their
 * outputs. */
size_t pretended_cache_bytes(void) __asm__("__wrap_opmi_cpu_cache_bytes");
size_t pretended_cache_bytes(void) { return next_bits(&cache_state) % 3 ? SIZE_MAX : 0; }

void report_failure(const char *message) {
    (void)fprintf(stderr, "%s\n", message);
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    cache_state = size ? size << 8 | bytes[0] : 0;
    (void)check_contract(bytes, size);
    return 0;
}

/* Runs one target's tests of the vector layer, if this CPU has it. Built without its flags. */
#include <opmill/core.h>

#define QUOTED_(name) #name
#define QUOTED(name) QUOTED_(name)

/* The exit status that tells Meson that a test was skipped. */
enum { SKIPPED = 77 };

int run_simd_tests(void);

int main(void) {
    return opm_set_target(QUOTED(OPM_TARGET)) == OPM_OK ? run_simd_tests() != 0 : SKIPPED;
}

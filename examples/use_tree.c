/* Calls an op of one's own and a built-in one, from a tree that `opmill generate` wrote.
 * docs/own-ops.md has the commands. */
#include <stdio.h>

#include <opmill/opmill.h>

int main(void) {
    const float x[] = {1, 2, 3};
    const float y[] = {1, 4, 0};
    float z[3];
    if (opm_add_f32(3, x, y, z) != OPM_OK || opm_min_max_scale_f32(3, z, z) != OPM_OK) {
        (void)fprintf(stderr, "%s\n", opm_last_error());
        return 1;
    }
    printf("min_max_scale %g %g %g\n", z[0], z[1], z[2]);
    return 0;
}

/* Calls a pack that `opmill build --name mine` made. docs/own-ops.md has the commands. */
#include <stdio.h>

#include "mine.h"

static int failed(void) {
    (void)fprintf(stderr, "%s\n", opm_last_error());
    return 1;
}

int main(void) {
    const float gate[] = {0, 1, -1};
    const float up[] = {5, 2, 3};
    float z[3];
    if (mine_swiglu_f32(3, gate, up, z) != OPM_OK)
        return failed();
    printf("swiglu %.4f %.4f %.4f\n", z[0], z[1], z[2]);

    /* Without the header and the link, opm_load_pack("out/libmine.so") does the same. */
    if (opm_register_pack(opm_pack_mine()) != OPM_OK)
        return failed();
    const int64_t length = 3;
    const opm_tensor x = {(float[]){1, 0, 3}, OPM_F32, 1, &length, NULL};
    const opm_tensor y = {(float[]){1, 2, 1}, OPM_F32, 1, &length, NULL};
    const opm_tensor distance = {z, OPM_F32, 0, NULL, NULL};
    const opm_op *op = opm_op_by_name("bray_curtis");
    if (!op || opm_exec(op, (const opm_tensor *[]){&x, &y}, 2, &distance, NULL) != OPM_OK)
        return failed();
    printf("%s %g\n", op->name, z[0]);
    return 0;
}

#include "suite.h"

const opm_op *op_of(const test_suite *suite) {
    return suite->name ? opm_op_by_name(suite->name) : opm_op_by_num(suite->family, suite->op_num);
}

static void run_case(const test_suite *suite, const test_case *vector, worst_error *worst) {
    const opm_op *op = op_of(suite);
    uint64_t first_digest = 0;
    FOR_EACH_TARGET {
        trial run = {op, suite, vector, "as given", 0, worst};
        (vector->dz                    ? run_gradient
         : op->kind == OPM_ELEMENTWISE ? run_elementwise
                                       : run_rows)(&run);
        if (target_index == 0)
            first_digest = run.digest;
        else if (run.digest != first_digest)
            fail_at(&run, 0, "the targets disagree; this one's digest is", run.digest,
                    first_digest);
    }
}

void run_suite(const test_suite *suite, worst_error worst[2]) {
    for (size_t k = 0; k < suite->case_count; k++)
        run_case(suite, &suite->cases[k], &worst[suite->cases[k].dz != NULL]);
}

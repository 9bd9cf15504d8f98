/* Runs the vectors generated from the specs on every target, as one cmocka test per op.
 * Arguments name the ops to run; with none it runs all. */
#include <stdlib.h>
#include <string.h>

#include "suite.h"
#include "support.h"

/* The state is the op's first suite; those of its other dtypes follow. */
static void test_op(void **state) {
    const opm_op *op = op_of(*state);
    worst_error worst[2] = {{0}};
    for (const test_suite *suite = *state; suite->cases && op_of(suite) == op; suite++)
        run_suite(suite, worst);
}

static bool is_wanted(const opm_op *op, int count, char **names) {
    for (int k = 1; k < count; k++) {
        if (strcmp(names[k], op->name) == 0)
            return true;
    }
    return count == 1;
}

int main(int count, char **names) {
    struct CMUnitTest *tests = calloc(opm_op_count(), sizeof *tests);
    size_t test_count = 0;
    for (const test_suite *const *list = test_suite_lists; tests && *list; list++) {
        for (const test_suite *suite = *list; suite->cases; suite++) {
            const opm_op *op = op_of(suite);
            if ((suite == *list || op != op_of(suite - 1)) && is_wanted(op, count, names))
                tests[test_count++] =
                    (struct CMUnitTest){op->name, test_op, NULL, NULL, (void *)suite};
        }
    }
    /* The macro for this takes only an array of fixed size. */
    const int failures = _cmocka_run_group_tests("vectors", tests, test_count, NULL, NULL);
    free(tests);
    return failures != 0 || test_count == 0;
}

/* The program that `opmill test` builds. It runs the suite whose number is its argument, and prints
 * a line for the forward cases and one for the backward: the results judged, the worst error and
 * that allowed there, in ULP, and that element's inputs. */
#include <stdio.h>
#include <stdlib.h>

#include "suite.h"

const opm_pack *opm_entry_of_pack(void);

void report_failure(const char *message) {
    (void)fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

int main(int count, char **words) {
    if (count != 2)
        report_failure("give the number of a suite");
    require_ok(opm_register_pack(opm_entry_of_pack()));
    worst_error worst[2] = {{0}};
    run_suite(test_suite_lists[strtoul(words[1], NULL, 10)], worst);
    for (size_t k = 0; k < COUNT_OF(worst); k++)
        printf("%zu %g %g %s\n", worst[k].judged, worst[k].ulp, worst[k].allowed,
               worst[k].inputs.chars);
    return EXIT_SUCCESS;
}

/* Running one op's cases in one dtype, on every target. */
#ifndef OPMILL_RUNNER_SUITE_H
#define OPMILL_RUNNER_SUITE_H

#include "trial.h"

const opm_op *op_of(const test_suite *suite);

/* `worst` is for the forward cases, and then the backward ones. */
void run_suite(const test_suite *suite, worst_error worst[2]);

#endif

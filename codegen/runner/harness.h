/* What tests are made of. It needs no test framework. */
#ifndef OPMILL_RUNNER_HARNESS_H
#define OPMILL_RUNNER_HARNESS_H

#include <opmill/core.h>

#include "bits.h"
#include "guard.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Ends the test. The program defines it. */
void report_failure(const char *message);

__attribute__((format(printf, 1, 2))) void fail_test(const char *format, ...);
void require_ok(opm_status status);

/* Selects target `index`; false past the last, with the best selected again. */
bool use_target(size_t index);
#define FOR_EACH_TARGET for (size_t target_index = 0; use_target(target_index); target_index++)

/* For a float dtype. */
double value_of(opm_dtype dtype, uint64_t bits);

#endif

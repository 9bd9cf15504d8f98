/* Failing a test, guarded memory and seeded bits. It needs no test framework. */
#ifndef OPMILL_RUNNER_HARNESS_H
#define OPMILL_RUNNER_HARNESS_H

#include <opmill/core.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Ends the test. The program defines it. */
void report_failure(const char *message);

__attribute__((format(printf, 1, 2))) void fail_test(const char *format, ...);
void require_ok(opm_status status);

/* Selects target `index`; false past the last, with the best selected again. */
bool use_target(size_t index);
#define FOR_EACH_TARGET for (size_t target_index = 0; use_target(target_index); target_index++)

/* Memory between two pages that fault when touched. */
typedef struct guarded {
    char *start;
    char *end;
} guarded;

guarded guarded_memory(size_t least_bytes);
void release_guarded(guarded memory);

uint64_t next_bits(uint64_t *state);

/* An element's bits, in the low end. */
uint64_t bits_at(const void *array, opm_dtype dtype, size_t index);
bool is_nan(opm_dtype dtype, uint64_t bits);
/* For a float dtype. */
double value_of(opm_dtype dtype, uint64_t bits);

#endif

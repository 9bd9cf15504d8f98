/* What the C tests share: cmocka, guarded memory and seeded bits. */
#ifndef OPMILL_TESTS_SUPPORT_H
#define OPMILL_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <opmill/core.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define assert_ok(call)                       \
    do {                                      \
        if ((call) != OPM_OK)                 \
            fail_msg("%s", opm_last_error()); \
    } while (0)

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

#endif

/* Each allocation of each call fails in turn. The linker sends the library's allocations here. */
#include <opmill/kernel.h>
#include <opmill/opmill.h>

#include "support.h"

void *real_malloc(size_t bytes) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void real_free(void *memory) __asm__("__real_free");
void *counted_malloc(size_t bytes) __asm__("__wrap_malloc");
void *counted_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void counted_free(void *memory) __asm__("__wrap_free");

static int allowed = -1; /* allocations before the one that fails */
static int held;

static void *counted(void *memory) {
    held += memory != NULL;
    return memory;
}

void *counted_malloc(size_t bytes) { return allowed-- ? counted(real_malloc(bytes)) : NULL; }

void *counted_calloc(size_t count, size_t size) {
    return allowed-- ? counted(real_calloc(count, size)) : NULL;
}

void counted_free(void *memory) {
    held -= memory != NULL;
    real_free(memory);
}

enum { COUNT = 40000 };

/* All that a call may write. */
static struct {
    float z[COUNT];
    opm_rng rng;
} memory, before;

static float xs[COUNT];
static float *const z = memory.z;

static opm_status output_over_an_input(void) { return opm_subtract_f32(99, z, xs, z + 1); }

static opm_status output_whose_axes_interleave(void) {
    const opm_tensor woven = {z, OPM_F32, SHAPE(3, 2), (const int64_t[]){2, 3}};
    return opm_subtract(F32(xs, 3, 2), F32(xs, 2), &woven);
}

static opm_status totals_of_many_columns(void) {
    return opm_sum(F32(xs, 10, 4000), F32(z, 4000), ALONG(0));
}

static opm_status totals_over_an_input(void) {
    return opm_sum(F32(z, 10, 4000), F32(z, 4000), ALONG(0));
}

static opm_status kept_values(void) { return opm_softmax_f32(COUNT, xs, z); }

static opm_status all_pairs_over_an_input(void) {
    return opm_all_pairs(opm_op_by_name("euclidean"), F32(z, 8, 5), F32(xs, 40, 5), F32(z, 8, 40),
                         NULL);
}

static opm_status table_for_an_output_that_interleaves(void) {
    const opm_tensor woven = {z, OPM_F32, SHAPE(3, 2), (const int64_t[]){2, 3}};
    return opm_choice(F32(xs, 9), F32(xs, 9), &woven, &memory.rng);
}

static opm_status two_summed_gradients(void) {
    return opm_subtract_grad(F32(xs, 4, 5), F32(xs, 4, 1), F32(xs, 5), NULL, F32(z, 4, 1),
                             F32(z + 4, 5));
}

static opm_status totals_of_a_gradient(void) {
    return opm_euclidean_grad(F32(xs, 4000), F32(xs, 10, 4000), F32(xs, 10, 1), NULL,
                              F32(z, 10, 4000), NULL, ALONG(0));
}

static opm_status gradient_over_dz(void) {
    return opm_softmax_grad_f32(COUNT - 1, z + 1, xs, NULL, z);
}

typedef struct trial {
    opm_status (*call)(void);
    int allocations;
} trial;

static void fails_cleanly(void **state) {
    const trial *self = *state;
    for (size_t at = 0; at < COUNT; at++)
        xs[at] = z[at] = (float)(at % 7 + 1);
    /* In a static program, OpenMP's allocations would come here too. */
    assert_ok(opm_set_threads(1));
    memcpy(&before, &memory, sizeof memory);
    for (int failing = 0; failing <= self->allocations; failing++) {
        assert_null(opm_op_by_name("?"));
        held = 0;
        allowed = failing;
        const opm_status status = self->call();
        allowed = -1;
        assert_int_equal(held, 0);
        if (failing == self->allocations) {
            assert_ok(status);
            assert_memory_not_equal(&memory, &before, sizeof memory);
        } else {
            assert_int_equal(status, OPM_ERROR_MEMORY);
            assert_non_null(strstr(opm_last_error(), ": out of memory"));
            assert_memory_equal(&memory, &before, sizeof memory);
        }
    }
}

static void a_pack_is_registered_whole_or_not_at_all(void **unused) {
    (void)unused;
    static opm_pack pack;
    pack =
        (opm_pack){"again", opm_version(), OPM_LAYOUT, OPM_TARGET_COUNT - 1, opm_builtin_registry};
    allowed = 0;
    const opm_status status = opm_register_pack(&pack);
    allowed = -1;
    assert_int_equal(status, OPM_ERROR_MEMORY);
    assert_non_null(strstr(opm_last_error(), "no memory to register pack 'again'"));
    assert_null(opm_op_by_name("again.sum"));
    assert_ok(opm_register_pack(&pack));
    assert_non_null(opm_op_by_name("again.sum"));
}

#define TRIAL(call, allocations)                                         \
    {                                                                    \
#call, fails_cleanly, NULL, NULL, &(trial) { call, allocations } \
    }

int main(void) {
    const struct CMUnitTest out_of_memory[] = {
        TRIAL(output_over_an_input, 1),
        TRIAL(output_whose_axes_interleave, 1),
        TRIAL(totals_of_many_columns, 1),
        TRIAL(totals_over_an_input, 2),
        TRIAL(kept_values, 1),
        TRIAL(all_pairs_over_an_input, 2),
        TRIAL(table_for_an_output_that_interleaves, 2),
        TRIAL(two_summed_gradients, 2),
        TRIAL(totals_of_a_gradient, 1),
        TRIAL(gradient_over_dz, 2),
        cmocka_unit_test(a_pack_is_registered_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(out_of_memory, NULL, NULL);
}

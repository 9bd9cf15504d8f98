/* Living in someone else's process: its environment, threads, forks and floating-point mode. */
#include <float.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <opmill/opmill.h>

#include "support.h"

enum { COUNT = 1500000 };

static float xs[COUNT];
static float ys[COUNT];

static bool large_call_is_right(void) {
    int64_t differing = -1;
    return opm_equals_with_eps_f32(COUNT, xs, ys, &differing, 0) == OPM_OK && differing == 2;
}

static int plant_differences(void **unused) {
    (void)unused;
    xs[0] = xs[COUNT - 1] = FLT_TRUE_MIN;
    return 0;
}

static bool holds_in_a_child(bool (*check)(void)) {
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);
        _exit(check() ? 0 : 1);
    }
    int status = 1;
    return waitpid(child, &status, 0) == child && status == 0;
}

static bool environment_picks_the_target(void) {
    const char *last = NULL;
    for (size_t k = 0; opm_target_at(k); k++)
        last = opm_target_at(k);
    return last && setenv("OPMILL_TARGET", last, 1) == 0 && strcmp(opm_target(), last) == 0;
}

static bool unavailable_target_fails_calls(void) {
    opm_bool result = 7;
    setenv("OPMILL_TARGET", "altivec", 1);
    return !opm_target() && opm_equals_f32(1, xs, ys, &result) == OPM_ERROR_TARGET && result == 7 &&
           strstr(opm_last_error(), "equals: OPMILL_TARGET 'altivec' is not available") &&
           opm_set_target(NULL) == OPM_OK && opm_equals_f32(1, xs, ys, &result) == OPM_OK;
}

/* First, while no target has been chosen. */
static void environment(void **unused) {
    (void)unused;
    assert_true(holds_in_a_child(environment_picks_the_target));
    assert_true(holds_in_a_child(unavailable_target_fails_calls));
}

static void fork_after_a_threaded_call(void **unused) {
    (void)unused;
    assert_ok(opm_set_threads(2));
    assert_true(large_call_is_right());
    assert_true(holds_in_a_child(large_call_is_right));
}

static void *call_and_fail(void *name) {
    bool right = !opm_op_by_name(name);
    for (int k = 0; k < 5; k++)
        right = right && large_call_is_right();
    return right && strstr(opm_last_error(), name) ? name : NULL;
}

static void threads_call_at_once_and_keep_their_own_errors(void **unused) {
    (void)unused;
    char *names[] = {"first_missing", "second_missing"};
    pthread_t threads[2];
    for (int k = 0; k < 2; k++)
        assert_int_equal(pthread_create(&threads[k], NULL, call_and_fail, names[k]), 0);
    for (int k = 0; k < 2; k++) {
        void *result = NULL;
        assert_int_equal(pthread_join(threads[k], &result), 0);
        assert_ptr_equal(result, names[k]);
    }
}

static void subnormals_survive(void **unused) {
    (void)unused;
    volatile float least_normal = FLT_MIN;
    assert_true(large_call_is_right());
    assert_true(least_normal / 4 * 4 == FLT_MIN);
}

int main(void) {
    const struct CMUnitTest process[] = {
        cmocka_unit_test(environment),
        cmocka_unit_test(fork_after_a_threaded_call),
        cmocka_unit_test(threads_call_at_once_and_keep_their_own_errors),
        cmocka_unit_test(subnormals_survive),
    };
    return cmocka_run_group_tests(process, plant_differences, NULL);
}

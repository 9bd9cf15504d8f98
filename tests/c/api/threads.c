/* Each way in which a call is shared among threads. ThreadSanitizer runs this too. */
#include <pthread.h>

#include <opmill/opmill.h>

#include "support.h"

enum { COUNT = 1 << 20 };

static float xs[COUNT];

#define VIEW(strides, ...) (&(opm_tensor){xs, OPM_F32, SHAPE(__VA_ARGS__), strides})

static opm_status one_row(float *z) { return opm_subtract_f32(COUNT - 1, xs, xs + 1, z); }

static opm_status rows_of_a_plane(float *z) {
    const int64_t turned[] = {1, 1001};
    return opm_subtract(F32(xs, 1001, 999), VIEW(turned, 1001, 999), F32(z, 1001, 999));
}

static opm_status many_planes(float *z) {
    return opm_subtract(F32(xs, 101, 1, 99), F32(xs, 97, 1), F32(z, 101, 97, 99));
}

static opm_status in_place(float *z) {
    memcpy(z, xs, sizeof xs);
    return opm_subtract_f32(COUNT - 1, z, xs + 1, z);
}

static opm_status subtrees_of_a_row(float *z) { return opm_sum_f32(COUNT - 3, xs, z); }

static opm_status subtrees_of_columns(float *z) {
    return opm_sum(F32(xs, COUNT / 3, 3), F32(z, 3), ALONG(0));
}

static opm_status batches_of_rows(float *z) {
    return opm_sum(F32(xs, 1001, 999), F32(z, 1001), ALONG(1));
}

static opm_status batches_of_columns(float *z) {
    return opm_softmax(F32(xs, 99, 5001), F32(z, 99, 5001), ALONG(0));
}

static opm_status pipelines(float *z) {
    return opm_softmax(F32(xs, 20001, 27), F32(z, 20001, 27), ALONG(1));
}

static opm_status backward(float *z) {
    return opm_softmax_grad(F32(xs + 1, 501, 999), F32(xs, 501, 999), NULL, F32(z, 501, 999),
                            ALONG(1));
}

static opm_status all_pairs(float *z) {
    return opm_all_pairs(opm_op_by_name("euclidean"), F32(xs, 201, 210), F32(xs + 5, 333, 210),
                         F32(z, 201, 333), NULL);
}

static opm_status rejected_draws(float *z) {
    return opm_gamma_f32(COUNT / 8 + 1, xs, NULL, z, &(opm_rng){1, 2});
}

typedef struct run {
    opm_status (*call)(float *z);
    opm_status status;
    float z[COUNT];
} run;

static void *make_call(void *untyped) {
    run *self = untyped;
    memset(self->z, 0, sizeof self->z);
    self->status = self->call(self->z);
    return NULL;
}

/* From two of the program's threads at once, each of which shares its call among three. */
static void gives_the_bits_of_one_thread(void **state) {
    static run runs[3];
    pthread_t other;
    runs[0].call = runs[1].call = runs[2].call = *(opm_status(**)(float *)) * state;
    assert_ok(opm_set_threads(1));
    make_call(&runs[0]);
    assert_ok(runs[0].status);
    assert_ok(opm_set_threads(3));
    assert_int_equal(pthread_create(&other, NULL, make_call, &runs[1]), 0);
    make_call(&runs[2]);
    assert_int_equal(pthread_join(other, NULL), 0);
    for (int k = 1; k < 3; k++) {
        assert_int_equal(runs[k].status, OPM_OK);
        assert_memory_equal(runs[k].z, runs[0].z, sizeof runs[0].z);
    }
}

#define PATH(call)                                                                          \
    {                                                                                       \
#call, gives_the_bits_of_one_thread, NULL, NULL, &(opm_status(*)(float *)) { call } \
    }

int main(void) {
    uint64_t state = 1;
    for (size_t at = 0; at < COUNT; at++)
        xs[at] = (float)(1 + next_bits(&state) % 100003) / 7777;
    const struct CMUnitTest threads[] = {
        PATH(one_row),         PATH(rows_of_a_plane),    PATH(many_planes),
        PATH(in_place),        PATH(subtrees_of_a_row),  PATH(subtrees_of_columns),
        PATH(batches_of_rows), PATH(batches_of_columns), PATH(pipelines),
        PATH(backward),        PATH(all_pairs),          PATH(rejected_draws),
    };
    return cmocka_run_group_tests(threads, NULL, NULL);
}

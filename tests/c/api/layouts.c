/* Seeded shapes, strides, broadcasts, axes and overlaps, against loops that visit each index. */
#include <stdlib.h>
#include <string.h>

#include <opmill/opmill.h>

#include "support.h"

enum { MOST_RANK = 5, TRIALS = 400 };

typedef struct view {
    opm_tensor tensor;
    int64_t shape[MOST_RANK];
    int64_t strides[MOST_RANK];
    guarded memory;
} view;

static uint64_t seed;

static int64_t below(int64_t limit) { return (int64_t)(next_bits(&seed) % (uint64_t)limit); }

static int64_t count_of(int rank, const int64_t *shape) {
    int64_t count = 1;
    for (int axis = 0; axis < rank; axis++)
        count *= shape[axis];
    return count;
}

/* Lengths on both sides of the runtime's thresholds for tiles, leaves and batches. */
static int pick_shape(int64_t *shape) {
    static const int64_t lengths[] = {1,  1,  2,  3,   3,   5,    8,    16,
                                      17, 40, 65, 129, 300, 1100, 4500, 9000};
    for (;;) {
        const int rank = (int)below(MOST_RANK + 1);
        for (int axis = 0; axis < rank; axis++)
            shape[axis] = lengths[below((int64_t)COUNT_OF(lengths) - rank / 2)];
        if (count_of(rank, shape) > 60000)
            continue;
        if (rank > 0 && !below(25))
            shape[below(rank)] = 0;
        return rank;
    }
}

/* Its axes in any order, direction and spacing, ending at a guard page. It holds 0, 1 and 2. */
static void make_view(view *made, opm_dtype dtype, int rank, const int64_t *shape,
                      bool broadcasts) {
    const int64_t size = (int64_t)opm_dtype_size(dtype);
    const int dropped = broadcasts && !below(4) ? (int)below(rank + 1) : 0;
    const bool shuffled = below(2);
    int order[MOST_RANK] = {0};
    *made = (view){0};
    rank -= dropped;
    for (int axis = 0; axis < rank; axis++) {
        const int other = shuffled ? (int)below(axis + 1) : axis;
        made->shape[axis] = broadcasts && !below(4) ? 1 : shape[dropped + axis];
        order[axis] = order[other];
        order[other] = axis;
    }
    int64_t span = 1;
    int64_t first = 0;
    for (int k = rank - 1; k >= 0; k--) {
        const int64_t extent = made->shape[order[k]];
        const int64_t stride = span * (below(6) ? 1 : 2) + !below(8);
        const int64_t reach = stride * (extent ? extent - 1 : 0);
        const bool reversed = !below(6);
        made->strides[order[k]] = reversed ? -stride : stride;
        first += reversed ? reach : 0;
        span += reach;
    }
    made->memory = guarded_memory((size_t)(span * size));
    char *start = made->memory.end - span * size;
    opm_number values[] = {opm_int(0), opm_int(1), opm_int(dtype == OPM_BOOL ? 1 : 2)};
    char elements[3][sizeof(int64_t)];
    for (int k = 0; k < 3; k++)
        assert_ok(opm_store_number(values[k], dtype, elements[k]));
    for (int64_t at = 0; at < span; at++)
        memcpy(start + at * size, elements[below(3)], (size_t)size);
    made->tensor = (opm_tensor){start + first * size, dtype, rank, made->shape, made->strides};
}

/* The bits of the element at row-major `index` of `shape`, to which the tensor broadcasts. */
static uint64_t element(const opm_tensor *tensor, int rank, const int64_t *shape, int64_t index) {
    int64_t offset = 0;
    for (int axis = rank - 1, own = tensor->rank - 1; own >= 0; axis--, own--) {
        offset += tensor->shape[own] == 1 ? 0 : index % shape[axis] * tensor->strides[own];
        index /= shape[axis];
    }
    return bits_at((char *)tensor->data + offset * (int64_t)opm_dtype_size(tensor->dtype),
                   tensor->dtype, 0);
}

static opm_dtype pick_dtype(void) {
    static const opm_dtype dtypes[] = {OPM_U8, OPM_F16, OPM_F32, OPM_F32, OPM_F64};
    return dtypes[below(COUNT_OF(dtypes))];
}

static uint64_t bits_of_one(opm_dtype dtype) {
    const uint64_t ones[OPM_DTYPE_COUNT] = {
        [OPM_F16] = 0x3c00, [OPM_F32] = 0x3f800000, [OPM_F64] = 0x3ff0000000000000};
    return ones[dtype] ? ones[dtype] : 1;
}

/* For values that are not negative, floats order as their bits do. */
static void check_less(const opm_tensor *x, const opm_tensor *y, const opm_tensor *z) {
    const int64_t count = count_of(z->rank, z->shape);
    bool *expected = malloc((size_t)count + 1);
    for (int64_t at = 0; at < count; at++)
        expected[at] = element(x, z->rank, z->shape, at) < element(y, z->rank, z->shape, at);
    assert_ok(opm_oldlt(x, y, z));
    for (int64_t at = 0; at < count; at++)
        assert_int_equal(element(z, z->rank, z->shape, at),
                         expected[at] ? bits_of_one(z->dtype) : 0);
    free(expected);
}

static void make_inputs(view *x, view *y, opm_dtype dtype, int rank, const int64_t *shape) {
    const bool x_is_whole = below(2);
    make_view(x, dtype, rank, shape, !x_is_whole);
    make_view(y, dtype, rank, shape, x_is_whole);
}

static void release(view *x, view *y, view *z) {
    release_guarded(x->memory);
    release_guarded(y->memory);
    release_guarded(z->memory);
}

static void elementwise(void **unused) {
    (void)unused;
    FOR_EACH_TARGET {
        for (int trial = 0; trial < TRIALS; trial++) {
            view x;
            view y;
            view z;
            int64_t shape[MOST_RANK] = {0};
            const int rank = pick_shape(shape);
            const opm_dtype dtype = pick_dtype();
            make_inputs(&x, &y, dtype, rank, shape);
            make_view(&z, below(2) ? OPM_BOOL : dtype, rank, shape, false);
            check_less(&x.tensor, &y.tensor, &z.tensor);
            release(&x, &y, &z);
        }
    }
}

static void check_count(const opm_tensor *x, const opm_tensor *y, int rank, const int64_t *shape,
                        view *z) {
    int list[MOST_RANK];
    int64_t kept_shape[MOST_RANK] = {0};
    int64_t result_shape[MOST_RANK] = {0};
    opm_axes axes = {list, 0, below(2)};
    int result_rank = 0;
    for (int axis = 0; axis < rank; axis++) {
        const bool reduced = below(2);
        kept_shape[axis] = reduced ? 1 : shape[axis];
        if (reduced)
            list[axes.count++] = below(2) ? axis : axis - rank;
        if (!reduced || axes.keepdims)
            result_shape[result_rank++] = kept_shape[axis];
    }
    const int64_t results = count_of(rank, kept_shape);
    int64_t *expected = calloc((size_t)results + 1, sizeof *expected);
    for (int64_t at = 0, count = count_of(rank, shape); at < count; at++) {
        int64_t place = 0;
        int64_t rest = at;
        int64_t scale = 1;
        for (int axis = rank - 1; axis >= 0; rest /= shape[axis], scale *= kept_shape[axis], axis--)
            place += kept_shape[axis] == 1 ? 0 : rest % shape[axis] * scale;
        expected[place] += element(x, rank, shape, at) != element(y, rank, shape, at);
    }
    make_view(z, OPM_I64, result_rank, result_shape, false);
    assert_ok(opm_equals_with_eps(x, y, &z->tensor, 1e-5, &axes));
    for (int64_t at = 0; at < results; at++)
        assert_int_equal(element(&z->tensor, result_rank, result_shape, at), expected[at]);
    free(expected);
}

static void reductions(void **unused) {
    (void)unused;
    FOR_EACH_TARGET {
        for (int trial = 0; trial < TRIALS; trial++) {
            view x;
            view y;
            view z;
            int64_t shape[MOST_RANK] = {0};
            const int rank = pick_shape(shape);
            make_inputs(&x, &y, pick_dtype(), rank, shape);
            check_count(&x.tensor, &y.tensor, rank, shape, &z);
            release(&x, &y, &z);
        }
    }
}

static void draws_follow_the_logical_index(void **unused) {
    (void)unused;
    static float zeros[60000];
    static float taken[60000];
    FOR_EACH_TARGET {
        for (int trial = 0; trial < TRIALS / 2; trial++) {
            view x;
            view y;
            view z;
            int64_t shape[MOST_RANK] = {0};
            const int rank = pick_shape(shape);
            const int64_t count = count_of(rank, shape);
            opm_rng flat = {next_bits(&seed), next_bits(&seed)};
            opm_rng strided = flat;
            memset(taken, 1, sizeof taken);
            assert_ok(opm_probablistic_merge_f32((size_t)count, zeros, taken, taken, 0.4, &flat));
            make_inputs(&x, &y, OPM_F32, rank, shape);
            make_view(&z, OPM_F32, rank, shape, false);
            assert_ok(opm_probablistic_merge(&x.tensor, &y.tensor, &z.tensor, 0.4, &strided));
            assert_int_equal(strided.offset, flat.offset);
            for (int64_t at = 0; at < count; at++)
                assert_int_equal(element(&z.tensor, rank, shape, at),
                                 element(taken[at] != 0 ? &y.tensor : &x.tensor, rank, shape, at));
            release(&x, &y, &z);
        }
    }
}

static void overlap_reads_the_inputs_first(void **unused) {
    (void)unused;
    enum { SIDE = 91 };
    static float cells[SIDE * SIDE + 8];
    const int64_t shape[] = {SIDE, SIDE};
    const int64_t layouts[][2] = {{SIDE, 1}, {1, SIDE}, {0, 1}, {0, 0}};
    for (size_t layout = 0; layout < COUNT_OF(layouts); layout++) {
        for (int shift = 0; shift < 8; shift++) {
            for (size_t at = 0; at < COUNT_OF(cells); at++)
                cells[at] = (float)below(3);
            const opm_tensor x = {cells + 3, OPM_F32, 2, shape, layouts[0]};
            const opm_tensor y = {cells + shift, OPM_F32, 2, shape, layouts[layout]};
            const opm_tensor bools = {cells + 3, OPM_BOOL, 2, shape, layouts[0]};
            check_less(&x, &y, shift % 2 ? &x : &bools);
        }
    }
}

static void flat_calls_may_overlap(void **unused) {
    (void)unused;
    uint8_t bytes[] = {0, 5, 0, 0, 7, 0, 0, 0};
    assert_ok(opm_boolean_or_u8(6, bytes, bytes + 1, bytes + 2, 0));
    assert_memory_equal(bytes, ((uint8_t[]){0, 5, 1, 1, 0, 1, 1, 0}), sizeof bytes);
    int64_t values[] = {4, 5, 6};
    assert_ok(opm_equals_with_eps_i64(2, values, values + 1, values, 0));
    assert_int_equal(values[0], 2);
}

/* Large enough for threads and for streaming stores, from a start that is not on a cache line. */
static void arrays_past_the_cache(void **unused) {
    (void)unused;
    const size_t count = 3000017;
    double *x = malloc((3 * count + 1) * sizeof *x);
    double *y = x + count;
    double *z = y + count + 1;
    for (size_t at = 0; at < count; at++) {
        x[at] = (double)at;
        y[at] = at % 3 ? x[at] : -1;
    }
    for (int threads = 1; threads <= 3; threads++) {
        int64_t differing = 0;
        opm_rng rng = {0, 0};
        assert_ok(opm_set_threads(threads));
        assert_ok(opm_equals_with_eps_f64(count, x, y, &differing, 0));
        assert_int_equal(differing, (count + 2) / 3);
        memset(z, 0xff, count * sizeof *z);
        assert_ok(opm_probablistic_merge_f64(count, x, y, z, 1, &rng));
        assert_true(memcmp((char *)z, (char *)y, count * sizeof *z) == 0);
    }
    assert_ok(opm_set_threads(0));
    free(x);
}

int main(void) {
    const struct CMUnitTest layouts[] = {
        cmocka_unit_test(elementwise),
        cmocka_unit_test(reductions),
        cmocka_unit_test(draws_follow_the_logical_index),
        cmocka_unit_test(overlap_reads_the_inputs_first),
        cmocka_unit_test(flat_calls_may_overlap),
        cmocka_unit_test(arrays_past_the_cache),
    };
    return cmocka_run_group_tests(layouts, NULL, NULL);
}

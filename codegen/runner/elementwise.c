/* An elementwise result must be right once, and then the same at any length, place and layout. */
#include <string.h>

#include "trial.h"

enum { LOOP_BYTES = 256 };

static size_t output_size(const trial *run) { return opm_dtype_size(run->suite->output_dtype); }

/* Elements in one turn of the widest target's unrolled loop, or more. */
static size_t loop_length(const trial *run) {
    size_t widest = output_size(run);
    for (int k = 0; k < run->op->arity; k++) {
        const size_t size = opm_dtype_size(run->suite->input_dtypes[k]);
        widest = size > widest ? size : widest;
    }
    return LOOP_BYTES / widest;
}

/* `known` holds the case's results, round and round. */
static void check_run(const trial *run, const char *known, size_t first, size_t count,
                      placement where) {
    const size_t size = output_size(run);
    const char *results = call_flat(run, 0, first, count, where);
    if (!results)
        report_failure(opm_last_error());
    else if (memcmp(results, known + first * size, count * size) != 0)
        for (size_t k = 0; k < count; k++)
            expect_same(run, known, first + k, results + k * size);
}

/* The case as a matrix, with each operand in turn stored transposed, reversed or spaced out. */
static void check_layouts(trial *run, const char *known) {
    const int arity = run->op->arity;
    const int64_t rows = run->vector->count < 64 || run->vector->reuse == REUSE_WHOLE ? 1 : 17;
    const int64_t shape[] = {rows, (int64_t)run->vector->count / rows};
    const int64_t count = shape[0] * shape[1];
    const int64_t layouts[][2] = {{shape[1], 1}, {1, rows}, {-shape[1], -1}, {2 * shape[1], 2}};
    run->stage = "strided";
    for (size_t turn = 0; turn < COUNT_OF(layouts); turn++) {
        opm_tensor tensors[OPM_MAX_INPUTS + 1];
        for (int k = 0; k <= arity; k++) {
            const int64_t *strides = layouts[(turn + (size_t)k) % COUNT_OF(layouts)];
            const opm_dtype dtype =
                k < arity ? run->suite->input_dtypes[k] : run->suite->output_dtype;
            const int64_t size = (int64_t)opm_dtype_size(dtype);
            const int64_t span = strides[1] == 2 ? 2 * count - 1 : count;
            char *data = place(k < arity ? k : OUTPUT_SLOT, (size_t)(span * size),
                               turn % 2 ? AT_PAGE_START : AT_PAGE_END);
            data += strides[1] < 0 ? (count - 1) * size : 0;
            tensors[k] = (opm_tensor){data, dtype, 2, shape, strides};
            for (int64_t row = 0; k < arity && row < rows; row++)
                copy_input(run, k, (size_t)(row * shape[1]), (size_t)shape[1],
                           data + row * strides[0] * size, strides[1]);
        }
        const opm_tensor *output = &tensors[arity];
        require_ok(call_tensors(run, tensors, output, NULL, 0));
        for (int64_t at = 0; at < count; at++) {
            const int64_t offset =
                at / shape[1] * output->strides[0] + at % shape[1] * output->strides[1];
            expect_same(run, known, (size_t)at,
                        (char *)output->data + offset * (int64_t)output_size(run));
        }
    }
}

/* Each element of the case, with one input as a broadcast scalar and the rest as arrays of it. */
static void check_scalars(trial *run, const char *known) {
    const int64_t length = (int64_t)loop_length(run) + 3;
    const opm_tensor output = {place(OUTPUT_SLOT, (size_t)length * output_size(run), AT_PAGE_END),
                               run->suite->output_dtype, 1, &length, NULL};
    run->stage = "broadcast";
    for (size_t index = 0; run->op->arity > 1 && index < run->vector->count; index += 7) {
        opm_tensor inputs[OPM_MAX_INPUTS];
        for (int k = 0; k < run->op->arity; k++) {
            const size_t size = opm_dtype_size(run->suite->input_dtypes[k]);
            const bool scalar = (size_t)k == index % (size_t)run->op->arity;
            const size_t count = scalar ? 1 : (size_t)length;
            inputs[k] = (opm_tensor){place(k, count * size, AT_PAGE_END),
                                     run->suite->input_dtypes[k], !scalar, &length, NULL};
            for (size_t at = 0; at < count; at++)
                copy_input(run, k, index, 1, (char *)inputs[k].data + at * size, 1);
        }
        require_ok(call_tensors(run, inputs, &output, NULL, 0));
        for (int64_t at = 0; at < length; at += 11)
            expect_same(run, known, index,
                        (char *)output.data + (size_t)(length - 1 - at) * output_size(run));
    }
}

void run_elementwise(trial *run) {
    const size_t count = run->vector->count;
    const size_t size = output_size(run);
    const size_t longest = 2 * loop_length(run) + 7;
    char *known = place(SPARE_SLOT, (count + longest) * size, AT_PAGE_START);
    if (!run->vector->low) {
        expect_refusal(run);
        return;
    }
    int which = 0;
    do {
        const char *results = call_flat(run, which, 0, count, AT_PAGE_END);
        if (!results) {
            report_failure(opm_last_error());
            return;
        }
        for (size_t k = 0; k < count; k++)
            judge(run, bits_at(results, run->suite->output_dtype, k), k);
        memcpy(known, results, count * size);
    } while (run->suite->flat[which] && run->suite->flat[++which]);
    if (count == 0)
        return;
    check_layouts(run, known);
    if (run->vector->reuse == REUSE_WHOLE)
        return;

    const bool wraps = run->vector->reuse == REUSE_POOL;
    for (size_t k = 0; k < longest; k++)
        memcpy(known + (count + k) * size, known + k * size, size);
    run->stage = "at each length";
    for (size_t length = 0; length <= longest && (wraps || length <= count); length++)
        check_run(run, known, length * 37 % (wraps ? count : count - length + 1), length,
                  length % PLACEMENTS);
    /* Sliding along by one brings every element to every lane of the loop and of the tail. */
    run->stage = "at each position";
    for (size_t first = 0; first < count; first++) {
        const size_t length = 2 * loop_length(run) - 1;
        check_run(run, known, first, wraps || first + length <= count ? length : count - first,
                  first % PLACEMENTS);
    }
    if (wraps)
        check_scalars(run, known);
}

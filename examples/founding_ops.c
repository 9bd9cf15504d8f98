/* The five founding ops, each by flat call, by tensor call and by number.
 *
 *     cc founding_ops.c $(pkg-config --cflags --libs opmill)
 */
#include <stdio.h>
#include <stdlib.h>

#include <opmill/opmill.h>

enum { COUNT = 6 };

static const int64_t shape[] = {2, 3};
static float xs[COUNT] = {0, 1, 2, 3, 4, 5};
static float ys[COUNT] = {0, 4, 2, 0, 4.00001F, 9};

static opm_bool truths[COUNT];
static int64_t differing;
static float merged[COUNT];

static const opm_tensor x = {xs, OPM_F32, 2, shape, NULL};
static const opm_tensor y = {ys, OPM_F32, 2, shape, NULL};
static const opm_tensor truths_out = {truths, OPM_BOOL, 2, shape, NULL};
static const opm_tensor differing_out = {&differing, OPM_I64, 0, NULL, NULL};
static const opm_tensor merged_out = {merged, OPM_F32, 2, shape, NULL};

/* Prints an output, and then clears it for the next call. */
static void show(const char *label, opm_status status, const opm_tensor *output) {
    if (status != OPM_OK) {
        (void)fprintf(stderr, "%s\n", opm_last_error());
        exit(1);
    }
    printf("  %-19s", label);
    if (output == &differing_out)
        printf(" %d", (int)differing);
    for (int k = 0; output != &differing_out && k < COUNT; k++) {
        printf(" %g", output == &truths_out ? (double)truths[k] : merged[k]);
        merged[k] = truths[k] = 9;
    }
    differing = -1;
    printf("\n");
}

static void flat_calls(void) {
    opm_rng rng = {.seed = 0};
    show("equals", opm_equals_f32(COUNT, xs, ys, truths), &truths_out);
    show("oldlt", opm_oldlt_f32(COUNT, xs, ys, truths), &truths_out);
    show("boolean_or", opm_boolean_or_f32(COUNT, xs, ys, truths, 0.0), &truths_out);
    show("equals_with_eps", opm_equals_with_eps_f32(COUNT, xs, ys, &differing, 1e-5),
         &differing_out);
    show("probablistic_merge", opm_probablistic_merge_f32(COUNT, xs, ys, merged, 0.75, &rng),
         &merged_out);
}

static void tensor_calls(void) {
    opm_rng rng = {.seed = 0};
    const opm_axes *every_axis = NULL;
    show("equals", opm_equals(&x, &y, &truths_out), &truths_out);
    show("oldlt", opm_oldlt(&x, &y, &truths_out), &truths_out);
    show("boolean_or", opm_boolean_or(&x, &y, &truths_out, 0.0), &truths_out);
    show("equals_with_eps", opm_equals_with_eps(&x, &y, &differing_out, 1e-5, every_axis),
         &differing_out);
    show("probablistic_merge", opm_probablistic_merge(&x, &y, &merged_out, 0.75, &rng),
         &merged_out);
}

static void call_by_number(const char *family, int op_num, const opm_tensor *output,
                           const opm_options *options) {
    const opm_op *op = opm_op_by_num(family, op_num);
    const opm_tensor *inputs[] = {&x, &y};
    show(op ? op->name : family, opm_exec(op, inputs, 2, output, options), output);
}

static void calls_by_number(void) {
    opm_rng rng = {.seed = 0};
    call_by_number("pairwise_bool", 0, &truths_out, NULL);
    call_by_number("pairwise_bool", 2, &truths_out, NULL);
    call_by_number("pairwise", 57, &truths_out, NULL);
    call_by_number("reduce3", 4, &differing_out,
                   &(opm_options){.extra = (double[]){0, 0, 1e-5}, .extra_count = 3});
    call_by_number("random", 3, &merged_out,
                   &(opm_options){.extra = (double[]){0.75}, .extra_count = 1, .rng = &rng});
}

int main(void) {
    printf("flat calls\n");
    flat_calls();
    printf("tensor calls\n");
    tensor_calls();
    printf("calls by number\n");
    calls_by_number();
    return 0;
}

/* One case on one target: placing its arrays, calling the op, and judging the results. */
#ifndef OPMILL_RUNNER_TRIAL_H
#define OPMILL_RUNNER_TRIAL_H

#include "harness.h"
#include "vectors.h"

typedef struct text {
    char chars[256];
} text;

typedef struct worst_error {
    size_t judged;
    double ulp;
    double allowed; /* at that element, on that side */
    text inputs;
} worst_error;

typedef struct trial {
    const opm_op *op;
    const test_suite *suite;
    const test_case *vector;
    const char *stage; /* for a failure's message */
    uint64_t digest;   /* of every result that was judged */
    worst_error *worst;
} trial;

typedef enum placement { AT_PAGE_END, AT_PAGE_START, MISALIGNED, PLACEMENTS } placement;

/* Room for `bytes`, against a guard page or at an odd address. Each slot has its own memory: one
 * per input, then those named here, the last being one per input again. */
enum {
    OUTPUT_SLOT = OPM_MAX_INPUTS,
    SPARE_SLOT,
    DZ_SLOT,
    GRADIENT_SLOTS,
    SLOTS = GRADIENT_SLOTS + OPM_MAX_INPUTS
};
char *place(int slot, size_t bytes, placement where);

/* Writes `count` of the case's elements of input `k`, from element `first` on and round again. */
void copy_input(const trial *run, int k, size_t first, size_t count, char *to, ptrdiff_t stride);

/* Calls the flat function (number `which`) on the case's elements from `first` on, and checks
 * that nothing beside the output was written. Returns the output, or NULL if the call failed. */
const char *call_flat(const trial *run, int which, size_t first, size_t count, placement where);

typedef struct call_options {
    opm_options options;
    const opm_number *numbers[OPM_MAX_EXTRAS];
    opm_rng rng;
} call_options;

/* The case's options, for a call that starts at element `first`. They lie in `room`. */
const opm_options *options_for(const trial *run, const opm_axes *axes, size_t first,
                               call_options *room);

opm_status call_tensors(const trial *run, const opm_tensor *inputs, const opm_tensor *output,
                        const opm_axes *axes, size_t first);

/* The output's dtype or, in a backward case, the gradient's. */
opm_dtype judged_dtype(const trial *run);

/* Checks one result against range `index` of the case, and adds it to the digest. */
void judge(trial *run, uint64_t bits, size_t index);

void expect_same(const trial *run, const char *known, size_t index, const char *result);
void expect_refusal(const trial *run);

void fail_at(const trial *run, size_t index, const char *problem, uint64_t got, uint64_t wanted);

void run_elementwise(trial *run);
void run_rows(trial *run);
void run_gradient(trial *run);

#endif

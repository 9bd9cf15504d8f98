/* The tables that the generator writes from the specs. */
#ifndef OPMILL_RUNNER_VECTORS_H
#define OPMILL_RUNNER_VECTORS_H

#include "flat_call.h"

/* What else may be done with a case. */
typedef enum reuse {
    REUSE_WHOLE,  /* nothing */
    REUSE_SLICES, /* any run of its elements, with the offset moved along */
    REUSE_POOL,   /* its elements, in any order and number */
    REUSE_ROTATES /* the whole row, started at any element */
} reuse;

typedef struct test_case {
    reuse reuse;
    size_t count;
    const void *inputs[OPM_MAX_INPUTS];
    /* Each result must lie between these, with -0 below +0; both NULL if the call must fail.
     * Two NaNs ask for NaN, and a range from NaN to a number allows anything. */
    const void *low;
    const void *high;
    const opm_number *extras;
    opm_rng rng;
    /* Not NULL in a backward case, whose ranges are for the gradient of input `wrt`. */
    const void *dz;
    int wrt;
    /* If not NULL: the float nearest each expected value, and the ULP from there to that value. */
    const void *nearest;
    const void *residues; /* floats */
} test_case;

typedef struct test_suite {
    const char *name; /* NULL for an op that only has a number */
    const char *family;
    int op_num;
    opm_dtype dtype;
    opm_dtype output_dtype;
    opm_dtype input_dtypes[OPM_MAX_INPUTS];
    unsigned gradient_inputs; /* a bit per input */
    const test_case *cases;   /* NULL ends a list */
    size_t case_count;
    flat_function *const *flat; /* under each of the op's names, and then NULL */
} test_suite;

extern const test_suite *const test_suite_lists[];

#endif

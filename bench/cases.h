/* What the generator lists for the benchmark: each op and dtype, with its plain loop. */
#ifndef OPMILL_BENCH_CASES_H
#define OPMILL_BENCH_CASES_H

#include "flat_call.h"

typedef struct bench_case {
    const char *name; /* NULL ends a list */
    opm_dtype dtype;
    opm_dtype output_dtype;
    opm_dtype input_dtypes[OPM_MAX_INPUTS];
    const opm_number *extras;
    flat_function *flat;
    flat_function *plain; /* NULL if libm has no such function */
} bench_case;

extern const bench_case *const bench_case_lists[];

/* A plain vectorised sum of two arrays of `size`-byte elements: the cost of just moving them. */
flat_function *plain_add(size_t size);

#endif

/* Any flat function behind one signature, for tests and benchmarks that loop over ops. */
#ifndef OPMILL_RUNNER_FLAT_CALL_H
#define OPMILL_RUNNER_FLAT_CALL_H

#include <opmill/core.h>

typedef struct flat_arguments {
    size_t count;
    const void *inputs[OPM_MAX_INPUTS];
    void *output;
    const opm_number *extras;
    opm_rng *rng;
} flat_arguments;

typedef opm_status flat_function(const flat_arguments *call);

#endif

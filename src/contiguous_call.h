/* Contiguous calls that fit the cache, which skip the walk. They give the general path's bits. */
#ifndef OPMILL_SRC_CONTIGUOUS_CALL_H
#define OPMILL_SRC_CONTIGUOUS_CALL_H

#include "map_plane.h"

/* Whether `count` elements of the output can be written without spoiling input `k`. */
static inline bool opmi_spares_input(const opm_variant *variant, int k, const void *input,
                                     const void *output, size_t count) {
    const size_t input_size = variant->input_sizes[k];
    const uintptr_t gap = (uintptr_t)output - (uintptr_t)input;
    return (gap >= count * input_size && -gap >= count * variant->output_size) ||
           (gap == 0 && input_size == variant->output_size);
}

/* Whether opmi_run_direct is worth trying: one kernel call does it all. */
static inline bool opmi_may_run_direct(const opm_variant *variant, size_t count) {
    enum { SHORTEST_LEAF = 4096 };
    return variant->direct && count - 1 < SHORTEST_LEAF;
}

/* False, with nothing done, if an input is NULL or would be spoiled. */
static inline bool opmi_run_direct(const opm_variant *variant, int target, const opm_value *args,
                                   size_t count, const void *const *inputs, void *output) {
    const opm_step *step = variant->steps;
    opm_job job;
    opmi_open_job(&job, args, 1, count);
    job.out[0] = output;
    for (int k = 0; k < step->in_count; k++) {
        /* The inputs are the first operands. A fold writes only after its last read. */
        const int input = step->in[k];
        job.in[k] = inputs[input];
        job.row_stride[k] = job.ahead[k] = 0;
        if (!inputs[input] || (step->kind != OPM_FOLD &&
                               !opmi_spares_input(variant, input, inputs[input], output, count)))
            return false;
    }
    step->kernel[target](&job);
    return true;
}

/* Runs a call over `count` contiguous elements, at least one, along all of them. Bit k of `scalars`
 * says that input k is one element. False, with nothing done, if it needs the general path. */
bool opmi_run_contiguous(const opmi_call *call, size_t count, unsigned scalars);

#endif

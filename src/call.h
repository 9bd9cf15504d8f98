/* A call whose arguments have been checked and bound to a variant. */
#ifndef OPMILL_SRC_CALL_H
#define OPMILL_SRC_CALL_H

#include "dtype.h"
#include "parallel.h"
#include "target.h"

typedef struct opmi_output {
    char *data;      /* NULL if it is not wanted */
    opm_dtype dtype; /* which need not be its operand's: that may be a bool, or f32 for a half */
    /* If not 0, `data` holds f64 sums that results are added into, and each sum's rounding error
     * lies this many bytes further on. */
    size_t errors_at;
} opmi_output;

typedef struct opmi_call {
    const opm_op *op;
    const opm_variant *variant;
    int target;
    const char *inputs[OPM_MAX_VARIANT_INPUTS];
    opmi_output outputs[OPM_MAX_INPUTS];
    bool adds_up;    /* some output is a sum, whose order no thread or address may change */
    bool prefetches; /* the operands are too large for the core's own caches */
    bool streams;    /* the outputs may go past the cache */
    opm_rng rng;
    uint32_t attempt;
    const struct opmi_tables *tables;
    opm_value args[OPM_COUNT_ARG + 1];
} opmi_call;

static inline const opmi_support *opmi_support_of(const opmi_call *call) {
    return &opmi_supports[call->target];
}

static inline const opm_operand *opmi_operand_of(const opmi_call *call, uint8_t index) {
    return &call->variant->operands[index];
}

/* Sets all of a job but its operands. Clearing those too would double the cost of a small call. */
static inline void opmi_open_job(opm_job *job, const opm_value *args, size_t rows, size_t count) {
    job->count = count;
    job->rows = rows;
    job->repeats = 0;
    job->streams = 0;
    job->args = args;
    job->strand_bits = 0;
}

/* About how many bytes a call over `count` elements reads and writes. */
static inline double opmi_bytes_moved(const opmi_call *call, int64_t count) {
    int bytes = call->op->kind == OPM_REDUCTION ? 0 : call->variant->output_size;
    for (int k = 0; k < call->op->arity; k++)
        bytes += call->variant->input_sizes[k];
    return (double)count * bytes;
}

/* The same, or the bytes that could be moved in the time that its arithmetic takes, if more. */
static inline double opmi_work_of(const opmi_call *call, int64_t count) {
    const opm_variant *variant = call->variant;
    const double computed = (double)count * variant->cost * (variant->dtype == OPM_F64 ? 4 : 2);
    const double moved = opmi_bytes_moved(call, count);
    return computed > moved ? computed : moved;
}

/* How many threads should share a call over `count` elements. */
static inline int opmi_parts_of(const opmi_call *call, int64_t count) {
    return call->adds_up ? 1 : opmi_parts_for(opmi_work_of(call, count));
}

/* Converts an extra arg that is in range and that its dtype holds; false for any other. */
static inline bool opmi_convert_extra(const opm_param *param, opm_dtype dtype,
                                      const opm_number *number, opm_value *value) {
    const double real = opmi_number_as_double(*number);
    if (param->bounded && !(real >= param->min && real <= param->max))
        return false;
    if (number->dtype == OPM_F64 && dtype == OPM_F32)
        value->f32 = (float)real;
    else if (number->dtype == OPM_F64 && dtype == OPM_F64)
        value->f64 = real;
    else
        return opmi_convert_number(*number, dtype, value);
    return true;
}

#endif

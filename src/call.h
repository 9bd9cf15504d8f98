/* A call whose arguments have been checked and bound to a variant. */
#ifndef OPMILL_SRC_CALL_H
#define OPMILL_SRC_CALL_H

#include "dtype.h"
#include "target.h"

typedef struct opmi_call {
    const opm_op *op;
    const opm_variant *variant;
    int target;
    const char *inputs[OPM_MAX_INPUTS];
    char *output;
    opm_dtype output_dtype; /* the variant's, or the op's dtype where that receives a bool */
    bool streams;           /* the output is too large to keep in the cache */
    opm_rng rng;
    opm_value args[OPM_COUNT_ARG + 1];
} opmi_call;

static inline const opmi_support *opmi_support_of(const opmi_call *call) {
    return &opmi_supports[call->target];
}

static inline const opm_operand *opmi_operand_of(const opmi_call *call, uint8_t index) {
    return &call->variant->operands[index];
}

/* About how many bytes a call over `count` elements reads and writes. */
static inline double opmi_bytes_moved(const opmi_call *call, int64_t count) {
    int bytes = call->op->kind == OPM_REDUCTION ? 0 : call->variant->output_size;
    for (int k = 0; k < call->op->arity; k++)
        bytes += call->variant->input_sizes[k];
    return (double)count * bytes;
}

/* Checks extra arg `index` against its range, and converts it to its type. */
opm_status opmi_bind_any_extra(opmi_call *call, int index, opm_number number);

/* The same, with the usual case inline. */
static inline opm_status opmi_bind_extra(opmi_call *call, int index, const opm_number *number) {
    const opm_param *param = &call->op->extras[index];
    const opm_dtype dtype = call->variant->extra_dtypes[index];
    const double value = number->as.f;
    if (number->dtype != OPM_F64 || dtype < OPM_F32 ||
        (param->bounded && !(value >= param->min && value <= param->max)))
        return opmi_bind_any_extra(call, index, *number);
    if (dtype == OPM_F32)
        call->args[index].f32 = (float)value;
    else
        call->args[index].f64 = value;
    return OPM_OK;
}

static inline opm_status opmi_bind_rng(opmi_call *call, const opm_rng *rng) {
    if (!call->op->random)
        return OPM_OK;
    if (!rng)
        return OPM_FAIL(OPM_ERROR_ARGUMENT, call->op, "rng is NULL; a random op needs one");
    call->rng = *rng;
    return OPM_OK;
}

/* Writes `count` values of a draw, for the elements from logical index `index` on. */
static inline void opmi_draw(const opmi_call *call, const opm_operand *draw, uint64_t index,
                            size_t count, char *to) {
    const opmi_draws draws = {call->rng.seed, call->rng.offset + index, draw->number};
    if (draw->source == OPM_FROM_UNIFORM) {
        opmi_support_of(call)->uniform(to, count, &draws, draw->dtype);
        return;
    }
    const opm_value *limit = &call->args[draw->arg];
    opmi_support_of(call)->chance(to, count, &draws, draw->term,
                                 draw->term == OPM_F32 ? limit->f32 : limit->f64);
}

#endif

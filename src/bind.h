/* From a caller's tensors and options to a variant and its arguments. */
#ifndef OPMILL_SRC_BIND_H
#define OPMILL_SRC_BIND_H

#include "call.h"

/* Checks the descriptors and lists them in `inputs`, with NULL for one that takes its default. */
opm_status opmi_list_inputs(const opm_op *op, const opm_tensor *const *given, int count,
                            const opm_tensor **inputs);

opm_status opmi_check_tensor(const opm_op *op, const char *name, const opm_tensor *tensor);

/* Describes a flat call's inputs in `tensors`, and lists them, with NULL for one left to its
 * default. */
void opmi_list_flat(const opm_op *op, const opm_variant *variant, const void *const *inputs,
                    const int64_t *extent, opm_tensor *tensors, const opm_tensor **listed);

/* Whether some input is an array that settles the op's dtype. */
bool opmi_has_array(const opm_op *op, const opm_tensor *const *inputs);

/* `output` may be NULL, if only the inputs are known. */
opm_status opmi_find_variant(const opm_op *op, const opm_tensor *const *inputs,
                             const opm_tensor *output, const opm_variant **variant);

opm_status opmi_bind_extras(opmi_call *call, const opm_options *options);

/* Binds the extra args, the rng and the target. */
static inline opm_status opmi_bind_options(opmi_call *call, const opm_options *options) {
    if (call->op->extra_count || options->extra_count)
        OPM_TRY(opmi_bind_extras(call, options));
    if (call->op->random && !options->rng)
        return OPM_FAIL(OPM_ERROR_ARGUMENT, call->op, "rng is NULL; a random op needs one");
    call->rng = call->op->random ? *options->rng : (opm_rng){0, 0};
    call->attempt = 0;
    return opmi_current_target(call->op, &call->target);
}

/* The options of a generated function's call. `numbers` has room for every extra arg. */
static inline opm_options opmi_options_of(const opm_op *op, const opm_number *extras,
                                          const opm_axes *axes, opm_rng *rng,
                                          const opm_number **numbers) {
    for (int k = 0; k < op->extra_count; k++)
        numbers[k] = &extras[k];
    return (opm_options){.numbers = numbers, .axes = axes ? *axes : (opm_axes){0}, .rng = rng};
}

/* Sets call->inputs. Numbers and defaults are converted into `scalars`, which must outlive the
 * call. */
opm_status opmi_bind_inputs(opmi_call *call, const opm_tensor *const *inputs, opm_value *scalars);

#endif

/* From a caller's tensors and options to a variant and its arguments. */
#ifndef OPMILL_SRC_BIND_H
#define OPMILL_SRC_BIND_H

#include "call.h"

/* Checks the descriptors and lists them in `inputs`, with NULL for one that takes its default. */
opm_status opmi_list_inputs(const opm_op *op, const opm_tensor *const *given, int count,
                            const opm_tensor **inputs);

opm_status opmi_check_tensor(const opm_op *op, const char *name, const opm_tensor *tensor);

/* `output` may be NULL, if only the inputs are known. */
opm_status opmi_find_variant(const opm_op *op, const opm_tensor *const *inputs,
                             const opm_tensor *output, const opm_variant **variant);

opm_status opmi_bind_extras(opmi_call *call, const opm_options *options);

/* Sets call->inputs. Numbers and defaults are converted into `scalars`, which must outlive the
 * call. */
opm_status opmi_bind_inputs(opmi_call *call, const opm_tensor *const *inputs, opm_value *scalars);

#endif

#include "bind.h"

#include <math.h>

opm_status opmi_check_tensor(const opm_op *op, const char *name, const opm_tensor *tensor) {
    if (!tensor)
        return OPM_FAIL(OPM_ERROR_ARGUMENT, op, "%s is NULL", name);
    if (tensor->dtype == OPM_NUMBER) {
        if (tensor->rank != 0 || !tensor->data)
            return OPM_FAIL(OPM_ERROR_ARGUMENT, op, "%s is a number, so it needs rank 0 and data",
                            name);
        return OPM_OK;
    }
    if (!opmi_is_dtype(tensor->dtype))
        return OPM_FAIL(OPM_ERROR_DTYPE, op, "%s has dtype %d, which is not one", name,
                        (int)tensor->dtype);
    if (tensor->rank < 0 || tensor->rank > OPM_MAX_RANK)
        return OPM_FAIL(OPM_ERROR_SHAPE, op, "%s has rank %d; the limit is 0 to %d", name,
                        tensor->rank, OPM_MAX_RANK);
    if (tensor->rank && !tensor->shape)
        return OPM_FAIL(OPM_ERROR_ARGUMENT, op, "%s has rank %d, but its shape is NULL", name,
                        tensor->rank);
    for (int axis = 0; axis < tensor->rank; axis++) {
        if (tensor->shape[axis] < 0)
            return OPM_FAIL(OPM_ERROR_SHAPE, op, "%s has a negative length on axis %d", name, axis);
    }
    return OPM_OK;
}

opm_status opmi_list_inputs(const opm_op *op, const opm_tensor *const *given, int count,
                            const opm_tensor **inputs) {
    if (!op)
        return OPM_FAIL(OPM_ERROR_UNKNOWN_OP, NULL, "unknown op: the op to call is NULL");
    if (count < 0 || count > op->arity)
        return OPM_FAIL(OPM_ERROR_ARGUMENT, op, "it takes %d inputs, not %d", op->arity, count);
    for (int k = 0; k < op->arity; k++) {
        const opm_param *param = &op->inputs[k];
        inputs[k] = given && k < count ? given[k] : NULL;
        if (k >= count && param->default_kind == OPM_REQUIRED)
            return OPM_FAIL(OPM_ERROR_ARGUMENT, op, "input %s is missing", param->name);
        if (inputs[k] || param->default_kind == OPM_REQUIRED)
            OPM_TRY(opmi_check_tensor(op, param->name, inputs[k]));
    }
    return OPM_OK;
}

void opmi_list_flat(const opm_op *op, const opm_variant *variant, const void *const *inputs,
                    const int64_t *extent, opm_tensor *tensors, const opm_tensor **listed) {
    for (int k = 0; k < op->arity; k++) {
        tensors[k] = (opm_tensor){(void *)inputs[k], variant->input_dtypes[k], 1, extent, NULL};
        listed[k] = inputs[k] || op->inputs[k].default_kind == OPM_REQUIRED ? &tensors[k] : NULL;
    }
}

bool opmi_has_array(const opm_op *op, const opm_tensor *const *inputs) {
    for (int k = 0; k < op->arity; k++) {
        if (inputs[k] && inputs[k]->dtype != OPM_NUMBER && op->inputs[k].has_op_dtype)
            return true;
    }
    return false;
}

/* With no array to follow, numbers compute in the output's dtype or else in their own widest. */
static opm_dtype dtype_of_numbers(const opm_op *op, const opm_tensor *const *inputs,
                                  const opm_tensor *output) {
    if (output && opmi_is_dtype(output->dtype) && !op->output_chosen) {
        const opm_variant *same = op->variants[output->dtype];
        if (same && same->output_dtype == output->dtype && output->dtype != OPM_BOOL)
            return output->dtype;
    }
    uint32_t kinds = 0;
    for (int k = 0; k < op->arity; k++) {
        if (inputs[k] && op->inputs[k].has_op_dtype)
            kinds |= 1U << (((const opm_number *)inputs[k]->data)->dtype & 15);
    }
    if (kinds == 1U << OPM_BOOL && op->variants[OPM_BOOL])
        return OPM_BOOL;
    const opm_dtype integer = kinds >> OPM_U64 & 1 ? OPM_U64 : OPM_I64;
    if (kinds && !(kinds >> OPM_F64 & 1) && op->variants[integer])
        return integer;
    return (opm_dtype)(31 - __builtin_clz(op->dtypes));
}

static opm_status find_dtype(const opm_op *op, const opm_tensor *const *inputs,
                             const opm_tensor *output, opm_dtype *dtype) {
    int leader = -1;
    for (int k = 0; k < op->arity; k++) {
        if (!inputs[k] || inputs[k]->dtype == OPM_NUMBER || !op->inputs[k].has_op_dtype)
            continue;
        if (leader < 0)
            leader = k;
        else if (inputs[k]->dtype != inputs[leader]->dtype)
            return OPM_FAIL(OPM_ERROR_DTYPE, op, "%s is %s but %s is %s; inputs must share a dtype",
                            op->inputs[leader].name, opm_dtype_name(inputs[leader]->dtype),
                            op->inputs[k].name, opm_dtype_name(inputs[k]->dtype));
    }
    *dtype = leader < 0 ? dtype_of_numbers(op, inputs, output) : inputs[leader]->dtype;
    if (!op->variants[*dtype])
        return OPM_FAIL(OPM_ERROR_DTYPE, op, "it does not take %s; its dtypes are %s",
                        opm_dtype_name(*dtype), opmi_dtypes_text(op->dtypes).chars);
    return OPM_OK;
}

static opm_status match_output(const opm_op *op, opm_dtype wanted, const opm_variant **variant) {
    uint32_t offered = 0;
    for (const opm_variant *next = *variant;; next++) {
        offered |= 1U << next->output_dtype;
        if (next->output_dtype == wanted) {
            *variant = next;
            return OPM_OK;
        }
        if (!next->has_next)
            break;
    }
    if (offered == 1U << OPM_BOOL) {
        if (wanted == (*variant)->dtype)
            return OPM_OK;
        offered |= 1U << (*variant)->dtype;
    }
    return OPM_FAIL(OPM_ERROR_DTYPE, op, "the output is %s; for %s inputs it must be %s%s",
                    opm_dtype_name(wanted), opm_dtype_name((*variant)->dtype),
                    offered & (offered - 1) ? "one of " : "", opmi_dtypes_text(offered).chars);
}

opm_status opmi_find_variant(const opm_op *op, const opm_tensor *const *inputs,
                             const opm_tensor *output, const opm_variant **variant) {
    opm_dtype dtype = OPM_F64;
    OPM_TRY(find_dtype(op, inputs, output, &dtype));
    *variant = op->variants[dtype];
    for (int k = 0; k < op->arity; k++) {
        const opm_dtype wanted = (*variant)->input_dtypes[k];
        if (inputs[k] && inputs[k]->dtype != wanted && inputs[k]->dtype != OPM_NUMBER)
            return OPM_FAIL(OPM_ERROR_DTYPE, op, "%s is %s; it must be %s", op->inputs[k].name,
                            opm_dtype_name(inputs[k]->dtype), opm_dtype_name(wanted));
    }
    return output ? match_output(op, output->dtype, variant) : OPM_OK;
}

static opm_status convert(const opm_op *op, const opm_param *param, opm_number number,
                          opm_dtype dtype, opm_value *value) {
    if (opmi_convert_number(number, dtype, value))
        return OPM_OK;
    return OPM_FAIL(OPM_ERROR_ARGUMENT, op, "%s is %s, which %s cannot hold", param->name,
                    opmi_number_text(number).chars, opm_dtype_name(dtype));
}

/* An infinite default means "no limit", which for an integer is its dtype's own. */
static opm_number default_of(const opm_param *param, opm_dtype op_dtype, opm_dtype dtype) {
    const opm_number value = param->default_value;
    if (param->default_kind != OPM_DEFAULT_VALUE)
        return param->default_kind == OPM_DEFAULT_DTYPE_MIN ? opmi_dtypes[op_dtype].min
                                                            : opmi_dtypes[op_dtype].max;
    if (value.dtype == OPM_F64 && isinf(value.as.f) && !opmi_is_float(dtype))
        return value.as.f < 0 ? opmi_dtypes[dtype].min : opmi_dtypes[dtype].max;
    return value;
}

static opm_status bind_extra(opmi_call *call, int index, opm_number number) {
    const opm_param *param = &call->op->extras[index];
    const opm_dtype dtype = call->variant->extra_dtypes[index];
    if (opmi_convert_extra(param, dtype, &number, &call->args[index]))
        return OPM_OK;
    OPM_TRY(convert(call->op, param, number, dtype, &call->args[index]));
    return OPM_FAIL(OPM_ERROR_ARGUMENT, call->op, "%s is %s; it must be from %s to %s", param->name,
                    opmi_number_text(number).chars, opmi_number_text(opm_float(param->min)).chars,
                    opmi_number_text(opm_float(param->max)).chars);
}

opm_status opmi_bind_extras(opmi_call *call, const opm_options *options) {
    const opm_op *op = call->op;
    if (options->extra_count < 0 || (options->extra_count && (!options->extra || options->numbers)))
        return OPM_FAIL(OPM_ERROR_ARGUMENT, op,
                        "extra_count is %d, which needs `extra` and no `numbers`",
                        options->extra_count);
    for (int k = 0; k < op->extra_count; k++) {
        const opm_param *param = &op->extras[k];
        opm_number number;
        if (options->numbers && options->numbers[k])
            number = *options->numbers[k];
        else if (param->slot < options->extra_count)
            number = opm_float(options->extra[param->slot]);
        else if (param->default_kind != OPM_REQUIRED)
            number = default_of(param, call->variant->dtype, call->variant->extra_dtypes[k]);
        else
            return OPM_FAIL(OPM_ERROR_ARGUMENT, op, "%s (slot %d) is missing, and has no default",
                            param->name, param->slot);
        OPM_TRY(bind_extra(call, k, number));
    }
    return OPM_OK;
}

opm_status opmi_bind_inputs(opmi_call *call, const opm_tensor *const *inputs, opm_value *scalars) {
    for (int k = 0; k < call->op->arity; k++) {
        if (inputs[k] && inputs[k]->dtype != OPM_NUMBER) {
            call->inputs[k] = inputs[k]->data;
            continue;
        }
        const opm_param *param = &call->op->inputs[k];
        const opm_dtype dtype = call->variant->input_dtypes[k];
        const opm_number number =
            inputs[k] ? *(const opm_number *)inputs[k]->data : default_of(param, dtype, dtype);
        OPM_TRY(convert(call->op, param, number, dtype, &scalars[k]));
        call->inputs[k] = (const char *)&scalars[k];
    }
    return OPM_OK;
}

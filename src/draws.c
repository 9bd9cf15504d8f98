#include "draws.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "overlap.h"
#include "shape.h"

/* A table is a list, with any number of leading axes of length 1. */
static opm_status find_list(const opm_op *op, const char *name, const opm_tensor *table,
                            opmi_grid *list, size_t *count) {
    int64_t strides[OPM_MAX_RANK];
    opmi_span span;
    bool is_list = table && table->rank > 0;
    for (int axis = 0; is_list && axis < table->rank - 1; axis++)
        is_list = table->shape[axis] == 1;
    if (!is_list)
        return OPM_FAIL(OPM_ERROR_SHAPE, op, "%s must have one axis", name);
    OPM_TRY(opmi_find_span(op, name, table, &span));
    opmi_strides_of(table, strides);
    *count = (size_t)table->shape[table->rank - 1];
    const ptrdiff_t stride = *count > 1 ? (ptrdiff_t)strides[table->rank - 1] : 0;
    *list = (opmi_grid){table->data, 0, stride * (ptrdiff_t)opmi_dtypes[table->dtype].size};
    return OPM_OK;
}

/* False unless the weights are finite, none is negative, and some is positive. */
static bool add_up(double *shares, const opmi_grid *weights, opm_dtype dtype, size_t count) {
    double largest = 0;
    for (size_t k = 0; k < count; k++) {
        opm_value weight;
        memcpy(&weight, weights->data + (ptrdiff_t)k * weights->column_stride,
               opmi_dtypes[dtype].size);
        shares[k] = dtype == OPM_F32 ? weight.f32 : weight.f64;
        if (!(shares[k] >= 0 && shares[k] < INFINITY))
            return false;
        largest = shares[k] > largest ? shares[k] : largest;
    }
    /* Scaled exactly, so that the sum neither overflows nor is subnormal. */
    const int exponent = largest > 0 ? ilogb(largest) : 0;
    double total = 0;
    for (size_t k = 0; k < count; k++)
        shares[k] = total += ldexp(shares[k], -exponent);
    return total > 0;
}

opm_status opmi_read_tables(const opmi_call *call, const opm_tensor *const *inputs, int input_count,
                            opmi_tables *tables) {
    const opm_op *op = call->op;
    const opm_step *step = call->variant->steps;
    int values = -1;
    int weights = -1;
    *tables = (opmi_tables){0, NULL, NULL};
    for (int k = 0; k < step->in_count; k++) {
        const opm_operand *operand = opmi_operand_of(call, step->in[k]);
        values = operand->source == OPM_FROM_CHOICE ? operand->arg : values;
    }
    for (int k = 0; k < op->arity; k++)
        weights = op->inputs[k].table && k != values ? k : weights;
    if (values < 0 || weights < 0)
        return OPM_OK;

    const char *values_name = op->inputs[values].name;
    const char *weights_name = op->inputs[weights].name;
    opmi_grid value_list;
    opmi_grid weight_list;
    size_t weight_count = 0;
    OPM_TRY(find_list(op, values_name, values < input_count ? inputs[values] : NULL, &value_list,
                      &tables->count));
    OPM_TRY(find_list(op, weights_name, weights < input_count ? inputs[weights] : NULL,
                      &weight_list, &weight_count));
    if (weight_count != tables->count || weight_count == 0)
        return OPM_FAIL(OPM_ERROR_SHAPE, op,
                        "%s has %zu elements and %s has %zu; they need as many, and at least one",
                        values_name, tables->count, weights_name, weight_count);

    const size_t size = call->variant->input_sizes[values];
    double *shares = calloc(weight_count, sizeof(double) + sizeof(opm_value));
    if (!shares)
        return OPM_FAIL(OPM_ERROR_MEMORY, op, "out of memory for a copy of %s", weights_name);
    if (!add_up(shares, &weight_list, call->variant->input_dtypes[weights], weight_count)) {
        free(shares);
        return OPM_FAIL(OPM_ERROR_ARGUMENT, op,
                        "%s must be finite and not negative, and must not sum to 0", weights_name);
    }
    tables->shares = shares;
    tables->values = (char *)(shares + weight_count);
    opmi_support_of(call)->copy(&(opmi_grid){tables->values, 0, (ptrdiff_t)size}, &value_list, 1,
                                weight_count, size);
    return OPM_OK;
}

/* A binary search for each draw, all in step, so that their loads overlap. */
static void choose(const opmi_call *call, opmi_draws draws, size_t size, size_t count, char *to) {
    enum { TOGETHER = 256 };
    const opmi_tables *tables = call->tables;
    const double total = tables->shares[tables->count - 1];
    double marks[TOGETHER];
    size_t found[TOGETHER];
    for (size_t first = 0; first < count; first += TOGETHER, draws.position += TOGETHER) {
        const size_t run = count - first < TOGETHER ? count - first : TOGETHER;
        opmi_support_of(call)->uniform((char *)marks, run, &draws, OPM_F64);
        memset(found, 0, run * sizeof *found);
        for (size_t left = tables->count; left > 1; left -= left / 2) {
            for (size_t k = 0; k < run; k++)
                found[k] +=
                    (tables->shares[found[k] + left / 2 - 1] <= marks[k] * total) * (left / 2);
        }
        for (size_t k = 0; k < run; k++)
            memcpy(to + (first + k) * size, tables->values + found[k] * size, size);
    }
}

void opmi_draw(const opmi_call *call, const opm_operand *draw, const opm_value *limit,
               uint64_t index, size_t count, char *to) {
    const opmi_support *support = opmi_support_of(call);
    const opmi_draws draws = {call->rng.seed, call->rng.offset + index, draw->number,
                              call->attempt};
    if (draw->source == OPM_FROM_CHANCE || draw->source == OPM_FROM_ODDS)
        support->chance(to, count, &draws, draw->term,
                        draw->term == OPM_F32 ? limit->f32 : limit->f64);
    else if (draw->source == OPM_FROM_CHOICE)
        choose(call, draws, draw->size, count, to);
    else
        (draw->source == OPM_FROM_NORMAL ? support->normal : support->uniform)(to, count, &draws,
                                                                               draw->dtype);
}

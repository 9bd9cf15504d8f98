/* One call of the C API, made up from a fuzzer's choices. */
#ifndef OPMILL_FUZZ_SCENARIO_H
#define OPMILL_FUZZ_SCENARIO_H

#include "arrays.h"

/* The places of a call's arrays. The inputs come first; the outputs are one result, or gradients.
 */
enum { DZ = OPM_MAX_INPUTS, RESULT, OUTPUTS, ARRAY_COUNT = OUTPUTS + OPM_MAX_INPUTS };

typedef enum entry { FORWARD, BACKWARD, ALL_PAIRS } entry;

typedef enum palette { SIGNED, POSITIVE, FRACTIONS, MOSTLY_ZERO, ANY_BITS } palette;

/* What is wrong with one descriptor. */
typedef enum flaw { NO_FLAW, BAD_RANK, BAD_DTYPE, BAD_EXTENT, BAD_STRIDE, NO_SHAPE, NO_DATA } flaw;

typedef struct scenario {
    const opm_op *op;
    entry entry;
    int input_count;
    array arrays[ARRAY_COUNT];
    palette palette;
    bool is_huge; /* no memory could hold a copy of its arrays */
    bool is_tame; /* its values are small, so another order of adding changes little */
    int threads;

    flaw flaw;
    int flawed_array;
    int flawed_axis;
    int64_t flawed_value;

    int extra_count;
    double extras[OPM_MAX_EXTRAS];
    bool has_numbers;
    opm_number numbers[OPM_MAX_EXTRAS];
    bool has_axes;
    bool keepdims;
    int axis_count;
    int axes[OPM_MAX_RANK];
    bool has_rng;
    opm_rng rng;
    bool has_chunk;
    int64_t whole_shape[OPM_MAX_RANK];
    int64_t start[OPM_MAX_RANK];
} scenario;

/* Its arrays have no blocks yet. */
void make_up(scenario *self, choices *from);

static inline opm_tensor tensor_of(const array *self) {
    if (self->dtype == OPM_NUMBER)
        return opm_scalar((opm_number *)&self->number);
    return (opm_tensor){self->block ? self->block + self->first : NULL, self->dtype, self->rank,
                        self->shape, self->states_strides ? self->strides : NULL};
}

static inline opm_axes axes_of(const scenario *self) {
    return (opm_axes){self->has_axes ? self->axes : NULL, self->axis_count, self->keepdims};
}

#endif

/* The values of a formula's draws. */
#ifndef OPMILL_SRC_DRAWS_H
#define OPMILL_SRC_DRAWS_H

#include "call.h"

/* A copy of a call's tables, so that the output may overlap them. */
typedef struct opmi_tables {
    size_t count;
    double *shares; /* the running sum of the weights; the one allocation, NULL if there is none */
    char *values;
} opmi_tables;

/* Checks and copies the tables, if the op has any. The caller frees tables->shares. */
opm_status opmi_read_tables(const opmi_call *call, const opm_tensor *const *inputs, int input_count,
                            opmi_tables *tables);

/* Writes `count` values of a draw, for the elements from logical index `index` on. */
void opmi_draw(const opmi_call *call, const opm_operand *draw, const opm_value *limit,
               uint64_t index, size_t count, char *to);

#endif

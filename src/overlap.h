/* Which bytes a tensor covers, and whether two tensors share any. */
#ifndef OPMILL_SRC_OVERLAP_H
#define OPMILL_SRC_OVERLAP_H

#include "status.h"

/* The addresses from a tensor's lowest byte to just past its highest; both 0 if it is empty. */
typedef struct opmi_span {
    uintptr_t start;
    uintptr_t end;
} opmi_span;

static inline bool opmi_spans_meet(opmi_span a, opmi_span b) {
    return a.start < b.end && b.start < a.end;
}

/* Refuses a tensor with elements but no data, or one that reaches outside the address space. */
opm_status opmi_find_span(const opm_op *op, const char *name, const opm_tensor *tensor,
                          opmi_span *span);

/* Refuses an output, with a valid span, in which two indices share an element. */
opm_status opmi_check_distinct(const opm_op *op, const opm_tensor *output);

#endif

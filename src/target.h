/* The target that calls run on. */
#ifndef OPMILL_SRC_TARGET_H
#define OPMILL_SRC_TARGET_H

#include <stdatomic.h>

#include "vector/support.h"

/* An index in OPM_EACH_TARGET; negative until one is chosen. */
extern atomic_int opmi_chosen_target;

extern const opmi_support opmi_supports[OPM_TARGET_COUNT];

opm_status opmi_choose_target(const opm_op *op, int *target);

static inline opm_status opmi_current_target(const opm_op *op, int *target) {
    *target = atomic_load_explicit(&opmi_chosen_target, memory_order_relaxed);
    return *target >= 0 ? OPM_OK : opmi_choose_target(op, target);
}

#endif

/* A bound call on tensors of any layout. */
#ifndef OPMILL_SRC_GENERAL_CALL_H
#define OPMILL_SRC_GENERAL_CALL_H

#include "call.h"
#include "shape.h"

/* Checks the memory that the tensors name, and runs the call. `whole_count` receives the number of
 * elements in the whole of which the space may be a chunk. */
opm_status opmi_run_general(opmi_call *call, const opm_tensor *const *inputs,
                            const opm_tensor *output, const opmi_space *space,
                            const opm_chunk *chunk, int64_t *whole_count);

#endif

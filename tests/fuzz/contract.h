/* What every call of the C API promises, whatever its arguments. */
#ifndef OPMILL_FUZZ_CONTRACT_H
#define OPMILL_FUZZ_CONTRACT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Makes the call that the bytes describe, and gives report_failure any promise that it breaks.
 * True if the call was accepted. */
bool check_contract(const uint8_t *bytes, size_t size);

#endif

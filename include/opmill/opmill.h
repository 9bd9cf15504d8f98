/* opmill: SIMD kernels generated from op specs. docs/c-api.md is the manual. */
#ifndef OPMILL_OPMILL_H
#define OPMILL_OPMILL_H

#include <opmill/core.h>
#include <opmill/ops.h>

#endif

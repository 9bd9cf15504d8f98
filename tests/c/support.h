/* What the C tests share: cmocka, and the harness of the generated vectors. */
#ifndef OPMILL_TESTS_SUPPORT_H
#define OPMILL_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "harness.h"

#define assert_ok(call)                       \
    do {                                      \
        if ((call) != OPM_OK)                 \
            fail_msg("%s", opm_last_error()); \
    } while (0)

#define SHAPE(...) \
    COUNT_OF(((int64_t[]){__VA_ARGS__})), (const int64_t[]) { __VA_ARGS__ }
#define F32(data, ...) (&(opm_tensor){data, OPM_F32, SHAPE(__VA_ARGS__), NULL})
#define ALONG(axis) (&(opm_axes){(const int[]){axis}, 1, false})

#endif

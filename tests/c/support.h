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

#endif

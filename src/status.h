/* Reporting a failure. */
#ifndef OPMILL_SRC_STATUS_H
#define OPMILL_SRC_STATUS_H

#include <opmill/core.h>

/* Sets this thread's message, led by the op's name if there is an op. */
__attribute__((cold, format(printf, 2, 3))) void opmi_set_error(const opm_op *op,
                                                                const char *format, ...);

/* Sets the message and yields `status`. A macro, so that analysers see that it is not OPM_OK. */
#define OPM_FAIL(status, op, ...) (opmi_set_error(op, __VA_ARGS__), status)

#define OPM_TRY(call)                             \
    do {                                          \
        const opm_status tried = (call);          \
        if (__builtin_expect(tried != OPM_OK, 0)) \
            return tried;                         \
    } while (0)

/* A piece of a message, returned by value so that it can be an argument of OPM_FAIL. */
typedef struct opmi_text {
    char chars[256];
} opmi_text;

/* Adds to `text`, cutting what does not fit. */
__attribute__((format(printf, 2, 3))) void opmi_append(opmi_text *text, const char *format, ...);

#endif

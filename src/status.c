#include "status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char message[768];

const char *opm_last_error(void) { return message; }

const char *opm_version(void) { return OPM_VERSION; }

static void append(char *text, size_t capacity, const char *format, va_list values) {
    const size_t used = strlen(text);
    (void)vsnprintf(text + used, capacity - used, format, values);
}

void opmi_set_error(const opm_op *op, const char *format, ...) {
    (void)snprintf(message, sizeof message, "%s%s", op ? op->name : "", op ? ": " : "");
    va_list values;
    va_start(values, format);
    append(message, sizeof message, format, values);
    va_end(values);
}

void opmi_append(opmi_text *text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    append(text->chars, sizeof text->chars, format, values);
    va_end(values);
}

#include "harness.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

void fail_test(const char *format, ...) {
    char message[1024];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    report_failure(message);
}

void require_ok(opm_status status) {
    if (status != OPM_OK)
        report_failure(opm_last_error());
}

bool use_target(size_t index) {
    require_ok(opm_set_target(opm_target_at(index)));
    return opm_target_at(index) != NULL;
}

double value_of(opm_dtype dtype, uint64_t bits) {
    const int width = 8 * (int)opm_dtype_size(dtype);
    const int fraction_bits = (const int[]){10, 7, 23, 52}[dtype - OPM_F16];
    const int bias = (1 << (width - 2 - fraction_bits)) - 1;
    const uint64_t one = (uint64_t)1 << fraction_bits;
    const uint64_t fraction = bits & (one - 1);
    const int exponent = (int)(bits >> fraction_bits) & (2 * bias + 1);
    double size = ldexp((double)(fraction + (exponent ? one : 0)),
                        (exponent ? exponent : 1) - bias - fraction_bits);
    if (exponent == 2 * bias + 1)
        size = fraction ? NAN : INFINITY;
    return bits >> (width - 1) ? -size : size;
}

#include "harness.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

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

static size_t page_bytes(void) { return (size_t)sysconf(_SC_PAGESIZE); }

guarded guarded_memory(size_t least_bytes) {
    const size_t page = page_bytes();
    const size_t bytes = (least_bytes / page + 1) * page;
    char *whole = mmap(NULL, bytes + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (whole == MAP_FAILED || mprotect(whole + page, bytes, PROT_READ | PROT_WRITE) != 0)
        fail_test("cannot map %zu bytes between guard pages", bytes);
    return (guarded){whole + page, whole + page + bytes};
}

void release_guarded(guarded memory) {
    munmap(memory.start - page_bytes(), (size_t)(memory.end - memory.start) + 2 * page_bytes());
}

/* SplitMix64. */
uint64_t next_bits(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

uint64_t bits_at(const void *array, opm_dtype dtype, size_t index) {
    const size_t size = opm_dtype_size(dtype);
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } value;
    memcpy(&value, (const char *)array + index * size, size);
    if (size <= 2)
        return size == 1 ? value.u8 : value.u16;
    return size == 4 ? value.u32 : value.u64;
}

bool is_nan(opm_dtype dtype, uint64_t bits) {
    switch (dtype) {
    case OPM_F16:
        return (bits & 0x7fff) > 0x7c00;
    case OPM_BF16:
        return (bits & 0x7fff) > 0x7f80;
    case OPM_F32:
        return (bits & 0x7fffffff) > 0x7f800000;
    case OPM_F64:
        return (bits & INT64_MAX) > 0x7ff0000000000000;
    default:
        return false;
    }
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

/* Elements as plain bits, whatever the byte order. */
#ifndef OPMILL_RUNNER_BITS_H
#define OPMILL_RUNNER_BITS_H

#include <string.h>

#include <opmill/core.h>

/* SplitMix64. */
static inline uint64_t next_bits(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

/* An element's bits, in the low end. */
static inline uint64_t bits_at(const void *array, opm_dtype dtype, size_t index) {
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

static inline bool is_nan(opm_dtype dtype, uint64_t bits) {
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

#endif

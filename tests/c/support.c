#include "support.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

bool use_target(size_t index) {
    assert_ok(opm_set_target(opm_target_at(index)));
    return opm_target_at(index) != NULL;
}

static size_t page_bytes(void) { return (size_t)sysconf(_SC_PAGESIZE); }

guarded guarded_memory(size_t least_bytes) {
    const size_t page = page_bytes();
    const size_t bytes = (least_bytes / page + 1) * page;
    char *whole = mmap(NULL, bytes + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_int_equal(mprotect(whole + page, bytes, PROT_READ | PROT_WRITE), 0);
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

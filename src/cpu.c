#include "cpu.h"

#include <stdatomic.h>
#include <unistd.h>

/* What each target needs of the CPU. A generated tree may have only some of the targets. */
enum { LEVEL_simd128, LEVEL_neon = LEVEL_simd128, LEVEL_avx2, LEVEL_avx512 };
#define LEVEL_OF(unused, target) LEVEL_##target,

#ifdef __x86_64__
#include <cpuid.h>

static bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

/* The OS must save the wide registers too, which xgetbv tells. */
static int cpu_level(void) {
    unsigned eax = 0;
    unsigned ebx = 0;
    unsigned ecx = 0;
    unsigned edx = 0;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) ||
        !has_all(ecx, bit_OSXSAVE | bit_AVX | bit_FMA | bit_F16C | bit_SSE4_2 | bit_POPCNT) ||
        !__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx))
        return LEVEL_simd128;
    unsigned saved = 0;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
    if (!has_all(saved, 0x06) || !has_all(ebx, bit_AVX2 | bit_BMI | bit_BMI2))
        return LEVEL_simd128;
    const unsigned avx512 = bit_AVX512F | bit_AVX512BW | bit_AVX512CD | bit_AVX512DQ | bit_AVX512VL;
    return has_all(saved, 0xe6) && has_all(ebx, avx512) ? LEVEL_avx512 : LEVEL_avx2;
}
#else
static int cpu_level(void) { return LEVEL_neon; }
#endif

bool opmi_cpu_runs(int target) {
    /* cpuid takes microseconds in a virtual machine. */
    static atomic_int best = -1;
    if (best < 0)
        best = cpu_level();
    return (const int[]){OPM_EACH_TARGET(LEVEL_OF, )}[target] <= best;
}

size_t opmi_cpu_cache_bytes(void) {
    /* A server's last level is shared by many cores, or split among them, so cap what it claims. */
    enum { MOST = 32 << 20 };
    static atomic_size_t known;
    if (!known) {
        long bytes = 0;
#ifdef _SC_LEVEL3_CACHE_SIZE
        bytes = sysconf(_SC_LEVEL3_CACHE_SIZE);
#endif
        known = bytes > 0 && bytes < MOST ? (size_t)bytes : MOST;
    }
    return known;
}

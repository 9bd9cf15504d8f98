/* Half precision to and from f32, for kernels that work only in f32. */
#include <opmill/simd/simd.h>

#include "support.h"

enum { LANES = V_LANES(32) };

V_INLINE vu8 widened(vu8 halves, opm_dtype dtype) {
    return (vu8)(dtype == OPM_F16 ? v_convert_f16_f32((vu16)halves)
                                  : v_convert_bf16_f32((vu16)halves));
}

V_INLINE vu8 narrowed(vu8 floats, opm_dtype dtype) {
    return (vu8)(dtype == OPM_F16 ? v_convert_f32_f16((vf32)floats)
                                  : v_convert_f32_bf16((vf32)floats));
}

/* Backwards, so that in place no half is overwritten before it is read. */
void V_SYMBOL(opmi_from_half)(char *to, const char *from, size_t count, opm_dtype dtype) {
    const size_t odd = count % LANES;
    size_t at = count - odd;
    if (odd)
        v_store_first(to + at * 4, widened(v_load_first(from + at * 2, odd * 2), dtype), odd * 4);
    for (; at > 0; at -= LANES)
        v_store(to + (at - LANES) * 4,
                widened(v_load_part(from + (at - LANES) * 2, V_BYTES / 2), dtype));
    v_leave();
}

void V_SYMBOL(opmi_to_half)(char *to, const char *from, size_t count, opm_dtype dtype) {
    size_t at = 0;
    for (; at + LANES <= count; at += LANES)
        v_store_part(to + at * 2, narrowed(v_load(from + at * 4), dtype), V_BYTES / 2);
    if (at < count)
        v_store_first(to + at * 2, narrowed(v_load_first(from + at * 4, (count - at) * 4), dtype),
                      (count - at) * 2);
    v_leave();
}

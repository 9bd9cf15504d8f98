/* Random draws. A draw is a binary fraction of 16-bit digits, and each digit has a Philox stream
 * of its own, so that a comparison with a draw nearly always needs only the first.
 */
#include <opmill/math/erfinv.h>

#include "philox.h"
#include "support.h"

enum {
    DIGITS_PER_BLOCK = 8,
    DIGITS_PER_DRAW = 4,
    GROUP = DIGITS_PER_BLOCK * V_LANES(64),
    INTERLEAVED = V_BYTES == 64 ? 4 : 2,
    RUN = 1024,
};

/* Room for a run that starts inside a block and is made in whole groups. */
typedef struct digit_buffer {
    _Alignas(V_BYTES) uint16_t digits[RUN + (INTERLEAVED + 1) * GROUP];
} digit_buffer;

V_INLINE void make_groups(uint16_t *to, int groups, uint64_t seed, uint64_t block,
                          uint64_t stream) {
    philox_words state[INTERLEAVED];
    const vu64 first = v_splat_u64(block) + v_iota_u64();
#pragma GCC unroll 8
    for (int k = 0; k < groups; k++)
        state[k] = (philox_words){{first + k * V_LANES(64), v_splat_u64(block >> 32),
                                   v_splat_u64(stream), v_splat_u64(stream >> 32)}};
    philox(state, groups, seed);
#pragma GCC unroll 8
    for (int k = 0; k < groups; k++, to += GROUP) {
        const vu64 *word = state[k].word;
        const vu64 front = (word[0] & UINT32_MAX) | word[1] << 32;
        const vu64 back = (word[2] & UINT32_MAX) | word[3] << 32;
        v_store(to, (vu8)v_digits_u16(v_zip_low_u64(front, back)));
        v_store(to + GROUP / 2, (vu8)v_digits_u16(v_zip_high_u64(front, back)));
    }
}

V_CALLED void make_many_groups(uint16_t *to, size_t groups, uint64_t seed, uint64_t block,
                               uint64_t stream) {
    for (size_t group = 0; group < groups; group += INTERLEAVED)
        make_groups(to + group * GROUP, INTERLEAVED, seed, block + group * V_LANES(64), stream);
}

V_CALLED void make_one_group(uint16_t *to, uint64_t seed, uint64_t block, uint64_t stream) {
    make_groups(to, 1, seed, block, stream);
}

/* Digit `digit` of the `count` draws from `position` on. */
V_INLINE const uint16_t *make_digits(digit_buffer *buffer, const opmi_draws *draws,
                                     uint64_t position, size_t count, uint32_t digit) {
    const size_t skipped = position % DIGITS_PER_BLOCK;
    const size_t groups = (skipped + count + GROUP - 1) / GROUP;
    const uint64_t block = position / DIGITS_PER_BLOCK;
    const uint64_t stream =
        (uint64_t)draws->attempt << 32 | (draws->number * DIGITS_PER_DRAW + digit);
    const size_t together = groups % INTERLEAVED == 1 ? groups - 1 : groups;
    if (together)
        make_many_groups(buffer->digits, together, draws->seed, block, stream);
    if (together < groups)
        make_one_group(buffer->digits + together * GROUP, draws->seed,
                       block + together * V_LANES(64), stream);
    /* Lanes past the run are worked on too, and should not be whatever the stack held. */
    v_store(buffer->digits + groups * GROUP, v_splat_u8(1));
    return buffer->digits + skipped;
}

/* A run ends with a block. It also stops where the counter's low word would carry, so that its high
 * word is a constant. */
V_INLINE size_t run_length(uint64_t position, size_t left) {
    const uint64_t span = (uint64_t)DIGITS_PER_BLOCK << 32;
    const uint64_t before_carry = span - position % span;
    const size_t whole = RUN - position % DIGITS_PER_BLOCK;
    const size_t most = before_carry < whole ? (size_t)before_carry : whole;
    return left < most ? left : most;
}

V_INLINE vu32 load_digits_32(const uint16_t *digits) {
    return v_convert_u16_u32((vu16)v_load_part(digits, V_BYTES / 2));
}

V_INLINE vu64 load_digits_64(const uint16_t *digits) {
    return v_convert_u16_u64((vu16)v_load_part(digits, V_BYTES / 4));
}

V_INLINE vu8 uniform_lanes(const uint16_t *const *digits, size_t at, size_t size) {
    if (size == sizeof(float)) {
        const vu32 bits = load_digits_32(digits[0] + at) << 8 | load_digits_32(digits[1] + at) >> 8;
        return (vu8)(v_convert_i32_f32(bits) * 0x1p-24F);
    }
    const vu64 bits = load_digits_64(digits[0] + at) << 37 | load_digits_64(digits[1] + at) << 21 |
                      load_digits_64(digits[2] + at) << 5 | load_digits_64(digits[3] + at) >> 11;
    return (vu8)(v_convert_i64_f64(bits) * 0x1p-53);
}

/* The middle of the draw's cell, moved to (-1, 1), is exact; erfinv makes it normal. */
#define NORMAL_LANES(N, cell, root_two)                                                       \
    V_INLINE vf##N centred_f##N(vu8 uniform) {                                                \
        return v_fma_f##N((vf##N)uniform, v_splat_f##N(2), v_splat_f##N((cell)-1));           \
    }                                                                                         \
    V_INLINE vu8 depth_f##N(vu8 uniform) {                                                    \
        return (vu8)v_erfinv_depth_f##N(centred_f##N(uniform));                               \
    }                                                                                         \
    V_INLINE vu8 normal_f##N(vu8 uniform, vu8 depth) {                                        \
        return (vu8)(v_erfinv_inside_f##N(centred_f##N(uniform), (vf##N)depth) * (root_two)); \
    }
NORMAL_LANES(32, 0x1p-24F, 0x1.6a09e6p0F)
NORMAL_LANES(64, 0x1p-53, 0x1.6a09e667f3bcdp0)

/* f32 draws are too coarse for the far tails, so those whose first digit is the lowest or highest
 * are made again in f64. */
V_COLD void refine_tails(char *values, const uint16_t *digits, size_t count, opmi_draws draws) {
    for (size_t at = 0; at < count; at++, draws.position++) {
        double precise = 0;
        if (digits[at] != 0 && digits[at] != UINT16_MAX)
            continue;
        V_SYMBOL(opmi_normal)((char *)&precise, 1, &draws, OPM_F64);
        const float rounded = (float)precise;
        memcpy(values + at * sizeof rounded, &rounded, sizeof rounded);
    }
}

V_INLINE bool has_tails(const uint16_t *digits, size_t count) {
    m16 found = m_first_16(0);
    for (size_t at = 0; at < count; at += V_LANES(16))
        found = m_or_16(found, v_less_u16((vu16)v_load(digits + at) + 1, v_splat_u16(2)));
    return m_any_16(found);
}

V_INLINE void write_uniform(char *to, const uint16_t *const *digits, size_t count, size_t size) {
    const size_t lanes = V_BYTES / size;
    size_t at = 0;
    for (; at + lanes <= count; at += lanes)
        v_store(to + at * size, uniform_lanes(digits, at, size));
    if (at < count)
        v_store_first(to + at * size, uniform_lanes(digits, at, size), (count - at) * size);
}

/* In three loops, as one would be too long for the CPU to overlap its turns. */
V_INLINE void write_normal(char *to, const uint16_t *const *digits, size_t count, size_t size) {
    const size_t lanes = V_BYTES / size;
    vu8 uniform[4 * V_STAGED_REGISTERS];
    vu8 depth[4 * V_STAGED_REGISTERS];
    for (size_t first = 0, end; first < count; first = end) {
        end = v_live(count, first + sizeof depth / size);
        for (size_t at = first, k = 0; at < end; at += lanes, k++)
            uniform[k] = uniform_lanes(digits, at, size);
        for (size_t at = first, k = 0; at < end; at += lanes, k++)
            depth[k] = size == 4 ? depth_f32(uniform[k]) : depth_f64(uniform[k]);
        for (size_t at = first, k = 0; at < end; at += lanes, k++)
            v_store_first(to + at * size,
                          size == 4 ? normal_f32(uniform[k], depth[k])
                                    : normal_f64(uniform[k], depth[k]),
                          v_live(end - at, lanes) * size);
    }
}

V_INLINE void write_draws(char *to, size_t count, opmi_draws draws, size_t size, bool is_normal) {
    digit_buffer buffers[DIGITS_PER_DRAW];
    const uint16_t *digits[DIGITS_PER_DRAW];
    for (size_t run; count > 0; count -= run, draws.position += run, to += run * size) {
        run = run_length(draws.position, count);
        for (uint32_t digit = 0; digit < size / 2; digit++)
            digits[digit] = make_digits(&buffers[digit], &draws, draws.position, run, digit);
        if (!is_normal) {
            write_uniform(to, digits, run, size);
            continue;
        }
        write_normal(to, digits, run, size);
        if (size == 4 && V_RARELY(has_tails(digits[0], run)))
            refine_tails(to, digits[0], run, draws);
    }
}

void V_SYMBOL(opmi_uniform)(char *to, size_t count, const opmi_draws *draws, opm_dtype dtype) {
    if (dtype == OPM_F32)
        write_draws(to, count, *draws, sizeof(float), false);
    else
        write_draws(to, count, *draws, sizeof(double), false);
    v_leave();
}

void V_SYMBOL(opmi_normal)(char *to, size_t count, const opmi_draws *draws, opm_dtype dtype) {
    if (dtype == OPM_F32)
        write_draws(to, count, *draws, sizeof(float), true);
    else
        write_draws(to, count, *draws, sizeof(double), true);
    v_leave();
}

void V_SYMBOL(opmi_below)(char *to, const char *draws, const char *limits, size_t count,
                          opm_dtype dtype) {
    const size_t size = dtype == OPM_F32 ? 4 : 8;
    for (size_t at = 0, live; (live = v_live(count - at, V_BYTES / size)); at += live) {
        const vu8 draw = v_load_first(draws + at * size, live * size);
        const vu8 limit = v_load_first(limits + at * size, live * size);
        v_store_first(to + at,
                      size == 4 ? v_bools_32(v_less_f32((vf32)draw, (vf32)limit))
                                : v_bools_64(v_less_f64((vf64)draw, (vf64)limit)),
                      live);
    }
    v_leave();
}

/* Decides from the whole draw where its first digit equals the limit's. */
V_COLD void settle_ties(char *to, const uint16_t *digits, size_t count, opmi_draws draws,
                        opm_dtype dtype, double limit, uint16_t lead) {
    for (size_t first = 0; first < count; first += V_LANES(16)) {
        if (!m_any_16(v_equal_u16((vu16)v_load(digits + first), v_splat_u16(lead))))
            continue;
        for (size_t at = first; at < first + V_LANES(16) && at < count; at++) {
            if (digits[at] != lead)
                continue;
            const opmi_draws one = {draws.seed, draws.position + at, draws.number, draws.attempt};
            opm_value draw;
            V_SYMBOL(opmi_uniform)((char *)&draw, 1, &one, dtype);
            to[at] = (char)((dtype == OPM_F32 ? draw.f32 : draw.f64) < limit);
        }
    }
}

/* Compares a register of digits and another `gap` digits on, and notes any tie. */
V_INLINE vu8 below_lead(const uint16_t *digits, size_t gap, vu16 leads, m16 *tied) {
    const vu16 low = (vu16)v_load(digits);
    const vu16 high = (vu16)v_load(digits + gap);
    *tied = m_or_16(*tied, m_or_16(v_equal_u16(low, leads), v_equal_u16(high, leads)));
    return v_bools_8(m_pack_16(v_less_u16(low, leads), v_less_u16(high, leads)));
}

void V_SYMBOL(opmi_chance)(char *to, size_t count, const opmi_draws *draws, opm_dtype dtype,
                           double limit) {
    if (!(limit > 0 && limit < 1)) {
        memset(to, limit >= 1, count);
        return;
    }
    const uint16_t lead = (uint16_t)(limit * 0x1p16);
    const vu16 leads = v_splat_u16(lead);
    digit_buffer buffer;
    for (opmi_draws here = *draws; count > 0;) {
        const size_t run = run_length(here.position, count);
        const uint16_t *digits = make_digits(&buffer, &here, here.position, run, 0);
        m16 tied = m_first_16(0);
        size_t at = 0;
        for (; at + V_BYTES <= run; at += V_BYTES)
            v_store(to + at, below_lead(digits + at, V_LANES(16), leads, &tied));
        if (at < run) {
            const vu8 last =
                below_lead(digits + at, run - at > V_LANES(16) ? V_LANES(16) : 0, leads, &tied);
            /* A whole store where it may be, as the kernel's load would wait for a partial one. */
            if ((uintptr_t)(to + at) % V_BYTES == 0)
                v_store(to + at, last);
            else
                v_store_first(to + at, last, run - at);
        }
        if (V_RARELY(m_any_16(tied)))
            settle_ties(to, digits, run, here, dtype, limit, lead);
        to += run;
        here.position += run;
        count -= run;
    }
    v_leave();
}

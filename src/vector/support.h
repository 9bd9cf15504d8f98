/* The runtime's own vector routines. This folder is compiled once per target. */
#ifndef OPMILL_SRC_VECTOR_SUPPORT_H
#define OPMILL_SRC_VECTOR_SUPPORT_H

#include <opmill/kernel.h>

/* A two-dimensional view, with strides in bytes. */
typedef struct opmi_grid {
    char *data;
    ptrdiff_t row_stride;
    ptrdiff_t column_stride;
} opmi_grid;

/* Where in Philox's output a run of draws lies. docs/results.md gives the mapping. */
typedef struct opmi_draws {
    uint64_t seed;
    uint64_t position;
    uint32_t number; /* the draw's place in the formula */
    uint32_t attempt;
} opmi_draws;

/* Copies `rows` x `columns` elements of `size` bytes between views that do not overlap. */
typedef void opmi_copy_routine(const opmi_grid *to, const opmi_grid *from, size_t rows,
                               size_t columns, size_t size);
/* Fills a block of OPM_BLOCK_BYTES with one element. */
typedef void opmi_fill_routine(char *block, const char *element, size_t size);
/* Copies bytes past the cache, but for those that share a line with others. */
typedef void opmi_stream_routine(char *to, const char *from, size_t bytes);
/* Orders this thread's stores past the cache before whatever it stores next. */
typedef void opmi_fence_routine(void);
/* Writes `one` for each true byte and zero for each false, as elements of `size` bytes. */
typedef void opmi_expand_routine(char *to, const char *bools, size_t count, opm_value one,
                                 size_t size);
/* Writes first, first + step, and so on. */
typedef void opmi_count_routine(int64_t *to, size_t count, int64_t first, int64_t step);
/* Convert between f32 and the half-precision `dtype`. `to` may be `from`. */
typedef void opmi_from_half_routine(char *to, const char *from, size_t count, opm_dtype dtype);
typedef opmi_from_half_routine opmi_to_half_routine;
/* Adds dense rows of f32 or f64 `values` into f64 sums, where a stride of 0 gathers many into one.
 * For f64, each sum's rounding error is gathered `errors_at` bytes past it. */
typedef void opmi_add_up_routine(const opmi_grid *sums, size_t errors_at, const char *values,
                                 size_t rows, size_t columns, opm_dtype dtype);
/* Writes draws of dtype f32 or f64, in [0, 1). */
typedef void opmi_uniform_routine(char *to, size_t count, const opmi_draws *draws, opm_dtype dtype);
/* The same, from the standard normal distribution. */
typedef opmi_uniform_routine opmi_normal_routine;
/* Writes, as bools, whether each such draw is below `limit`. It may write on to the end of
 * the last cache line. */
typedef void opmi_chance_routine(char *to, size_t count, const opmi_draws *draws, opm_dtype dtype,
                                 double limit);
/* Writes, as bools, whether each of `draws` is below its limit. */
typedef void opmi_below_routine(char *to, const char *draws, const char *limits, size_t count,
                                opm_dtype dtype);
/* Widens in place what a columns kernel left in `total`'s terms' dtype. */
typedef void opmi_widen_routine(char *totals, size_t count, const opm_operand *total);
/* Combines `later` into `earlier`. Each lists the totals, and then their positions if any. */
typedef void opmi_merge_routine(char *const *earlier, char *const *later, size_t count,
                                const opm_operand *total);

#define OPM_EACH_ROUTINE(apply, target)                                                         \
    apply(copy, target) apply(fill, target) apply(stream, target) apply(fence, target)          \
        apply(expand, target) apply(count, target) apply(uniform, target) apply(normal, target) \
            apply(chance, target) apply(below, target) apply(from_half, target)                 \
                apply(to_half, target) apply(add_up, target) apply(widen, target)               \
                    apply(merge, target)

#define OPM_ROUTINE_FIELD(routine, unused) opmi_##routine##_routine *routine;
typedef struct opmi_support {
    OPM_EACH_ROUTINE(OPM_ROUTINE_FIELD, )
} opmi_support;

#define OPM_DECLARE_ROUTINE(routine, target) opmi_##routine##_routine opmi_##routine##_##target;
#define OPM_DECLARE_SUPPORT(unused, target) OPM_EACH_ROUTINE(OPM_DECLARE_ROUTINE, target)
OPM_EACH_TARGET(OPM_DECLARE_SUPPORT, )

#define OPM_LIST_ROUTINE(routine, target) opmi_##routine##_##target,
#define OPM_SUPPORT_FOR(unused, target) {OPM_EACH_ROUTINE(OPM_LIST_ROUTINE, target)},

#endif

/* The contract between generated code and the runtime. Programs do not need this header.
 *
 * An op in one dtype is a variant: a short list of steps over numbered operands. An elementwise op
 * is one map. Any other op alternates folds, which reduce each row, with maps over the row values
 * that they leave, and an along-axis op ends with a map over the elements. A costly value that
 * several of those passes read has a map of its own, and is kept for them.
 */
#ifndef OPMILL_KERNEL_H
#define OPMILL_KERNEL_H

#include <opmill/core.h>

/* The targets of this architecture, best first; codegen/flags.conf holds their flags. */
#if defined(OPM_EACH_TARGET)
/* A generated tree may have fewer. */
#elif defined(__x86_64__)
#define OPM_EACH_TARGET(apply, name) apply(name, avx512) apply(name, avx2) apply(name, simd128)
#elif defined(__aarch64__)
#define OPM_EACH_TARGET(apply, name) apply(name, neon) apply(name, simd128)
#else
#define OPM_EACH_TARGET(apply, name) apply(name, simd128)
#endif

#define OPM_TARGET_INDEX(unused, target) OPM_TARGET_##target,
enum { OPM_EACH_TARGET(OPM_TARGET_INDEX, ) OPM_TARGET_COUNT };

enum {
    /* A backward variant's inputs are the op's, then dz, then the forward result. */
    OPM_MAX_VARIANT_INPUTS = OPM_MAX_INPUTS + 2,
    OPM_MAX_STEP_INPUTS = 12,
    OPM_MAX_STEP_OUTPUTS = 8,
    OPM_MAX_OPERANDS = 48,
    OPM_MAX_KEPT = 4,
    /* The most that a map kernel reads of one input in one turn of its loop. */
    OPM_BLOCK_BYTES = 256,
    /* job->args holds the element count `n` here, after the extra args. */
    OPM_COUNT_ARG = OPM_MAX_EXTRAS,
    OPM_PANEL = 64,
    OPM_NO_OPERAND = 255
};

/* One element of any dtype. */
typedef union opm_value {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    float f32;
    double f64;
} opm_value;

/* What one kernel call works on. Elements within a row are contiguous.
 *
 * A map reads and writes `count` elements. If bit k of `repeats` is set, input k is one block of
 * OPM_BLOCK_BYTES that holds a single value. If bit k of `streams` is set, output k may be written
 * past the cache, and the caller ends with a fence. It may cut the elements into 2^strand_bits
 * strands and take them in turns, which draws more from memory than one stream does.
 *
 * A map that reads row values also has a `rows` kernel, which covers `rows` rows. A map from row
 * values to row values reads and writes whole registers, so it may go a register past the last.
 *
 * A fold reads `rows` rows of `count` elements. Its `rows` kernel leaves a total per row, in the
 * total's dtype; its `columns` kernel leaves one per column, in the terms' dtype, and may write a
 * register past the last. An input that is a row value holds one element per total, `row_stride`
 * apart for the `rows` kernel.
 *
 * A pairs kernel folds each of `rows` rows of input 0, whose elements are row_stride[1] bytes
 * apart, with each column of input 1, a dense panel of `count` by OPM_PANEL. It leaves a dense
 * array of totals in the terms' dtype, and may write three rows past the last.
 */
typedef struct opm_job {
    size_t count;
    size_t rows;
    unsigned repeats;
    uint8_t streams;
    uint8_t strand_bits;
    const opm_value *args;
    const char *in[OPM_MAX_STEP_INPUTS];
    char *out[OPM_MAX_STEP_OUTPUTS];
    ptrdiff_t row_stride[OPM_MAX_STEP_INPUTS]; /* in bytes */
    ptrdiff_t out_stride[OPM_MAX_INPUTS];
    ptrdiff_t ahead[OPM_MAX_STEP_INPUTS]; /* a costly kernel prefetches this far past each load */
} opm_job;

/* A job must suit every target's kernel: a pack runs another's for a target that it lacks. */
typedef void opm_kernel(const opm_job *job);

#define OPM_DECLARE_FOR(name, target) opm_kernel name##_##target;
#define OPM_LIST_FOR(name, target) name##_##target,
#define OPM_DECLARE_KERNEL(name) OPM_EACH_TARGET(OPM_DECLARE_FOR, name)
#define OPM_KERNELS(name) \
    { OPM_EACH_TARGET(OPM_LIST_FOR, name) }

typedef enum opm_source {
    OPM_FROM_INPUT,   /* input `number` */
    OPM_FROM_OUTPUT,  /* output `number` */
    OPM_FROM_INDEX,   /* the formula's `i` */
    OPM_FROM_UNIFORM, /* draw `number` */
    OPM_FROM_NORMAL,  /* the same, from the standard normal distribution */
    OPM_FROM_CHOICE,  /* an element of table `arg`, picked by draw `number` and the other table */
    OPM_FROM_CHANCE,  /* whether draw `number`, of dtype `term`, is below extra arg `arg` */
    OPM_FROM_ODDS,    /* the same, below input `arg` */
    OPM_FROM_KEPT,    /* kept value `number`, the result of step `arg` */
    OPM_FROM_ROW      /* row value `number` */
} opm_source;

/* The three that find a position leave two row values: the winning term, then its index. */
typedef enum opm_reducer {
    OPM_NO_REDUCER,
    OPM_SUM,
    OPM_PROD,
    OPM_MAX,
    OPM_MIN,
    OPM_ARGMAX,
    OPM_ARGMIN,
    OPM_ARGLAST, /* as OPM_ARGMAX, but the last of equal terms wins */
    OPM_POSITION /* the index that goes with the operand before it */
} opm_reducer;

typedef struct opm_operand {
    uint8_t source; /* an opm_source */
    uint8_t dtype;
    uint8_t size;
    uint8_t number;
    uint8_t arg;     /* for a fold's output, bit k is set if its terms read input k */
    uint8_t reducer; /* for a fold's output, an opm_reducer */
    uint8_t term;    /* and the dtype of its terms */
} opm_operand;

/* OPM_LOAD_ROWS has no kernel: it makes a row value of an input that has one element per row. */
typedef enum opm_step_kind {
    OPM_MAP_ELEMENTS,
    OPM_MAP_ROWS,
    OPM_KEEP,
    OPM_FOLD,
    OPM_LOAD_ROWS
} opm_step_kind;

typedef struct opm_step {
    uint8_t kind; /* an opm_step_kind */
    uint8_t in_count;
    uint8_t out_count;
    uint8_t guard;    /* a bool row value; the fold is skipped if it is false for every row */
    bool stops_early; /* the fold is settled for a row once its terms' totals are not zero */
    bool is_costly;   /* its arithmetic takes longer than memory does */
    uint8_t in[OPM_MAX_STEP_INPUTS];
    uint8_t out[OPM_MAX_STEP_OUTPUTS];
    opm_kernel *kernel[OPM_TARGET_COUNT]; /* the map, or the fold's `rows` kernel */
    opm_kernel
        *other[OPM_TARGET_COUNT]; /* the fold's `columns` kernel, or the map's `rows` kernel */
} opm_step;

typedef struct opm_variant {
    uint8_t dtype;
    uint8_t output_dtype;
    uint8_t output_size;
    uint8_t input_dtypes[OPM_MAX_VARIANT_INPUTS]; /* an f16 or bf16 input's operand may be f32 */
    uint8_t input_sizes[OPM_MAX_VARIANT_INPUTS];
    uint8_t extra_dtypes[OPM_MAX_EXTRAS];
    uint8_t step_count;
    uint8_t row_value_count;
    uint8_t result;      /* the operand that holds a reduction's result */
    bool plain;          /* its steps read no index, draw or kept value */
    bool direct;         /* it is plain, and one kernel call that writes only the result */
    bool ordered;        /* it finds a position, so it must meet elements in logical order */
    bool needs_elements; /* it has no value for an empty row */
    bool has_next;       /* another variant of this dtype follows, with another output dtype */
    bool checked;        /* it has requirements or tables, which come before any write */
    bool retries;        /* its map is run again, with new draws, where a second output is false */
    uint8_t
        gradient_inputs; /* bit k is set if input k has a gradient; the outputs are in that order */
    /* If not NULL: the backward variant, and next, if it has one, that which reads the result. */
    const struct opm_variant *backward;
    uint8_t requirement_count;
    uint16_t cost; /* roughly, the instructions for a register of elements, over its usual steps */
    const struct opm_requirement *requirements;
    opm_kernel *const *pairs; /* if not NULL, by target: the first step's folds of both inputs */
    const opm_operand *operands;
    const opm_step *steps;
} opm_variant;

typedef struct opm_requirement {
    const char *text;
    unsigned inputs;    /* bit k is set if it reads input k */
    opm_variant broken; /* a reduction that is true if the call must be refused */
} opm_requirement;

/* What the generated flat and tensor functions call. `extras` has one number per extra arg. */
OPM_API opm_status opm_call_flat(const opm_op *op, const opm_variant *variant, size_t count,
                                 const void *const *inputs, void *output, const opm_number *extras,
                                 opm_rng *rng);
OPM_API opm_status opm_call_tensor(const opm_op *op, const opm_tensor *const *inputs,
                                   const opm_tensor *output, const opm_number *extras,
                                   const opm_axes *axes, opm_rng *rng);

OPM_API opm_status opm_call_flat_grad(const opm_op *op, const opm_variant *variant, size_t count,
                                      const void *dz, const void *const *inputs, const void *result,
                                      void *const *gradients, const opm_number *extras,
                                      const opm_rng *rng);
OPM_API opm_status opm_call_tensor_grad(const opm_op *op, const opm_tensor *dz,
                                        const opm_tensor *const *inputs, const opm_tensor *result,
                                        const opm_tensor *const *gradients,
                                        const opm_number *extras, const opm_axes *axes,
                                        const opm_rng *rng);

/* The generated registry: every row, then the rows sorted by name, and by family and number. */
typedef struct opm_registry {
    size_t count;
    const opm_op *const *ops;
    size_t name_count;
    const opm_op *const *by_name;
    size_t number_count;
    const opm_op *const *by_number;
} opm_registry;

extern const opm_registry opm_builtin_registry;

struct opm_pack {
    /* These two stay first in every version, so that any pack can be refused by name. */
    const char *name;
    const char *version;
    uint64_t layout;  /* OPM_LAYOUT, as it was compiled */
    int least_target; /* the CPU must run this one */
    opm_registry registry;
};

/* Tells apart builds of one version whose tables differ, as those for other targets do. */
#define OPM_LAYOUT                                                          \
    ((uint64_t)sizeof(opm_op) << 48 | (uint64_t)sizeof(opm_variant) << 32 | \
     (uint64_t)sizeof(opm_step) << 16 | (uint64_t)sizeof(opm_job))

OPM_API opm_status opm_check_pack(const opm_pack *pack);
/* Loads and checks a pack, but does not register it. */
OPM_API opm_status opm_open_pack(const char *path, const opm_pack **pack);

#endif

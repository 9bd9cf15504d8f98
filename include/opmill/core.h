/* The part of opmill's API that names no op: tensors, the registry, targets and threads.
 *
 * The caller owns all array memory. A call that fails returns a status, sets opm_last_error(), and
 * leaves its output and its opm_rng untouched. Any function may be called from any thread.
 */
#ifndef OPMILL_CORE_H
#define OPMILL_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(OPM_BUILDING)
#define OPM_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define OPM_API __attribute__((visibility("default")))
#else
#define OPM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum { OPM_MAX_RANK = 32, OPM_MAX_INPUTS = 4, OPM_MAX_EXTRAS = 8 };

typedef enum opm_status {
    OPM_OK = 0,
    OPM_ERROR_ARGUMENT, /* NULL, a wrong count, or a value out of range */
    OPM_ERROR_DTYPE,
    OPM_ERROR_SHAPE,
    OPM_ERROR_AXIS,
    OPM_ERROR_OVERLAP, /* an output that overlaps itself */
    OPM_ERROR_UNKNOWN_OP,
    OPM_ERROR_TARGET,
    OPM_ERROR_MEMORY,
    OPM_ERROR_PACK /* a pack that cannot be loaded, or is from another version */
} opm_status;

/* The message of this thread's latest failure; valid until its next. */
OPM_API const char *opm_last_error(void);
OPM_API const char *opm_version(void);

/* ---- Dtypes and numbers ---- */

typedef enum opm_dtype {
    OPM_BOOL,
    OPM_I8,
    OPM_I16,
    OPM_I32,
    OPM_I64,
    OPM_U8,
    OPM_U16,
    OPM_U32,
    OPM_U64,
    OPM_F16,
    OPM_BF16,
    OPM_F32,
    OPM_F64,
    OPM_DTYPE_COUNT,
    /* As an input's dtype: `data` is one opm_number, which takes the arrays' dtype. */
    OPM_NUMBER = OPM_DTYPE_COUNT
} opm_dtype;

typedef uint8_t opm_bool;  /* any non-zero byte is true; results are 0 or 1 */
typedef uint16_t opm_f16;  /* the bits of an IEEE binary16 */
typedef uint16_t opm_bf16; /* the bits of a bfloat16 */

OPM_API const char *opm_dtype_name(opm_dtype dtype); /* "f32"; "unknown" if it is not a dtype */
OPM_API size_t opm_dtype_size(opm_dtype dtype);      /* 0 if it is not a dtype */

/* A number held exactly. `dtype` is OPM_F64, OPM_I64, OPM_U64, or OPM_BOOL (in `u`). */
typedef struct opm_number {
    opm_dtype dtype;
    union {
        double f;
        int64_t i;
        uint64_t u;
    } as;
} opm_number;

#define OPM_DEFINE_NUMBER(name, type, tag, member) \
    static inline opm_number name(type value) {    \
        opm_number number = {tag, {0}};            \
        number.as.member = value;                  \
        return number;                             \
    }
OPM_DEFINE_NUMBER(opm_float, double, OPM_F64, f)
OPM_DEFINE_NUMBER(opm_int, int64_t, OPM_I64, i)
OPM_DEFINE_NUMBER(opm_uint, uint64_t, OPM_U64, u)
#undef OPM_DEFINE_NUMBER

/* Writes `number` as one element of `dtype`. A float dtype rounds it once; bool and the integer
 * dtypes refuse a value that they cannot hold. */
OPM_API opm_status opm_store_number(opm_number number, opm_dtype dtype, void *element);

/* ---- Tensors ---- */

typedef struct opm_tensor {
    void *data; /* the element at index 0; any alignment */
    opm_dtype dtype;
    int rank;
    const int64_t *shape;
    const int64_t *strides; /* in elements, of any sign; NULL means contiguous, row-major */
} opm_tensor;

/* A scalar operand. `number` must outlive the call. */
static inline opm_tensor opm_scalar(opm_number *number) {
    opm_tensor tensor = {number, OPM_NUMBER, 0, NULL, NULL};
    return tensor;
}

/* The axes that an op works along. Negative ones count from the end. */
typedef struct opm_axes {
    const int *list; /* NULL means every axis */
    int count;
    bool keepdims; /* a reduction keeps its reduced axes, with length 1 */
} opm_axes;

/* ---- Random state ---- */

/* Element i of a call draws from position offset + i of the seed's stream, and the call advances
 * `offset` by its element count. Read and set both fields freely. */
typedef struct opm_rng {
    uint64_t seed;
    uint64_t offset;
} opm_rng;

/* Says that a call covers one block of a larger array, so that it draws that block's values and
 * advances the offset as the whole would. Both lists have the call's rank. */
typedef struct opm_chunk {
    const int64_t *whole_shape;
    const int64_t *start;
} opm_chunk;

/* ---- The registry ---- */

typedef enum opm_kind { OPM_ELEMENTWISE, OPM_REDUCTION, OPM_ALONG_AXIS } opm_kind;

typedef enum opm_default {
    OPM_REQUIRED,
    OPM_DEFAULT_VALUE,
    OPM_DEFAULT_DTYPE_MIN, /* the lowest finite value of the call's dtype */
    OPM_DEFAULT_DTYPE_MAX
} opm_default;

/* An input or an extra arg. */
typedef struct opm_param {
    const char *name;
    bool has_op_dtype; /* it follows the op's dtype, rather than having one of its own */
    bool table;        /* a list to choose from, which is not broadcast */
    int slot;          /* its place in the positional array */
    opm_default default_kind;
    opm_number default_value;
    bool bounded; /* if so, it must lie in [min, max] */
    double min;
    double max;
} opm_param;

typedef struct opm_op {
    const char *name;
    const char *family;
    int op_num;
    const struct opm_op *canonical; /* the op itself, unless this row is an alias */
    bool owns_name;                 /* false for an alias that is only a number */
    bool owns_number;               /* false for an alias that is only a name */
    const char *doc;
    const char *formula;
    const char *gradient;         /* "zero", "none", "auto" or "explicit" */
    const char *gradient_formula; /* as derived; NULL if there is no backward kernel */
    const char *onnx_name;
    const char *tensorflow_name; /* each NULL if there is none */
    opm_kind kind;
    bool random;
    bool output_chosen;  /* the caller chooses the output's dtype */
    bool broadcast_axes; /* opm_options.axes may say which axes of x are those of y */
    uint32_t dtypes;     /* bit d is set if it takes dtype d */
    int arity;
    int extra_count;
    const opm_param *inputs;
    const opm_param *extras;
    const struct opm_variant *const *variants; /* private */
} opm_op;

/* Each gives NULL, with a message, if there is no such op. */
OPM_API const opm_op *opm_op_by_name(const char *name);
OPM_API const opm_op *opm_op_by_num(const char *family, int op_num);
OPM_API const opm_op *opm_op_at(size_t index);
OPM_API size_t opm_op_count(void); /* rows, aliases included */

/* ---- Packs: users' own ops, from `opmill build` ---- */

typedef struct opm_pack opm_pack;

/* Each adds a pack's rows to the end of the registry, for the life of the process; doing it twice
 * is harmless. A lookup gives the first match, so a pack never changes what a name or number finds.
 * "pack.name" and "pack.family" look in one pack only. */
OPM_API opm_status opm_register_pack(const opm_pack *pack); /* one that is linked */
OPM_API opm_status opm_load_pack(const char *path);         /* as dlopen reads `path` */

/* ---- Generic calls ---- */

/* Zeroed options, or NULL, mean the defaults. */
typedef struct opm_options {
    /* Extra args by slot, as ND4J passes them. Slots past `extra_count` take their defaults. */
    const double *extra;
    int extra_count;
    /* Instead of `extra`: one pointer per extra arg, in the op's order; NULL for its default. */
    const opm_number *const *numbers;
    opm_axes axes;
    opm_rng *rng;
    const opm_chunk *chunk;
} opm_options;

/* An input that has a default may be NULL, or left off the end. */
OPM_API opm_status opm_exec(const opm_op *op, const opm_tensor *const *inputs, int input_count,
                            const opm_tensor *output, const opm_options *options);

/* The gradients of the inputs, given dz, which has the result's dtype and shape. gradients[k] has
 * the dtype and shape of input k, or is NULL if it is not wanted. `result` may be NULL; given the
 * forward call's, some ops save work. options->rng must be as it was before the forward call, and
 * does not advance. */
OPM_API opm_status opm_exec_grad(const opm_op *op, const opm_tensor *dz,
                                 const opm_tensor *const *inputs, int input_count,
                                 const opm_tensor *result, const opm_tensor *const *gradients,
                                 const opm_options *options);

/* A reduction of two inputs, on each row of x (M by K) with each row of y (N by K), into M by N. */
OPM_API opm_status opm_all_pairs(const opm_op *op, const opm_tensor *x, const opm_tensor *y,
                                 const opm_tensor *output, const opm_options *options);

/* The queries read only dtypes and shapes. `shape` has room for OPM_MAX_RANK extents. */
OPM_API opm_status opm_output_dtype(const opm_op *op, const opm_tensor *const *inputs,
                                    int input_count, opm_dtype *dtype);
OPM_API opm_status opm_output_shape(const opm_op *op, const opm_tensor *const *inputs,
                                    int input_count, const opm_options *options, int *rank,
                                    int64_t *shape);

/* All that a caller needs to allocate an output. */
typedef struct opm_plan {
    opm_dtype dtype;
    int rank;
    int64_t shape[OPM_MAX_RANK];
    int64_t strides[OPM_MAX_RANK];          /* dense, in the inputs' memory order */
    int64_t count;                          /* elements of the inputs, broadcast together */
    opm_dtype input_dtypes[OPM_MAX_INPUTS]; /* what each input is, or a number becomes */
    uint32_t gradient_inputs;               /* bit k is set if input k has a gradient */
} opm_plan;

/* Reads no elements. `output_dtype` is the caller's choice, or NULL to leave it to the op. */
OPM_API opm_status opm_plan_call(const opm_op *op, const opm_tensor *const *inputs, int input_count,
                                 const opm_dtype *output_dtype, const opm_options *options,
                                 opm_plan *plan);

/* ---- Targets and threads ---- */

/* "avx512", "avx2", "neon" or "simd128". NULL, with a message, if OPMILL_TARGET names a target
 * that is unavailable; calls then fail until opm_set_target picks one. */
OPM_API const char *opm_target(void);
/* The targets that this build and CPU can run, best first; NULL past the last. */
OPM_API const char *opm_target_at(size_t index);
/* NULL picks the best. */
OPM_API opm_status opm_set_target(const char *name);

/* The most threads that one call may use. Setting 0 restores the default. */
OPM_API int opm_threads(void);
OPM_API opm_status opm_set_threads(int count);

#ifdef __cplusplus
}
#endif

#endif

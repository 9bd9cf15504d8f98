#include "dtype.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SIGNED(N)                                          \
    {                                                      \
        "i" #N, (N) / 8, {OPM_I64, {.i = INT##N##_MIN}}, { \
            OPM_I64, { .i = INT##N##_MAX }                 \
        }                                                  \
    }
#define UNSIGNED(name, size, max)          \
    {                                      \
        name, size, {OPM_I64, {.i = 0}}, { \
            OPM_U64, { .u = (max) }        \
        }                                  \
    }
#define FLOAT(name, size, max)             \
    {                                      \
        name, size, {OPM_F64, {-(max)}}, { \
            OPM_F64, { max }               \
        }                                  \
    }

const opmi_dtype_facts opmi_dtypes[OPM_DTYPE_COUNT] = {
    [OPM_BOOL] = UNSIGNED("bool", 1, 1),
    [OPM_I8] = SIGNED(8),
    [OPM_I16] = SIGNED(16),
    [OPM_I32] = SIGNED(32),
    [OPM_I64] = SIGNED(64),
    [OPM_U8] = UNSIGNED("u8", 1, UINT8_MAX),
    [OPM_U16] = UNSIGNED("u16", 2, UINT16_MAX),
    [OPM_U32] = UNSIGNED("u32", 4, UINT32_MAX),
    [OPM_U64] = UNSIGNED("u64", 8, UINT64_MAX),
    [OPM_F16] = FLOAT("f16", 2, 65504.0),
    [OPM_BF16] = FLOAT("bf16", 2, 0x1.fep127),
    [OPM_F32] = FLOAT("f32", 4, FLT_MAX),
    [OPM_F64] = FLOAT("f64", 8, DBL_MAX),
};

const char *opm_dtype_name(opm_dtype dtype) {
    return opmi_is_dtype(dtype) ? opmi_dtypes[dtype].name : "unknown";
}

size_t opm_dtype_size(opm_dtype dtype) {
    return opmi_is_dtype(dtype) ? opmi_dtypes[dtype].size : 0;
}

static bool is_number(opm_number number) {
    return number.dtype == OPM_F64 || number.dtype == OPM_I64 || number.dtype == OPM_U64 ||
           number.dtype == OPM_BOOL;
}

/* The number as a double that rounds to any narrower format as the number itself would: an integer
 * too long for a double keeps a last bit that says that something was dropped. */
static double for_narrowing(opm_number number) {
    if (number.dtype == OPM_F64)
        return number.as.f;
    const bool negative = number.dtype == OPM_I64 && number.as.i < 0;
    uint64_t size = negative ? 0 - number.as.u : number.as.u;
    if (size >> 53 && size & 0x7ff)
        size = (size & ~(uint64_t)0x7ff) | 0x800;
    return negative ? -(double)size : (double)size;
}

/* The bits of the nearest value in a 16-bit format with `fraction_bits` after the point. */
static uint16_t round_to_half(double value, int fraction_bits) {
    const int bias = (1 << (14 - fraction_bits)) - 1;
    const int infinity = (2 * bias + 1) << fraction_bits;
    const int sign = signbit(value) ? 0x8000 : 0;
    if (isnan(value))
        return (uint16_t)(infinity | 1 << (fraction_bits - 1));
    const double size = fabs(value);
    if (size >= ldexp(1, bias + 1))
        return (uint16_t)(sign | infinity);
    const int exponent = size < ldexp(1, 1 - bias) ? 1 - bias : ilogb(size);
    /* The leading bit, and any carry out of the fraction, add themselves to the exponent. */
    const int units = (int)rint(ldexp(size, fraction_bits - exponent));
    return (uint16_t)(sign | (((exponent + bias - 1) << fraction_bits) + units));
}

static bool convert_to_integer(opm_number number, const opmi_dtype_facts *facts, opm_value *value) {
    if (number.dtype == OPM_F64) {
        const double real = number.as.f;
        if (!(real >= -0x1p63 && real < 0x1p64))
            return false;
        number = real < 0 ? opm_int((int64_t)real) : opm_uint((uint64_t)real);
        if (opmi_number_as_double(number) != real)
            return false;
    }
    const bool negative = number.dtype == OPM_I64 && number.as.i < 0;
    if (negative ? number.as.i < facts->min.as.i : number.as.u > facts->max.as.u)
        return false;
    if (facts->size == 1)
        value->u8 = (uint8_t)number.as.u;
    else if (facts->size == 2)
        value->u16 = (uint16_t)number.as.u;
    else if (facts->size == 4)
        value->u32 = (uint32_t)number.as.u;
    else
        value->u64 = number.as.u;
    return true;
}

bool opmi_convert_number(opm_number number, opm_dtype dtype, opm_value *value) {
    if (!is_number(number))
        return false;
    if (!opmi_is_float(dtype))
        return convert_to_integer(number, &opmi_dtypes[dtype], value);
    if (dtype == OPM_F64)
        value->f64 = opmi_number_as_double(number);
    else if (dtype == OPM_F32)
        value->f32 = (float)for_narrowing(number);
    else
        value->u16 = round_to_half(for_narrowing(number), dtype == OPM_F16 ? 10 : 7);
    return true;
}

opm_status opm_store_number(opm_number number, opm_dtype dtype, void *element) {
    opm_value value;
    if (!opmi_is_dtype(dtype))
        return OPM_FAIL(OPM_ERROR_DTYPE, NULL, "%d is not a dtype", (int)dtype);
    if (!element)
        return OPM_FAIL(OPM_ERROR_ARGUMENT, NULL, "the element to store into is NULL");
    if (!opmi_convert_number(number, dtype, &value))
        return OPM_FAIL(OPM_ERROR_ARGUMENT, NULL, "%s cannot hold %s", opmi_dtypes[dtype].name,
                        opmi_number_text(number).chars);
    memcpy(element, &value, opmi_dtypes[dtype].size);
    return OPM_OK;
}

opmi_text opmi_number_text(opm_number number) {
    opmi_text text = {""};
    if (!is_number(number)) {
        opmi_append(&text, "an opm_number with a bad dtype");
    } else if (number.dtype == OPM_I64) {
        opmi_append(&text, "%" PRId64, number.as.i);
    } else if (number.dtype != OPM_F64) {
        opmi_append(&text, "%" PRIu64, number.as.u);
    } else {
        opmi_append(&text, "%.15g", number.as.f);
        if (strtod(text.chars, NULL) != number.as.f) {
            text.chars[0] = '\0';
            opmi_append(&text, "%.17g", number.as.f);
        }
    }
    return text;
}

opmi_text opmi_dtypes_text(uint32_t dtypes) {
    opmi_text text = {""};
    for (int dtype = 0; dtype < OPM_DTYPE_COUNT; dtype++) {
        if (dtypes >> dtype & 1)
            opmi_append(&text, "%s%s", text.chars[0] ? ", " : "", opmi_dtypes[dtype].name);
    }
    return text;
}

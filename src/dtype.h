/* Facts about dtypes, and exact conversion of numbers to them. */
#ifndef OPMILL_SRC_DTYPE_H
#define OPMILL_SRC_DTYPE_H

#include <opmill/kernel.h>

#include "status.h"

typedef struct opmi_dtype_facts {
    const char *name;
    size_t size;
    opm_number min; /* the lowest and highest finite values */
    opm_number max;
} opmi_dtype_facts;

extern const opmi_dtype_facts opmi_dtypes[OPM_DTYPE_COUNT];

static inline bool opmi_is_dtype(opm_dtype dtype) { return (unsigned)dtype < OPM_DTYPE_COUNT; }
static inline bool opmi_is_float(opm_dtype dtype) { return dtype >= OPM_F16; }

static inline double opmi_number_as_double(opm_number number) {
    if (number.dtype == OPM_F64)
        return number.as.f;
    return number.dtype == OPM_I64 ? (double)number.as.i : (double)number.as.u;
}

/* False if `dtype` is not a float and cannot hold the number, or if that is not a number at all. */
bool opmi_convert_number(opm_number number, opm_dtype dtype, opm_value *value);

opmi_text opmi_number_text(opm_number number);
/* The names of the dtypes whose bits are set. */
opmi_text opmi_dtypes_text(uint32_t dtypes);

#endif

/* Arrays of any layout, in blocks of just their size, so that a sanitizer sees any step outside. */
#ifndef OPMILL_FUZZ_ARRAYS_H
#define OPMILL_FUZZ_ARRAYS_H

#include "choices.h"

typedef struct array {
    bool present;
    opm_dtype dtype; /* OPM_NUMBER for a scalar operand, which has no block */
    opm_number number;
    int rank;
    int64_t shape[OPM_MAX_RANK];
    int64_t strides[OPM_MAX_RANK];
    bool states_strides;
    int home;     /* the array whose block it lies in; usually itself */
    size_t first; /* where in that block index 0 lies */
    size_t end;   /* how much of the block it needs */
    char *block;
} array;

static inline bool has_memory(const array *self) {
    return self->present && self->dtype != OPM_NUMBER;
}

bool is_empty(const array *self);
size_t count_of(const array *self);

/* Each sets the strides, `first` and `end`. */
void lay_dense(array *self);
void lay_on_one_element(array *self);
void lay_anyhow(array *self, choices *from, bool is_output);

/* Moves the array further into its block. */
void shift(array *self, size_t bytes);

/* Where each element lies in the block, in row-major order. The caller frees the list. */
size_t *list_places(const array *self);

bool overlaps_itself(const array *self);

/* Never NULL. */
void *allocate(size_t bytes);

#endif

#include "arrays.h"

void *allocate(size_t bytes) {
    void *memory = calloc(bytes ? bytes : 1, 1);
    if (!memory)
        abort();
    return memory;
}

bool is_empty(const array *self) {
    for (int axis = 0; axis < self->rank; axis++) {
        if (self->shape[axis] == 0)
            return true;
    }
    return false;
}

size_t count_of(const array *self) {
    size_t count = 1;
    for (int axis = 0; axis < self->rank; axis++)
        count *= (size_t)self->shape[axis];
    return count;
}

static void measure(array *self) {
    const size_t size = opm_dtype_size(self->dtype);
    self->first = self->end = 0;
    if (is_empty(self))
        return;
    self->end = size;
    for (int axis = 0; axis < self->rank; axis++) {
        if (self->shape[axis] == 1)
            continue;
        const size_t reach = (size_t)(llabs(self->strides[axis]) * (self->shape[axis] - 1)) * size;
        self->first += self->strides[axis] < 0 ? reach : 0;
        self->end += reach;
    }
}

void lay_dense(array *self) {
    uint64_t dense = 1;
    for (int axis = self->rank - 1; axis >= 0; dense *= (uint64_t)self->shape[axis--])
        self->strides[axis] = (int64_t)dense;
    self->states_strides = false;
    measure(self);
}

void lay_on_one_element(array *self) {
    memset(self->strides, 0, sizeof self->strides);
    self->states_strides = true;
    measure(self);
}

/* As slicing, transposing and broadcasting would leave it. */
static void lay_as_view(array *self, choices *from, bool is_output) {
    int order[OPM_MAX_RANK] = {0};
    const bool transposed = one_in(from, 2);
    for (int k = 0; k < self->rank; k++) {
        const int other = transposed ? choose_below(from, (size_t)k + 1) : k;
        order[k] = order[other];
        order[other] = self->rank - 1 - k;
    }
    int64_t span = 1;
    int64_t thinning = 1;
    for (int k = 0; k < self->rank; k++) {
        const int axis = order[k];
        int64_t step = ONE_OF(from, 1, 1, 1, 1, 1, 1, 1, 1, -1, -1, 2, 3, 4, -2, 0, 0);
        if (thinning > 4 || (!step && is_output && !one_in(from, 8)))
            step = 1;
        self->strides[axis] = span * step;
        if (self->shape[axis] <= 1 && one_in(from, 4))
            self->strides[axis] = ONE_OF(from, 0, INT64_MAX, INT64_MIN);
        if (self->shape[axis] > 1 && step) {
            span = span * llabs(step) * self->shape[axis] + ONE_OF(from, 0, 0, 0, 0, 0, 0, 1, 5);
            thinning *= llabs(step);
        }
    }
}

void lay_anyhow(array *self, choices *from, bool is_output) {
    const int style = choose_below(from, 16);
    lay_dense(self);
    self->states_strides = style >= 4;
    if (style == 15) {
        /* Axes that interleave, and may or may not meet. */
        for (int axis = 0; axis < self->rank; axis++)
            self->strides[axis] = choose_below(from, 25) - 12;
    } else if (style >= 6) {
        lay_as_view(self, from, is_output);
    }
    measure(self);
}

void shift(array *self, size_t bytes) {
    self->first += bytes;
    self->end += bytes;
}

size_t *list_places(const array *self) {
    size_t *places = allocate((count_of(self) + 1) * sizeof *places);
    size_t listed = !is_empty(self);
    places[0] = self->first;
    for (int axis = self->rank - 1; axis >= 0; listed *= (size_t)self->shape[axis--]) {
        const size_t step = (size_t)self->strides[axis] * opm_dtype_size(self->dtype);
        for (size_t at = listed; at < listed * (size_t)self->shape[axis]; at++)
            places[at] = places[at - listed] + step;
    }
    return places;
}

bool overlaps_itself(const array *self) {
    size_t *places = list_places(self);
    bool *taken = allocate(self->end);
    bool overlaps = false;
    for (size_t at = 0, count = count_of(self); at < count; at++) {
        overlaps = overlaps || taken[places[at]];
        taken[places[at]] = true;
    }
    free(taken);
    free(places);
    return overlaps;
}

#include "contract.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "scenario.h"

static void print_list(const char *name, int count, const int64_t *values) {
    (void)fprintf(stderr, " %s (", name);
    for (int k = 0; k < count; k++)
        (void)fprintf(stderr, "%s%" PRId64, k ? ", " : "", values[k]);
    (void)fprintf(stderr, ")");
}

static void print_scenario(const scenario *self) {
    (void)fprintf(stderr, "%s, entry %d, palette %d, flaw %d, %d threads, axes", self->op->name,
                  self->entry, self->palette, self->flaw, self->threads);
    for (int k = 0; k < self->axis_count; k++)
        (void)fprintf(stderr, " %d", self->axes[k]);
    for (const array *each = self->arrays; each < self->arrays + ARRAY_COUNT; each++) {
        if (!each->present)
            continue;
        (void)fprintf(stderr, "\n  array %d: %s at %zu of block %d,", (int)(each - self->arrays),
                      opm_dtype_name(each->dtype), each->first, each->home);
        print_list("shape", each->rank, each->shape);
        print_list("strides", each->rank, each->strides);
    }
    (void)fprintf(stderr, "\n");
}

static void require(const scenario *self, bool holds, const char *promise) {
    if (holds)
        return;
    print_scenario(self);
    fail_test("broken: %s (the latest message is \"%s\")", promise, opm_last_error());
}

/* ---- Memory ---- */

static bool owns_block(const scenario *self, int k) {
    return has_memory(&self->arrays[k]) && self->arrays[k].home == k;
}

static size_t block_size(const scenario *self, int home) {
    size_t size = 0;
    for (const array *each = self->arrays; each < self->arrays + ARRAY_COUNT; each++) {
        if (has_memory(each) && each->home == home && each->end > size)
            size = each->end;
    }
    return size;
}

static void allocate_blocks(scenario *self) {
    for (int k = 0; k < ARRAY_COUNT; k++) {
        array *each = &self->arrays[k];
        each->block = owns_block(self, k) ? allocate(block_size(self, k))
                      : has_memory(each)  ? self->arrays[each->home].block
                                          : NULL;
    }
}

static void free_blocks(const scenario *self) {
    for (int k = 0; k < ARRAY_COUNT; k++) {
        if (owns_block(self, k))
            free(self->arrays[k].block);
    }
}

/* A constant size makes it one instruction, even under a sanitizer. */
static inline void copy_element(char *to, const char *from, size_t size) {
    if (size == 8)
        memcpy(to, from, 8);
    else if (size == 4)
        memcpy(to, from, 4);
    else if (size == 2)
        memcpy(to, from, 2);
    else
        *to = *from;
}

static void fill_block(const array *owner, size_t bytes, palette colours, uint64_t *state) {
    static const double values[][4] = {[SIGNED] = {1, -1, 2, -3},
                                       [POSITIVE] = {1, 2, 3, 5},
                                       [FRACTIONS] = {0, 1, 0.25, 0.5},
                                       [MOSTLY_ZERO] = {0, 1, 2, 3},
                                       [ANY_BITS] = {0}};
    const size_t size = opm_dtype_size(owner->dtype);
    uint64_t elements[4] = {0};
    /* One that the dtype cannot hold stays 0. */
    for (int k = 0; k < 4; k++)
        (void)opm_store_number(opm_float(values[colours][k]), owner->dtype, &elements[k]);
    for (size_t at = owner->first % size; at + size <= bytes; at += size) {
        const uint64_t bits = next_bits(state);
        const uint64_t pick = colours == MOSTLY_ZERO && bits >> 53 ? 0 : bits % 4;
        copy_element(owner->block + at,
                     (const char *)(colours == ANY_BITS ? &bits : &elements[pick]), size);
    }
}

static void copy_elements(const array *to, const array *from) {
    const size_t size = opm_dtype_size(from->dtype);
    size_t *targets = list_places(to);
    size_t *sources = list_places(from);
    for (size_t at = 0, count = count_of(from); at < count; at++)
        copy_element(to->block + targets[at], from->block + sources[at], size);
    free(targets);
    free(sources);
}

static void take_snapshot(scenario *copy, const scenario *self) {
    *copy = *self;
    allocate_blocks(copy);
    for (int k = 0; k < ARRAY_COUNT; k++) {
        if (owns_block(self, k))
            memcpy(copy->arrays[k].block, self->arrays[k].block, block_size(self, k));
    }
}

/* The same call on one thread, with each array in a block of its own. */
static void set_apart(scenario *copy, const scenario *self, bool dense) {
    *copy = *self;
    copy->threads = 1;
    for (int k = 0; k < ARRAY_COUNT; k++) {
        copy->arrays[k].home = k;
        if (dense)
            lay_dense(&copy->arrays[k]);
        else
            shift(&copy->arrays[k], 24);
    }
    allocate_blocks(copy);
    for (int k = 0; k < OUTPUTS; k++) {
        if (has_memory(&self->arrays[k]))
            copy_elements(&copy->arrays[k], &self->arrays[k]);
    }
}

/* ---- Calling ---- */

static void spoil(const scenario *self, opm_tensor *tensor, array *room) {
    *room = self->arrays[self->flawed_array];
    room->states_strides = room->states_strides || self->flaw == BAD_STRIDE;
    *tensor = tensor_of(room);
    if (self->flaw == BAD_RANK)
        tensor->rank = (int)self->flawed_value;
    else if (self->flaw == BAD_DTYPE)
        tensor->dtype = (opm_dtype)self->flawed_value;
    else if (self->flaw == BAD_EXTENT)
        room->shape[self->flawed_axis] = self->flawed_value;
    else if (self->flaw == BAD_STRIDE)
        room->strides[self->flawed_axis] = self->flawed_value;
    else if (self->flaw == NO_SHAPE)
        tensor->shape = NULL;
    else
        tensor->data = NULL;
}

/* Lists are just as long as the call says, so that a sanitizer sees a read past one. */
static void *exact_copy(const void *list, int count, size_t size) {
    const size_t bytes = count > 0 ? (size_t)count * size : 0;
    return memcpy(allocate(bytes), list, bytes);
}

static opm_status call(scenario *self) {
    opm_tensor tensors[ARRAY_COUNT];
    const opm_tensor *listed[ARRAY_COUNT];
    const opm_number *numbers[OPM_MAX_EXTRAS];
    array flawed;
    for (int k = 0; k < ARRAY_COUNT; k++) {
        tensors[k] = tensor_of(&self->arrays[k]);
        listed[k] = self->arrays[k].present ? &tensors[k] : NULL;
    }
    if (self->flaw)
        spoil(self, &tensors[self->flawed_array], &flawed);
    for (int k = 0; k < OPM_MAX_EXTRAS; k++)
        numbers[k] = &self->numbers[k];
    double *extras = exact_copy(self->extras, self->extra_count, sizeof *extras);
    const opm_tensor **inputs = exact_copy(listed, self->input_count, sizeof(opm_tensor *));
    const opm_chunk chunk = {self->whole_shape, self->start};
    const opm_options options = {extras,
                                 self->extra_count,
                                 self->has_numbers ? numbers : NULL,
                                 axes_of(self),
                                 self->has_rng ? &self->rng : NULL,
                                 self->has_chunk ? &chunk : NULL};
    require_ok(opm_set_threads(self->threads));
    opm_status status = OPM_OK;
    if (self->entry == FORWARD)
        status = opm_exec(self->op, inputs, self->input_count, listed[OUTPUTS], &options);
    else if (self->entry == ALL_PAIRS)
        status = opm_all_pairs(self->op, listed[0], listed[1], listed[OUTPUTS], &options);
    else
        status = opm_exec_grad(self->op, listed[DZ], inputs, self->input_count, listed[RESULT],
                               listed + OUTPUTS, &options);
    free(inputs);
    free(extras);
    return status;
}

/* ---- Promises ---- */

/* Whether the layout may change the order of a sum that gives this output. */
static bool depends_on_order(const scenario *self, const array *output) {
    if (output->dtype < OPM_F16)
        return false;
    return self->op->kind != OPM_ELEMENTWISE ||
           (self->entry == BACKWARD && count_of(output) != count_of(&self->arrays[DZ]));
}

static bool is_close(const array *found, const array *wanted, size_t count) {
    const opm_dtype dtype = found->dtype;
    const double tolerance = dtype == OPM_F64 ? 1e-9 : dtype == OPM_F32 ? 2e-4 : 2e-2;
    double largest = 1;
    double worst = 0;
    for (size_t at = 0; at < count; at++) {
        const double a = value_of(dtype, bits_at(found->block, dtype, at));
        const double b = value_of(dtype, bits_at(wanted->block, dtype, at));
        /* A product may overflow in one order and meet its zero first in another. */
        if (isfinite(a) && isfinite(b)) {
            largest = fmax(largest, fabs(b));
            worst = fmax(worst, fabs(a - b));
        }
    }
    return worst <= tolerance * largest;
}

static bool has_same_bits(const array *found, const array *wanted, size_t count) {
    const opm_dtype dtype = found->dtype;
    if (memcmp(found->block, wanted->block, found->end) == 0)
        return true;
    for (size_t at = 0; at < count; at++) {
        const uint64_t a = bits_at(found->block, dtype, at);
        const uint64_t b = bits_at(wanted->block, dtype, at);
        if (a != b && !(is_nan(dtype, a) && is_nan(dtype, b))) {
            (void)fprintf(stderr, "element %zu is %#" PRIx64 ", not %#" PRIx64 "\n", at, a, b);
            return false;
        }
    }
    return true;
}

static array dense_copy(const array *self) {
    array copy = *self;
    lay_dense(&copy);
    copy.block = allocate(copy.end);
    copy_elements(&copy, self);
    return copy;
}

static void compare_outputs(const scenario *self, const scenario *other, bool is_dense) {
    for (int k = OUTPUTS; k < ARRAY_COUNT; k++) {
        if (!has_memory(&self->arrays[k]))
            continue;
        const array found = dense_copy(&self->arrays[k]);
        const array wanted = dense_copy(&other->arrays[k]);
        const size_t count = count_of(&found);
        if (!is_dense)
            require(self, has_same_bits(&found, &wanted, count),
                    "no address, overlap, target or thread count changes a bit");
        else if (!depends_on_order(self, &found))
            require(self, has_same_bits(&found, &wanted, count), "no layout changes a bit");
        else if (self->is_tame && memcmp(found.block, wanted.block, found.end) != 0)
            require(self, is_close(&found, &wanted, count), "a layout changes only the rounding");
        free(found.block);
        free(wanted.block);
    }
}

static void compare_with_copy(const scenario *self, const scenario *before, opm_status status,
                              bool is_dense) {
    scenario copy;
    set_apart(&copy, before, is_dense);
    require(self, call(&copy) == status, "a call on copies has the same status");
    require(self, copy.rng.offset == self->rng.offset, "a call on copies takes as many draws");
    if (status == OPM_OK)
        compare_outputs(self, &copy, is_dense);
    free_blocks(&copy);
}

static bool some_output_overlaps_itself(const scenario *self) {
    for (int k = OUTPUTS; k < ARRAY_COUNT; k++) {
        if (has_memory(&self->arrays[k]) && overlaps_itself(&self->arrays[k]))
            return true;
    }
    return false;
}

static bool outputs_share_a_block(const scenario *self) {
    unsigned homes = 0;
    for (const array *each = self->arrays + OUTPUTS; each < self->arrays + ARRAY_COUNT; each++) {
        if (has_memory(each) && homes >> each->home & 1)
            return true;
        homes |= (unsigned)has_memory(each) << each->home;
    }
    return false;
}

static void check_values(const scenario *self, const scenario *before, opm_status status) {
    const bool overlaps = some_output_overlaps_itself(self);
    require(self, status != OPM_OK || !overlaps, "an output that overlaps itself is refused");
    if (status == OPM_ERROR_OVERLAP)
        require(self, overlaps || outputs_share_a_block(self), "no other is said to overlap");
    if (overlaps || status == OPM_ERROR_OVERLAP)
        return;
    compare_with_copy(self, before, status, true);
    size_t last = 0;
    while (opm_target_at(last + 1))
        last++;
    require_ok(opm_set_target(opm_target_at(last)));
    compare_with_copy(self, before, status, false);
}

/* Spoils `before`, by bringing its outputs up to date. */
static void check_writes(const scenario *self, const scenario *before, opm_status status) {
    for (int k = OUTPUTS; status == OPM_OK && k < ARRAY_COUNT; k++) {
        if (has_memory(&self->arrays[k]))
            copy_elements(&before->arrays[k], &self->arrays[k]);
    }
    for (int k = 0; k < ARRAY_COUNT; k++) {
        if (owns_block(self, k))
            require(self,
                    !memcmp(self->arrays[k].block, before->arrays[k].block, block_size(self, k)),
                    "nothing is written but the outputs of an accepted call");
    }
    if (status != OPM_OK || self->entry == BACKWARD)
        require(self, self->rng.offset == before->rng.offset, "the rng stays as it was");
}

/* A backward call need not look at all that it is given. */
static bool must_be_refused(const scenario *self) {
    return self->flaw && (self->flawed_array >= OUTPUTS ||
                          (self->entry != BACKWARD && self->flawed_array < self->input_count));
}

bool check_contract(const uint8_t *bytes, size_t size) {
    choices from = choices_from(bytes, size);
    scenario self;
    scenario before;
    make_up(&self, &from);
    if (getenv("OPMILL_FUZZ_VERBOSE"))
        print_scenario(&self);
    allocate_blocks(&self);
    for (int k = 0; k < ARRAY_COUNT; k++) {
        if (owns_block(&self, k))
            fill_block(&self.arrays[k], block_size(&self, k), self.palette, &from.state);
    }
    take_snapshot(&before, &self);
    require_ok(opm_set_target(opm_target_at((size_t)choose_below(&from, 2))));

    (void)opm_op_by_name("?");
    const opm_status status = call(&self);
    if (status != OPM_OK)
        require(&self, strstr(opm_last_error(), self.op->name) == opm_last_error(),
                "a refusal's message names the op");
    require(&self, status != OPM_OK || !must_be_refused(&self), "a flawed descriptor is refused");
    if (!self.flaw && !self.is_huge)
        check_values(&self, &before, status);
    check_writes(&self, &before, status);
    free_blocks(&self);
    free_blocks(&before);
    return status == OPM_OK;
}

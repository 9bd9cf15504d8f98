#include "trial.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SLOT_BYTES = 1 << 20, MARGIN = 64, CANARY = 0xa5 };

static guarded slots[SLOTS];

char *place(int slot, size_t bytes, placement where) {
    if (!slots[slot].start)
        slots[slot] = guarded_memory(SLOT_BYTES + 2 * MARGIN);
    if (bytes > SLOT_BYTES)
        fail_test("a case needs an array of %zu bytes, which is too large", bytes);
    if (where == AT_PAGE_END)
        return slots[slot].end - bytes;
    return slots[slot].start +
           (where == MISALIGNED ? 1 + (bytes + (size_t)slot * 13) % (MARGIN - 1) : 0);
}

void copy_input(const trial *run, int k, size_t first, size_t count, char *to, ptrdiff_t stride) {
    const size_t size = opm_dtype_size(run->suite->input_dtypes[k]);
    const size_t period = run->vector->count;
    for (size_t done = 0; done < count;) {
        const size_t start = (first + done) % period;
        const size_t left = count - done < period - start ? count - done : period - start;
        const size_t together = stride == 1 ? left : 1;
        memcpy(to + (ptrdiff_t)(done * size) * stride,
               (const char *)run->vector->inputs[k] + start * size, together * size);
        done += together;
    }
}

static opm_rng rng_from(const trial *run, size_t first) {
    return (opm_rng){run->vector->rng.seed, run->vector->rng.offset + first};
}

const opm_options *options_for(const trial *run, const opm_axes *axes, size_t first,
                               call_options *room) {
    room->rng = rng_from(run, first);
    for (int k = 0; k < run->op->extra_count; k++)
        room->numbers[k] = &run->vector->extras[k];
    room->options = (opm_options){
        .numbers = room->numbers, .axes = axes ? *axes : (opm_axes){0}, .rng = &room->rng};
    return &room->options;
}

opm_status call_tensors(const trial *run, const opm_tensor *inputs, const opm_tensor *output,
                        const opm_axes *axes, size_t first) {
    const opm_tensor *listed[OPM_MAX_INPUTS];
    call_options room;
    for (int k = 0; k < run->op->arity; k++)
        listed[k] = &inputs[k];
    return opm_exec(run->op, listed, run->op->arity, output, options_for(run, axes, first, &room));
}

/* An op with only a number has no flat function, so it gets the same call on tensors. */
static opm_status call_by_number(const trial *run, const flat_arguments *call, size_t first) {
    const int64_t extent = (int64_t)call->count;
    opm_tensor inputs[OPM_MAX_INPUTS];
    for (int k = 0; k < run->op->arity; k++)
        inputs[k] =
            (opm_tensor){(void *)call->inputs[k], run->suite->input_dtypes[k], 1, &extent, NULL};
    const opm_tensor output = {call->output, run->suite->output_dtype,
                               run->op->kind != OPM_REDUCTION, &extent, NULL};
    return call_tensors(run, inputs, &output, NULL, first);
}

static bool is_canary(const char *start, const char *end) {
    for (; start < end; start++) {
        if (*start != (char)CANARY)
            return false;
    }
    return true;
}

const char *call_flat(const trial *run, int which, size_t first, size_t count, placement where) {
    opm_rng rng = rng_from(run, first);
    flat_arguments call = {count, {NULL}, NULL, run->vector->extras, &rng};
    for (int k = 0; k < run->op->arity; k++) {
        char *input = place(k, count * opm_dtype_size(run->suite->input_dtypes[k]), where);
        copy_input(run, k, first, count, input, 1);
        call.inputs[k] = input;
    }
    const size_t bytes =
        (run->op->kind == OPM_REDUCTION ? 1 : count) * opm_dtype_size(run->suite->output_dtype);
    char *output = place(OUTPUT_SLOT, bytes, where);
    char *before = where == AT_PAGE_END ? output - MARGIN : slots[OUTPUT_SLOT].start;
    char *after = output + bytes + (where == AT_PAGE_END ? 0 : MARGIN);
    memset(before, CANARY, (size_t)(after - before));
    call.output = output;

    flat_function *function = run->suite->flat[which];
    const bool done = (function ? function(&call) : call_by_number(run, &call, first)) == OPM_OK;
    if (!is_canary(before, output) || !is_canary(done ? output + bytes : output, after))
        fail_at(run, first, "a byte outside the result was written, at length", count, count);
    const uint64_t offset = rng_from(run, first).offset + (done ? count : 0);
    if (function && run->op->random && rng.offset != offset)
        fail_at(run, first, "the random offset became", rng.offset, offset);
    return done ? output : NULL;
}

void expect_refusal(const trial *run) {
    const char *results = call_flat(run, 0, 0, run->vector->count, AT_PAGE_END);
    if (results)
        fail_at(run, 0, "the call was not refused; it gave",
                bits_at(results, run->suite->output_dtype, 0), 0);
}

static text number_text(opm_dtype dtype, uint64_t bits) {
    text shown;
    const unsigned unused = 64 - 8 * (unsigned)opm_dtype_size(dtype);
    if (dtype >= OPM_F16)
        (void)snprintf(shown.chars, sizeof shown, "%.*g", dtype == OPM_F64 ? 17 : 9,
                       value_of(dtype, bits));
    else if (dtype >= OPM_I8 && dtype <= OPM_I64)
        (void)snprintf(shown.chars, sizeof shown, "%" PRId64, (int64_t)(bits << unused) >> unused);
    else
        (void)snprintf(shown.chars, sizeof shown, "%" PRIu64, bits);
    return shown;
}

static void add_named(text *to, const char *name, opm_dtype dtype, uint64_t bits) {
    const size_t used = strlen(to->chars);
    (void)snprintf(to->chars + used, sizeof *to - used, "%s%s=%.32s", used ? ", " : "", name,
                   number_text(dtype, bits).chars);
}

static text inputs_at(const trial *run, size_t index) {
    const test_case *vector = run->vector;
    text shown = {""};
    if (run->op->kind == OPM_REDUCTION && !vector->dz)
        add_named(&shown, "n", OPM_U64, vector->count);
    for (int k = 0; k < run->op->arity && vector->count; k++) {
        const opm_dtype dtype = run->suite->input_dtypes[k];
        add_named(&shown, run->op->inputs[k].name, dtype,
                  bits_at(vector->inputs[k], dtype, index % vector->count));
    }
    for (int k = 0; k < run->op->extra_count; k++)
        add_named(&shown, run->op->extras[k].name, vector->extras[k].dtype, vector->extras[k].as.u);
    return shown;
}

static void fail_on(const trial *run, size_t index, const char *problem, opm_dtype dtype,
                    uint64_t got, uint64_t wanted) {
    const test_suite *suite = run->suite;
    const test_case *vector = run->vector;
    fail_test("%s, %s to %s, on %s, case %td (%zu elements), %s: %s %s (against %s)%s%s at element "
              "%zu, where %s",
              run->op->name, opm_dtype_name(suite->dtype), opm_dtype_name(suite->output_dtype),
              opm_target(), vector - suite->cases, vector->count, run->stage, problem,
              number_text(dtype, got).chars, number_text(dtype, wanted).chars,
              vector->dz ? " for d" : "", vector->dz ? run->op->inputs[vector->wrt].name : "",
              index, inputs_at(run, index).chars);
}

void fail_at(const trial *run, size_t index, const char *problem, uint64_t got, uint64_t wanted) {
    fail_on(run, index, problem, OPM_U64, got, wanted);
}

static void fail_on_result(const trial *run, size_t index, const char *problem, uint64_t got,
                           uint64_t wanted) {
    fail_on(run, index, problem, judged_dtype(run), got, wanted);
}

/* Bits as a number that rises with the value. */
static uint64_t rank_of(opm_dtype dtype, uint64_t bits) {
    const uint64_t sign = (uint64_t)1 << (8 * opm_dtype_size(dtype) - 1);
    if (dtype >= OPM_F16 && bits & sign)
        return ~bits & (sign - 1);
    return dtype >= OPM_F16 || (dtype >= OPM_I8 && dtype <= OPM_I64) ? bits ^ sign : bits;
}

opm_dtype judged_dtype(const trial *run) {
    return run->vector->dz ? run->suite->input_dtypes[run->vector->wrt] : run->suite->output_dtype;
}

static void note(trial *run, uint64_t bits) {
    uint64_t state = run->digest ^ (is_nan(judged_dtype(run), bits) ? UINT64_MAX : bits);
    run->digest = next_bits(&state);
}

static void measure(const trial *run, uint64_t bits, size_t index) {
    const test_case *vector = run->vector;
    const opm_dtype dtype = judged_dtype(run);
    const uint64_t nearest = bits_at(vector->nearest, dtype, index);
    const double centre = value_of(dtype, nearest);
    const double above = fabs(value_of(dtype, nearest + 1) - centre);
    const double gap = isfinite(above) ? above : fabs(centre - value_of(dtype, nearest - 1));
    float residue = 0;
    memcpy(&residue, (const char *)vector->residues + index * sizeof residue, sizeof residue);
    const double ulp = (value_of(dtype, bits) - centre) / gap - residue;
    if (!isfinite(ulp) || fabs(ulp) <= run->worst->ulp)
        return;
    const double end = value_of(dtype, bits_at(ulp < 0 ? vector->low : vector->high, dtype, index));
    *run->worst = (worst_error){run->worst->judged, fabs(ulp), fabs((end - centre) / gap - residue),
                                inputs_at(run, index)};
}

void judge(trial *run, uint64_t bits, size_t index) {
    const opm_dtype dtype = judged_dtype(run);
    const uint64_t low = bits_at(run->vector->low, dtype, index);
    const uint64_t high = bits_at(run->vector->high, dtype, index);
    note(run, bits);
    if (is_nan(dtype, low) && !is_nan(dtype, high))
        return;
    run->worst->judged++;
    if (run->vector->nearest)
        measure(run, bits, index);
    if (is_nan(dtype, low) && is_nan(dtype, bits))
        return;
    if (is_nan(dtype, low) || is_nan(dtype, bits) || rank_of(dtype, bits) < rank_of(dtype, low))
        fail_on_result(run, index, "wrong result", bits, low);
    if (rank_of(dtype, bits) > rank_of(dtype, high))
        fail_on_result(run, index, "wrong result", bits, high);
}

void expect_same(const trial *run, const char *known, size_t index, const char *result) {
    const opm_dtype dtype = judged_dtype(run);
    const uint64_t got = bits_at(result, dtype, 0);
    const uint64_t wanted = bits_at(known, dtype, index);
    if (got != wanted && !(is_nan(dtype, got) && is_nan(dtype, wanted)))
        fail_on_result(run, index, "the result changed to", got, wanted);
}

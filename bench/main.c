/* Times every op, dtype and target from C, beside the plain C loop. One thread. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cases.h"
#include "timing.h"

enum { MOST_TARGETS = 4, SMALL_COUNT = 16, PATTERN = 4099 };

static const char usage[] =
    "usage: bench [--size N] [--dtype NAME] [--rounds N] [OP...]\n"
    "Prints ns per element for each target and for the plain C loop (-O3 -march=native), then the\n"
    "widest target's speed-up over that loop and its time over that of a plain add, and then ns "
    "per\n"
    "flat call and per tensor call on 16 elements.\n";

typedef struct settings {
    size_t count;
    int rounds;
    const char *dtype;
    char **names;
    int name_count;
} settings;

/* The tensor call under test; a flat_function has no room for it. */
static struct {
    const opm_op *op;
    opm_tensor tensors[OPM_MAX_INPUTS + 1];
    const opm_tensor *inputs[OPM_MAX_INPUTS];
    const opm_number *numbers[OPM_MAX_EXTRAS];
    opm_options options;
} tensor_call;

static opm_status call_on_tensors(const flat_arguments *call) {
    (void)call;
    const int arity = tensor_call.op->arity;
    return opm_exec(tensor_call.op, tensor_call.inputs, arity, &tensor_call.tensors[arity],
                    &tensor_call.options);
}

static void prepare_tensor_call(const opm_op *op, const bench_case *entry,
                                const flat_arguments *call) {
    static const int64_t shape[] = {SMALL_COUNT};
    tensor_call.op = op;
    for (int k = 0; k < op->arity; k++) {
        tensor_call.tensors[k] =
            (opm_tensor){(void *)call->inputs[k], entry->input_dtypes[k], 1, shape, NULL};
        tensor_call.inputs[k] = &tensor_call.tensors[k];
    }
    tensor_call.tensors[op->arity] =
        (opm_tensor){call->output, entry->output_dtype, op->kind != OPM_REDUCTION, shape, NULL};
    for (int k = 0; k < op->extra_count; k++)
        tensor_call.numbers[k] = &entry->extras[k];
    tensor_call.options = (opm_options){.numbers = tensor_call.numbers, .rng = call->rng};
}

/* Floats in (0, 1), which nearly every function takes, and integers below 100. */
static void fill(char *array, size_t count, opm_dtype dtype, uint64_t seed) {
    const size_t size = opm_dtype_size(dtype);
    for (size_t k = 0; k < count; k++) {
        if (k >= PATTERN) {
            memcpy(array + k * size, array + (k - PATTERN) * size, size);
            continue;
        }
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        const double real = ((double)(seed >> 40) + 1) * 0x0.fp-24;
        const double whole = floor(real * (dtype == OPM_BOOL ? 2 : 100));
        opm_store_number(opm_float(dtype >= OPM_F16 ? real : whole), dtype, array + k * size);
    }
}

static void print_heading(const settings *chosen) {
    printf("%zu elements\n%-28s %-9s", chosen->count, "op", "dtype");
    for (size_t k = 0; opm_target_at(k); k++)
        printf(" %8s", opm_target_at(k));
    printf(" %8s %9s %7s %8s %9s\n", "plain", "vs plain", "x add", "flat ns", "tensor ns");
}

static bool time_case(const settings *chosen, const opm_op *op, const bench_case *entry,
                      char *const *arrays) {
    opm_rng rng = {1, 0};
    flat_arguments call = {chosen->count, {0}, arrays[OPM_MAX_INPUTS], entry->extras, &rng};
    for (int k = 0; k < OPM_MAX_INPUTS; k++) {
        call.inputs[k] = arrays[k];
        if (k < op->arity || k < 2)
            fill(arrays[k], chosen->count, k < op->arity ? entry->input_dtypes[k] : entry->dtype,
                 (uint64_t)k + 1);
    }
    if (entry->flat(&call) != OPM_OK) {
        (void)fprintf(stderr, "bench: %s\n", opm_last_error());
        return false;
    }

    contender field[MOST_TARGETS + 2];
    int targets = 0;
    for (; targets < MOST_TARGETS && opm_target_at((size_t)targets); targets++)
        field[targets] = (contender){entry->flat, opm_target_at((size_t)targets), 0};
    field[targets] = (contender){entry->plain, NULL, 0};
    field[targets + 1] = (contender){plain_add(opm_dtype_size(entry->dtype)), NULL, 0};
    race(field, targets + 2, &call, chosen->rounds);

    contender small[] = {{entry->flat, opm_target_at(0), 0}, {call_on_tensors, NULL, 0}};
    call.count = SMALL_COUNT;
    prepare_tensor_call(op, entry, &call);
    race(small, 2, &call, chosen->rounds);

    char dtype[16];
    (void)snprintf(dtype, sizeof dtype, op->output_chosen ? "%s>%s" : "%s",
                   opm_dtype_name(entry->dtype), opm_dtype_name(entry->output_dtype));
    printf("%-28s %-9s", op->name, dtype);
    for (int k = 0; k < targets; k++)
        printf(" %8.3f", field[k].nanoseconds / (double)chosen->count);
    if (entry->plain)
        printf(" %8.3f %8.2fx", field[targets].nanoseconds / (double)chosen->count,
               field[targets].nanoseconds / field[0].nanoseconds);
    else
        printf(" %8s %9s", "-", "-");
    printf(" %7.2f %8.1f %9.1f\n", field[0].nanoseconds / field[targets + 1].nanoseconds,
           small[0].nanoseconds, small[1].nanoseconds);
    return fflush(stdout) == 0;
}

static bool time_op(const settings *chosen, const opm_op *op, char *const *arrays) {
    for (const bench_case *const *list = bench_case_lists; *list; list++) {
        for (const bench_case *entry = *list; entry->name; entry++) {
            const bool wanted =
                opm_op_by_name(entry->name)->variants == op->variants &&
                (!chosen->dtype || strcmp(chosen->dtype, opm_dtype_name(entry->dtype)) == 0);
            if (wanted && !time_case(chosen, op, entry, arrays))
                return false;
        }
    }
    return true;
}

static bool read_settings(int count, char **words, settings *chosen) {
    *chosen = (settings){65539, 5, NULL, NULL, 0};
    int at = 1;
    for (; at + 1 < count && words[at][0] == '-'; at += 2) {
        const long number = strtol(words[at + 1], NULL, 10);
        if (strcmp(words[at], "--size") == 0 && number >= SMALL_COUNT && number <= INT32_MAX)
            chosen->count = (size_t)number;
        else if (strcmp(words[at], "--rounds") == 0 && number > 0 && number <= INT32_MAX)
            chosen->rounds = (int)number;
        else if (strcmp(words[at], "--dtype") == 0)
            chosen->dtype = words[at + 1];
        else
            return false;
    }
    chosen->names = words + at;
    chosen->name_count = count - at;
    return at == count || words[at][0] != '-';
}

static bool time_all(const settings *chosen, char *const *arrays) {
    print_heading(chosen);
    for (int k = 0; k < chosen->name_count; k++) {
        const opm_op *op = opm_op_by_name(chosen->names[k]);
        if (!op)
            (void)fprintf(stderr, "bench: %s\n", opm_last_error());
        if (!op || !time_op(chosen, op, arrays))
            return false;
    }
    for (size_t k = 0; !chosen->name_count && k < opm_op_count(); k++) {
        const opm_op *op = opm_op_at(k);
        const bool is_first_row = k == 0 || opm_op_at(k - 1)->variants != op->variants;
        if (is_first_row && !time_op(chosen, op, arrays))
            return false;
    }
    return true;
}

int main(int count, char **words) {
    settings chosen;
    if (!read_settings(count, words, &chosen)) {
        (void)fputs(usage, stderr);
        return 2;
    }
    /* On cache lines, which suits the plain loops best, and at different places in a page. */
    const size_t bytes = (chosen.count * sizeof(double) / 4096 + 1) * 4096 + 640;
    char *memory = aligned_alloc(64, bytes * (OPM_MAX_INPUTS + 1));
    if (!memory) {
        (void)fputs("bench: out of memory\n", stderr);
        return 1;
    }
    char *arrays[OPM_MAX_INPUTS + 1];
    for (size_t k = 0; k <= OPM_MAX_INPUTS; k++)
        arrays[k] = memory + k * bytes;
    opm_set_threads(1);
    const bool finished = time_all(&chosen, arrays);
    free(memory);
    return finished ? 0 : 1;
}

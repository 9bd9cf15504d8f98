/* opmill-digest: a digest of every op's results and gradients on fixed inputs, on each target.
 * Builds of one version with the same ops print the same digest, on any machine. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "bits.h"

enum { MOST_ELEMENTS = 9001, TABLE_LENGTH = 9 };

/* The last suits every op's requirements; a call that is refused adds its status instead. */
typedef enum spread { ANY_BITS, AROUND_ZERO, FRACTIONS, SPREAD_COUNT } spread;

typedef struct layout {
    int64_t shape[2];
    int axis;
    bool broadcasts; /* inputs after the first are one row */
} layout;

static const layout elementwise_layouts[] = {{{1, 531}, 1, false}, {{5, 37}, 1, true}};
static const layout axis_layouts[] = {
    {{1, MOST_ELEMENTS}, 1, false}, {{9, 77}, 1, true}, {{139, 19}, 0, false}, {{40, 3}, 1, false}};

typedef struct digests {
    uint64_t forward;
    uint64_t backward;
    int calls;
} digests;

typedef struct call {
    const opm_op *op;
    opm_dtype dtype;
    opm_dtype output_dtype;
    opm_tensor inputs[OPM_MAX_INPUTS];
    const opm_tensor *listed[OPM_MAX_INPUTS];
    opm_number extras[OPM_MAX_EXTRAS];
    const opm_number *numbers[OPM_MAX_EXTRAS];
    opm_options options;
    opm_plan plan;
} call;

static uint64_t input_memory[OPM_MAX_INPUTS + 1][MOST_ELEMENTS];
static uint64_t output_memory[OPM_MAX_INPUTS][MOST_ELEMENTS];

static void mix(uint64_t *digest, uint64_t bits) {
    uint64_t state = *digest ^ bits;
    *digest = next_bits(&state);
}

static size_t count_of(const opm_tensor *tensor) {
    size_t count = 1;
    for (int axis = 0; axis < tensor->rank; axis++)
        count *= (size_t)tensor->shape[axis];
    return count;
}

static void mix_tensor(uint64_t *digest, const opm_tensor *tensor) {
    for (size_t k = 0, count = count_of(tensor); k < count; k++) {
        const uint64_t bits = bits_at(tensor->data, tensor->dtype, k);
        mix(digest, is_nan(tensor->dtype, bits) ? UINT64_MAX : bits);
    }
}

/* Every value is exact in f64 or made from integers, so no machine rounds it differently. */
static void fill(const opm_tensor *tensor, spread kind, uint64_t seed) {
    const bool is_float = tensor->dtype >= OPM_F16;
    const double specials[] = {
        0, -0.0, 1, -1, 0.5, __builtin_inf(), -__builtin_inf(), __builtin_nan("")};
    const size_t size = opm_dtype_size(tensor->dtype);
    const opm_dtype raw = (opm_dtype)(OPM_U8 + __builtin_ctzll(size));
    for (size_t k = 0, count = count_of(tensor); k < count; k++) {
        const uint64_t bits = next_bits(&seed);
        const double fraction = (double)((bits >> 11) + 1) * 0x1p-53;
        const double real = kind == FRACTIONS ? fraction : (fraction - 0.5) * 16;
        char *element = (char *)tensor->data + k * size;
        if (kind == ANY_BITS && is_float && bits % 8 == 0)
            (void)opm_store_number(opm_float(specials[bits / 8 % 8]), tensor->dtype, element);
        else if (is_float && kind != ANY_BITS)
            (void)opm_store_number(opm_float(real), tensor->dtype, element);
        else if (kind == ANY_BITS)
            (void)opm_store_number(opm_uint(bits >> (64 - 8 * size)), raw, element);
        else
            (void)opm_store_number(opm_uint(bits % 7 + (kind == FRACTIONS)), raw, element);
    }
}

/* An extra arg with no default takes one half, or else 1, moved into its range. */
static void choose_extras(call *it, double wanted) {
    for (int k = 0; k < it->op->extra_count; k++) {
        const opm_param *extra = &it->op->extras[k];
        const double least = extra->bounded && extra->min > wanted ? extra->min : wanted;
        it->extras[k] = opm_float(extra->bounded && extra->max < least ? extra->max : least);
        it->numbers[k] = extra->default_kind == OPM_REQUIRED ? &it->extras[k] : NULL;
    }
    it->options.numbers = it->numbers;
}

/* Planning with numbers in place of the inputs tells their dtypes; a table's is guessed. */
static opm_status prepare(call *it, const layout *form, spread kind) {
    static const int64_t table_length = TABLE_LENGTH;
    const opm_op *op = it->op;
    opm_number one = opm_int(1);
    for (int k = 0; k < op->arity; k++) {
        const int skipped = form->broadcasts && k > 0;
        it->inputs[k] =
            (opm_tensor){input_memory[k], it->dtype, 2 - skipped, form->shape + skipped, NULL};
        if (op->inputs[k].table)
            it->inputs[k] = (opm_tensor){input_memory[k], it->dtype, 1, &table_length, NULL};
        it->listed[k] = &it->inputs[k];
    }
    const opm_tensor number = opm_scalar(&one);
    const opm_tensor *probes[OPM_MAX_INPUTS];
    for (int k = 0; k < op->arity; k++)
        probes[k] = op->inputs[k].has_op_dtype || op->inputs[k].table ? it->listed[k] : &number;
    const opm_dtype *chosen = op->output_chosen || !op->arity ? &it->output_dtype : NULL;
    for (int guess = 0; opm_plan_call(op, probes, op->arity, chosen, NULL, &it->plan) != OPM_OK;
         guess++) {
        if (guess == OPM_DTYPE_COUNT)
            return OPM_ERROR_DTYPE;
        for (int k = 0; k < op->arity; k++)
            it->inputs[k].dtype = op->inputs[k].has_op_dtype ? it->dtype : (opm_dtype)guess;
    }
    for (int k = 0; k < op->arity; k++) {
        it->inputs[k].dtype = it->plan.input_dtypes[k];
        fill(&it->inputs[k], kind, (uint64_t)k + 1);
    }
    it->options.axes = (opm_axes){op->kind == OPM_ELEMENTWISE ? NULL : &form->axis,
                                  op->kind != OPM_ELEMENTWISE, false};
    return OPM_OK;
}

static void run_backward(call *it, opm_tensor dz, digests *found) {
    opm_tensor gradients[OPM_MAX_INPUTS];
    const opm_tensor *wanted[OPM_MAX_INPUTS];
    for (int k = 0; k < it->op->arity; k++) {
        gradients[k] = it->inputs[k];
        gradients[k].data = output_memory[k];
        wanted[k] = it->plan.gradient_inputs >> k & 1 ? &gradients[k] : NULL;
    }
    dz.data = input_memory[OPM_MAX_INPUTS];
    fill(&dz, AROUND_ZERO, 0);
    it->options.rng->offset = 0;
    const opm_status status =
        opm_exec_grad(it->op, &dz, it->listed, it->op->arity, NULL, wanted, &it->options);
    mix(&found->backward, status);
    for (int k = 0; k < it->op->arity && status == OPM_OK; k++) {
        if (wanted[k])
            mix_tensor(&found->backward, wanted[k]);
    }
}

static void run_all_pairs(call *it, digests *found) {
    const int64_t shapes[][2] = {{5, 140}, {30, 140}, {5, 30}};
    const opm_tensor x = {input_memory[0], it->inputs[0].dtype, 2, shapes[0], NULL};
    const opm_tensor y = {input_memory[1], it->inputs[1].dtype, 2, shapes[1], NULL};
    const opm_tensor z = {output_memory[0], it->plan.dtype, 2, shapes[2], NULL};
    it->options.axes = (opm_axes){0};
    if (opm_all_pairs(it->op, &x, &y, &z, &it->options) == OPM_OK)
        mix_tensor(&found->forward, &z);
}

static void run_call(call *it, const layout *form, spread kind, digests *found) {
    const opm_op *op = it->op;
    opm_rng rng = {.seed = 7};
    it->options.rng = &rng;
    if (prepare(it, form, kind) != OPM_OK)
        return;
    const bool reduces = op->kind == OPM_REDUCTION;
    const opm_tensor z = {output_memory[0], it->plan.dtype, 2 - reduces,
                          form->shape + (reduces && !form->axis), NULL};
    opm_status status = OPM_ERROR_ARGUMENT;
    for (int halves = 1; halves <= 2 && status != OPM_OK; halves++) {
        choose_extras(it, halves / 2.0);
        status = opm_exec(op, it->listed, op->arity, &z, &it->options);
    }
    mix(&found->forward, status);
    if (status != OPM_OK)
        return;
    found->calls++;
    mix_tensor(&found->forward, &z);
    if (it->plan.gradient_inputs && op->gradient_formula)
        run_backward(it, z, found);
    if (reduces && op->arity == 2 && form == axis_layouts)
        run_all_pairs(it, found);
}

static digests digest_of(const opm_op *op, opm_dtype dtype) {
    const bool is_elementwise = op->kind == OPM_ELEMENTWISE;
    const layout *layouts = is_elementwise ? elementwise_layouts : axis_layouts;
    const size_t count =
        (is_elementwise ? sizeof elementwise_layouts : sizeof axis_layouts) / sizeof *layouts;
    digests found = {0};
    for (int output = 0; output < OPM_DTYPE_COUNT; output++) {
        call it = {.op = op, .dtype = dtype, .output_dtype = (opm_dtype)output};
        for (size_t k = 0; k < count * SPREAD_COUNT && (op->output_chosen || output == (int)dtype);
             k++)
            run_call(&it, &layouts[k / SPREAD_COUNT], (spread)(k % SPREAD_COUNT), &found);
    }
    return found;
}

/* False if some op could not be called at all. */
static bool digest_target(bool lists, uint64_t *total) {
    bool is_whole = true;
    for (size_t row = 0; row < opm_op_count(); row++) {
        const opm_op *op = opm_op_at(row);
        if (row && op->variants == opm_op_at(row - 1)->variants)
            continue;
        for (int dtype = 0; dtype < OPM_DTYPE_COUNT; dtype++) {
            if (!(op->dtypes >> dtype & 1))
                continue;
            const digests found = digest_of(op, (opm_dtype)dtype);
            const char *name = opm_dtype_name((opm_dtype)dtype);
            if (!found.calls)
                (void)fprintf(stderr, "opmill-digest: no call in %s was taken: %s\n", name,
                              opm_last_error());
            if (lists)
                printf("%s %d %s %s %016" PRIx64 " %016" PRIx64 "\n", op->family, op->op_num,
                       op->name, name, found.forward, found.backward);
            is_whole = is_whole && found.calls;
            mix(total, found.forward);
            mix(total, found.backward);
        }
    }
    return is_whole;
}

int main(int count, char **words) {
    const bool lists = count == 2 && strcmp(words[1], "--each") == 0;
    if (count > 1 && !lists) {
        (void)fputs(
            "usage: opmill-digest [--each]\n"
            "Prints a digest of every op's results and gradients, on each target that this CPU "
            "runs.\n"
            "--each also lists every op and dtype, forward and backward, on the best target.\n",
            stderr);
        return 2;
    }
    bool agree = true;
    uint64_t first = 0;
    for (size_t target = 0; opm_target_at(target); target++) {
        uint64_t total = 0;
        agree = opm_set_target(opm_target_at(target)) == OPM_OK &&
                digest_target(lists && !target, &total) && agree;
        first = target ? first : total;
        agree = agree && total == first;
        printf("opmill %s on %s: %016" PRIx64 "\n", opm_version(), opm_target(), total);
    }
    return !agree;
}

/* Finding ops in the generated tables. */
#include <stdlib.h>
#include <string.h>

#include <opmill/kernel.h>

#include "status.h"

static int compare_names(const void *wanted, const void *row) {
    return strcmp(((const opm_op *)wanted)->name, (*(const opm_op *const *)row)->name);
}

static int compare_numbers(const void *wanted, const void *row) {
    const opm_op *a = wanted;
    const opm_op *b = *(const opm_op *const *)row;
    const int order = strcmp(a->family, b->family);
    return order ? order : (a->op_num > b->op_num) - (a->op_num < b->op_num);
}

static const opm_op *search(const opm_op *wanted, const opm_op *const *rows, size_t count,
                            int (*compare)(const void *, const void *)) {
    const opm_op *const *found = bsearch(wanted, rows, count, sizeof(const opm_op *), compare);
    return found ? *found : NULL;
}

const opm_op *opm_op_by_name(const char *name) {
    const opm_registry *registry = &opm_builtin_registry;
    const opm_op wanted = {.name = name};
    if (!name)
        return OPM_FAIL(NULL, NULL, "the op's name is NULL");
    const opm_op *op = search(&wanted, registry->by_name, registry->name_count, compare_names);
    return op ? op : OPM_FAIL(NULL, NULL, "no op is named '%.100s'", name);
}

const opm_op *opm_op_by_num(const char *family, int op_num) {
    const opm_registry *registry = &opm_builtin_registry;
    const opm_op wanted = {.family = family, .op_num = op_num};
    if (!family)
        return OPM_FAIL(NULL, NULL, "the op's family is NULL");
    const opm_op *op =
        search(&wanted, registry->by_number, registry->number_count, compare_numbers);
    return op ? op : OPM_FAIL(NULL, NULL, "no op has number %d in family '%.100s'", op_num, family);
}

size_t opm_op_count(void) { return opm_builtin_registry.count; }

const opm_op *opm_op_at(size_t index) {
    if (index >= opm_op_count())
        return OPM_FAIL(NULL, NULL, "the registry has %zu rows, so no row %zu", opm_op_count(),
                        index);
    return opm_builtin_registry.ops[index];
}

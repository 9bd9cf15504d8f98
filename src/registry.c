/* Finding ops in the generated tables: the library's own, and then each pack's. */
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include <opmill/kernel.h>

#include "status.h"

/* The list only grows, at its end, so readers need no lock and a row keeps its index. */
typedef struct member {
    const char *name;
    const opm_registry *registry;
    struct member *_Atomic next;
} member;

static member builtins = {"opmill", &opm_builtin_registry, NULL};

opm_status opm_register_pack(const opm_pack *pack) {
    OPM_TRY(opm_check_pack(pack));
    member *joining = malloc(sizeof *joining);
    if (!joining)
        return OPM_FAIL(OPM_ERROR_MEMORY, NULL, "no memory to register pack '%s'", pack->name);
    *joining = (member){pack->name, &pack->registry, NULL};
    member *last = &builtins;
    while (strcmp(last->name, pack->name) != 0) {
        member *next = NULL;
        if (atomic_compare_exchange_strong(&last->next, &next, joining))
            return OPM_OK;
        last = next;
    }
    free(joining);
    if (last->registry == &pack->registry)
        return OPM_OK;
    return OPM_FAIL(OPM_ERROR_PACK, NULL, "another pack named '%s' is registered", pack->name);
}

/* What `word` means to one member: itself, or the end of "member.word"; NULL if it names another.
 */
static const char *word_for(const member *each, const char *word) {
    const char *dot = strchr(word, '.');
    if (!dot)
        return word;
    const size_t length = (size_t)(dot - word);
    return strncmp(word, each->name, length) == 0 && !each->name[length] ? dot + 1 : NULL;
}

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
    if (!name)
        return OPM_FAIL(NULL, NULL, "the op's name is NULL");
    const opm_op *op = NULL;
    for (const member *each = &builtins; each && !op; each = each->next) {
        const opm_op wanted = {.name = word_for(each, name)};
        if (wanted.name)
            op =
                search(&wanted, each->registry->by_name, each->registry->name_count, compare_names);
    }
    return op ? op : OPM_FAIL(NULL, NULL, "no op is named '%.100s'", name);
}

const opm_op *opm_op_by_num(const char *family, int op_num) {
    if (!family)
        return OPM_FAIL(NULL, NULL, "the op's family is NULL");
    const opm_op *op = NULL;
    for (const member *each = &builtins; each && !op; each = each->next) {
        const opm_op wanted = {.family = word_for(each, family), .op_num = op_num};
        if (wanted.family)
            op = search(&wanted, each->registry->by_number, each->registry->number_count,
                        compare_numbers);
    }
    return op ? op : OPM_FAIL(NULL, NULL, "no op has number %d in family '%.100s'", op_num, family);
}

size_t opm_op_count(void) {
    size_t count = 0;
    for (const member *each = &builtins; each; each = each->next)
        count += each->registry->count;
    return count;
}

const opm_op *opm_op_at(size_t index) {
    size_t before = 0;
    for (const member *each = &builtins; each; each = each->next) {
        if (index - before < each->registry->count)
            return each->registry->ops[index - before];
        before += each->registry->count;
    }
    return OPM_FAIL(NULL, NULL, "the registry has %zu rows, so no row %zu", before, index);
}

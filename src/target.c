#include "target.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "cpu.h"
#include "status.h"

#define TARGET_NAME(unused, target) #target,
static const char *const names[OPM_TARGET_COUNT] = {OPM_EACH_TARGET(TARGET_NAME, )};

const opmi_support opmi_supports[OPM_TARGET_COUNT] = {OPM_EACH_TARGET(OPM_SUPPORT_FOR, )};

atomic_int opmi_chosen_target = -1;

const char *opm_target_at(size_t index) {
    for (int target = 0; target < OPM_TARGET_COUNT; target++) {
        if (opmi_cpu_runs(target) && index-- == 0)
            return names[target];
    }
    return NULL;
}

/* `origin` says where the name came from. */
static opm_status find_target(const opm_op *op, const char *origin, const char *name, int *found) {
    opmi_text available = {""};
    for (int target = 0; target < OPM_TARGET_COUNT; target++) {
        if (!opmi_cpu_runs(target))
            continue;
        if (!name || strcasecmp(name, names[target]) == 0) {
            *found = target;
            return OPM_OK;
        }
        opmi_append(&available, "%s%s", available.chars[0] ? ", " : "", names[target]);
    }
    if (!name)
        return OPM_FAIL(OPM_ERROR_TARGET, op, "this CPU runs none of the targets that were built");
    return OPM_FAIL(OPM_ERROR_TARGET, op, "%s '%.100s' is not available; this CPU runs %s", origin,
                    name, available.chars);
}

opm_status opmi_choose_target(const opm_op *op, int *target) {
    const char *name = getenv("OPMILL_TARGET");
    OPM_TRY(find_target(op, "OPMILL_TARGET", name && *name ? name : NULL, target));
    int earlier = -1;
    if (!atomic_compare_exchange_strong(&opmi_chosen_target, &earlier, *target))
        *target = earlier;
    return OPM_OK;
}

const char *opm_target(void) {
    int target = 0;
    return opmi_current_target(NULL, &target) == OPM_OK ? names[target] : NULL;
}

opm_status opm_set_target(const char *name) {
    int target = 0;
    OPM_TRY(find_target(NULL, "target", name, &target));
    opmi_chosen_target = target;
    return OPM_OK;
}

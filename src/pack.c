/* Opening packs, and refusing those that this library cannot run. */
#include <string.h>

#if __has_include(<dlfcn.h>)
#include <dlfcn.h>
#endif

#include <opmill/kernel.h>

#include "cpu.h"
#include "status.h"

opm_status opm_check_pack(const opm_pack *pack) {
    if (!pack)
        return OPM_FAIL(OPM_ERROR_ARGUMENT, NULL, "the pack is NULL");
    if (strcmp(pack->version, opm_version()) != 0)
        return OPM_FAIL(OPM_ERROR_PACK, NULL,
                        "pack '%.64s' was built by opmill %.32s, but this is %s; build it again",
                        pack->name, pack->version, opm_version());
    if (pack->layout != OPM_LAYOUT)
        return OPM_FAIL(OPM_ERROR_PACK, NULL,
                        "pack '%.64s' was built for another build of opmill %s; build it again",
                        pack->name, opm_version());
    if (!opmi_cpu_runs(pack->least_target))
        return OPM_FAIL(OPM_ERROR_TARGET, NULL,
                        "pack '%.64s' was built only for targets that this CPU lacks", pack->name);
    return OPM_OK;
}

opm_status opm_open_pack(const char *path, const opm_pack **pack) {
    if (!path || !pack)
        return OPM_FAIL(OPM_ERROR_ARGUMENT, NULL, "the pack's path or result is NULL");
#ifdef RTLD_LAZY
    /* Lazily, so that a pack that calls what this version lacks is still refused by name. */
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        return OPM_FAIL(OPM_ERROR_PACK, NULL, "cannot load the pack: %s", dlerror());
    const opm_pack *(*entry)(void) = NULL;
    *(void **)&entry = dlsym(library, "opm_entry_of_pack");
    const opm_status status =
        entry ? opm_check_pack(entry())
              : OPM_FAIL(OPM_ERROR_PACK, NULL, "'%.200s' is a library, but not a pack", path);
    if (status == OPM_OK)
        *pack = entry();
    else
        dlclose(library);
    return status;
#else
    return OPM_FAIL(OPM_ERROR_PACK, NULL, "this system cannot load packs; link '%.200s'", path);
#endif
}

opm_status opm_load_pack(const char *path) {
    const opm_pack *pack = NULL;
    OPM_TRY(opm_open_pack(path, &pack));
    return opm_register_pack(pack);
}

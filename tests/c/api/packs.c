/* Registering and refusing packs. One of the library's own rows stands in for a pack's. */
#include <opmill/kernel.h>

#include "support.h"

static opm_pack pack_named(const char *name) {
    static const opm_op *row;
    row = opm_op_by_name("equals");
    return (opm_pack){
        name, opm_version(), OPM_LAYOUT, OPM_TARGET_COUNT - 1, {1, &row, 1, &row, 1, &row}};
}

static void expect(opm_status got, opm_status wanted, const char *words) {
    assert_int_equal(got, wanted);
    assert_non_null(strstr(opm_last_error(), words));
}

static void a_pack_of_another_build_is_refused(void **unused) {
    (void)unused;
    const size_t before = opm_op_count();
    opm_pack pack = pack_named("stale");
    pack.layout++;
    expect(opm_register_pack(&pack), OPM_ERROR_PACK, "pack 'stale' was built for another build");
    pack.version = "0.0.0";
    expect(opm_register_pack(&pack), OPM_ERROR_PACK, "pack 'stale' was built by opmill 0.0.0");
    expect(opm_register_pack(NULL), OPM_ERROR_ARGUMENT, "the pack is NULL");
    expect(opm_load_pack(NULL), OPM_ERROR_ARGUMENT, "the pack's path or result is NULL");
    assert_int_equal(opm_op_count(), before);
}

static void a_name_belongs_to_the_first_pack_that_takes_it(void **unused) {
    (void)unused;
    const size_t before = opm_op_count();
    static opm_pack packs[3];
    packs[0] = packs[1] = pack_named("first");
    packs[2] = pack_named("second");
    assert_ok(opm_register_pack(&packs[0]));
    assert_ok(opm_register_pack(&packs[2]));
    assert_ok(opm_register_pack(&packs[0]));
    expect(opm_register_pack(&packs[1]), OPM_ERROR_PACK, "another pack named 'first'");
    assert_int_equal(opm_op_count(), before + 2);
    assert_non_null(opm_op_by_name("second.equals"));
    assert_null(opm_op_by_name("sec.equals"));
}

int main(void) {
    const struct CMUnitTest packs[] = {
        cmocka_unit_test(a_pack_of_another_build_is_refused),
        cmocka_unit_test(a_name_belongs_to_the_first_pack_that_takes_it),
    };
    return cmocka_run_group_tests(packs, NULL, NULL);
}

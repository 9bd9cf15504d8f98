/* Includes the file named by V_TEMPLATE once for f32 and once for f64, so that a function is
 * written once. No include guard: every template comes through here.
 *
 * A template sees V_BITS (32 or 64); the types vf, vu, vi, vm (mask), vfx2 and vf_lane; and macros
 * that add the type to a primitive's name: VF(v_fma), VU(v_select), VI(v_less), VM(m_any).
 * V_BY_TYPE(a, b) is a for f32 and b for f64, and VK(c) is the constant c in every lane.
 */
#define VK(constant) VF(v_splat)((vf_lane)(constant))
#define VF(name) V_JOIN(name, V_WITH_BITS(f))
#define VU(name) V_JOIN(name, V_WITH_BITS(u))
#define VI(name) V_JOIN(name, V_WITH_BITS(i))
#define VM(name) V_JOIN(name, V_BITS)
#define vf V_WITH_BITS(vf)
#define vu V_WITH_BITS(vu)
#define vi V_WITH_BITS(vi)
#define vm V_WITH_BITS(m)
#define vfx2 V_BY_TYPE(vf32x2, vf64x2)
#define vf_lane V_BY_TYPE(float, double)
#define V_WITH_BITS(prefix) V_BY_TYPE(prefix##32, prefix##64)

#define V_BITS 32
#define V_BY_TYPE(single, double_) single
#include V_TEMPLATE
#undef V_BY_TYPE
#undef V_BITS

#define V_BITS 64
#define V_BY_TYPE(single, double_) double_
#include V_TEMPLATE
#undef V_BY_TYPE
#undef V_BITS

#undef V_WITH_BITS
#undef vf_lane
#undef vfx2
#undef vm
#undef vi
#undef vu
#undef vf
#undef VM
#undef VI
#undef VU
#undef VF
#undef VK
#undef V_TEMPLATE

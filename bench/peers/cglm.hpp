// cglm as a peer, and the idioms that several rows share. It has no double precision.
#pragma once

#include "harness/job.hpp"

// GLM's SIMD layer has types with the names of these two cglm functions.
#define glm_vec4 cglm_vec4
#define glm_ivec4 cglm_ivec4
#include <cglm/cglm.h>
#include <cglm/types-struct.h>
#undef glm_vec4
#undef glm_ivec4

namespace bench
{

struct CglmTypes {
    using Real = float;
    using Vec3 = vec3s;
    using Quat = versors;
    using Mat3 = mat3s;
    using Mat4 = mat4s;
};

struct Cglm {
    static constexpr const char *name = "cglm";
    template <class T> using In = ByPrecision<T, Variants<CglmTypes>, Variants<>>;
};

namespace idiom
{

inline vec3s radians(vec3s degrees)
{
    glm_vec3_scale(degrees.raw, GLM_PIf / 180, degrees.raw);
    return degrees;
}

/// Extrinsic XYZ.
inline versors quat_from_euler(vec3s angles)
{
    versors x;
    versors y;
    versors z;
    glm_quat(x.raw, angles.raw[0], 1, 0, 0);
    glm_quat(y.raw, angles.raw[1], 0, 1, 0);
    glm_quat(z.raw, angles.raw[2], 0, 0, 1);
    glm_quat_mul(z.raw, y.raw, y.raw);
    glm_quat_mul(y.raw, x.raw, x.raw);
    return x;
}

/// cglm extracts intrinsic XYZ, which for the inverse rotation is the wanted angles negated.
inline void quat_to_euler(vec3s &out, versors &q)
{
    mat4 inverse;
    glm_quat_mat4t(q.raw, inverse);
    glm_euler_angles(inverse, out.raw);
    glm_vec3_negate(out.raw);
}

inline void scale_columns(mat4s &out, mat4s &m, vec3s &scale)
{
    glm_scale_to(m.raw, scale.raw, out.raw);
}

/// glm_quat_mat4 and glm_scale would stall, loading whole columns just stored number by number.
inline void compose(mat4s &out, vec3s translation, versors rotation, vec3s scale)
{
    mat3 axes;
    glm_quat_mat3(rotation.raw, axes);
    for (int i = 0; i < 3; i++) {
        glm_vec3_scale(axes[i], scale.raw[i], out.raw[i]);
        out.raw[i][3] = 0;
    }
    glm_vec3_copy(translation.raw, out.raw[3]);
    out.raw[3][3] = 1;
}

inline void decompose(vec3s &translation, versors &rotation, vec3s &scale, mat4s &m)
{
    mat4 axes;
    glm_decompose_rs(m.raw, axes, scale.raw);
    glm_mat4_quat(axes, rotation.raw);
    glm_vec3_copy(m.raw[3], translation.raw);
}

inline void multiply_affine(mat4s &out, mat4s &a, mat4s &b)
{
    glm_mul(a.raw, b.raw, out.raw);
}

inline vec3s times(vec3s a, vec3s b)
{
    glm_vec3_mul(a.raw, b.raw, a.raw);
    return a;
}

} // namespace idiom
} // namespace bench

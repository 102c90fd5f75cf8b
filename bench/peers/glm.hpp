// GLM as a peer, with both its packed and its aligned SIMD types, and idioms that rows share.
#pragma once

#include "harness/job.hpp"

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

namespace bench
{

template <class T, glm::qualifier Q> struct GlmTypes {
    using Real = T;
    using Vec3 = glm::vec<3, T, Q>;
    using Quat = glm::qua<T, Q>;
    using Mat3 = glm::mat<3, 3, T>; // The aligned one pads each column.
    using Mat4 = glm::mat<4, 4, T, Q>;
};

struct Glm {
    static constexpr const char *name = "GLM";
    template <class T>
    using In = Variants<GlmTypes<T, glm::packed_highp>, GlmTypes<T, glm::aligned_highp>>;
};

namespace idiom
{

template <class T, glm::qualifier Q> glm::vec<3, T, Q> radians(const glm::vec<3, T, Q> &degrees)
{
    return glm::radians(degrees);
}

/// Extrinsic XYZ.
template <class T, glm::qualifier Q> glm::qua<T, Q> quat_from_euler(const glm::vec<3, T, Q> &angles)
{
    return glm::qua<T, Q>(angles);
}

template <class T, glm::qualifier Q>
void scale_columns(glm::mat<4, 4, T, Q> &out, const glm::mat<4, 4, T, Q> &m,
                   const glm::vec<3, T, Q> &scale)
{
    out = {m[0] * scale.x, m[1] * scale.y, m[2] * scale.z, m[3]};
}

template <class T, glm::qualifier Q>
void compose(glm::mat<4, 4, T, Q> &out, const glm::vec<3, T, Q> &translation,
             const glm::qua<T, Q> &rotation, const glm::vec<3, T, Q> &scale)
{
    const glm::mat<3, 3, T, Q> axes = glm::mat3_cast(rotation);
    out[0] = {axes[0] * scale.x, 0};
    out[1] = {axes[1] * scale.y, 0};
    out[2] = {axes[2] * scale.z, 0};
    out[3] = {translation, 1};
}

/// Skips the products with b's constant last row.
template <class T, glm::qualifier Q>
void multiply_affine(glm::mat<4, 4, T, Q> &out, const glm::mat<4, 4, T, Q> &a,
                     const glm::mat<4, 4, T, Q> &b)
{
    const auto column = [&](int i) { return a[0] * b[i].x + a[1] * b[i].y + a[2] * b[i].z; };
    out = {column(0), column(1), column(2), column(3) + a[3]};
}

template <class T, glm::qualifier Q>
glm::vec<3, T, Q> times(const glm::vec<3, T, Q> &a, const glm::vec<3, T, Q> &b)
{
    return a * b;
}

} // namespace idiom
} // namespace bench

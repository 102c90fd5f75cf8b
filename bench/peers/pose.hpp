// How GLM and Eigen blend poses: joint by joint, on arrays of TRS, with nlerp.
#pragma once

#include "peers/hierarchy.hpp"

namespace bench
{

namespace idiom
{

template <class T, glm::qualifier Q> T side(const glm::qua<T, Q> &a, const glm::qua<T, Q> &b)
{
    return std::copysign(T{1}, glm::dot(a, b));
}

template <class T> T side(const Eigen::Quaternion<T> &a, const Eigen::Quaternion<T> &b)
{
    return std::copysign(T{1}, a.dot(b));
}

template <class T, glm::qualifier Q>
glm::qua<T, Q> unit_sum(const glm::qua<T, Q> &a, T a_weight, const glm::qua<T, Q> &b, T b_weight)
{
    const glm::qua<T, Q> sum = a * a_weight + b * b_weight;
    return sum * glm::inversesqrt(glm::dot(sum, sum));
}

template <class T>
Eigen::Quaternion<T> unit_sum(const Eigen::Quaternion<T> &a, T a_weight,
                              const Eigen::Quaternion<T> &b, T b_weight)
{
    const Eigen::Matrix<T, 4, 1> sum = a.coeffs() * a_weight + b.coeffs() * b_weight;
    return Eigen::Quaternion<T>(sum * (1 / sum.norm()));
}

/// Neighbouring frames of a clip are on one side already.
template <bool finds_side, class Local, class T>
void blend(Local *__restrict out, const Local *a, const Local *b, T t, std::size_t count)
{
    for (std::size_t j = 0; j < count; j++) {
        out[j].translation = a[j].translation + (b[j].translation - a[j].translation) * t;
        out[j].rotation = unit_sum(a[j].rotation, 1 - t, b[j].rotation,
                                   finds_side ? side(a[j].rotation, b[j].rotation) * t : t);
        out[j].scale = a[j].scale + (b[j].scale - a[j].scale) * t;
    }
}

} // namespace idiom

inline ref::Quat exact_nlerp(const ref::Quat &a, const ref::Quat &b, ref::Real t)
{
    const ref::Quat step = step_between(a, b);
    const ref::Quat part{step.x * t, step.y * t, step.z * t, 1 + (step.w - 1) * t};
    return a * part * ref::Quat{0, 0, 0, 1 / std::sqrt((part * conjugate(part)).w)};
}

template <class Turn>
ref::Trs exact_blend(const ref::Trs &a, const ref::Trs &b, ref::Real t, Turn turn)
{
    return {a.translation + (b.translation - a.translation) * t, turn(a.rotation, b.rotation, t),
            a.scale + (b.scale - a.scale) * t};
}

} // namespace bench

// How GLM and Eigen skin. Their weights sum to 1 and their indices go unchecked.
#pragma once

#include "harness/skin.hpp"
#include "peers/peers.hpp"

namespace bench
{

/// Each peer's sum of a vertex's matrices, and its point through that.
template <class Matrix, class T>
Matrix sum_of(const Matrix *m, const Joints &j, const Weights<T> &w)
{
    return m[j[0]] * w[0] + m[j[1]] * w[1] + m[j[2]] * w[2] + m[j[3]] * w[3];
}

template <class T, class Point>
Eigen::Matrix<T, 3, 1> eigen_point(const Eigen::Matrix<T, 4, 4> &m, const Point &p)
{
    const Eigen::Matrix<T, 4, 1> moved =
        m.col(0) * p.x() + m.col(1) * p.y() + m.col(2) * p.z() + m.col(3);
    return moved.template head<3>();
}

template <class Matrix, class Point> auto glm_point(const Matrix &m, const Point &p)
{
    return m[0] * p.x + (m[1] * p.y + (m[2] * p.z + m[3]));
}

namespace idiom
{

/// Normals go through the cofactors, with no look for joints that mirror.
template <class Vector, class T>
void skin_with_normals(std::size_t count, Vector *__restrict normals, Vector *p, Vector *n,
                       Joints *j, Weights<T> *w, Eigen::Matrix<T, 4, 4> *m,
                       Vector *__restrict points)
{
    for (std::size_t i = 0; i < count; i++) {
        const Eigen::Matrix<T, 4, 4> sum = sum_of(m, j[i], w[i]);
        points[i] = eigen_point(sum, p[i]);
        const Eigen::Matrix<T, 4, 1> x = sum.col(0), y = sum.col(1), z = sum.col(2);
        const Eigen::Matrix<T, 4, 1> turned =
            y.cross3(z) * n[i].x() + z.cross3(x) * n[i].y() + x.cross3(y) * n[i].z();
        const Eigen::Matrix<T, 4, 1> unit = turned * (1 / turned.norm());
        normals[i] = unit.template head<3>();
    }
}

template <class Vector, class T, glm::qualifier Q>
void skin_with_normals(std::size_t count, Vector *__restrict normals, Vector *p, Vector *n,
                       Joints *j, Weights<T> *w, glm::mat<4, 4, T, Q> *m, Vector *__restrict points)
{
    for (std::size_t i = 0; i < count; i++) {
        const auto sum = sum_of(m, j[i], w[i]);
        points[i] = glm_point(sum, p[i]);
        const glm::vec<3, T> x(sum[0]), y(sum[1]), z(sum[2]);
        normals[i] = glm::normalize(glm::cross(y, z) * n[i].x + glm::cross(z, x) * n[i].y +
                                    glm::cross(x, y) * n[i].z);
    }
}

} // namespace idiom

} // namespace bench

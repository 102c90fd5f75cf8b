/* One vertex through one matrix, in long double. */
#ifndef SWIVEL_TESTS_MESH_VERTEX_REFERENCE_H
#define SWIVEL_TESTS_MESH_VERTEX_REFERENCE_H

#include "support/matrix_reference.h"
#include "support/precision.h"

typedef SWV_P(swv_tangent) tangent_r;
typedef SWV_P(swv_vertices) vertices_r;
typedef SWV_P(swv_const_vertices) const_vertices_r;

typedef struct {
    vec3_r position, normal;
    tangent_r tangent;
} vertex;

/* The fields of a swv_vertices for an array of them. */
#define INTERLEAVED(v)                                                                             \
    &(v)->position, sizeof(vertex), &(v)->normal, sizeof(vertex), &(v)->tangent, sizeof(vertex)

/* Worked values have nine digits. */
#define WORKED_BOUND REAL_PICK(1e-6L, 1e-8L)

static inline tangent_r random_tangent(rng *random)
{
    const vec3_r v = random_vec3(random);
    return (tangent_r){v.x, v.y, v.z, random_real(random) < 0 ? -1 : 1};
}

DEFINE_FILL(tangent, tangent_r)

enum { POSITIONS, NORMALS, TANGENTS, ATTRIBUTES };

/* The fields of a swv_vertices that has `array` as its only attribute. */
#define ONLY(attribute, array)                                                                     \
    (attribute) == POSITIONS ? (array).data : NULL, (array).stride,                                \
        (attribute) == NORMALS ? (array).data : NULL, (array).stride,                              \
        (attribute) == TANGENTS ? (array).data : NULL, (array).stride

static inline batch_input input_of(int attribute)
{
    return attribute == TANGENTS ? (batch_input){sizeof(tangent_r), fill_tangent}
                                 : (batch_input){sizeof(vec3_r), fill_vec3};
}

static inline vertex random_vertex(rng *random)
{
    vertex v;
    v.position = random_vec3(random);
    v.normal = random_vec3(random);
    v.tangent = random_tangent(random);
    return v;
}

static inline vec3_r tangent_direction(tangent_r tangent)
{
    return (vec3_r){tangent.x, tangent.y, tangent.z};
}

static inline ref_vec3 unit_image(ref_mat4 m, ref_vec3 direction)
{
    m.m[12] = m.m[13] = m.m[14] = 0;
    const ref_vec3 image = ref_mat4_point(m, direction);
    return ref_vec3_scale(image, 1 / ref_vec3_length(image));
}

static inline ref_vec3 unit_normal_image(ref_mat4 m, ref_vec3 normal)
{
    return unit_image(ref_mat4_transpose(ref_mat4_adjugate_inverse(m)), normal);
}

/* The sum of the errors of all attributes. */
static inline long double vertex_error(vertex actual, vertex before, ref_mat4 m)
{
    const long double sign = ref_mat4_determinant(m) < 0 ? -before.tangent.w : before.tangent.w;
    return vec3_error(actual.position, ref_mat4_point(m, widen_vec3(before.position))) +
           vec3_error(actual.normal, unit_normal_image(m, widen_vec3(before.normal))) +
           vec3_error(tangent_direction(actual.tangent),
                      unit_image(m, widen_vec3(tangent_direction(before.tangent)))) +
           fabsl(actual.tangent.w - sign);
}

#endif

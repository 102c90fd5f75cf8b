/* A small skinned mesh, and the matrix that each of its vertices should get. */
#ifndef SWIVEL_TESTS_MESH_SKIN_RIG_H
#define SWIVEL_TESTS_MESH_SKIN_RIG_H

#include "vertex_reference.h"

typedef SWV_P(swv_skin) skin_r;
typedef SWV_P(swv_dual_joint) dual_joint_r;

enum { JOINTS = 9, VERTICES = 75, MOST = 7 };

/* Joints that differ by moderate turns, so that their averages are well conditioned. They lie
 * around a half turn, where the signs of their quaternions differ. */
typedef struct {
    trs_r parts[JOINTS]; /* with a scale of 1 */
    ref_mat4 stretches[JOINTS];
    mat4_r matrices[JOINTS], fallback;
    dual_joint_r duals[JOINTS];
    uint32_t joints[VERTICES * MOST], offsets[VERTICES + 1];
    real weights[VERTICES * MOST], shares[VERTICES];
    vertex vertices[VERTICES];
} rig;

/* With 0 influences, their number varies. */
static inline void build_rig(rig *r, uint32_t influences, bool mirrored)
{
    rng random = {41};
    for (int j = 0; j < JOINTS; j++) {
        const ref_quat turn =
            ref_quat_from_axis_angle(ref_vec3_add((ref_vec3){4, 5, 3}, rng_vec3(&random, 1)),
                                     REF_PI + random_real(&random) / 2);
        const ref_mat4 bone = ref_mat4_from_quat(rng_quat(&random));
        const ref_mat4 factors[] = {
            bone, ref_mat4_scaling(ref_vec3_add((ref_vec3){1, 1, 1}, rng_vec3(&random, 0.3))),
            ref_mat4_transpose(bone), ref_mat4_scaling((ref_vec3){mirrored ? -1 : 1, 1, 1})};
        r->stretches[j] = ref_mat4_product(factors, 4);
        r->parts[j] = (trs_r){random_vec3(&random), narrow_quat(turn), {1, 1, 1}};
        r->matrices[j] = narrow_mat4(ref_mat4_mul(widen_trs(r->parts[j]), r->stretches[j]));
    }
    r->fallback =
        narrow_mat4(ref_mat4_from_trs((ref_vec3){1, 2, 3}, ref_turn_z(30), (ref_vec3){1, -2, 1}));
    SWV_P(swv_dual_joint_from_mat4_n)(PACKED(r->duals), PACKED(r->matrices), JOINTS);
    r->offsets[0] = 0;
    for (uint32_t i = 0; i < VERTICES; i++) {
        r->offsets[i + 1] = r->offsets[i] + (influences ? influences : i % (MOST + 1));
        for (uint32_t k = r->offsets[i]; k < r->offsets[i + 1]; k++) {
            r->joints[k] = (uint32_t)rng_uniform(&random, 0, JOINTS);
            r->weights[k] = i % 11 == 5 ? 0 : (real)rng_uniform(&random, 0, 3);
        }
        r->shares[i] = (real)rng_uniform(&random, 0, 1);
        r->vertices[i] = random_vertex(&random);
    }
}

static inline skin_r skin_of(const rig *r, uint32_t influences)
{
    return (skin_r){.struct_size = sizeof(skin_r),
                    .joints = r->joints,
                    .joints_stride = influences * sizeof(uint32_t),
                    .weights = r->weights,
                    .weights_stride = influences * sizeof(real),
                    .influences = influences,
                    .starts = influences ? NULL : r->offsets,
                    .matrices = r->matrices,
                    .joint_count = JOINTS,
                    .fallback = &r->fallback};
}

static inline ref_quat add_scaled(ref_quat sum, ref_quat q, long double factor)
{
    return (ref_quat){sum.x + q.x * factor, sum.y + q.y * factor, sum.z + q.z * factor,
                      sum.w + q.w * factor};
}

static inline ref_mat4 dual_matrix(const rig *r, int i, long double total)
{
    uint32_t heaviest = r->offsets[i];
    for (uint32_t k = r->offsets[i]; k < r->offsets[i + 1]; k++)
        heaviest = r->weights[k] > r->weights[heaviest] ? k : heaviest;
    const ref_quat away = ref_quat_conjugate(widen_quat(r->parts[r->joints[heaviest]].rotation));
    ref_quat turn = {0}, dual = {0};
    ref_mat4 stretch = {{0}};
    for (uint32_t k = r->offsets[i]; k < r->offsets[i + 1]; k++) {
        const trs_r joint = r->parts[r->joints[k]];
        const ref_quat q = widen_quat(joint.rotation);
        const ref_quat offset = {joint.translation.x, joint.translation.y, joint.translation.z, 0};
        const long double weight = copysignl(r->weights[k] / total, ref_quat_mul(q, away).w);
        turn = add_scaled(turn, q, weight);
        dual = add_scaled(dual, ref_quat_mul(offset, q), weight);
        for (int entry = 0; entry < 16; entry++)
            stretch.m[entry] += r->stretches[r->joints[k]].m[entry] * fabsl(weight);
    }
    const ref_quat t = ref_quat_mul(dual, ref_quat_conjugate(turn));
    const long double length = ref_quat_length(turn);
    const ref_vec3 offset = ref_vec3_scale((ref_vec3){t.x, t.y, t.z}, 1 / (length * length));
    return ref_mat4_mul(ref_mat4_from_trs(offset, turn, (ref_vec3){1, 1, 1}), stretch);
}

static inline ref_mat4 vertex_matrix(const rig *r, int i, long double share)
{
    long double total = 0;
    for (uint32_t k = r->offsets[i]; k < r->offsets[i + 1]; k++)
        total += r->weights[k];
    if (total == 0)
        return widen_mat4(r->fallback);
    ref_mat4 m = dual_matrix(r, i, total);
    for (int entry = 0; entry < 16; entry++) {
        m.m[entry] *= share;
        for (uint32_t k = r->offsets[i]; k < r->offsets[i + 1]; k++)
            m.m[entry] += (1 - share) * r->weights[k] / total * r->matrices[r->joints[k]].m[entry];
    }
    return m;
}

enum { LINEAR, DUAL, BLENDED, METHODS };

#endif

/* Plays an imported model. This needs neither the scene nor libswivel_io. */
#include "model.h"

static swv_trs_f sample(const node_keys *keys, float time)
{
    float t[3], r[4], s[3];
    swv_sampler_evaluate_f(t, &keys->translation, time);
    swv_sampler_evaluate_f(r, &keys->rotation, time);
    swv_sampler_evaluate_f(s, &keys->scale, time);
    return (swv_trs_f){{t[0], t[1], t[2]}, {r[0], r[1], r[2], r[3]}, {s[0], s[1], s[2]}};
}

swv_status model_pose(swv_mat4_f *world, const model *m, const model_clip *clip, float time)
{
    for (size_t node = 0; node < m->node_count; node++) {
        const swv_trs_f local = clip ? sample(&clip->nodes[node], time) : m->rest[node];
        world[node] = swv_trs_to_mat4_f(&local);
    }
    return swv_hierarchy_world_from_mat4_f(world, world, m->parent, m->node_count);
}

swv_status mesh_pose(swv_vec3_f *out, swv_mat4_f *palette, const model_mesh *mesh,
                     const swv_mat4_f *world)
{
    const vertex *v = mesh->vertices;
    if (mesh->joint_count == 0) {
        swv_mat4_transform_points_n_f(out, sizeof *out, &v->position, sizeof *v, mesh->vertex_count,
                                      &world[mesh->node]);
        return SWV_OK;
    }
    for (size_t j = 0; j < mesh->joint_count; j++)
        palette[j] = swv_mat4_mul_f(&world[mesh->joint_nodes[j]], &mesh->inverse_binds[j]);
    const swv_skin_f skin = {.struct_size = sizeof skin,
                             .joints = v->joints,
                             .joints_stride = sizeof *v,
                             .weights = v->weights,
                             .weights_stride = sizeof *v,
                             .influences = INFLUENCES,
                             .matrices = palette,
                             .joint_count = mesh->joint_count};
    return swv_skin_points_f(out, sizeof *out, &v->position, sizeof *v, mesh->vertex_count, &skin);
}

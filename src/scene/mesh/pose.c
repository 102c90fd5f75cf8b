/* Poses a node's mesh: morphs in the file's frame, then the change of frame, then the skin or the
 * node's matrix, which the pose holds in its own frame. */
#include <string.h>

#include <swivel/bake.h>
#include <swivel/morph.h>
#include <swivel/scene_mesh.h>
#include <swivel/skin.h>
#include <swivel/vec3.h>

#include "math/in_double.h"
#include "scene/scene.h"
#include "support/options.h"

enum { ALIGNMENT = 64, VECTOR = sizeof(swv_vec3_d), MATRIX = sizeof(swv_mat4_d) };

/* The lengths of the scratch's arrays. */
typedef struct needs {
    size_t matrices, dual_joints, normal_deltas, shapes;
} needs;

typedef struct poser {
    const swv_scene *scene;
    const swv_pose *pose;
    const swv_mesh_instance *instance;
    const swv_scene_mesh *mesh;
    swv_frame_change change;
    swv_vec3_d *positions, *normals; /* normals is NULL if they are not posed */
    swv_mat4_d *matrices;
    swv_dual_joint_d *dual_joints;
    swv_vec3_d *normal_deltas; /* per point; NULL if none are needed */
    double *full_weights, *shape_weights;
} poser;

static needs needs_of(const swv_mesh_instance *instance)
{
    const swv_scene_mesh *mesh = instance->mesh;
    needs need = {.matrices = instance->skin ? instance->skin->joint_count : 0};
    if (instance->skin && mesh->weights->dual_shares)
        need.dual_joints = need.matrices;
    for (size_t m = 0; m < mesh->morph_count; m++) {
        const swv_mesh_morph *morph = mesh->morphs[m];
        if (morph->shape_count > need.shapes)
            need.shapes = morph->shape_count;
        for (size_t s = 0; s < morph->shape_count; s++)
            if (morph->shapes[s]->normal_deltas)
                need.normal_deltas = mesh->point_count;
    }
    return need;
}

static size_t size_of(needs need)
{
    const size_t size = need.matrices * MATRIX + need.dual_joints * sizeof(swv_dual_joint_d) +
                        need.normal_deltas * VECTOR + 2 * need.shapes * sizeof(double);
    return size != 0 ? size + ALIGNMENT : 0;
}

size_t swv_scene_pose_mesh_scratch_size(const swv_scene *scene, size_t node)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(scene, node);
    return instance ? size_of(needs_of(instance)) : 0;
}

static void lay_out(poser *self, char *scratch, needs need)
{
    self->matrices =
        (swv_mat4_d *)(scratch + (ALIGNMENT - (uintptr_t)scratch % ALIGNMENT) % ALIGNMENT);
    swv_dual_joint_d *dual_joints = (swv_dual_joint_d *)(self->matrices + need.matrices);
    swv_vec3_d *normal_deltas = (swv_vec3_d *)(dual_joints + need.dual_joints);
    self->dual_joints = need.dual_joints != 0 ? dual_joints : NULL;
    self->normal_deltas = need.normal_deltas != 0 && self->normals ? normal_deltas : NULL;
    self->full_weights = (double *)(normal_deltas + need.normal_deltas);
    self->shape_weights = self->full_weights + need.shapes;
}

static swv_status add_offsets(swv_vec3_d *sums, size_t point_count, const swv_morph_shape *shape,
                              const swv_vec3_d *offsets, double weight)
{
    if (!sums || !offsets || weight == 0)
        return SWV_OK;
    if (shape->points)
        return swv_morph_add_sparse_d(sums, VECTOR, point_count, shape->points, offsets, VECTOR,
                                      shape->count, weight);
    swv_morph_add_n_d(sums, VECTOR, sums, VECTOR, offsets, VECTOR, shape->count, weight);
    return SWV_OK;
}

static swv_status apply_morph(const poser *self, const swv_mesh_morph *morph, double weight)
{
    const size_t count = self->mesh->point_count;
    for (size_t s = 0; s < morph->shape_count; s++)
        self->full_weights[s] = morph->shapes[s]->full_weight;
    SWVI_TRY(swv_morph_in_between_weights_d(self->shape_weights, self->full_weights,
                                            morph->shape_count, weight));
    for (size_t s = 0; s < morph->shape_count; s++) {
        const swv_morph_shape *shape = morph->shapes[s];
        const double share = self->shape_weights[s];
        SWVI_TRY(add_offsets(self->positions, count, shape, shape->position_deltas, share));
        SWVI_TRY(add_offsets(self->normal_deltas, count, shape, shape->normal_deltas, share));
    }
    return SWV_OK;
}

static swv_status morph_points(const poser *self)
{
    const swv_scene_mesh *mesh = self->mesh;
    const double *weights = swv_pose_blend_weights(self->pose);
    memcpy(self->positions, mesh->points, mesh->point_count * VECTOR);
    if (self->normal_deltas)
        memset(self->normal_deltas, 0, mesh->point_count * VECTOR);
    for (size_t m = 0; m < mesh->morph_count; m++)
        SWVI_TRY(apply_morph(self, mesh->morphs[m], weights[self->instance->morph_channels[m]]));
    swv_reframe_points_n_d(self->positions, VECTOR, self->positions, VECTOR, mesh->point_count,
                           &self->change);
    return SWV_OK;
}

static void morph_normals(const poser *self)
{
    const swv_scene_mesh *mesh = self->mesh;
    const swv_vec3_d *values = (const swv_vec3_d *)mesh->normals->values;
    swv_vec3_d *normals = self->normals;
    for (size_t c = 0; c < mesh->corner_count; c++)
        normals[c] = values[mesh->normals->indices[c]];
    for (size_t c = 0; self->normal_deltas && c < mesh->corner_count; c++)
        normals[c] = swv_vec3_add_d(normals[c], self->normal_deltas[mesh->corner_points[c]]);
    swv_reframe_directions_n_d(normals, VECTOR, normals, VECTOR, mesh->corner_count, &self->change);
}

static void place_joints(const poser *self)
{
    const swv_scene_skin *skin = self->instance->skin;
    const swv_mat4_d *world = swv_pose_world(self->pose);
    swv_mat4_d *matrices = self->matrices, geometric;
    swv_geometric_transform_to_mat4_n_d(
        &geometric, MATRIX, swvi_node_geometric(&self->scene->nodes, skin->anchor), 0, 1);
    swv_mat4_mul_n_d(matrices, MATRIX, skin->inverse_binds, MATRIX, &geometric, 0,
                     skin->joint_count);
    swv_reframe_mat4_n_d(matrices, MATRIX, matrices, MATRIX, skin->joint_count, &self->change);
    for (size_t j = 0; j < skin->joint_count; j++)
        matrices[j] = swv_mat4_mul_d(&world[skin->joint_nodes[j]], &matrices[j]);
    if (self->dual_joints)
        swv_dual_joint_from_mat4_n_d(self->dual_joints, sizeof *self->dual_joints, matrices, MATRIX,
                                     skin->joint_count);
}

/* The core's skin, with this point as its first vertex. */
static swv_skin_d skin_from(const poser *self, size_t point)
{
    const swv_mesh_weights *weights = self->mesh->weights;
    return (swv_skin_d){.struct_size = sizeof(swv_skin_d),
                        .joints = weights->joints,
                        .weights = weights->weights,
                        .starts = weights->starts + point,
                        .matrices = self->matrices,
                        .joint_count = self->instance->skin->joint_count,
                        .fallback =
                            &swv_pose_geometry_world(self->pose)[self->instance->skin->anchor],
                        .dual_joints = self->dual_joints,
                        .dual_shares = self->dual_joints ? weights->dual_shares + point : NULL,
                        .dual_shares_stride = sizeof(double)};
}

/* A mesh has one winding, so the joints vote by weight. */
static bool skin_mirrors(const poser *self, const swv_skin_d *skin)
{
    size_t mirrored = 0;
    for (size_t j = 0; j < skin->joint_count; j++)
        mirrored += swv_bake_flips_winding_d(&skin->matrices[j]);
    if (mirrored == 0 || mirrored == skin->joint_count)
        return mirrored != 0;
    const swv_mesh_weights *weights = self->mesh->weights;
    double vote = 0;
    for (size_t i = 0; i < weights->starts[self->mesh->point_count]; i++)
        vote += (swv_bake_flips_winding_d(&skin->matrices[weights->joints[i]]) ? 1 : -1) *
                weights->weights[i];
    return vote > 0;
}

static swv_status apply_skin(bool *mirrored, const poser *self)
{
    const swv_scene_mesh *mesh = self->mesh;
    place_joints(self);
    for (size_t c = 0; self->normals && c < mesh->corner_count; c++) {
        const swv_skin_d skin = skin_from(self, mesh->corner_points[c]);
        const swv_vertices_d out = {.normals = &self->normals[c], .normals_stride = VECTOR};
        const swv_const_vertices_d in = {.normals = out.normals, .normals_stride = VECTOR};
        SWVI_TRY(swv_skin_vertices_d(&out, &in, 1, &skin));
    }
    const swv_skin_d skin = skin_from(self, 0);
    *mirrored = skin_mirrors(self, &skin);
    return swv_skin_points_d(self->positions, VECTOR, self->positions, VECTOR, mesh->point_count,
                             &skin);
}

static void apply_matrix(const poser *self, const swv_mat4_d *matrix)
{
    swv_mat4_transform_points_n_d(self->positions, VECTOR, self->positions, VECTOR,
                                  self->mesh->point_count, matrix);
    if (self->normals)
        swv_mat4_transform_normals_n_d(self->normals, VECTOR, self->normals, VECTOR,
                                       self->mesh->corner_count, matrix);
}

static swv_status pose_mesh(bool *flips_winding, poser *self, size_t node, size_t copy)
{
    const swv_scene_skin *skin = self->instance->skin;
    swv_mat4_d matrix = swv_pose_geometry_world(self->pose)[skin ? skin->anchor : node];
    SWVI_TRY(
        swv_frame_change_between(&self->change, self->scene->frame, swv_pose_frame(self->pose)));
    if (!skin && copy < self->instance->copy_count) {
        const swv_trs_d place = swv_reframe_trs_d(&self->instance->copies[copy], &self->change);
        const swv_mat4_d own = swv_trs_to_mat4_d(&place);
        matrix = swv_mat4_mul_d(&matrix, &own);
    }
    bool mirrored = swv_bake_flips_winding_d(&matrix);
    if (self->mesh->point_count != 0) {
        SWVI_TRY(morph_points(self));
        if (self->normals)
            morph_normals(self);
        if (skin && self->mesh->weights->starts[self->mesh->point_count] != 0)
            SWVI_TRY(apply_skin(&mirrored, self));
        else
            apply_matrix(self, &matrix);
    }
    *flips_winding = mirrored != swv_frame_change_flips_winding(&self->change);
    return points_are_finite(self->positions, self->mesh->point_count) ? SWV_OK
                                                                       : SWV_ERR_NOT_FINITE;
}

static swv_status check_request(swvi_report *report, const swv_posed_mesh *out,
                                const swv_scene *scene, const swv_pose *pose, size_t node)
{
    if (!out || !scene || !pose)
        return swvi_fail(report, SWV_ERR_ARGUMENT, NULL, "the output, scene or pose is NULL");
    SWVI_TRY(SWVI_CHECK_STRUCT_SIZE(report, swv_posed_mesh, out));
    if (!swv_pose_world(pose))
        return swvi_fail(report, SWV_ERR_ARGUMENT, NULL, "the pose is not evaluated");
    const swv_mesh_instance *instance = swv_scene_node_mesh(scene, node);
    if (!instance)
        return swvi_fail(report, SWV_ERR_NOT_FOUND, NULL, "node %zu has no mesh", node);
    if (instance->mesh->unavailable)
        return swvi_fail(report, SWV_ERR_UNSUPPORTED, NULL, "node \"%.*s\": %s",
                         SWVI_SHOW_STRING(scene->nodes.names[node]), instance->mesh->unavailable);
    if (!out->positions && instance->mesh->point_count != 0)
        return swvi_fail(report, SWV_ERR_ARGUMENT, NULL, "swv_posed_mesh.positions is NULL");
    return SWV_OK;
}

swv_status swv_scene_pose_mesh(swv_posed_mesh *out, const swv_scene *scene, const swv_pose *pose,
                               size_t node, swv_error *error)
{
    swvi_report report = {.error = error};
    SWVI_TRY(check_request(&report, out, scene, pose, node));
    const swv_mesh_instance *instance = swv_scene_node_mesh(scene, node);
    const char *name = scene->nodes.names[node];
    const needs need = needs_of(instance);
    const size_t size = size_of(need);
    if (size > (out->scratch ? out->scratch_size : 0))
        return swvi_fail(&report, SWV_ERR_CAPACITY, NULL,
                         "node \"%.*s\": posing its mesh needs %zu bytes of scratch",
                         SWVI_SHOW_STRING(name), size);

    poser self = {.scene = scene,
                  .pose = pose,
                  .instance = instance,
                  .mesh = instance->mesh,
                  .positions = out->positions,
                  .normals = instance->mesh->normals ? out->normals : NULL};
    if (size != 0)
        lay_out(&self, out->scratch, need);
    const swv_status status = pose_mesh(&out->flips_winding, &self, node,
                                        out->struct_size >= sizeof *out ? out->copy : 0);
    if (status == SWV_OK)
        return SWV_OK;
    return swvi_fail(&report, status, NULL, "node \"%.*s\": cannot pose its mesh: %s",
                     SWVI_SHOW_STRING(name), swv_status_text(status));
}

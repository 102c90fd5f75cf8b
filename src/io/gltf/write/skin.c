/* Skins. glTF ignores the transform of a skinned node, so points with no weight get that node as
 * their joint. It also wants each joint once, and all of them in one tree. */
#include <math.h>

#include <swivel/mat4.h>

#include "io/gltf/write/scene.h"

enum { MAX_JOINTS = 65535 };

typedef struct binder {
    gltf_writer *writer;
    size_t node;
    const swv_scene_skin *source;
    const swv_scene_mesh *mesh;
    bool *has_weight; /* by the source's joint */
    bool has_weightless, has_negative, has_conflict;
    uint32_t *nodes;
    swv_mat4_d *inverse_binds;
    size_t count;
} binder;

static void survey_weights(binder *self)
{
    const swv_mesh_weights *weights = self->mesh->weights;
    for (size_t i = 0; i < weights->starts[self->mesh->point_count]; i++) {
        self->has_weight[weights->joints[i]] |= weights->weights[i] > 0;
        self->has_negative |= weights->weights[i] < 0;
    }
    for (size_t point = 0; point < self->mesh->point_count; point++)
        self->has_weightless |= swvi_gltf_is_weightless(weights, point);
}

static bool share_a_tree(const gltf_writer *writer, const uint32_t *nodes, size_t count)
{
    for (size_t j = 1; j < count; j++)
        if (writer->nodes[nodes[j]].top != writer->nodes[nodes[0]].top)
            return false;
    return true;
}

/* To the precision of a file that stores float. */
static bool nearly_equal(const swv_mat4_d *a, const swv_mat4_d *b)
{
    double size = 0, difference = 0;
    for (size_t i = 0; i < 15; i++) {
        size = fmax(size, fabs(a->m[i]));
        difference = fmax(difference, fabs(a->m[i] - b->m[i]));
    }
    return difference <= 1e-6 * size;
}

static uint32_t add_joint(binder *self, uint32_t node, swv_mat4_d inverse_bind, bool has_weight)
{
    uint32_t *joint = &self->writer->joint_of_node[node];
    inverse_bind.m[3] = inverse_bind.m[7] = inverse_bind.m[11] = 0;
    inverse_bind.m[15] = 1;
    if (*joint == GLTF_OUT_NONE) {
        *joint = (uint32_t)self->count++;
        self->nodes[*joint] = node;
        self->inverse_binds[*joint] = inverse_bind;
    }
    self->has_conflict |= has_weight && !nearly_equal(&self->inverse_binds[*joint], &inverse_bind);
    return *joint;
}

/* The vertices hold the anchor's data matrix times its geometric transform, so only the first is
 * left to undo. */
static swv_status add_joints(binder *self, uint32_t *joints, bool with_weight)
{
    const swvi_plan_node *nodes = self->writer->plan->nodes;
    swv_mat4_d undo;
    if (swv_mat4_inverse_affine_d(&undo, &nodes[self->source->anchor].data) != SWV_OK)
        return swvi_fail(self->writer->out.report, SWV_ERR_NOT_FINITE, NULL,
                         "node \"%.*s\": its skin's scale is out of range",
                         SWVI_SHOW_STRING(self->writer->out.node_name));
    for (size_t j = 0; j < self->source->joint_count; j++) {
        if (self->has_weight[j] != with_weight)
            continue;
        const uint32_t node = self->source->joint_nodes[j];
        const swv_mat4_d bind = swv_mat4_mul_d(&self->source->inverse_binds[j], &undo);
        joints[j] = add_joint(self, node, swv_mat4_mul_d(&nodes[node].data, &bind), with_weight);
    }
    return SWV_OK;
}

static swv_status choose_joints(binder *self, gltf_joint_map *map, uint32_t *joints)
{
    gltf_writer *writer = self->writer;
    SWVI_TRY(add_joints(self, joints, true));
    if (self->has_weightless)
        map->fallback =
            add_joint(self, (uint32_t)self->source->anchor, swv_mat4_identity_d(), true);
    const size_t needed = self->count;
    SWVI_TRY(add_joints(self, joints, false));
    for (size_t j = 0; j < self->count; j++)
        writer->joint_of_node[self->nodes[j]] = GLTF_OUT_NONE;

    /* Joints that move nothing are not worth a new root. */
    if (!share_a_tree(writer, self->nodes, self->count))
        self->count = needed;
    if (!share_a_tree(writer, self->nodes, self->count))
        for (size_t j = 0; j < self->count; j++)
            writer->nodes[writer->nodes[self->nodes[j]].top].is_grouped = true;
    map->joints = joints;
    map->joint_count = self->count;
    if (self->count > MAX_JOINTS)
        return swvi_fail(writer->out.report, SWV_ERR_LIMIT, NULL,
                         "node \"%.*s\": its skin has %zu joints, and glTF allows %d",
                         SWVI_SHOW_STRING(writer->out.node_name), self->count, MAX_JOINTS);
    return SWV_OK;
}

static bool uses_dual_quaternions(const swv_scene_mesh *mesh)
{
    for (size_t point = 0; mesh->weights->dual_shares && point < mesh->point_count; point++)
        if (mesh->weights->dual_shares[point] != 0)
            return true;
    return false;
}

static void report_losses(const binder *self)
{
    const swvi_plan *plan = self->writer->plan;
    const int32_t node = (int32_t)self->node;
    if (uses_dual_quaternions(self->mesh))
        swvi_plan_note(plan, SWV_CONVERT_INEXACT, node,
                       "its dual-quaternion skin becomes linear, the only kind that glTF has");
    if (self->has_negative)
        swvi_plan_note(plan, SWV_CONVERT_INEXACT, node,
                       "its skin's negative weights are dropped, as glTF allows none");
    if (self->has_conflict)
        swvi_plan_note(
            plan, SWV_CONVERT_INEXACT, node,
            "its skin binds one joint in two poses; glTF allows one, so the first counts");
}

static swv_status bind(gltf_out_skin *skin, gltf_writer *writer, size_t node, swvi_arena *scratch)
{
    const size_t room = skin->source->joint_count + 1;
    binder self = {.writer = writer,
                   .node = node,
                   .source = skin->source,
                   .mesh = swv_scene_node_mesh(writer->scene, node)->mesh,
                   .has_weight = SWVI_ARENA_ZEROED(scratch, bool, room),
                   .nodes = SWVI_ARENA_NEW(&writer->out.arena, uint32_t, room),
                   .inverse_binds = SWVI_ARENA_NEW(&writer->out.arena, swv_mat4_d, room)};
    uint32_t *joints = SWVI_ARENA_NEW(&writer->out.arena, uint32_t, room);
    if (!self.has_weight || !self.nodes || !self.inverse_binds || !joints)
        return SWV_ERR_MEMORY;
    survey_weights(&self);
    SWVI_TRY(choose_joints(&self, &skin->map, joints));
    report_losses(&self);
    skin->index = (uint32_t)writer->joint_lists.count;
    gltf_joint_list *list = swvi_array_push(&writer->joint_lists);
    if (!list)
        return SWV_ERR_MEMORY;
    *list = (gltf_joint_list){self.count, self.nodes, self.inverse_binds};
    return swvi_gltf_out_check_range(&writer->out, "inverse bind matrices",
                                     (const double *)self.inverse_binds, 16 * self.count);
}

swv_status swvi_gltf_out_skin(const gltf_out_skin **skin, gltf_writer *writer, size_t node)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(writer->scene, node);
    gltf_out_skin *own = &writer->skins[node];
    *own = (gltf_out_skin){.source = instance->skin,
                           .key = {(uintptr_t)instance->skin, (uintptr_t)instance->mesh}};
    const swvi_text key = {(const char *)own->key, sizeof own->key};
    const bool is_new = swvi_map_insert(&writer->skin_numbers, key, node);
    *skin = &writer->skins[swvi_map_find(&writer->skin_numbers, key)];
    swvi_arena scratch = {.heap = writer->out.arena.heap};
    const swv_status status = is_new ? bind(own, writer, node, &scratch) : SWV_OK;
    swvi_arena_release(&scratch);
    return status;
}

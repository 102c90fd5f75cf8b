/* Skins. glTF ignores the transform of a skinned node, so points with no weight get that node as
 * their joint. It also wants each joint once, and all of them in one tree. */
#include <math.h>

#include <swivel/mat4.h>

#include "io/gltf/write/writer.h"
#include "math/matrix/axes.h"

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
        self->has_weightless |= swvi_is_weightless(weights, point);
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

static void add_joints(binder *self, uint32_t *joints, bool with_weight)
{
    for (size_t j = 0; j < self->source->joint_count; j++)
        if (self->has_weight[j] == with_weight)
            joints[j] = add_joint(self, self->source->joint_nodes[j],
                                  self->source->inverse_binds[j], with_weight);
}

static void forget_joints(const binder *self)
{
    for (size_t j = 0; j < self->count; j++)
        self->writer->joint_of_node[self->nodes[j]] = GLTF_OUT_NONE;
}

static swv_status choose_joints(binder *self, swvi_joint_map *map, uint32_t *joints)
{
    gltf_writer *writer = self->writer;
    add_joints(self, joints, true);
    if (self->has_weightless)
        map->fallback =
            add_joint(self, (uint32_t)self->source->anchor, swv_mat4_identity_d(), true);
    const size_t needed = self->count;
    add_joints(self, joints, false);
    forget_joints(self);

    /* Joints that move nothing are not worth a new root. */
    if (!share_a_tree(writer, self->nodes, self->count))
        self->count = needed;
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
    if (uses_dual_quaternions(self->mesh))
        GLTF_NOTE(self->writer, SWV_CONVERT_INEXACT, self->node,
                  "its dual-quaternion skin becomes linear, the only kind that glTF has");
    if (self->has_negative)
        GLTF_NOTE(self->writer, SWV_CONVERT_INEXACT, self->node,
                  "its skin's negative weights are dropped, as glTF allows none");
    if (self->has_conflict)
        GLTF_NOTE(self->writer, SWV_CONVERT_INEXACT, self->node,
                  "its skin binds one joint in two poses; glTF allows one, so the first counts");
}

/* A mesh from the source keeps its joints in their order. Only one that repeats another goes. */
static void keep_joints(binder *self, uint32_t *joints)
{
    const swv_scene_skin *skin = self->source;
    for (size_t j = 0; j < skin->joint_count; j++) {
        uint32_t *known = &self->writer->joint_of_node[skin->joint_nodes[j]];
        if (*known != GLTF_OUT_NONE &&
            !matrices_are_equal(&self->inverse_binds[*known], &skin->inverse_binds[j]))
            *known = GLTF_OUT_NONE;
        joints[j] = add_joint(self, skin->joint_nodes[j], skin->inverse_binds[j], false);
    }
    forget_joints(self);
}

/* Several scenes may each hold some of the trees, and then they cannot have one root. */
swv_status swvi_gltf_add_joint_list(uint32_t *id, gltf_writer *writer, gltf_joint_list list)
{
    gltf_joint_list *added = swvi_array_push(&writer->joint_lists);
    if (!added)
        return SWV_ERR_MEMORY;
    *id = list.id = swvi_gltf_out_claim(&writer->out, GLTF_OUT_SKINS, list.source);
    *added = list;
    if (!share_a_tree(writer, list.nodes, list.count) &&
        swvi_gltf_source_count(&writer->out, GLTF_OUT_SCENES) <= 1)
        for (size_t j = 0; j < list.count; j++)
            writer->nodes[writer->nodes[list.nodes[j]].top].is_grouped = true;
    return SWV_OK;
}

typedef struct bound_skin {
    uint32_t id;
    swvi_joint_map map; /* with no joints if the mesh's stand as they are */
} bound_skin;

static swv_status bind(bound_skin *skin, gltf_writer *writer, size_t node, size_t source)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(writer->scene, node);
    const size_t count = instance->skin->joint_count;
    swvi_arena *arena = &writer->out.arena;
    binder self = {.writer = writer,
                   .node = node,
                   .source = instance->skin,
                   .mesh = instance->mesh,
                   .has_weight = SWVI_ARENA_ZEROED(arena, bool, count),
                   .nodes = SWVI_ARENA_NEW(arena, uint32_t, count + 1),
                   .inverse_binds = SWVI_ARENA_NEW(arena, swv_mat4_d, count + 1)};
    uint32_t *joints = SWVI_ARENA_NEW(arena, uint32_t, count);
    if (!self.has_weight || !self.nodes || !self.inverse_binds || !joints)
        return SWV_ERR_MEMORY;
    const bool has_origin = swvi_mesh_origin(self.mesh).number != 0;
    if (has_origin) {
        keep_joints(&self, joints);
    } else {
        survey_weights(&self);
        SWVI_TRY(choose_joints(&self, &skin->map, joints));
        report_losses(&self);
    }
    const bool stands = has_origin && self.count == count;
    skin->map = (swvi_joint_map){stands ? NULL : joints, count, self.count, skin->map.fallback};
    SWVI_TRY(swvi_gltf_add_joint_list(
        &skin->id, writer,
        (gltf_joint_list){self.count, self.nodes,
                          stands ? self.source->inverse_binds : self.inverse_binds,
                          .source = source}));
    return swvi_gltf_out_check_range(&writer->out, "inverse bind matrices",
                                     (const double *)self.inverse_binds, 16 * self.count);
}

swv_status swvi_gltf_out_skin(const swvi_joint_map **map, gltf_writer *writer, size_t node)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(writer->scene, node);
    const swv_scene_skin *skin = instance->skin;
    const size_t source =
        swvi_gltf_source_index(&writer->out, GLTF_OUT_SKINS,
                               swvi_gltf_member(swvi_gltf_source_node(writer, node), "skin"));
    const bool has_origin = swvi_mesh_origin(instance->mesh).number != 0;
    const uintptr_t key[] = {(uintptr_t)skin->joint_nodes, (uintptr_t)skin->inverse_binds, source,
                             has_origin ? 0 : (uintptr_t)instance->mesh,
                             has_origin ? 0 : skin->anchor};
    bool is_new = false;
    writer->skins.arena = &writer->out.arena;
    writer->skins.value_size = sizeof(bound_skin);
    bound_skin *bound = swvi_catalog_enter(&is_new, &writer->skins, key, sizeof key);
    if (!bound)
        return SWV_ERR_MEMORY;
    if (is_new)
        SWVI_TRY(bind(bound, writer, node, source));
    writer->nodes[node].skin = bound->id;
    *map = bound->map.joints ? &bound->map : NULL;
    return SWV_OK;
}

swv_status swvi_gltf_out_spare_skins(gltf_writer *writer)
{
    const swvi_meshes *meshes = &writer->scene->meshes;
    uint32_t id = 0;
    for (const swvi_spare_skin *spare = meshes->spare_skins;
         spare < meshes->spare_skins + meshes->spare_skin_count; spare++)
        SWVI_TRY(swvi_gltf_add_joint_list(
            &id, writer,
            (gltf_joint_list){spare->skin.joint_count, spare->skin.joint_nodes,
                              spare->skin.inverse_binds,
                              .source = swvi_gltf_origin_index(spare->origin)}));
    return SWV_OK;
}

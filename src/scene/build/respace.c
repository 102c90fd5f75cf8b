#include "scene/build/respace.h"

#include "math/in_double.h"
#include "math/matrix/axes.h"
#include "scene/build/mesh.h"
#include "scene/build/mesh_transform.h"
#include "scene/build/respace_physics.h"

/* A mesh, and its place in the scene's list. */
typedef struct listing {
    const swv_scene_mesh *mesh;
    size_t index;
    bool is_listed, is_used;
} listing;

typedef struct respacer {
    swvi_build *build;
    const swv_mat4_d *const *spaces;
    const swv_frame_change *change;
    swv_mat4_d identity, frame;
    swvi_mesh_mover mover;
    swvi_catalog old_meshes, new_meshes; /* of listing */
    swvi_catalog skins, binds;
} respacer;

static const swv_mat4_d *space_of(const respacer *self, size_t node)
{
    return self->spaces[node] ? self->spaces[node] : &self->identity;
}

static swv_status blame(const respacer *self, swv_status status, size_t node, const char *what)
{
    if (status == SWV_OK || status == SWV_ERR_MEMORY || status == SWV_ERR_UNSUPPORTED)
        return status;
    return swvi_fail(&self->build->report, SWV_ERR_NOT_FINITE, NULL,
                     "node \"%.*s\": its %s overflows in its new space",
                     SWVI_SHOW_STRING(self->build->scene->nodes.names[node]), what);
}

static listing *find_old_mesh(respacer *self, const swv_scene_mesh *mesh)
{
    bool is_new = false;
    return swvi_catalog_enter(&is_new, &self->old_meshes, (void *)&mesh, sizeof mesh);
}

static swv_status add_variant(listing *variant, respacer *self, const swv_scene_mesh *mesh,
                              const swv_mat4_d *matrix)
{
    swvi_meshes *meshes = &self->build->scene->meshes;
    listing *old = find_old_mesh(self, mesh);
    swv_scene_mesh *moved = (swv_scene_mesh *)mesh;
    if (!old)
        return SWV_ERR_MEMORY;
    if (!is_identity(matrix) && mesh->unavailable && self->build->scene->source.file)
        return swvi_fail(&self->build->report, SWV_ERR_UNSUPPORTED, NULL, "%s", mesh->unavailable);
    if (!is_identity(matrix))
        SWVI_TRY(swvi_transform_mesh(&moved, &self->mover, mesh, matrix));
    *variant = (listing){.mesh = moved, .index = old->is_used ? meshes->count : old->index};
    if (old->is_listed && old->is_used)
        return swvi_build_list_mesh(self->build, moved);
    if (old->is_listed)
        meshes->items[old->index] = moved;
    old->is_used = true;
    return SWV_OK;
}

/* index may be NULL. */
static swv_status move_mesh(const swv_scene_mesh **mesh, size_t *index, respacer *self,
                            const swv_mat4_d *matrix)
{
    struct {
        uint64_t mesh;
        swv_mat4_d matrix;
    } key = {.mesh = (uintptr_t)*mesh};
    for (size_t i = 0; i < 16; i++)
        key.matrix.m[i] = matrix->m[i] + 0.0; /* -0 would have other bytes */
    bool is_new = false;
    listing *variant = swvi_catalog_enter(&is_new, &self->new_meshes, &key, sizeof key);
    if (!variant)
        return SWV_ERR_MEMORY;
    if (is_new)
        SWVI_TRY(add_variant(variant, self, *mesh, &key.matrix));
    *mesh = variant->mesh;
    if (index)
        *index = variant->index;
    return SWV_OK;
}

static bool binds_stay(const respacer *self, const swv_scene_skin *skin, const swv_mat4_d *space)
{
    bool stay = is_identity(space);
    for (size_t j = 0; stay && j < skin->joint_count; j++)
        stay = is_identity(space_of(self, skin->joint_nodes[j]));
    return stay;
}

/* Each becomes its joint's space * itself * the inverse of the anchor's space. The anchor's
 * geometric transform has gone into the vertices. */
static swv_status move_binds(swv_scene_skin *skin, respacer *self, const swv_mat4_d *space)
{
    const struct {
        uint64_t joints, binds;
        swv_mat4_d space;
    } key = {(uintptr_t)skin->joint_nodes, (uintptr_t)skin->inverse_binds, *space};
    bool is_new = false;
    const swv_mat4_d **made =
        (const swv_mat4_d **)swvi_catalog_enter(&is_new, &self->binds, &key, sizeof key);
    if (!made)
        return SWV_ERR_MEMORY;
    if (is_new && !binds_stay(self, skin, space)) {
        swv_mat4_d *binds = SWVI_ARENA_NEW(self->mover.arena, swv_mat4_d, skin->joint_count), undo;
        SWVI_TRY(binds ? swv_mat4_inverse_affine_d(&undo, space) : SWV_ERR_MEMORY);
        for (size_t j = 0; j < skin->joint_count; j++) {
            binds[j] = swv_mat4_mul_d(&skin->inverse_binds[j], &undo);
            binds[j] = swv_mat4_mul_d(space_of(self, skin->joint_nodes[j]), &binds[j]);
            if (!mat4_is_finite(&binds[j]))
                return SWV_ERR_NOT_FINITE;
        }
        *made = binds;
    }
    if (*made)
        skin->inverse_binds = *made;
    return SWV_OK;
}

static swv_status move_skin(const swv_scene_skin **skin, respacer *self)
{
    bool is_new = false;
    swv_scene_skin **made =
        (swv_scene_skin **)swvi_catalog_enter(&is_new, &self->skins, (void *)skin, sizeof *skin);
    if (made && is_new)
        *made = SWVI_ARENA_COPY(self->mover.arena, swv_scene_skin, *skin, 1);
    if (!made || !*made)
        return SWV_ERR_MEMORY;
    *skin = *made;
    return is_new ? move_binds(*made, self, space_of(self, (*made)->anchor)) : SWV_OK;
}

/* The copies take the node's new space, and their mesh only the change of frame. */
static swv_status move_copies(swv_mesh_instance *instance, const respacer *self, size_t node)
{
    const double most_shear = 1e-5;
    if (is_identity(space_of(self, node)) && is_identity(&self->frame))
        return SWV_OK;
    swv_trs_d *copies = SWVI_ARENA_NEW(self->mover.arena, swv_trs_d, instance->copy_count);
    swv_mat4_d turn;
    SWVI_TRY(copies ? swv_mat4_inverse_affine_d(&turn, &self->frame) : SWV_ERR_MEMORY);
    turn = swv_mat4_mul_d(space_of(self, node), &turn);
    for (size_t i = 0; i < instance->copy_count; i++) {
        double shear = 0;
        copies[i] = swv_reframe_trs_d(&instance->copies[i], self->change);
        swv_mat4_d place = swv_trs_to_mat4_d(&copies[i]);
        place = swv_mat4_mul_d(&turn, &place);
        if (!is_identity(&turn))
            copies[i] = swv_mat4_to_trs_d(&place, SWV_MIRROR_NONE, &shear);
        if (!trs_is_finite(&copies[i]))
            return SWV_ERR_NOT_FINITE;
        if (shear > most_shear)
            return swvi_fail(
                &self->build->report, SWV_ERR_UNSUPPORTED, NULL,
                "node \"%.*s\": its uneven scale would shear its instances, which glTF cannot hold",
                SWVI_SHOW_STRING(self->build->scene->nodes.names[node]));
    }
    instance->copies = copies;
    swvi_node_mark(&self->build->scene->nodes, node, SWVI_RESPACED);
    return SWV_OK;
}

static swv_status move_instance(respacer *self, size_t node)
{
    const swvi_nodes *nodes = &self->build->scene->nodes;
    swv_mesh_instance *instance = &nodes->instances[node];
    const size_t holder = instance->skin ? instance->skin->anchor : node;
    swv_mat4_d matrix = *space_of(self, holder);
    if (self->spaces[holder] && nodes->geometric) {
        const swv_mat4_d geometric = swv_geometric_transform_to_mat4_d(&nodes->geometric[holder]);
        matrix = swv_mat4_mul_d(&matrix, &geometric);
    }
    if (instance->copies && !instance->skin) {
        matrix = self->frame;
        SWVI_TRY(blame(self, move_copies(instance, self, node), node, "instances"));
    }
    SWVI_TRY(blame(self, move_mesh(&instance->mesh, &instance->mesh_index, self, &matrix), node,
                   "mesh"));
    return instance->skin ? blame(self, move_skin(&instance->skin, self), node, "skin") : SWV_OK;
}

static swv_status move_collider(swvi_collider *collider, respacer *self)
{
    const swv_mat4_d *space = space_of(self, collider->shown.node);
    const swv_mat4_d *subtree =
        collider->joins_subtree ? space_of(self, collider->geometry_node) : space;
    swv_mat4_d taken = self->identity;
    if (!is_identity(space) || !is_identity(subtree) || !is_identity(&self->frame))
        SWVI_TRY(swvi_respace_collider(&taken, collider, space, subtree, self->change));
    return collider->shown.mesh ? move_mesh(&collider->shown.mesh, NULL, self, &taken) : SWV_OK;
}

static swv_status move_joint(swvi_joint *joint, const respacer *self)
{
    joint->axes = swv_mat4_mul_d(&self->frame, &joint->axes);
    for (swvi_joint_end *end = joint->ends; end < joint->ends + joint->end_count; end++)
        SWVI_TRY(swvi_respace_offset(&end->frame, space_of(self, end->node), &self->frame));
    return mat4_is_finite(&joint->axes) ? SWV_OK : SWV_ERR_NOT_FINITE;
}

static swv_status move_physics(respacer *self)
{
    swvi_physics *physics = &self->build->scene->physics;
    physics->pull = swv_reframe_point_d(physics->pull, self->change);
    for (swvi_joint *joint = physics->joints; joint < physics->joints + physics->joint_count;
         joint++)
        SWVI_TRY(blame(self, move_joint(joint, self), joint->ends[0].node, "joint"));
    for (swvi_collider *item = physics->colliders; item < physics->colliders + physics->count;
         item++)
        SWVI_TRY(blame(self, move_collider(item, self), item->shown.node, "collider"));
    for (swvi_rigid_body *body = physics->bodies; body < physics->bodies + physics->body_count;
         body++)
        if (!is_identity(space_of(self, body->node)) || !is_identity(&self->frame))
            SWVI_TRY(blame(self, swvi_respace_body(body, space_of(self, body->node), self->change),
                           body->node, "motion"));
    return SWV_OK;
}

static swv_status move_spares(respacer *self, size_t mesh_count)
{
    const swvi_meshes *meshes = &self->build->scene->meshes;
    swv_status status = SWV_OK;
    for (size_t i = 0; status == SWV_OK && i < mesh_count; i++) {
        const swv_scene_mesh *mesh = self->build->scene->base->meshes.items[i];
        const listing *old = find_old_mesh(self, mesh);
        if (!old || !old->is_used)
            status = old ? move_mesh(&mesh, NULL, self, &self->frame) : SWV_ERR_MEMORY;
    }
    for (size_t i = 0; status == SWV_OK && i < meshes->spare_skin_count; i++)
        if (meshes->spare_skins[i].skin.inverse_binds)
            status = move_binds(&meshes->spare_skins[i].skin, self, &self->frame);
    if (status == SWV_OK || status == SWV_ERR_MEMORY || status == SWV_ERR_UNSUPPORTED)
        return status;
    return swvi_fail(&self->build->report, SWV_ERR_NOT_FINITE, NULL,
                     "a mesh or skin that no node uses overflows in the new unit");
}

static swv_status move_all(respacer *self)
{
    const swv_scene *scene = self->build->scene;
    const swvi_nodes *nodes = &scene->nodes;
    const size_t mesh_count = scene->meshes.count;
    for (size_t i = 0; i < mesh_count; i++) {
        listing *old = find_old_mesh(self, scene->meshes.items[i]);
        if (!old)
            return SWV_ERR_MEMORY;
        *old = (listing){.index = i, .is_listed = true};
    }
    for (size_t node = 0; node < nodes->count; node++)
        if (swv_scene_node_mesh(scene, node))
            SWVI_TRY(move_instance(self, node));
    for (size_t node = 0; node < nodes->count; node++) {
        if (self->spaces[node] && nodes->geometric)
            nodes->geometric[node] = (swv_geometric_transform_d){.scaling = {1, 1, 1}};
        if (!is_identity(space_of(self, node)))
            swvi_node_mark(nodes, node, SWVI_RESPACED);
    }
    SWVI_TRY(move_physics(self));
    return move_spares(self, mesh_count);
}

swv_status swvi_respace(swvi_build *build, const swv_mat4_d *const *spaces,
                        const swv_frame_change *change)
{
    const swvi_catalog listings = {.arena = &build->scratch, .value_size = sizeof(listing)};
    const swvi_catalog pointers = {.arena = &build->scratch, .value_size = sizeof(void *)};
    respacer self = {.build = build,
                     .spaces = spaces,
                     .change = change,
                     .identity = swv_mat4_identity_d(),
                     .frame = swv_frame_change_to_mat4_d(change),
                     .mover = {&build->scene->arena, {.arena = &build->scratch}},
                     .old_meshes = listings,
                     .new_meshes = listings,
                     .skins = pointers,
                     .binds = pointers};
    SWVI_TRY(swvi_build_columns(build, 0));
    return move_all(&self);
}

/* Writing the skins. Engines know a node for a bone only if it is a joint, so each bone that moves
 * no vertex joins a skin of its skeleton, and a skeleton with no skin gets one. */
#include <float.h>
#include <math.h>

#include <swivel/hierarchy.h>

#include "io/gltf/write/writer.h"

typedef struct bone {
    uint32_t root;  /* the highest bone that it is or hangs from, if any */
    uint32_t skin;  /* for a root: the first skin of its skeleton */
    uint32_t below; /* the first skin of a skeleton whose root is its child */
    uint32_t next;  /* the next bone to be added to the same skin */
    bool is_joint;
} bone;

typedef struct adopter {
    gltf_writer *writer;
    swvi_arena arena;
    bone *bones;           /* by node */
    uint32_t *first_added; /* by skin */
    swv_mat4_d *world;     /* in the output; worked out once it is needed */
} adopter;

static gltf_joint_list *list_at(const adopter *self, size_t skin)
{
    return (gltf_joint_list *)self->writer->joint_lists.items + skin;
}

static void claim(adopter *self, uint32_t root, uint32_t skin)
{
    const int32_t parent = self->writer->scene->nodes.parents[root];
    if (self->bones[root].skin == GLTF_OUT_NONE)
        self->bones[root].skin = skin;
    if (parent >= 0 && self->bones[parent].below == GLTF_OUT_NONE)
        self->bones[parent].below = skin;
}

static void find_skeletons(adopter *self)
{
    const swvi_nodes *nodes = &self->writer->scene->nodes;
    for (uint32_t node = 0; node < nodes->count; node++) {
        uint32_t root =
            nodes->parents[node] < 0 ? GLTF_OUT_NONE : self->bones[nodes->parents[node]].root;
        if (root == GLTF_OUT_NONE && nodes->kinds[node] == SWV_NODE_BONE)
            root = node;
        self->bones[node] = (bone){root, GLTF_OUT_NONE, GLTF_OUT_NONE, GLTF_OUT_NONE, false};
    }
    for (uint32_t skin = 0; skin < self->writer->joint_lists.count; skin++) {
        for (size_t j = 0; j < list_at(self, skin)->count; j++) {
            bone *joint = &self->bones[list_at(self, skin)->nodes[j]];
            joint->is_joint = true;
            if (joint->root != GLTF_OUT_NONE && list_at(self, skin)->inverse_binds)
                claim(self, joint->root, skin);
        }
    }
}

static bool is_spare_bone(const adopter *self, size_t node)
{
    return self->writer->scene->nodes.kinds[node] == SWV_NODE_BONE && !self->bones[node].is_joint;
}

/* Root bones with one parent, as an armature's IK targets, are one skeleton. */
static swv_status choose_skin(adopter *self, uint32_t root)
{
    const int32_t parent = self->writer->scene->nodes.parents[root];
    uint32_t skin = parent < 0 ? GLTF_OUT_NONE : self->bones[parent].below;
    if (skin == GLTF_OUT_NONE) {
        skin = (uint32_t)self->writer->joint_lists.count;
        uint32_t id = 0;
        SWVI_TRY(
            swvi_gltf_add_joint_list(&id, self->writer, (gltf_joint_list){.source = GLTF_NONE}));
    }
    claim(self, root, skin);
    return SWV_OK;
}

static swv_status share_out_bones(adopter *self)
{
    const size_t count = self->writer->scene->nodes.count;
    for (size_t node = 0; node < count; node++)
        if (is_spare_bone(self, node) && self->bones[self->bones[node].root].skin == GLTF_OUT_NONE)
            SWVI_TRY(choose_skin(self, self->bones[node].root));
    self->first_added = SWVI_ARENA_NEW(&self->arena, uint32_t, self->writer->joint_lists.count);
    if (!self->first_added)
        return SWV_ERR_MEMORY;
    for (size_t skin = 0; skin < self->writer->joint_lists.count; skin++)
        self->first_added[skin] = GLTF_OUT_NONE;
    for (uint32_t node = (uint32_t)count; node-- > 0;) {
        if (!is_spare_bone(self, node))
            continue;
        uint32_t *first = &self->first_added[self->bones[self->bones[node].root].skin];
        self->bones[node].next = *first;
        *first = node;
    }
    return SWV_OK;
}

static swv_status find_world(adopter *self)
{
    const swvi_nodes *nodes = &self->writer->scene->nodes;
    if (self->world)
        return SWV_OK;
    self->world = SWVI_ARENA_NEW(&self->arena, swv_mat4_d, nodes->count);
    if (!self->world)
        return SWV_ERR_MEMORY;
    for (size_t node = 0; node < nodes->count; node++)
        self->world[node] = swv_trs_to_mat4_d(&nodes->trs[node]);
    return swv_hierarchy_world_from_mat4_d(self->world, self->world, nodes->parents, nodes->count);
}

/* Importers take a skeleton's rest pose from these. So a bone is bound where it now stands relative
 * to its parent, or else to the skin's first joint. */
static swv_mat4_d bind_beside(const adopter *self, const gltf_joint_list *list, uint32_t node)
{
    const int32_t parent = self->writer->scene->nodes.parents[node];
    uint32_t joint = parent < 0 ? GLTF_OUT_NONE : self->writer->joint_of_node[parent];
    joint = joint == GLTF_OUT_NONE ? 0 : joint;
    swv_mat4_d bind;
    if (swv_mat4_inverse_affine_d(&bind, &self->world[node]) != SWV_OK)
        return swv_mat4_identity_d();
    if (list->count > 0) {
        bind = swv_mat4_mul_d(&bind, &self->world[list->nodes[joint]]);
        bind = swv_mat4_mul_d(&bind, &list->inverse_binds[joint]);
    }
    for (size_t i = 0; i < 16; i++)
        if (!(fabs(bind.m[i]) <= (double)FLT_MAX))
            return swv_mat4_identity_d();
    return bind;
}

static swv_status add_bones(gltf_joint_list *list, adopter *self, uint32_t first)
{
    uint32_t *joint_of_node = self->writer->joint_of_node;
    const gltf_joint_list own = *list;
    size_t room = own.count;
    for (uint32_t node = first; node != GLTF_OUT_NONE; node = self->bones[node].next)
        room++;
    uint32_t *nodes = SWVI_ARENA_NEW(&self->arena, uint32_t, room);
    swv_mat4_d *binds = SWVI_ARENA_NEW(&self->arena, swv_mat4_d, room);
    if (!nodes || !binds)
        return SWV_ERR_MEMORY;
    SWVI_TRY(find_world(self));
    *list = (gltf_joint_list){0, nodes, binds, own.source, own.id};
    for (uint32_t j = 0, added = first; j < room; j++, list->count++) {
        nodes[j] = j < own.count ? own.nodes[j] : added;
        binds[j] = j < own.count ? own.inverse_binds[j] : bind_beside(self, list, added);
        joint_of_node[nodes[j]] = j;
        if (j >= own.count)
            added = self->bones[added].next;
    }
    for (size_t j = 0; j < room; j++)
        joint_of_node[nodes[j]] = GLTF_OUT_NONE;
    return SWV_OK;
}

static bool is_above_all(const gltf_writer *writer, uint32_t node, const gltf_joint_list *list)
{
    const gltf_out_node *nodes = writer->nodes;
    for (size_t j = 0; j < list->count; j++)
        if (nodes[list->nodes[j]].rank - nodes[node].rank >= nodes[node].size)
            return false;
    return true;
}

static swv_status write_skin(gltf_writer *writer, const gltf_joint_list *list)
{
    gltf_out *out = &writer->out;
    const gltf_value source = swvi_gltf_source_item(out, GLTF_OUT_SKINS, list->source);
    const gltf_out_floats matrices = {"inverse bind matrices", (const double *)list->inverse_binds,
                                      16, list->count,
                                      .replaces = swvi_gltf_member(source, "inverseBindMatrices")};
    uint32_t accessor = 0;
    if (source.json &&
        (list->count == 0 || list->inverse_binds == writer->kept->binds[list->source]))
        accessor = swvi_gltf_keep_accessor(out, matrices.replaces);
    else
        SWVI_TRY(swvi_gltf_out_floats(&accessor, out, &matrices));
    swvi_json *json = swvi_gltf_out_open(out, GLTF_OUT_SKINS, list->id);
    GLTF_CARRY_BUT(json, source, "inverseBindMatrices", "joints", "skeleton");
    swvi_gltf_out_refer(json, "inverseBindMatrices", GLTF_OUT_ACCESSORS, accessor);
    swvi_json_begin_array(json, "joints");
    for (size_t j = 0; j < list->count; j++)
        swvi_gltf_out_refer(json, NULL, GLTF_OUT_NODES, writer->nodes[list->nodes[j]].id);
    swvi_json_end_array(json);
    const uint32_t skeleton = swvi_gltf_named_node(writer, swvi_gltf_member(source, "skeleton"));
    if (skeleton != GLTF_OUT_NONE && is_above_all(writer, skeleton, list))
        swvi_gltf_out_refer(json, "skeleton", GLTF_OUT_NODES, writer->nodes[skeleton].id);
    swvi_gltf_out_close(out, GLTF_OUT_SKINS);
    return SWV_OK;
}

static swv_status write_skins(adopter *self)
{
    self->bones = SWVI_ARENA_NEW(&self->arena, bone, self->writer->scene->nodes.count);
    if (!self->bones)
        return SWV_ERR_MEMORY;
    find_skeletons(self);
    SWVI_TRY(share_out_bones(self));
    for (size_t skin = 0; skin < self->writer->joint_lists.count; skin++) {
        if (self->first_added[skin] != GLTF_OUT_NONE)
            SWVI_TRY(add_bones(list_at(self, skin), self, self->first_added[skin]));
        SWVI_TRY(write_skin(self->writer, list_at(self, skin)));
    }
    return SWV_OK;
}

swv_status swvi_gltf_out_skins(gltf_writer *writer)
{
    adopter self = {.writer = writer, .arena = {.heap = writer->out.arena.heap}};
    const swv_status status = write_skins(&self);
    swvi_arena_release(&self.arena);
    return status;
}

/* Each node's new space.
 *
 * After the change of frame, a matrix A takes a node's old space to its new one, so that its local
 * matrix L becomes A_parent * L * A^-1. A is the identity but for the turn of a camera or
 * light, what is folded in from a top-level node, the offset of a far mesh, and a pinned node, for
 * which it undoes the change of frame. */
#include <math.h>

#include <swivel/aim.h>
#include <swivel/quat.h>
#include <swivel/quat_direction.h>

#include "math/in_double.h"
#include "math/matrix/axes.h"
#include "scene/animation/key_map.h"
#include "scene/build/colliders.h"
#include "scene/build/respace.h"
#include "scene/convert/convert.h"

/* A rotation times a uniform factor, which is negative for a mirror. */
typedef struct similarity {
    swv_quat_d rotation;
    double factor;
} similarity;

typedef struct node_space {
    swv_trs_d own;      /* A */
    similarity subtree; /* the A that the children start from; it only swaps and scales axes */
} node_space;

static const node_space WORLD = {{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}, {{0, 0, 0, 1}, 1}};

typedef struct reframer {
    swvi_build *build;
    swvi_conversion *conversion;
    swv_mat4_d frame, identity;
    node_space *spaces;
    const swv_mat4_d **matrices; /* by node: A times the change of frame */
    swv_bounds_d *boxes;         /* by mesh */
    bool *is_keyed;
} reframer;

/* What decides how far a node's space can change. */
typedef struct node_facts {
    bool stretches;              /* some animation changes the proportions of its scale */
    bool has_children, is_rigid; /* it has a collider, or copies of a mesh */
} node_facts;

/* Scales that differ by less than this share are taken for equal. */
static const double NEGLIGIBLE = 1e-5;

static const swv_vec3_d PLUS_Y = {0, 1, 0}, MINUS_Z = {0, 0, -1};

static swv_trs_d linear_trs(swv_quat_d rotation, swv_vec3_d scale)
{
    return (swv_trs_d){{0, 0, 0}, rotation, scale};
}

static swv_trs_d similarity_trs(similarity s)
{
    return linear_trs(s.rotation, (swv_vec3_d){s.factor, s.factor, s.factor});
}

/* The same transform, where the scales differ in little but their signs. */
static similarity as_similarity(const swv_trs_d *trs)
{
    const swv_vec3_d s = trs->scale;
    const bool mirrors = ((s.x < 0) != (s.y < 0)) != (s.z < 0);
    const double x = (s.x < 0) == mirrors, y = (s.y < 0) == mirrors, z = (s.z < 0) == mirrors;
    const swv_quat_d half_turn = x + y + z > 1 ? swv_quat_identity_d() : (swv_quat_d){x, y, z, 0};
    const double a = fabs(s.x), b = fabs(s.y), c = fabs(s.z);
    const double median = fmax(fmin(a, b), fmin(fmax(a, b), c));
    return (similarity){swv_quat_mul_d(trs->rotation, half_turn), mirrors ? -median : median};
}

static double unevenness(swv_vec3_d s)
{
    const double a = fabs(s.x), b = fabs(s.y), c = fabs(s.z);
    return 1 - fmin(a, fmin(b, c)) / fmax(a, fmax(b, c));
}

static swv_vec3_d nearest_axis(swv_vec3_d v)
{
    if (fabs(v.x) >= fabs(v.y) && fabs(v.x) >= fabs(v.z))
        return (swv_vec3_d){copysign(1, v.x), 0, 0};
    return fabs(v.y) >= fabs(v.z) ? (swv_vec3_d){0, copysign(1, v.y), 0}
                                  : (swv_vec3_d){0, 0, copysign(1, v.z)};
}

/* A rotation near q that takes axes to axes. */
static swv_quat_d right_angled(swv_quat_d q)
{
    const swv_vec3_d up = nearest_axis(swv_quat_rotate_d(q, PLUS_Y));
    const swv_vec3_d look = swv_quat_rotate_d(q, MINUS_Z);
    const swv_vec3_d level = swv_vec3_sub_d(look, swv_vec3_scale_d(up, swv_vec3_dot_d(look, up)));
    swv_quat_d snapped = swv_quat_identity_d();
    (void)swv_quat_look_at_d(&snapped, nearest_axis(level), up, MINUS_Z, PLUS_Y);
    return snapped;
}

/* If the node is a camera or a light, gives the turn that makes it point along -z with +y up. */
static bool find_turn(swv_quat_d *turn, const reframer *self, size_t node)
{
    const swv_scene *scene = self->build->scene;
    const swv_node_kind kind = scene->nodes.kinds[node];
    if (kind != SWV_NODE_CAMERA && kind != SWV_NODE_LIGHT && !swv_scene_node_camera(scene, node) &&
        swv_scene_node_light(scene, node) == SWV_LIGHT_NONE)
        return false;
    const swv_aim from = swvi_node_aim(scene, kind == SWV_NODE_CAMERA);
    return swv_aim_turn_d(turn, from, swv_aim_of(SWV_AIM_GLTF), &self->conversion->change) ==
           SWV_OK;
}

/* Returns the A of a top-level node, and sets that of its subtree. All of its rotation and scale is
 * folded in, unless that would shear its keys or its children, or tilt a collider. */
static swv_trs_d fold_root(similarity *subtree, const swv_trs_d *stored, const node_facts *facts)
{
    const swv_vec3_d scale = stored->scale;
    if (scale.x == 0 || scale.y == 0 || scale.z == 0)
        return swv_trs_identity_d();
    const similarity whole = as_similarity(stored);
    *subtree = (similarity){right_angled(whole.rotation), whole.factor};
    const bool shears_children = facts->has_children && unevenness(scale) > NEGLIGIBLE;
    if (shears_children || facts->stretches || facts->is_rigid)
        return similarity_trs(*subtree);
    return linear_trs(stored->rotation, scale);
}

/* With A = Q * F, the scale becomes Q * S * F^-1 * Q^-1. That is diagonal because Q only swaps axes
 * or S * F^-1 is uniform, and its diagonal is then linear in S. */
static swvi_key_map key_map(const reframer *self, size_t node)
{
    const int32_t above = self->build->scene->nodes.parents[node];
    const swv_trs_d *own = &self->spaces[node].own;
    const bool stands_in = self->build->scene->nodes.flags[node] & SWVI_PINNED_LOCAL;
    const swv_trs_d *parent = stands_in ? own : above < 0 ? &WORLD.own : &self->spaces[above].own;
    const swv_trs_d turn = linear_trs(own->rotation, (swv_vec3_d){1, 1, 1});
    const similarity nearest = as_similarity(parent);
    const double folded[] = {own->scale.x, own->scale.y, own->scale.z};
    swvi_key_map map = {self->conversion->change, swv_trs_to_mat4_d(parent),
                        swv_trs_to_mat4_d(&turn), nearest.rotation,
                        swv_quat_conjugate_d(own->rotation)};
    for (size_t column = 0; column < 3; column++)
        for (double *m = map.scale.m + 4 * column; m < map.scale.m + 4 * column + 3; m++)
            *m = *m * *m * (nearest.factor / folded[column]);
    return map;
}

static bool fits_float(swv_vec3_d v)
{
    return isfinite((float)v.x) && isfinite((float)v.y) && isfinite((float)v.z);
}

static node_space choose_space(const reframer *self, size_t node, const node_facts *facts)
{
    const swvi_nodes *nodes = &self->build->scene->nodes;
    const int32_t parent = nodes->parents[node];
    node_space space = {.subtree = parent < 0 ? WORLD.subtree : self->spaces[parent].subtree};
    space.own = similarity_trs(space.subtree);
    if (nodes->flags[node] & SWVI_PINNED) {
        const swv_trs_d change = swv_mat4_to_trs_d(&self->frame, SWV_MIRROR_NONE, NULL);
        const similarity whole = as_similarity(&change);
        space.own =
            similarity_trs((similarity){swv_quat_conjugate_d(whole.rotation), 1 / whole.factor});
        return space;
    }
    if (self->conversion->options.apply_root && parent < 0) {
        const swv_trs_d stored = swv_reframe_trs_d(&nodes->trs[node], &self->conversion->change);
        space.own = fold_root(&space.subtree, &stored, facts);
    }
    swv_quat_d turn;
    if (find_turn(&turn, self, node))
        space.own =
            similarity_trs((similarity){swv_quat_conjugate_d(turn), fabs(space.subtree.factor)});
    return space;
}

/* Float keys could not take the offset. */
static void centre_far_mesh(const reframer *self, size_t node, const node_facts *facts)
{
    const swv_scene *scene = self->build->scene;
    swv_trs_d *own = &self->spaces[node].own;
    swv_vec3_d centre;
    if (self->is_keyed[node] || facts->is_rigid || (scene->nodes.flags[node] & SWVI_PINNED) ||
        !swvi_has_far_mesh(&centre, scene, node, self->boxes, self->conversion) ||
        find_turn(&(swv_quat_d){0}, self, node))
        return;
    own->translation = swv_trs_transform_point_d(
        own, swv_reframe_point_d(swv_vec3_scale_d(centre, -1), &self->conversion->change));
    SWVI_CONVERSION_NOTE(
        self->conversion, SWV_CONVERT_CHANGED, node,
        "its origin moves to its vertices, which were too far from it for glTF's floats");
}

static swv_status place_node(const reframer *self, size_t node, const node_facts *facts)
{
    swvi_build *build = self->build;
    const swvi_nodes *nodes = &build->scene->nodes;
    self->spaces[node] = choose_space(self, node, facts);
    centre_far_mesh(self, node, facts);
    const swv_mat4_d own = swv_trs_to_mat4_d(&self->spaces[node].own);
    const swv_mat4_d whole = swv_mat4_mul_d(&own, &self->frame);
    self->matrices[node] = nodes->flags[node] & SWVI_PINNED ? &self->identity
                           : is_identity(&own)
                               ? &self->frame
                               : SWVI_ARENA_COPY(&build->scratch, swv_mat4_d, &whole, 1);
    if (!self->matrices[node])
        return SWV_ERR_MEMORY;
    if ((nodes->flags[node] & SWVI_PINNED) &&
        (!is_identity(&self->frame) || self->conversion->options.apply_root))
        SWVI_CONVERSION_NOTE(self->conversion, SWV_CONVERT_CHANGED, node,
                             "it keeps its own axes and unit, as data that Swivel does not "
                             "model may depend on them");
    const swvi_key_map map = key_map(self, node);
    if (!is_identity(&self->frame) || !is_identity(&own) || !is_identity(&map.translation)) {
        swv_trs_d local = swvi_key_map_trs(&map, &nodes->trs[node]);
        if (vec3_largest_magnitude(self->spaces[node].own.translation) > 0)
            local.translation = swv_trs_transform_point_d(
                &local, swv_vec3_scale_d(self->spaces[node].own.translation, -1));
        SWVI_TRY(swvi_build_node_trs(build, node, &local));
        self->conversion->rounds = true;
    }
    if (fits_float(nodes->trs[node].translation) && fits_float(nodes->trs[node].scale))
        return SWV_OK;
    return swvi_fail(&build->report, SWV_ERR_NOT_FINITE, NULL,
                     "node \"%.*s\": its transform is too large for glTF's floats",
                     SWVI_SHOW_STRING(nodes->names[node]));
}

/* A tangent counts too, as being in proportion is linear. */
static bool stretches(const swv_sampler_d *sampler, swv_vec3_d own)
{
    const size_t count = sampler->count * swvi_sampler_parts(sampler);
    for (size_t i = 0; sampler->kind == SWV_TRACK_SCALE && i < count; i++) {
        const double *s = sampler->values + i * (sampler->values_stride / sizeof *s);
        const swv_vec3_d ratio = {s[0] / own.x, s[1] / own.y, s[2] / own.z};
        if (fmax(fabs(ratio.y - ratio.x), fabs(ratio.z - ratio.x)) >
            NEGLIGIBLE * fmax(1, fabs(ratio.x)))
            return true;
    }
    return false;
}

static void find_facts(node_facts *facts, const swv_scene *scene)
{
    const swvi_nodes *nodes = &scene->nodes;
    for (size_t i = 0; i < nodes->count; i++) {
        facts[i].is_rigid = nodes->instances && nodes->instances[i].copies;
        if (nodes->parents[i] >= 0)
            facts[nodes->parents[i]].has_children = true;
    }
    for (size_t i = 0; i < scene->physics.count; i++)
        facts[scene->physics.colliders[i].shown.node].is_rigid = true;
    for (size_t a = 0; a < scene->animations.count; a++) {
        const swv_animation *animation = &scene->animations.items[a];
        for (size_t i = 0; i < animation->node_count; i++) {
            const swvi_driven *driven = &animation->nodes[i];
            for (size_t k = 0; nodes->parents[driven->target] < 0 && k < driven->plain_track_count;
                 k++)
                facts[driven->target].stretches |=
                    stretches(&driven->plain_tracks[k].sampler, nodes->trs[driven->target].scale);
        }
    }
}

static swv_status scale_lengths(swv_animation *animation, swvi_arena *arena, double unit)
{
    swvi_other_track *tracks = SWVI_ARENA_COPY(arena, swvi_other_track, animation->other_tracks,
                                               animation->other_track_count);
    animation->other_tracks = tracks;
    for (size_t i = 0; tracks && i < animation->other_track_count; i++) {
        swv_sampler_d *keys = &tracks[i].keys.sampler;
        const size_t count = keys->count * swvi_sampler_parts(keys) * swvi_sampler_width(keys);
        if (!tracks[i].is_length)
            continue;
        double *values = SWVI_ARENA_NEW(arena, double, count);
        if (!values)
            return SWV_ERR_MEMORY;
        for (size_t k = 0; k < count; k++)
            values[k] = unit * keys->values[k];
        keys->values = values;
        tracks[i].keys.origin.marks |= SWVI_CHANGED;
    }
    return tracks ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status map_keys(swv_animation *animation, const reframer *self, swvi_key_mapper *mapper)
{
    const size_t count = animation->plain_track_count;
    swvi_plain_track *tracks =
        SWVI_ARENA_COPY(mapper->arena, swvi_plain_track, animation->plain_tracks, count);
    if (!tracks)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count && !swvi_sets_weights(&tracks[i]); i++) {
        const swvi_key_map map = key_map(self, tracks[i].target);
        SWVI_TRY(swvi_map_track(&tracks[i], mapper, &map));
    }
    return swvi_animation_set_plain_tracks(animation, mapper->arena, tracks, count);
}

/* Lenses, and the like, measure their lengths in world space, whatever their node's scale. */
static swv_status change_unit(swv_scene *scene, double unit)
{
    scene->source.length_factor *= unit;
    for (size_t i = 0; i < scene->animations.count; i++)
        SWVI_TRY(scale_lengths(&scene->animations.items[i], &scene->arena, unit));
    for (size_t node = 0; node < scene->nodes.count; node++) {
        const swv_scene_camera *old = swv_scene_node_camera(scene, node);
        if (!old)
            continue;
        swv_scene_camera *camera = SWVI_ARENA_COPY(&scene->arena, swv_scene_camera, old, 1);
        if (!camera)
            return SWV_ERR_MEMORY;
        camera->half_width *= unit;
        camera->half_height *= unit;
        camera->near_distance *= unit;
        camera->far_distance *= unit;
        scene->nodes.cameras[node] = camera;
    }
    return SWV_OK;
}

swv_status swvi_reframe(swvi_build *build, swvi_conversion *conversion)
{
    swv_scene *scene = build->scene;
    const size_t count = scene->nodes.count;
    const reframer self = {build,
                           conversion,
                           swv_frame_change_to_mat4_d(&conversion->change),
                           swv_mat4_identity_d(),
                           SWVI_ARENA_NEW(&build->scratch, node_space, count),
                           SWVI_ARENA_NEW(&build->scratch, const swv_mat4_d *, count),
                           swvi_mesh_boxes(&build->scratch, scene),
                           swvi_keyed_or_above(&build->scratch, scene)};
    node_facts *facts = SWVI_ARENA_ZEROED(&build->scratch, node_facts, count);
    if (!self.spaces || !self.matrices || !self.boxes || !self.is_keyed || !facts)
        return SWV_ERR_MEMORY;
    find_facts(facts, scene);
    for (size_t node = 0; node < count; node++)
        SWVI_TRY(place_node(&self, node, &facts[node]));
    swvi_key_mapper mapper = {&scene->arena, {.arena = &build->scratch}};
    for (size_t i = 0; i < scene->animations.count; i++)
        SWVI_TRY(map_keys(&scene->animations.items[i], &self, &mapper));
    SWVI_TRY(swvi_respace(build, self.matrices, &conversion->change));
    const double unit = swv_reframe_length_d(1, &conversion->change);
    if (unit != 1)
        SWVI_TRY(change_unit(scene, unit));
    scene->nodes.geometric = NULL;
    scene->offset = swv_reframe_point_d(scene->offset, &conversion->change);
    scene->frame = conversion->options.frame;
    scene->camera_aim = scene->light_aim = SWV_AIM_GLTF;
    SWVI_TRY(swvi_offset_physics(build, conversion));
    SWVI_TRY(swvi_fit_skins(build, conversion));
    return swvi_build_join_bodies(build);
}

#include "scene/build/renumber.h"

#include "support/catalog.h"

typedef struct renumberer {
    swvi_build *build;
    const int32_t *places;
    swvi_catalog joint_lists, skins; /* what was shared still is */
} renumberer;

static swv_status renumber_joints(swv_scene_skin *skin, renumberer *self)
{
    bool is_new = false;
    const uint64_t key[] = {(uintptr_t)skin->joint_nodes, skin->joint_count};
    uint32_t **made = (uint32_t **)swvi_catalog_enter(&is_new, &self->joint_lists, key, sizeof key);
    if (made && is_new)
        *made = SWVI_ARENA_NEW(&self->build->scene->arena, uint32_t, skin->joint_count);
    if (!made || !*made)
        return SWV_ERR_MEMORY;
    for (size_t j = 0; is_new && j < skin->joint_count; j++)
        (*made)[j] = (uint32_t)self->places[skin->joint_nodes[j]];
    skin->joint_nodes = *made;
    return SWV_OK;
}

static swv_status renumber_skin(const swv_scene_skin **skin, renumberer *self)
{
    bool is_new = false;
    swv_scene_skin **made =
        (swv_scene_skin **)swvi_catalog_enter(&is_new, &self->skins, (void *)skin, sizeof *skin);
    if (made && is_new)
        *made = SWVI_ARENA_COPY(&self->build->scene->arena, swv_scene_skin, *skin, 1);
    if (!made || !*made)
        return SWV_ERR_MEMORY;
    *skin = *made;
    if (!is_new)
        return SWV_OK;
    (*made)->anchor = (size_t)self->places[(*made)->anchor];
    return renumber_joints(*made, self);
}

static swv_status renumber_skins(renumberer *self)
{
    swv_scene *scene = self->build->scene;
    for (size_t node = 0; scene->nodes.instances && node < scene->nodes.count; node++)
        if (scene->nodes.instances[node].skin)
            SWVI_TRY(renumber_skin(&scene->nodes.instances[node].skin, self));
    for (size_t i = 0; i < scene->meshes.spare_skin_count; i++)
        SWVI_TRY(renumber_joints(&scene->meshes.spare_skins[i].skin, self));
    return SWV_OK;
}

/* Returns whether the node stays. */
static bool renumber_node(size_t *node, const renumberer *self)
{
    const int32_t place = self->places[*node];
    *node = (size_t)place;
    return place >= 0;
}

static void renumber_physics(swvi_physics *physics, const renumberer *self)
{
    size_t count = 0, body_count = 0;
    physics->collider_count = 0;
    for (size_t i = 0; i < physics->count; i++) {
        swvi_collider collider = physics->colliders[i];
        if (!renumber_node(&collider.shown.node, self))
            continue;
        if (!renumber_node(&collider.shown.body_node, self))
            collider.shown.body_node = collider.shown.node;
        collider.joins_subtree =
            collider.joins_subtree && renumber_node(&collider.geometry_node, self);
        physics->colliders[count++] = collider;
        physics->collider_count += swvi_is_shown(&collider);
    }
    for (size_t i = 0; i < physics->body_count; i++)
        if (renumber_node(&physics->bodies[i].node, self))
            physics->bodies[body_count++] = physics->bodies[i];
    physics->count = count;
    physics->body_count = body_count;
}

static void renumber_physics_joints(swvi_physics *physics, const renumberer *self)
{
    size_t count = 0;
    for (size_t i = 0; i < physics->joint_count; i++) {
        swvi_joint joint = physics->joints[i];
        if (joint.end_count > 1 && !renumber_node(&joint.ends[1].node, self)) {
            joint.end_count = 1;
            joint.is_broken = true;
        }
        if (renumber_node(&joint.ends[0].node, self))
            physics->joints[count++] = joint;
    }
    physics->joint_count = count;
}

static void renumber_gazes(const swvi_nodes *nodes, const int32_t *places)
{
    for (size_t node = 0; nodes->gazes && node < nodes->count; node++) {
        swvi_gaze *gaze = &nodes->gazes[node];
        gaze->target = gaze->target >= 0 ? places[gaze->target] : -1;
        gaze->up = gaze->up >= 0 ? places[gaze->up] : -1;
    }
}

static swv_status renumber_others(swv_animation *animation, const renumberer *self)
{
    swvi_other_track *kept =
        SWVI_ARENA_NEW(&self->build->scene->arena, swvi_other_track, animation->other_track_count);
    size_t count = 0;
    for (size_t i = 0; kept && i < animation->other_track_count; i++) {
        kept[count] = animation->other_tracks[i];
        count += !kept[count].is_visibility || renumber_node(&kept[count].keys.target, self);
    }
    animation->other_tracks = kept;
    animation->other_track_count = count;
    return kept ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status renumber_animation(swv_animation *animation, const renumberer *self)
{
    swvi_arena *arena = &self->build->scene->arena, *scratch = &self->build->scratch;
    swvi_track *curved = SWVI_ARENA_NEW(scratch, swvi_track, animation->track_count);
    swvi_plain_track *plain = SWVI_ARENA_NEW(arena, swvi_plain_track, animation->plain_track_count);
    if (!curved || !plain)
        return SWV_ERR_MEMORY;
    SWVI_TRY(renumber_others(animation, self));
    size_t count = 0;
    for (size_t i = 0; i < animation->plain_track_count; i++) {
        swvi_plain_track *track = &plain[count];
        *track = animation->plain_tracks[i];
        count += swvi_sets_weights(track) || renumber_node(&track->target, self);
    }
    SWVI_TRY(swvi_animation_set_plain_tracks(animation, arena, plain, count));
    count = 0;
    for (size_t i = 0; i < animation->track_count; i++) {
        swvi_track *track = &curved[count];
        *track = animation->tracks[i];
        count += track->term == SWV_TERM_BLEND_WEIGHT || renumber_node(&track->target, self);
    }
    return animation->track_count > 0
               ? swvi_animation_set_tracks(animation, arena, scratch, curved, count)
               : SWV_OK;
}

swv_status swvi_renumber(swvi_build *build, const int32_t *places)
{
    const swvi_catalog pointers = {.arena = &build->scratch, .value_size = sizeof(void *)};
    renumberer self = {build, places, pointers, pointers};
    swv_scene *scene = build->scene;
    renumber_physics(&scene->physics, &self);
    renumber_physics_joints(&scene->physics, &self);
    renumber_gazes(&scene->nodes, places);
    for (size_t i = 0; i < scene->animations.count; i++)
        SWVI_TRY(renumber_animation(&scene->animations.items[i], &self));
    return renumber_skins(&self);
}

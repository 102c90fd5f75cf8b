/* Baking the stored pose and each animation, and noting what they show of each node. */
#include <float.h>
#include <math.h>
#include <string.h>

#include <swivel/quat.h>

#include "math/in_double.h"
#include "scene/convert_parts.h"
#include "scene/within.h"
#include "text/number.h"

/* Enough for the observer to hear of each animation. */
enum { PROGRESS_PER_ANIMATION = SWVI_PROGRESS_STEP };

static void note_residual(swvi_node_facts *facts, const swv_baked_node *baked,
                          const swv_animation *animation)
{
    facts->geometry_moves |= baked->geometry_moves;
    if (baked->residual <= facts->residual)
        return;
    facts->residual = baked->residual;
    facts->residual_time = baked->residual_time;
    facts->residual_animation = animation;
    facts->undefined = baked->undefined;
}

/* `scale` may be a tangent too, as being in proportion is linear. */
static void note_scale(const swvi_planner *planner, swvi_node_facts *facts, swv_vec3_d scale)
{
    const swv_vec3_d own = facts->stored.scale;
    if (own.x == 0 || own.y == 0 || own.z == 0)
        return;
    const swv_vec3_d ratio = {scale.x / own.x, scale.y / own.y, scale.z / own.z};
    facts->stretches |= fmax(fabs(ratio.y - ratio.x), fabs(ratio.z - ratio.x)) >
                        planner->negligible * fmax(1, fabs(ratio.x));
}

static void note_track(swvi_node_facts *facts, swv_track_kind kind)
{
    facts->moves = true;
    facts->deforms |= kind != SWV_TRACK_TRANSLATION;
}

static swv_status survey_stored(const swvi_planner *planner)
{
    swvi_plan *plan = planner->plan;
    const swv_scene *scene = plan->scene;
    const swv_bake_keys_options options = {.frame = plan->options.frame};
    swv_baked_keys *keys = NULL;
    SWVI_TRY(swvi_bake_keys_within(&keys, &plan->heap, &(swvi_bake_meter){0}, scene, NULL, &options,
                                   plan->report.error));
    for (size_t i = 0; i < scene->nodes.count; i++) {
        const swv_baked_node *baked = swv_baked_keys_node(keys, i);
        planner->facts[i] = (swvi_node_facts){.stored = swv_baked_node_evaluate(baked, 0),
                                              .stored_residual = baked->residual};
        note_residual(&planner->facts[i], baked, NULL);
        if (scene->nodes.parents[i] >= 0)
            planner->facts[scene->nodes.parents[i]].has_children = true;
    }
    swv_baked_keys_free(keys);
    for (size_t i = 0; i < scene->physics.collider_count; i++)
        planner->facts[scene->physics.colliders[i].node].has_collider = true;
    return SWV_OK;
}

static void survey_sampler(const swvi_planner *planner, swvi_node_facts *facts,
                           const swv_sampler_d *sampler)
{
    note_track(facts, sampler->kind);
    if (sampler->kind != SWV_TRACK_SCALE)
        return;
    const size_t count =
        sampler->count * (sampler->interpolation == SWV_INTERPOLATION_CUBIC ? 3 : 1);
    for (size_t i = 0; i < count; i++) {
        const double *value = sampler->values + i * (sampler->values_stride / sizeof *value);
        note_scale(planner, facts, swv_reframe_scale_d(vec3_at(value), &planner->plan->change));
    }
}

static void survey_samplers(const swvi_planner *planner, const swv_animation *animation)
{
    for (size_t i = 0; i < animation->node_count; i++) {
        const swvi_driven *driven = &animation->nodes[i];
        for (size_t k = 0; k < driven->plain_track_count; k++)
            survey_sampler(planner, &planner->facts[driven->target],
                           &driven->plain_tracks[k].sampler);
    }
}

/* Whether the stored value serves as well as the track. */
static bool is_redundant(const swv_track_d *track, const swv_trs_d *stored,
                         swv_trs_tolerance within)
{
    const double *value = track->values;
    if (track->count > 1)
        return false;
    if (track->kind == SWV_TRACK_ROTATION)
        return swv_quat_angle_between_d(quat_at(value), stored->rotation) <= within.rotation / 2;
    const bool is_scale = track->kind == SWV_TRACK_SCALE;
    const swv_vec3_d change =
        swv_vec3_sub_d(vec3_at(value), is_scale ? stored->scale : stored->translation);
    return swv_vec3_length_d(change) <= (is_scale ? within.scale : within.translation) / 2;
}

typedef struct baking {
    swvi_planner *planner;
    swvi_excerpt excerpt;          /* of the animation in hand */
    swv_trs_tolerance *tolerances; /* by its node */
    swvi_plan_track *tracks;       /* room for all that an animation can have */
    size_t track_count;
    swvi_bake_meter meter;
    swvi_progress progress; /* by whole animations */
} baking;

static bool report_within_animation(void *user, uint64_t done, uint64_t total)
{
    const swvi_progress *whole = user;
    return whole->observer.report(
        whole->observer.user, whole->done + PROGRESS_PER_ANIMATION * done / total, whole->total);
}

static swv_status add_track(baking *bake, size_t target, const swv_track_d *baked, double delay)
{
    swvi_plan_track *track = &bake->tracks[bake->track_count++];
    track->target = target;
    return swvi_plan_copy_track(&track->keys, bake->planner->plan, baked, delay);
}

static swv_status keep_tracks(swvi_plan_track **out, size_t *count, baking *bake)
{
    *count = bake->track_count;
    bake->track_count = 0;
    *out = SWVI_ARENA_NEW(&bake->planner->plan->arena, swvi_plan_track, *count);
    if (!*out)
        return SWV_ERR_MEMORY;
    memcpy(*out, bake->tracks, *count * sizeof **out);
    return SWV_OK;
}

/* A small scene that travels far or fast outruns float. The parent counts as the planner's pose has
 * it. */
static void report_rounding(const swvi_planner *planner, const swvi_plan_animation *animation,
                            size_t node, const swv_track_d *path, const swv_track_f *copy)
{
    const swvi_plan *plan = planner->plan;
    const int32_t parent = plan->scene->nodes.parents[node];
    swv_convert_note note = {
        .kind = SWV_CONVERT_INEXACT, .node = (int32_t)node, .animation = animation->source};
    for (size_t i = 0; i < path->count; i++) {
        swv_vec3_d lost = swv_vec3_scale_d(vec3_at(path->values + 3 * i), (double)FLT_EPSILON / 2);
        const swv_vec3_d cut = swvi_plan_cut_corner(copy, path, i, animation->delay);
        if (swv_vec3_length_d(cut) > swv_vec3_length_d(lost))
            lost = cut;
        if (parent >= 0)
            lost = swv_mat4_transform_direction_d(&swv_pose_world(planner->pose)[parent], lost);
        const double error = swv_vec3_length_d(lost) / planner->size;
        if (error > note.error) {
            note.error = error;
            note.time = path->times[i];
        }
    }
    if (note.error > plan->relative_tolerance)
        swvi_plan_report_inexact(plan, note, "it moves too far or too fast for float keys", "");
}

static swv_status take_node(baking *bake, const swvi_plan_animation *animation, size_t index,
                            const swv_baked_node *baked)
{
    const size_t node = bake->excerpt.reach.nodes.items[index];
    swvi_node_facts *facts = &bake->planner->facts[node];
    const swv_track_d *const tracks[] = {&baked->translation, &baked->rotation, &baked->scale};
    note_residual(facts, baked, animation->source);
    for (size_t i = 0; i < baked->scale.count; i++)
        note_scale(bake->planner, facts, vec3_at(baked->scale.values + 3 * i));
    for (size_t i = 0; i < sizeof tracks / sizeof tracks[0]; i++) {
        if (is_redundant(tracks[i], &facts->stored, bake->tolerances[index]))
            continue;
        note_track(facts, tracks[i]->kind);
        SWVI_TRY(add_track(bake, node, tracks[i], animation->delay));
        const swv_track_f *copy = &bake->tracks[bake->track_count - 1].keys;
        const bool crowded = swvi_plan_is_crowded(copy, tracks[i], animation->delay);
        if (tracks[i]->kind == SWV_TRACK_TRANSLATION && !crowded)
            report_rounding(bake->planner, animation, node, tracks[i], copy);
        if (crowded)
            swvi_plan_note(bake->planner->plan, SWV_CONVERT_INEXACT, (int32_t)node,
                           "animation \"%.*s\" has keys closer than glTF's float times can be",
                           SWVI_SHOW_STRING(animation->source->name));
    }
    return SWV_OK;
}

static bool is_morphed(const swv_scene *scene, size_t node)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(scene, node);
    return instance && instance->mesh->morph_count > 0;
}

static swv_status list_morphed(swvi_indices *out, swvi_plan *plan, swvi_indices nodes)
{
    size_t count = 0;
    for (size_t i = 0; i < nodes.count; i++)
        count += is_morphed(plan->scene, nodes.items[i]);
    out->items = SWVI_ARENA_NEW(&plan->arena, uint32_t, count);
    for (size_t i = 0; out->items && i < nodes.count; i++)
        if (is_morphed(plan->scene, nodes.items[i]))
            out->items[out->count++] = nodes.items[i];
    return out->items ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status take_keys(baking *bake, swvi_plan_animation *animation,
                            const swv_baked_keys *keys)
{
    const swv_scene *scene = bake->excerpt.scene;
    const swvi_reach *reach = &bake->excerpt.reach;
    for (size_t i = 0; i < scene->nodes.count; i++)
        SWVI_TRY(take_node(bake, animation, i, swv_baked_keys_node(keys, i)));
    SWVI_TRY(keep_tracks(&animation->tracks, &animation->track_count, bake));
    for (size_t i = 0; i < scene->blend_channels.count; i++) {
        const swv_track_d *weight = swv_baked_keys_weight(keys, i);
        if (weight->count > 1 || weight->values[0] != scene->blend_channels.weights[i])
            SWVI_TRY(add_track(bake, reach->channels.items[i], weight, animation->delay));
    }
    if (bake->track_count > 0)
        SWVI_TRY(list_morphed(&animation->morphed, bake->planner->plan, reach->nodes));
    return keep_tracks(&animation->weights, &animation->weight_count, bake);
}

static void report_delay(const swvi_plan *plan, const swvi_plan_animation *animation)
{
    char delay[SWVI_NUMBER_SIZE];
    swvi_format_rounded(delay, animation->delay, 6);
    swvi_plan_note(plan, SWV_CONVERT_CHANGED, -1,
                   "animation \"%.*s\" plays %s s later, as glTF has no time before 0",
                   SWVI_SHOW_STRING(animation->source->name), delay);
}

static swv_status bake_animation(swvi_plan_animation *out, baking *bake,
                                 const swv_animation *source)
{
    swvi_plan *plan = bake->planner->plan;
    *out = (swvi_plan_animation){.source = source, .delay = fmax(0, -source->start)};
    if (out->delay > 0)
        report_delay(plan, out);
    swvi_excerpt *excerpt = &bake->excerpt;
    SWVI_TRY(swvi_excerpt_choose(excerpt, source, plan->report.error));
    SWVI_TRY(swvi_plan_share_tolerance(bake->tolerances, bake->planner, excerpt));
    const swv_bake_keys_options options = {.frame = plan->options.frame,
                                           .node_tolerances = bake->tolerances,
                                           .weight_tolerance = swvi_plan_weight_tolerance(plan)};
    swv_baked_keys *keys = NULL;
    SWVI_TRY(swvi_bake_keys_within(&keys, &plan->heap, &bake->meter, excerpt->scene,
                                   excerpt->animation, &options, plan->report.error));
    const swv_status status = take_keys(bake, out, keys);
    swv_baked_keys_free(keys);
    return status;
}

static swv_status bake_each(baking *bake)
{
    swvi_planner *planner = bake->planner;
    swvi_plan *plan = planner->plan;
    const swv_scene *scene = plan->scene;
    const size_t count = scene->animations.count;
    SWVI_TRY(swvi_plan_pose_stored(planner));
    SWVI_TRY(swvi_excerpt_begin(&bake->excerpt, &planner->scratch, scene, planner->pose,
                                SWVI_ALL_DEFORMERS));
    bake->progress = (swvi_progress){.observer = plan->options.progress,
                                     .total = (uint64_t)count * PROGRESS_PER_ANIMATION};
    if (bake->progress.observer.report)
        bake->meter.observer = (swv_progress){report_within_animation, &bake->progress};
    for (size_t i = 0; i < count; i++) {
        SWVI_TRY(bake_animation(&plan->animations[i], bake, &scene->animations.items[i]));
        SWVI_TRY(swvi_progress_add(&bake->progress, PROGRESS_PER_ANIMATION, &plan->report));
    }
    plan->animation_count = count;
    return SWV_OK;
}

static swv_status bake_animations(swvi_planner *planner)
{
    swvi_plan *plan = planner->plan;
    const swv_scene *scene = plan->scene;
    baking bake = {.planner = planner,
                   .tolerances =
                       SWVI_ARENA_NEW(&planner->scratch, swv_trs_tolerance, scene->nodes.count),
                   .tracks = SWVI_ARENA_NEW(&planner->scratch, swvi_plan_track,
                                            3 * scene->nodes.count + scene->blend_channels.count)};
    plan->animations = SWVI_ARENA_NEW(&plan->arena, swvi_plan_animation, scene->animations.count);
    if (!bake.tolerances || !bake.tracks || !plan->animations)
        return SWV_ERR_MEMORY;
    const swv_status status = bake_each(&bake);
    swvi_excerpt_release(&bake.excerpt);
    return status;
}

swv_status swvi_plan_survey(swvi_planner *planner)
{
    const swv_scene *scene = planner->plan->scene;
    SWVI_TRY(survey_stored(planner));
    if (swvi_plan_bakes_keys(planner->plan))
        return bake_animations(planner);
    for (size_t i = 0; i < scene->animations.count; i++)
        survey_samplers(planner, &scene->animations.items[i]);
    return SWV_OK;
}

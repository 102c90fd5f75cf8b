/* A builder's animations. */
#include <swivel/quat.h>

#include "math/in_double.h"
#include "math/vector/packed.h"
#include "scene/builder/state.h"

static const swvi_layer BASE_LAYER = {.is_base = true, .weight = {.constant = 1}};

/* One node in one animation. */
typedef struct keyed {
    swv_builder *builder;
    size_t animation, node;
} keyed;

static swv_status fail(keyed at, swv_status status, const char *cause, size_t key)
{
    const swv_scene *scene = at.builder->build.scene;
    const char *animation = scene->animations.items[at.animation].name;
    return key == SIZE_MAX
               ? SWVI_FAIL_NODE(at.builder, status, at.node, "in animation \"%.*s\", %s",
                                SWVI_SHOW_STRING(animation), cause)
               : SWVI_FAIL_NODE(at.builder, status, at.node, "in animation \"%.*s\", key %zu %s",
                                SWVI_SHOW_STRING(animation), key, cause);
}

static swv_status add_animation(size_t *index, swv_builder *builder, const char *name)
{
    swvi_build *build = &builder->build;
    swv_animation *animation = NULL;
    *index = build->scene->animations.count;
    builder->tracks = swvi_arena_grow(&build->scratch, builder->tracks, *index,
                                      &builder->tracks_room, sizeof *builder->tracks);
    SWVI_TRY(builder->tracks ? swvi_builder_name(&name, builder) : SWV_ERR_MEMORY);
    SWVI_TRY(swvi_build_animation(&animation, build, name));
    builder->tracks[*index] = (swvi_new_tracks){0};
    animation->plays_from_zero = true;
    return SWV_OK;
}

size_t swv_builder_add_animation(swv_builder *builder, const char *name)
{
    size_t index = 0;
    SWVI_BUILDER_STEP(builder, add_animation(&index, builder, name));
    return index;
}

/* `slot` tells apart what a node may have keys for. */
static swv_status claim(keyed at, const char *use, const void *data, uint64_t slot,
                        unsigned columns)
{
    swv_builder *builder = at.builder;
    SWVI_TRY(swvi_builder_find(builder, use, "animation", at.animation,
                               builder->build.scene->animations.count));
    SWVI_TRY(swvi_builder_node(builder, use, at.node, data, columns));
    const uint64_t key[] = {at.animation, at.node, slot};
    bool is_new = false;
    if (!swvi_catalog_enter(&is_new, &builder->keyed, key, sizeof key))
        return SWV_ERR_MEMORY;
    return is_new ? SWV_OK
                  : fail(at, SWV_ERR_ARGUMENT, "it is given the same kind of keys twice", SIZE_MAX);
}

/* Lists a packed copy of `width` numbers of each value, from `first` on. */
static swv_status copy_keys(keyed at, size_t target, const swv_sampler_d *keys, size_t first,
                            size_t width)
{
    swvi_build *build = &at.builder->build;
    const size_t parts = swvi_sampler_parts(keys);
    double *values =
        swvi_arena_allocate(&build->scene->arena, keys->count, parts * width * sizeof(double));
    if (!values)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < keys->count * parts; i++) {
        double *value = values + i * width;
        memcpy(value, (const char *)(keys->values + first) + i * keys->values_stride,
               width * sizeof *value);
        if (!reals_are_finite(value, width))
            return fail(at, SWV_ERR_NOT_FINITE, "has a number that is not finite", i / parts);
        if (keys->kind == SWV_TRACK_ROTATION && parts == 1) {
            if (value[0] == 0 && value[1] == 0 && value[2] == 0 && value[3] == 0)
                return fail(at, SWV_ERR_ARGUMENT, "has a rotation of zero", i);
            const swv_quat_d unit = swv_quat_normalize_d(quat_at(value));
            memcpy(value, &unit, sizeof unit);
        }
    }
    const swv_sampler_d packed = {keys->times, values,     width * sizeof *values,
                                  keys->count, keys->kind, keys->interpolation};
    return swvi_list_track(&at.builder->tracks[at.animation].plain, build,
                           (swvi_plain_track){target, .sampler = packed});
}

static swv_status copy_times(swv_sampler_d *keys, keyed at)
{
    if (keys->count == 0 || !keys->times || !keys->values)
        return fail(at, SWV_ERR_ARGUMENT, "its keys need a count, times and values", SIZE_MAX);
    if (keys->kind < SWV_TRACK_TRANSLATION || keys->kind > SWV_TRACK_WEIGHT ||
        keys->interpolation < SWV_INTERPOLATION_LINEAR ||
        keys->interpolation > SWV_INTERPOLATION_CUBIC ||
        keys->interpolation == SWV_INTERPOLATION_STEP_NEXT)
        return fail(at, SWV_ERR_ARGUMENT,
                    "its keys need a known kind, and a linear, step or cubic interpolation",
                    SIZE_MAX);
    for (size_t i = 0; i < keys->count; i++) {
        if (!isfinite(keys->times[i]))
            return fail(at, SWV_ERR_NOT_FINITE, "has a time that is not finite", i);
        if (i > 0 && keys->times[i] < keys->times[i - 1])
            return fail(at, SWV_ERR_UNSORTED, "is earlier than the one before it", i);
    }
    keys->times =
        SWVI_ARENA_COPY(&at.builder->build.scene->arena, double, keys->times, keys->count);
    return keys->times ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status add_keys(keyed at, const swv_sampler_d *given)
{
    const swv_scene *scene = at.builder->build.scene;
    SWVI_TRY(claim(at, "swv_builder_add_keys", given, given ? (uint32_t)given->kind : 0, 0));
    const swv_animation *animation = &scene->animations.items[at.animation];
    const swv_mesh_instance *instance = swv_scene_node_mesh(scene, at.node);
    swv_sampler_d keys = *given;
    SWVI_TRY(copy_times(&keys, at));
    const bool is_weight = keys.kind == SWV_TRACK_WEIGHT;
    const size_t width = !is_weight ? swv_track_width(keys.kind)
                         : instance ? instance->mesh->morph_count
                                    : 0;
    keys.values_stride = keys.values_stride > 0 ? keys.values_stride : width * sizeof(double);
    if (width == 0)
        return fail(at, SWV_ERR_ARGUMENT, "it has keys for weights, but no mesh with morphs",
                    SIZE_MAX);
    for (size_t m = 0; m < (is_weight ? width : 1); m++) {
        const size_t target = is_weight ? instance->morph_channels[m] : at.node;
        bool is_new = true;
        const uint64_t key[] = {at.animation, target};
        if (is_weight && !swvi_catalog_enter(&is_new, &at.builder->keyed, key, sizeof key))
            return SWV_ERR_MEMORY;
        if (!is_new ||
            (is_weight ? swvi_animation_find_channel(animation, target) != NULL
                       : swvi_is_keyed(swvi_animation_find_node(animation, target), keys.kind)))
            return fail(at, SWV_ERR_ARGUMENT, "it has that kind of keys already", SIZE_MAX);
        SWVI_TRY(copy_keys(at, target, &keys, m, is_weight ? 1 : width));
    }
    return SWV_OK;
}

void swv_builder_add_keys(swv_builder *builder, size_t animation, size_t node,
                          const swv_sampler_d *keys)
{
    SWVI_BUILDER_STEP(builder, add_keys((keyed){builder, animation, node}, keys));
}

static swv_status copy_curve(swv_curve_d *curve, keyed at)
{
    size_t bad = SIZE_MAX;
    const swv_status status =
        curve->count > 0 && !curve->keys ? SWV_ERR_ARGUMENT : swv_curve_check_d(curve, &bad);
    if (status != SWV_OK)
        return fail(at, status,
                    bad == SIZE_MAX ? "a curve has NULL keys, or an unknown extrapolation"
                    : status == SWV_ERR_UNSORTED
                        ? "is earlier than the one before it"
                        : "needs finite numbers, a known interpolation and weights from 0 to 1",
                    bad);
    curve->keys = SWVI_ARENA_COPY(&at.builder->build.scene->arena, swv_curve_key_d, curve->keys,
                                  curve->count);
    at.builder->build.stored_keys += curve->count;
    return curve->keys ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status add_curves(keyed at, swv_term term, const swv_curve_d *curves)
{
    swv_builder *builder = at.builder;
    SWVI_TRY(claim(at, "swv_builder_add_curves", curves, UINT64_C(1) << 32 | (uint32_t)term,
                   SWVI_CHAINS | SWVI_GEOMETRIC));
    if (term < SWV_TERM_TRANSLATION || term > SWV_TERM_GEOMETRIC_SCALING ||
        at.animation < builder->old_animation_count)
        return fail(at, SWV_ERR_ARGUMENT,
                    "curves need a term with three numbers, and a new animation", SIZE_MAX);
    swvi_new_tracks *list = &builder->tracks[at.animation];
    list->curved = swvi_arena_grow(&builder->build.scratch, list->curved, list->curved_count,
                                   &list->curved_room, sizeof *list->curved);
    if (!list->curved)
        return SWV_ERR_MEMORY;
    swvi_track *track = &list->curved[list->curved_count++];
    *track = (swvi_track){at.node, .term = term};
    for (size_t axis = 0; axis < 3; axis++) {
        track->signals[axis].curve = curves[axis];
        SWVI_TRY(copy_curve(&track->signals[axis].curve, at));
    }
    return SWV_OK;
}

void swv_builder_add_curves(swv_builder *builder, size_t animation, size_t node, swv_term term,
                            const swv_curve_d *curves)
{
    SWVI_BUILDER_STEP(builder, add_curves((keyed){builder, animation, node}, term, curves));
}

/* A file may have had keys on a matrix. */
static swv_status check_forms(swv_builder *builder, size_t index)
{
    const swv_scene *scene = builder->build.scene;
    const swv_animation *animation = &scene->animations.items[index];
    for (const swvi_driven *driven = animation->nodes;
         driven < animation->nodes + animation->node_count; driven++) {
        const keyed at = {builder, index, driven->target};
        const swv_mat4_d *matrix = swv_scene_node_matrix(scene, at.node);
        if (driven->track_count > 0 && driven->tracks->term <= SWV_TERM_SCALING &&
            !swv_scene_node_chain(scene, at.node))
            return fail(at, SWV_ERR_ARGUMENT, "it has curves, so it needs a pivot chain", SIZE_MAX);
        if (matrix && (index >= builder->old_animation_count ||
                       matrix != swv_scene_node_matrix(scene->base, at.node)))
            return fail(at, SWV_ERR_ARGUMENT, "it has keys, so it cannot have a matrix", SIZE_MAX);
    }
    return SWV_OK;
}

static swv_status finish_animation(swv_builder *builder, size_t index)
{
    swvi_build *build = &builder->build;
    swv_animation *animation = &build->scene->animations.items[index];
    const swvi_new_tracks *added = &builder->tracks[index];
    for (swvi_track *track = added->curved; track && track < added->curved + added->curved_count;
         track++) {
        const swv_vec3_d stored = swvi_stored_value(build->scene, track);
        track->signals[0].constant = stored.x;
        track->signals[1].constant = stored.y;
        track->signals[2].constant = stored.z;
        animation->layers = &BASE_LAYER;
    }
    if (added->curved_count > 0)
        SWVI_TRY(swvi_animation_set_tracks(animation, &build->scene->arena, &build->scratch,
                                           added->curved, added->curved_count));
    SWVI_TRY(swvi_build_tracks(build, animation, &added->plain, NULL));
    if (index >= builder->old_animation_count)
        swvi_animation_fit_range(animation);
    for (size_t i = 0; i < added->plain.count; i++) {
        const swv_sampler_d *keys = &added->plain.items[i].sampler;
        animation->has_authored = false;
        animation->start = fmin(animation->start, keys->times[0]);
        animation->end = fmax(animation->end, keys->times[keys->count - 1]);
    }
    return check_forms(builder, index);
}

swv_status swvi_builder_finish_animations(swv_builder *builder)
{
    for (size_t index = 0; index < builder->build.scene->animations.count; index++)
        SWVI_TRY(finish_animation(builder, index));
    return SWV_OK;
}

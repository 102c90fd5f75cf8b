#include "io/fbx/animation/tracks.h"

#include <swivel/vec3.h>

#include "io/fbx/document/value.h"
#include "io/fbx/parts.h"

void swvi_fbx_hold_stored_value(swvi_track *track, size_t axis, const swv_scene *scene)
{
    const swv_vec3_d stored = swvi_stored_value(scene, track);
    const double parts[] = {stored.x, stored.y, stored.z};
    swvi_signal *signal = &track->signals[axis];
    signal->constant = signal->is_percent ? 100 * parts[axis] : parts[axis];
}

/* In the base layer a missing component keeps its stored value; in the others it is neutral. */
static void set_fallbacks(swvi_track *track, const swv_scene *scene)
{
    track->signals[0].is_percent = track->term == SWV_TERM_BLEND_WEIGHT;
    for (size_t axis = 0; axis < 3; axis++) {
        if (track->layer == 0)
            swvi_fbx_hold_stored_value(track, axis, scene);
        else
            track->signals[axis].constant = track->term == SWV_TERM_SCALING;
    }
}

static swv_status warn_if_it_matters(swvi_build *build, const fbx_object *model, swvi_text property)
{
    if (!swvi_text_is(property, "InheritType") && !swvi_text_is(property, "RotationActive"))
        return SWV_OK;
    build->scene->animations.lost_curves = true;
    return swvi_warn(&build->report, model->record->name.data,
                     "node \"%.*s\": the animation of %.*s is ignored", SWVI_SHOW(model->name),
                     SWVI_SHOW(property));
}

swv_status swvi_fbx_add_track(swvi_track **out, fbx_animation_reader *reader,
                              const fbx_object *object, swvi_text property, size_t layer)
{
    swvi_build *build = reader->document->file->build;
    const bool is_model = object->is_model;
    swv_term term = SWV_TERM_BLEND_WEIGHT;
    const int32_t target = is_model && swvi_fbx_find_node_term(&term, object, property)
                               ? object->scene_index
                               : swvi_fbx_find_channel(reader->channels, object, property);
    *out = NULL;
    if (is_model && swvi_text_is(property, "Visibility")) {
        *out = swvi_array_push(&reader->switches);
        if (*out)
            **out = (swvi_track){(size_t)object->scene_index, SWV_TERM_TRANSLATION, .layer = layer};
        return *out ? SWV_OK : SWV_ERR_MEMORY;
    }
    if (target < 0)
        return is_model ? warn_if_it_matters(build, object, property) : SWV_OK;
    *out = swvi_array_push(&reader->tracks);
    if (!*out)
        return SWV_ERR_MEMORY;
    **out = (swvi_track){.target = (size_t)target, .term = term, .layer = layer};
    set_fallbacks(*out, build->scene);
    return SWV_OK;
}

static bool changes_stored_value(const swv_animation *animation, const swvi_track *track)
{
    for (size_t axis = 0; axis < 3; axis++)
        if (track->signals[axis].curve.count > 1)
            return true;
    const swv_vec3_d stored = swvi_stored_value(animation->scene, track);
    const swv_vec3_d played = swvi_track_value(
        stored, track, (swvi_moment){.animation = animation, .time = animation->start});
    /* A key is a float, and the stored value a double. */
    return swv_vec3_length_d(swv_vec3_sub_d(played, stored)) > 1e-6 * swv_vec3_length_d(stored);
}

static bool moves_skinned_geometry(const swv_animation *animation, const swvi_driven *node)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(animation->scene, node->target);
    if (!instance || !instance->skin || instance->skin->anchor != node->target)
        return false;
    for (const swvi_track *track = node->tracks; track < node->tracks + node->track_count; track++)
        if (track->term >= SWV_TERM_GEOMETRIC_TRANSLATION && changes_stored_value(animation, track))
            return true;
    return false;
}

/* A skin was bound with the stored geometric transform, and the file has no bind pose for another.
 */
static swv_status warn_of_skins(swvi_build *build, const swv_animation *animation)
{
    const swvi_text name = swvi_text_of(animation->name);
    for (size_t i = 0; i < animation->node_count; i++) {
        if (!moves_skinned_geometry(animation, &animation->nodes[i]))
            continue;
        const swvi_text node =
            swvi_text_of(animation->scene->nodes.names[animation->nodes[i].target]);
        build->scene->animations.lost_curves = true;
        SWVI_TRY(swvi_warn(&build->report, NULL,
                           "node \"%.*s\": its skin keeps the stored geometric transform, which "
                           "animation \"%.*s\" sets; animate the joints instead",
                           SWVI_SHOW(node), SWVI_SHOW(name)));
    }
    return SWV_OK;
}

swv_status swvi_fbx_add_animation(fbx_animation_reader *reader, swvi_text name,
                                  const double range[2], const swvi_layer *layers)
{
    const fbx_file *file = reader->document->file;
    swv_scene *scene = file->build->scene;
    const char *copy = swvi_fbx_copy_string(&scene->arena, file, name);
    swv_animation *animation = NULL;
    SWVI_TRY(copy ? swvi_build_animation(&animation, file->build, copy) : SWV_ERR_MEMORY);
    animation->start = range[0] / reader->ticks_per_second;
    animation->end = range[1] / reader->ticks_per_second;
    animation->layers = layers;
    const size_t count = reader->tracks.count;
    reader->tracks.count = 0;
    SWVI_TRY(swvi_animation_set_tracks(animation, &scene->arena, &file->build->scratch,
                                       reader->tracks.items, count));
    SWVI_TRY(swvi_fbx_add_visibility(animation, reader));
    if (animation->end <= animation->start)
        swvi_animation_fit_range(animation);
    animation->frame_origin = animation->start;
    return warn_of_skins(file->build, animation);
}

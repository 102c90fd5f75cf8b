/* From a scene to the model's nodes and clips, in the engine's frame. */
#include "model.h"

static swv_status import_nodes(model *out, const swv_scene *scene, swv_frame frame,
                               swv_error *error)
{
    const swv_bake_keys_options options = {.struct_size = sizeof options, .frame = frame};
    swv_baked_keys *keys = NULL;
    const swv_status status = swv_scene_bake_keys(&keys, scene, NULL, &options, error);
    for (size_t node = 0; status == SWV_OK && node < out->node_count; node++) {
        out->parent[node] = swv_scene_node_parent(scene, node);
        const swv_trs_d rest = swv_baked_node_evaluate(swv_baked_keys_node(keys, node), 0);
        out->rest[node] = swv_trs_cast_f(&rest);
    }
    swv_baked_keys_free(keys);
    return status;
}

static const float *copy_as_floats(model *owner, const double *numbers, size_t count)
{
    float *copy = model_allocate(owner, count, sizeof *copy);
    for (size_t i = 0; i < count; i++)
        copy[i] = (float)numbers[i];
    return copy;
}

/* The two keys of a jump may round to one time, which a sampler plays as a jump too. */
static swv_sampler_f import_track(model *owner, const swv_track_d *track)
{
    const size_t width = swv_track_width(track->kind);
    return (swv_sampler_f){
        .times = copy_as_floats(owner, track->times, track->count),
        .values = copy_as_floats(owner, track->values, width * track->count),
        .values_stride = width * sizeof(float),
        .count = track->count,
        .kind = track->kind,
        .interpolation = track->stepped ? SWV_INTERPOLATION_STEP : SWV_INTERPOLATION_LINEAR,
    };
}

static swv_status import_clip(model *out, size_t clip, const swv_scene *scene, swv_frame frame,
                              swv_error *error)
{
    node_keys *nodes = out->clips[clip].nodes = model_allocate(out, out->node_count, sizeof *nodes);
    const swv_bake_keys_options options = {.struct_size = sizeof options, .frame = frame};
    const swv_animation *animation = swv_scene_animation_at(scene, clip);
    swv_baked_keys *keys = NULL;
    const swv_status status = swv_scene_bake_keys(&keys, scene, animation, &options, error);
    for (size_t node = 0; status == SWV_OK && node < out->node_count; node++) {
        const swv_baked_node *baked = swv_baked_keys_node(keys, node);
        nodes[node].translation = import_track(out, &baked->translation);
        nodes[node].rotation = import_track(out, &baked->rotation);
        nodes[node].scale = import_track(out, &baked->scale);
    }
    swv_baked_keys_free(keys);
    return status;
}

swv_status model_import(model *out, const swv_scene *scene, swv_frame frame, swv_error *error)
{
    out->node_count = swv_scene_node_count(scene);
    out->clip_count = swv_scene_animation_count(scene);
    out->parent = model_allocate(out, out->node_count, sizeof *out->parent);
    out->rest = model_allocate(out, out->node_count, sizeof *out->rest);
    out->meshes = model_allocate(out, out->node_count, sizeof *out->meshes);
    out->clips = model_allocate(out, out->clip_count, sizeof *out->clips);

    swv_frame_change change;
    swv_status status = swv_frame_change_between(&change, swv_scene_frame(scene), frame);
    if (status == SWV_OK)
        status = import_nodes(out, scene, frame, error);
    for (size_t node = 0; status == SWV_OK && node < out->node_count; node++)
        if (swv_scene_node_mesh(scene, node))
            out->meshes[out->mesh_count++] = import_mesh(out, scene, node, &change);
    for (size_t clip = 0; status == SWV_OK && clip < out->clip_count; clip++)
        status = import_clip(out, clip, scene, frame, error);
    return status;
}

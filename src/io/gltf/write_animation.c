/* An animation's samplers and channels. */
#include "io/gltf/write_accessor.h"
#include "io/gltf/write_scene.h"

typedef struct channel {
    size_t node;
    swv_track_kind kind;
    bool stepped;
    uint32_t input, output;
} channel;

typedef struct recorder {
    gltf_writer *writer;
    swvi_arena arena;
    swvi_map inputs; /* from key times to the first channel with them */
    channel *channels;
    size_t count;
} recorder;

static double *widened(swvi_arena *arena, const float *values, size_t count)
{
    double *wide = SWVI_ARENA_NEW(arena, double, count);
    for (size_t i = 0; wide && i < count; i++)
        wide[i] = (double)values[i];
    return wide;
}

static swv_status add_input(recorder *self, const float *times, size_t count)
{
    const swvi_text key = {(const char *)times, count * sizeof *times};
    uint32_t *input = &self->channels[self->count].input;
    if (!swvi_map_insert(&self->inputs, key, self->count)) {
        *input = self->channels[swvi_map_find(&self->inputs, key)].input;
        return SWV_OK;
    }
    const gltf_out_floats floats = {.what = "key times",
                                    .values = widened(&self->arena, times, count),
                                    .width = 1,
                                    .count = count,
                                    .with_bounds = true};
    return floats.values ? swvi_gltf_out_floats(input, &self->writer->out, &floats)
                         : SWV_ERR_MEMORY;
}

/* `values` stands in for those of `keys`, and has `count` items. */
static swv_status add_channel(recorder *self, size_t node, const swv_track_f *keys,
                              const double *values, size_t count)
{
    const gltf_out_floats floats = {
        .what = "keys", .values = values, .width = swv_track_width(keys->kind), .count = count};
    channel *added = &self->channels[self->count];
    *added = (channel){.node = node, .kind = keys->kind, .stepped = keys->stepped};
    self->writer->out.node_name = swv_scene_node_name(self->writer->scene, node);
    SWVI_TRY(add_input(self, keys->times, keys->count));
    self->count++;
    return swvi_gltf_out_floats(&added->output, &self->writer->out, &floats);
}

static swv_status add_track(recorder *self, const swvi_plan_track *track)
{
    const swv_track_f *keys = &track->keys;
    const double *values =
        widened(&self->arena, keys->values, keys->count * swv_track_width(keys->kind));
    return values ? add_channel(self, track->target, keys, values, keys->count) : SWV_ERR_MEMORY;
}

static swv_status add_weights(recorder *self, const swvi_plan_animation *animation, size_t node)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(self->writer->scene, node);
    gltf_weight_keys keys;
    SWVI_TRY(swvi_gltf_weight_keys(&keys, &self->arena, self->writer->plan, animation, instance));
    if (keys.count == 0)
        return SWV_OK;
    const swv_track_f track = {.times = keys.times,
                               .count = keys.count,
                               .kind = SWV_TRACK_WEIGHT,
                               .stepped = keys.stepped};
    return add_channel(self, node, &track, keys.values,
                       keys.count * swvi_gltf_target_count(instance->mesh));
}

static void write_animation(const recorder *self, const char *name)
{
    static const char *const paths[] = {[SWV_TRACK_TRANSLATION] = "translation",
                                        [SWV_TRACK_ROTATION] = "rotation",
                                        [SWV_TRACK_SCALE] = "scale",
                                        [SWV_TRACK_WEIGHT] = "weights"};
    swvi_json *json = swvi_gltf_out_item(NULL, &self->writer->out, GLTF_OUT_ANIMATIONS);
    swvi_gltf_out_name(json, name);
    swvi_json_begin_array(json, "samplers");
    for (size_t c = 0; c < self->count; c++) {
        swvi_json_begin_object(json, NULL);
        swvi_json_integer(json, "input", self->channels[c].input);
        swvi_json_integer(json, "output", self->channels[c].output);
        swvi_json_string(json, "interpolation", self->channels[c].stepped ? "STEP" : "LINEAR");
        swvi_json_end_object(json);
    }
    swvi_json_end_array(json);
    swvi_json_begin_array(json, "channels");
    for (size_t c = 0; c < self->count; c++) {
        swvi_json_begin_object(json, NULL);
        swvi_json_integer(json, "sampler", (int64_t)c);
        swvi_json_begin_object(json, "target");
        swvi_json_integer(json, "node", (int64_t)self->channels[c].node);
        swvi_json_string(json, "path", paths[self->channels[c].kind]);
        swvi_json_end_object(json);
        swvi_json_end_object(json);
    }
    swvi_json_end_array(json);
    swvi_json_end_object(json);
}

static swv_status record(recorder *self, const swvi_plan_animation *animation)
{
    const swvi_indices morphed = animation->morphed;
    const size_t room = animation->track_count + morphed.count;
    self->channels = SWVI_ARENA_NEW(&self->arena, channel, room);
    if (!self->channels || !swvi_map_init(&self->inputs, &self->arena, room))
        return SWV_ERR_MEMORY;
    for (size_t t = 0; t < animation->track_count; t++)
        SWVI_TRY(add_track(self, &animation->tracks[t]));
    for (size_t i = 0; i < morphed.count; i++)
        if (self->writer->nodes[morphed.items[i]].mesh != GLTF_OUT_NONE)
            SWVI_TRY(add_weights(self, animation, morphed.items[i]));
    write_animation(self, swv_animation_name(animation->source));
    return SWV_OK;
}

swv_status swvi_gltf_out_animation(gltf_writer *writer, const swvi_plan_animation *animation)
{
    recorder self = {.writer = writer, .arena = {.heap = writer->out.arena.heap}};
    const swv_status status = writer->scene->nodes.count > 0 ? record(&self, animation) : SWV_OK;
    swvi_arena_release(&self.arena);
    return status;
}

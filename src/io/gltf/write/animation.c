/* The animations. Equal lists of times, and equal constants, are written once for all of them. */
#include <math.h>
#include <string.h>

#include "io/gltf/document/binary.h"
#include "io/gltf/write/accessor.h"
#include "io/gltf/write/scene.h"

typedef struct sampler {
    uint32_t input, output, stepped;
} sampler;

typedef struct channel {
    size_t node, sampler;
    swv_track_kind kind;
} channel;

/* Accessors by their floats. */
typedef struct shelf {
    swvi_map numbers;
    uint32_t *accessors;
    size_t count, room;
} shelf;

typedef struct recorder {
    gltf_writer *writer;
    swvi_reach reach;
    gltf_out_run run;
    shelf inputs, constants;
    swvi_array numbers, bytes;
    /* Of the animation in hand. */
    swvi_arena arena;
    const swv_animation *animation;
    bool is_short; /* no track lasts to its end, and glTF ends it with the last key */
    swvi_map sampler_numbers;
    sampler *samplers;
    channel *channels;
    size_t sampler_count, count;
} recorder;

static bool make_shelf(shelf *out, swvi_arena *arena, size_t room)
{
    *out = (shelf){.accessors = SWVI_ARENA_NEW(arena, uint32_t, room), .room = room};
    return out->accessors && swvi_map_init(&out->numbers, arena, room);
}

/* `known` may be NULL. */
static swv_status add_floats(uint32_t *accessor, recorder *self, const gltf_out_floats *floats,
                             shelf *known)
{
    gltf_out *out = &self->writer->out;
    const size_t count = floats->count * floats->width, size = count * sizeof(float);
    SWVI_TRY(swvi_gltf_out_check_range(out, floats->what, floats->values, count));
    if (known) {
        if (!swvi_array_reserve(&self->bytes, size))
            return SWV_ERR_MEMORY;
        gltf_store_floats(self->bytes.items, floats->values, count);
        const size_t found = swvi_map_find(&known->numbers, (swvi_text){self->bytes.items, size});
        if (found != SWVI_MAP_ABSENT) {
            *accessor = known->accessors[found];
            return SWV_OK;
        }
    }
    char *bytes = SWVI_ARENA_NEW(&out->arena, char, size);
    if (!bytes)
        return SWV_ERR_MEMORY;
    gltf_store_floats(bytes, floats->values, count);
    SWVI_TRY(swvi_gltf_out_in_run(accessor, out, &self->run, floats, bytes));
    if (known && known->count < known->room) {
        (void)swvi_map_insert(&known->numbers, (swvi_text){bytes, size}, known->count);
        known->accessors[known->count++] = *accessor;
    }
    return SWV_OK;
}

/* A copy in `numbers`, which may be changed. A short animation's first track gets one more key. */
static swv_status copy_keys(swv_track_d *out, recorder *self, const swv_sampler_d *keys)
{
    const size_t width = keys->values_stride / sizeof(double), count = keys->count + self->is_short;
    if (!swvi_array_reserve(&self->numbers, count * (1 + width)))
        return SWV_ERR_MEMORY;
    *out = (swv_track_d){self->numbers.items, (double *)self->numbers.items + count, count,
                         keys->kind, keys->interpolation == SWV_INTERPOLATION_STEP};
    memcpy(out->times, keys->times, keys->count * sizeof *out->times);
    memcpy(out->values, keys->values, keys->count * keys->values_stride);
    if (self->is_short) {
        out->times[keys->count] = self->animation->end;
        memcpy(out->values + keys->count * width, keys->values + (keys->count - 1) * width,
               keys->values_stride);
    }
    self->is_short = false;
    return SWV_OK;
}

static swv_status add_channel(recorder *self, size_t node, const swv_sampler_d *source)
{
    const bool is_weight = source->kind == SWV_TRACK_WEIGHT;
    const size_t width = source->values_stride / sizeof(double);
    swv_track_d keys;
    SWVI_TRY(copy_keys(&keys, self, source));
    for (size_t i = 0; !is_weight && i < keys.count; i++)
        swvi_plan_map_key(keys.values + i * width, self->writer->plan, node, keys.kind);
    const gltf_out_floats times = {"key times", keys.times, 1, keys.count, .with_bounds = true};
    const gltf_out_floats values = {"keys", keys.values, is_weight ? 1 : width,
                                    .count = is_weight ? keys.count * width : keys.count};
    sampler *added = &self->samplers[self->sampler_count];
    *added = (sampler){.stepped = keys.stepped};
    self->writer->out.node_name = swv_scene_node_name(self->writer->scene, node);
    SWVI_TRY(add_floats(&added->input, self, &times, &self->inputs));
    SWVI_TRY(add_floats(&added->output, self, &values,
                        keys.count == 1 && !is_weight ? &self->constants : NULL));
    const swvi_text key = {(const char *)added, sizeof *added};
    self->sampler_count += swvi_map_insert(&self->sampler_numbers, key, self->sampler_count);
    self->channels[self->count++] =
        (channel){node, swvi_map_find(&self->sampler_numbers, key), keys.kind};
    return SWV_OK;
}

static void write_animation(const recorder *self)
{
    static const char *const paths[] = {[SWV_TRACK_TRANSLATION] = "translation",
                                        [SWV_TRACK_ROTATION] = "rotation",
                                        [SWV_TRACK_SCALE] = "scale",
                                        [SWV_TRACK_WEIGHT] = "weights"};
    swvi_json *json = swvi_gltf_out_item(NULL, &self->writer->out, GLTF_OUT_ANIMATIONS);
    swvi_gltf_out_name(json, self->animation->name);
    swvi_json_begin_array(json, "samplers");
    for (size_t s = 0; s < self->sampler_count; s++) {
        swvi_json_begin_object(json, NULL);
        swvi_json_integer(json, "input", self->samplers[s].input);
        swvi_json_integer(json, "output", self->samplers[s].output);
        if (self->samplers[s].stepped)
            swvi_json_string(json, "interpolation", "STEP");
        swvi_json_end_object(json);
    }
    swvi_json_end_array(json);
    swvi_json_begin_array(json, "channels");
    for (size_t c = 0; c < self->count; c++) {
        swvi_json_begin_object(json, NULL);
        swvi_json_integer(json, "sampler", (int64_t)self->channels[c].sampler);
        swvi_json_begin_object(json, "target");
        swvi_json_integer(json, "node", (int64_t)self->channels[c].node);
        swvi_json_string(json, "path", paths[self->channels[c].kind]);
        swvi_json_end_object(json);
        swvi_json_end_object(json);
    }
    swvi_json_end_array(json);
    swvi_json_end_object(json);
}

/* In glTF, a weight belongs to each node whose mesh it changes. */
static swv_status list_weights(swvi_plain_track *tracks, size_t *count, recorder *self)
{
    const gltf_writer *writer = self->writer;
    for (size_t i = 0; i < self->reach.nodes.count; i++) {
        const uint32_t node = self->reach.nodes.items[i];
        if (writer->nodes[node].mesh == GLTF_OUT_NONE)
            continue;
        tracks[*count].target = node;
        SWVI_TRY(swvi_gltf_weight_keys(&tracks[*count].sampler, &self->arena, self->animation,
                                       swv_scene_node_mesh(writer->scene, node),
                                       writer->plan->plain.weight_tolerance));
        *count += tracks[*count].sampler.count > 0;
    }
    return SWV_OK;
}

static swv_status record(recorder *self)
{
    const swv_animation *animation = self->animation;
    (void)swvi_reach_find(&self->reach, animation->blend_channel_count > 0 ? animation : NULL,
                          SIZE_MAX);
    const size_t room = 3 * animation->node_count + self->reach.nodes.count + 1;
    swvi_plain_track *tracks = SWVI_ARENA_NEW(&self->arena, swvi_plain_track, room);
    self->channels = SWVI_ARENA_NEW(&self->arena, channel, room);
    self->samplers = SWVI_ARENA_NEW(&self->arena, sampler, room);
    if (!tracks || !self->channels || !self->samplers ||
        !swvi_map_init(&self->sampler_numbers, &self->arena, room))
        return SWV_ERR_MEMORY;
    size_t count = self->count = self->sampler_count = 0;
    for (size_t i = 0; i < animation->node_count; i++)
        for (size_t k = 0; k < animation->nodes[i].plain_track_count; k++)
            tracks[count++] = animation->nodes[i].plain_tracks[k];
    SWVI_TRY(list_weights(tracks, &count, self));
    if (count == 0) /* glTF has no animation without a track */
        tracks[count++] = (swvi_plain_track){
            0,
            {&animation->start, (const double *)&animation->scene->nodes.trs->translation,
             sizeof(swv_vec3_d), 1, SWV_TRACK_TRANSLATION, SWV_INTERPOLATION_LINEAR}};
    double last = 0;
    for (size_t i = 0; i < count; i++)
        last = fmax(last, tracks[i].sampler.times[tracks[i].sampler.count - 1]);
    self->is_short = last < animation->end - 2 * SWVI_SAME_TIME;
    for (size_t i = 0; i < count; i++)
        SWVI_TRY(add_channel(self, tracks[i].target, &tracks[i].sampler));
    write_animation(self);
    return SWV_OK;
}

static swv_status record_all(recorder *self, swvi_progress *progress)
{
    gltf_out *out = &self->writer->out;
    const swvi_animations *animations = &self->writer->scene->animations;
    size_t room = 0;
    for (size_t i = 0; i < animations->count; i++)
        room += 3 * swvi_driven_count(&animations->items[i]) + 1;
    if (!make_shelf(&self->inputs, &out->arena, room) ||
        !make_shelf(&self->constants, &out->arena, room))
        return SWV_ERR_MEMORY;
    SWVI_TRY(swvi_reach_init(&self->reach, &out->arena, self->writer->scene, SWVI_ALL_DEFORMERS));
    for (size_t i = 0; i < animations->count; i++) {
        self->animation = &animations->items[i];
        swvi_arena_release(&self->arena);
        if (self->writer->scene->nodes.count > 0)
            SWVI_TRY(record(self));
        SWVI_TRY(swvi_progress_add(progress, 1, out->report));
    }
    swvi_gltf_out_end_run(out, &self->run);
    return SWV_OK;
}

swv_status swvi_gltf_out_animations(gltf_writer *writer, swvi_progress *progress)
{
    swvi_heap *heap = writer->out.arena.heap;
    recorder self = {.writer = writer,
                     .numbers = {.heap = heap, .item_size = sizeof(double)},
                     .bytes = {.heap = heap, .item_size = 1},
                     .arena = {.heap = heap}};
    const swv_status status =
        writer->scene->animations.count > 0 ? record_all(&self, progress) : SWV_OK;
    swvi_array_release(&self.numbers);
    swvi_array_release(&self.bytes);
    swvi_arena_release(&self.arena);
    return status;
}

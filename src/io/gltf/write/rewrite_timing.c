/* An animation on another clock, over another range or at another rate. A node's transform takes
 * the plan's baked keys. Any other channel, whatever it drives, is played number by number. */
#include <math.h>

#include "io/gltf/read/animation_target.h"
#include "io/gltf/write/rewrite_parts.h"
#include "scene/keys/timeline.h"

typedef struct retimer {
    gltf_rewrite *rewrite;
    size_t index; /* of the animation */
    swv_span span;
    swvi_arena arena; /* for one channel */
    /* Of the channel in hand. */
    size_t channel;
    json_t *sampler;
    gltf_accessor input, output;
} retimer;

/* Equal times are made once for each `source` of them. */
static swv_status set_times(retimer *self, const double *times, size_t count, const char *purpose,
                            size_t source)
{
    const gltf_recipe recipe = swvi_rewrite_recipe(purpose, source, self->index, count);
    json_t *made = swvi_rewrite_made(self->rewrite, &recipe);
    if (made)
        return swvi_rewrite_set(self->sampler, "input", json_incref(made));
    self->input.count = count;
    self->input.object = (gltf_value){0};
    return swvi_rewrite_add_floats(
        self->sampler, "input", self->rewrite, &recipe,
        (gltf_new_floats){.like = &self->input, .values = times, .needs_bounds = true});
}

static swv_status set_values(retimer *self, const double *values, size_t count, bool stepped)
{
    const gltf_recipe recipe = swvi_rewrite_recipe("retimed", self->channel, self->index, 0);
    self->output.count = count / self->output.width;
    self->output.object = (gltf_value){0};
    SWVI_TRY(
        swvi_rewrite_set(self->sampler, "interpolation", json_string(stepped ? "STEP" : "LINEAR")));
    return swvi_rewrite_add_floats(self->sampler, "output", self->rewrite, &recipe,
                                   (gltf_new_floats){.like = &self->output, .values = values});
}

static swv_status take_baked(retimer *self, size_t node, const swv_sampler_d *keys)
{
    const size_t width = swv_track_width(keys->kind);
    double *values = SWVI_ARENA_NEW(&self->arena, double, keys->count *width);
    if (!values)
        return SWV_ERR_MEMORY;
    memcpy(values, keys->values, keys->count * keys->values_stride);
    for (size_t i = 0; i < keys->count; i++)
        swvi_plan_map_key(values + i * width, self->rewrite->plan, node, keys->kind);
    SWVI_TRY(
        set_times(self, keys->times, keys->count, "baked times", (size_t)(uintptr_t)keys->times));
    return set_values(self, values, keys->count * width,
                      keys->interpolation == SWV_INTERPOLATION_STEP);
}

/* They go on rising where floats would bring them together. */
static void delay_times(double *times, size_t count, double delay)
{
    for (size_t i = 0; i < count; i++) {
        times[i] = swvi_float_time(fmax(times[i] + delay, 0));
        if (i > 0 && times[i] <= times[i - 1])
            times[i] = (double)nextafterf((float)times[i - 1], HUGE_VALF);
    }
}

static swv_status choose_times(swvi_array *frames, const retimer *self, const swv_sampler_d *keys)
{
    const swv_scene *source = self->rewrite->plan->plain.source;
    const double rate = self->rewrite->plan->options.timing.frames_per_second;
    const swvi_driven driven = {.plain_tracks = &(swvi_plain_track){0, *keys},
                                .plain_track_count = 1};
    swv_span span = self->span;
    if (self->rewrite->plan->options.timing.range != SWV_RANGE_GIVEN) /* it may outlast the nodes */
        span = (swv_span){fmax(fmin(span.start, keys->times[0]), -span.delay),
                          fmax(span.end, keys->times[keys->count - 1]), span.delay};
    const swvi_frame_query query = {&source->animations.items[self->index],
                                    span,
                                    &(const swvi_driven *){&driven},
                                    1,
                                    false,
                                    (size_t)fmin((double)source->animations.max_samples, 0x1p31)};
    SWVI_TRY(swvi_find_frames(frames, &query));
    if (rate == 0 || keys->interpolation == SWV_INTERPOLATION_STEP)
        return SWV_OK;
    SWVI_TRY(swvi_add_grid_frames(frames, rate, &query));
    swvi_key_time *items = frames->items;
    size_t kept = 0;
    for (size_t i = 0; i < frames->count; i++)
        if (items[i].on_grid)
            items[kept++] = items[i];
    frames->count = kept;
    return SWV_OK;
}

static swv_status play_at(retimer *self, swv_sampler_d keys, const swvi_array *frames)
{
    const size_t width = keys.values_stride / sizeof(double), count = frames->count;
    double *times = swvi_arena_allocate(&self->arena, count, (1 + width) * sizeof(double));
    if (!times)
        return SWV_ERR_MEMORY;
    double *values = times + count;
    for (size_t i = 0; i < count; i++)
        times[i] = ((const swvi_key_time *)frames->items)[i].time;
    for (size_t k = 0; k < width; k++, keys.values++)
        for (size_t i = 0; i < count; i++)
            swv_sampler_evaluate_d(&values[i * width + k], &keys, times[i]);
    delay_times(times, count, self->span.delay);
    SWVI_TRY(set_times(self, times, count, "played times", self->channel));
    return set_values(self, values, count * width, keys.interpolation == SWV_INTERPOLATION_STEP);
}

static swv_status resample(retimer *self, gltf_value sampler, const double *times)
{
    const char *name = json_string_value(swvi_gltf_member(sampler, "interpolation").json);
    const bool is_cubic = name && strcmp(name, "CUBICSPLINE") == 0;
    const size_t parts = self->input.count * (is_cubic ? 3 : 1);
    double *values = NULL;
    if (parts == 0 || self->output.count == 0 || self->output.count % parts != 0)
        return swvi_gltf_fail(sampler, SWV_ERR_FORMAT, "its output does not fit its times");
    SWVI_TRY(swvi_gltf_accessor_reals(&values, &self->arena, &self->output));
    swv_sampler_d keys = {times,
                          values,
                          self->output.count / parts * self->output.width * sizeof(double),
                          self->input.count,
                          SWV_TRACK_WEIGHT,
                          is_cubic ? SWV_INTERPOLATION_CUBIC : SWV_INTERPOLATION_LINEAR};
    if (name && strcmp(name, "STEP") == 0)
        keys.interpolation = SWV_INTERPOLATION_STEP;
    swvi_array frames = {.heap = self->arena.heap, .item_size = sizeof(swvi_key_time)};
    swv_status status = choose_times(&frames, self, &keys);
    if (status == SWV_ERR_LIMIT)
        status = swvi_gltf_fail(sampler, status, "resampling it would pass the sample limit");
    if (status == SWV_OK)
        status = play_at(self, keys, &frames);
    swvi_array_release(&frames);
    return status;
}

static const swv_sampler_d *baked_keys_of(const retimer *self, gltf_channel_target target)
{
    if (target.node == GLTF_NONE)
        return NULL;
    const swvi_driven *driven =
        swvi_animation_find_node(&self->rewrite->plan->scene->animations.items[self->index],
                                 (size_t)self->rewrite->document.scene_nodes[target.node]);
    for (size_t i = 0; driven && i < driven->plain_track_count; i++)
        if (driven->plain_tracks[i].sampler.kind == target.kind)
            return &driven->plain_tracks[i].sampler;
    return NULL;
}

static swv_status retime_channel(retimer *self, gltf_value channel, gltf_value sampler)
{
    gltf_document *document = &self->rewrite->document;
    const bool is_baked = self->rewrite->plan->plain.has_baked_keys;
    gltf_channel_target target;
    SWVI_TRY(swvi_gltf_read_channel_target(&target, document, swvi_gltf_member(channel, "target")));
    SWVI_TRY(swvi_gltf_accessor(&self->input, document, swvi_gltf_member(sampler, "input"),
                                GLTF_SCALAR));
    SWVI_TRY(swvi_gltf_accessor(&self->output, document, swvi_gltf_member(sampler, "output"),
                                GLTF_SCALAR | GLTF_VEC2 | GLTF_VEC3 | GLTF_VEC4 | GLTF_MAT4));
    const swv_sampler_d *baked = is_baked ? baked_keys_of(self, target) : NULL;
    if (baked)
        return take_baked(self, (size_t)document->scene_nodes[target.node], baked);
    double *times = NULL;
    SWVI_TRY(swvi_gltf_accessor_reals(&times, &self->arena, &self->input));
    if (is_baked)
        return resample(self, sampler, times);
    delay_times(times, self->input.count, self->span.delay);
    return set_times(self, times, self->input.count, "delayed times", self->input.index);
}

/* It shares the references to accessors that have no index yet. json_copy would silently leave out
 * a member that it has no memory for. */
static json_t *shallow_copy(json_t *object)
{
    json_t *copy = json_object();
    if (copy && json_object_update(copy, object) == 0)
        return copy;
    json_decref(copy);
    return NULL;
}

/* Each channel that stays gets a sampler of its own. */
static swv_status rebuild(retimer *self, json_t *fresh, const json_t *out, bool is_retimed)
{
    const gltf_value source = swvi_gltf_at(&self->rewrite->document, GLTF_ANIMATIONS, self->index);
    const gltf_value channels = swvi_gltf_member(source, "channels");
    gltf_collection samplers;
    SWVI_TRY(swvi_gltf_collect(&samplers, swvi_gltf_member(source, "samplers")));
    for (size_t i = 0; i < json_array_size(channels.json); i++) {
        if (swvi_rewrite_ignores(self->rewrite, self->index, i))
            continue;
        const gltf_value channel = swvi_gltf_item(channels, i);
        json_t *copy = json_array_get(json_object_get(out, "channels"), i);
        json_t *old = json_array_get(json_object_get(out, "samplers"),
                                     (size_t)json_integer_value(json_object_get(copy, "sampler")));
        size_t place = 0, own = GLTF_NONE;
        SWVI_TRY(swvi_gltf_require(swvi_gltf_member(channel, "sampler")));
        SWVI_TRY(swvi_gltf_find(&own, &samplers, swvi_gltf_member(channel, "sampler")));
        SWVI_TRY(swvi_rewrite_charge_item(self->rewrite, old));
        self->channel = i;
        self->sampler = shallow_copy(old);
        SWVI_TRY(swvi_rewrite_append(&place, fresh, "samplers", self->sampler));
        SWVI_TRY(swvi_rewrite_set_size(copy, "sampler", place));
        SWVI_TRY(swvi_rewrite_append(&place, fresh, "channels", json_incref(copy)));
        swvi_arena_release(&self->arena);
        if (is_retimed)
            SWVI_TRY(retime_channel(self, channel, samplers.items[own]));
    }
    return SWV_OK;
}

swv_status swvi_rewrite_timing(gltf_rewrite *rewrite, size_t animation)
{
    const swvi_plan *plan = rewrite->plan;
    const swv_animation *source = swv_scene_animation_at(plan->plain.source, animation);
    retimer self = {rewrite, animation, swv_animation_span(source, &plan->options.timing),
                    .arena = {.heap = rewrite->arena->heap}};
    const bool is_retimed = plan->plain.has_baked_keys || self.span.delay != 0;
    if (!source || (!is_retimed && !source->ignored_channels))
        return SWV_OK;
    json_t *out = swvi_rewrite_item(rewrite, GLTF_ANIMATIONS, animation), *fresh = json_object();
    swv_status status = fresh ? rebuild(&self, fresh, out, is_retimed) : SWV_ERR_MEMORY;
    (void)json_object_del(out, "channels");
    if (status == SWV_OK && json_object_update(out, fresh) != 0)
        status = SWV_ERR_MEMORY;
    json_decref(fresh);
    swvi_arena_release(&self.arena);
    return status;
}

/* Animation outputs. The plan maps each value linearly, so times, interpolation and cubic tangents
 * all stand. */
#include <swivel/quat.h>

#include "io/gltf/read/animation_target.h"
#include "io/gltf/write/rewrite_parts.h"

enum { MOVED_KINDS = 3 };

static void note_animated_length(const gltf_rewrite *rewrite, swvi_text pointer)
{
    static const char *const lengths[] = {"/znear", "/zfar", "/xmag", "/ymag", "/range"};
    const char *last = strrchr(pointer.data, '/');
    if (!last || swv_reframe_length_d(1, &rewrite->plan->change) == 1)
        return;
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
        if (strcmp(last, lengths[i]) == 0)
            swvi_plan_note(rewrite->plan, SWV_CONVERT_INEXACT, -1,
                           "the keys of %.*s stay in the old unit", SWVI_SHOW(pointer));
}

/* Gives no node where the channel's values stand. */
static swv_status read_target(gltf_channel_target *out, const gltf_rewrite *rewrite,
                              gltf_value target)
{
    swvi_text pointer = {0};
    gltf_value extension;
    SWVI_TRY(swvi_gltf_read_channel_target(out, &rewrite->document, target));
    SWVI_TRY(swvi_gltf_extension(&extension, target, "KHR_animation_pointer"));
    SWVI_TRY(swvi_gltf_string(&pointer, swvi_gltf_member(extension, "pointer")));
    if (pointer.data)
        note_animated_length(rewrite, pointer);
    if (out->node != GLTF_NONE &&
        (out->kind == SWV_TRACK_WEIGHT || swvi_rewrite_plan_node(rewrite, out->node)->unchanged))
        out->node = GLTF_NONE;
    return SWV_OK;
}

/* The map is linear, so what it does to the unit vectors tells it from any other. */
typedef struct key_images {
    double of_unit[4][4];
} key_images;

typedef struct animation_edit {
    gltf_rewrite *rewrite;
    swvi_map known_maps;
    key_images *maps;
    size_t map_count;
} animation_edit;

/* A number that is the same for the same map, or GLTF_NONE for one that changes nothing. */
static size_t identify_map(animation_edit *edit, gltf_channel_target target)
{
    if (target.node == GLTF_NONE)
        return GLTF_NONE;
    const gltf_rewrite *rewrite = edit->rewrite;
    key_images *images = &edit->maps[edit->map_count];
    bool changes = false;
    for (size_t i = 0; i < 4; i++) {
        double unit[4] = {0};
        unit[i] = 1;
        swvi_plan_map_key(unit, rewrite->plan, (size_t)rewrite->document.scene_nodes[target.node],
                          target.kind);
        for (size_t k = 0; k < 4; k++) {
            images->of_unit[i][k] = unit[k] + 0.0; /* -0 would have other bytes */
            changes |= unit[k] != (i == k ? 1 : 0);
        }
    }
    if (!changes)
        return GLTF_NONE;
    const swvi_text key = {(const char *)images, sizeof *images};
    edit->map_count += swvi_map_insert(&edit->known_maps, key, edit->map_count);
    return swvi_map_find(&edit->known_maps, key);
}

static swv_status move_output(json_t *out, const gltf_shared *list, gltf_value sampler,
                              const gltf_space *space)
{
    gltf_rewrite *rewrite = list->rewrite;
    const gltf_channel_target *target = list->user;
    if (space->is_identity)
        return SWV_OK;
    gltf_accessor accessor;
    SWVI_TRY(swvi_gltf_check_extensions(&rewrite->document, sampler));
    SWVI_TRY(swvi_gltf_accessor(&accessor, &rewrite->document, swvi_gltf_member(sampler, "output"),
                                target->kind == SWV_TRACK_ROTATION ? GLTF_VEC4 : GLTF_VEC3));
    const gltf_recipe recipe = swvi_rewrite_recipe("keys", accessor.index, space->id, 0);
    json_t *made = swvi_rewrite_made(rewrite, &recipe);
    if (made)
        return swvi_rewrite_set(out, "output", json_incref(made));
    double *values = NULL;
    SWVI_TRY(swvi_gltf_accessor_reals(&values, &rewrite->temporary, &accessor));
    const size_t node = (size_t)rewrite->document.scene_nodes[target->node];
    for (size_t i = 0; i < accessor.count; i++)
        swvi_plan_map_key(values + i * accessor.width, rewrite->plan, node, target->kind);
    /* Keys stored as small integers are only roughly unit, which floats may not be. */
    const char *interpolation = json_string_value(swvi_gltf_member(sampler, "interpolation").json);
    const bool is_cubic = interpolation && strcmp(interpolation, "CUBICSPLINE") == 0;
    if (accessor.type == GLTF_VEC4 && accessor.component != GLTF_FLOAT) {
        const size_t step = is_cubic ? 3 : 1, stride = step * sizeof(swv_quat_d);
        swv_quat_d *keys = (swv_quat_d *)values + step / 2;
        swv_quat_normalize_n_d(keys, stride, keys, stride, accessor.count / step);
    }
    return swvi_rewrite_add_floats(out, "output", rewrite, &recipe,
                                   (gltf_new_floats){.like = &accessor, .values = values});
}

/* A sampler is copied where its channels need different maps. */
static swv_status move_animation(animation_edit *edit, size_t index)
{
    gltf_rewrite *rewrite = edit->rewrite;
    const gltf_value source = swvi_gltf_at(&rewrite->document, GLTF_ANIMATIONS, index);
    const gltf_value channels = swvi_gltf_member(source, "channels");
    json_t *out = swvi_rewrite_item(rewrite, GLTF_ANIMATIONS, index);
    const gltf_recipe name = swvi_rewrite_recipe("samplers", index, 0, 0);
    gltf_collection collection;
    gltf_channel_target target;
    SWVI_TRY(swvi_gltf_collect(&collection, swvi_gltf_member(source, "samplers")));
    gltf_shared samplers = {.rewrite = rewrite,
                            .name = name.key,
                            .source = &collection,
                            .items = json_object_get(out, "samplers"),
                            .edit = move_output,
                            .user = &target};
    SWVI_TRY(swvi_rewrite_share(&samplers));
    for (size_t i = 0; i < json_array_size(channels.json); i++) {
        const gltf_value channel = swvi_gltf_item(channels, i);
        if (swvi_rewrite_ignores(rewrite, index, i))
            continue;
        SWVI_TRY(read_target(&target, rewrite, swvi_gltf_member(channel, "target")));
        const size_t map =
            rewrite->plan->plain.has_baked_keys ? GLTF_NONE : identify_map(edit, target);
        const gltf_space space = {.id = map, .is_identity = map == GLTF_NONE};
        SWVI_TRY(swvi_rewrite_use(json_array_get(json_object_get(out, "channels"), i), &samplers,
                                  swvi_gltf_member(channel, "sampler"), &space));
    }
    return swvi_rewrite_timing(rewrite, index);
}

swv_status swvi_rewrite_animations(gltf_rewrite *rewrite)
{
    const size_t count = swvi_gltf_count(&rewrite->document, GLTF_ANIMATIONS);
    if (count == 0)
        return SWV_OK;
    swvi_arena *arena = rewrite->arena;
    const size_t most = MOVED_KINDS * swvi_gltf_count(&rewrite->document, GLTF_NODES) + 1;
    animation_edit edit = {.rewrite = rewrite, .maps = SWVI_ARENA_NEW(arena, key_images, most)};
    if (!edit.maps || !swvi_map_init(&edit.known_maps, arena, most))
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++)
        SWVI_TRY(move_animation(&edit, i));
    json_t *animations = json_object_get(rewrite->root, "animations");
    for (size_t i = count; i-- > 0;) /* glTF allows none without a channel */
        if (json_array_size(json_object_get(json_array_get(animations, i), "channels")) == 0)
            (void)json_array_remove(animations, i);
    if (json_array_size(animations) == 0)
        (void)json_object_del(rewrite->root, "animations");
    return SWV_OK;
}

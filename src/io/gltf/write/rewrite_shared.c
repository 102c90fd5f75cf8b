/* Items that nodes share, and their copies for other spaces. */
#include "io/gltf/document/json_size.h"
#include "io/gltf/write/rewrite_parts.h"

swv_status swvi_rewrite_share(gltf_shared *list)
{
    list->originals = SWVI_ARENA_NEW(list->rewrite->arena, json_t *, list->source->count);
    if (!list->originals)
        return SWV_ERR_MEMORY;
    if (list->source->count > 0 && !json_is_array(list->items))
        return swvi_gltf_fail_type(list->source->whole, "an array");
    for (size_t i = 0; i < list->source->count; i++)
        list->originals[i] = NULL;
    return SWV_OK;
}

/* Puts an edited copy of an item in its place or, if that is taken, at the end. */
static swv_status add_variant(size_t *index, gltf_shared *list, size_t item,
                              const gltf_space *space)
{
    const bool is_first = !list->originals[item];
    if (is_first) {
        const gltf_recipe keep = swvi_rewrite_recipe(list->name, item, GLTF_NONE, GLTF_NONE);
        list->originals[item] = json_array_get(list->items, item);
        SWVI_TRY(
            swvi_rewrite_set(list->rewrite->made, keep.key, json_incref(list->originals[item])));
    }
    SWVI_TRY(swvi_rewrite_charge_item(list->rewrite, list->originals[item]));
    json_t *copy = json_deep_copy(list->originals[item]);
    *index = is_first ? item : json_array_size(list->items);
    if (is_first ? json_array_set_new(list->items, item, copy)
                 : json_array_append_new(list->items, copy))
        return SWV_ERR_MEMORY;
    SWVI_TRY(list->edit(copy, list, list->source->items[item], space));
    if (!is_first && json_equal(copy, json_array_get(list->items, item))) {
        (void)json_array_remove(list->items, *index);
        *index = item;
    }
    return SWV_OK;
}

swv_status swvi_rewrite_use(json_t *holder, gltf_shared *list, gltf_value reference,
                            const gltf_space *space)
{
    size_t item = GLTF_NONE;
    SWVI_TRY(swvi_gltf_find(&item, list->source, reference));
    if (item == GLTF_NONE)
        return SWV_OK;
    json_t *made = list->rewrite->made;
    const gltf_recipe recipe = swvi_rewrite_recipe(list->name, item, space->id, 0);
    if (!json_object_get(made, recipe.key)) {
        size_t index = 0;
        SWVI_TRY(add_variant(&index, list, item, space));
        SWVI_TRY(swvi_rewrite_set_size(made, recipe.key, index));
    }
    return swvi_rewrite_set(holder, reference.key, json_incref(json_object_get(made, recipe.key)));
}

swv_status swvi_rewrite_unused(gltf_shared *list)
{
    size_t index = 0;
    for (size_t i = 0; i < list->source->count; i++)
        if (!list->originals[i])
            SWVI_TRY(add_variant(&index, list, i, list->rewrite->frame));
    return SWV_OK;
}

swv_status swvi_rewrite_use_by_nodes(gltf_shared *list, const char *key)
{
    const gltf_rewrite *rewrite = list->rewrite;
    for (size_t i = 0; i < swvi_gltf_count(&rewrite->document, GLTF_NODES); i++) {
        const gltf_value node = swvi_gltf_at(&rewrite->document, GLTF_NODES, i);
        SWVI_TRY(swvi_rewrite_use(swvi_rewrite_item(rewrite, GLTF_NODES, i), list,
                                  swvi_gltf_member(node, key), rewrite->node_spaces[i]));
    }
    return SWV_OK;
}

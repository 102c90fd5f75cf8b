/* The Models that are no part of the model: viewport cameras, and the targets of cameras and
 * lights.
 */
#include "io/fbx/parts.h"

/* No node, mesh or skin depends on it. Links tell that even if the load skips meshes. */
static bool holds_nothing(const fbx_object *model)
{
    for (const fbx_link *link = model->incoming; link; link = link->next_incoming)
        if (link->property.size == 0 &&
            (link->source->is_model || fbx_is_a(link->source, "Geometry", "Mesh")))
            return false;
    for (const fbx_link *link = model->outgoing; link; link = link->next_outgoing)
        if (fbx_has_class(link->target, "Deformer"))
            return false;
    return true;
}

static swvi_text without_namespace(swvi_text name)
{
    size_t start = name.size;
    while (start > 0 && name.data[start - 1] != ':')
        start--;
    return (swvi_text){name.data + start, name.size - start};
}

static bool is_viewport(const fbx_object *model)
{
    static const char *const names[] = {"Producer Perspective", "Producer Front", "Producer Back",
                                        "Producer Right",       "Producer Left",  "Producer Top",
                                        "Producer Bottom"};
    if (!swvi_text_is(model->subclass, "Camera"))
        return swvi_text_is(model->subclass, "CameraSwitcher");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (swvi_text_is(without_namespace(model->name), names[i]))
            return true;
    return false;
}

static bool is_aiming_link(const fbx_link *link)
{
    return link->target->is_model && (swvi_text_is(link->property, "LookAtProperty") ||
                                      swvi_text_is(link->property, "UpVectorProperty"));
}

static bool is_aimed_at(const fbx_object *model)
{
    for (const fbx_link *link = model->outgoing; link; link = link->next_outgoing)
        if (is_aiming_link(link))
            return true;
    return false;
}

static bool is_camera_or_light(const swvi_nodes *nodes, const fbx_object *model)
{
    const swv_node_kind kind = nodes->kinds[model->scene_index];
    return kind == SWV_NODE_CAMERA || kind == SWV_NODE_LIGHT;
}

/* MotionBuilder's targets are markers. A bone or a mesh that is looked at stays what it is. */
static bool is_bare_point(const swvi_nodes *nodes, const fbx_object *model)
{
    return (nodes->kinds[model->scene_index] == SWV_NODE_EMPTY ||
            swvi_text_is(model->subclass, "Marker")) &&
           holds_nothing(model);
}

/* The Models are by node. */
static void mark_targets(const swvi_nodes *nodes, const fbx_object *const *models, swvi_gaze gaze)
{
    const int32_t targets[] = {gaze.target, gaze.up};
    for (size_t i = 0; i < 2; i++)
        if (targets[i] >= 0 && is_bare_point(nodes, models[targets[i]]))
            nodes->roles[targets[i]] = SWVI_ROLE_TARGET;
}

/* "Sky01" for "Sky01.Target"; else empty. */
static swvi_text owner_name(const fbx_object *model)
{
    const swvi_text suffix = swvi_text_of(".Target"), name = model->name;
    const size_t size = name.size > suffix.size ? name.size - suffix.size : 0;
    const bool has_suffix =
        swvi_text_equal((swvi_text){name.data + size, name.size - size}, suffix);
    return (swvi_text){name.data, has_suffix ? size : 0};
}

/* 3ds Max names a target after its camera or light. Where that one is of a kind that the exporter
 * leaves out, both become empties with no link, and only their names tell what they were. */
static swv_status mark_named_targets(const swvi_nodes *nodes, const fbx_document *document)
{
    const fbx_object *objects = document->objects;
    swvi_map targets; /* by their owner's name */
    if (!swvi_map_init(&targets, &document->file->build->scratch, document->object_count))
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < document->object_count; i++)
        if (objects[i].is_model && owner_name(&objects[i]).size != 0 &&
            is_bare_point(nodes, &objects[i]))
            (void)swvi_map_insert(&targets, owner_name(&objects[i]), i);
    for (const fbx_object *owner = objects; owner < objects + document->object_count; owner++) {
        const size_t target =
            owner->is_model ? swvi_map_find(&targets, owner->name) : SWVI_MAP_ABSENT;
        if (target == SWVI_MAP_ABSENT)
            continue;
        if (is_bare_point(nodes, owner))
            nodes->roles[owner->scene_index] = SWVI_ROLE_STAND_IN;
        else if (!is_camera_or_light(nodes, owner))
            continue;
        nodes->roles[objects[target].scene_index] = SWVI_ROLE_TARGET;
    }
    return SWV_OK;
}

swv_status swvi_fbx_read_roles(const fbx_document *document)
{
    const swvi_nodes *nodes = &document->file->build->scene->nodes;
    const fbx_object **models = SWVI_ARENA_NEW(&document->file->build->scratch, const fbx_object *,
                                               nodes->gazes ? nodes->count : 0);
    bool has_named_targets = false;
    if (!models)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < document->object_count; i++) {
        const fbx_object *model = &document->objects[i];
        if (!model->is_model)
            continue;
        if (is_viewport(model) && holds_nothing(model) && !is_aimed_at(model))
            nodes->roles[model->scene_index] = SWVI_ROLE_VIEWPORT;
        if (nodes->gazes)
            models[model->scene_index] = model;
        has_named_targets |= owner_name(model).size != 0;
    }
    for (size_t node = 0; nodes->gazes && node < nodes->count; node++)
        mark_targets(nodes, models, nodes->gazes[node]);
    return has_named_targets ? mark_named_targets(nodes, document) : SWV_OK;
}

#include "scene/physics/named.h"

#include <swivel/mat4.h>

#include "math/names.h"
#include "scene/build/colliders.h"

typedef struct naming_rule {
    const char *text; /* folded */
    swv_collider_source source;
    swv_shape_type type;
    bool hides;
} naming_rule;

static const naming_rule RULES[] = {
    {"ucx-", SWV_COLLIDER_UNREAL, SWV_SHAPE_CONVEX_HULL, true},
    {"ubx-", SWV_COLLIDER_UNREAL, SWV_SHAPE_BOX, true},
    {"usp-", SWV_COLLIDER_UNREAL, SWV_SHAPE_SPHERE, true},
    {"ucp-", SWV_COLLIDER_UNREAL, SWV_SHAPE_CAPSULE, true},
    {"convcolonly", SWV_COLLIDER_GODOT, SWV_SHAPE_CONVEX_HULL, true},
    {"colonly", SWV_COLLIDER_GODOT, SWV_SHAPE_MESH, true},
    {"convcol", SWV_COLLIDER_GODOT, SWV_SHAPE_CONVEX_HULL, false},
    {"col", SWV_COLLIDER_GODOT, SWV_SHAPE_MESH, false}};

/* After any namespace. */
static bool has_prefix(const char *name, const char *prefix)
{
    const char *colon = strrchr(name, ':'), *rest = name_after(colon ? colon + 1 : name, prefix);
    return rest && rest[-1] == '_';
}

/* Before the number that an editor gives a copy. */
static bool has_suffix(const char *name, const char *suffix)
{
    size_t end = strlen(name);
    while (end > 0 && strchr("0123456789._ ", name[end - 1]))
        end--;
    const size_t length = strlen(suffix);
    return end > length && strchr("-_$", name[end - length - 1]) &&
           name_after(name + end - length, suffix);
}

static const naming_rule *rule_of(const char *name)
{
    for (const naming_rule *rule = RULES; rule < RULES + sizeof RULES / sizeof *RULES; rule++)
        if ((rule->source == SWV_COLLIDER_UNREAL ? has_prefix : has_suffix)(name, rule->text))
            return rule;
    return NULL;
}

typedef struct mesh_box {
    bool is_known;
    swv_status status;
    swv_vec3_d size, center;
} mesh_box;

static swv_shape_axis longest_side(swv_vec3_d size)
{
    if (size.y >= size.x && size.y >= size.z)
        return SWV_SHAPE_AXIS_Y;
    return size.z >= size.x ? SWV_SHAPE_AXIS_Z : SWV_SHAPE_AXIS_X;
}

static swv_status add_collider(swvi_build *build, size_t node, const naming_rule *rule,
                               mesh_box *box)
{
    const swvi_nodes *nodes = &build->scene->nodes;
    const swv_scene_mesh *mesh = nodes->instances[node].mesh;
    if (!box->is_known)
        box->status = swv_shape_box_of_points_d(&box->size, &box->center, mesh->points,
                                                sizeof *mesh->points, mesh->point_count, NULL);
    box->is_known = true;
    if (box->status != SWV_OK)
        return swvi_warn(
            &build->report, NULL, "node \"%.*s\": its name asks for a collider, but %s",
            SWVI_SHOW_STRING(nodes->names[node]),
            mesh->unavailable ? mesh->unavailable : "its mesh has no points, or is too large");
    swvi_collider collider = swvi_new_collider(rule->source, node);
    swv_collider *shown = &collider.shown;
    const bool keeps_points = rule->type == SWV_SHAPE_CONVEX_HULL || rule->type == SWV_SHAPE_MESH;
    const swv_mat4_d to_center = swv_mat4_from_translation_d(box->center);
    shown->body.is_static = true;
    shown->mass_kind = SWV_MASS_UNSTATED;
    shown->mesh = keeps_points ? mesh : NULL;
    shown->bounding_box = box->size;
    shown->offset = swv_shape_offset_from_geometric_d(swvi_node_geometric(nodes, node),
                                                      keeps_points ? NULL : &to_center);
    SWVI_TRY(swv_shape_fit_d(
        &shown->shape, rule->type,
        rule->type == SWV_SHAPE_CAPSULE ? longest_side(box->size) : SWV_SHAPE_AXIS_Y, box->size));
    return swvi_build_collider(build, &collider);
}

static swv_status add_colliders(swvi_build *build)
{
    const swv_scene *scene = build->scene;
    const swvi_nodes *nodes = &scene->nodes;
    bool *has_own = SWVI_ARENA_ZEROED(&build->scratch, bool, nodes->count);
    mesh_box *boxes = SWVI_ARENA_ZEROED(&build->scratch, mesh_box, scene->meshes.count);
    if (!has_own || !boxes)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < scene->physics.count; i++)
        has_own[scene->physics.colliders[i].shown.node] =
            has_own[scene->physics.colliders[i].shown.body_node] = true;
    for (size_t node = 0; node < nodes->count; node++) {
        const swv_mesh_instance *instance = swv_scene_node_mesh(scene, node);
        const naming_rule *rule = instance && !has_own[node] ? rule_of(nodes->names[node]) : NULL;
        if (rule && !(swvi_is_geometry_helper(nodes, node) && has_own[nodes->parents[node]]))
            SWVI_TRY(add_collider(build, node, rule, &boxes[instance->mesh_index]));
    }
    return SWV_OK;
}

swv_status swvi_add_named_colliders(swvi_build *build)
{
    const swvi_nodes *nodes = &build->scene->nodes;
    bool has_any = false;
    for (size_t node = 0; node < nodes->count; node++) {
        const naming_rule *rule =
            nodes->kinds[node] == SWV_NODE_MESH ? rule_of(nodes->names[node]) : NULL;
        has_any |= rule != NULL;
        if (rule && rule->hides && !(nodes->flags[node] & SWVI_HIDDEN))
            nodes->flags[node] |= SWVI_HIDDEN_ALONE;
    }
    if (!has_any)
        return SWV_OK;
    SWVI_TRY(swvi_build_hide_whole_trees(build));
    return build->options.flags & SWV_LOAD_SKIP_PHYSICS ? SWV_OK : add_colliders(build);
}

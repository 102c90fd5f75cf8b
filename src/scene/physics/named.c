#include "scene/physics/named.h"

#include <swivel/mat4.h>

#include "math/in_double.h"
#include "math/matrix/axes.h"
#include "math/names.h"
#include "scene/build/colliders.h"
#include "scene/physics/subtree.h"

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

static const char *without_namespace(const char *name)
{
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

static bool has_prefix(const char *name, const char *prefix)
{
    const char *rest = name_after(without_namespace(name), prefix);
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

bool swvi_may_name_colliders(const swvi_nodes *nodes)
{
    for (size_t node = 0; node < nodes->count; node++)
        if (nodes->kinds[node] == SWV_NODE_MESH && rule_of(nodes->names[node]))
            return true;
    return false;
}

typedef struct mesh_box {
    swv_status status;
    swv_vec3_d size, center;
} mesh_box;

typedef struct namer {
    swvi_build *build;
    const naming_rule **rules; /* by node */
    swvi_joiner joiner;
    swvi_catalog boxes; /* by mesh */
} namer;

/* A USP is also a pistol, and UCP a camouflage. So those two need the number, or the node of the
 * same name, that Unreal asks for. */
static swv_status find_rules(namer *self)
{
    const swvi_nodes *nodes = &self->build->scene->nodes;
    swvi_catalog names = {.arena = &self->build->scratch, .value_size = sizeof(bool)};
    bool is_new = false;
    for (size_t node = 0; node < nodes->count; node++) {
        const char *name = without_namespace(nodes->names[node]);
        bool *is_taken = swvi_catalog_enter(&is_new, &names, name, strlen(name));
        if (!is_taken)
            return SWV_ERR_MEMORY;
        *is_taken = true;
    }
    for (size_t node = 0; node < nodes->count; node++) {
        const naming_rule *rule =
            nodes->kinds[node] == SWV_NODE_MESH ? rule_of(nodes->names[node]) : NULL;
        if (rule && (rule->type == SWV_SHAPE_SPHERE || rule->type == SWV_SHAPE_CAPSULE)) {
            const char *rest = without_namespace(nodes->names[node]) + strlen(rule->text);
            const bool *is_taken = swvi_catalog_enter(&is_new, &names, rest, strlen(rest));
            if (!is_taken)
                return SWV_ERR_MEMORY;
            rule = *is_taken || strpbrk(rest, "0123456789") ? rule : NULL;
        }
        self->rules[node] = rule;
    }
    return SWV_OK;
}

static swv_shape_axis longest_side(swv_vec3_d size)
{
    if (size.y >= size.x && size.y >= size.z)
        return SWV_SHAPE_AXIS_Y;
    return size.z >= size.x ? SWV_SHAPE_AXIS_Z : SWV_SHAPE_AXIS_X;
}

/* A round shape is fitted to the box as the world shows it, and its offset undoes an uneven scale.
 */
static swv_status fit_round(swv_collider *shown, namer *self)
{
    SWVI_TRY(swvi_joiner_pose(&self->joiner));
    const double *m = swv_pose_geometry_world(self->joiner.pose)[shown->node].m;
    const swv_vec3_d scale = {swv_vec3_length_d(vec3_at(m)), swv_vec3_length_d(vec3_at(m + 4)),
                              swv_vec3_length_d(vec3_at(m + 8))};
    const swv_vec3_d share = swv_vec3_scale_d(scale, 1 / vec3_largest_magnitude(scale));
    const double least = fmin(fmin(share.x, share.y), share.z), rounding = 1e-6;
    if (vec3_is_finite(share) && least > rounding && least < 1 - rounding) {
        const swv_mat4_d undo = scaling_matrix((swv_vec3_d){1 / share.x, 1 / share.y, 1 / share.z});
        shown->bounding_box = swv_vec3_mul_d(shown->bounding_box, share);
        shown->offset = swv_mat4_mul_d(&shown->offset, &undo);
    }
    if (shown->shape.type == SWV_SHAPE_CAPSULE)
        shown->shape.axis = longest_side(shown->bounding_box);
    return SWV_OK;
}

/* Of the mesh as its stored morphs and skin show it. */
static swv_status measure(const mesh_box **out, const swv_scene_mesh **mesh, namer *self,
                          size_t node)
{
    *mesh = swv_scene_node_mesh(self->build->scene, node)->mesh;
    const swv_status status = swvi_join_subtree(mesh, &self->joiner, node, false);
    if (status == SWV_ERR_MEMORY)
        return status;
    bool is_new = false;
    mesh_box *box = swvi_catalog_enter(&is_new, &self->boxes, (const void *)mesh, sizeof *mesh);
    if (box && is_new)
        box->status = swv_shape_box_of_points_d(&box->size, &box->center, (*mesh)->points,
                                                sizeof(swv_vec3_d), (*mesh)->point_count, NULL);
    *out = box;
    return box ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status add_collider(namer *self, size_t node)
{
    const swv_scene *scene = self->build->scene;
    const naming_rule *rule = self->rules[node];
    const swv_scene_mesh *mesh = NULL;
    const mesh_box *box = NULL;
    SWVI_TRY(measure(&box, &mesh, self, node));
    if (box->status != SWV_OK)
        return swvi_warn(
            &self->build->report, NULL, "node \"%.*s\": its name asks for a collider, but %s",
            SWVI_SHOW_STRING(scene->nodes.names[node]),
            mesh->unavailable ? mesh->unavailable : "its mesh has no points, or is too large");
    swvi_collider collider = swvi_new_collider(rule->source, node);
    swv_collider *shown = &collider.shown;
    const bool keeps_points = rule->type == SWV_SHAPE_CONVEX_HULL || rule->type == SWV_SHAPE_MESH;
    const swv_mat4_d to_center = swv_mat4_from_translation_d(box->center);
    if (scene->physics.has_plain_filter)
        shown->body.filter = scene->physics.plain_filter;
    shown->shape.type = rule->type;
    shown->mesh = keeps_points ? mesh : NULL;
    shown->bounding_box = box->size;
    shown->offset = swv_shape_offset_from_geometric_d(swvi_node_geometric(&scene->nodes, node),
                                                      keeps_points ? NULL : &to_center);
    if (!keeps_points && rule->type != SWV_SHAPE_BOX && fit_round(shown, self) == SWV_ERR_MEMORY)
        return SWV_ERR_MEMORY;
    SWVI_TRY(swv_shape_fit_d(&shown->shape, rule->type, shown->shape.axis, shown->bounding_box));
    return swvi_build_collider(self->build, &collider);
}

/* The file's own physics comes first: a shape on the node, or one that is made of its mesh. */
static swv_status add_colliders(namer *self)
{
    enum { ON_IT = 1, AROUND_IT = 2 };
    const swv_scene *scene = self->build->scene;
    const swvi_nodes *nodes = &scene->nodes;
    uint8_t *shapes = SWVI_ARENA_ZEROED(&self->build->scratch, uint8_t, nodes->count);
    if (!shapes)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < scene->physics.collider_count; i++) {
        const swvi_collider *collider = &scene->physics.colliders[i];
        shapes[collider->shown.node] |= ON_IT;
        shapes[collider->geometry_node] |= collider->joins_subtree ? AROUND_IT : 0;
    }
    for (size_t node = 0; node < nodes->count; node++) {
        const int32_t parent = nodes->parents[node];
        shapes[node] |= nodes->flags[node] & SWVI_HAS_SHAPE ? ON_IT : 0;
        if (parent >= 0)
            shapes[node] |=
                swvi_is_geometry_helper(nodes, node) ? shapes[parent] : shapes[parent] & AROUND_IT;
        if (self->rules[node] && !shapes[node] && swv_scene_node_mesh(scene, node))
            SWVI_TRY(add_collider(self, node));
    }
    return swvi_build_join_bodies(self->build);
}

swv_status swvi_add_named_colliders(swvi_build *build)
{
    const swvi_nodes *nodes = &build->scene->nodes;
    if (!swvi_may_name_colliders(nodes))
        return SWV_OK;
    namer self = {build,
                  SWVI_ARENA_NEW(&build->scratch, const naming_rule *, nodes->count),
                  {build->scene, &build->scene->arena, .scratch = &build->scratch},
                  {.arena = &build->scratch, .value_size = sizeof(mesh_box)}};
    SWVI_TRY(self.rules ? find_rules(&self) : SWV_ERR_MEMORY);
    for (size_t node = 0; node < nodes->count; node++)
        if (self.rules[node] && self.rules[node]->hides)
            nodes->flags[node] |=
                SWVI_ONLY_COLLIDES | (nodes->flags[node] & SWVI_HIDDEN ? 0 : SWVI_HIDDEN_ALONE);
    SWVI_TRY(swvi_build_hide_whole_trees(build));
    return build->options.flags & SWV_LOAD_SKIP_PHYSICS ? SWV_OK : add_colliders(&self);
}

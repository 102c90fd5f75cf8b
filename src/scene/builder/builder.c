/* A builder's life, its nodes and its colliders. */
#include <stdarg.h>
#include <stdio.h>

#include <swivel/quat.h>

#include "math/frame/y_up.h"
#include "math/in_double.h"
#include "scene/build/colliders.h"
#include "scene/builder/state.h"
#include "support/options.h"

static swv_status begin(swv_builder **out, const swv_scene *base, const swv_load_options *options,
                        swv_error *error)
{
    swvi_build build;
    swv_scene *none = NULL;
    const swv_status status = swvi_build_begin(&build, base, options, error);
    swv_builder *builder = status == SWV_OK ? SWVI_ARENA_NEW(&build.scratch, swv_builder, 1) : NULL;
    if (!builder)
        return swvi_build_end(&none, &build, status == SWV_OK ? SWV_ERR_MEMORY : status);
    swv_scene *scene = build.scene;
    const size_t count = scene->animations.count;
    swvi_new_tracks *tracks = SWVI_ARENA_ZEROED(&build.scratch, swvi_new_tracks, count);
    if (!tracks)
        return swvi_build_end(&none, &build, SWV_ERR_MEMORY);
    *builder = (swv_builder){
        build, .old_animation_count = count, .tracks = tracks,
        .keyed = {.arena = &builder->build.scratch},
        .bodies = {.arena = &builder->build.scratch, .value_size = sizeof(swv_body_d)}};
    builder->build.report.error = &builder->error;
    if (!base) {
        scene->frame = swv_frame_or(build.options.frame, frame_y_up(1));
        scene->camera_aim = scene->light_aim = SWV_AIM_GLTF;
    }
    *out = builder;
    return SWV_OK;
}

swv_status swv_builder_create(swv_builder **out, const swv_load_options *options, swv_error *error)
{
    return out ? begin(out, NULL, options, error)
               : swvi_fail(&(swvi_report){.error = error}, SWV_ERR_ARGUMENT, NULL,
                           "the output is NULL");
}

swv_status swv_builder_create_from(swv_builder **out, const swv_scene *scene, swv_error *error)
{
    return out && scene ? begin(out, scene, NULL, error)
                        : swvi_fail(&(swvi_report){.error = error}, SWV_ERR_ARGUMENT, NULL,
                                    "the output or the scene is NULL");
}

/* The builder lies in its own scratch. */
static swv_status end(swv_scene **out, swv_builder *builder, swv_status status, swv_error *error)
{
    swvi_build build = builder->build;
    build.report.error = error;
    if (status != SWV_OK && error) {
        builder->error.struct_size = error->struct_size;
        *error = builder->error;
    }
    return swvi_build_end(out, &build, status);
}

static swv_status finish(swv_builder *builder)
{
    SWVI_TRY(swvi_build_columns(&builder->build, 0));
    SWVI_TRY(swvi_builder_finish_animations(builder));
    SWVI_TRY(swvi_build_settle(NULL, &builder->build));
    return swvi_builder_bind_skins(builder);
}

swv_status swv_builder_finish(swv_scene **out, swv_builder *builder, swv_error *error)
{
    if (!out || !builder) {
        swv_builder_free(builder);
        return swvi_fail(&(swvi_report){.error = error}, SWV_ERR_ARGUMENT, NULL,
                         "the output or the builder is NULL");
    }
    SWVI_BUILDER_STEP(builder, finish(builder));
    return end(out, builder, builder->status, error);
}

void swv_builder_free(swv_builder *builder)
{
    swv_scene *none = NULL;
    if (builder)
        (void)end(&none, builder, SWV_ERR_CANCELLED, NULL);
}

swv_status swvi_builder_fail(swv_builder *builder, swv_status status, const char *what,
                             const char *name, const char *format, ...)
{
    char cause[SWV_ERROR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return swvi_fail(&builder->build.report, status, NULL, "%s \"%.*s\": %s", what,
                     SWVI_SHOW_STRING(name), cause);
}

swv_status swvi_builder_find(swv_builder *builder, const char *use, const char *what, size_t index,
                             size_t count)
{
    return index < count
               ? SWV_OK
               : swvi_fail(&builder->build.report, SWV_ERR_INDEX, NULL,
                           "%s: there is no %s %zu; the scene has %zu", use, what, index, count);
}

swv_status swvi_builder_node(swv_builder *builder, const char *use, size_t node, const void *data,
                             unsigned columns)
{
    SWVI_TRY(swvi_builder_find(builder, use, "node", node, builder->build.scene->nodes.count));
    return data ? swvi_build_columns(&builder->build, columns)
                : SWVI_FAIL_NODE(builder, SWV_ERR_ARGUMENT, node, "%s was given NULL", use);
}

swv_status swvi_builder_name(const char **name, swv_builder *builder)
{
    *name = swvi_arena_copy_text(&builder->build.scene->arena, swvi_text_of(*name ? *name : ""));
    return *name ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status add_node(size_t *node, swv_builder *builder, const char *name, int32_t parent,
                           swv_node_kind kind)
{
    SWVI_TRY(swvi_builder_name(&name, builder));
    SWVI_TRY(swvi_build_node(node, &builder->build, name, parent));
    builder->build.scene->nodes.kinds[*node] = kind;
    return kind >= SWV_NODE_EMPTY && kind <= SWV_NODE_OTHER
               ? SWV_OK
               : SWVI_FAIL_NODE(builder, SWV_ERR_ARGUMENT, *node, "its kind is no swv_node_kind");
}

size_t swv_builder_add_node(swv_builder *builder, const char *name, int32_t parent,
                            swv_node_kind kind)
{
    size_t node = 0;
    SWVI_BUILDER_STEP(builder, add_node(&node, builder, name, parent, kind));
    return node;
}

static swv_status require_finite(swv_builder *builder, size_t node, const char *what,
                                 bool is_finite)
{
    return is_finite ? SWV_OK
                     : SWVI_FAIL_NODE(builder, SWV_ERR_NOT_FINITE, node,
                                      "a number in its %s is not finite", what);
}

swv_status swvi_builder_check_affine(swv_builder *builder, size_t node, const char *what,
                                     const swv_mat4_d *m)
{
    SWVI_TRY(require_finite(builder, node, what, mat4_is_finite(m)));
    return m->m[3] == 0 && m->m[7] == 0 && m->m[11] == 0 && m->m[15] == 1
               ? SWV_OK
               : SWVI_FAIL_NODE(
                     builder, SWV_ERR_ARGUMENT, node,
                     "the bottom row of its %s is not 0, 0, 0, 1; is it written row by row?", what);
}

static swv_status set_trs(swv_builder *builder, size_t node, const swv_trs_d *trs)
{
    SWVI_TRY(swvi_builder_node(builder, "swv_builder_set_trs", node, trs, SWVI_TRS));
    SWVI_TRY(require_finite(builder, node, "TRS", trs_is_finite(trs)));
    const swv_quat_d q = trs->rotation;
    if (q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0)
        return SWVI_FAIL_NODE(builder, SWV_ERR_ARGUMENT, node,
                              "its rotation is zero; start from swv_trs_identity_d");
    return swvi_build_node_trs(&builder->build, node,
                               &(swv_trs_d){trs->translation, swv_quat_normalize_d(q), trs->scale});
}

void swv_builder_set_trs(swv_builder *builder, size_t node, const swv_trs_d *trs)
{
    SWVI_BUILDER_STEP(builder, set_trs(builder, node, trs));
}

static swv_status set_matrix(swv_builder *builder, size_t node, const swv_mat4_d *affine)
{
    const swvi_nodes *nodes = &builder->build.scene->nodes;
    SWVI_TRY(swvi_builder_node(builder, "swv_builder_set_matrix", node, affine, 0));
    SWVI_TRY(swvi_builder_check_affine(builder, node, "matrix", affine));
    if (nodes->inherit_modes)
        nodes->inherit_modes[node] = SWV_INHERIT_PLAIN;
    return swvi_build_node_matrix(&builder->build, node, affine);
}

void swv_builder_set_matrix(swv_builder *builder, size_t node, const swv_mat4_d *affine)
{
    SWVI_BUILDER_STEP(builder, set_matrix(builder, node, affine));
}

static swv_status set_chain(swv_builder *builder, size_t node, const swv_pivot_chain_d *chain)
{
    const swvi_nodes *nodes = &builder->build.scene->nodes;
    SWVI_TRY(swvi_builder_node(builder, "swv_builder_set_chain", node, chain,
                               SWVI_CHAINS | SWVI_GEOMETRIC));
    SWVI_TRY(require_finite(builder, node, "chain",
                            reals_are_finite((const double *)chain,
                                             offsetof(swv_pivot_chain_d, order) / sizeof(double))));
    if (isnan(swv_pivot_chain_to_trs_d(chain).rotation.w))
        return SWVI_FAIL_NODE(builder, SWV_ERR_ARGUMENT, node,
                              "the order of its chain is no swv_euler_order");
    nodes->chains[node] = *chain;
    nodes->forms[node] = SWV_NODE_FORM_CHAIN;
    return SWV_OK;
}

void swv_builder_set_chain(swv_builder *builder, size_t node, const swv_pivot_chain_d *chain)
{
    SWVI_BUILDER_STEP(builder, set_chain(builder, node, chain));
}

static swv_status set_inherit_mode(swv_builder *builder, size_t node, swv_inherit_mode mode)
{
    const swvi_nodes *nodes = &builder->build.scene->nodes;
    SWVI_TRY(swvi_builder_node(builder, "swv_builder_set_inherit_mode", node, &mode,
                               SWVI_INHERIT_MODES));
    if (mode < SWV_INHERIT_CHILD_AXES || mode > SWV_INHERIT_COMPENSATE)
        return SWVI_FAIL_NODE(builder, SWV_ERR_ARGUMENT, node,
                              "its inherit mode is no swv_inherit_mode");
    if (nodes->forms[node] != SWV_NODE_FORM_MATRIX)
        nodes->inherit_modes[node] = mode;
    return SWV_OK;
}

void swv_builder_set_inherit_mode(swv_builder *builder, size_t node, swv_inherit_mode mode)
{
    SWVI_BUILDER_STEP(builder, set_inherit_mode(builder, node, mode));
}

static swv_status set_geometric(swv_builder *builder, size_t node,
                                const swv_geometric_transform_d *geometric)
{
    SWVI_TRY(swvi_builder_node(builder, "swv_builder_set_geometric_transform", node, geometric,
                               SWVI_GEOMETRIC));
    builder->build.scene->nodes.geometric[node] = *geometric;
    return require_finite(
        builder, node, "geometric transform",
        reals_are_finite((const double *)geometric, sizeof *geometric / sizeof(double)));
}

void swv_builder_set_geometric_transform(swv_builder *builder, size_t node,
                                         const swv_geometric_transform_d *geometric)
{
    SWVI_BUILDER_STEP(builder, set_geometric(builder, node, geometric));
}

/* The first collider that a node gets, or had, decides. */
static swv_status find_body(swv_body_d *body, swv_builder *builder, size_t node)
{
    const swvi_physics *physics = &builder->build.scene->physics;
    for (size_t i = builder->bodies.count == 0 ? 0 : physics->count; i <= physics->count; i++) {
        const swv_collider *old = i < physics->count ? &physics->colliders[i].shown : NULL;
        bool is_new = false;
        if (old && (old->source == SWV_COLLIDER_KHR || old->source == SWV_COLLIDER_OMI))
            continue;
        swv_body_d *known =
            swvi_catalog_enter(&is_new, &builder->bodies, old ? &old->node : &node, sizeof node);
        if (!known)
            return SWV_ERR_MEMORY;
        if (is_new)
            *known = old ? old->body : *body;
        if (!old)
            *body = *known;
    }
    return SWV_OK;
}

static swv_status add_collider(swv_builder *builder, size_t node, const swv_collider_data *data)
{
    static const char use[] = "swv_builder_add_collider";
    const swvi_meshes *meshes = &builder->build.scene->meshes;
    SWVI_TRY(swvi_builder_node(builder, use, node, data, 0));
    SWVI_TRY(SWVI_CHECK_STRUCT_SIZE(&builder->build.report, swv_collider_data, data));
    swvi_collider collider = swvi_new_collider(SWV_COLLIDER_BLENDER, node);
    swv_collider *shown = &collider.shown;
    shown->shape = data->shape;
    shown->offset = data->offset ? *data->offset : shown->offset;
    shown->body = data->body ? *data->body : shown->body;
    SWVI_TRY(swvi_builder_check_affine(builder, node, "collider's offset", &shown->offset));
    if (swv_shape_check_d(&shown->shape) != SWV_OK ||
        !(shown->body.mass >= 0 && isfinite(shown->body.mass)))
        return SWVI_FAIL_NODE(builder, SWV_ERR_ARGUMENT, node,
                              "its collider needs a known type and axis, and finite sizes and mass "
                              "that are not negative");
    if (shown->shape.type == SWV_SHAPE_PLANE)
        return SWVI_FAIL_NODE(
            builder, SWV_ERR_ARGUMENT, node,
            "its collider is a plane, which BLENDER_physics lacks; use a flat box");
    shown->bounding_box = swv_shape_size_d(&shown->shape);
    if (shown->shape.type == SWV_SHAPE_CONVEX_HULL || shown->shape.type == SWV_SHAPE_MESH) {
        swv_vec3_d center;
        SWVI_TRY(swvi_builder_find(builder, use, "mesh", data->mesh, meshes->count));
        const swv_scene_mesh *mesh = shown->mesh = meshes->items[data->mesh];
        if (swv_shape_box_of_points_d(&shown->bounding_box, &center, mesh->points, sizeof center,
                                      mesh->point_count, NULL) != SWV_OK ||
            swv_shape_fit_d(&shown->shape, shown->shape.type, shown->shape.axis,
                            shown->bounding_box) != SWV_OK)
            return SWVI_FAIL_NODE(builder, SWV_ERR_ARGUMENT, node,
                                  "its collider's mesh has no points, or is too large");
    }
    SWVI_TRY(find_body(&shown->body, builder, node));
    shown->mass_kind = swvi_mass_kind(shown->body.mass);
    return swvi_build_collider(&builder->build, &collider);
}

void swv_builder_add_collider(swv_builder *builder, size_t node, const swv_collider_data *collider)
{
    SWVI_BUILDER_STEP(builder, add_collider(builder, node, collider));
}

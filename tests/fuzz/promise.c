#include "fuzz/promise.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/text/utf8.h"

const char *promise_input_name = "the input";

void promise_broken(const char *file, int line, const char *what)
{
    fprintf(stderr, "%s:%d: broken promise, for %s: %s\n", file, line, promise_input_name, what);
    abort();
}

bool all_finite(const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!isfinite(numbers[i]))
            return false;
    return true;
}

bool is_unit(double squared_length)
{
    return fabs(squared_length - 1) < 1e-9;
}

bool is_one_line(const char *message)
{
    for (const char *at = message; *at;) {
        const uint32_t code = swvi_utf8_next(&at);
        if (code >= SWVI_UTF8_STRAY || swvi_unicode_is_control(code))
            return false;
    }
    return *message != '\0';
}

bool succeeded(swv_status status, const swv_error *error)
{
    if (status == SWV_OK)
        return true;
    if (status == SWV_ERR_ARGUMENT || status == SWV_ERR_MEMORY || status == SWV_ERR_CAPACITY)
        promise_broken(__FILE__, __LINE__, error->message);
    PROMISE(error->status == status && is_one_line(error->message));
    return false;
}

static bool all_below(const uint32_t *indices, size_t count, size_t limit)
{
    for (size_t i = 0; i < count; i++)
        if (indices[i] >= limit)
            return false;
    return true;
}

static void promise_attribute(const swv_mesh_attribute *attribute, size_t width, size_t corners)
{
    if (!attribute)
        return;
    PROMISE(attribute->name && attribute->width == width);
    PROMISE(all_finite(attribute->values, attribute->value_count * width));
    PROMISE(all_below(attribute->indices, corners, attribute->value_count));
}

static void promise_polygons(const swv_scene_mesh *mesh)
{
    size_t triangles = 0;
    for (size_t p = 0; p < mesh->polygon_count; p++) {
        const uint32_t start = mesh->polygon_starts[p], end = mesh->polygon_starts[p + 1];
        PROMISE(start <= end && end <= mesh->corner_count);
        const size_t count = end - start < 3 ? 0 : end - start - 2;
        PROMISE(triangles + count <= mesh->triangle_count);
        for (size_t i = 3 * triangles; i < 3 * (triangles + count); i++)
            PROMISE(mesh->triangle_corners[i] >= start && mesh->triangle_corners[i] < end);
        triangles += count;
    }
    PROMISE(triangles == mesh->triangle_count);
}

static void promise_morph(const swv_mesh_morph *morph, size_t point_count)
{
    PROMISE(morph->name);
    for (size_t i = 0; i < morph->shape_count; i++) {
        const swv_morph_shape *shape = morph->shapes[i];
        PROMISE(shape->name && isfinite(shape->full_weight));
        PROMISE(i == 0 || morph->shapes[i - 1]->full_weight <= shape->full_weight);
        PROMISE(shape->points ? all_below(shape->points, shape->count, point_count)
                              : shape->count == point_count);
        PROMISE(ALL_FINITE(shape->position_deltas, shape->count));
        PROMISE(!shape->normal_deltas || ALL_FINITE(shape->normal_deltas, shape->count));
        PROMISE(!shape->tangent_deltas || ALL_FINITE(shape->tangent_deltas, shape->count));
    }
}

static void promise_weights(const swv_mesh_weights *weights, size_t point_count)
{
    for (size_t p = 0; p < point_count; p++) {
        PROMISE(weights->starts[p] <= weights->starts[p + 1]);
        PROMISE(!weights->dual_shares ||
                (weights->dual_shares[p] >= 0 && weights->dual_shares[p] <= 1));
    }
    PROMISE(all_finite(weights->weights, weights->starts[point_count]));
}

static void promise_mesh(const swv_scene_mesh *mesh)
{
    PROMISE(mesh->name && ALL_FINITE(mesh->points, mesh->point_count));
    PROMISE(!mesh->unavailable || mesh->point_count == 0);
    PROMISE(all_below(mesh->corner_points, mesh->corner_count, mesh->point_count));
    promise_polygons(mesh);
    promise_attribute(mesh->normals, 3, mesh->corner_count);
    promise_attribute(mesh->tangents, 4, mesh->corner_count);
    for (size_t i = 0; i < mesh->uv_set_count; i++)
        promise_attribute(mesh->uv_sets[i], 2, mesh->corner_count);
    for (size_t i = 0; i < mesh->color_set_count; i++)
        promise_attribute(mesh->color_sets[i], 4, mesh->corner_count);
    for (size_t i = 0; i < mesh->morph_count; i++)
        promise_morph(mesh->morphs[i], mesh->point_count);
    if (mesh->weights)
        promise_weights(mesh->weights, mesh->point_count);
}

static void promise_instance(const swv_mesh_instance *instance, const swv_scene *scene)
{
    const swv_scene_mesh *mesh = instance->mesh;
    PROMISE(mesh && mesh == swv_scene_mesh_at(scene, instance->mesh_index));
    for (size_t i = 0; i < instance->material_count; i++)
        PROMISE(instance->material_names[i]);
    PROMISE(all_below(instance->morph_channels, mesh->morph_count,
                      swv_scene_blend_channel_count(scene)));
    const swv_scene_skin *skin = instance->skin;
    if (!skin)
        return;
    PROMISE(mesh->weights && skin->anchor < swv_scene_node_count(scene));
    PROMISE(all_below(skin->joint_nodes, skin->joint_count, swv_scene_node_count(scene)));
    PROMISE(ALL_FINITE(skin->inverse_binds, skin->joint_count));
    PROMISE(all_below(mesh->weights->joints, mesh->weights->starts[mesh->point_count],
                      skin->joint_count));
}

static void promise_node(const swv_scene *scene, size_t node)
{
    const int32_t parent = swv_scene_node_parent(scene, node);
    PROMISE(parent >= -1 && parent < (int64_t)node);
    const swv_trs_d *trs = swv_scene_node_trs(scene, node);
    const swv_mat4_d *matrix = swv_scene_node_matrix(scene, node);
    PROMISE(!!trs + !!matrix + !!swv_scene_node_chain(scene, node) == 1);
    PROMISE(!trs || (ALL_FINITE(trs, 1) && is_unit(swv_quat_dot_d(trs->rotation, trs->rotation))));
    PROMISE(!matrix || ALL_FINITE(matrix, 1));
    char path[32];
    PROMISE(swv_scene_node_path(path, sizeof path, scene, node) >
            strlen(swv_scene_node_name(scene, node)));
    if (swv_scene_node_mesh(scene, node))
        promise_instance(swv_scene_node_mesh(scene, node), scene);
}

static void promise_collider(const swv_collider *collider, size_t node_count)
{
    PROMISE(collider->body_node <= collider->node && collider->node < node_count);
    PROMISE(swv_shape_check_d(&collider->shape) == SWV_OK);
    PROMISE(ALL_FINITE(&collider->offset, 1) && ALL_FINITE(&collider->bounding_box, 1));
    PROMISE(isfinite(collider->body.mass) && collider->body.mass >= 0);
    if (collider->mesh)
        promise_mesh(collider->mesh);
}

void promise_scene(const swv_scene *scene)
{
    PROMISE(swv_frame_check(swv_scene_frame(scene)) == SWV_OK);
    for (size_t i = 0; i < swv_scene_warning_count(scene); i++)
        PROMISE(is_one_line(swv_scene_warning_at(scene, i)));
    for (size_t i = 0; i < swv_scene_mesh_count(scene); i++)
        promise_mesh(swv_scene_mesh_at(scene, i));
    for (size_t i = 0; i < swv_scene_node_count(scene); i++)
        promise_node(scene, i);
    for (size_t i = 0; i < swv_scene_blend_channel_count(scene); i++)
        PROMISE(swv_scene_blend_channel_name(scene, i) &&
                isfinite(swv_scene_blend_channel_weight(scene, i)));
    for (size_t i = 0; i < swv_scene_animation_count(scene); i++) {
        const swv_animation *animation = swv_scene_animation_at(scene, i);
        const double start = swv_animation_start(animation), end = swv_animation_end(animation);
        PROMISE(swv_animation_name(animation) && isfinite(start) && isfinite(end) && start <= end);
    }
    for (size_t i = 0; i < swv_scene_collider_count(scene); i++)
        promise_collider(swv_scene_collider_at(scene, i), swv_scene_node_count(scene));
}

/* A builder's meshes, and how nodes show them. */
#include "scene/build/mesh.h"

#include <swivel/mat4.h>

#include "math/in_double.h"
#include "scene/builder/state.h"
#include "scene/pose/within.h"
#include "support/options.h"

typedef struct mesh_copier {
    swv_builder *builder;
    swvi_arena *arena;
    const swv_mesh_data *data;
    swv_scene_mesh *mesh;
} mesh_copier;

#define FAIL(self, status, ...)                                                                    \
    swvi_builder_fail((self)->builder, status, "mesh", (self)->mesh->name, __VA_ARGS__)

static swv_status require(const mesh_copier *self, const char *what, const void *items,
                          size_t count)
{
    if (count > INT32_MAX)
        return FAIL(self, SWV_ERR_LIMIT, "it has 2^31 %s or more", what);
    return items || count == 0 ? SWV_OK : FAIL(self, SWV_ERR_ARGUMENT, "its %s are NULL", what);
}

static swv_status copy_numbers(const double **out, const mesh_copier *self, const char *what,
                               const void *given, size_t count, size_t width)
{
    SWVI_TRY(require(self, what, given, count));
    const double *numbers = *out =
        swvi_arena_copy(self->arena, given, count, count, width * sizeof(double));
    for (size_t i = 0; numbers && i < count * width; i++)
        if (!isfinite(numbers[i]))
            return FAIL(self, SWV_ERR_NOT_FINITE, "item %zu of its %s is not finite", i / width,
                        what);
    return numbers ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status copy_vectors(const swv_vec3_d **out, const mesh_copier *self, const char *what,
                               const swv_vec3_d *given, size_t count)
{
    const double *numbers = NULL;
    SWVI_TRY(copy_numbers(&numbers, self, what, given, count, 3));
    *out = (const swv_vec3_d *)numbers;
    return SWV_OK;
}

static swv_status copy_indices(const uint32_t **out, const mesh_copier *self, const char *what,
                               const uint32_t *given, size_t count, uint64_t limit)
{
    SWVI_TRY(require(self, what, given, count));
    for (size_t i = 0; i < count; i++)
        if (given[i] >= limit)
            return FAIL(self, SWV_ERR_INDEX, "item %zu of its %s is %zu, out of range for %zu", i,
                        what, (size_t)given[i], (size_t)limit);
    *out = SWVI_ARENA_COPY(self->arena, uint32_t, given, count);
    return *out ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status copy_polygons(const mesh_copier *self)
{
    const swv_mesh_data *data = self->data;
    swv_scene_mesh *mesh = self->mesh;
    const size_t count = mesh->polygon_count =
        data->polygon_starts ? data->polygon_count : data->corner_count / 3;
    SWVI_TRY(require(self, "polygons", data, count));
    uint32_t *starts = SWVI_ARENA_NEW(self->arena, uint32_t, count + 1);
    if (!starts)
        return SWV_ERR_MEMORY;
    bool rise = true;
    for (size_t p = 0; p <= count; p++) {
        starts[p] = data->polygon_starts ? data->polygon_starts[p] : (uint32_t)(3 * p);
        rise &= p > 0 ? starts[p] > starts[p - 1] : starts[p] == 0;
    }
    if (!rise || starts[count] != data->corner_count)
        return FAIL(self, SWV_ERR_ARGUMENT, "%s",
                    data->polygon_starts
                        ? "its polygon_starts must rise from 0 to its corner_count"
                        : "it has no polygon_starts, and its corners do not come in threes");
    mesh->polygon_starts = starts;
    if (data->polygon_materials)
        SWVI_TRY(copy_indices(&mesh->polygon_materials, self, "polygon_materials",
                              data->polygon_materials, count, UINT32_MAX));
    swvi_arena temporary = {.heap = self->arena->heap};
    const swv_status status =
        swvi_build_triangles(&self->builder->build, mesh, mesh->name, &temporary);
    swvi_arena_release(&temporary);
    return status;
}

static swv_status copy_attribute(const swv_mesh_attribute **out, const mesh_copier *self,
                                 const char *what, const swv_attribute_data *given, size_t width)
{
    const swv_scene_mesh *mesh = self->mesh;
    swv_mesh_attribute *copy = SWVI_ARENA_NEW(self->arena, swv_mesh_attribute, 1);
    if (!copy)
        return SWV_ERR_MEMORY;
    *copy = (swv_mesh_attribute){"", width, given->indices ? given->value_count : mesh->point_count,
                                 NULL, mesh->corner_points};
    *out = copy;
    SWVI_TRY(copy_numbers(&copy->values, self, what, given->values, copy->value_count, width));
    return given->indices ? copy_indices(&copy->indices, self, what, given->indices,
                                         mesh->corner_count, copy->value_count)
                          : SWV_OK;
}

static swv_status copy_sets(const swv_mesh_attribute *const **out, const mesh_copier *self,
                            const char *what, const swv_attribute_data *given, size_t count,
                            size_t width)
{
    SWVI_TRY(require(self, what, given, count));
    const swv_mesh_attribute **sets =
        SWVI_ARENA_NEW(self->arena, const swv_mesh_attribute *, count);
    for (size_t i = 0; sets && i < count; i++)
        SWVI_TRY(copy_attribute(&sets[i], self, what, &given[i], width));
    *out = sets;
    return sets ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status copy_weights(const mesh_copier *self)
{
    const swv_mesh_data *data = self->data;
    const size_t each = data->influence_count, points = data->point_count;
    const size_t total = points > 0 && each > INT32_MAX / points ? SIZE_MAX : points * each;
    const double *given = NULL;
    SWVI_TRY(require(self, "joints", data->joints, total));
    SWVI_TRY(copy_numbers(&given, self, "weights", data->weights, total, 1));
    swv_mesh_weights *copy = SWVI_ARENA_NEW(self->arena, swv_mesh_weights, 1);
    uint32_t *starts = SWVI_ARENA_ZEROED(self->arena, uint32_t, points + 1);
    uint32_t *joints = SWVI_ARENA_NEW(self->arena, uint32_t, total), count = 0;
    double *weights = (double *)given;
    if (!copy || !starts || !joints)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < total; i++) {
        joints[count] = data->joints[i];
        weights[count] = given[i];
        count += given[i] != 0;
        starts[i / each + 1] = count;
    }
    *copy = (swv_mesh_weights){starts, joints, weights, NULL};
    self->mesh->weights = copy;
    return SWV_OK;
}

static swv_status copy_morph(const swv_mesh_morph **out, const mesh_copier *self,
                             const swv_morph_data *given)
{
    swv_mesh_morph *morph = SWVI_ARENA_NEW(self->arena, swv_mesh_morph, 1);
    swv_morph_shape *shape = SWVI_ARENA_NEW(self->arena, swv_morph_shape, 1);
    if (!morph || !shape)
        return SWV_ERR_MEMORY;
    *shape = (swv_morph_shape){given->name, .full_weight = 1,
                               .count = given->points ? given->count : self->mesh->point_count};
    SWVI_TRY(swvi_builder_name(&shape->name, self->builder));
    SWVI_TRY(copy_vectors(&shape->position_deltas, self, "morphs' position_deltas",
                          given->position_deltas, shape->count));
    if (given->normal_deltas)
        SWVI_TRY(copy_vectors(&shape->normal_deltas, self, "morphs' normal_deltas",
                              given->normal_deltas, shape->count));
    if (given->points)
        SWVI_TRY(copy_indices(&shape->points, self, "morphs' points", given->points, shape->count,
                              self->mesh->point_count));
    morph->name = shape->name;
    *out = morph;
    return swvi_build_morph(morph, &self->builder->build, shape, 1);
}

static swv_status add_mesh(size_t *index, swv_builder *builder, const swv_mesh_data *data)
{
    swvi_build *build = &builder->build;
    if (!data)
        return swvi_fail(&build->report, SWV_ERR_ARGUMENT, NULL,
                         "swv_builder_add_mesh was given NULL");
    SWVI_TRY(SWVI_CHECK_STRUCT_SIZE(&build->report, swv_mesh_data, data));
    swv_scene_mesh *mesh = swvi_new_mesh(&build->scene->arena, NULL);
    const mesh_copier self = {builder, &build->scene->arena, data, mesh};
    *index = build->scene->meshes.count;
    SWVI_TRY(swvi_build_list_mesh(build, mesh));
    *mesh = (swv_scene_mesh){data->name,
                             .point_count = data->point_count,
                             .corner_count = data->corner_count,
                             .uv_set_count = data->uv_set_count,
                             .color_set_count = data->color_set_count,
                             .morph_count = data->morph_count};
    SWVI_TRY(swvi_builder_name(&mesh->name, builder));
    SWVI_TRY(copy_vectors(&mesh->points, &self, "points", data->points, data->point_count));
    SWVI_TRY(copy_indices(&mesh->corner_points, &self, "corner_points", data->corner_points,
                          data->corner_count, data->point_count));
    SWVI_TRY(copy_polygons(&self));
    if (data->normals.values)
        SWVI_TRY(copy_attribute(&mesh->normals, &self, "normals", &data->normals, 3));
    if (data->tangents.values)
        SWVI_TRY(copy_attribute(&mesh->tangents, &self, "tangents", &data->tangents, 4));
    SWVI_TRY(copy_sets(&mesh->uv_sets, &self, "UVs", data->uv_sets, data->uv_set_count, 2));
    SWVI_TRY(
        copy_sets(&mesh->color_sets, &self, "colours", data->color_sets, data->color_set_count, 4));
    if (data->influence_count > 0)
        SWVI_TRY(copy_weights(&self));
    SWVI_TRY(require(&self, "morphs", data->morphs, data->morph_count));
    const swv_mesh_morph **morphs =
        SWVI_ARENA_NEW(self.arena, const swv_mesh_morph *, data->morph_count);
    for (size_t m = 0; morphs && m < data->morph_count; m++)
        SWVI_TRY(copy_morph(&morphs[m], &self, &data->morphs[m]));
    mesh->morphs = morphs;
    return morphs ? SWV_OK : SWV_ERR_MEMORY;
}

size_t swv_builder_add_mesh(swv_builder *builder, const swv_mesh_data *mesh)
{
    size_t index = 0;
    SWVI_BUILDER_STEP(builder, add_mesh(&index, builder, mesh));
    return index;
}

/* One with no matrices gets them when the scene is finished. */
static swv_status attach_skin(swv_mesh_instance *instance, swv_builder *builder, size_t node,
                              const swv_attachment *how)
{
    swv_scene *scene = builder->build.scene;
    const swv_mesh_weights *weights = instance->mesh->weights;
    const size_t count = how->joint_count;
    if (!weights || !how->joint_nodes)
        return SWVI_FAIL_NODE(builder, SWV_ERR_ARGUMENT, node,
                              "its skin needs joint_nodes, and a mesh with weights");
    for (size_t i = 0; i < weights->starts[instance->mesh->point_count]; i++)
        if (weights->joints[i] >= count)
            return SWVI_FAIL_NODE(builder, SWV_ERR_INDEX, node,
                                  "its mesh uses joint %zu, out of range for the skin's %zu joints",
                                  (size_t)weights->joints[i], count);
    swv_scene_skin *skin = SWVI_ARENA_NEW(&scene->arena, swv_scene_skin, 1);
    uint32_t *joints = SWVI_ARENA_NEW(&scene->arena, uint32_t, count);
    const swv_mat4_d *binds =
        how->inverse_binds ? SWVI_ARENA_COPY(&scene->arena, swv_mat4_d, how->inverse_binds, count)
                           : NULL;
    if (!skin || !joints || (how->inverse_binds && !binds))
        return SWV_ERR_MEMORY;
    for (size_t j = 0; j < count; j++) {
        if (how->joint_nodes[j] >= scene->nodes.count)
            return SWVI_FAIL_NODE(builder, SWV_ERR_INDEX, node,
                                  "joint %zu of its skin is node %zu, which does not exist", j,
                                  how->joint_nodes[j]);
        if (binds)
            SWVI_TRY(swvi_builder_check_affine(builder, node, "inverse bind matrices", &binds[j]));
        joints[j] = (uint32_t)how->joint_nodes[j];
        if (scene->nodes.kinds[joints[j]] == SWV_NODE_EMPTY)
            scene->nodes.kinds[joints[j]] = SWV_NODE_BONE;
    }
    *skin = (swv_scene_skin){count, joints, binds, node};
    instance->skin = skin;
    return SWV_OK;
}

/* The primitives of a mesh with an origin name their own materials, so it loses that. */
static swv_status attach_materials(swv_mesh_instance *instance, swv_builder *builder, size_t node,
                                   const swv_attachment *how)
{
    swvi_build *build = &builder->build;
    if (!how->material_names)
        return SWVI_FAIL_NODE(builder, SWV_ERR_ARGUMENT, node, "its material_names are NULL");
    const char **names = SWVI_ARENA_COPY(&build->scene->arena, const char *, how->material_names,
                                         how->material_count);
    if (!names)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < how->material_count; i++)
        SWVI_TRY(swvi_builder_name(&names[i], builder));
    instance->material_names = names;
    instance->material_count = how->material_count;
    if (swvi_mesh_origin(instance->mesh).number == 0)
        return SWV_OK;
    swv_scene_mesh *copy = swvi_new_mesh(&build->scene->arena, instance->mesh);
    instance->mesh = copy;
    instance->mesh_index = build->scene->meshes.count;
    SWVI_TRY(swvi_build_list_mesh(build, copy));
    ((swvi_mesh *)copy)->origin = (swvi_origin){0};
    return SWV_OK;
}

static swv_status attach(swv_builder *builder, size_t node, size_t index, const swv_attachment *how)
{
    static const char use[] = "swv_builder_attach";
    swv_scene *scene = builder->build.scene;
    SWVI_TRY(swvi_builder_node(builder, use, node, how, SWVI_INSTANCES));
    SWVI_TRY(swvi_builder_find(builder, use, "mesh", index, scene->meshes.count));
    SWVI_TRY(SWVI_CHECK_STRUCT_SIZE(&builder->build.report, swv_attachment, how));
    swv_mesh_instance *instance = &scene->nodes.instances[node];
    const swv_scene_mesh *mesh = scene->meshes.items[index];
    if (instance->mesh)
        return SWVI_FAIL_NODE(builder, SWV_ERR_ARGUMENT, node,
                              "it has a mesh already; put the other on a child");
    uint32_t *channels = SWVI_ARENA_NEW(&scene->arena, uint32_t, mesh->morph_count);
    if (!channels)
        return SWV_ERR_MEMORY;
    for (size_t m = 0; m < mesh->morph_count; m++) {
        const double weight = how->morph_weights ? how->morph_weights[m] : 0;
        if (!isfinite(weight))
            return SWVI_FAIL_NODE(builder, SWV_ERR_NOT_FINITE, node,
                                  "the weight of its morph %zu is not finite", m);
        channels[m] = (uint32_t)scene->blend_channels.count;
        SWVI_TRY(swvi_build_blend_channel(&builder->build, mesh->morphs[m]->name, weight));
    }
    *instance = (swv_mesh_instance){mesh, index, .morph_channels = channels};
    if (scene->nodes.materials)
        scene->nodes.materials[node] = NULL;
    if (scene->nodes.kinds[node] == SWV_NODE_EMPTY)
        scene->nodes.kinds[node] = SWV_NODE_MESH;
    if (how->material_count > 0)
        SWVI_TRY(attach_materials(instance, builder, node, how));
    return how->joint_count > 0 ? attach_skin(instance, builder, node, how) : SWV_OK;
}

void swv_builder_attach(swv_builder *builder, size_t node, size_t mesh, const swv_attachment *how)
{
    SWVI_BUILDER_STEP(builder, attach(builder, node, mesh, how ? how : &(swv_attachment){0}));
}

/* Posing the scene also shows that no world matrix overflows. */
swv_status swvi_builder_bind_skins(swv_builder *builder)
{
    swv_scene *scene = builder->build.scene;
    swv_pose *pose = NULL;
    SWVI_TRY(swvi_pose_within(&pose, &builder->build.scratch, scene));
    SWVI_TRY(swv_pose_evaluate(pose, &builder->error));
    const swv_mat4_d *world = swv_pose_world(pose);
    for (size_t node = 0; scene->nodes.instances && node < scene->nodes.count; node++) {
        swv_scene_skin *skin = (swv_scene_skin *)scene->nodes.instances[node].skin;
        if (!skin || skin->inverse_binds)
            continue;
        swv_mat4_d *binds = SWVI_ARENA_NEW(&scene->arena, swv_mat4_d, skin->joint_count);
        if (!binds)
            return SWV_ERR_MEMORY;
        for (size_t j = 0; j < skin->joint_count; j++) {
            if (swv_mat4_inverse_affine_d(&binds[j], &world[skin->joint_nodes[j]]) != SWV_OK)
                return SWVI_FAIL_NODE(builder, SWV_ERR_ARGUMENT, skin->joint_nodes[j],
                                      "it has a scale of zero, so a skin cannot be bound to it");
            binds[j] = swv_mat4_mul_d(&binds[j], &world[node]);
        }
        skin->inverse_binds = binds;
    }
    return SWV_OK;
}

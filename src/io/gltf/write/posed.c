/* Posed meshes as glTF: a top-level node with no transform for each. */
#include <swivel/scene_bake.h>

#include "io/gltf/write/mesh.h"
#include "scene/mesh/walk.h"

typedef struct posed_writer {
    swvi_mesh_walk walk;
    gltf_out out;
    gltf_meshes meshes;
    uint32_t node_count;
    uint32_t *every_corner; /* counts up from 0 */
} posed_writer;

static swv_status add_mesh(uint32_t *index, posed_writer *self, const swv_mesh_instance *instance)
{
    const swv_posed_mesh *posed = &self->walk.posed;
    swv_scene_mesh mesh = *instance->mesh;
    const swv_mesh_attribute normals = {"", 3, mesh.corner_count, (const double *)posed->normals,
                                        self->every_corner};
    mesh.points = posed->positions;
    mesh.normals = mesh.normals ? &normals : NULL;
    mesh.tangents = NULL;
    mesh.morph_count = 0;
    gltf_geometry geometry;
    SWVI_TRY(swvi_gltf_out_geometry(&geometry, &self->out, &mesh, NULL, posed->flips_winding));
    return swvi_gltf_out_geometry_mesh(index, &self->meshes, &geometry,
                                       (gltf_mesh_use){.instance = instance});
}

static swv_status add_node(posed_writer *self, size_t node, const swv_mesh_instance *instance)
{
    uint32_t mesh = GLTF_OUT_NONE;
    self->out.node_name = swv_scene_node_name(self->walk.scene, node);
    SWVI_TRY(swvi_mesh_walk_pose(&self->walk, node));
    if (instance->mesh->point_count > 0)
        SWVI_TRY(add_mesh(&mesh, self, instance));
    swvi_json *json = swvi_gltf_out_open(
        &self->out, GLTF_OUT_NODES, swvi_gltf_out_claim(&self->out, GLTF_OUT_NODES, GLTF_NONE));
    swvi_gltf_out_name(json, self->out.node_name);
    swvi_gltf_out_refer(json, "mesh", GLTF_OUT_MESHES, mesh);
    swvi_gltf_out_close(&self->out, GLTF_OUT_NODES);
    self->node_count++;
    return swvi_mesh_walk_advance(&self->walk,
                                  instance->mesh->point_count + instance->mesh->corner_count);
}

static void add_scene(posed_writer *self)
{
    swvi_json *json = swvi_gltf_out_open(
        &self->out, GLTF_OUT_SCENES, swvi_gltf_out_claim(&self->out, GLTF_OUT_SCENES, GLTF_NONE));
    if (self->node_count > 0) {
        swvi_json_begin_array(json, "nodes");
        for (uint32_t node = 0; node < self->node_count; node++)
            swvi_json_integer(json, NULL, node);
        swvi_json_end_array(json);
    }
    swvi_gltf_out_close(&self->out, GLTF_OUT_SCENES);
}

static swv_status write_posed(posed_writer *self, const swv_output *output, swv_format format,
                              const swv_scene_bake_options *options)
{
    swvi_mesh_walk *walk = &self->walk;
    if (format != SWV_FORMAT_GLTF_BINARY && format != SWV_FORMAT_GLTF_TEXT)
        return swvi_fail(&walk->report, SWV_ERR_ARGUMENT, NULL,
                         "the format is not SWV_FORMAT_GLTF_BINARY or SWV_FORMAT_GLTF_TEXT");
    SWVI_TRY(swvi_mesh_walk_begin(walk, options, true));
    SWVI_TRY(swvi_gltf_out_begin(&self->out, &walk->heap, &walk->report,
                                 format == SWV_FORMAT_GLTF_BINARY, NULL));
    SWVI_TRY(swvi_gltf_meshes_begin(&self->meshes, &self->out, NULL));
    self->every_corner = SWVI_ARENA_NEW(&walk->arena, uint32_t, walk->max_corners);
    if (!self->every_corner)
        return SWV_ERR_MEMORY;
    for (uint32_t corner = 0; corner < walk->max_corners; corner++)
        self->every_corner[corner] = corner;
    for (size_t node = 0; node < swv_scene_node_count(walk->scene); node++) {
        const swv_mesh_instance *instance = swv_scene_node_mesh(walk->scene, node);
        if (instance)
            SWVI_TRY(add_node(self, node, instance));
    }
    add_scene(self);
    return swvi_gltf_out_write(&self->out, output, walk->progress.observer);
}

swv_status swv_scene_write_posed_gltf(const swv_output *output, swv_format format,
                                      const swv_scene *scene, const swv_pose *pose,
                                      const swv_scene_bake_options *options, swv_error *error)
{
    posed_writer self = {.walk = {.scene = scene, .pose = pose, .report = {.error = error}}};
    const swv_status status = write_posed(&self, output, format, options);
    return swvi_mesh_walk_end(&self.walk, swvi_gltf_out_release(&self.out, status));
}

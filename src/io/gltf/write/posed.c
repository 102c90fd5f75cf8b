/* Posed meshes as glTF: a top-level node for each. */
#include <swivel/scene_bake.h>
#include <swivel/winding.h>

#include "io/gltf/write/mesh.h"
#include "math/in_double.h"
#include "scene/build/mesh_join.h"
#include "scene/build/mesh_transform.h"
#include "scene/mesh/walk.h"
#include "support/options.h"

typedef struct posed_writer {
    swvi_mesh_walk walk;
    swv_scene_bake_options options;
    gltf_out out;
    gltf_meshes meshes;
    swvi_arena scratch; /* of one node */
    uint32_t node_count;
    uint32_t *every_corner; /* counts up from 0 */
} posed_writer;

static swv_status pose_copy(swv_scene_mesh *mesh, posed_writer *self, size_t node, size_t copy)
{
    const swv_posed_mesh *posed = &self->walk.posed;
    SWVI_TRY(swvi_mesh_walk_pose(&self->walk, node, copy));
    *mesh = *swv_scene_node_mesh(self->walk.scene, node)->mesh;
    const swv_mesh_attribute normals = {
        "", 3, mesh->corner_count,
        (const double *)SWVI_ARENA_COPY(&self->scratch, swv_vec3_d, posed->normals,
                                        mesh->normals ? mesh->corner_count : 0),
        self->every_corner};
    swv_mesh_attribute *kept = SWVI_ARENA_COPY(&self->scratch, swv_mesh_attribute, &normals, 1);
    uint32_t *triangles =
        SWVI_ARENA_COPY(&self->scratch, uint32_t, mesh->triangle_corners, 3 * mesh->triangle_count);
    mesh->points = SWVI_ARENA_COPY(&self->scratch, swv_vec3_d, posed->positions, mesh->point_count);
    if (!normals.values || !kept || !triangles || !mesh->points)
        return SWV_ERR_MEMORY;
    const bool smooths = !mesh->normals && (mesh->polygon_smoothing || mesh->edge_smoothing);
    if (smooths)
        SWVI_TRY(swvi_smoothed_normals(kept, &self->scratch, mesh));
    for (size_t i = 0; smooths && posed->flips_winding && i < 3 * kept->value_count; i++)
        ((double *)kept->values)[i] *= -1;
    mesh->normals = mesh->normals || smooths ? kept : NULL;
    mesh->triangle_corners = triangles;
    mesh->tangents = NULL;
    mesh->morph_count = 0;
    if (posed->flips_winding)
        SWVI_TRY(swv_winding_flip(triangles, sizeof *triangles, NULL, mesh->triangle_count));
    return swvi_mesh_walk_advance(&self->walk, mesh->point_count + mesh->corner_count);
}

static swv_status pose_copies(swv_scene_mesh *out, posed_writer *self, size_t node)
{
    const size_t count = swvi_copy_count(swv_scene_node_mesh(self->walk.scene, node));
    swv_scene_mesh *copies =
        count > 1 ? SWVI_ARENA_NEW(&self->scratch, swv_scene_mesh, count) : out;
    *out = (swv_scene_mesh){0};
    for (size_t copy = 0; copies && copy < count; copy++)
        SWVI_TRY(pose_copy(&copies[copy], self, node, copy));
    const swv_status status = !copies     ? SWV_ERR_MEMORY
                              : count > 1 ? swvi_join_meshes(out, &self->scratch, copies, count)
                                          : SWV_OK;
    return status != SWV_ERR_LIMIT
               ? status
               : swvi_fail(self->out.report, status, NULL,
                           "node \"%.*s\": its instances have 2^31 corners or more",
                           SWVI_SHOW_STRING(self->out.node_name));
}

/* A mesh that is too far for floats leaves its offset on its node. */
static swv_status add_mesh(uint32_t *index, swv_vec3_d *offset, posed_writer *self, size_t node)
{
    gltf_mesh_use use = swvi_gltf_use_of(self->walk.scene, node);
    swv_scene_mesh mesh;
    gltf_geometry geometry;
    swv_vec3_d centre;
    SWVI_TRY(pose_copies(&mesh, self, node));
    if (swvi_find_far_centre(&centre, swvi_mesh_box(&mesh), NULL, 0)) {
        *offset = centre;
        for (size_t i = 0; i < mesh.point_count; i++)
            ((swv_vec3_d *)mesh.points)[i] = swv_vec3_sub_d(mesh.points[i], centre);
    }
    use.scale = ((const swvi_mesh *)use.instance->mesh)->scale *
                swvi_mean_scale(&swv_pose_geometry_world(self->walk.pose)[node]) *
                self->walk.scene->frame.unit_meters / swv_pose_frame(self->walk.pose).unit_meters;
    SWVI_TRY(swvi_gltf_out_geometry(&geometry, &self->out, &mesh, NULL));
    return swvi_gltf_out_geometry_mesh(index, &self->meshes, &geometry, use);
}

static swv_status add_node(posed_writer *self, size_t node, const swv_scene_mesh *shown)
{
    uint32_t mesh = GLTF_OUT_NONE;
    swv_vec3_d offset = {0, 0, 0};
    self->out.node_name = swv_scene_node_name(self->walk.scene, node);
    if (swvi_copy_count(swv_scene_node_mesh(self->walk.scene, node)) > 0)
        SWVI_TRY(shown->point_count > 0 ? add_mesh(&mesh, &offset, self, node)
                                        : swvi_mesh_walk_pose(&self->walk, node, 0));
    swvi_arena_release(&self->scratch);
    if (self->walk.scene->nodes.flags[node] & SWVI_PINNED)
        swvi_note(self->out.notes,
                  (swv_convert_note){.kind = SWV_CONVERT_LEFT_OUT, .node = (int32_t)node},
                  "what extensions that Swivel does not know hold for it is left out; convert "
                  "keeps that");
    SWVI_TRY(swvi_gltf_out_check_range(&self->out, "mesh",
                                       (const double[]){offset.x, offset.y, offset.z}, 3));
    swvi_json *json = swvi_gltf_out_open(
        &self->out, GLTF_OUT_NODES, swvi_gltf_out_claim(&self->out, GLTF_OUT_NODES, GLTF_NONE));
    swvi_gltf_out_name(json, self->out.node_name);
    swvi_gltf_out_refer(json, "mesh", GLTF_OUT_MESHES, mesh);
    if (vec3_largest_magnitude(offset) > 0)
        swvi_gltf_out_vector(json, "translation", offset);
    if (!swv_pose_visible(self->walk.pose)[node]) {
        swvi_json_begin_object(json, "extensions");
        swvi_gltf_out_visibility(json, &self->out, false);
        swvi_json_end_object(json);
    }
    swvi_gltf_out_close(&self->out, GLTF_OUT_NODES);
    self->node_count++;
    return SWV_OK;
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

static swv_status add_nodes(posed_writer *self)
{
    swvi_mesh_walk *walk = &self->walk;
    SWVI_TRY(swvi_mesh_walk_begin(walk, &self->options, true));
    self->out.length_factor = walk->scene->source.length_factor * walk->scene->frame.unit_meters /
                              swv_pose_frame(walk->pose).unit_meters;
    SWVI_TRY(swvi_gltf_meshes_begin(&self->meshes, &self->out, NULL));
    self->every_corner = SWVI_ARENA_NEW(&walk->arena, uint32_t, walk->max_corners);
    if (!self->every_corner)
        return SWV_ERR_MEMORY;
    for (uint32_t corner = 0; corner < walk->max_corners; corner++)
        self->every_corner[corner] = corner;
    for (size_t node = 0; node < swv_scene_node_count(walk->scene); node++) {
        const swv_mesh_instance *instance = swv_scene_node_mesh(walk->scene, node);
        if (instance && swv_scene_node_is_chosen(walk->scene, node))
            SWVI_TRY(add_node(self, node, instance->mesh));
    }
    add_scene(self);
    return SWV_OK;
}

static swv_status fill(void *user)
{
    posed_writer *self = user;
    self->walk.arena.heap = self->scratch.heap = self->out.arena.heap;
    const swv_status status = add_nodes(self);
    swvi_arena_release(&self->scratch);
    swvi_arena_release(&self->walk.arena);
    return status;
}

swv_status swv_scene_write_posed_gltf(const swv_output *output, swv_format format,
                                      const swv_scene *scene, const swv_pose *pose,
                                      const swv_scene_bake_options *options, swv_error *error)
{
    swvi_notes notes = {.scene = scene};
    posed_writer self = {.walk = {.scene = scene, .pose = pose, .report = {.error = error}},
                         .out = {scene, output, .notes = &notes,
                                 .binary = format == SWV_FORMAT_GLTF_BINARY,
                                 .takes_only_looks = true}};
    if (!output || !scene)
        return swvi_fail(&self.walk.report, SWV_ERR_ARGUMENT, NULL,
                         "the output or the scene is NULL");
    if (format != SWV_FORMAT_GLTF_BINARY && format != SWV_FORMAT_GLTF_TEXT)
        return swvi_fail(&self.walk.report, SWV_ERR_ARGUMENT, NULL,
                         "the format is not SWV_FORMAT_GLTF_BINARY or SWV_FORMAT_GLTF_TEXT");
    SWVI_TRY(SWVI_COPY_OPTIONS(&self.options, &self.walk.report, swv_scene_bake_options, options,
                               report));
    notes.observer = self.options.report;
    const swv_status status =
        swvi_gltf_out_file(&self.out, fill, &self, self.options.progress, error);
    swvi_notes_send(&notes);
    return status;
}

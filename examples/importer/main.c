/* Imports an FBX or glTF file for an engine with Unity's axes, and plays the result. */
#include "model.h"

#include <stdlib.h>

static swv_status print_mesh(model *m, const model_mesh *mesh, const swv_mat4_f *world)
{
    swv_vec3_f *posed = model_allocate(m, mesh->vertex_count, sizeof *posed);
    swv_mat4_f *palette = model_allocate(m, mesh->joint_count, sizeof *palette);
    const swv_status status = mesh_pose(posed, palette, mesh, world);
    printf("  %zu vertices, %zu indices, %zu joints\n", mesh->vertex_count, mesh->index_count,
           mesh->joint_count);
    for (size_t i = 0; status == SWV_OK && i < mesh->vertex_count && i < 8; i++)
        printf("  vertex at %.3f %.3f %.3f, uv %g %g\n", posed[i].x, posed[i].y, posed[i].z,
               mesh->vertices[i].u, mesh->vertices[i].v);
    return status;
}

/* `seconds` is a time in the first clip, or NULL for the rest pose. */
static swv_status print_model(model *m, const swv_scene *scene, const char *seconds)
{
    const model_clip *clip = seconds && m->clip_count > 0 ? &m->clips[0] : NULL;
    swv_mat4_f *world = model_allocate(m, m->node_count, sizeof *world);
    swv_status status = model_pose(world, m, clip, clip ? strtof(seconds, NULL) : 0);
    for (size_t node = 0, mesh = 0; status == SWV_OK && node < m->node_count; node++) {
        const swv_vec3_f p = swv_mat4_translation_f(&world[node]);
        printf("%s at %.3f %.3f %.3f\n", swv_scene_node_name(scene, node), p.x, p.y, p.z);
        if (mesh < m->mesh_count && m->meshes[mesh].node == node)
            status = print_mesh(m, &m->meshes[mesh++], world);
    }
    return status;
}

static void print_warnings(const char *path, const swv_scene *scene)
{
    for (size_t i = 0; i < swv_scene_warning_count(scene); i++)
        fprintf(stderr, "%s: warning: %s\n", path, swv_scene_warning_at(scene, i));
}

int main(int argc, char **argv)
{
    if (argc != 2 && argc != 3) {
        fputs("usage: importer FILE [SECONDS]\n", stderr);
        return 2;
    }
    const char *path = argv[1];
    model imported = {0};

    swv_frame engine_frame;
    swv_scene *scene = NULL;
    swv_error error = {0};
    swv_status status = swv_frame_preset(&engine_frame, "unity");
    if (status == SWV_OK)
        status = swv_scene_load_file(&scene, path, NULL, &error);
    if (status == SWV_OK)
        status = model_import(&imported, scene, engine_frame, &error);
    if (status == SWV_OK) {
        print_warnings(path, scene);
        status = print_model(&imported, scene, argv[2]);
    }
    if (status != SWV_OK)
        fprintf(stderr, "%s: %s\n", path, *error.message ? error.message : swv_status_text(status));
    swv_scene_free(scene);
    model_free(&imported);
    return status == SWV_OK ? 0 : 2;
}

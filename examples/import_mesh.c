/* A small importer: from an FBX file to interleaved float vertices and triangle indices, posed, in
 * metres with y up, and with counter-clockwise front faces. */
#include <stdio.h>
#include <stdlib.h>

#include <swivel/io.h>
#include <swivel/pose.h>
#include <swivel/scene_mesh.h>

typedef struct vertex {
    swv_vec3_f position, normal; /* the normal is zero if the file has none */
    float u, v;
} vertex;

typedef struct engine_mesh {
    vertex *vertices;
    uint32_t *indices;
    size_t vertex_count, index_count;
} engine_mesh;

static swv_vec3_f to_float(swv_vec3_d v)
{
    return (swv_vec3_f){(float)v.x, (float)v.y, (float)v.z};
}

static vertex corner_vertex(const swv_scene_mesh *mesh, const swv_posed_mesh *posed, size_t corner)
{
    vertex out = {.position = to_float(posed->positions[mesh->corner_points[corner]]),
                  .normal = to_float(posed->normals[corner])};
    if (mesh->uv_set_count > 0) {
        const swv_mesh_attribute *uvs = mesh->uv_sets[0];
        const double *uv = uvs->values + uvs->width * uvs->indices[corner];
        out.u = (float)uv[0];
        out.v = (float)(1 - uv[1]); /* most graphics APIs have v = 0 at the top */
    }
    return out;
}

static bool same_attributes(const vertex *a, const vertex *b)
{
    return a->normal.x == b->normal.x && a->normal.y == b->normal.y && a->normal.z == b->normal.z &&
           a->u == b->u && a->v == b->v;
}

/* A corner reuses its point's latest vertex unless a seam or a hard edge sets them apart. `latest`
 * starts as zeros, and holds that vertex's index plus 1. */
static void fill(engine_mesh *out, uint32_t *latest, const swv_scene_mesh *mesh,
                 const swv_posed_mesh *posed)
{
    for (size_t i = 0; i < out->index_count; i++) {
        const size_t mirrored = i - i % 3 + (2 - i % 3);
        const uint32_t corner = mesh->triangle_corners[posed->flips_winding ? mirrored : i];
        const vertex next = corner_vertex(mesh, posed, corner);
        uint32_t *known = &latest[mesh->corner_points[corner]];
        if (*known == 0 || !same_attributes(&out->vertices[*known - 1], &next)) {
            out->vertices[out->vertex_count++] = next;
            *known = (uint32_t)out->vertex_count;
        }
        out->indices[i] = *known - 1;
    }
}

/* Here an engine would create its buffers. */
static void upload(const char *name, const engine_mesh *mesh)
{
    printf("%s: %zu vertices, %zu indices\n", name, mesh->vertex_count, mesh->index_count);
    for (size_t i = 0; i < mesh->vertex_count && i < 8; i++) {
        const vertex *v = &mesh->vertices[i];
        printf("  position %g %g %g, normal %g %g %g, uv %g %g\n", (double)v->position.x,
               (double)v->position.y, (double)v->position.z, (double)v->normal.x,
               (double)v->normal.y, (double)v->normal.z, (double)v->u, (double)v->v);
    }
}

/* Never asks for 0 bytes, so NULL always means failure. */
static void *zeros(size_t count, size_t size)
{
    return calloc(count + 1, size);
}

static swv_status import_node(const swv_scene *scene, const swv_pose *pose, size_t node,
                              swv_error *error)
{
    const swv_scene_mesh *mesh = swv_scene_node_mesh(scene, node)->mesh;
    const size_t scratch_size = swv_scene_pose_mesh_scratch_size(scene, node);
    swv_posed_mesh posed = {.positions = zeros(mesh->point_count, sizeof(swv_vec3_d)),
                            .normals = zeros(mesh->corner_count, sizeof(swv_vec3_d)),
                            .scratch = zeros(scratch_size, 1),
                            .scratch_size = scratch_size};
    engine_mesh out = {.vertices = zeros(3 * mesh->triangle_count, sizeof(vertex)),
                       .indices = zeros(3 * mesh->triangle_count, sizeof(uint32_t)),
                       .index_count = 3 * mesh->triangle_count};
    uint32_t *latest = zeros(mesh->point_count, sizeof *latest);

    swv_status status = SWV_ERR_MEMORY;
    if (posed.positions && posed.normals && posed.scratch && out.vertices && out.indices && latest)
        status = swv_scene_pose_mesh(&posed, scene, pose, node, error);
    if (status == SWV_OK) {
        fill(&out, latest, mesh, &posed);
        upload(swv_scene_node_name(scene, node), &out);
    }
    free(latest);
    free(out.indices);
    free(out.vertices);
    free(posed.scratch);
    free(posed.normals);
    free(posed.positions);
    return status;
}

/* `seconds` is NULL for the stored pose. */
static swv_status import_scene(const swv_scene *scene, const char *seconds, swv_error *error)
{
    swv_pose_options options = {.animation = seconds ? swv_scene_animation_at(scene, 0) : NULL,
                                .time = seconds ? strtod(seconds, NULL) : 0};
    swv_pose *pose = NULL;
    swv_status status = swv_frame_preset(&options.frame, "gltf");
    if (status == SWV_OK)
        status = swv_pose_create(&pose, scene);
    if (status == SWV_OK)
        status = swv_pose_evaluate_with(pose, &options, error);
    for (size_t node = 0; status == SWV_OK && node < swv_scene_node_count(scene); node++)
        if (swv_scene_node_mesh(scene, node))
            status = import_node(scene, pose, node, error);
    swv_pose_free(pose);
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 2 && argc != 3) {
        fputs("usage: import_mesh FILE [SECONDS]\n", stderr);
        return 2;
    }
    swv_scene *scene = NULL;
    swv_error error = {0};
    swv_status status = swv_scene_load_file(&scene, argv[1], NULL, &error);
    if (status == SWV_OK)
        status = import_scene(scene, argv[2], &error);
    if (status != SWV_OK)
        fprintf(stderr, "%s: %s\n", argv[1],
                error.message[0] ? error.message : swv_status_text(status));
    swv_scene_free(scene);
    return status == SWV_OK ? 0 : 2;
}

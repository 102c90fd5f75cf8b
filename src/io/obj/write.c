/* Posed meshes as Wavefront OBJ. */
#include <swivel/scene_bake.h>

#include "io/frame_text.h"
#include "io/obj/names.h"
#include "io/output.h"
#include "scene/mesh/walk.h"
#include "scene/scene.h"
#include "support/text/number.h"

typedef struct obj_writer {
    swvi_mesh_walk walk;
    swvi_sink *sink;
    const bool *repeated_names;
    const swv_scene_mesh *mesh;
    /* Lines so far. OBJ numbers each kind from 1, across the whole file. */
    int64_t points, uvs, normals;
    int64_t *corner_normals; /* the number of each corner's vn line */
    uint32_t *last_corners;  /* per point, the corner that last had a normal written */
} obj_writer;

static const uint32_t NO_CORNER = UINT32_MAX;

static void write_numbers(swvi_sink *sink, const char *keyword, const double *values, size_t count)
{
    swvi_sink_text(sink, keyword);
    for (size_t i = 0; i < count; i++) {
        swvi_sink_char(sink, ' ');
        swvi_sink_double(sink, values[i]);
    }
    swvi_sink_char(sink, '\n');
}

static void write_vector(swvi_sink *sink, const char *keyword, swv_vec3_d v)
{
    write_numbers(sink, keyword, (const double[]){v.x, v.y, v.z}, 3);
}

static swv_status advance(obj_writer *writer, uint64_t items)
{
    return writer->sink->failed ? SWV_ERR_IO : swvi_mesh_walk_advance(&writer->walk, items);
}

static swv_status write_points(obj_writer *writer)
{
    for (size_t point = 0; point < writer->mesh->point_count; point++) {
        write_vector(writer->sink, "v", writer->walk.posed.positions[point]);
        SWVI_TRY(advance(writer, 1));
    }
    return SWV_OK;
}

static const swv_mesh_attribute *first_uv_set(const swv_scene_mesh *mesh)
{
    return mesh->uv_set_count > 0 ? mesh->uv_sets[0] : NULL;
}

static bool same_vector(swv_vec3_d a, swv_vec3_d b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Corners of a point share a line while their normals are equal, as on a smooth surface. */
static void write_normals(obj_writer *writer)
{
    const swv_scene_mesh *mesh = writer->mesh;
    const swv_vec3_d *normals = writer->walk.posed.normals;
    for (size_t point = 0; point < mesh->point_count; point++)
        writer->last_corners[point] = NO_CORNER;
    for (uint32_t corner = 0; corner < mesh->corner_count; corner++) {
        uint32_t *last = &writer->last_corners[mesh->corner_points[corner]];
        if (*last != NO_CORNER && same_vector(normals[*last], normals[corner])) {
            writer->corner_normals[corner] = writer->corner_normals[*last];
            continue;
        }
        write_vector(writer->sink, "vn", normals[corner]);
        writer->corner_normals[corner] = ++writer->normals;
        *last = corner;
    }
}

static void write_corner(const obj_writer *writer, uint32_t corner, bool with_attributes)
{
    const swv_mesh_attribute *uvs = with_attributes ? first_uv_set(writer->mesh) : NULL;
    swvi_sink *sink = writer->sink;
    swvi_sink_char(sink, ' ');
    swvi_sink_integer(sink, writer->points + writer->mesh->corner_points[corner] + 1);
    if (uvs) {
        swvi_sink_char(sink, '/');
        swvi_sink_integer(sink, writer->uvs + uvs->indices[corner] + 1);
    }
    if (with_attributes && writer->mesh->normals) {
        swvi_sink_text(sink, uvs ? "/" : "//");
        swvi_sink_integer(sink, writer->corner_normals[corner]);
    }
}

/* A reversed face keeps its first corner, so that a reader's fan has the same diagonals. */
static void write_polygon(const obj_writer *writer, uint32_t first, uint32_t count)
{
    const bool is_face = count >= 3, reversed = is_face && writer->walk.posed.flips_winding;
    swvi_sink_char(writer->sink, "plf"[is_face ? 2 : count - 1]);
    for (uint32_t i = 0; i < count; i++)
        write_corner(writer, first + (reversed && i > 0 ? count - i : i), is_face);
    swvi_sink_char(writer->sink, '\n');
}

static swv_status write_polygons(obj_writer *writer)
{
    const uint32_t *starts = writer->mesh->polygon_starts;
    for (size_t polygon = 0; polygon < writer->mesh->polygon_count; polygon++) {
        const uint32_t count = starts[polygon + 1] - starts[polygon];
        if (count > 0)
            write_polygon(writer, starts[polygon], count);
        SWVI_TRY(advance(writer, count));
    }
    return SWV_OK;
}

static swv_status write_copy(obj_writer *writer, size_t node, size_t copy,
                             const swv_scene_mesh *mesh)
{
    const swv_mesh_attribute *uvs = first_uv_set(mesh);
    const size_t uv_count = uvs ? uvs->value_count : 0;
    writer->mesh = mesh;
    SWVI_TRY(swvi_mesh_walk_pose(&writer->walk, node, copy));
    if (copy == 0) {
        swvi_sink_text(writer->sink, "o ");
        swvi_obj_write_name(writer->sink, writer->walk.scene, node, writer->repeated_names[node]);
        swvi_sink_char(writer->sink, '\n');
    }
    SWVI_TRY(write_points(writer));
    for (size_t i = 0; i < uv_count; i++)
        write_numbers(writer->sink, "vt", uvs->values + uvs->width * i, 2);
    if (mesh->normals)
        write_normals(writer);
    SWVI_TRY(write_polygons(writer));
    writer->points += (int64_t)mesh->point_count;
    writer->uvs += (int64_t)uv_count;
    return SWV_OK;
}

static void write_heading(swvi_sink *sink, swv_frame frame)
{
    swvi_sink_text(sink, "# Swivel: ");
    swvi_sink_axes(sink, frame);
    swvi_sink_text(sink, "; 1 unit = ");
    swvi_sink_double(sink, frame.unit_meters);
    swvi_sink_text(sink, " m\n");
}

static swv_status write_document(swvi_sink *sink, void *user)
{
    obj_writer *writer = user;
    const swv_scene *scene = writer->walk.scene;
    writer->sink = sink;
    write_heading(sink, swv_pose_frame(writer->walk.pose));
    for (size_t node = 0; node < swv_scene_node_count(scene); node++) {
        const swv_mesh_instance *instance = swv_scene_node_mesh(scene, node);
        const bool is_shown = instance && swv_pose_visible(writer->walk.pose)[node];
        for (size_t copy = 0; is_shown && copy < swvi_copy_count(instance); copy++)
            SWVI_TRY(write_copy(writer, node, copy, instance->mesh));
    }
    return SWV_OK;
}

static swv_status write_scene(obj_writer *writer, const swv_output *output,
                              const swv_scene_bake_options *options)
{
    swvi_mesh_walk *walk = &writer->walk;
    SWVI_TRY(swvi_mesh_walk_begin(walk, options, true));
    writer->repeated_names = swvi_obj_find_repeated_names(&walk->arena, walk->scene);
    writer->corner_normals = SWVI_ARENA_NEW(&walk->arena, int64_t, walk->max_corners);
    writer->last_corners = SWVI_ARENA_NEW(&walk->arena, uint32_t, walk->max_points);
    if (!writer->repeated_names || !writer->corner_normals || !writer->last_corners)
        return SWV_ERR_MEMORY;
    return swvi_output_write(output, write_document, writer, walk->progress.observer,
                             &walk->report);
}

swv_status swv_scene_write_obj(const swv_output *output, const swv_scene *scene,
                               const swv_pose *pose, const swv_scene_bake_options *options,
                               swv_error *error)
{
    obj_writer writer = {.walk = {.scene = scene, .pose = pose, .report = {.error = error}}};
    return swvi_mesh_walk_end(&writer.walk, write_scene(&writer, output, options));
}

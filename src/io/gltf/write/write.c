/* The order of the work. */
#include <swivel/convert.h>

#include "io/gltf/write/writer.h"
#include "math/names.h"
#include "support/text/number.h"

/* Most other programs pick their reader by the name. */
static bool is_binary(const swv_output *output, swv_format format)
{
    const char *dot = output->path ? strrchr(output->path, '.') : NULL;
    return format != 0 ? format == SWV_FORMAT_GLTF_BINARY : !dot || !name_is(dot, ".gltf");
}

static void note_general_losses(gltf_writer *writer)
{
    const swvi_conversion *conversion = writer->conversion;
    const double finest = 1e-6 * conversion->largest_size; /* floats round by 1e-7 at each node */
    char text[SWVI_NUMBER_SIZE];
    swvi_format_rounded(text, finest, 3);
    if (conversion->rounds && conversion->options.tolerance > 0 &&
        conversion->options.tolerance < finest)
        GLTF_NOTE(writer, SWV_CONVERT_INEXACT, -1,
                  "the tolerance is finer than glTF's floats can keep to, which is about %s here",
                  text);
    if (writer->meshes.dropped_draco)
        GLTF_NOTE(writer, SWV_CONVERT_LEFT_OUT, -1,
                  "the KHR_draco_mesh_compression copy of each changed mesh is left out");
    if (writer->meshes.has_new_materials && writer->scene->format != SWV_FORMAT_NONE)
        GLTF_NOTE(writer, SWV_CONVERT_LEFT_OUT, -1,
                  "materials keep only their names: colours and textures are left out");
}

static uint64_t work_of(const swv_scene *scene, size_t node)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(scene, node);
    return GLTF_NODE_WORK + (instance ? instance->mesh->point_count : 0);
}

static swv_status write_items(gltf_writer *writer, swvi_progress *progress)
{
    const swv_scene *scene = writer->scene;
    progress->total = GLTF_NODE_WORK * (uint64_t)(scene->nodes.count + scene->animations.count);
    for (size_t node = 0; node < scene->nodes.count; node++)
        progress->total += work_of(scene, node);
    for (size_t i = 0; writer->kept && i < scene->meshes.count; i++)
        progress->total += scene->meshes.items[i]->point_count;
    SWVI_TRY(swvi_gltf_meshes_begin(&writer->meshes, &writer->out, writer->kept));
    SWVI_TRY(swvi_gltf_link_nodes(writer));
    SWVI_TRY(swvi_gltf_link_physics(writer));
    for (size_t node = 0; node < scene->nodes.count; node++) {
        SWVI_TRY(swvi_gltf_out_instance(writer, node));
        SWVI_TRY(swvi_progress_add(progress, work_of(scene, node), writer->out.report));
    }
    SWVI_TRY(swvi_gltf_out_spare_skins(writer));
    for (size_t node = 0; node < scene->nodes.count; node++) {
        SWVI_TRY(swvi_gltf_out_node(writer, node));
        SWVI_TRY(swvi_progress_add(progress, GLTF_NODE_WORK, writer->out.report));
    }
    SWVI_TRY(swvi_gltf_out_scenes(writer));
    if (writer->kept)
        SWVI_TRY(swvi_gltf_out_spare_meshes(&writer->meshes, scene, progress));
    SWVI_TRY(swvi_gltf_out_skins(writer));
    SWVI_TRY(swvi_gltf_out_animations(writer, progress));
    note_general_losses(writer);
    if (!writer->kept)
        return SWV_OK;
    SWVI_TRY(swvi_gltf_out_lengths(writer));
    return swvi_gltf_out_storage(writer);
}

/* The build is only there for its memory and its report, and to read side files with. */
static swv_status write_scene(const swv_output *output, gltf_writer *writer, swvi_build *build)
{
    const swv_convert_options *options = &writer->conversion->options;
    swvi_heap *heap = &build->scene->heap;
    gltf_document source;
    build->report.warnings = NULL;
    if (writer->kept) {
        build->path = writer->kept->path;
        build->options.base_folder = writer->kept->base_folder;
        SWVI_TRY(swvi_gltf_reopen(&source, build, &writer->kept->file));
    }
    writer->joint_lists = (swvi_array){.heap = heap, .item_size = sizeof(gltf_joint_list)};
    swvi_progress progress = {.observer = options->progress};
    swv_status status =
        swvi_gltf_out_begin(&writer->out, heap, &build->report, is_binary(output, options->format),
                            writer->kept ? &source : NULL);
    if (status == SWV_OK)
        status = write_items(writer, &progress);
    if (status == SWV_OK)
        status = swvi_gltf_out_write(&writer->out, output, options->progress);
    swvi_array_release(&writer->joint_lists);
    return swvi_gltf_out_release(&writer->out, status);
}

static swv_status write_converted(const swv_output *output, swvi_conversion *conversion,
                                  swv_error *error)
{
    gltf_writer writer = {conversion, conversion->scene, .kept = conversion->scene->source.file};
    swvi_build build;
    swv_scene *unused = NULL;
    swv_status status = swvi_build_begin(&build, conversion->scene, NULL, error);
    if (status == SWV_OK)
        status = write_scene(output, &writer, &build);
    status = swvi_build_end(&unused, &build, status);
    swv_scene_free(unused);
    return status;
}

swv_status swv_scene_write_gltf(const swv_output *output, const swv_scene *scene,
                                const swv_convert_options *options, swv_error *error)
{
    if (!output || !scene)
        return swvi_fail(&(swvi_report){.error = error}, SWV_ERR_ARGUMENT, NULL,
                         "the output or the scene is NULL");
    swvi_conversion conversion;
    swv_status status = swvi_convert(&conversion, scene, options, error);
    if (status == SWV_OK)
        status = write_converted(output, &conversion, error);
    swvi_conversion_release(&conversion);
    return status;
}

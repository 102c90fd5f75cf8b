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
    static const struct {
        unsigned bit;
        const char *text;
    } lacks[] = {{SWVI_LACKS_CONSTRAINTS,
                  "constraints are left out, as glTF has none; bake them into keys before export"},
                 {SWVI_LACKS_LENS_SHIFT, "the shift of a lens is left out, as glTF has none"},
                 {SWVI_LACKS_CACHES, "geometry caches are left out, as glTF has none"},
                 {SWVI_LACKS_LOOK_KEYS, "the keys of lenses, lights and materials are left out"}};
    const swvi_conversion *conversion = writer->conversion;
    const double finest = 1e-6 * conversion->largest_size; /* floats round by 1e-7 at each node */
    char text[SWVI_NUMBER_SIZE];
    swvi_format_rounded(text, finest, 3);
    if (conversion->rounds && conversion->options.tolerance > 0 &&
        conversion->options.tolerance < finest)
        GLTF_NOTE(writer, SWV_CONVERT_INEXACT, -1,
                  "the tolerance is finer than glTF's floats can keep to, which is about %s here",
                  text);
    for (size_t i = 0; i < sizeof lacks / sizeof *lacks; i++)
        if (writer->scene->source.lacks & lacks[i].bit)
            GLTF_NOTE(writer, SWV_CONVERT_LEFT_OUT, -1, "%s", lacks[i].text);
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
    return writer->kept ? swvi_gltf_out_lengths(writer) : SWV_OK;
}

static swv_status fill(void *user)
{
    gltf_writer *writer = user;
    writer->joint_lists =
        (swvi_array){.heap = writer->out.arena.heap, .item_size = sizeof(gltf_joint_list)};
    const swv_status status =
        write_items(writer, &(swvi_progress){.observer = writer->conversion->options.progress});
    swvi_array_release(&writer->joint_lists);
    return status;
}

static swv_status write_converted(const swv_output *output, swvi_conversion *conversion,
                                  swv_error *error)
{
    const swv_scene *scene = conversion->scene;
    gltf_writer writer = {conversion, scene, scene->source.file,
                          .out = {scene, output, .notes = &conversion->notes,
                                  .length_factor = scene->source.length_factor,
                                  .binary = is_binary(output, conversion->options.format)}};
    return swvi_gltf_out_file(&writer.out, fill, &writer, conversion->options.progress, error);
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

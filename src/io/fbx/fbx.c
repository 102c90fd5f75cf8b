#include "io/fbx/fbx.h"

#include "io/fbx/animation/animation.h"
#include "io/fbx/document/binary.h"
#include "io/fbx/document/document.h"
#include "io/fbx/document/text.h"
#include "io/fbx/look/look.h"
#include "io/fbx/mesh/channels.h"
#include "io/fbx/mesh/mesh.h"
#include "io/fbx/parts.h"
#include "io/image.h"

static swv_status read_scene(const fbx_file *file)
{
    swv_scene *scene = file->build->scene;
    scene->format = file->syntax == FBX_TEXT ? SWV_FORMAT_FBX_TEXT : SWV_FORMAT_FBX_BINARY;
    scene->format_version = file->version;
    scene->camera_aim = SWV_AIM_FBX_CAMERA;
    scene->light_aim = SWV_AIM_FBX_LIGHT;
    scene->source.length_factor = 1;
    scene->source.has_srgb_colors = swvi_fbx_is_from_blender(file);
    /* Nodes and arrays count as they are decoded, by their bytes in the file. */
    swvi_stages_begin(&file->build->stages, SWVI_DECODING_SHARE, file->build->report.source.size);

    const char *wanted = file->build->options.scene;
    if (wanted && strcmp(wanted, "all") != 0 && strcmp(wanted, "0") != 0)
        return swvi_fail(&file->build->report, SWV_ERR_NOT_FOUND, NULL,
                         "the file has no scene \"%.*s\": an FBX file is one scene",
                         SWVI_SHOW_STRING(wanted));
    fbx_document document;
    SWVI_TRY(swvi_fbx_read_document(&document, file));
    SWVI_TRY(swvi_fbx_read_settings(&document));
    SWVI_TRY(swvi_fbx_read_nodes(&document));
    SWVI_TRY(swvi_fbx_read_optics(&document));
    SWVI_TRY(swvi_fbx_read_roles(&document));
    if (!(file->build->options.flags & SWV_LOAD_SKIP_MESHES)) {
        SWVI_TRY(swvi_fbx_read_user_properties(&document));
        SWVI_TRY(swvi_fbx_find_losses(&document));
    }
    fbx_channels channels;
    SWVI_TRY(swvi_fbx_read_channels(&channels, &document));
    SWVI_TRY(swvi_fbx_read_meshes(&document, &channels));
    SWVI_TRY(swvi_fbx_read_animations(&document, &channels));
    return file->build->options.flags & SWV_LOAD_KEEP_SOURCE ? swvi_load_images(scene) : SWV_OK;
}

swv_status swvi_fbx_read_binary(swvi_build *build, swvi_text content)
{
    fbx_file file = {.build = build};
    swvi_stages_begin(&build->stages, SWVI_PARSING_SHARE, content.size);
    SWVI_TRY(swvi_fbx_parse_binary(&file, content));
    return read_scene(&file);
}

swv_status swvi_fbx_read_text(swvi_build *build, swvi_text content)
{
    fbx_file file = {.build = build};
    swvi_stages_begin(&build->stages, SWVI_PARSING_SHARE, content.size);
    SWVI_TRY(swvi_fbx_parse_text(&file, content));
    return read_scene(&file);
}

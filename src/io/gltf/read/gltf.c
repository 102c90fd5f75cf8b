#include "io/gltf/read/gltf.h"

#include <string.h>

#include "io/gltf/document/accessor.h"
#include "io/gltf/document/document.h"
#include "io/gltf/read/animation.h"
#include "io/gltf/read/mesh.h"
#include "io/gltf/read/parts.h"
#include "io/gltf/read/physics.h"
#include "math/frame/y_up.h"

static swv_status read_scene(gltf_document *document)
{
    swv_scene *scene = document->build->scene;
    scene->format = document->is_binary ? SWV_FORMAT_GLTF_BINARY : SWV_FORMAT_GLTF_TEXT;
    scene->format_version = (uint32_t)document->version;
    scene->frame = frame_y_up(1);

    swvi_gltf_begin_decoding(document);
    SWVI_TRY(swvi_gltf_read_nodes(document));
    SWVI_TRY(swvi_gltf_read_cameras(document));
    SWVI_TRY(swvi_gltf_read_lights(document));
    const gltf_node_weights *weights = NULL;
    SWVI_TRY(swvi_gltf_read_blend_channels(&weights, document));
    SWVI_TRY(swvi_gltf_read_meshes(document, weights));
    SWVI_TRY(swvi_gltf_read_animations(document, weights));
    return swvi_gltf_read_physics(document);
}

static bool keep_name(const char **name, swvi_arena *arena)
{
    if (!*name)
        return true;
    *name = swvi_arena_copy_text(arena, (swvi_text){*name, strlen(*name)});
    return *name != NULL;
}

static swv_status keep_source(const swvi_build *build, swvi_text content)
{
    swvi_arena *arena = &build->scene->arena;
    swvi_source *source = &build->scene->source;
    *source = (swvi_source){
        {swvi_arena_copy_text(arena, content), content.size}, build->path, build->options};
    const bool kept = source->content.data && keep_name(&source->path, arena) &&
                      keep_name(&source->options.base_folder, arena);
    return kept ? SWV_OK : SWV_ERR_MEMORY;
}

swv_status swvi_gltf_read(swvi_build *build, swvi_text content)
{
    gltf_document document;
    swv_status status = swvi_gltf_open(&document, build, content);
    if (status == SWV_OK)
        status = read_scene(&document);
    swvi_gltf_close(&document);
    if (status == SWV_OK && build->scene->format_version == 2 &&
        (build->options.flags & SWV_LOAD_KEEP_SOURCE))
        status = keep_source(build, content);
    return status;
}

#include "io/gltf/read/gltf.h"

#include "io/gltf/document/accessor.h"
#include "io/gltf/document/dialect.h"
#include "io/gltf/document/document.h"
#include "io/gltf/read/parts.h"
#include "math/frame/y_up.h"

static swv_status read_scene(gltf_document *document)
{
    swv_scene *scene = document->build->scene;
    scene->format_version = (uint32_t)document->version;
    scene->frame = swvi_gltf_is_z_up(document->root) ? swvi_gltf_z_up() : frame_y_up(1);

    if (!document->kept && swvi_gltf_count(document, GLTF_MATERIALS) > 0)
        scene->source.lacks = SWVI_LACKS_MATERIALS;

    swvi_gltf_begin_decoding(document);
    SWVI_TRY(swvi_gltf_read_nodes(document));
    SWVI_TRY(swvi_gltf_read_standing(document));
    SWVI_TRY(swvi_gltf_read_cameras(document));
    SWVI_TRY(swvi_gltf_read_lights(document));
    const gltf_node_weights *weights = NULL;
    SWVI_TRY(swvi_gltf_read_blend_channels(&weights, document));
    SWVI_TRY(swvi_gltf_read_meshes(document, weights));
    SWVI_TRY(swvi_gltf_read_animations(document, weights));
    return swvi_gltf_read_physics(document);
}

static swv_status begin_keeping(gltf_document *document)
{
    const swvi_build *build = document->build;
    swvi_arena *arena = document->tree.arena;
    gltf_kept *kept = document->kept = SWVI_ARENA_NEW(arena, gltf_kept, 1);
    if (!kept)
        return SWV_ERR_MEMORY;
    *kept = (gltf_kept){
        document->file,

        SWVI_ARENA_ZEROED(arena, gltf_runs, swvi_gltf_count(document, GLTF_MESHES)),
        SWVI_ARENA_ZEROED(arena, const swv_mat4_d *, swvi_gltf_count(document, GLTF_SKINS)),
        SWVI_ARENA_NEW(arena, uint32_t, swvi_gltf_count(document, GLTF_NODES)),
        SWVI_ARENA_ZEROED(arena, uint8_t, swvi_gltf_count(document, GLTF_ACCESSORS)),
        GLTF_NONE};
    build->scene->source.file = kept;
    build->scene->source.length_factor = 1;
    return kept->runs && kept->binds && kept->tops && kept->flaws ? SWV_OK : SWV_ERR_MEMORY;
}

/* The scene has the bytes already if they came from a file and needed no decoding. */
static bool own_content(swvi_text *content, swvi_build *build, swvi_arena *arena)
{
    const swvi_array *file = &build->scene->content;
    if ((uintptr_t)content->data - (uintptr_t)file->items < file->count)
        return true;
    content->data = swvi_arena_copy_text(arena, *content);
    build->report.source = *content;
    return content->data != NULL;
}

static swv_status read_file(swvi_build *build, swvi_arena *arena, swvi_text content)
{
    const bool is_whole = !(build->options.flags & ~(swv_load_flags)SWV_LOAD_KEEP_SOURCE);
    gltf_document document;
    if (is_whole && !own_content(&content, build, arena))
        return SWV_ERR_MEMORY;
    SWVI_TRY(swvi_gltf_open(&document, build, arena, content));
    if (is_whole && document.version == 2)
        SWVI_TRY(begin_keeping(&document));
    SWVI_TRY(read_scene(&document));
    return document.kept && build->options.flags ? swvi_gltf_load_side_files(&document) : SWV_OK;
}

swv_status swvi_gltf_read(swvi_build *build, swvi_text content)
{
    swv_scene *scene = build->scene;
    swvi_arena arena = {.heap = &scene->heap};
    scene->format = swvi_gltf_is_binary(content) ? SWV_FORMAT_GLTF_BINARY : SWV_FORMAT_GLTF_TEXT;
    const swv_status status = read_file(build, &arena, content);
    swvi_arena_adopt(scene->source.file ? &scene->arena : &build->scratch, &arena);
    return status;
}

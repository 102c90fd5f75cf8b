#include "io/gltf/write/rewrite.h"

#include "io/gltf/document/json_size.h"
#include "io/gltf/read/parts.h"
#include "io/gltf/write/rewrite_parts.h"

static swv_status rewrite_meshes_and_physics(gltf_rewrite *rewrite)
{
    gltf_shared meshes = {.rewrite = rewrite,
                          .name = "meshes",
                          .source = &rewrite->document.collections[GLTF_MESHES],
                          .items = json_object_get(rewrite->root, "meshes"),
                          .edit = swvi_rewrite_mesh};
    SWVI_TRY(swvi_rewrite_share(&meshes));
    SWVI_TRY(swvi_rewrite_use_by_nodes(&meshes, "mesh"));
    SWVI_TRY(swvi_rewrite_blender_physics(rewrite, &meshes));
    SWVI_TRY(swvi_rewrite_rigid_physics(rewrite, &meshes));
    return swvi_rewrite_unused(&meshes);
}

static swv_status edit(gltf_rewrite *rewrite)
{
    SWVI_TRY(swvi_rewrite_nodes(rewrite));
    SWVI_TRY(swvi_rewrite_cameras_and_lights(rewrite));
    SWVI_TRY(rewrite_meshes_and_physics(rewrite));
    SWVI_TRY(swvi_rewrite_skins(rewrite));
    SWVI_TRY(swvi_rewrite_animations(rewrite));
    return swvi_rewrite_storage(rewrite);
}

/* Of the nodes that this reads, only the plan's numbering of them is kept. */
static swv_status number_nodes(gltf_document *document, const swvi_plan *plan)
{
    swv_scene *stand_in = document->build->scene;
    SWVI_TRY(swvi_gltf_read_nodes(document));
    for (size_t i = 0; i < swvi_gltf_count(document, GLTF_NODES); i++)
        document->scene_nodes[i] = plan->plain.node_of[document->scene_nodes[i]];
    swvi_arena_release(&stand_in->arena);
    stand_in->nodes = (swvi_nodes){0};
    stand_in->warnings = (swvi_warnings){.arena = &stand_in->arena};
    return SWV_OK;
}

static swv_status convert(const swv_output *output, gltf_rewrite *rewrite, swvi_array *text)
{
    gltf_document *document = &rewrite->document;
    SWVI_TRY(number_nodes(document, rewrite->plan));
    SWVI_TRY(swvi_rewrite_charge(rewrite, swvi_gltf_measure_frame(document->tree.root)));
    rewrite->root = swvi_gltf_copy_frame(document->tree.root);
    rewrite->made = json_object();
    if (!rewrite->root || !rewrite->made)
        return SWV_ERR_MEMORY;
    swvi_gltf_begin_decoding(document);
    SWVI_TRY(edit(rewrite));

    const bool binary = rewrite->plan->options.format == SWV_FORMAT_GLTF_BINARY;
    SWVI_TRY(swvi_rewrite_print(text, rewrite, !binary));
    return swvi_gltf_write_container(output, binary, (swvi_text){text->items, text->count},
                                     &rewrite->buffer, rewrite->plan->options.progress);
}

/* The document layer reads into a scene. This one is only a stand-in, with the one heap of the
 * rewrite: its warnings were already given by the load. */
static swv_status reopen(const swv_output *output, swvi_plan *plan, swv_scene *stand_in)
{
    const swvi_source *source = &plan->scene->source;
    swvi_build build = {.scene = stand_in,
                        .options = source->options,
                        .path = source->path,
                        .stages = {.observer = plan->options.progress},
                        .report = {.error = plan->report.error, .warnings = &stand_in->warnings},
                        .scratch = {.heap = &stand_in->heap}};
    gltf_rewrite rewrite = {
        .plan = plan,
        .arena = &build.scratch,
        .accessors = {.heap = &stand_in->heap, .item_size = sizeof(gltf_new_accessor)},
        .temporary = {.heap = &stand_in->heap},
        .buffer = {.arena = &build.scratch, .report = &plan->report}};
    swvi_array text = {.heap = &stand_in->heap, .item_size = 1};
    swv_status status = swvi_gltf_open(&rewrite.document, &build, source->content);
    if (status == SWV_OK)
        status = convert(output, &rewrite, &text);
    json_decref(rewrite.root);
    json_decref(rewrite.made);
    swvi_gltf_close(&rewrite.document);
    swvi_array_release(&text);
    swvi_array_release(&rewrite.accessors);
    swvi_arena_release(&rewrite.temporary);
    swvi_arena_release(&build.scratch);
    return status;
}

swv_status swvi_gltf_rewrite(const swv_output *output, swvi_plan *plan)
{
    swv_scene *stand_in = swvi_scene_create(&plan->heap);
    if (!stand_in)
        return SWV_ERR_MEMORY;
    const swv_status status = reopen(output, plan, stand_in);
    plan->heap.over_budget |= stand_in->heap.over_budget;
    swv_scene_free(stand_in);
    return status;
}

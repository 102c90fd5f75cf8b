/* The scenes, which list the top-level nodes. */
#include "io/gltf/document/dialect.h"
#include "io/gltf/write/writer.h"

/* Top-level nodes, by the top-level node of the source that each was or lay under. */
typedef struct root_lister {
    gltf_writer *writer;
    uint32_t *first; /* one more, for trees that are all new; each goes on by next_sibling */
    uint32_t skin_root;
    uint32_t *listed_by, scene_number; /* by the source's node: the last scene that had it */
    /* Of the scene in hand. */
    swvi_json *json;
    bool has_nodes, has_skin_root;
} root_lister;

static uint32_t add_skin_root(gltf_writer *writer)
{
    uint32_t id = GLTF_OUT_NONE;
    swvi_json *json = NULL;
    for (size_t node = 0; node < writer->scene->nodes.count; node++) {
        if (!writer->nodes[node].is_grouped)
            continue;
        if (!json) {
            GLTF_NOTE(
                writer, SWV_CONVERT_CHANGED, node,
                "glTF needs a skin's joints in one tree, so this and other top-level nodes get "
                "a parent with no transform, \"SkinRoot\"");
            id = swvi_gltf_out_claim(&writer->out, GLTF_OUT_NODES, GLTF_NONE);
            json = swvi_gltf_out_open(&writer->out, GLTF_OUT_NODES, id);
            swvi_json_string(json, "name", "SkinRoot");
            swvi_json_begin_array(json, "children");
        }
        swvi_gltf_out_refer(json, NULL, GLTF_OUT_NODES, writer->nodes[node].id);
    }
    if (json) {
        swvi_json_end_array(json);
        swvi_gltf_out_close(&writer->out, GLTF_OUT_NODES);
    }
    return id;
}

static swv_status find_homes(root_lister *self)
{
    gltf_writer *writer = self->writer;
    const swvi_nodes *nodes = &writer->scene->nodes;
    const size_t source_count = swvi_gltf_source_count(&writer->out, GLTF_OUT_NODES);
    uint32_t *homes = swvi_gltf_no_ids(&writer->out.arena, nodes->count);
    self->first = swvi_gltf_no_ids(&writer->out.arena, source_count + 1);
    self->listed_by = swvi_gltf_no_ids(&writer->out.arena, source_count);
    if (!homes || !self->first || !self->listed_by)
        return SWV_ERR_MEMORY;
    for (uint32_t node = (uint32_t)nodes->count; node-- > 0;) {
        const size_t index = swvi_gltf_origin_index(swvi_node_origin(nodes, node));
        if (index != GLTF_NONE)
            homes[writer->nodes[node].top] = writer->kept->tops[index];
        if (nodes->parents[node] >= 0)
            continue;
        uint32_t *first = &self->first[homes[node] != GLTF_OUT_NONE ? homes[node] : source_count];
        writer->nodes[node].next_sibling = *first;
        *first = node;
    }
    return SWV_OK;
}

static void list_root(root_lister *self, uint32_t id)
{
    if (!self->has_nodes)
        swvi_json_begin_array(self->json, "nodes");
    self->has_nodes = true;
    swvi_gltf_out_refer(self->json, NULL, GLTF_OUT_NODES, id);
}

static void list_home(root_lister *self, size_t home)
{
    const gltf_out_node *nodes = self->writer->nodes;
    for (uint32_t node = self->first[home]; node != GLTF_OUT_NONE;
         node = nodes[node].next_sibling) {
        if (!nodes[node].is_grouped)
            list_root(self, nodes[node].id);
        self->has_skin_root |= nodes[node].is_grouped;
    }
}

/* A scene may list only top-level nodes. A child whose tree it lists too is shown anyway. */
static void write_roots(root_lister *self, gltf_value listed, bool is_default)
{
    const gltf_writer *writer = self->writer;
    self->has_nodes = self->has_skin_root = false;
    self->scene_number++;
    for (size_t i = 0; i < swvi_gltf_length(listed, GLTF_ARRAY); i++) {
        const size_t index =
            swvi_gltf_source_index(&writer->out, GLTF_OUT_NODES, swvi_gltf_item(listed, i));
        self->listed_by[index] = self->scene_number;
    }
    for (size_t i = 0; i < swvi_gltf_length(listed, GLTF_ARRAY); i++) {
        const size_t index =
            swvi_gltf_source_index(&writer->out, GLTF_OUT_NODES, swvi_gltf_item(listed, i));
        if (writer->kept->tops[index] == index)
            list_home(self, index);
        else if (writer->node_of[index] != GLTF_OUT_NONE &&
                 self->listed_by[writer->kept->tops[index]] != self->scene_number)
            list_root(self, writer->nodes[writer->node_of[index]].id);
    }
    if (is_default)
        list_home(self, swvi_gltf_source_count(&writer->out, GLTF_OUT_NODES));
    if (self->has_skin_root)
        list_root(self, self->skin_root);
    if (self->has_nodes)
        swvi_json_end_array(self->json);
}

/* Gravity is an acceleration along the up axis, so only its unit changes. */
static void write_scene(root_lister *self, size_t index, bool is_default)
{
    const swv_scene *scene = self->writer->scene;
    gltf_out *out = &self->writer->out;
    const gltf_value source = swvi_gltf_source_item(out, GLTF_OUT_SCENES, index);
    const gltf_value physics = swvi_gltf_extension_of(source, GLTF_BLENDER_PHYSICS);
    const bool sets_gravity =
        source.json ? physics.json && scene->source.length_factor != 1 : scene->physics.has_gravity;
    swvi_json *json = self->json =
        swvi_gltf_out_open(out, GLTF_OUT_SCENES, swvi_gltf_out_claim(out, GLTF_OUT_SCENES, index));
    GLTF_CARRY_BUT(json, source, "nodes", sets_gravity ? "extensions" : NULL);
    write_roots(self, swvi_gltf_member(source, "nodes"), is_default);
    if (sets_gravity) {
        const gltf_value stated = swvi_gltf_member(physics, "gravity");
        swvi_json_begin_object(json, "extensions");
        GLTF_CARRY_BUT(json, swvi_gltf_member(source, "extensions"), GLTF_BLENDER_PHYSICS);
        swvi_json_begin_object(json, swvi_gltf_out_use(out, GLTF_BLENDER_PHYSICS));
        GLTF_CARRY_BUT(json, physics, "gravity");
        swvi_json_double(json, "gravity",
                         source.json ? swvi_gltf_number_or(stated, SWV_DEFAULT_GRAVITY) *
                                           scene->source.length_factor
                                     : scene->physics.gravity / scene->frame.unit_meters);
        swvi_json_end_object(json);
        swvi_json_end_object(json);
    }
    swvi_gltf_out_close(out, GLTF_OUT_SCENES);
}

swv_status swvi_gltf_out_scenes(gltf_writer *writer)
{
    root_lister self = {writer, .skin_root = add_skin_root(writer)};
    gltf_value chosen = {0};
    SWVI_TRY(find_homes(&self));
    if (writer->kept)
        SWVI_TRY(swvi_gltf_default_scene(&chosen, writer->out.source));
    else
        write_scene(&self, GLTF_NONE, true);
    for (size_t i = 0; i < swvi_gltf_source_count(&writer->out, GLTF_OUT_SCENES); i++)
        write_scene(&self, i,
                    i == (writer->kept->chosen_scene != GLTF_NONE ? writer->kept->chosen_scene
                                                                  : chosen.index));
    return SWV_OK;
}

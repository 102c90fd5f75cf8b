/* The materials of a node's mesh. */
#include "io/fbx/document/array.h"
#include "io/fbx/document/value.h"
#include "io/fbx/look/look.h"

static bool links(const fbx_link *link, const char *class_name)
{
    return link->property.size == 0 && fbx_has_class(link->source, class_name);
}

/* SWVI_MAP_COUNT for a layer of other textures, and more for any other record. */
static size_t use_of_layer(swvi_text name)
{
    static const char *const layers[SWVI_MAP_COUNT] = {
        [SWVI_MAP_COLOR] = "LayerElementTexture",
        [SWVI_MAP_OPACITY] = "LayerElementTransparentTextures",
        [SWVI_MAP_EMISSION] = "LayerElementEmissive_Textures",
        [SWVI_MAP_NORMAL] = "LayerElementNormalMapTextures"};
    for (size_t use = 0; use < SWVI_MAP_COUNT; use++)
        if (layers[use] && swvi_text_is(name, layers[use]))
            return use;
    return swvi_text_is(name, "LayerElementEmissiveTextures")
               ? SWVI_MAP_EMISSION
               : SWVI_MAP_COUNT + !swvi_text_starts_with(name, "LayerElement");
}

typedef struct old_textures {
    const fbx_look_reader *reader;
    const swv_mesh_instance *instance;
    swvi_material **materials;
    const fbx_object **textures;
    size_t count;
} old_textures;

static swv_status read_layer(const old_textures *self, const fbx_record *layer, size_t use)
{
    const fbx_file *file = self->reader->document->file;
    const swv_scene_mesh *mesh = self->instance->mesh;
    fbx_array ids = {0};
    swvi_flaw flaw;
    swvi_catch_flaw(&file->build->report, &flaw);
    SWVI_TRY(
        swvi_end_catch(&file->build->report,
                       swvi_fbx_read_array(&ids, &file->build->scratch, file,
                                           swvi_fbx_child(layer, "TextureId"), FBX_ITEM_INT32)));
    for (size_t p = 0; !flaw.is_found && ids.count > 0 && p < mesh->polygon_count; p++) {
        const uint32_t id = ((const uint32_t *)ids.items)[p < ids.count ? p : 0];
        const size_t slot = mesh->polygon_materials ? mesh->polygon_materials[p] : 0;
        if (id >= self->count || slot >= self->instance->material_count)
            continue;
        swvi_material *material = self->materials[slot];
        const swvi_texture *texture = NULL;
        SWVI_TRY(swvi_fbx_read_texture(&texture, &material->has_other_maps, self->reader,
                                       self->textures[id]));
        if (use < SWVI_MAP_COUNT && !material->maps[use])
            material->maps[use] = texture;
        material->has_other_maps |=
            texture && (use == SWVI_MAP_COUNT || material->maps[use] != texture);
    }
    return SWV_OK;
}

/* In 6100 textures belong to the Model, and each polygon names one in a layer for each use. */
static swv_status read_old_textures(old_textures self, const fbx_object *model)
{
    for (const fbx_link *link = model->incoming; link; link = link->next_incoming)
        self.count += links(link, "Texture");
    self.textures = SWVI_ARENA_NEW(&self.reader->document->file->build->scratch, const fbx_object *,
                                   self.count);
    if (!self.textures)
        return SWV_ERR_MEMORY;
    self.count = 0;
    for (const fbx_link *link = model->incoming; link; link = link->next_incoming)
        if (links(link, "Texture"))
            self.textures[self.count++] = link->source;
    for (const fbx_record *layer = model->record->children; self.count > 0 && layer;
         layer = layer->next)
        if (use_of_layer(layer->name) <= SWVI_MAP_COUNT)
            SWVI_TRY(read_layer(&self, layer, use_of_layer(layer->name)));
    return SWV_OK;
}

swv_status swvi_fbx_assign_materials(const fbx_look_reader *reader, const fbx_object *model)
{
    swvi_build *build = reader->document->file->build;
    swv_scene *scene = build->scene;
    size_t count = 0;
    for (const fbx_link *link = model->incoming; link; link = link->next_incoming)
        count += links(link, "Material");
    const char **names = SWVI_ARENA_NEW(&scene->arena, const char *, count);
    swvi_material **materials = SWVI_ARENA_NEW(&scene->arena, swvi_material *, count);
    SWVI_TRY(names && materials ? swvi_build_columns(build, SWVI_MATERIALS) : SWV_ERR_MEMORY);
    swv_mesh_instance *instance = &scene->nodes.instances[model->scene_index];
    instance->material_names = names;
    scene->nodes.materials[model->scene_index] = (const swvi_material *const *)materials;
    for (const fbx_link *link = model->incoming; link; link = link->next_incoming) {
        if (!links(link, "Material"))
            continue;
        SWVI_TRY(
            swvi_fbx_read_material(&materials[instance->material_count], reader, link->source));
        names[instance->material_count] = materials[instance->material_count]->name;
        instance->material_count++;
    }
    return count > 0 && !fbx_is_7x00(reader->document->file)
               ? read_old_textures((old_textures){reader, instance, .materials = materials}, model)
               : SWV_OK;
}

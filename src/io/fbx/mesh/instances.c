/* Which node shows which mesh. */
#include "io/fbx/document/value.h"
#include "io/fbx/look/look.h"
#include "io/fbx/mesh/mesh.h"
#include "scene/build/mesh_join.h"

/* What is known about an object, in an array parallel to the document's. */
typedef struct object_use {
    const fbx_object *source; /* of a Model: the holder of its mesh, or NULL */
    bool has_several;
    /* Of such a holder: */
    const fbx_object *last_joiner;
    const fbx_object *first_model;
    swv_mesh_instance *shared;
    size_t materials_needed;
} object_use;

typedef struct instancer {
    const fbx_document *document;
    const fbx_channels *channels;
    object_use *uses;
    fbx_look_reader looks;
    size_t mesh_count;
    bool from_blender;
} instancer;

static object_use *use_of(const instancer *self, const fbx_object *object)
{
    return &self->uses[object - self->document->objects];
}

static bool has_points(const fbx_object *model)
{
    return swvi_fbx_child(model->record, "Vertices") != NULL;
}

static swvi_text attribute_name(const fbx_file *file, const fbx_object *model)
{
    return swvi_fbx_first_value(file, swvi_fbx_child(model->record, "NodeAttributeName")).text;
}

/* In 6100 a Model holds its mesh, or borrows that of the Model with its NodeAttributeName. */
static swv_status find_embedded_meshes(const instancer *self)
{
    const fbx_document *document = self->document;
    swvi_map holders;
    if (!swvi_map_init(&holders, &document->file->build->scratch, document->object_count))
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < document->object_count; i++) {
        const fbx_object *model = &document->objects[i];
        const swvi_text name = attribute_name(document->file, model);
        if (fbx_is_a(model, "Model", "Mesh") && has_points(model) && name.size != 0)
            (void)swvi_map_insert(&holders, name, i);
    }
    for (size_t i = 0; i < document->object_count; i++) {
        const fbx_object *model = &document->objects[i];
        if (!fbx_is_a(model, "Model", "Mesh"))
            continue;
        const swvi_text name = attribute_name(document->file, model);
        const size_t holder =
            has_points(model) || name.size == 0 ? i : swvi_map_find(&holders, name);
        self->uses[i].source = holder != SWVI_MAP_ABSENT ? &document->objects[holder] : model;
    }
    return SWV_OK;
}

static bool links_mesh(const fbx_link *link)
{
    return link->property.size == 0 && fbx_is_a(link->source, "Geometry", "Mesh");
}

static void find_linked_mesh(const instancer *self, const fbx_object *model)
{
    const fbx_object *geometry = NULL;
    for (const fbx_link *link = model->incoming; link; link = link->next_incoming) {
        use_of(self, model)->has_several |=
            links_mesh(link) && geometry && geometry != link->source;
        geometry = links_mesh(link) ? link->source : geometry;
    }
    if (geometry)
        use_of(self, model)->source = geometry;
    else if (fbx_is_a(model, "Model", "Mesh") && has_points(model))
        use_of(self, model)->source = model;
}

/* The first Model that the holder is linked to and that shows it; else the one given. */
static const fbx_object *find_first_model(const instancer *self, const fbx_object *holder,
                                          const fbx_object *model)
{
    if (holder->is_model)
        return holder;
    for (const fbx_link *link = holder->outgoing; link; link = link->next_outgoing)
        if (use_of(self, link->target)->source == holder)
            return link->target;
    return model;
}

static swv_status find_meshes(instancer *self)
{
    const fbx_document *document = self->document;
    if (!fbx_is_7x00(document->file))
        SWVI_TRY(find_embedded_meshes(self));
    for (size_t i = 0; i < document->object_count; i++)
        if (document->objects[i].is_model)
            find_linked_mesh(self, &document->objects[i]);
    for (size_t i = 0; i < document->object_count; i++) {
        const fbx_object *holder = self->uses[i].source;
        if (holder && !use_of(self, holder)->first_model) {
            use_of(self, holder)->first_model =
                find_first_model(self, holder, &document->objects[i]);
            self->mesh_count++;
        }
        for (const fbx_link *link = document->objects[i].incoming;
             self->uses[i].has_several && link; link = link->next_incoming)
            if (links_mesh(link) && !use_of(self, link->source)->first_model) {
                use_of(self, link->source)->first_model = &document->objects[i];
                self->mesh_count++;
            }
    }
    return SWV_OK;
}

static size_t count_materials_needed(const swv_scene_mesh *mesh)
{
    size_t count = 0;
    for (size_t p = 0; mesh->polygon_materials && p < mesh->polygon_count; p++)
        if (mesh->polygon_materials[p] != UINT32_MAX && mesh->polygon_materials[p] >= count)
            count = (size_t)mesh->polygon_materials[p] + 1;
    return count;
}

static swv_status read_mesh_parts(const fbx_mesh_reader *reader)
{
    SWVI_TRY(swvi_fbx_read_polygons(reader));
    SWVI_TRY(swvi_fbx_read_layers(reader));
    SWVI_TRY(swvi_fbx_read_skin(reader));
    return swvi_fbx_read_morphs(reader);
}

static swv_status read_mesh(const instancer *self, const fbx_object *holder, size_t index)
{
    const fbx_file *file = self->document->file;
    swv_scene *scene = file->build->scene;
    object_use *use = use_of(self, holder);
    const size_t node = (size_t)use->first_model->scene_index;
    swv_scene_mesh *mesh = scene->meshes.items[index];
    mesh->name = swvi_fbx_copy_string(&scene->arena, file, holder->name);
    use->shared = SWVI_ARENA_NEW(&file->build->scratch, swv_mesh_instance, 1);
    if (!mesh->name || !use->shared)
        return SWV_ERR_MEMORY;
    *use->shared = (swv_mesh_instance){.mesh = mesh, .mesh_index = index};

    swvi_arena temporary = {.heap = &scene->heap};
    const fbx_mesh_reader reader = {.file = file,
                                    .channels = self->channels,
                                    .from_blender = self->from_blender,
                                    .object = holder,
                                    .label = *mesh->name ? mesh->name : scene->nodes.names[node],
                                    .mesh = mesh,
                                    .shared = use->shared,
                                    .first_node = node,
                                    .kept = &scene->arena,
                                    .temporary = &temporary};
    const swv_status status = read_mesh_parts(&reader);
    swvi_arena_release(&temporary);
    use->materials_needed = count_materials_needed(mesh);
    return status;
}

static swv_status join_meshes(swv_mesh_instance *out, const instancer *self,
                              const fbx_object *model)
{
    swvi_build *build = self->document->file->build;
    swvi_arena *arena = &build->scene->arena;
    size_t count = 0;
    for (const fbx_link *link = model->incoming; link; link = link->next_incoming)
        count += links_mesh(link);
    swv_mesh_instance *instances = SWVI_ARENA_NEW(&build->scratch, swv_mesh_instance, count);
    swv_scene_mesh *parts = SWVI_ARENA_NEW(&build->scratch, swv_scene_mesh, count),
                   *mesh = swvi_new_mesh(arena, NULL);
    *out = (swv_mesh_instance){.mesh = mesh, .mesh_index = build->scene->meshes.count};
    SWVI_TRY(instances && parts ? swvi_build_list_mesh(build, mesh) : SWV_ERR_MEMORY);
    count = 0;
    for (const fbx_link *link = model->incoming; link; link = link->next_incoming) {
        object_use *part = use_of(self, link->source);
        if (!links_mesh(link) || part->last_joiner == model)
            continue;
        part->last_joiner = model;
        instances[count] = *part->shared;
        parts[count++] = *part->shared->mesh;
    }
    swv_status status = swvi_join_meshes(mesh, arena, parts, count);
    if (status == SWV_OK)
        status = swvi_join_deformers(out, mesh, arena, instances, count);
    return status != SWV_ERR_LIMIT
               ? status
               : swvi_fail(&build->report, status, model->record->name.data,
                           "node \"%.*s\": its meshes have 2^31 corners or more",
                           SWVI_SHOW(model->name));
}

static swv_status add_instance(const instancer *self, const fbx_object *model)
{
    swvi_build *build = self->document->file->build;
    const object_use *holder = use_of(self, use_of(self, model)->source);
    swv_mesh_instance *instance = &build->scene->nodes.instances[model->scene_index];
    *instance = *holder->shared;
    if (use_of(self, model)->has_several)
        SWVI_TRY(join_meshes(instance, self, model));
    SWVI_TRY(swvi_fbx_assign_materials(&self->looks, model));
    /* Exporters that leave materials out keep the indices. */
    if (instance->material_count == 0 || holder->materials_needed <= instance->material_count)
        return SWV_OK;
    return swvi_warn(&build->report, model->record->name.data,
                     "node \"%.*s\": material index %zu is out of range for its %zu materials",
                     SWVI_SHOW(model->name), holder->materials_needed - 1,
                     instance->material_count);
}

static bool mentions_mesh(const fbx_document *document)
{
    for (size_t i = 0; i < document->object_count; i++)
        if (swvi_text_is(document->objects[i].subclass, "Mesh"))
            return true;
    return false;
}

swv_status swvi_fbx_read_meshes(const fbx_document *document, const fbx_channels *channels)
{
    swvi_build *build = document->file->build;
    if ((build->options.flags & SWV_LOAD_SKIP_MESHES) || !mentions_mesh(document))
        return SWV_OK;
    instancer self = {
        .document = document,
        .channels = channels,
        .uses = SWVI_ARENA_ZEROED(&build->scratch, object_use, document->object_count),
        .from_blender = swvi_text_starts_with(swvi_fbx_creator(document->file), "Blender (")};
    if (!self.uses)
        return SWV_ERR_MEMORY;
    SWVI_TRY(swvi_fbx_begin_looks(&self.looks, document));
    SWVI_TRY(find_meshes(&self));

    SWVI_TRY(swvi_build_meshes(build, self.mesh_count));
    for (size_t i = 0, index = 0; i < document->object_count; i++)
        if (self.uses[i].first_model)
            SWVI_TRY(read_mesh(&self, &document->objects[i], index++));
    for (size_t i = 0; i < document->object_count; i++)
        if (self.uses[i].source)
            SWVI_TRY(add_instance(&self, &document->objects[i]));
    return SWV_OK;
}

/* Reads each mesh, and gives each node its instance. */
#include "io/gltf/read/parts.h"

#include "io/gltf/read/mesh_reader.h"
#include "io/gltf/read/skin.h"

/* A scene mesh: the file's meshes that it joins, and what its instances need. */
typedef struct mesh_plan {
    const size_t *sources;
    size_t source_count;
    const char **material_names;
    const swvi_material **materials;
    size_t material_count, joints_needed;
} mesh_plan;

typedef struct planner {
    gltf_mesh_reader reader;
    gltf_skin_reader skins;
    mesh_plan *plans;
    size_t plan_count;
    size_t *node_meshes; /* by the file's node: a plan, or GLTF_NONE */
    swvi_map joined;     /* a list of sources to its plan */
} planner;

static swv_status plan_listed_meshes(size_t *out, planner *self, gltf_value list)
{
    const gltf_document *document = self->reader.document;
    size_t count = 0;
    SWVI_TRY(swvi_gltf_array(&count, list));
    size_t *sources = SWVI_ARENA_NEW(&document->build->scratch, size_t, count);
    if (!sources)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++)
        SWVI_TRY(swvi_gltf_reference(&sources[i], document, GLTF_MESHES, swvi_gltf_item(list, i)));
    if (count <= 1) {
        *out = count == 1 ? sources[0] : GLTF_NONE;
        return SWV_OK;
    }
    const swvi_text key = {(const char *)sources, count * sizeof *sources};
    if (swvi_map_insert(&self->joined, key, self->plan_count))
        self->plans[self->plan_count++] = (mesh_plan){.sources = sources, .source_count = count};
    *out = swvi_map_find(&self->joined, key);
    return SWV_OK;
}

static swv_status plan_meshes(planner *self)
{
    const gltf_document *document = self->reader.document;
    swvi_arena *arena = &document->build->scratch;
    const size_t mesh_count = swvi_gltf_count(document, GLTF_MESHES);
    const size_t node_count = swvi_gltf_count(document, GLTF_NODES);
    const size_t capacity = mesh_count + (document->version == 1 ? node_count : 0);
    size_t *indices = SWVI_ARENA_NEW(arena, size_t, mesh_count);
    self->plans = SWVI_ARENA_NEW(arena, mesh_plan, capacity);
    self->node_meshes = SWVI_ARENA_NEW(arena, size_t, node_count);
    if (!indices || !self->plans || !self->node_meshes ||
        !swvi_map_init(&self->joined, arena, capacity))
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < mesh_count; i++) {
        indices[i] = i;
        self->plans[self->plan_count++] = (mesh_plan){.sources = &indices[i], .source_count = 1};
    }
    for (size_t i = 0; i < node_count; i++) {
        const gltf_value node = swvi_gltf_at(document, GLTF_NODES, i);
        size_t *mesh = &self->node_meshes[i];
        *mesh = GLTF_NONE;
        SWVI_TRY(
            document->version == 1
                ? plan_listed_meshes(mesh, self, swvi_gltf_member(node, "meshes"))
                : swvi_gltf_reference(mesh, document, GLTF_MESHES, swvi_gltf_member(node, "mesh")));
    }
    return SWV_OK;
}

static swv_status add_material(mesh_plan *plan, const gltf_mesh_reader *reader, size_t index)
{
    swvi_material material = {.origin = swvi_gltf_origin(reader->document, index)};
    SWVI_TRY(swvi_gltf_name(&material.name, swvi_gltf_at(reader->document, GLTF_MATERIALS, index)));
    plan->material_names[plan->material_count] = material.name;
    plan->materials[plan->material_count] =
        SWVI_ARENA_COPY(reader->kept, swvi_material, &material, 1);
    return plan->materials[plan->material_count++] ? SWV_OK : SWV_ERR_MEMORY;
}

/* Numbers the materials in order of first use. A primitive with none gets a slot beyond them. */
static swv_status read_materials(mesh_plan *plan, gltf_mesh_reader *reader)
{
    swv_scene_mesh *mesh = reader->mesh;
    const size_t count = reader->primitive_count;
    size_t *materials = SWVI_ARENA_NEW(&reader->temporary, size_t, count);
    uint32_t *slots = SWVI_ARENA_NEW(reader->kept, uint32_t, mesh->polygon_count);
    swvi_map seen;
    plan->material_names = SWVI_ARENA_NEW(reader->kept, const char *, count);
    plan->materials = SWVI_ARENA_NEW(reader->kept, const swvi_material *, count);
    if (!materials || !slots || !plan->material_names || !plan->materials ||
        !swvi_map_init(&seen, &reader->temporary, count))
        return SWV_ERR_MEMORY;
    for (size_t i = 0, polygon = 0; i < count; i++) {
        const gltf_primitive *primitive = &reader->primitives[i];
        const swvi_text key = {(const char *)&materials[i], sizeof *materials};
        materials[i] = GLTF_NONE;
        SWVI_TRY(swvi_gltf_reference(&materials[i], reader->document, GLTF_MATERIALS,
                                     swvi_gltf_member(primitive->object, "material")));
        const bool has_material = materials[i] != GLTF_NONE;
        if (has_material && swvi_map_insert(&seen, key, plan->material_count))
            SWVI_TRY(add_material(plan, reader, materials[i]));
        const size_t slot = has_material ? swvi_map_find(&seen, key) : count;
        while (mesh->polygon_starts[polygon] < primitive->first_corner + primitive->corner_count)
            slots[polygon++] = (uint32_t)slot;
    }
    mesh->polygon_materials = plan->material_count != 0 ? slots : NULL;
    return SWV_OK;
}

static swv_status keep_runs(const gltf_mesh_reader *reader, size_t mesh)
{
    gltf_run *runs = SWVI_ARENA_NEW(reader->kept, gltf_run, reader->primitive_count);
    for (size_t i = 0; runs && i < reader->primitive_count; i++) {
        const gltf_primitive *p = &reader->primitives[i];
        runs[i] = (gltf_run){p->object.index, p->first_point,  p->positions.count, p->first_corner,
                             p->corner_count, p->first_normal, p->first_tangent,   p->restarts};
    }
    reader->document->kept->runs[mesh] = (gltf_runs){runs, reader->primitive_count};
    return runs ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status read_data(mesh_plan *plan, gltf_mesh_reader *reader, gltf_value object)
{
    SWVI_TRY(swvi_gltf_read_points(reader, plan->sources, plan->source_count));
    SWVI_TRY(swvi_gltf_read_polygons(reader));
    SWVI_TRY(read_materials(plan, reader));
    SWVI_TRY(swvi_gltf_read_attributes(reader));
    SWVI_TRY(swvi_gltf_read_weights(&plan->joints_needed, reader));
    if (reader->document->version > 1)
        SWVI_TRY(swvi_gltf_read_morphs(reader, object));
    return reader->document->kept ? keep_runs(reader, object.index) : SWV_OK;
}

/* Data that needs an unread extension stops only the uses of that mesh, so the step's message is
 * caught in `cause` before it is passed on. */
typedef struct attempt {
    swvi_report *report;
    swv_error *outer, cause;
} attempt;

static void begin_attempt(attempt *self, swvi_build *build)
{
    *self = (attempt){.report = &build->report, .outer = build->report.error};
    self->cause.struct_size = self->outer ? self->outer->struct_size : 0;
    self->report->error = &self->cause;
}

static swv_status end_attempt(attempt *self, swv_status status, swv_scene *scene, size_t index)
{
    self->report->error = self->outer;
    const bool is_broken = status != SWV_OK && status != SWV_ERR_MEMORY &&
                           status != SWV_ERR_LIMIT && status != SWV_ERR_CANCELLED;
    if (status != SWV_ERR_UNSUPPORTED &&
        !(is_broken && (scene->options.flags & SWV_LOAD_SKIP_BROKEN_MESHES))) {
        if (status != SWV_OK && self->outer)
            *self->outer = self->cause;
        return status;
    }
    swv_scene_mesh *mesh = scene->meshes.items[index];
    *mesh = swvi_empty_mesh(mesh->name);
    mesh->unavailable = swvi_arena_copy_text(&scene->arena, swvi_text_of(self->cause.message));
    return mesh->unavailable ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status read_mesh(planner *self, size_t index)
{
    gltf_mesh_reader *reader = &self->reader;
    swvi_build *build = reader->document->build;
    mesh_plan *plan = &self->plans[index];
    const gltf_value object = swvi_gltf_at(reader->document, GLTF_MESHES, plan->sources[0]);
    reader->mesh = build->scene->meshes.items[index];
    ((swvi_mesh *)reader->mesh)->origin = swvi_gltf_origin(reader->document, index);
    SWVI_TRY(swvi_gltf_name(&reader->mesh->name, object));
    attempt guard;
    begin_attempt(&guard, build);
    reader->temporary = (swvi_arena){.heap = &build->scene->heap};
    const swv_status status = read_data(plan, reader, object);
    swvi_arena_release(&reader->temporary);
    return end_attempt(&guard, status, build->scene, index);
}

static swv_status add_instance(planner *self, size_t node, gltf_node_weights weights)
{
    const gltf_document *document = self->reader.document;
    swv_scene *scene = document->build->scene;
    const size_t index = self->node_meshes[node];
    const mesh_plan *plan = &self->plans[index];
    uint32_t *channels = SWVI_ARENA_NEW(&scene->arena, uint32_t, weights.count);
    if (!channels)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < weights.count; i++)
        channels[i] = (uint32_t)(weights.first + i);
    swv_mesh_instance *instance = &scene->nodes.instances[document->scene_nodes[node]];
    *instance = (swv_mesh_instance){
        .mesh = scene->meshes.items[index], .mesh_index = index, .morph_channels = channels};
    if (instance->mesh->unavailable)
        return SWV_OK;
    instance->material_count = plan->material_count;
    instance->material_names = plan->material_names;
    if (document->kept)
        scene->nodes.materials[document->scene_nodes[node]] = plan->materials;
    SWVI_TRY(swvi_gltf_read_copies(instance, self->reader.document,
                                   swvi_gltf_at(document, GLTF_NODES, node)));

    const gltf_value skin = swvi_gltf_member(swvi_gltf_at(document, GLTF_NODES, node), "skin");
    size_t skin_index = GLTF_NONE;
    SWVI_TRY(swvi_gltf_reference(&skin_index, document, GLTF_SKINS, skin));
    if (skin_index == GLTF_NONE)
        return SWV_OK;
    if (!instance->mesh->weights)
        return swvi_gltf_warn(skin, "the mesh has no weights, so it follows its node");
    return swvi_gltf_read_skin(&instance->skin, &self->skins, node, skin_index,
                               plan->joints_needed);
}

swv_status swvi_gltf_read_meshes(gltf_document *document, const gltf_node_weights *weights)
{
    swvi_build *build = document->build;
    if (build->options.flags & SWV_LOAD_SKIP_MESHES)
        return SWV_OK;
    const size_t accessor_count = swvi_gltf_count(document, GLTF_ACCESSORS);
    const double **decoded = SWVI_ARENA_ZEROED(&build->scratch, const double *, accessor_count);
    if (!decoded)
        return SWV_ERR_MEMORY;
    planner self = {
        .reader = {.document = document, .kept = &build->scene->arena, .decoded = decoded},
        .skins = {.document = document}};
    SWVI_TRY(plan_meshes(&self));
    SWVI_TRY(swvi_build_meshes(build, self.plan_count));
    SWVI_TRY(swvi_build_columns(build, document->kept && self.plan_count > 0 ? SWVI_MATERIALS : 0));
    for (size_t i = 0; i < self.plan_count; i++)
        SWVI_TRY(read_mesh(&self, i));
    for (size_t i = 0; i < swvi_gltf_count(document, GLTF_NODES); i++)
        if (self.node_meshes[i] != GLTF_NONE)
            SWVI_TRY(add_instance(&self, i, weights[i]));
    return document->kept ? swvi_gltf_keep_skins(&self.skins) : SWV_OK;
}

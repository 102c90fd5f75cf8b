/* Layer elements: normals, tangents, UVs, colours, smoothing and materials. A fault in one costs
 * only the values concerned, with a warning; a damaged array is an error. */
#include "io/fbx/document/value.h"
#include "io/fbx/mesh/mesh.h"

typedef struct layer_kind {
    const char *element, *values, *indices;
    size_t width;
} layer_kind;

static const layer_kind normal_layer = {"LayerElementNormal", "Normals", "NormalsIndex", 3};
static const layer_kind tangent_layer = {"LayerElementTangent", "Tangents", "TangentsIndex", 3};
static const layer_kind binormal_layer = {"LayerElementBinormal", "Binormals", "BinormalsIndex", 3};
static const layer_kind uv_layer = {"LayerElementUV", "UV", "UVIndex", 2};
static const layer_kind color_layer = {"LayerElementColor", "Colors", "ColorIndex", 4};
static const layer_kind smoothing_layer = {"LayerElementSmoothing", "Smoothing", "SmoothingIndex",
                                           1};
static const layer_kind material_layer = {"LayerElementMaterial", "Materials", "MaterialsIndex", 1};

typedef struct layer {
    const fbx_mesh_reader *reader;
    const layer_kind *kind;
    const fbx_record *record;
    fbx_array values;
    swv_attribute_layout layout; /* SWV_MAPPING_NONE if the element gives nothing */
} layer;

static swv_status read_mapping(layer *self)
{
    static const struct {
        const char *name;
        swv_mapping mapping;
    } mappings[] = {
        {"ByPolygonVertex", SWV_MAPPING_BY_POLYGON_VERTEX},
        {"ByVertice", SWV_MAPPING_BY_VERTEX},
        {"ByVertex", SWV_MAPPING_BY_VERTEX},
        {"ByControlPoint", SWV_MAPPING_BY_VERTEX},
        {"ByPolygon", SWV_MAPPING_BY_POLYGON},
        {"ByEdge", SWV_MAPPING_BY_EDGE},
        {"AllSame", SWV_MAPPING_ALL_SAME},
        {"NoMappingInformation", SWV_MAPPING_NONE},
    };
    const swvi_text name =
        swvi_fbx_mesh_string(self->reader, self->record, "MappingInformationType");
    for (size_t i = 0; i < sizeof mappings / sizeof *mappings; i++)
        if (swvi_text_is(name, mappings[i].name)) {
            self->layout.mapping = mappings[i].mapping;
            return SWV_OK;
        }
    return swvi_fbx_mesh_warn(self->reader, self->record,
                              "%s has the unknown mapping type \"%.*s\" and is left out",
                              self->kind->values, SWVI_SHOW(name));
}

static swv_status read_layout(layer *self)
{
    const fbx_mesh_reader *reader = self->reader;
    swv_attribute_layout *layout = &self->layout;
    fbx_array indices;
    SWVI_TRY(read_mapping(self));
    SWVI_TRY(fbx_mesh_array(&indices, reader, reader->temporary, self->record, self->kind->indices,
                            FBX_ITEM_INT32));
    layout->indices = indices.count != 0 ? indices.items : NULL;
    layout->index_count = indices.count;

    /* Some exporters say ByPolygon for ByPolygonVertex. */
    const size_t slots = layout->indices ? layout->index_count : layout->value_count;
    if (layout->mapping == SWV_MAPPING_BY_POLYGON && self->kind->width > 1 &&
        slots == reader->mesh->corner_count)
        layout->mapping = SWV_MAPPING_BY_POLYGON_VERTEX;
    if (layout->mapping != SWV_MAPPING_BY_EDGE)
        return SWV_OK;

    fbx_array edges;
    SWVI_TRY(fbx_mesh_array(&edges, reader, reader->temporary, reader->object->record, "Edges",
                            FBX_ITEM_INT32));
    layout->edges = edges.items;
    layout->edge_count = edges.count;
    if (edges.count != 0)
        return SWV_OK;
    layout->mapping = SWV_MAPPING_NONE;
    if (self->kind == &smoothing_layer)
        return SWV_OK; /* MotionBuilder drops the edges as a matter of course */
    return swvi_fbx_mesh_warn(reader, self->record,
                              "%s goes by edge, but there are no Edges; it is left out",
                              self->kind->values);
}

/* Vectors are read as doubles, into arena; single values as 64-bit integers. */
static swv_status open_layer(layer *self, const fbx_mesh_reader *reader, const layer_kind *kind,
                             const fbx_record *record, swvi_arena *arena)
{
    *self = (layer){.reader = reader, .kind = kind, .record = record};
    SWVI_TRY(fbx_mesh_array(&self->values, reader, arena, record, kind->values,
                            kind->width > 1 ? FBX_ITEM_DOUBLE : FBX_ITEM_INT64));
    if (self->values.count % kind->width != 0)
        SWVI_TRY(swvi_fbx_mesh_warn(reader, record, "%s has %zu numbers, not a multiple of %zu",
                                    kind->values, self->values.count, kind->width));
    self->layout.value_count = self->values.count / kind->width;
    if (self->layout.value_count > INT32_MAX)
        return swvi_fbx_mesh_warn(reader, record, "%s is too long and is left out", kind->values);
    return self->layout.value_count != 0 ? read_layout(self) : SWV_OK;
}

static swv_status warn_of_faults(const layer *self, const swv_attribute_report *report)
{
    const char *name = self->kind->values;
    const size_t slots = self->layout.indices ? self->layout.index_count : self->layout.value_count;
    const bool too_long =
        slots > report->slot_count && self->layout.mapping != SWV_MAPPING_ALL_SAME;
    if (report->missing_slots != 0 || too_long)
        SWVI_TRY(swvi_fbx_mesh_warn(self->reader, self->record, "%s has %zu entries, expected %zu",
                                    self->layout.indices ? self->kind->indices : name, slots,
                                    report->slot_count));
    if (report->bad_indices != 0)
        SWVI_TRY(swvi_fbx_mesh_warn(
            self->reader, self->record, "%s has an index out of range for %zu values (%zu in all)",
            self->kind->indices, self->layout.value_count, report->bad_indices));
    if (report->bad_edges != 0)
        SWVI_TRY(swvi_fbx_mesh_warn(self->reader, self->record,
                                    "Edges has an index out of range (%zu in all)",
                                    report->bad_edges));
    return SWV_OK;
}

/* The value of each corner, or -1. */
static swv_status resolve(int32_t **out, const layer *self, swvi_arena *arena)
{
    const swv_polygons polygons = swvi_mesh_polygons(self->reader->mesh);
    const size_t scratch_size = swv_attribute_scratch_size(&self->layout);
    void *scratch = swvi_arena_allocate(self->reader->temporary, scratch_size, 1);
    *out = SWVI_ARENA_NEW(arena, int32_t, self->reader->mesh->corner_count);
    if (!scratch || !*out)
        return SWV_ERR_MEMORY;
    swv_attribute_report report = {.struct_size = sizeof report};
    SWVI_TRY(swv_attribute_resolve(*out, &polygons, &self->layout, scratch, scratch_size, &report));
    return warn_of_faults(self, &report);
}

/* Corners with no value get one more value, of zeros. */
static swv_status index_corners(swv_mesh_attribute *attribute, const layer *self, swvi_arena *arena)
{
    const swv_scene_mesh *mesh = self->reader->mesh;
    if (self->layout.mapping == SWV_MAPPING_BY_VERTEX && !self->layout.indices &&
        attribute->value_count == mesh->point_count) {
        attribute->indices = mesh->corner_points;
        return SWV_OK;
    }
    int32_t *indices = NULL;
    SWVI_TRY(resolve(&indices, self, arena));
    attribute->indices = (const uint32_t *)indices;
    bool complete = true;
    for (size_t c = 0; c < mesh->corner_count; c++)
        if (indices[c] < 0) {
            indices[c] = (int32_t)attribute->value_count;
            complete = false;
        }
    if (complete)
        return SWV_OK;

    const size_t size = attribute->width * sizeof(double), count = attribute->value_count++;
    double *values = swvi_arena_allocate(arena, count + 1, size);
    if (!values)
        return SWV_ERR_MEMORY;
    memcpy(values, attribute->values, count * size);
    memset(values + count * attribute->width, 0, size);
    attribute->values = values;
    return SWV_OK;
}

/* *out is NULL if record is, or if it gives nothing. */
static swv_status read_attribute(const swv_mesh_attribute **out, const fbx_mesh_reader *reader,
                                 const layer_kind *kind, const fbx_record *record,
                                 swvi_arena *arena)
{
    *out = NULL;
    layer self;
    SWVI_TRY(open_layer(&self, reader, kind, record, arena));
    if (self.layout.mapping == SWV_MAPPING_NONE)
        return SWV_OK;
    if (swvi_fbx_zero_non_finite(self.values) != 0)
        SWVI_TRY(swvi_fbx_mesh_warn(
            reader, record, "%s holds numbers that are not finite; 0 is used", kind->values));
    swv_mesh_attribute *attribute = SWVI_ARENA_NEW(arena, swv_mesh_attribute, 1);
    const char *name = swvi_fbx_copy_string(reader->kept, reader->file,
                                            swvi_fbx_mesh_string(reader, record, "Name"));
    if (!attribute || !name)
        return SWV_ERR_MEMORY;
    *attribute = (swv_mesh_attribute){.name = name,
                                      .width = kind->width,
                                      .value_count = self.layout.value_count,
                                      .values = self.values.items};
    *out = attribute;
    return index_corners(attribute, &self, arena);
}

static const fbx_record *first_element(const fbx_mesh_reader *reader, const layer_kind *kind)
{
    return swvi_fbx_child(reader->object->record, kind->element);
}

static swv_status read_first_set(const swv_mesh_attribute **out, const fbx_mesh_reader *reader,
                                 const layer_kind *kind, swvi_arena *arena)
{
    return read_attribute(out, reader, kind, first_element(reader, kind), arena);
}

static swv_status read_sets(const swv_mesh_attribute *const **out, size_t *count,
                            const fbx_mesh_reader *reader, const layer_kind *kind)
{
    const fbx_record *first = first_element(reader, kind);
    size_t most = 0;
    for (const fbx_record *record = first; record; record = record->next)
        most += swvi_text_is(record->name, kind->element);
    const swv_mesh_attribute **sets =
        SWVI_ARENA_NEW(reader->kept, const swv_mesh_attribute *, most);
    if (!sets)
        return SWV_ERR_MEMORY;
    *out = sets;
    for (const fbx_record *record = first; record; record = record->next)
        if (swvi_text_is(record->name, kind->element)) {
            SWVI_TRY(read_attribute(&sets[*count], reader, kind, record, reader->kept));
            *count += sets[*count] != NULL;
        }
    return SWV_OK;
}

static swv_status read_tangents(const fbx_mesh_reader *reader)
{
    const swv_mesh_attribute *directions = NULL, *bitangents = NULL;
    SWVI_TRY(read_first_set(&directions, reader, &tangent_layer, reader->temporary));
    if (!directions)
        return SWV_OK;
    SWVI_TRY(read_first_set(&bitangents, reader, &binormal_layer, reader->temporary));
    return swvi_build_tangents(reader->file->build, reader->mesh, directions, bitangents);
}

/* Each polygon takes the low 32 bits of its first corner's value. */
static swv_status read_per_polygon(const uint32_t **out, const layer *self, uint32_t no_value)
{
    const swv_scene_mesh *mesh = self->reader->mesh;
    const int64_t *values = self->values.items;
    int32_t *indices = NULL;
    SWVI_TRY(resolve(&indices, self, self->reader->temporary));
    uint32_t *items = SWVI_ARENA_NEW(self->reader->kept, uint32_t, mesh->polygon_count);
    if (!items)
        return SWV_ERR_MEMORY;
    for (size_t p = 0; p < mesh->polygon_count; p++) {
        const int32_t index = indices[mesh->polygon_starts[p]];
        items[p] = index >= 0 ? (uint32_t)values[index] : no_value;
    }
    *out = items;
    return SWV_OK;
}

static swv_status read_smoothing(const fbx_mesh_reader *reader)
{
    swv_scene_mesh *mesh = reader->mesh;
    layer self;
    SWVI_TRY(open_layer(&self, reader, &smoothing_layer, first_element(reader, &smoothing_layer),
                        reader->temporary));
    if (self.layout.mapping == SWV_MAPPING_NONE)
        return SWV_OK;
    if (self.layout.mapping == SWV_MAPPING_BY_POLYGON ||
        self.layout.mapping == SWV_MAPPING_ALL_SAME)
        return read_per_polygon(&mesh->polygon_smoothing, &self, 0);

    const int64_t *values = self.values.items;
    int32_t *indices = NULL;
    SWVI_TRY(resolve(&indices, &self, reader->temporary));
    bool *smooth = SWVI_ARENA_NEW(reader->kept, bool, mesh->corner_count);
    if (!smooth)
        return SWV_ERR_MEMORY;
    for (size_t c = 0; c < mesh->corner_count; c++)
        smooth[c] = indices[c] >= 0 && values[indices[c]] != 0;
    mesh->edge_smoothing = smooth;
    return SWV_OK;
}

static swv_status read_materials(const fbx_mesh_reader *reader)
{
    layer self;
    SWVI_TRY(open_layer(&self, reader, &material_layer, first_element(reader, &material_layer),
                        reader->temporary));
    const int64_t *values = self.values.items;
    if (self.layout.mapping == SWV_MAPPING_NONE ||
        (self.layout.mapping == SWV_MAPPING_ALL_SAME && values[0] == 0))
        return SWV_OK;
    return read_per_polygon(&reader->mesh->polygon_materials, &self, UINT32_MAX);
}

swv_status swvi_fbx_read_layers(const fbx_mesh_reader *reader)
{
    swv_scene_mesh *mesh = reader->mesh;
    if (mesh->corner_count == 0)
        return SWV_OK;
    SWVI_TRY(read_first_set(&mesh->normals, reader, &normal_layer, reader->kept));
    SWVI_TRY(read_tangents(reader));
    SWVI_TRY(read_sets(&mesh->uv_sets, &mesh->uv_set_count, reader, &uv_layer));
    /* In 6100 the UVs of a texture that is no colour have a layer of their own. */
    static const char *const others[] = {"LayerElementEmissiveUV", "LayerElementNormalMapUV",
                                         "LayerElementTransparentUV"};
    for (size_t i = 0; mesh->uv_set_count == 0 && !fbx_is_7x00(reader->file) &&
                       i < sizeof others / sizeof *others;
         i++)
        SWVI_TRY(
            read_sets(&mesh->uv_sets, &mesh->uv_set_count, reader,
                      &(layer_kind){others[i], uv_layer.values, uv_layer.indices, uv_layer.width}));
    SWVI_TRY(read_sets(&mesh->color_sets, &mesh->color_set_count, reader, &color_layer));
    SWVI_TRY(read_smoothing(reader));
    return read_materials(reader);
}

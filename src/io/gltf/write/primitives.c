/* A mesh from the source keeps its primitives, and each accessor whose numbers have not changed. */
#include <math.h>
#include <stdio.h>

#include <swivel/vec3.h>

#include "io/gltf/document/accessor.h"
#include "io/gltf/write/accessor.h"
#include "io/gltf/write/carry.h"
#include "io/gltf/write/mending.h"
#include "io/gltf/write/mesh.h"
#include "math/vector/packed.h"

typedef struct primitive_writer {
    gltf_meshes *meshes;
    swvi_json *json;
    swvi_arena scratch;
    const swv_scene_mesh *mesh;
    const swvi_joint_map *skin;
    uint32_t marks;         /* 0 for a primitive with no points */
    const gltf_run *run;    /* NULL for one of those */
    bool unpacks;           /* it leaves Draco behind */
    bool has_bright_colors; /* beyond 0 to 1, somewhere in the mesh */
    bool reweighs;          /* its joints and weights are written from the scene */
} primitive_writer;

/* The primitive's own run of an attribute, or NULL. */
static const double *values_of(const primitive_writer *self, size_t which)
{
    const swv_mesh_attribute *directions =
        which == SWVI_NORMAL ? self->mesh->normals : self->mesh->tangents;
    const size_t first = which == SWVI_NORMAL ? self->run->first_normal : self->run->first_tangent;
    if (which == SWVI_POSITION)
        return (const double *)(self->mesh->points + self->run->first_point);
    return first != GLTF_NONE ? directions->values + first * directions->width : NULL;
}

static size_t count_below(const swv_morph_shape *shape, size_t point)
{
    size_t low = 0, high = shape->count;
    while (shape->points && low < high) {
        const size_t middle = low + (high - low) / 2;
        if (shape->points[middle] < point)
            low = middle + 1;
        else
            high = middle;
    }
    return shape->points ? low : point;
}

/* Writes an attribute or, given a shape, its deltas. A direction gets unit length, and its deltas
 * keep their proportion to it. An accessor with no buffer view stays sparse. */
static swv_status write_numbers(uint32_t *id, primitive_writer *self, gltf_value reference,
                                size_t which, const swv_morph_shape *shape)
{
    gltf_out *out = self->meshes->out;
    const gltf_run *run = self->run;
    const double *bases = values_of(self, which);
    const size_t base_width = which == SWVI_TANGENT ? 4 : 3, width = shape ? 3 : base_width;
    const size_t first = shape ? count_below(shape, run->first_point) : 0;
    const size_t count =
        shape ? count_below(shape, run->first_point + run->point_count) - first : run->point_count;
    const double *given = shape ? (const double *)(swvi_shape_deltas(shape, which) + first) : bases;
    const gltf_value source = swvi_gltf_source_item(
        out, GLTF_OUT_ACCESSORS, swvi_gltf_source_index(out, GLTF_OUT_ACCESSORS, reference));
    const bool is_sparse = (shape || which == SWVI_POSITION) &&
                           !swvi_gltf_member(source, "bufferView").json && !self->unpacks;
    double *values = swvi_arena_allocate(&self->scratch, count, width * sizeof *values);
    uint32_t *items = SWVI_ARENA_NEW(&self->scratch, uint32_t, count);
    if (!values || !items)
        return SWV_ERR_MEMORY;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t vertex =
            shape && shape->points ? shape->points[first + i] - run->first_point : i;
        const double length =
            which == SWVI_POSITION ? 1 : swv_vec3_length_d(vec3_at(bases + vertex * base_width));
        bool is_zero = true;
        for (size_t k = 0; k < width; k++) {
            values[kept * width + k] = given[i * width + k] / (k < 3 && length > 0 ? length : 1);
            is_zero &= given[i * width + k] == 0;
        }
        if (!shape && which != SWVI_POSITION && length == 0)
            values[kept * width + (which == SWVI_NORMAL ? 2 : 0)] = 1;
        if (width == 4)
            values[kept * width + 3] = given[i * width + 3] < 0 ? -1 : 1;
        items[kept] = (uint32_t)vertex;
        kept += !is_sparse || !is_zero;
    }
    const gltf_out_floats floats = {shape ? "morphs" : "mesh",
                                    values,
                                    width,
                                    run->point_count,
                                    GLTF_OUT_VERTICES,
                                    .with_bounds = which == SWVI_POSITION,
                                    .sparse_items =
                                        is_sparse || count < run->point_count ? items : NULL,
                                    .sparse_count = kept,
                                    .replaces = reference};
    return swvi_gltf_out_floats(id, out, &floats);
}

static swv_status write_joints(uint32_t *id, primitive_writer *self, gltf_value reference)
{
    gltf_accessor accessor;
    double *numbers = NULL;
    SWVI_TRY(swvi_gltf_accessor(&accessor, self->meshes->out->source, reference, GLTF_VEC4));
    SWVI_TRY(swvi_gltf_accessor_reals(&numbers, &self->scratch, &accessor));
    uint32_t *joints = swvi_arena_allocate(&self->scratch, accessor.count, 4 * sizeof *joints);
    if (!joints)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < 4 * accessor.count; i++)
        joints[i] = numbers[i] >= 0 && numbers[i] < (double)self->skin->source_count
                        ? self->skin->joints[(size_t)numbers[i]]
                        : 0;
    return swvi_gltf_out_integers(id, self->meshes->out, joints, accessor.count, GLTF_OUT_VERTICES,
                                  reference);
}

static bool is_sloppy(const primitive_writer *self, gltf_value reference, size_t which)
{
    const double *values = values_of(self, which);
    const size_t count = self->run->point_count;
    if (which == SWVI_POSITION)
        return swvi_gltf_has_wrong_bounds(self->meshes->out, reference, values, 3, count);
    for (size_t i = 0; which == SWVI_TANGENT && i < count; i++)
        if (fabs(values[4 * i + 3]) != 1)
            return true;
    return swvi_gltf_has_long_vectors(values, which == SWVI_TANGENT ? 4 : 3, 3, count);
}

/* An accessor is looked at once. Draco's bounds are those from before it rounded the points. */
static bool is_rewritten(const primitive_writer *self, gltf_value reference, size_t index,
                         size_t which, const swv_morph_shape *shape)
{
    uint8_t *verdict = &self->meshes->verdicts[index];
    if (which == SWVI_MOVED_COUNT || !self->run || !values_of(self, which) ||
        (shape && !swvi_shape_deltas(shape, which)))
        return false;
    if (self->marks & (which == SWVI_POSITION ? SWVI_CHANGED : SWVI_TURNED))
        return true;
    if (shape || self->meshes->out->source->file.accessors[index].size > 0)
        return !shape && self->unpacks;
    if (*verdict == 0)
        *verdict = 1 + is_sloppy(self, reference, which);
    return *verdict > 1 || self->meshes->kept->flaws[index] == GLTF_NOT_FINITE;
}

/* Primitives may share their arrays, which are then worked on once. */
static swv_status write_member(uint32_t *id, primitive_writer *self, swvi_text key,
                               gltf_value reference, const swv_morph_shape *shape)
{
    gltf_out *out = self->meshes->out;
    size_t which = 0;
    while (which < SWVI_MOVED_COUNT && !swvi_text_is(key, swvi_gltf_moved_name(which)))
        which++;
    const size_t index = swvi_gltf_source_index(out, GLTF_OUT_ACCESSORS, reference);
    const bool is_of_skin =
        !shape && (swvi_text_starts_with(key, "JOINTS_") || swvi_text_starts_with(key, "WEIGHTS_"));
    if (index == GLTF_NONE || (is_of_skin && self->reweighs) ||
        (key.size > 0 && which != SWVI_POSITION &&
         self->meshes->kept->flaws[index] == GLTF_UNREADABLE))
        return SWV_OK;
    const bool maps_joints = self->skin && self->run && is_of_skin && *key.data == 'J';
    const bool moves = self->run && is_rewritten(self, reference, index, which, shape);
    const bool is_tint = !shape && swvi_text_is(key, "COLOR_0");
    if (!moves && (self->meshes->kept->flaws[index] == GLTF_NOT_FINITE ||
                   (is_tint && self->has_bright_colors)))
        return swvi_gltf_out_finite(id, out, reference, is_tint);
    if (!maps_joints && !moves) {
        out->is_unpacked[index] |= self->unpacks;
        *id = swvi_gltf_keep_accessor(out, reference);
        return SWV_OK;
    }
    const uintptr_t recipe[] = {index,
                                moves ? (uintptr_t)values_of(self, which) : (uintptr_t)self->skin,
                                shape ? (uintptr_t)swvi_shape_deltas(shape, which) : 0};
    bool is_new = false;
    uint32_t *known = swvi_catalog_enter(&is_new, &self->meshes->arrays, recipe, sizeof recipe);
    if (!known)
        return SWV_ERR_MEMORY;
    if (is_new)
        SWVI_TRY(moves ? write_numbers(known, self, reference, which, shape)
                       : write_joints(known, self, reference));
    swvi_arena_release(&self->scratch);
    *id = *known;
    return SWV_OK;
}

static swv_mesh_weights weights_of(const primitive_writer *self)
{
    swv_mesh_weights weights = *self->mesh->weights;
    weights.starts += self->run->first_point;
    return weights;
}

static swv_status write_influences(primitive_writer *self)
{
    gltf_out *out = self->meshes->out;
    const size_t count = self->run->point_count;
    const swv_mesh_weights weights = weights_of(self);
    const swv_scene_mesh mesh = {.point_count = count, .weights = &weights};
    const swvi_drawable drawable = {&mesh, &self->scratch, .count = count,
                                    .starts = SWVI_ARENA_NEW(&self->scratch, uint32_t, count + 1)};
    swvi_joint_map same;
    swvi_influences influences;
    SWVI_TRY(drawable.starts ? swvi_identity_joints(&same, &self->scratch, &mesh) : SWV_ERR_MEMORY);
    for (uint32_t point = 0; point <= count; point++)
        drawable.starts[point] = point;
    SWVI_TRY(swvi_drawable_influences(&influences, &drawable, self->skin ? self->skin : &same));
    for (size_t set = 0; set < influences.set_count; set++) {
        const gltf_out_floats floats = {"mesh", influences.weights + 4 * count * set, 4, count,
                                        .target = GLTF_OUT_VERTICES};
        uint32_t ids[2];
        SWVI_TRY(swvi_gltf_out_integers(&ids[0], out, influences.joints + 4 * count * set, count,
                                        GLTF_OUT_VERTICES, (gltf_value){0}));
        SWVI_TRY(swvi_gltf_out_floats(&ids[1], out, &floats));
        for (size_t i = 0; i < 2; i++) {
            char key[sizeof "WEIGHTS_18446744073709551615"];
            (void)snprintf(key, sizeof key, "%s_%zu", i == 0 ? "JOINTS" : "WEIGHTS", set);
            swvi_gltf_out_refer(self->json, key, GLTF_OUT_ACCESSORS, ids[i]);
        }
    }
    return SWV_OK;
}

static swv_status write_attributes(primitive_writer *self, const char *name, gltf_value attributes,
                                   const swv_morph_shape *shape)
{
    swvi_json_begin_object(self->json, name);
    for (size_t i = 0; i < swvi_gltf_length(attributes, GLTF_OBJECT); i++) {
        swvi_text key;
        const gltf_value reference = swvi_gltf_member_at(&key, attributes, i);
        uint32_t id = GLTF_OUT_NONE;
        SWVI_TRY(write_member(&id, self, key, reference, shape));
        if (id != GLTF_OUT_NONE)
            swvi_gltf_copy_key(self->json, reference);
        swvi_gltf_out_refer(self->json, NULL, GLTF_OUT_ACCESSORS, id);
    }
    if (name && self->reweighs)
        SWVI_TRY(write_influences(self));
    swvi_json_end_object(self->json);
    return SWV_OK;
}

/* Strips, loops and fans become lists. A strip cannot be reversed without adding a triangle, and
 * few engines can restart one. */
static swv_status write_as_list(uint32_t *id, primitive_writer *self, gltf_value reference)
{
    const gltf_run *run = self->run;
    uint32_t *indices = SWVI_ARENA_NEW(&self->scratch, uint32_t, run->corner_count);
    if (!indices)
        return SWV_ERR_MEMORY;
    for (size_t c = 0; c < run->corner_count; c++)
        indices[c] = self->mesh->corner_points[run->first_corner + c] - (uint32_t)run->first_point;
    return swvi_gltf_out_integers(id, self->meshes->out, indices, run->corner_count,
                                  GLTF_OUT_INDICES, reference);
}

static bool needs_new_weights(const primitive_writer *self, gltf_value attributes)
{
    const size_t index = swvi_gltf_source_index(self->meshes->out, GLTF_OUT_ACCESSORS,
                                                swvi_gltf_member(attributes, "WEIGHTS_0"));
    if (!self->run || !self->mesh->weights || index == GLTF_NONE)
        return false;
    const swv_mesh_weights weights = weights_of(self);
    const bool is_packed =
        self->meshes->out->source->file.accessors[index].size > 0 && !self->marks && !self->skin;
    return (self->marks & SWVI_REWEIGHED) ||
           (!is_packed && swvi_gltf_has_sloppy_weights(&weights, self->run->point_count));
}

/* A variant's material goes by its index, so it has the scale of the first mesh that names it. */
static swv_status write_material(const primitive_writer *self, gltf_value source)
{
    const gltf_value variants =
        swvi_gltf_member(swvi_gltf_extension_of(source, "KHR_materials_variants"), "mappings");
    const double scale = self->mesh ? ((const swvi_mesh *)self->mesh)->scale : 1;
    for (size_t i = 0; i <= swvi_gltf_length(variants, GLTF_ARRAY); i++) {
        const gltf_value reference =
            swvi_gltf_member(i > 0 ? swvi_gltf_item(variants, i - 1) : source, "material");
        const size_t index =
            swvi_gltf_source_index(self->meshes->out, GLTF_OUT_MATERIALS, reference);
        uint32_t id = GLTF_OUT_NONE;
        if (index != GLTF_NONE && (i == 0 || self->meshes->looks.scales[index] == 0))
            SWVI_TRY(swvi_gltf_carry_material(&id, &self->meshes->looks, index, scale));
        if (i == 0)
            swvi_gltf_out_refer(self->json, "material", GLTF_OUT_MATERIALS, id);
    }
    return SWV_OK;
}

/* Draco's copy of the vertices would disagree with changed ones. */
static swv_status write_primitive(primitive_writer *self, gltf_value source)
{
    swvi_json *json = self->json;
    gltf_out *out = self->meshes->out;
    const gltf_value targets = swvi_gltf_member(source, "targets"),
                     indices = swvi_gltf_member(source, "indices"),
                     attributes = swvi_gltf_member(source, "attributes");
    const double mode = swvi_gltf_number_or(swvi_gltf_member(source, "mode"), GLTF_MODE_TRIANGLES);
    const bool lists =
        self->run && self->run->corner_count > 0 &&
        (self->run->restarts || ((self->marks & SWVI_MIRRORED) && mode >= GLTF_MODE_TRIANGLES));
    const bool has_draco = swvi_gltf_extension_of(source, GLTF_DRACO).json;
    uint32_t id = GLTF_OUT_NONE;
    self->reweighs = needs_new_weights(self, attributes);
    self->unpacks = has_draco && (self->marks || self->skin || self->reweighs);
    swvi_json_begin_object(json, NULL);
    GLTF_CARRY_BUT(json, source, "attributes", "targets", "indices", "material",
                   lists ? "mode" : NULL, self->unpacks ? "extensions" : NULL);
    SWVI_TRY(write_attributes(self, "attributes", attributes, NULL));
    if (lists)
        swvi_json_integer(json, "mode",
                          mode >= GLTF_MODE_TRIANGLES ? GLTF_MODE_TRIANGLES
                                                      : mode > GLTF_MODE_POINTS);
    SWVI_TRY(lists ? write_as_list(&id, self, indices)
                   : write_member(&id, self, swvi_text_of(""), indices, NULL));
    swvi_gltf_out_refer(json, "indices", GLTF_OUT_ACCESSORS, id);
    SWVI_TRY(write_material(self, source));
    if (self->unpacks) {
        swvi_json_begin_object(json, "extensions");
        GLTF_CARRY_BUT(json, swvi_gltf_member(source, "extensions"), GLTF_DRACO);
        swvi_json_end_object(json);
        GLTF_OUT_NOTE(out, SWV_CONVERT_CHANGED,
                      "mesh \"%.*s\": it has changed, so it is written without " GLTF_DRACO,
                      SWVI_SHOW_STRING(self->mesh->name));
    } else if (has_draco) {
        swvi_gltf_out_use(out, GLTF_DRACO);
    }
    if (swvi_gltf_length(targets, GLTF_ARRAY) > 0) {
        swvi_json_begin_array(json, "targets");
        for (size_t t = 0; t < swvi_gltf_length(targets, GLTF_ARRAY); t++)
            SWVI_TRY(write_attributes(self, NULL, swvi_gltf_item(targets, t),
                                      self->run ? self->mesh->morphs[t]->shapes[0] : NULL));
        swvi_json_end_array(json);
    }
    swvi_json_end_object(json);
    return SWV_OK;
}

swv_status swvi_gltf_carry_mesh(uint32_t *id, gltf_meshes *meshes, size_t index,
                                const swv_scene_mesh *mesh, const swvi_joint_map *skin)
{
    gltf_out *out = meshes->out;
    const gltf_value source = swvi_gltf_source_item(out, GLTF_OUT_MESHES, index);
    const gltf_value primitives = swvi_gltf_member(source, "primitives");
    const gltf_runs runs = meshes->kept->runs[index];
    *id = swvi_gltf_out_claim(out, GLTF_OUT_MESHES, index);
    primitive_writer self = {meshes,
                             swvi_gltf_out_open(out, GLTF_OUT_MESHES, *id),
                             {.heap = out->arena.heap},
                             mesh,
                             .skin = skin,
                             .has_bright_colors = mesh && swvi_gltf_has_bright_colors(mesh)};
    swv_status status = SWV_OK;
    GLTF_CARRY_BUT(self.json, source, "primitives");
    swvi_json_begin_array(self.json, "primitives");
    for (size_t p = 0, next = 0; status == SWV_OK && p < swvi_gltf_length(primitives, GLTF_ARRAY);
         p++) {
        const bool has_run = mesh && next < runs.count && runs.items[next].primitive == p;
        self.run = has_run ? &runs.items[next++] : NULL;
        self.marks = has_run ? swvi_mesh_origin(mesh).marks : 0;
        status = write_primitive(&self, swvi_gltf_item(primitives, p));
        swvi_arena_release(&self.scratch);
    }
    swvi_json_end_array(self.json);
    swvi_gltf_out_close(out, GLTF_OUT_MESHES);
    return status;
}

/* Takes a mesh to another space: its vertices, morph targets and winding. */
#include <swivel/bake.h>
#include <swivel/mat4.h>
#include <swivel/winding.h>

#include "io/gltf/read/mesh_reader.h"
#include "io/gltf/write/rewrite_parts.h"

typedef enum attribute { POSITION, NORMAL, TANGENT, ATTRIBUTE_COUNT } attribute;

static const char *const names[ATTRIBUTE_COUNT] = {"POSITION", "NORMAL", "TANGENT"};
static const char *const delta_names[ATTRIBUTE_COUNT] = {"offsets", "normal deltas",
                                                         "tangent deltas"};

typedef struct primitive_edit {
    gltf_rewrite *rewrite;
    const gltf_space *space;
    gltf_value source;
    json_t *out;
    gltf_accessor attributes[ATTRIBUTE_COUNT]; /* object is absent for one that it lacks */
    double *decoded[ATTRIBUTE_COUNT];          /* once a sparse target needs them */
    swvi_arena arena;
} primitive_edit;

/* Moves one attribute's values in place, with one target's deltas. Either may be NULL. */
static swv_status bake(attribute which, double *values, double *deltas, size_t count,
                       const swv_mat4_d *matrix)
{
    swv_morph_target_d target = {.position_deltas_stride = sizeof(swv_vec3_d),
                                 .normal_deltas_stride = sizeof(swv_vec3_d),
                                 .tangent_deltas_stride = sizeof(swv_vec3_d),
                                 .count = count};
    swv_bake_mesh_d mesh = {.struct_size = sizeof mesh,
                            .vertices = {.positions_stride = sizeof(swv_vec3_d),
                                         .normals_stride = sizeof(swv_vec3_d),
                                         .tangents_stride = sizeof(swv_tangent_d)},
                            .vertex_count = count,
                            .targets = &target,
                            .target_count = deltas ? 1 : 0};
    if (which == POSITION) {
        mesh.vertices.positions = (swv_vec3_d *)values;
        target.position_deltas = (swv_vec3_d *)deltas;
    } else if (which == NORMAL) {
        mesh.vertices.normals = (swv_vec3_d *)values;
        target.normal_deltas = (swv_vec3_d *)deltas;
    } else {
        mesh.vertices.tangents = (swv_tangent_d *)values;
        target.tangent_deltas = (swv_vec3_d *)deltas;
    }
    return swv_bake_mesh_transform_d(&mesh, matrix);
}

/* A change of unit alone leaves directions as they are. */
static bool stays(attribute which, const gltf_space *space)
{
    const double *m = space->matrix.m;
    return which != POSITION && m[0] > 0 && m[5] == m[0] && m[10] == m[0] && m[1] == 0 &&
           m[2] == 0 && m[4] == 0 && m[6] == 0 && m[8] == 0 && m[9] == 0;
}

static swv_status move_attribute(primitive_edit *edit, attribute which)
{
    gltf_rewrite *rewrite = edit->rewrite;
    gltf_accessor *accessor = &edit->attributes[which];
    const gltf_value reference =
        swvi_gltf_member(swvi_gltf_member(edit->source, "attributes"), names[which]);
    if (!reference.json || stays(which, edit->space))
        return SWV_OK;
    SWVI_TRY(swvi_gltf_accessor(accessor, &rewrite->document, reference,
                                which == TANGENT ? GLTF_VEC4 : GLTF_VEC3));
    json_t *holder = json_object_get(edit->out, "attributes");
    const gltf_recipe recipe =
        swvi_rewrite_recipe(names[which], accessor->index, edit->space->id, 0);
    json_t *made = swvi_rewrite_made(rewrite, &recipe);
    if (made)
        return swvi_rewrite_set(holder, names[which], json_incref(made));
    double *values = NULL;
    SWVI_TRY(swvi_gltf_accessor_reals(&values, &rewrite->temporary, accessor));
    SWVI_TRY(bake(which, values, NULL, accessor->count, &edit->space->matrix));
    return swvi_rewrite_add_floats(
        holder, names[which], rewrite, &recipe,
        (gltf_new_floats){accessor, values, GLTF_VERTEX_TARGET, which == POSITION, NULL});
}

/* glTF demands it, but a reader can do without. */
static bool rises(const gltf_changes *changes)
{
    for (size_t i = 1; i < changes->count; i++)
        if (changes->elements[i] <= changes->elements[i - 1])
            return false;
    return true;
}

/* The directions that deltas are added to: of the changed elements or, for NULL, of all. */
static swv_status read_bases(double **out, primitive_edit *edit, attribute which,
                             const gltf_changes *changes)
{
    const gltf_accessor *base = &edit->attributes[which];
    swvi_arena *temporary = &edit->rewrite->temporary;
    if (!changes)
        return swvi_gltf_accessor_reals(out, temporary, base);
    if (!edit->decoded[which])
        SWVI_TRY(swvi_gltf_accessor_reals(&edit->decoded[which], &edit->arena, base));
    const double *all = edit->decoded[which];
    const size_t width = base->width;
    *out = swvi_arena_allocate(temporary, changes->count, width * sizeof **out);
    if (!all || !*out)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < changes->count; i++)
        memcpy(*out + width * i, all + width * changes->elements[i], width * sizeof **out);
    return SWV_OK;
}

/* Deltas with nothing to add to are ignored by every reader, and are left alone. */
static swv_status move_deltas(json_t *holder, primitive_edit *edit, gltf_value target,
                              attribute which)
{
    gltf_rewrite *rewrite = edit->rewrite;
    const gltf_accessor *base = &edit->attributes[which];
    const gltf_value reference = swvi_gltf_member(target, names[which]);
    if (!reference.json || !base->object.json)
        return SWV_OK;
    gltf_accessor accessor;
    SWVI_TRY(swvi_gltf_accessor(&accessor, &rewrite->document, reference, GLTF_VEC3));
    SWVI_TRY(swvi_gltf_accessor_expect(&accessor, base->count, "vertex"));
    const gltf_recipe recipe = swvi_rewrite_recipe(
        delta_names[which], accessor.index, edit->space->id, which == POSITION ? 0 : base->index);
    json_t *made = swvi_rewrite_made(rewrite, &recipe);
    if (made)
        return swvi_rewrite_set(holder, names[which], json_incref(made));
    gltf_changes found = {0};
    SWVI_TRY(swvi_gltf_accessor_changes(&found, &rewrite->temporary, &accessor, SIZE_MAX));
    const gltf_changes *changes = found.values && rises(&found) ? &found : NULL;
    double *values = NULL, *deltas = found.values;
    if (which != POSITION)
        SWVI_TRY(read_bases(&values, edit, which, changes));
    if (!changes)
        SWVI_TRY(swvi_gltf_accessor_reals(&deltas, &rewrite->temporary, &accessor));
    SWVI_TRY(bake(which, values, deltas, changes ? changes->count : accessor.count,
                  &edit->space->matrix));
    return swvi_rewrite_add_floats(
        holder, names[which], rewrite, &recipe,
        (gltf_new_floats){&accessor, deltas, GLTF_VERTEX_TARGET, which == POSITION, changes});
}

/* Strips and fans become lists: a strip cannot be reversed without adding a triangle. */
static swv_status flip_winding(const primitive_edit *edit)
{
    enum { TRIANGLE_LIST = 4 };
    gltf_rewrite *rewrite = edit->rewrite;
    const size_t vertex_count = edit->attributes[POSITION].count;
    size_t mode = TRIANGLE_LIST, indices = GLTF_NONE, count = 0;
    SWVI_TRY(swvi_gltf_size(&mode, swvi_gltf_member(edit->source, "mode")));
    SWVI_TRY(swvi_gltf_reference(&indices, &rewrite->document, GLTF_ACCESSORS,
                                 swvi_gltf_member(edit->source, "indices")));
    const gltf_recipe recipe =
        swvi_rewrite_recipe("indices", indices, mode, indices == GLTF_NONE ? vertex_count : 0);
    json_t *made = swvi_rewrite_made(rewrite, &recipe);
    if (made) {
        SWVI_TRY(swvi_rewrite_set(edit->out, "indices", json_incref(made)));
    } else {
        uint32_t *corners = NULL;
        SWVI_TRY(swvi_gltf_list_triangles(&corners, &count, &rewrite->document, &rewrite->temporary,
                                          edit->source, vertex_count));
        if (count == 0)
            return SWV_OK;
        SWVI_TRY(swv_winding_flip(corners, sizeof *corners, NULL, count));
        SWVI_TRY(
            swvi_rewrite_add_indices(edit->out, rewrite, &recipe, indices, corners, 3 * count));
    }
    return mode == TRIANGLE_LIST ? SWV_OK : swvi_rewrite_set_size(edit->out, "mode", TRIANGLE_LIST);
}

/* Where Draco is optional, its copy of the vertices would now disagree with the plain one. */
static void drop_compressed_copy(const primitive_edit *edit, gltf_value mesh)
{
    json_t *extensions = json_object_get(edit->out, "extensions");
    if (json_object_del(extensions, "KHR_draco_mesh_compression") == 0)
        swvi_plan_note(edit->rewrite->plan, SWV_CONVERT_LEFT_OUT, -1,
                       "meshes[%zu]: its KHR_draco_mesh_compression copy is left out", mesh.index);
}

static swv_status move_primitive(primitive_edit *edit)
{
    SWVI_TRY(swvi_gltf_check_extensions(&edit->rewrite->document, edit->source));
    for (attribute which = POSITION; which < ATTRIBUTE_COUNT; which++)
        SWVI_TRY(move_attribute(edit, which));
    const gltf_value targets = swvi_gltf_member(edit->source, "targets");
    for (size_t i = 0; i < json_array_size(targets.json); i++) {
        json_t *holder = json_array_get(json_object_get(edit->out, "targets"), i);
        for (attribute which = POSITION; which < ATTRIBUTE_COUNT; which++)
            SWVI_TRY(move_deltas(holder, edit, swvi_gltf_item(targets, i), which));
    }
    const bool flips =
        edit->attributes[POSITION].object.json && swv_bake_flips_winding_d(&edit->space->matrix);
    return flips ? flip_winding(edit) : SWV_OK;
}

swv_status swvi_rewrite_mesh(json_t *out, const gltf_shared *list, gltf_value source,
                             const gltf_space *space)
{
    const gltf_value primitives = swvi_gltf_member(source, "primitives");
    for (size_t i = 0; !space->is_identity && i < json_array_size(primitives.json); i++) {
        primitive_edit edit = {.rewrite = list->rewrite,
                               .space = space,
                               .source = swvi_gltf_item(primitives, i),
                               .out = json_array_get(json_object_get(out, "primitives"), i),
                               .arena = {.heap = list->rewrite->arena->heap}};
        const swv_status status = move_primitive(&edit);
        swvi_arena_release(&edit.arena);
        SWVI_TRY(status);
        drop_compressed_copy(&edit, source);
    }
    return SWV_OK;
}

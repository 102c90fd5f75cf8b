#include "scene/build/mesh_transform.h"

#include <float.h>

#include <swivel/bake.h>
#include <swivel/compare.h>
#include <swivel/mat3.h>
#include <swivel/winding.h>

#include "math/in_double.h"
#include "math/matrix/axes.h"
#include "mesh/box.h"
#include "scene/build/mesh.h"

typedef struct matrices {
    swv_mat4_d points, offsets, normals, tangents;
} matrices;

/* So that a rotation, at any scale, leaves unit vectors at that length. */
static swv_mat4_d without_scale(swv_mat4_d linear)
{
    const double longest = longest_axis(&linear);
    for (size_t i = 0; longest > 0 && i < 12; i++)
        linear.m[i] /= longest;
    return linear;
}

static matrices matrices_of(const swv_mat4_d *affine)
{
    const swv_vec3_d zero = {0, 0, 0};
    const swv_mat3_d normals = swv_mat4_normal_matrix_d(affine);
    const swv_mat4_d linear = with_translation(*affine, zero);
    return (matrices){*affine, linear, without_scale(swv_mat4_from_mat3_d(&normals, zero)),
                      without_scale(linear)};
}

/* Items are 3 or 4 numbers wide. A fourth is a tangent's sign. */
static swv_status move_numbers(const double **numbers, swvi_mesh_mover *mover, size_t count,
                               size_t width, const swv_mat4_d *matrix)
{
    if (!*numbers || count == 0 || is_identity(matrix))
        return SWV_OK;
    const struct {
        uint64_t numbers, count;
        swv_mat4_d matrix;
    } key = {(uintptr_t)*numbers, count, *matrix};
    bool is_new = false;
    mover->made.value_size = sizeof(double *);
    double **made = (double **)swvi_catalog_enter(&is_new, &mover->made, &key, sizeof key);
    if (made && is_new)
        *made = SWVI_ARENA_NEW(mover->arena, double, count *width);
    if (!made || !*made)
        return SWV_ERR_MEMORY;
    const double *from = *numbers, sign = swv_bake_flips_winding_d(matrix) ? -1 : 1;
    *numbers = *made;
    if (!is_new)
        return SWV_OK;
    const size_t stride = width * sizeof(double);
    swv_mat4_transform_points_n_d((swv_vec3_d *)*made, stride, (const swv_vec3_d *)from, stride,
                                  count, matrix);
    for (size_t i = 0; width == 4 && i < count; i++)
        (*made)[4 * i + 3] = sign * from[4 * i + 3];
    return reals_are_finite(*made, count * width) ? SWV_OK : SWV_ERR_NOT_FINITE;
}

static swv_status move_vectors(const swv_vec3_d **vectors, swvi_mesh_mover *mover, size_t count,
                               const swv_mat4_d *matrix)
{
    const double *numbers = (const double *)*vectors;
    SWVI_TRY(move_numbers(&numbers, mover, count, 3, matrix));
    *vectors = (const swv_vec3_d *)numbers;
    return SWV_OK;
}

static swv_status move_attribute(const swv_mesh_attribute **attribute, swvi_mesh_mover *mover,
                                 const swv_mat4_d *matrix)
{
    if (!*attribute)
        return SWV_OK;
    swv_mesh_attribute *copy = SWVI_ARENA_COPY(mover->arena, swv_mesh_attribute, *attribute, 1);
    *attribute = copy;
    return copy ? move_numbers(&copy->values, mover, copy->value_count, copy->width, matrix)
                : SWV_ERR_MEMORY;
}

static swv_status move_morph(swv_mesh_morph *morph, swvi_mesh_mover *mover, const matrices *by)
{
    swv_morph_shape *shapes = SWVI_ARENA_NEW(mover->arena, swv_morph_shape, morph->shape_count);
    const swv_morph_shape **list =
        SWVI_ARENA_NEW(mover->arena, const swv_morph_shape *, morph->shape_count);
    if (!shapes || !list)
        return SWV_ERR_MEMORY;
    for (size_t s = 0; s < morph->shape_count; s++) {
        swv_morph_shape *shape = &shapes[s];
        *shape = *morph->shapes[s];
        list[s] = shape;
        SWVI_TRY(move_vectors(&shape->position_deltas, mover, shape->count, &by->offsets));
        SWVI_TRY(move_vectors(&shape->normal_deltas, mover, shape->count, &by->normals));
        SWVI_TRY(move_vectors(&shape->tangent_deltas, mover, shape->count, &by->tangents));
    }
    morph->shapes = list;
    return SWV_OK;
}

static swv_status move_morphs(swv_scene_mesh *mesh, swvi_mesh_mover *mover, const matrices *by)
{
    swv_mesh_morph *morphs = SWVI_ARENA_NEW(mover->arena, swv_mesh_morph, mesh->morph_count);
    const swv_mesh_morph **list =
        SWVI_ARENA_NEW(mover->arena, const swv_mesh_morph *, mesh->morph_count);
    if (!morphs || !list)
        return SWV_ERR_MEMORY;
    for (size_t m = 0; m < mesh->morph_count; m++) {
        morphs[m] = *mesh->morphs[m];
        list[m] = &morphs[m];
        SWVI_TRY(move_morph(&morphs[m], mover, by));
    }
    mesh->morphs = list;
    return SWV_OK;
}

/* Each new corner takes the place of an old one. That pairing is its own inverse. */
typedef struct reversal {
    swvi_arena *arena;
    const swv_scene_mesh *old;
    swv_scene_mesh *mesh;
    const uint32_t *partners;
} reversal;

static const uint32_t *reorder(const reversal *self, const uint32_t *by_corner)
{
    uint32_t *copy = SWVI_ARENA_NEW(self->arena, uint32_t, self->old->corner_count);
    for (size_t c = 0; copy && c < self->old->corner_count; c++)
        copy[c] = by_corner[self->partners[c]];
    return copy;
}

static bool reverse_attribute(const swv_mesh_attribute **attribute, const reversal *self)
{
    if (!*attribute)
        return true;
    swv_mesh_attribute *copy = SWVI_ARENA_COPY(self->arena, swv_mesh_attribute, *attribute, 1);
    if (copy)
        copy->indices = copy->indices == self->old->corner_points ? self->mesh->corner_points
                                                                  : reorder(self, copy->indices);
    *attribute = copy;
    return copy && copy->indices;
}

static bool reverse_sets(const swv_mesh_attribute *const **sets, size_t count, const reversal *self)
{
    const swv_mesh_attribute **copy =
        SWVI_ARENA_COPY(self->arena, const swv_mesh_attribute *, *sets, count);
    *sets = copy;
    for (size_t i = 0; copy && i < count; i++)
        if (!reverse_attribute(&copy[i], self))
            return false;
    return copy != NULL;
}

/* The edge that leaves a corner is the one that left the partner of the next. */
static bool reverse_edges(const reversal *self)
{
    const swv_scene_mesh *old = self->old;
    bool *smooth = SWVI_ARENA_NEW(self->arena, bool, old->corner_count);
    for (size_t p = 0; smooth && p < old->polygon_count; p++) {
        const uint32_t start = old->polygon_starts[p], end = old->polygon_starts[p + 1];
        for (uint32_t c = start; c < end; c++)
            smooth[c] = old->edge_smoothing[self->partners[c + 1 < end ? c + 1 : start]];
    }
    self->mesh->edge_smoothing = smooth;
    return smooth != NULL;
}

static swv_status reverse(swv_scene_mesh *mesh, const swv_scene_mesh *old, swvi_arena *arena,
                          swvi_arena *scratch)
{
    uint32_t *partners = SWVI_ARENA_NEW(scratch, uint32_t, old->corner_count);
    uint32_t *triangles = SWVI_ARENA_NEW(arena, uint32_t, 3 * old->triangle_count);
    if (!partners || !triangles)
        return SWV_ERR_MEMORY;
    for (uint32_t c = 0; c < old->corner_count; c++)
        partners[c] = c;
    SWVI_TRY(swv_winding_flip(partners, sizeof *partners, old->polygon_starts, old->polygon_count));
    for (size_t i = 0; i < 3 * old->triangle_count; i++)
        triangles[i] = partners[old->triangle_corners[i]];
    SWVI_TRY(swv_winding_flip(triangles, sizeof *triangles, NULL, old->triangle_count));
    const reversal self = {arena, old, mesh, partners};
    mesh->triangle_corners = triangles;
    mesh->corner_points = reorder(&self, old->corner_points);
    const bool fits = mesh->corner_points && reverse_attribute(&mesh->normals, &self) &&
                      reverse_attribute(&mesh->tangents, &self) &&
                      reverse_sets(&mesh->uv_sets, mesh->uv_set_count, &self) &&
                      reverse_sets(&mesh->color_sets, mesh->color_set_count, &self) &&
                      (!old->edge_smoothing || reverse_edges(&self));
    return fits ? SWV_OK : SWV_ERR_MEMORY;
}

double swvi_mean_scale(const swv_mat4_d *affine)
{
    const swv_vec3_d s = vec3_absolute(swv_mat4_to_trs_d(affine, SWV_MIRROR_NONE, NULL).scale);
    return s.x == s.y && s.x == s.z ? s.x : cbrt(s.x) * cbrt(s.y) * cbrt(s.z);
}

bool swvi_find_far_centre(swv_vec3_d *centre, swv_bounds_d box, const swv_mat4_d *affine,
                          double tolerance)
{
    if (affine && !bounds_is_empty(&box))
        box = swv_bounds_transform_d(&box, affine);
    const double size = bounds_diagonal(&box);
    const double rounding = fmax(vec3_largest_magnitude(box.min), vec3_largest_magnitude(box.max)) *
                            (double)FLT_EPSILON / 2;
    *centre = swv_vec3_lerp_d(box.min, box.max, 0.5);
    return size > 0 && isfinite(size) &&
           rounding >
               fmax(tolerance > 0 ? tolerance : SWV_DEFAULT_RELATIVE_TOLERANCE * size, 1e-6 * size);
}

swv_status swvi_transform_mesh(swv_scene_mesh **out, swvi_mesh_mover *mover,
                               const swv_scene_mesh *mesh, const swv_mat4_d *affine)
{
    const matrices by = matrices_of(affine);
    swv_scene_mesh *moved = *out = swvi_new_mesh(mover->arena, mesh);
    if (!moved)
        return SWV_ERR_MEMORY;
    swvi_origin *origin = &((swvi_mesh *)moved)->origin;
    origin->marks |= SWVI_CHANGED | (is_identity(&by.tangents) ? 0U : SWVI_TURNED);
    ((swvi_mesh *)moved)->scale *= swvi_mean_scale(affine);
    SWVI_TRY(move_vectors(&moved->points, mover, mesh->point_count, &by.points));
    SWVI_TRY(move_attribute(&moved->normals, mover, &by.normals));
    SWVI_TRY(move_attribute(&moved->tangents, mover, &by.tangents));
    SWVI_TRY(move_morphs(moved, mover, &by));
    if (!swv_bake_flips_winding_d(affine))
        return SWV_OK;
    origin->marks ^= SWVI_MIRRORED;
    swvi_arena scratch = {.heap = mover->arena->heap};
    const swv_status status = reverse(moved, mesh, mover->arena, &scratch);
    swvi_arena_release(&scratch);
    return status;
}

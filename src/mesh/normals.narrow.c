/* Face normals and their weights, with one face in each lane. */
#include "math/vector/vec3_lanes.h"
#include "mesh/face_list.h"
#include "simd/trig_lanes.h"

typedef struct {
    size_t first[LANE_COUNT], size[LANE_COUNT];
    size_t largest;
} face_step;

LANE_INLINE face_step faces_at(const face_list *mesh, lane_step at)
{
    face_step faces;
    faces.largest = 0;
    LANE_UNROLL
    for (size_t i = 0; i < LANE_COUNT; i++) {
        const size_t face = at.first + (i < at.live ? i : at.live - 1);
        faces.size[i] = mesh->starts ? mesh->starts[face + 1] - mesh->starts[face] : 3;
        /* An empty polygon at the end starts past the last corner. */
        faces.first[i] = faces.size[i] > 0 ? face_start(mesh, face) : 0;
        faces.largest = faces.size[i] > faces.largest ? faces.size[i] : faces.largest;
    }
    return faces;
}

/* Corner k of each face. Past a face's end it is the first corner, which closes the outline;
 * SIZE_MAX, the corner before the first, is the last. */
LANE_INLINE lane_vec3 load_corner(const face_list *mesh, const face_step *faces, size_t k)
{
    lane_items items;
    LANE_UNROLL
    for (size_t i = 0; i < LANE_COUNT; i++) {
        const size_t wanted = k == SIZE_MAX ? faces->size[i] - 1 : k;
        const size_t corner = faces->first[i] + (wanted < faces->size[i] ? wanted : 0);
        items.item[i] = item_at(mesh->positions, mesh->stride, corner_vertex(mesh, corner));
    }
    lane fields[3];
    lane_gather(fields, 3, &items);
    return (lane_vec3){fields[0], fields[1], fields[2]};
}

/* Along the counter-clockwise normal, and twice as long as the face's area. */
LANE_INLINE lane_vec3 area_vector(const face_list *mesh, const face_step *faces)
{
    const lane_vec3 origin = load_corner(mesh, faces, 0);
    const lane_vec3 second = vec3_sub(load_corner(mesh, faces, 1), origin);
    lane_vec3 spoke = vec3_sub(load_corner(mesh, faces, 2), origin);
    lane_vec3 sum = vec3_cross(second, spoke);
    for (size_t k = 3; k < faces->largest; k++) {
        const lane_vec3 next = vec3_sub(load_corner(mesh, faces, k), origin);
        sum = vec3_add(sum, vec3_cross(spoke, next));
        spoke = next;
    }
    return sum;
}

/* The angle inside the face between two edges from one corner. Beside a repeated point it has no
 * value, and a right angle stands in so that the face still counts. */
LANE_INLINE lane inner_angle(lane_vec3 onward, lane_vec3 back, lane_vec3 normal)
{
    const lane sine = vec3_dot(vec3_cross(onward, back), normal);
    const lane cosine = vec3_dot(onward, back);
    const lane angle = lane_atan2(lane_abs(sine), cosine, IN_RADIANS);
    /* The margin keeps rounding from turning a needle's tip into a full turn. */
    const lane_mask reflex = sine < -16 * REAL_EPSILON * lane_abs(cosine);
    return lane_select(lane_both(sine == 0, cosine == 0), lane_splat(REAL_PI / 2),
                       lane_select(reflex, 2 * REAL_PI - angle, angle));
}

LANE_INLINE void add_to_corner(const normal_sums *out, const face_list *mesh, size_t corner,
                               vec3_r share)
{
    const size_t group =
        out->corner_groups ? out->corner_groups[corner] : corner_vertex(mesh, corner);
    vec3_r *sum = item_at(out->sums, out->stride, group);
    *sum = (vec3_r){sum->x + share.x, sum->y + share.y, sum->z + share.z};
}

LANE_INLINE vec3_r lane_item(const lane_vec3 *v, size_t i)
{
    return (vec3_r){v->x[i], v->y[i], v->z[i]};
}

LANE_INLINE void add_by_angle(const normal_sums *out, const face_list *mesh, const face_step *faces,
                              size_t live, lane_vec3 normal)
{
    lane_vec3 before = load_corner(mesh, faces, SIZE_MAX);
    lane_vec3 here = load_corner(mesh, faces, 0);
    for (size_t k = 0; k < faces->largest; k++) {
        const lane_vec3 after = load_corner(mesh, faces, k + 1);
        const lane angle = inner_angle(vec3_sub(after, here), vec3_sub(before, here), normal);
        const lane_vec3 shares = vec3_scale(normal, out->clockwise ? -angle : angle);
        for (size_t i = 0; i < live; i++)
            if (k < faces->size[i])
                add_to_corner(out, mesh, faces->first[i] + k, lane_item(&shares, i));
        before = here;
        here = after;
    }
}

LANE_INLINE void add_faces(const normal_sums *out, const face_list *mesh, lane_step at)
{
    const face_step faces = faces_at(mesh, at);
    lane_vec3 normal = area_vector(mesh, &faces);
    if (out->weight != SWV_NORMAL_WEIGHT_AREA)
        normal = vec3_normalize(normal);
    if (out->weight == SWV_NORMAL_WEIGHT_ANGLE) {
        add_by_angle(out, mesh, &faces, at.live, normal);
        return;
    }
    const lane_vec3 shares = vec3_scale(normal, lane_splat(out->clockwise ? -1 : 1));
    vec3_r items[LANE_COUNT];
    store_vec3(items, sizeof *items, WHOLE_STEP, shares);
    LANE_UNROLL
    for (size_t i = 0; i < at.live; i++) {
        const size_t first = face_start(mesh, at.first + i);
        const size_t size = mesh->starts ? faces.size[i] : 3;
        for (size_t k = 0; k < size; k++)
            add_to_corner(out, mesh, first + k, items[i]);
    }
}

/* The full steps of a plain triangle list, in a copy of the loop that knows the layout. */
LANE_INLINE size_t add_triangles(normal_sums out, face_list mesh, size_t index_size, bool packed)
{
    out.corner_groups = NULL;
    mesh.starts = NULL;
    mesh.index_size = index_size;
    if (packed)
        mesh.stride = out.stride = sizeof(vec3_r);
    size_t first = 0;
    for (; mesh.face_count - first >= LANE_COUNT; first += LANE_COUNT)
        add_faces(&out, &mesh, (lane_step){first, LANE_COUNT});
    return first;
}

KERNEL(swvi_sum_face_normals, ARG(const normal_sums *, out), ARG(const face_list *, mesh))
{
    size_t first = 0;
    if (!mesh->starts && !out->corner_groups && mesh->index_size > 1) {
        /* Only in float do the addresses cost as much as the arithmetic. */
        const bool packed =
            SWV_REAL_BITS == 32 && mesh->stride == sizeof(vec3_r) && out->stride == sizeof(vec3_r);
        if (mesh->index_size == 2)
            first =
                packed ? add_triangles(*out, *mesh, 2, true) : add_triangles(*out, *mesh, 2, false);
        else
            first =
                packed ? add_triangles(*out, *mesh, 4, true) : add_triangles(*out, *mesh, 4, false);
    }
    for (; first < mesh->face_count; first += LANE_COUNT)
        add_faces(out, mesh, step_from(first, items_between(0, mesh->face_count)));
}

/* A face of three or more corners has its normal at a third of its first corner's number. */
KERNEL(swvi_face_unit_normals, ARG(vec3_r *, normals), ARG(const face_list *, mesh))
{
    for (size_t first = 0; first < mesh->face_count; first += LANE_COUNT) {
        const lane_step at = step_from(first, items_between(0, mesh->face_count));
        const face_step faces = faces_at(mesh, at);
        const lane_vec3 unit = vec3_normalize(area_vector(mesh, &faces));
        for (size_t i = 0; i < at.live; i++)
            if (faces.size[i] >= 3)
                normals[faces.first[i] / 3] = lane_item(&unit, i);
    }
}

KERNEL(swvi_positions_are_finite, ARG(bool *, finite), ARG(const face_list *, mesh))
{
    /* Only infinity and NaN give anything but zero when multiplied by it. */
    lane zeros = lane_splat(0);
    FOR_LANES (at, items_between(0, mesh->vertex_count)) {
        const lane_vec3 p = load_vec3(mesh->positions, mesh->stride, at);
        zeros += p.x * 0 + p.y * 0 + p.z * 0;
    }
    *finite = !lane_any(zeros != 0);
}

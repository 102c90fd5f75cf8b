#include "physics/quickhull.h"

#include <math.h>
#include <stdbool.h>

#define NONE UINT32_MAX

/* In grid steps. A point that only rounding has lifted off a face would add slivers. */
static const double MARGIN = 2;

typedef struct {
    int64_t x, y, z;
} vector;

typedef struct {
    vector normal;
    double length;                      /* of the normal */
    uint32_t corners[3], neighbours[3]; /* neighbour i is beyond the edge that starts at corner i */
    uint32_t outside;                   /* the first of its points */
    uint32_t next;                      /* among those that are seen, or free */
    uint32_t next_queued;
    bool is_gone, is_queued;
} face;

typedef struct {
    quickhull_point *points;
    face *faces;
    double margin;
    uint32_t face_count, first_free, first_queued, last_queued;
} hull;

size_t swv_convex_hull_scratch_size(size_t point_count)
{
    const size_t each = sizeof(quickhull_point) + 2 * sizeof(face);
    return point_count <= (size_t)1 << 28 && point_count < SIZE_MAX / each
               ? (point_count + 1) * each
               : 0;
}

static vector between(const hull *h, uint32_t from, uint32_t to)
{
    const int32_t *a = h->points[from].at, *b = h->points[to].at;
    return (vector){b[0] - a[0], b[1] - a[1], b[2] - a[2]};
}

static vector normal_of(const hull *h, uint32_t a, uint32_t b, uint32_t c)
{
    const vector u = between(h, a, b), v = between(h, a, c);
    return (vector){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static int64_t dot(vector a, vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double length_of(vector v)
{
    const double x = (double)v.x, y = (double)v.y, z = (double)v.z;
    return sqrt(x * x + y * y + z * z);
}

/* Times the length of the face's normal. */
static int64_t height(const hull *h, const face *f, uint32_t point)
{
    return dot(f->normal, between(h, f->corners[0], point));
}

static uint32_t add_face(hull *h, uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t index = h->first_free;
    if (index == NONE)
        h->faces[index = h->face_count++] = (face){.next = NONE};
    face *f = &h->faces[index];
    h->first_free = f->next;
    const vector normal = normal_of(h, a, b, c);
    *f = (face){normal,
                length_of(normal),
                {a, b, c},
                .outside = NONE,
                .next_queued = f->next_queued,
                .is_queued = f->is_queued};
    return index;
}

/* Returns whether the point is outside the face, which then keeps it. */
static bool offer(hull *h, uint32_t index, uint32_t point)
{
    face *f = &h->faces[index];
    if (!((double)height(h, f, point) > h->margin * f->length))
        return false;
    h->points[point].next = f->outside;
    f->outside = point;
    if (!f->is_queued) {
        *(h->first_queued == NONE ? &h->first_queued : &h->faces[h->last_queued].next_queued) =
            index;
        h->last_queued = index;
        f->next_queued = NONE;
        f->is_queued = true;
    }
    return true;
}

/* From the point, line or plane through the first `known` corners, times a constant. */
static double distance_from(const hull *h, const uint32_t *corners, int known, uint32_t point)
{
    if (known == 1)
        return length_of(between(h, corners[0], point));
    if (known == 2)
        return length_of(normal_of(h, corners[0], corners[1], point));
    return fabs((double)dot(normal_of(h, corners[0], corners[1], corners[2]),
                            between(h, corners[0], point)));
}

/* Of two that are as far, the one further from the middle, as the other may lie within an edge. */
static uint32_t farthest(const hull *h, uint32_t count, const uint32_t *corners, int known)
{
    uint32_t best = 0;
    double most = 0;
    for (uint32_t i = 0; i < count; i++) {
        const int32_t *at = h->points[i].at, middle = QUICKHULL_GRID / 2;
        const vector out = {at[0] - middle, at[1] - middle, at[2] - middle};
        const double distance =
            distance_from(h, corners, known, i) * (1 + length_of(out) / (1024.0 * QUICKHULL_GRID));
        best = distance > most ? i : best;
        most = fmax(most, distance);
    }
    return best;
}

static bool begin_with_tetrahedron(hull *h, uint32_t count)
{
    static const uint8_t corners[4][3] = {{0, 1, 2}, {1, 0, 3}, {2, 1, 3}, {0, 2, 3}};
    static const uint8_t neighbours[4][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};
    uint32_t v[4] = {0};
    v[0] = farthest(h, count, v, 1);
    for (int known = 1; known < 4; known++)
        v[known] = farthest(h, count, v, known);
    const vector normal = normal_of(h, v[0], v[1], v[2]);
    const double lift = (double)dot(normal, between(h, v[0], v[3]));
    if (!(fabs(lift) > MARGIN * length_of(normal)))
        return false;
    /* Past a sharp edge, a point that is far out is still close to the planes of both faces. */
    h->margin = MARGIN * fmin(1, 32 * fabs(lift) / length_of(normal) / QUICKHULL_GRID);
    const uint32_t order[] = {v[lift > 0], v[lift < 0], v[2], v[3]};
    for (int i = 0; i < 4; i++) {
        face *f = &h->faces[add_face(h, order[corners[i][0]], order[corners[i][1]],
                                     order[corners[i][2]])];
        for (int edge = 0; edge < 3; edge++)
            f->neighbours[edge] = neighbours[i][edge];
    }
    for (uint32_t point = 0; point < count; point++)
        for (uint32_t index = 0; index < 4 && !offer(h, index, point);)
            index++;
    return true;
}

/* Among points that are about as high, the outermost is a true corner. */
static uint32_t highest_point(const hull *h, const face *f)
{
    uint32_t best = f->outside;
    double most = 0;
    for (uint32_t point = f->outside; point != NONE; point = h->points[point].next) {
        const vector away = between(h, f->corners[0], point);
        const double score = (double)height(h, f, point) / f->length +
                             (double)dot(away, away) / (16.0 * QUICKHULL_GRID);
        best = score > most ? point : best;
        most = fmax(most, score);
    }
    return best;
}

/* Frees the faces that the apex sees, and marks the edges around them. Returns the start of one of
 * those, and lists in *orphans the points that the faces had. */
static uint32_t remove_seen_faces(uint32_t *orphans, hull *h, uint32_t first, uint32_t apex)
{
    uint32_t start = NONE, last = first;
    h->faces[first].is_gone = true;
    h->faces[first].next = NONE;
    for (uint32_t index = first; index != NONE; index = h->faces[index].next) {
        face *f = &h->faces[index];
        for (int edge = 0; edge < 3; edge++) {
            face *beyond = &h->faces[f->neighbours[edge]];
            if (beyond->is_gone)
                continue;
            if (height(h, beyond, apex) > 0) {
                beyond->is_gone = true;
                beyond->next = NONE;
                last = h->faces[last].next = f->neighbours[edge];
            } else {
                start = f->corners[edge];
                h->points[start].rim_end = f->corners[(edge + 1) % 3];
                h->points[start].rim_face = f->neighbours[edge];
            }
        }
        while (f->outside != NONE) {
            const uint32_t point = f->outside;
            f->outside = h->points[point].next;
            h->points[point].next = *orphans;
            *orphans = point;
        }
    }
    h->faces[last].next = h->first_free;
    h->first_free = first;
    return start;
}

/* Joins the horizon to the apex. Returns one of the new faces; neighbour 1 leads round them all. */
static uint32_t add_cone(hull *h, uint32_t start, uint32_t apex)
{
    uint32_t first = NONE, previous = NONE, from = start;
    do {
        const quickhull_point *rim = &h->points[from];
        const uint32_t index = add_face(h, from, rim->rim_end, apex);
        face *beyond = &h->faces[rim->rim_face];
        for (int edge = 0; edge < 3; edge++)
            if (beyond->corners[edge] == rim->rim_end)
                beyond->neighbours[edge] = index;
        h->faces[index].neighbours[0] = rim->rim_face;
        h->faces[index].neighbours[2] = previous;
        *(previous == NONE ? &first : &h->faces[previous].neighbours[1]) = index;
        previous = index;
        from = rim->rim_end;
    } while (from != start);
    h->faces[previous].neighbours[1] = first;
    h->faces[first].neighbours[2] = previous;
    return first;
}

static void grow(hull *h, uint32_t index)
{
    const uint32_t apex = highest_point(h, &h->faces[index]);
    uint32_t orphans = NONE;
    const uint32_t first = add_cone(h, remove_seen_faces(&orphans, h, index, apex), apex);
    while (orphans != NONE) {
        const uint32_t point = orphans;
        orphans = h->points[point].next;
        for (index = first; !offer(h, index, point) && h->faces[index].neighbours[1] != first;)
            index = h->faces[index].neighbours[1];
    }
}

size_t swvi_quickhull(uint32_t *triangles, quickhull_point *points, uint32_t count)
{
    hull h = {points, (face *)(void *)(points + count), MARGIN, 0, NONE, NONE, NONE};
    if (!begin_with_tetrahedron(&h, count))
        return 0;
    while (h.first_queued != NONE) {
        const uint32_t index = h.first_queued;
        h.first_queued = h.faces[index].next_queued;
        h.faces[index].is_queued = false;
        if (h.faces[index].outside != NONE)
            grow(&h, index);
    }
    size_t written = 0;
    for (const face *f = h.faces; f < h.faces + h.face_count; f++)
        for (int i = 0; i < 3 && !f->is_gone; i++)
            triangles[written++] = f->corners[i];
    return written / 3;
}

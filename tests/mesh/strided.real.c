/* Normals and triangles of interleaved vertices have the bits of those of packed ones. */
#include "support/precision.h"

#include <stdlib.h>
#include <string.h>

enum { POINTS = 37, CORNERS = 36, PADDING = 77 };

typedef struct {
    vec3_r position;
    real padding;
    vec3_r normal;
} vertex;

typedef struct {
    vec3_r points[POINTS], normals[POINTS];
    vertex vertices[POINTS];
    uint32_t corners[CORNERS];
    swv_polygons polygons;
} mesh;

/* Random points make the polygons concave and bent. Some repeat, to be welded. */
static void build_mesh(mesh *m)
{
    static const uint32_t starts[] = {0, 3, 7, 12, 16, CORNERS};
    rng random = {5};
    memset(m, 0, sizeof *m);
    for (uint32_t i = 0; i < POINTS; i++) {
        m->points[i] = i % 8 == 7 ? m->points[i - 6] : random_vec3(&random);
        m->vertices[i] = (vertex){.position = m->points[i], .padding = PADDING};
    }
    for (uint32_t i = 0; i < CORNERS; i++)
        m->corners[i] = 5 * i % 29;
    m->polygons = (swv_polygons){m->corners, starts, COUNT_OF(starts) - 1, POINTS};
}

static void compute(vec3_r *normals, const vec3_r *points, size_t stride, const mesh *m,
                    unsigned choices)
{
    const swv_normals_options options = {.weight = (swv_normal_weight)(choices / 16),
                                         .per_corner = choices & 1,
                                         .weld = choices & 2,
                                         .keep_sharp_edges = choices & 4,
                                         .sharp_angle = 1};
    const size_t size = swv_normals_scratch_size(POINTS, CORNERS, &options);
    void *scratch = malloc(size + 1);
    const swv_status status =
        choices & 8
            ? SWV_P(swv_polygons_normals)(normals, stride, points, stride, &m->polygons, &options,
                                          scratch, size)
            : SWV_P(swv_triangles_normals)(normals, stride, points, stride, POINTS,
                                           PACKED(m->corners), CORNERS, &options, scratch, size);
    free(scratch);
    ck_assert_int_eq(status, SWV_OK);
}

TEST_LOOP(normals_follow_strides_under_every_option, 0, 48)
{
    mesh m;
    build_mesh(&m);
    compute(m.normals, m.points, sizeof(vec3_r), &m, (unsigned)_i);
    compute(&m.vertices->normal, &m.vertices->position, sizeof(vertex), &m, (unsigned)_i);
    for (size_t i = 0; i < POINTS; i++) {
        const vertex expected = {m.points[i], PADDING, m.normals[i]};
        ck_assert_mem_eq(&m.vertices[i], &expected, sizeof expected);
    }
}

TEST(triangulation_follows_strides)
{
    mesh m;
    build_mesh(&m);
    uint32_t packed[3 * CORNERS] = {0}, strided[3 * CORNERS] = {0};
    const size_t size = swv_polygons_triangulate_scratch_size(&m.polygons);
    void *scratch = malloc(size);
    ck_assert_int_eq(
        SWV_P(swv_polygons_triangulate)(packed, &m.polygons, PACKED(m.points), scratch, size, NULL),
        SWV_OK);
    ck_assert_int_eq(SWV_P(swv_polygons_triangulate)(strided, &m.polygons, &m.vertices->position,
                                                     sizeof(vertex), scratch, size, NULL),
                     SWV_OK);
    free(scratch);
    ck_assert_mem_eq(strided, packed, sizeof packed);
}

#include "support/precision.h"

#include <stdlib.h>
#include <string.h>

enum { MANY = UNLESS_EMULATED(1000000, 100000) };
static vec3_r points[MANY], normals[MANY];
static uint32_t indices[3 * MANY];

static void compute(const swv_polygons *mesh, swv_normals_options options)
{
    const size_t corners = mesh->starts ? swv_polygons_corner_count(mesh) : 3 * mesh->polygon_count;
    const size_t size = swv_normals_scratch_size(mesh->point_count, corners, &options);
    char *scratch = malloc(size + 1);
    const swv_status status =
        mesh->starts ? SWV_P(swv_polygons_normals)(PACKED(normals), PACKED(points), mesh, &options,
                                                   scratch + 1, size)
                     : SWV_P(swv_triangles_normals)(PACKED(normals), PACKED(points),
                                                    mesh->point_count, PACKED(mesh->corner_points),
                                                    corners, &options, scratch + 1, size);
    free(scratch);
    REQUIRE(status == SWV_OK, "status %d", status);
}

static ref_vec3 unit(ref_vec3 v)
{
    return ref_vec3_scale(v, 1 / ref_vec3_length(v));
}

static ref_vec3 edge(uint32_t from, uint32_t to)
{
    return ref_vec3_add(widen_vec3(points[to]), ref_vec3_scale(widen_vec3(points[from]), -1));
}

static ref_vec3 corner_share(size_t corner, swv_normal_weight weight)
{
    const uint32_t *face = &indices[corner - corner % 3];
    const ref_vec3 a = edge(indices[corner], face[(corner + 1) % 3]);
    const ref_vec3 b = edge(indices[corner], face[(corner + 2) % 3]);
    const ref_vec3 cross = ref_vec3_cross(a, b);
    const long double weights[] = {1, ref_vec3_length(cross),
                                   acosl(ref_vec3_dot(unit(a), unit(b)))};
    return ref_vec3_scale(unit(cross), weights[weight]);
}

TEST_LOOP(each_weight_matches_its_definition, 0, 6)
{
    rng random = {1};
    const swv_normals_options options = {.weight = _i / 2, .clockwise = _i % 2 == 1};
    for (uint32_t faces = 1; faces < 34; faces++) {
        for (uint32_t i = 0; i < faces + 2; i++) {
            const ref_vec3 on_strip = {i * 0.5L, i % 2 ? 0 : 1, 0};
            points[i] = narrow_vec3(ref_vec3_add(on_strip, rng_vec3(&random, 0.15)));
        }
        ref_vec3 sums[36] = {{0, 0, 0}};
        for (uint32_t c = 0; c < 3 * faces; c++)
            indices[c] = c / 3 + (c / 3 % 2 ? 2 - c % 3 : c % 3);
        for (uint32_t c = 0; c < 3 * faces; c++)
            sums[indices[c]] = ref_vec3_add(sums[indices[c]], corner_share(c, options.weight));
        compute(&(swv_polygons){indices, NULL, faces, faces + 2}, options);
        for (uint32_t i = 0; i < faces + 2; i++)
            ASSERT_WITHIN(vec3_error(normals[i], ref_vec3_scale(unit(sums[i]), _i % 2 ? -1 : 1)),
                          EPSILONS(8));
    }
}

static const uint32_t CUBE[] = {0, 2, 3, 1, 4, 5, 7, 6, 0, 1, 5, 4,
                                2, 6, 7, 3, 0, 4, 6, 2, 1, 3, 7, 5};
static const uint32_t CUBE_STARTS[] = {0, 4, 8, 12, 16, 20, 24, 24};
static const ref_vec3 CUBE_SIDES[] = {{0, 0, -1}, {0, 0, 1},  {0, -1, 0},
                                      {0, 1, 0},  {-1, 0, 0}, {1, 0, 0}};

TEST_LOOP(a_cube_is_round_or_flat_as_the_options_say, 0, 32)
{
    const bool split = _i & 1;
    const swv_normals_options options = {.weight = SWV_NORMAL_WEIGHT_ANGLE,
                                         .weld = _i & 2,
                                         .per_corner = _i & 4,
                                         .keep_sharp_edges = _i & 8,
                                         .sharp_angle = _i & 16 ? 1.5 : 1.6};
    for (uint32_t c = 0; c < 24; c++) {
        indices[c] = split ? c : CUBE[c];
        points[indices[c]] =
            (vec3_r){CUBE[c] & 1 ? 1 : -1, CUBE[c] & 2 ? 1 : -1, CUBE[c] & 4 ? 1 : -1};
    }
    compute(&(swv_polygons){indices, CUBE_STARTS, 7, split ? 24 : 8}, options);
    const bool sharp = options.keep_sharp_edges && options.sharp_angle < M_PI / 2;
    const bool flat = (split && !options.weld) || (sharp && (split || options.per_corner));
    for (uint32_t c = 0; c < 24; c++) {
        const ref_vec3 expected = flat ? CUBE_SIDES[c / 4] : unit(widen_vec3(points[indices[c]]));
        ASSERT_WITHIN(vec3_error(normals[options.per_corner ? c : indices[c]], expected),
                      EPSILONS(4));
    }
}

TEST(a_face_without_area_borrows_its_normals)
{
    memset(points, 0, sizeof points);
    points[1].x = points[2].y = 1;
    compute(&(swv_polygons){(const uint32_t[]){0, 1, 1, 0, 1, 2}, NULL, 2, 3},
            (swv_normals_options){.per_corner = true, .keep_sharp_edges = true});
    for (int c = 0; c < 6; c++)
        ASSERT_WITHIN(vec3_error(normals[c], (ref_vec3){0, 0, 1}), 0);
}

TEST(a_million_faces_on_one_edge_and_vertices_at_one_place)
{
    memset(points, 0, sizeof points);
    points[0].x = points[1].y = 1;
    for (uint32_t c = 0; c < 3 * (MANY - 2); c++)
        indices[c] = c % 3 < 2 ? c % 3 : 2 + c / 3;
    compute(&(swv_polygons){indices, NULL, MANY - 2, MANY},
            (swv_normals_options){.weld = true, .keep_sharp_edges = true, .sharp_angle = 1});
    for (size_t i = 0; i < MANY; i++)
        REQUIRE(vec3_error(normals[i], (ref_vec3){0, 0, 1}) <= EPSILONS(2), "vertex %zu", i);
}

TEST(bad_meshes_get_no_normals)
{
    const uint8_t face[] = {0, 1, 2};
    const swv_normals_options weld = {.weld = true};
    ck_assert_int_eq(
        SWV_P(swv_triangles_normals)(NULL, 0, PACKED(points), 2, face, 1, 3, NULL, NULL, 0),
        SWV_ERR_INDEX);
    ck_assert_int_eq(
        SWV_P(swv_triangles_normals)(NULL, 0, PACKED(points), 3, face, 1, 2, NULL, NULL, 0),
        SWV_ERR_ARGUMENT);
    ck_assert_int_eq(
        SWV_P(swv_triangles_normals)(NULL, 0, PACKED(points), 3, face, 1, 3, &weld, NULL, 0),
        SWV_ERR_CAPACITY);
    points[2].z = REAL_NAN;
    ck_assert_int_eq(
        SWV_P(swv_triangles_normals)(NULL, 0, PACKED(points), 3, face, 1, 3, NULL, NULL, 0),
        SWV_ERR_NOT_FINITE);
}

TEST(a_repeated_corner_does_not_split_a_smooth_vertex)
{
    memcpy(points, (const vec3_r[]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 1}},
           4 * sizeof *points);
    const uint32_t corners[] = {0, 1, 1, 2, 2, 1, 3}, starts[] = {0, 4, 7};
    compute(&(swv_polygons){corners, starts, 2, 4},
            (swv_normals_options){.per_corner = true, .keep_sharp_edges = true, .sharp_angle = 1});
    const ref_vec3 flat = {0, 0, 1}, mean = unit(ref_vec3_add(flat, unit((ref_vec3){-1, -1, 1})));
    ASSERT_WITHIN(vec3_error(normals[0], flat), 0);
    ASSERT_WITHIN(vec3_error(normals[3], mean), EPSILONS(4));
    ASSERT_WITHIN(vec3_error(normals[1], widen_vec3(normals[5])), 0);
    ASSERT_WITHIN(vec3_error(normals[2], widen_vec3(normals[5])), 0);
}

TEST(points_without_faces_get_zero_normals)
{
    memset(points, 0, 2 * sizeof *points);
    normals[0] = normals[1] = (vec3_r){1, 2, 3};
    compute(&(swv_polygons){NULL, NULL, 0, 2}, (swv_normals_options){.weld = true});
    for (int i = 0; i < 2; i++)
        ASSERT_WITHIN(vec3_error(normals[i], (ref_vec3){0, 0, 0}), 0);
}

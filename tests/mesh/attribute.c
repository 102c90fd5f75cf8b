/* Two triangles on the edge 0-2: points (0 1 2) and (0 2 3). */
#include "support/test.h"

#include <swivel/polygon.h>

enum { CORNERS = 6 };
static const uint32_t POINTS[] = {0, 1, 2, 0, 2, 3};
static const uint32_t STARTS[] = {0, 3, 6};
static const swv_polygons MESH = {POINTS, STARTS, 2, 4};
static const int32_t EDGES[] = {5, 0, 1, 2, 4};
static const int32_t INDICES[] = {7, 5, -1, 3, 2, 0};

static const struct {
    int32_t direct[CORNERS], indexed[CORNERS];
} KNOWN[] = {
    [SWV_MAPPING_NONE] = {{-1, -1, -1, -1, -1, -1}, {-1, -1, -1, -1, -1, -1}},
    [SWV_MAPPING_BY_VERTEX] = {{0, 1, 2, 0, 2, 3}, {7, 5, -1, 7, -1, 3}},
    [SWV_MAPPING_BY_POLYGON_VERTEX] = {{0, 1, 2, 3, 4, 5}, {7, 5, -1, 3, 2, 0}},
    [SWV_MAPPING_BY_POLYGON] = {{0, 0, 0, 1, 1, 1}, {7, 7, 7, 5, 5, 5}},
    [SWV_MAPPING_BY_EDGE] = {{1, 2, 3, 3, 4, 0}, {5, -1, 3, 3, 2, 7}},
    [SWV_MAPPING_ALL_SAME] = {{0, 0, 0, 0, 0, 0}, {7, 7, 7, 7, 7, 7}},
};

static void expect_values(const swv_attribute_layout *layout, swv_attribute_report *report,
                          const int32_t *expected)
{
    char scratch[256];
    int32_t values[CORNERS];
    ck_assert_int_eq(swv_attribute_resolve(values, &MESH, layout, scratch + 1,
                                           swv_attribute_scratch_size(layout), report),
                     SWV_OK);
    ck_assert_mem_eq(values, expected, sizeof values);
}

TEST_LOOP(each_mapping_gives_known_values, 0, COUNT_OF(KNOWN))
{
    swv_attribute_layout layout = {
        .mapping = _i, .value_count = 8, .edges = EDGES, .edge_count = COUNT_OF(EDGES)};
    expect_values(&layout, NULL, KNOWN[_i].direct);
    layout.indices = INDICES;
    layout.index_count = COUNT_OF(INDICES);
    expect_values(&layout, NULL, KNOWN[_i].indexed);
}

TEST(short_arrays_and_bad_indices_are_reported_or_refused)
{
    const swv_attribute_layout layout = {.mapping = SWV_MAPPING_BY_POLYGON_VERTEX,
                                         .value_count = 7,
                                         .indices = INDICES,
                                         .index_count = 4};
    swv_attribute_report report = {0};
    expect_values(&layout, &report, (const int32_t[]){-1, 5, -1, 3, -1, -1});
    ck_assert(report.slot_count == 6 && report.missing_slots == 2 && report.bad_indices == 1);
    ck_assert_int_eq(swv_attribute_resolve(NULL, &MESH, &layout, NULL, 0, NULL), SWV_ERR_INDEX);
}

TEST(edges_outside_the_mesh_are_reported)
{
    const swv_attribute_layout layout = {.mapping = SWV_MAPPING_BY_EDGE,
                                         .value_count = 3,
                                         .edges = (const int32_t[]){6, 3, -2},
                                         .edge_count = 3};
    swv_attribute_report report = {0};
    expect_values(&layout, &report, (const int32_t[]){-1, -1, 1, 1, -1, -1});
    ck_assert_uint_eq(report.bad_edges, 2);
    ck_assert_int_eq(swv_attribute_resolve(NULL, &MESH, &layout, NULL, 0, &report),
                     SWV_ERR_CAPACITY);
}

TEST(broken_polygons_are_refused)
{
    ck_assert_int_eq(swv_polygons_check(&(swv_polygons){POINTS, STARTS, 2, 3}), SWV_ERR_INDEX);
    ck_assert_int_eq(swv_polygons_check(&(swv_polygons){POINTS, (const uint32_t[]){0, 4, 3}, 2, 4}),
                     SWV_ERR_UNSORTED);
    ck_assert_int_eq(swv_polygons_check(&(swv_polygons){0}), SWV_OK);
}

/* The spokes differ in one byte of one end, so one pass sorts them. */
TEST(both_sides_of_each_spoke_of_a_fan_get_its_value)
{
    enum { SPOKES = 100 };
    uint32_t corners[3 * SPOKES], starts[SPOKES + 1] = {0};
    int32_t edges[SPOKES], values[3 * SPOKES];
    for (uint32_t c = 0; c < 3 * SPOKES; c++)
        corners[c] = c % 3 == 0 ? 0 : 1 + (c / 3 + c % 3 - 1) % SPOKES;
    for (uint32_t i = 0; i < SPOKES; i++) {
        starts[i + 1] = 3 * (i + 1);
        edges[SPOKES - 1 - i] = (int32_t)starts[i];
    }
    const swv_attribute_layout layout = {.struct_size = sizeof layout,
                                         .mapping = SWV_MAPPING_BY_EDGE,
                                         .value_count = SPOKES,
                                         .edges = edges,
                                         .edge_count = SPOKES};
    char scratch[64 * SPOKES];
    ck_assert_int_eq(swv_attribute_resolve(values,
                                           &(swv_polygons){corners, starts, SPOKES, SPOKES + 1},
                                           &layout, scratch, sizeof scratch, NULL),
                     SWV_OK);
    for (size_t i = 0; i < SPOKES; i++) {
        ck_assert_int_eq(values[3 * i], SPOKES - 1 - i);
        ck_assert_int_eq(values[3 * i + 2], SPOKES - 1 - (i + 1) % SPOKES);
    }
}

TEST(a_report_that_is_too_small_is_not_written)
{
    const swv_attribute_layout layout = {.mapping = SWV_MAPPING_ALL_SAME, .value_count = 1};
    swv_attribute_report report = {.struct_size = 8, .slot_count = 99};
    int32_t values[CORNERS];
    ck_assert_int_eq(swv_attribute_resolve(values, &MESH, &layout, NULL, 0, &report),
                     SWV_ERR_ARGUMENT);
    ck_assert_uint_eq(report.slot_count, 99);
}

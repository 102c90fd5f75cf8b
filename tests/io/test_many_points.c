/* What only meshes of many points reach: the comparison's tree, and sparse output. */
#include "mesh_fixture.h"
#include "rewrite_fixture.h"
#include "support/random.h"

enum { POINTS = 900 };

/* Loose triangles. With `lifted`, a blend shape at full weight raises points 7 and 500 by 4. */
static swv_scene *load_points(const swv_vec3_d *points, bool lifted)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    fputs(HEADER "Objects: { Model: 1, \"Model::A\", \"Mesh\" {}\n"
                 "Geometry: 2, \"Geometry::\", \"Mesh\" { Vertices: ",
          file);
    for (size_t i = 0; i < POINTS; i++)
        fprintf(file, "%s%.17g,%.17g,%.17g", i ? "," : "", points[i].x, points[i].y, points[i].z);
    fputs("\nPolygonVertexIndex: ", file);
    for (int i = 0; i < POINTS; i++)
        fprintf(file, "%s%d", i ? "," : "", i % 3 == 2 ? -i - 1 : i);
    fprintf(file,
            "}\nDeformer: 3, \"Deformer::\", \"BlendShape\" {}\n"
            "Deformer: 4, \"SubDeformer::Lift\", \"BlendShapeChannel\" { DeformPercent: 100 }\n"
            "Geometry: 5, \"Geometry::Up\", \"Shape\" { Indexes: 500,7\nVertices: 0,0,4,0,0,4 } }\n"
            "Connections: { C: \"OO\", 1, 0\nC: \"OO\", 2, 1\n%s}\n",
            lifted ? "C: \"OO\", 3, 2\nC: \"OO\", 4, 3\nC: \"OO\", 5, 4\n" : "");
    ck_assert_int_eq(fclose(file), 0);
    swv_scene *scene = load_text(text);
    free(text);
    return scene;
}

/* Whole coordinates repeat often, which a median has to cope with. */
static void scatter(swv_vec3_d *points, rng *random, double depth)
{
    for (size_t i = 0; i < POINTS; i++)
        points[i] = (swv_vec3_d){round(rng_uniform(random, -8, 8)), rng_uniform(random, -9, 9),
                                 rng_uniform(random, 0, depth)};
}

static double farthest_from_all(const swv_vec3_d *from, const swv_vec3_d *to)
{
    double farthest = 0;
    for (size_t i = 0; i < POINTS; i++) {
        double nearest = (double)INFINITY;
        for (size_t k = 0; k < POINTS; k++)
            nearest = fmin(nearest, swv_vec3_length_d(swv_vec3_sub_d(from[i], to[k])));
        farthest = fmax(farthest, nearest);
    }
    return farthest;
}

TEST_LOOP(the_gap_between_meshes_is_that_of_a_full_search, 0, 4)
{
    static swv_vec3_d a[POINTS], b[POINTS];
    rng random = {(uint64_t)_i};
    scatter(a, &random, 10 * _i);
    scatter(b, &random, 10 * _i);
    const double gap = fmax(farthest_from_all(a, b), farthest_from_all(b, a));

    swv_scene *first = load_points(a, false), *second = load_points(b, false);
    swv_comparison *result = NULL;
    ck_assert_int_eq(swv_scene_compare(&result, first, second, NULL, NULL), SWV_OK);
    ck_assert_uint_eq(result->difference_count, 1);
    ck_assert_int_eq(result->differences[0]->kind, SWV_DIFFERENCE_VERTICES);
    ck_assert_double_eq_tol(result->differences[0]->size, gap, 0.001 * gap);
    swv_comparison_free(result);
    swv_scene_free(first);
    swv_scene_free(second);
}

TEST(a_shape_that_moves_few_points_is_written_sparse)
{
    static swv_vec3_d points[POINTS];
    scatter(points, &(rng){1}, 5);
    swv_scene *scene = load_points(points, true);
    const rewritten out = rewrite_scene(
        scene, (swv_convert_options){.format = SWV_FORMAT_GLTF_TEXT, .frame.unit_meters = 0.01});
    REQUIRE(out.status == SWV_OK, "%s", out.error.message);
    ck_assert_ptr_nonnull(strstr(out.bytes, "\"sparse\""));

    swv_scene *copy = load_bytes(out.bytes, out.size);
    const swv_scene_mesh *mesh = swv_scene_mesh_at(copy, 0);
    const swv_posed_mesh posed = pose_node_mesh(copy, 0, NULL);
    points[7].z += 4;
    points[500].z += 4;
    ck_assert_uint_eq(mesh->corner_count, POINTS);
    for (size_t i = 0; i < POINTS; i++) {
        const swv_vec3_d found = posed.positions[mesh->corner_points[i]];
        ck_assert_double_le(swv_vec3_length_d(swv_vec3_sub_d(found, points[i])), 1e-6);
    }
    free_posed_mesh(posed);
    free(out.bytes);
    swv_scene_free(copy);
    swv_scene_free(scene);
}

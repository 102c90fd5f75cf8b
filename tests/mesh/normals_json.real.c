#include "support/json_vectors.h"
#include "support/precision.h"

enum { MAX_NUMBERS = 64 };

static void check_case(const json_t *recorded)
{
    const size_t count = json_array_size(vectors_list(recorded, "positions")) / 3;
    const size_t index_count = json_array_size(vectors_list(recorded, "indices"));
    ck_assert(3 * count <= MAX_NUMBERS && index_count <= MAX_NUMBERS);
    long double n[MAX_NUMBERS];
    uint16_t indices[MAX_NUMBERS];
    vec3_r positions[MAX_NUMBERS];
    vec3_r normals[MAX_NUMBERS];
    vectors_numbers(n, index_count, recorded, "indices");
    for (size_t i = 0; i < index_count; i++)
        indices[i] = (uint16_t)n[i];
    vectors_numbers(n, 3 * count, recorded, "positions");
    for (size_t i = 0; i < count; i++)
        positions[i] = narrow_vec3((ref_vec3){n[3 * i], n[3 * i + 1], n[3 * i + 2]});

    const swv_normals_options options = {
        .clockwise = json_is_false(json_object_get(recorded, "right_handed"))};
    ck_assert_int_eq(SWV_P(swv_triangles_normals)(PACKED(normals), PACKED(positions), count,
                                                  PACKED(indices), index_count, &options, NULL, 0),
                     SWV_OK);
    vectors_numbers(n, 3 * count, recorded, "normals");
    for (size_t i = 0; i < count; i++)
        ASSERT_WITHIN(vec3_error(normals[i], (ref_vec3){n[3 * i], n[3 * i + 1], n[3 * i + 2]}),
                      EPSILONS(8));
}

TEST(normals_match_babylon)
{
    json_t *root = vectors_load("rotation/babylon.json");
    if (!root)
        return;
    const json_t *cases = vectors_list(root, "normals");
    for (size_t i = 0; i < json_array_size(cases); i++)
        check_case(json_array_get(cases, i));
    json_decref(root);
}

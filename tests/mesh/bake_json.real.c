#include "support/json_vectors.h"
#include "vertex_reference.h"

enum { MOST = 256 };

static ref_vec3 recorded_vec3(const json_t *object, const char *key, size_t index)
{
    const json_t *list = vectors_list(object, key);
    return (ref_vec3){json_number_value(json_array_get(list, 3 * index)),
                      json_number_value(json_array_get(list, 3 * index + 1)),
                      json_number_value(json_array_get(list, 3 * index + 2))};
}

static uint32_t recorded_index(const json_t *object, size_t corner)
{
    return (uint32_t)json_integer_value(json_array_get(vectors_list(object, "indices"), corner));
}

static void check_case(const json_t *before)
{
    const json_t *after = json_object_get(before, "after");
    const size_t count = json_array_size(vectors_list(before, "positions")) / 3;
    const size_t corners = json_array_size(vectors_list(before, "indices"));
    ck_assert(count <= MOST && corners <= MOST);
    vertex v[MOST] = {0};
    uint32_t indices[MOST] = {0};
    for (size_t i = 0; i < count; i++) {
        v[i].position = narrow_vec3(recorded_vec3(before, "positions", i));
        v[i].normal = narrow_vec3(recorded_vec3(before, "normals", i));
    }
    for (size_t i = 0; i < corners; i++)
        indices[i] = recorded_index(before, i);

    const ref_mat4 wide = vectors_mat4(before, "matrix");
    const mat4_r m = narrow_mat4(wide);
    const SWV_P(swv_bake_mesh) mesh = {.struct_size = sizeof mesh,
                                       .vertices = {INTERLEAVED(v)},
                                       .vertex_count = count,
                                       .indices = indices,
                                       .polygon_count = corners / 3};
    ck_assert_int_eq(SWV_P(swv_bake_mesh_transform)(&mesh, &m), SWV_OK);

    /* Babylon.js stores floats. Its quirk is to move normals as directions. */
    const bool quirk = json_object_get(before, "quirk") != NULL;
    for (size_t i = 0; i < count; i++) {
        const ref_vec3 position = recorded_vec3(after, "positions", i);
        const ref_vec3 normal = quirk ? unit_normal_image(wide, recorded_vec3(before, "normals", i))
                                      : recorded_vec3(after, "normals", i);
        ASSERT_WITHIN(vec3_error(v[i].position, position) / fmaxl(1, ref_vec3_length(position)),
                      4e-7L);
        ASSERT_WITHIN(vec3_error(v[i].normal, normal), 4e-7L);
    }
    for (size_t i = 0; i < corners; i++)
        ck_assert_uint_eq(indices[i], recorded_index(after, i));
}

TEST(baking_matches_babylon)
{
    json_t *root = vectors_load("rotation/babylon.json");
    if (!root)
        return;
    const json_t *cases = vectors_list(root, "bake");
    for (size_t i = 0; i < json_array_size(cases); i++)
        check_case(json_array_get(cases, i));
    json_decref(root);
}

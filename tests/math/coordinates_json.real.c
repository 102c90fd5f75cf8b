/* TransformCoordinates and TransformNormal as recorded from Babylon.js. */
#include "support/json_vectors.h"
#include "support/precision.h"

static void check_case(const json_t *recorded, int form)
{
    const mat4_r m = narrow_mat4(vectors_mat4(recorded, "matrix"));
    const vec3_r point = narrow_vec3(vectors_vec3(recorded, "point"));
    vec3_r moved = SWV_P(swv_mat4_transform_coordinates)(&m, point);
    vec3_r turned = SWV_P(swv_mat4_transform_direction)(&m, point);
    if (form == BATCHED) {
        SWV_P(swv_mat4_transform_coordinates_n)(PACKED(&moved), PACKED(&point), 1, &m);
        SWV_P(swv_mat4_transform_directions_n)(PACKED(&turned), PACKED(&point), 1, &m);
    }
    const ref_vec3 coordinates = vectors_vec3(recorded, "coordinates");
    const ref_vec3 direction = vectors_vec3(recorded, "normal");
    ASSERT_WITHIN(vec3_error(moved, coordinates) / (1 + ref_vec3_length(coordinates)), EPSILONS(8));
    ASSERT_WITHIN(vec3_error(turned, direction) / (1 + ref_vec3_length(direction)), EPSILONS(8));
}

TEST_LOOP(coordinates_and_directions_match_babylon, SINGLE, FORM_COUNT)
{
    json_t *root = vectors_load("rotation/babylon.json");
    if (!root)
        return;
    const json_t *cases = vectors_list(root, "transform");
    for (size_t i = 0; i < json_array_size(cases); i++)
        check_case(json_array_get(cases, i), _i);
    json_decref(root);
}

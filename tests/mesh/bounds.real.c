#include "support/precision.h"

typedef SWV_P(swv_bounds) bounds_r;

static const bounds_r box = {{-2, -3, -4}, {5, 6, 7}};

TEST_LOOP(bounds_find_extremes_anywhere_and_skip_nan, 3, 20)
{
    const size_t count = (size_t)_i;
    for (size_t place = 0; place < count; place++) {
        vec3_r points[20] = {0};
        points[place] = box.min;
        points[(place + 1) % count] = box.max;
        points[(place + 2) % count].y = REAL_NAN;
        points[count].x = 99;
        const bounds_r found = SWV_P(swv_bounds_of_points)(PACKED(points), count);
        ck_assert_mem_eq(&found, &box, sizeof box);
    }
}

TEST(a_moved_box_is_bounded_by_its_corners)
{
    vec3_r corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (vec3_r){i & 1 ? box.min.x : box.max.x, i & 2 ? box.min.y : box.max.y,
                              i & 4 ? box.min.z : box.max.z};
    const mat4_r m = {{1, 1, 0, 0, 2, -1, 0, 0, 0, 1, -2, 0, 1, 2, 3, 1}};
    const bounds_r expected = {{-7, -10, -11}, {18, 17, 11}};
    const bounds_r moved = SWV_P(swv_bounds_transform)(&box, &m);
    const bounds_r tight = SWV_P(swv_bounds_of_transformed_points)(PACKED(corners), 8, &m);
    ck_assert_mem_eq(&moved, &expected, sizeof expected);
    ck_assert_mem_eq(&tight, &expected, sizeof expected);

    const bounds_r none = SWV_P(swv_bounds_of_points)(NULL, 0, 0);
    const bounds_r still_none = SWV_P(swv_bounds_transform)(&none, &m);
    ck_assert(still_none.min.x > still_none.max.x);
}

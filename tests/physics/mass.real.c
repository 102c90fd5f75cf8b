#include "shape_reference.h"
#include "support/refusal.h"

typedef SWV_P(swv_mass) mass_r;

/* Sums over a solid: of 1, of each coordinate, and of each product of two. */
typedef struct {
    long double volume, first[3], second[9];
} sums;

static void add_point(sums *s, ref_vec3 p, long double volume)
{
    const long double v[] = {p.x, p.y, p.z};
    s->volume += volume;
    for (int k = 0; k < 9; k++) {
        s->first[k % 3] += k < 3 ? volume * v[k] : 0;
        s->second[k] += volume * v[k / 3] * v[k % 3];
    }
}

static long double volume_factor(ref_mat4 m)
{
    const long double *c = m.m;
    return fabsl(
        ref_vec3_dot((ref_vec3){c[0], c[1], c[2]},
                     ref_vec3_cross((ref_vec3){c[4], c[5], c[6]}, (ref_vec3){c[8], c[9], c[10]})));
}

static long double squared_radius_at(const shape_r *shape, long double along)
{
    const long double r = shape->radius, half = shape->height / 2;
    if (shape->type == SWV_SHAPE_CYLINDER)
        return r * r;
    if (shape->type == SWV_SHAPE_CONE)
        return powl(r * (half - along) / (2 * half), 2);
    const long double beyond = fmaxl(fabsl(along) - fmaxl(half - r, 0), 0);
    return r * r - beyond * beyond;
}

/* By slices. Three Gauss points on each smooth stretch, and four points on each slice, are exact.
 */
static void add_shape(sums *s, const shape_r *shape, ref_mat4 m)
{
    const vec3_r size = SWV_P(swv_shape_size)(shape);
    const long double sides[] = {size.x, size.y, size.z}, half = sides[shape->axis] / 2;
    const long double seam = shape->type == SWV_SHAPE_CAPSULE ? half - shape->radius : 0,
                      ends[] = {-half, -seam, seam, half};
    for (int i = 0; i < 3 * 3 * 4; i++) {
        const int stretch = i / 12, node = i / 4 % 3 - 1, u = (shape->axis + 1) % 3,
                  v = (shape->axis + 2) % 3;
        const long double length = ends[stretch + 1] - ends[stretch];
        long double p[3];
        p[shape->axis] = ends[stretch] + length * (1 + node * sqrtl(0.6L)) / 2;
        const long double square = squared_radius_at(shape, p[shape->axis]);
        const bool is_box = shape->type == SWV_SHAPE_BOX;
        p[u] = (i & 1 ? 1 : -1) * (is_box ? sides[u] / sqrtl(12) : sqrtl(square) / 2);
        p[v] = (i & 2 ? 1 : -1) * (is_box ? sides[v] / sqrtl(12) : sqrtl(square) / 2);
        const long double area = is_box ? sides[u] * sides[v] : REF_PI * square;
        add_point(s, ref_mat4_point(m, (ref_vec3){p[0], p[1], p[2]}),
                  area / 4 * length * (node ? 5 : 8) / 18 * volume_factor(m));
    }
}

static void assert_mass(const mass_r *got, const sums *s, long double density, long double within)
{
    const long double *f = s->first;
    long double spread[9], trace = 0;
    for (int k = 0; k < 9; k++) {
        spread[k] = density * (s->second[k] - f[k / 3] * f[k % 3] / s->volume);
        trace += k % 4 ? 0 : spread[k];
    }
    ASSERT_WITHIN(fabsl(got->volume / s->volume - 1), within);
    ASSERT_WITHIN(fabsl(got->mass / (density * s->volume) - 1), within);
    ASSERT_WITHIN(
        vec3_error(got->center, ref_vec3_scale((ref_vec3){f[0], f[1], f[2]}, 1 / s->volume)),
        4 * within);
    for (int k = 0; k < 9; k++)
        ASSERT_WITHIN(fabsl(got->inertia.m[k] - ((k % 4 ? 0 : trace) - spread[k])) / trace, within);
}

static shape_r stout_shape(rng *random, swv_shape_type type)
{
    const ref_vec3 size = ref_vec3_add(rng_vec3(random, 1), (ref_vec3){2, 2, 2});
    return fitted(type, (swv_shape_axis)rng_below(random, 3), narrow_vec3(size));
}

static mass_r mass_of(const shape_r *shape, const mat4_r *m, real density)
{
    mass_r mass;
    REQUIRE(SWV_P(swv_shape_mass)(&mass, shape, m, density) == SWV_OK, "refused");
    return mass;
}

TEST_LOOP(a_primitive_weighs_what_its_slices_do_under_any_matrix, 0, PRIMITIVES)
{
    rng random = {1};
    for (int i = 0; i < SAMPLES / 10; i++) {
        const shape_r shape = stout_shape(&random, _i);
        const mat4_r m = random_sheared(&random);
        sums expected = {0};
        add_shape(&expected, &shape, i ? widen_mat4(m) : ref_mat4_identity());
        const mass_r got = mass_of(&shape, i ? &m : NULL, 3);
        assert_mass(&got, &expected, 3, EPSILONS(32));
    }
}

TEST(a_compound_has_principal_axes_that_give_its_tensor_back)
{
    rng random = {2};
    for (int i = 0; i < SAMPLES / 10; i++) {
        mass_r total = {0};
        sums expected = {0};
        for (swv_shape_type type = 0; type < PRIMITIVES; type++) {
            const shape_r shape = stout_shape(&random, type);
            const mat4_r m = random_sheared(&random);
            const mass_r part = mass_of(&shape, &m, 2);
            total = SWV_P(swv_mass_add)(&total, &part);
            add_shape(&expected, &shape, widen_mat4(m));
        }
        assert_mass(&total, &expected, 2, EPSILONS(32));
        rigid_r frame;
        vec3_r moments;
        ck_assert_int_eq(SWV_P(swv_mass_axes)(&frame, &moments, &total), SWV_OK);
        const ref_quat q = widen_quat(frame.rotation);
        const ref_mat4 tensor =
            ref_mat4_mul(ref_mat4_from_trs((ref_vec3){0}, q, widen_vec3(moments)),
                         ref_mat4_from_quat(ref_quat_conjugate(q)));
        for (int k = 0; k < 9; k++)
            total.inertia.m[k] = (real)tensor.m[k / 3 * 4 + k % 3];
        total.center = frame.position;
        assert_mass(&total, &expected, 2, EPSILONS(48));
    }
}

TEST(a_thin_rod_keeps_its_axes_and_its_small_moment)
{
    const shape_r rod = fitted(SWV_SHAPE_CYLINDER, SWV_SHAPE_AXIS_Z, (vec3_r){2, 2, 20000});
    const mass_r mass = mass_of(&rod, NULL, 1);
    rigid_r frame;
    vec3_r moments;
    ck_assert_int_eq(SWV_P(swv_mass_axes)(&frame, &moments, &mass), SWV_OK);
    ASSERT_WITHIN(quat_distance(frame.rotation, (ref_quat){0, 0, 0, 1}), 0);
    ASSERT_WITHIN(fabsl(moments.z / (10000 * REF_PI) - 1), EPSILONS(4));
}

static const uint32_t CUBE[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};

TEST_LOOP(a_mesh_weighs_what_it_encloses_either_way_round, 0, 2)
{
    rng random = {3};
    const shape_r box = fitted(SWV_SHAPE_BOX, SWV_SHAPE_AXIS_Y, (vec3_r){1, 2, 3});
    vec3_r corners[8];
    uint32_t triangles[36];
    ck_assert_int_eq(SWV_P(swv_shape_hull)(corners, 8, &box, NULL, 0), SWV_OK);
    for (size_t i = 0; i < 36; i++)
        triangles[i] = CUBE[_i ? 35 - i : i];
    for (int i = 0; i < SAMPLES / 10; i++) {
        const mat4_r m = random_sheared(&random);
        sums expected = {0};
        add_shape(&expected, &box, widen_mat4(m));
        mass_r got;
        ck_assert_int_eq(SWV_P(swv_mesh_mass)(&got, PACKED(corners), 8, triangles, 12, &m, 5),
                         SWV_OK);
        assert_mass(&got, &expected, 5, EPSILONS(32));
    }
}

TEST(masses_refuse_bad_input_and_take_empty_solids)
{
    const shape_r ball = {.type = SWV_SHAPE_SPHERE}, hull = {.type = SWV_SHAPE_CONVEX_HULL};
    const vec3_r points[8] = {{REAL_NAN, 0, 0}};
    mass_r out = mass_of(&ball, NULL, 1);
    out = SWV_P(swv_mass_add)(&out, &out);
    ck_assert(out.mass == 0 && out.center.x == 0 && out.inertia.m[0] == 0);
    ASSERT_REFUSED(SWV_ERR_ARGUMENT, out, SWV_P(swv_shape_mass)(&out, &hull, NULL, 1));
    ASSERT_REFUSED(SWV_ERR_ARGUMENT, out, SWV_P(swv_shape_mass)(&out, &ball, NULL, -1));
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, out, SWV_P(swv_shape_mass)(&out, &ball, NULL, REAL_NAN));
    ASSERT_REFUSED(SWV_ERR_INDEX, out,
                   SWV_P(swv_mesh_mass)(&out, PACKED(points), 7, CUBE, 12, NULL, 1));
    ASSERT_REFUSED(SWV_ERR_NOT_FINITE, out,
                   SWV_P(swv_mesh_mass)(&out, PACKED(points), 8, CUBE, 12, NULL, 1));
}

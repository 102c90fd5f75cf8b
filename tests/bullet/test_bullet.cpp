/* Where Bullet takes Swivel's shapes to be, against their true place in long double. */
#include "world.hpp"

#include <algorithm>
#include <cmath>

#include <check.h>
#include <swivel/builder.h>
#include <swivel/mat4.h>

extern "C" {
#include "support/reference.h"
#include "support/test.h"
}

namespace
{

enum { TYPES = 7, AXES = 3, SAMPLES = TYPES * AXES, DIRECTIONS = 64 };

constexpr swv_vec3_d HALF = {0.3, 0.4, 0.5};
constexpr double RADIUS = 0.5, HEIGHT = 1.4;
constexpr swv_vec3_d GRAVITY = {0, -9.8, 0};

struct Collider {
    swv_shape_d shape;
    swv_mat4_d offset;
    std::vector<swv_vec3_d> points;
    std::vector<uint32_t> triangles;
};

/* Builds a scene of one node, and adds its body. */
const Body &add(World &world, const swv_body_d &settings, const swv_mat4_d &node_world,
                const std::vector<Collider> &colliders, btScalar margin = SMALL_MARGIN)
{
    swv_builder *builder = nullptr;
    swv_scene *scene = nullptr;
    swv_pose *pose = nullptr;
    require_ok(swv_builder_create(&builder, nullptr, nullptr));
    const size_t node = swv_builder_add_node(builder, "body", -1, SWV_NODE_EMPTY);
    swv_builder_set_matrix(builder, node, &node_world);
    for (const Collider &collider : colliders) {
        swv_mesh_data mesh = {};
        mesh.point_count = collider.points.size();
        mesh.points = collider.points.data();
        mesh.corner_count = collider.triangles.size();
        mesh.corner_points = collider.triangles.data();
        const swv_collider_data data = {0, collider.shape,
                                        mesh.points ? swv_builder_add_mesh(builder, &mesh) : 0,
                                        &collider.offset, &settings};
        swv_builder_add_collider(builder, node, &data);
    }
    require_ok(swv_builder_finish(&scene, builder, nullptr));
    require_ok(swv_pose_create(&pose, scene));
    require_ok(swv_pose_evaluate(pose, nullptr));
    const Body &body = *world.add(scene, pose, margin).at(node);
    swv_pose_free(pose);
    swv_scene_free(scene);
    return body;
}

swv_mat4_d narrow(const ref_mat4 &wide)
{
    swv_mat4_d m;
    std::copy(wide.m, wide.m + 16, m.m);
    return m;
}

ref_mat4 turned(ref_vec3 position, long double angle, ref_vec3 scale)
{
    return ref_mat4_from_trs(position, ref_quat_from_axis_angle({2, -3, 6}, angle), scale);
}

bool is_round(swv_shape_type type)
{
    return type >= SWV_SHAPE_SPHERE && type <= SWV_SHAPE_CONE;
}

/* A hull or mesh is a tetrahedron with no symmetry, so a lost mirror shows. It stands on y = -0.4.
 */
Collider sample(swv_shape_type type, int axis, const ref_mat4 &offset)
{
    Collider collider = {{type, axis, {0, 0, 0}, 0, 0}, narrow(offset), {}, {}};
    if (is_round(type)) {
        collider.shape.radius = RADIUS;
        collider.shape.height = type == SWV_SHAPE_SPHERE ? 0 : HEIGHT;
    } else {
        collider.shape.half_extents = HALF;
    }
    if (type == SWV_SHAPE_CONVEX_HULL || type == SWV_SHAPE_MESH) {
        collider.points = {{-0.6, -0.4, -0.3}, {0.7, -0.4, -0.5}, {0.1, -0.4, 0.8}, {0.2, 0.3, 0}};
        collider.triangles = {0, 1, 2, 0, 3, 1, 1, 3, 2, 2, 3, 0};
    }
    return collider;
}

ref_vec3 with_length(ref_vec3 v, long double length)
{
    return ref_vec3_scale(v, length / ref_vec3_length(v));
}

ref_vec3 farther(ref_vec3 a, ref_vec3 b, ref_vec3 direction)
{
    return ref_vec3_dot(a, direction) > ref_vec3_dot(b, direction) ? a : b;
}

/* The sample's farthest point along d, which must not be its axis. */
ref_vec3 local_support(const Collider &collider, ref_vec3 d)
{
    const ref_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, axis = axes[collider.shape.axis];
    const long double along = ref_vec3_dot(axis, d);
    const ref_vec3 end = ref_vec3_scale(axis, std::copysign(1.0L, along));
    const ref_vec3 rim = with_length(ref_vec3_add(d, ref_vec3_scale(axis, -along)), RADIUS);
    switch (collider.shape.type) {
    case SWV_SHAPE_BOX:
        return {std::copysign(HALF.x, d.x), std::copysign(HALF.y, d.y), std::copysign(HALF.z, d.z)};
    case SWV_SHAPE_SPHERE:
        return with_length(d, RADIUS);
    case SWV_SHAPE_CAPSULE:
        return ref_vec3_add(with_length(d, RADIUS), ref_vec3_scale(end, HEIGHT / 2 - RADIUS));
    case SWV_SHAPE_CYLINDER:
        return ref_vec3_add(rim, ref_vec3_scale(end, HEIGHT / 2));
    case SWV_SHAPE_CONE:
        return farther(ref_vec3_scale(axis, HEIGHT / 2),
                       ref_vec3_add(rim, ref_vec3_scale(axis, -HEIGHT / 2)), d);
    default:
        ref_vec3 best = ref_vec3_scale(d, -1e9L);
        for (const swv_vec3_d &p : collider.points)
            best = farther(best, {p.x, p.y, p.z}, d);
        return best;
    }
}

ref_vec3 true_support(const Collider &collider, const ref_mat4 &world, ref_vec3 direction)
{
    /* ref_mat4_point ignores the last row, where transposing puts the translation. */
    const ref_vec3 local = ref_mat4_point(ref_mat4_transpose(world), direction);
    return ref_mat4_point(world, local_support(collider, local));
}

const btCompoundShape &compound_of(const Body &body)
{
    return *static_cast<const btCompoundShape *>(body.rigid_body().getCollisionShape());
}

ref_vec3 bullet_support(const Body &body, int child, ref_vec3 direction)
{
    const btCollisionShape *shape = compound_of(body).getChildShape(child);
    const btTransform pose =
        body.rigid_body().getWorldTransform() * compound_of(body).getChildTransform(child);
    const btVector3 d =
        btVector3(btScalar(direction.x), btScalar(direction.y), btScalar(direction.z)) *
        pose.getBasis();
    const btVector3 p =
        pose(shape->isConvex()
                 ? static_cast<const btConvexShape *>(shape)->localGetSupportingVertex(d)
                 : static_cast<const btTriangleMeshShape *>(shape)->localGetSupportingVertex(d));
    return {p.x(), p.y(), p.z()};
}

/* A spiral that covers the sphere evenly. */
ref_vec3 direction_at(int index)
{
    const long double z = (2 * index + 1.0L) / DIRECTIONS - 1, turn = 2.39996323L * index + 0.1L;
    const long double r = std::sqrt(1 - z * z);
    return {r * std::cos(turn), r * std::sin(turn), z};
}

/* Points must agree to float rounding. The hull of a round shape has other points, so there the
 * reach along each direction must: 32 segments are at most 1% of the largest radius short. */
void check_support(const Body &body, int child, const Collider &collider, const ref_mat4 &world)
{
    const int made = compound_of(body).getChildShape(child)->getShapeType();
    const bool faceted = is_round(collider.shape.type) && made == CONVEX_HULL_SHAPE_PROXYTYPE;
    long double squares = 0;
    for (int i = 0; i < 12; i++)
        squares += world.m[i] * world.m[i];
    const long double bound = faceted ? 0.01L * RADIUS * std::sqrt(squares) : 2e-5L;
    for (int i = 0; i < DIRECTIONS; i++) {
        const ref_vec3 d = direction_at(i), actual = bullet_support(body, child, d);
        const ref_vec3 expected = true_support(collider, world, d);
        const long double error =
            faceted ? std::abs(ref_vec3_dot(actual, d) - ref_vec3_dot(expected, d))
                    : ref_vec3_distance(actual, expected);
        REQUIRE(error <= bound, "child %d, direction %d: off by %Lg", child, i, error);
    }
}

swv_body_d fixed(swv_collision_filter filter)
{
    return {1, filter, true};
}

void add_floor(World &world, swv_collision_filter filter)
{
    const Collider slab = {{SWV_SHAPE_BOX, SWV_SHAPE_AXIS_Y, {10, 0.5, 10}, 0, 0},
                           narrow(ref_mat4_translation({0, -0.5L, 0})),
                           {},
                           {}};
    add(world, fixed(filter), swv_mat4_identity_d(), {slab});
}

double height_of(const Body &body)
{
    return body.node_world().m[13];
}

} // namespace

TEST_LOOP(support_points_are_the_true_ones, 0, SAMPLES)
{
    /* The first three of each list keep a shape's proportions. */
    const ref_vec3 scales[] = {{1, 1, 1}, {2, -2, 2}, {-0.5L, -0.5L, -0.5L},
                               {1, 2, 1}, {-2, 1, 1}, {1.5L, 0.7L, -2}};
    const ref_mat4 offsets[] = {ref_mat4_identity(), turned({0.5L, -1, 0.25L}, 0.9L, {1, 1, 1}),
                                turned({-1, 0, 2}, -2, {1.5L, 1.5L, -1.5L}),
                                turned({0, 1, 0}, 0, {1, -1, 3}),
                                turned({1, 1, 0}, 1, {2, 1, 0.5L})};
    std::vector<Collider> colliders;
    for (const ref_mat4 &offset : offsets)
        colliders.push_back(sample(_i / AXES, _i % AXES, offset));

    for (size_t i = 0; i < 2 * COUNT_OF(scales); i++) {
        /* A node that turns under a stretched parent is sheared. */
        const ref_mat4 node = ref_mat4_mul(turned({1, -2, 3}, 2.5L, scales[i / 2]),
                                           turned({0.5L, 0, -1}, i % 2 ? 0.7L : 0, {1, 1, 1}));
        World world(GRAVITY);
        const Body &body = add(world, fixed({1, 1}), narrow(node), colliders, 0);
        for (int child = 0; child < int(COUNT_OF(offsets)); child++) {
            check_support(body, child, colliders[child], ref_mat4_mul(node, offsets[child]));
            const int made = compound_of(body).getChildShape(child)->getShapeType();
            if (i / 2 < 3 && child < 3 && _i / AXES != SWV_SHAPE_CONVEX_HULL)
                ck_assert_int_ne(made, CONVEX_HULL_SHAPE_PROXYTYPE);
        }
    }
}

TEST_LOOP(bodies_rest_at_the_expected_height, 0, SAMPLES)
{
    const swv_shape_type type = _i / AXES;
    const int axis = _i % AXES;
    /* Cones and cylinders stand on their base, and capsules lie on their side. */
    const ref_vec3 about[] = {{0, 0, 1}, {0, 1, 0}, {-1, 0, 0}};
    ref_quat turn = ref_quat_from_axis_angle(about[is_round(type) ? axis : 1], REF_PI / 2);
    if (type == SWV_SHAPE_CAPSULE)
        turn = ref_quat_mul(ref_quat_from_axis_angle({1, 0, 0}, REF_PI / 2), turn);
    const Collider collider =
        sample(type, axis, ref_mat4_from_trs({1, -0.25L, 0}, turn, {1, 1, 1}));
    const double depth[TYPES] = {HALF.y, RADIUS, RADIUS, HEIGHT / 2, HEIGHT / 2, 0.4, 0.4};

    for (const ref_vec3 scale :
         {ref_vec3{1, 1, 1}, ref_vec3{-2, 2, 2}, ref_vec3{1.5L, 0.75L, -1}}) {
        World world(GRAVITY);
        add_floor(world, {1, 1});
        const double expected = double(scale.y) * depth[type];
        const ref_mat4 node = ref_mat4_from_trs({0, expected + 1, 0}, {0, 0, 0, 1}, scale);
        const Body &body = add(world, swv_body_default_d(), narrow(node), {collider});
        world.run(3);
        /* A round shape may roll and swing its node around, so judge the shape's origin. */
        const swv_mat4_d end = body.node_world();
        const double height = swv_mat4_mul_d(&end, &collider.offset).m[13];
        /* The margin outside cones and hulls, and 2 mm for the solver and the facets. */
        ck_assert_double_eq_tol(height, expected, 3 * SMALL_MARGIN);
        ck_assert_double_eq_tol(body.rigid_body().getLinearVelocity().y(), 0, 0.01);
    }
}

TEST(a_mirrored_mesh_carries_a_body)
{
    Collider ground = sample(SWV_SHAPE_MESH, 1, ref_mat4_translation({0, 0.5L, 0}));
    ground.points = {{-5, 0, -5}, {0, 0, 5}, {5, 0, -5}};
    ground.triangles = {0, 1, 2};
    World world(GRAVITY);
    add(world, fixed({1, 1}), narrow(ref_mat4_scaling({-1, 2, 3})), {ground});
    const Body &ball = add(world, swv_body_default_d(), narrow(ref_mat4_translation({0, 2, 0})),
                           {sample(SWV_SHAPE_SPHERE, 1, ref_mat4_identity())});
    world.run(3);
    ck_assert_double_eq_tol(height_of(ball), 1 + RADIUS, 3 * SMALL_MARGIN);
}

TEST(filtered_pairs_pass_through_each_other)
{
    constexpr uint32_t TOP = 1U << 31, ALL = UINT32_MAX;
    const struct {
        swv_collision_filter floor, ball;
        bool collide;
    } pairs[] = {
        {{1, 1}, {1, 1}, true},           {{1, 2}, {2, 1}, true},
        {{1, 1}, {2, 2}, false},          {{1, 2}, {2, 2}, false},
        {{1, 1}, {2, 1}, false},          {{0, ALL}, {ALL, ALL}, false},
        {{TOP, TOP}, {TOP, TOP}, true},   {{TOP, ALL}, {ALL, ~TOP}, false},
        {{ALL, ~TOP}, {TOP, ALL}, false},
    };
    for (const auto &pair : pairs) {
        World world(GRAVITY);
        add_floor(world, pair.floor);
        const Body &ball =
            add(world, {1, pair.ball, false}, narrow(ref_mat4_translation({0, 1, 0})),
                {sample(SWV_SHAPE_SPHERE, 1, ref_mat4_identity())});
        world.run(2);
        ck_assert(swv_filters_collide(pair.floor, pair.ball) == pair.collide);
        /* Two seconds of free fall; stepping adds half a step's distance, 4 cm. */
        if (pair.collide)
            ck_assert_double_eq_tol(height_of(ball), RADIUS, 3 * SMALL_MARGIN);
        else
            ck_assert_double_eq_tol(height_of(ball), 1 + GRAVITY.y * 2, 0.05);
    }
}

#include "world.hpp"

#include <cmath>
#include <stdexcept>
#include <string>

namespace
{

constexpr int STEPS_PER_SECOND = 240;

btVector3 to_bullet(swv_vec3_d v)
{
    return {btScalar(v.x), btScalar(v.y), btScalar(v.z)};
}

btTransform to_bullet(const swv_rigid_d &pose)
{
    const swv_quat_d q = pose.rotation;
    return btTransform({btScalar(q.x), btScalar(q.y), btScalar(q.z), btScalar(q.w)},
                       to_bullet(pose.position));
}

using Shape = std::unique_ptr<btCollisionShape>;

template <class Class> Shape from_radius(const swv_engine_parameter_d *arguments)
{
    return std::make_unique<Class>(btScalar(arguments[0].values[0]));
}

template <class Class> Shape from_radius_and_height(const swv_engine_parameter_d *arguments)
{
    return std::make_unique<Class>(btScalar(arguments[0].values[0]),
                                   btScalar(arguments[1].values[0]));
}

template <class Class> Shape from_extents(const swv_engine_parameter_d *arguments)
{
    const double *half = arguments[0].values;
    return std::make_unique<Class>(to_bullet(swv_vec3_d{half[0], half[1], half[2]}));
}

Shape make_plane(const swv_engine_parameter_d *arguments)
{
    const double *normal = arguments[0].values;
    return std::make_unique<btStaticPlaneShape>(
        to_bullet(swv_vec3_d{normal[0], normal[1], normal[2]}), btScalar(arguments[1].values[0]));
}

/* Bullet has a class for each axis, so the description's correction is always the identity. */
Shape make_primitive(const swv_engine_shape_d &description)
{
    static const struct {
        const char *name;
        Shape (*make)(const swv_engine_parameter_d *);
    } classes[] = {
        {"btBoxShape", from_extents<btBoxShape>},
        {"btSphereShape", from_radius<btSphereShape>},
        {"btCapsuleShapeX", from_radius_and_height<btCapsuleShapeX>},
        {"btCapsuleShape", from_radius_and_height<btCapsuleShape>},
        {"btCapsuleShapeZ", from_radius_and_height<btCapsuleShapeZ>},
        {"btCylinderShapeX", from_extents<btCylinderShapeX>},
        {"btCylinderShape", from_extents<btCylinderShape>},
        {"btCylinderShapeZ", from_extents<btCylinderShapeZ>},
        {"btConeShapeX", from_radius_and_height<btConeShapeX>},
        {"btConeShape", from_radius_and_height<btConeShape>},
        {"btConeShapeZ", from_radius_and_height<btConeShapeZ>},
        {"btStaticPlaneShape", make_plane},
    };
    const std::string name = description.class_name;
    for (const auto &known : classes) {
        if (name == known.name)
            return known.make(description.parameters);
    }
    throw std::runtime_error(name + " is no primitive");
}

Shape make_hull(const swv_body_part &part)
{
    auto hull = std::make_unique<btConvexHullShape>();
    for (size_t i = 0; i < part.point_count; i++)
        hull->addPoint(to_bullet(part.points[i]), false);
    hull->recalcLocalAabb();
    return hull;
}

std::unique_ptr<btTriangleMesh> make_triangles(const swv_body_part &part)
{
    auto mesh = std::make_unique<btTriangleMesh>();
    for (const uint32_t *t = part.triangles; t < part.triangles + 3 * part.triangle_count; t += 3)
        mesh->addTriangle(to_bullet(part.points[t[0]]), to_bullet(part.points[t[1]]),
                          to_bullet(part.points[t[2]]));
    return mesh;
}

/* Bullet writes an infinite mass or moment as 0. */
double or_zero(double amount)
{
    return std::isinf(amount) ? 0 : amount;
}

} // namespace

void require_ok(swv_status status)
{
    if (status != SWV_OK)
        throw std::runtime_error(swv_status_text(status));
}

/* Bullet takes a body's origin for its centre of mass, and its axes for the principal ones. */
Body::Body(const swv_placed_body &body, const std::vector<const swv_body_part *> &parts,
           const swv_mat4_d &node_world, btScalar margin)
    : rest_world_(node_world), rest_pose_(body.pose)
{
    for (const swv_body_part *part : parts) {
        children_.push_back(make_shape(*part));
        children_.back()->setMargin(margin);
        compound_.addChildShape(to_bullet(part->in_body), children_.back().get());
    }
    const double mass = parts[0]->collider->body.is_static ? 0 : or_zero(body.mass);
    const swv_vec3_d moments = {or_zero(body.moments.x), or_zero(body.moments.y),
                                or_zero(body.moments.z)};
    btRigidBody::btRigidBodyConstructionInfo info(btScalar(mass), nullptr, &compound_,
                                                  to_bullet(mass > 0 ? moments : swv_vec3_d{}));
    info.m_startWorldTransform = to_bullet(body.pose);
    rigid_body_ = std::make_unique<btRigidBody>(info);
}

/* Bullet cannot move a triangle mesh, so a moving one becomes its hull. */
Shape Body::make_shape(const swv_body_part &part)
{
    const swv_collider &collider = *part.collider;
    if (collider.shape.type == SWV_SHAPE_MESH && collider.body.is_static &&
        part.triangle_count > 0) {
        meshes_.push_back(make_triangles(part));
        return std::make_unique<btBvhTriangleMeshShape>(meshes_.back().get(), true);
    }
    return part.points ? make_hull(part) : make_primitive(part.engine);
}

swv_mat4_d Body::node_world() const
{
    const btTransform &now = rigid_body_->getWorldTransform();
    const btVector3 &p = now.getOrigin();
    const btQuaternion q = now.getRotation();
    const swv_rigid_d pose = {{p.x(), p.y(), p.z()}, {q.x(), q.y(), q.z(), q.w()}};
    swv_mat4_d world;
    swv_body_to_world_n_d(&world, 0, &pose, 0, &rest_pose_, 0, &rest_world_, 0, 1);
    return world;
}

World::World(swv_vec3_d gravity)
{
    world_.setGravity(to_bullet(gravity));
}

std::map<size_t, const Body *> World::add(const swv_scene *scene, const swv_pose *pose,
                                          btScalar margin)
{
    swv_bodies *placed = nullptr;
    require_ok(swv_scene_place_bodies(&placed, scene, pose, nullptr, nullptr));
    const std::unique_ptr<swv_bodies, void (*)(swv_bodies *)> owner(placed, swv_bodies_free);
    std::map<size_t, std::vector<const swv_body_part *>> by_body;
    for (size_t i = 0; i < swv_bodies_part_count(placed); i++) {
        const swv_body_part *part = swv_bodies_part(placed, i);
        if (!part->placed.degenerate)
            by_body[part->body].push_back(part);
    }
    std::map<size_t, const Body *> by_node;
    for (const auto &[index, parts] : by_body) {
        const swv_placed_body &body = *swv_bodies_at(placed, index);
        const swv_collision_filter filter = parts[0]->collider->body.filter;
        bodies_.push_back(
            std::make_unique<Body>(body, parts, swv_pose_world(pose)[body.node], margin));
        world_.addRigidBody(&bodies_.back()->rigid_body(), static_cast<int>(filter.groups),
                            static_cast<int>(filter.masks));
        by_node[body.node] = bodies_.back().get();
    }
    return by_node;
}

void World::run(int seconds)
{
    for (int step = 0; step < seconds * STEPS_PER_SECOND; step++)
        world_.stepSimulation(btScalar(1) / STEPS_PER_SECOND, 0);
}

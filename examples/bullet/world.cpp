#include "world.hpp"

#include <stdexcept>
#include <string>

#include <swivel/mat3.h>

namespace
{

constexpr size_t HULL_SEGMENTS = 32;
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

/* Bullet has a class for each axis, so the description's correction is always the identity. */
Shape make_primitive(const swv_shape_d &shape)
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
    };
    swv_engine_shape_d description;
    require_ok(swv_shape_to_engine_d(&description, &shape, SWV_ENGINE_BULLET));
    const std::string name = description.class_name;
    for (const auto &known : classes) {
        if (name == known.name)
            return known.make(description.parameters);
    }
    throw std::runtime_error(name + " is no primitive");
}

Shape make_hull(const std::vector<swv_vec3_d> &points, const swv_mat3_d &stretch)
{
    if (points.empty())
        throw std::runtime_error("a hull has no points");
    auto hull = std::make_unique<btConvexHullShape>();
    for (const swv_vec3_d &point : points)
        hull->addPoint(to_bullet(swv_mat3_transform_d(&stretch, point)), false);
    hull->recalcLocalAabb();
    return hull;
}

std::vector<swv_vec3_d> points_on(const swv_shape_d &shape)
{
    std::vector<swv_vec3_d> points(swv_shape_hull_count(shape.type, HULL_SEGMENTS));
    require_ok(swv_shape_hull_d(points.data(), points.size(), &shape, nullptr, HULL_SEGMENTS));
    return points;
}

std::unique_ptr<btTriangleMesh> make_triangles(const Collider &collider,
                                               const swv_placement_d &placed)
{
    if (collider.triangles.empty())
        throw std::runtime_error("a mesh has no triangles");
    const auto corner = [&](size_t index) {
        const swv_vec3_d point = collider.points[collider.triangles[index]];
        return to_bullet(swv_mat3_transform_d(&placed.stretch, point));
    };
    const size_t second = placed.mirrored ? 2 : 1;
    auto mesh = std::make_unique<btTriangleMesh>();
    for (size_t i = 0; i < collider.triangles.size(); i += 3)
        mesh->addTriangle(corner(i), corner(i + second), corner(i + 3 - second));
    return mesh;
}

} // namespace

void require_ok(swv_status status)
{
    if (status != SWV_OK)
        throw std::runtime_error(swv_status_text(status));
}

Body::Body(const swv_body_d &settings, const swv_mat4_d &node_world,
           const std::vector<Collider> &colliders, btScalar margin)
    : rest_world_(node_world)
{
    const btScalar mass = settings.is_static ? 0 : btScalar(settings.mass);
    for (const Collider &collider : colliders) {
        swv_placement_d placed;
        require_ok(
            swv_shape_place_in_body_d(&placed, &collider.shape, &collider.offset, &node_world));
        children_.push_back(make_shape(collider, placed, mass == 0));
        children_.back()->setMargin(margin);
        compound_.addChildShape(to_bullet(placed.pose), children_.back().get());
    }
    center_children();

    swv_rigid_d pose;
    require_ok(swv_body_pose_d(&pose, &node_world));
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &compound_);
    compound_.calculateLocalInertia(mass, info.m_localInertia);
    info.m_startWorldTransform = to_bullet(pose) * btTransform(btMatrix3x3::getIdentity(), center_);
    rigid_body_ = std::make_unique<btRigidBody>(info);
}

Shape Body::make_shape(const Collider &collider, const swv_placement_d &placed, bool is_static)
{
    const swv_shape_type type = collider.shape.type;
    if (type == SWV_SHAPE_MESH && is_static) {
        meshes_.push_back(make_triangles(collider, placed));
        return std::make_unique<btBvhTriangleMeshShape>(meshes_.back().get(), true);
    }
    /* Bullet cannot move a triangle mesh. */
    if (type == SWV_SHAPE_MESH || type == SWV_SHAPE_CONVEX_HULL)
        return make_hull(collider.points, placed.stretch);
    if (placed.approximate)
        return make_hull(points_on(collider.shape), placed.stretch);
    return make_primitive(placed.shape);
}

/* Bullet takes a body's origin for its centre of mass, and a node's may lie outside its shapes. */
void Body::center_children()
{
    btVector3 low, high;
    compound_.getAabb(btTransform::getIdentity(), low, high);
    center_ = (low + high) / 2;
    for (int i = 0; i < compound_.getNumChildShapes(); i++) {
        btTransform child = compound_.getChildTransform(i);
        child.getOrigin() -= center_;
        compound_.updateChildTransform(i, child, false);
    }
    compound_.recalculateLocalAabb();
}

swv_mat4_d Body::node_world() const
{
    const btTransform &now = rigid_body_->getWorldTransform();
    const btVector3 p = now(-center_);
    const btQuaternion q = now.getRotation();
    const swv_rigid_d pose = {{p.x(), p.y(), p.z()}, {q.x(), q.y(), q.z(), q.w()}};
    swv_mat4_d world;
    require_ok(swv_body_to_local_mat4_d(&world, &pose, &rest_world_, nullptr));
    return world;
}

World::World(swv_vec3_d gravity)
{
    world_.setGravity(to_bullet(gravity));
}

const Body &World::add(const swv_body_d &settings, const swv_mat4_d &node_world,
                       const std::vector<Collider> &colliders)
{
    bodies_.push_back(std::make_unique<Body>(settings, node_world, colliders, SMALL_MARGIN));
    world_.addRigidBody(&bodies_.back()->rigid_body(), static_cast<int>(settings.filter.groups),
                        static_cast<int>(settings.filter.masks));
    return *bodies_.back();
}

void World::run(int seconds)
{
    for (int step = 0; step < seconds * STEPS_PER_SECOND; step++)
        world_.stepSimulation(btScalar(1) / STEPS_PER_SECOND, 0);
}

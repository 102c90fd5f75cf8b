/* A Bullet world whose bodies are made of Swivel's shapes. Failures throw std::runtime_error. */
#ifndef SWIVEL_EXAMPLES_BULLET_WORLD_HPP
#define SWIVEL_EXAMPLES_BULLET_WORLD_HPP

#include <memory>
#include <vector>

#include <btBulletDynamicsCommon.h>
#include <swivel/body.h>
#include <swivel/engine.h>

/* Bullet keeps a margin inside boxes and cylinders, but outside cones, hulls and meshes, which its
 * default would make 4 cm too large. */
constexpr btScalar SMALL_MARGIN = btScalar(0.001);

struct Collider {
    swv_shape_d shape;
    swv_mat4_d offset;               /* from the shape to its body's node */
    std::vector<swv_vec3_d> points;  /* of a hull or mesh */
    std::vector<uint32_t> triangles; /* of a mesh: three points each */
};

class Body
{
  public:
    Body(const swv_body_d &settings, const swv_mat4_d &node_world,
         const std::vector<Collider> &colliders, btScalar margin);

    btRigidBody &rigid_body() const
    {
        return *rigid_body_;
    }

    /* The world matrix that the node has now. */
    swv_mat4_d node_world() const;

  private:
    std::unique_ptr<btCollisionShape> make_shape(const Collider &collider,
                                                 const swv_placement_d &placed, bool is_static);
    void center_children();

    swv_mat4_d rest_world_;
    btVector3 center_{0, 0, 0}; /* of mass, along the rigid axes of the node */
    std::vector<std::unique_ptr<btTriangleMesh>> meshes_;
    std::vector<std::unique_ptr<btCollisionShape>> children_;
    btCompoundShape compound_;
    std::unique_ptr<btRigidBody> rigid_body_;
};

class World
{
  public:
    explicit World(swv_vec3_d gravity);

    const Body &add(const swv_body_d &settings, const swv_mat4_d &node_world,
                    const std::vector<Collider> &colliders);
    void run(int seconds);

  private:
    /* Bullet's world touches its bodies when it is destroyed, so they come first. */
    std::vector<std::unique_ptr<Body>> bodies_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btSequentialImpulseConstraintSolver solver_;
    btDiscreteDynamicsWorld world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

/* Throws the text of any status but SWV_OK. */
void require_ok(swv_status status);

#endif

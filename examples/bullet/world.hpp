/* A Bullet world whose bodies are those of a Swivel scene. Failures throw std::runtime_error. */
#ifndef SWIVEL_EXAMPLES_BULLET_WORLD_HPP
#define SWIVEL_EXAMPLES_BULLET_WORLD_HPP

#include <map>
#include <memory>
#include <vector>

#include <btBulletDynamicsCommon.h>
#include <swivel/scene_bodies.h>

/* Bullet keeps a margin inside boxes and cylinders, but outside cones, hulls and meshes, which its
 * default would make 4 cm too large. */
constexpr btScalar SMALL_MARGIN = btScalar(0.001);

class Body
{
  public:
    Body(const swv_placed_body &body, const std::vector<const swv_body_part *> &parts,
         const swv_mat4_d &node_world, btScalar margin);

    btRigidBody &rigid_body() const
    {
        return *rigid_body_;
    }

    /* The world matrix that the node has now. */
    swv_mat4_d node_world() const;

  private:
    std::unique_ptr<btCollisionShape> make_shape(const swv_body_part &part);

    swv_mat4_d rest_world_;
    swv_rigid_d rest_pose_;
    std::vector<std::unique_ptr<btTriangleMesh>> meshes_;
    std::vector<std::unique_ptr<btCollisionShape>> children_;
    btCompoundShape compound_;
    std::unique_ptr<btRigidBody> rigid_body_;
};

class World
{
  public:
    explicit World(swv_vec3_d gravity);

    /* Adds the scene's bodies as they are posed, and returns them by node. */
    std::map<size_t, const Body *> add(const swv_scene *scene, const swv_pose *pose,
                                       btScalar margin = SMALL_MARGIN);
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

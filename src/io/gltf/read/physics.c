/* KHR_physics_rigid_bodies and OMI_physics_body: motion, one collider and one trigger on a node. */
#include "io/gltf/read/physics.h"

#include <swivel/quat.h>

/* Only the writer needs these. */
static swv_status read_dynamics(swvi_rigid_body *body, gltf_value motion)
{
    SWVI_TRY(swvi_gltf_vec3(&body->center_of_mass, swvi_gltf_member(motion, "centerOfMass")));
    SWVI_TRY(swvi_gltf_vec3(&body->linear_velocity, swvi_gltf_member(motion, "linearVelocity")));
    SWVI_TRY(swvi_gltf_vec3(&body->angular_velocity, swvi_gltf_member(motion, "angularVelocity")));
    SWVI_TRY(swvi_gltf_vec3(&body->inertia, swvi_gltf_member(motion, "inertiaDiagonal")));
    return swvi_gltf_quat(&body->inertia_axes, swvi_gltf_member(motion, "inertiaOrientation"));
}

/* What only the writer needs costs itself alone. */
static swv_status end_catch(gltf_value part, const swvi_flaw *flaw, swv_status status)
{
    SWVI_TRY(swvi_end_catch(&part.tree->build->report, status));
    return flaw->is_found ? swvi_gltf_warn(part, "cannot be transformed: %s", flaw->cause) : SWV_OK;
}

static swv_status read_motion(swvi_rigid_body *body, const gltf_document *document,
                              gltf_value motion)
{
    enum { DYNAMIC, KINEMATIC, STATIC };
    static const char *const types[] = {"dynamic", "kinematic", "static", NULL};
    int32_t type = DYNAMIC;
    SWVI_TRY(swvi_gltf_object(motion));
    if (body->source == SWV_COLLIDER_OMI) {
        SWVI_TRY(swvi_gltf_choice(&type, types, "static, kinematic or dynamic",
                                  swvi_gltf_member(motion, "type")));
        body->is_kinematic = type == KINEMATIC;
    } else {
        SWVI_TRY(swvi_gltf_boolean(&body->is_kinematic, swvi_gltf_member(motion, "isKinematic")));
    }
    body->is_static = type == STATIC || body->is_kinematic;
    SWVI_TRY(swvi_gltf_magnitude(&body->mass, swvi_gltf_member(motion, "mass")));
    if (!document->kept)
        return SWV_OK;
    swvi_flaw flaw;
    swvi_catch_flaw(&document->build->report, &flaw);
    return end_catch(motion, &flaw, read_dynamics(body, motion));
}

static swv_status add_body(size_t *room, const gltf_document *document, swv_collider_source source,
                           size_t node, gltf_value motion)
{
    swv_scene *scene = document->build->scene;
    swvi_physics *physics = &scene->physics;
    swvi_rigid_body *bodies =
        swvi_arena_grow(&scene->arena, physics->bodies, physics->body_count, room, sizeof *bodies);
    if (!bodies)
        return SWV_ERR_MEMORY;
    physics->bodies = bodies;
    bodies[physics->body_count] = (swvi_rigid_body){.source = source,
                                                    .node = (size_t)document->scene_nodes[node],
                                                    .mass = swv_body_default_d().mass,
                                                    .inertia_axes = swv_quat_identity_d()};
    return read_motion(&bodies[physics->body_count++], document, motion);
}

static swv_status read_khr_geometry(swvi_collider *collider, gltf_physics *physics,
                                    gltf_shapes *shapes, gltf_value geometry)
{
    SWVI_TRY(swvi_gltf_require(geometry));
    SWVI_TRY(swvi_gltf_object(geometry));
    const gltf_value shape = swvi_gltf_member(geometry, "shape");
    if (shape.json)
        return swvi_gltf_listed_shape(collider, shapes, physics->document, shape);

    bool is_hull = false;
    SWVI_TRY(swvi_gltf_boolean(&is_hull, swvi_gltf_member(geometry, "convexHull")));
    collider->shown.shape.type = is_hull ? SWV_SHAPE_CONVEX_HULL : SWV_SHAPE_MESH;
    const gltf_value mesh = swvi_gltf_member(geometry, "mesh");
    if (mesh.json)
        return swvi_gltf_collider_mesh(&collider->shown.mesh, physics->document, mesh);
    const gltf_value node = swvi_gltf_member(geometry, "node");
    if (node.json)
        return swvi_gltf_subtree_mesh(collider, physics, node);
    return swvi_gltf_fail(geometry, SWV_ERR_FORMAT, "has no shape, mesh or node");
}

/* An OMI one with no shape, or -1, only groups others. So does a KHR trigger with no geometry. */
static swv_status read_collider(gltf_physics *physics, gltf_shapes *shapes, size_t node,
                                gltf_value stored, bool is_trigger)
{
    const gltf_document *document = physics->document;
    const gltf_value shape = swvi_gltf_member(stored, "shape");
    const gltf_value geometry = swvi_gltf_member(stored, "geometry");
    const bool is_omi = shapes->source == SWV_COLLIDER_OMI;
    swvi_collider collider = swvi_new_collider(shapes->source, 0);
    double index = -1;
    SWVI_TRY(swvi_gltf_object(stored));
    if (is_omi)
        SWVI_TRY(swvi_gltf_number(&index, shape));
    if (is_omi ? index == -1 : is_trigger && !geometry.json)
        return SWV_OK;
    SWVI_TRY(is_omi ? swvi_gltf_listed_shape(&collider, shapes, document, shape)
                    : read_khr_geometry(&collider, physics, shapes, geometry));
    collider.shown.node = collider.shown.body_node = (size_t)document->scene_nodes[node];
    collider.is_trigger = is_trigger;
    collider.holder = swvi_gltf_origin(document, node).number;
    const gltf_value filter = swvi_gltf_member(stored, "collisionFilter");
    if (filter.json && swvi_is_shown(&collider))
        SWVI_TRY(swvi_gltf_warn(filter, "is not read; groups and masks are 1"));
    return swvi_is_shown(&collider) || document->kept
               ? swvi_build_collider(document->build, &collider)
               : SWV_OK;
}

/* The first OMI drafts put the shape on the node under an extension of its own. */
static swv_status warn_of_first_drafts(gltf_value node)
{
    static const char *const names[] = {"OMI_collider", "OMI_physics_shape"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        gltf_value extension;
        SWVI_TRY(swvi_gltf_extension(&extension, node, names[i]));
        if (extension.json)
            SWVI_TRY(
                swvi_gltf_warn(extension, "this earlier draft is not read; its shape is left out"));
    }
    return SWV_OK;
}

static swv_status read_body(size_t *room, gltf_physics *physics, gltf_shapes *shapes, size_t node)
{
    const gltf_document *document = physics->document;
    const gltf_value object = swvi_gltf_at(document, GLTF_NODES, node);
    gltf_value body;
    SWVI_TRY(swvi_gltf_extension(&body, object, swvi_gltf_dialect(shapes->source)->body_extension));
    const gltf_value motion = swvi_gltf_member(body, "motion");
    const gltf_value collider = swvi_gltf_member(body, "collider");
    const gltf_value trigger = swvi_gltf_member(body, "trigger");
    if (motion.json)
        SWVI_TRY(add_body(room, document, shapes->source, node, motion));
    if (collider.json)
        SWVI_TRY(read_collider(physics, shapes, node, collider, false));
    else if (shapes->source == SWV_COLLIDER_OMI)
        SWVI_TRY(warn_of_first_drafts(object));
    if (!trigger.json || !document->kept)
        return SWV_OK;
    swvi_flaw flaw;
    swvi_catch_flaw(&document->build->report, &flaw);
    return end_catch(trigger, &flaw, read_collider(physics, shapes, node, trigger, true));
}

swv_status swvi_gltf_read_physics(const gltf_document *document)
{
    if (document->build->options.flags & SWV_LOAD_SKIP_PHYSICS)
        return SWV_OK;
    SWVI_TRY(swvi_gltf_read_blender_gravity(document));
    gltf_physics physics = {.document = document};
    gltf_shapes khr = {.source = SWV_COLLIDER_KHR}, omi = {.source = SWV_COLLIDER_OMI};
    size_t room = 0;
    for (size_t node = 0; node < swvi_gltf_count(document, GLTF_NODES); node++) {
        if (!swvi_gltf_member(swvi_gltf_at(document, GLTF_NODES, node), "extensions").json)
            continue;
        SWVI_TRY(swvi_gltf_read_blender_body(document, node));
        SWVI_TRY(read_body(&room, &physics, &khr, node));
        SWVI_TRY(read_body(&room, &physics, &omi, node));
    }
    return swvi_build_join_bodies(document->build);
}

/* The KHR and OMI physics extensions: motion, a collider, a trigger and a joint on a node. */
#include "io/gltf/read/physics.h"

#include <swivel/quat.h>

#include "math/in_double.h"
#include "math/matrix/axes.h"

typedef struct gltf_physics {
    const gltf_document *document;
    swvi_joiner joiner;
    gltf_value *filters; /* by collider that is shown */
    size_t filter_count, filter_room, body_room, joint_room;
} gltf_physics;

/* OMI has a default centre, and takes an inertia of zeros for none. */
static swv_status read_dynamics(swvi_rigid_body *body, gltf_value motion)
{
    const gltf_value center = swvi_gltf_member(motion, "centerOfMass"),
                     inertia = swvi_gltf_member(motion, "inertiaDiagonal");
    SWVI_TRY(swvi_gltf_vec3(&body->center_of_mass, center));
    body->has_center = center.json || body->source == SWV_COLLIDER_OMI;
    SWVI_TRY(swvi_gltf_vec3(&body->inertia, inertia));
    SWVI_TRY(swvi_gltf_quat(&body->inertia_axes, swvi_gltf_member(motion, "inertiaOrientation")));
    body->has_inertia = body->source == SWV_COLLIDER_OMI ? vec3_largest_magnitude(body->inertia) > 0
                                                         : inertia.json != NULL;
    SWVI_TRY(swvi_gltf_vec3(&body->linear_velocity, swvi_gltf_member(motion, "linearVelocity")));
    return swvi_gltf_vec3(&body->angular_velocity, swvi_gltf_member(motion, "angularVelocity"));
}

/* A fault in one of these costs itself alone. */
static swv_status end_catch(gltf_value part, const swvi_flaw *flaw, swv_status status)
{
    SWVI_TRY(swvi_end_catch(&part.tree->build->report, status));
    return flaw->is_found ? swvi_gltf_warn(part, "is carried over unread: %s", flaw->cause)
                          : SWV_OK;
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
    const gltf_value mass = swvi_gltf_member(motion, "mass");
    SWVI_TRY(swvi_gltf_magnitude(&body->mass, mass));
    body->mass_kind = mass.json || body->source == SWV_COLLIDER_OMI ? swvi_mass_kind(body->mass)
                                                                    : SWV_MASS_UNSTATED;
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

static swv_status read_subtree(swvi_collider *collider, gltf_physics *physics, gltf_value reference)
{
    const gltf_document *document = physics->document;
    size_t root = GLTF_NONE;
    SWVI_TRY(swvi_gltf_reference(&root, document, GLTF_NODES, reference));
    collider->joins_subtree = true;
    collider->geometry_node = (size_t)document->scene_nodes[root];
    if (document->build->options.flags & SWV_LOAD_SKIP_MESHES)
        return SWV_OK;
    const swv_status status =
        swvi_join_subtree(&collider->shown.mesh, &physics->joiner, collider->geometry_node, true);
    if (status == SWV_OK && !collider->shown.mesh)
        return swvi_gltf_fail(reference, SWV_ERR_FORMAT,
                              "node %zu and its descendants have no mesh", root);
    if (status == SWV_OK && collider->shown.mesh->unavailable)
        return swvi_gltf_warn(reference, "gives no points: %s", collider->shown.mesh->unavailable);
    if (status == SWV_ERR_SINGULAR)
        return swvi_gltf_warn(reference, "that node has a scale of zero, so it gives no points");
    if (status == SWV_ERR_LIMIT)
        return swvi_gltf_fail(reference, status,
                              "too many colliders take their geometry from nested nodes");
    if (status == SWV_OK || status == SWV_ERR_MEMORY)
        return status;
    return swvi_gltf_fail(reference, status, "its meshes cannot be joined: %s",
                          swv_status_text(status));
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
        return read_subtree(collider, physics, node);
    return swvi_gltf_fail(geometry, SWV_ERR_FORMAT, "has no shape, mesh or node");
}

/* It is carried over as it is, so its node must keep its space. */
static swv_status leave_shape(const gltf_document *document, const swv_collider *collider,
                              gltf_value stored)
{
    const size_t node = collider->node;
    const swvi_nodes *nodes = &document->build->scene->nodes;
    nodes->flags[node] |= document->kept ? SWVI_PINNED : 0;
    return swvi_gltf_warn(stored, "the shape of \"%.*s\" %s, so it is not listed",
                          SWVI_SHOW_STRING(nodes->names[node]),
                          collider->shape.type == GLTF_FAULTY_SHAPE
                              ? "is faulty"
                              : "has a type that Swivel does not know");
}

/* For the collider that was just built. The list has room for BLENDER_physics colliders too, and is
 * absent there. */
static swv_status note_filter(gltf_physics *physics, gltf_value reference)
{
    swvi_build *build = physics->document->build;
    do {
        physics->filters = swvi_arena_grow(&build->scratch, physics->filters, physics->filter_count,
                                           &physics->filter_room, sizeof reference);
        if (!physics->filters)
            return SWV_ERR_MEMORY;
        physics->filters[physics->filter_count++] = (gltf_value){0};
    } while (physics->filter_count < build->scene->physics.collider_count);
    physics->filters[physics->filter_count - 1] = reference;
    return SWV_OK;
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
    if (collider.shown.shape.type < 0)
        return leave_shape(document, &collider.shown, stored);
    if (swvi_drops_sign(&collider,
                        document->build->scene->nodes.trs[collider.shown.node].scale.y)) {
        collider.placement = scaling_matrix((swv_vec3_d){1, -1, 1});
        SWVI_TRY(swvi_show_solid(&collider, NULL));
    }
    SWVI_TRY(swvi_build_collider(document->build, &collider));
    return is_trigger ? SWV_OK : note_filter(physics, swvi_gltf_member(stored, "collisionFilter"));
}

static swv_status add_joint(gltf_physics *physics, swv_collider_source source, size_t node,
                            gltf_value stored)
{
    const gltf_document *document = physics->document;
    swv_scene *scene = document->build->scene;
    const swv_mat4_d identity = swv_mat4_identity_d();
    size_t other = GLTF_NONE;
    SWVI_TRY(swvi_gltf_object(stored));
    SWVI_TRY(swvi_gltf_reference(&other, document, GLTF_NODES,
                                 swvi_gltf_member(stored, "connectedNode")));
    swvi_joint *joints =
        swvi_arena_grow(&scene->arena, scene->physics.joints, scene->physics.joint_count,
                        &physics->joint_room, sizeof *joints);
    if (!joints)
        return SWV_ERR_MEMORY;
    scene->physics.joints = joints;
    joints[scene->physics.joint_count++] =
        (swvi_joint){source,
                     swvi_gltf_origin(document, node).number,
                     other == GLTF_NONE ? 1 : 2,
                     {{(size_t)document->scene_nodes[node], identity},
                      {(size_t)document->scene_nodes[other == GLTF_NONE ? node : other], identity}},
                     .axes = identity};
    return SWV_OK;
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

/* What only the writer needs. */
static swv_status read_kept_parts(gltf_physics *physics, gltf_shapes *shapes, size_t node,
                                  gltf_value trigger)
{
    swvi_report *report = &physics->document->build->report;
    const gltf_value joint =
        swvi_gltf_joint_of(swvi_gltf_at(physics->document, GLTF_NODES, node), shapes->source);
    swvi_flaw flaw;
    if (trigger.json) {
        swvi_catch_flaw(report, &flaw);
        SWVI_TRY(end_catch(trigger, &flaw, read_collider(physics, shapes, node, trigger, true)));
    }
    if (!joint.json)
        return SWV_OK;
    swvi_catch_flaw(report, &flaw);
    return end_catch(joint, &flaw, add_joint(physics, shapes->source, node, joint));
}

static swv_status read_body(gltf_physics *physics, gltf_shapes *shapes, size_t node)
{
    const gltf_document *document = physics->document;
    const gltf_value object = swvi_gltf_at(document, GLTF_NODES, node);
    gltf_value body;
    SWVI_TRY(swvi_gltf_extension(&body, object, swvi_gltf_dialect(shapes->source)->body_extension));
    const gltf_value motion = swvi_gltf_member(body, "motion");
    const gltf_value collider = swvi_gltf_member(body, "collider");
    const gltf_value trigger = swvi_gltf_member(body, "trigger");
    if (collider.json || trigger.json)
        document->build->scene->nodes.flags[document->scene_nodes[node]] |= SWVI_HAS_SHAPE;
    if (motion.json)
        SWVI_TRY(add_body(&physics->body_room, document, shapes->source, node, motion));
    if (collider.json)
        SWVI_TRY(read_collider(physics, shapes, node, collider, false));
    else if (shapes->source == SWV_COLLIDER_OMI)
        SWVI_TRY(warn_of_first_drafts(object));
    return document->kept ? read_kept_parts(physics, shapes, node, trigger) : SWV_OK;
}

static swv_status read_omi_gravity(const gltf_document *document)
{
    swvi_physics *physics = &document->build->scene->physics;
    gltf_value extension;
    SWVI_TRY(swvi_gltf_extension(&extension, document->root, GLTF_OMI_GRAVITY));
    const gltf_value stated = swvi_gltf_member(extension, "gravity");
    double amount = 0;
    swv_vec3_d direction = {0, -1, 0};
    SWVI_TRY(swvi_gltf_number(&amount, stated));
    SWVI_TRY(swvi_gltf_vec3(&direction, swvi_gltf_member(extension, "direction")));
    physics->has_pull = stated.json != NULL;
    physics->pull = swv_vec3_add_d(swv_vec3_scale_d(swv_vec3_normalize_d(direction), amount),
                                   (swv_vec3_d){0, 0, 0}); /* with no -0 */
    return SWV_OK;
}

swv_status swvi_gltf_read_physics(const gltf_document *document)
{
    swvi_build *build = document->build;
    if (build->options.flags & SWV_LOAD_SKIP_PHYSICS)
        return SWV_OK;
    SWVI_TRY(swvi_gltf_read_blender_gravity(document));
    SWVI_TRY(read_omi_gravity(document));
    gltf_physics physics = {
        document, .joiner = {build->scene, &build->scene->arena, .scratch = &build->scratch}};
    gltf_shapes khr = {.source = SWV_COLLIDER_KHR}, omi = {.source = SWV_COLLIDER_OMI};
    for (size_t node = 0; node < swvi_gltf_count(document, GLTF_NODES); node++) {
        const gltf_value object = swvi_gltf_at(document, GLTF_NODES, node);
        if (!swvi_gltf_member(object, "extensions").json)
            continue;
        SWVI_TRY(swvi_gltf_read_blender_body(document, node));
        SWVI_TRY(read_body(&physics, &khr, node));
        SWVI_TRY(read_body(&physics, &omi, node));
        /* A field of gravity is stated along its node's axes, and some kinds lie flat in them. */
        if (document->kept && swvi_gltf_extension_of(object, GLTF_OMI_GRAVITY).json)
            build->scene->nodes.flags[document->scene_nodes[node]] |= SWVI_PINNED;
    }
    SWVI_TRY(swvi_gltf_set_filters(document, SWV_COLLIDER_KHR, physics.filters));
    SWVI_TRY(swvi_gltf_set_filters(document, SWV_COLLIDER_OMI, physics.filters));
    return swvi_build_join_bodies(build);
}

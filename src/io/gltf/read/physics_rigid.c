/* KHR_physics_rigid_bodies and OMI_physics_body: motion and one collider on a node. */
#include "io/gltf/read/physics_parts.h"

/* The body that a node is a part of. */
typedef struct gltf_motion {
    bool exists, is_static, is_kinematic;
    size_t node;
    double mass;
} gltf_motion;

static swv_status read_motion(gltf_motion *out, const gltf_dialect *dialect, gltf_value motion)
{
    enum { DYNAMIC, KINEMATIC, STATIC };
    static const char *const types[] = {"dynamic", "kinematic", "static", NULL};
    int32_t type = DYNAMIC;
    SWVI_TRY(swvi_gltf_object(motion));
    if (dialect->source == SWV_COLLIDER_OMI) {
        SWVI_TRY(swvi_gltf_choice(&type, types, "static, kinematic or dynamic",
                                  swvi_gltf_member(motion, "type")));
        out->is_kinematic = type == KINEMATIC;
    } else {
        SWVI_TRY(swvi_gltf_boolean(&out->is_kinematic, swvi_gltf_member(motion, "isKinematic")));
    }
    out->is_static = type == STATIC || out->is_kinematic;
    return swvi_gltf_magnitude(&out->mass, swvi_gltf_member(motion, "mass"));
}

swv_status swvi_gltf_read_motions(gltf_dialect *dialect, const gltf_document *document)
{
    const swvi_nodes *nodes = &document->build->scene->nodes;
    gltf_motion *motions = NULL;
    for (size_t i = 0; i < nodes->count; i++) {
        gltf_value body;
        SWVI_TRY(swvi_gltf_extension(&body, swvi_gltf_at(document, GLTF_NODES, i),
                                     dialect->body_extension));
        const gltf_value motion = swvi_gltf_member(body, "motion");
        if (!motion.json)
            continue;
        if (!motions)
            motions = SWVI_ARENA_ZEROED(&document->build->scratch, gltf_motion, nodes->count);
        if (!motions)
            return SWV_ERR_MEMORY;
        const size_t node = (size_t)document->scene_nodes[i];
        motions[node] =
            (gltf_motion){.exists = true, .node = node, .mass = swv_body_default_d().mass};
        SWVI_TRY(read_motion(&motions[node], dialect, motion));
    }
    for (size_t node = 0; motions && node < nodes->count; node++)
        if (!motions[node].exists && nodes->parents[node] >= 0)
            motions[node] = motions[nodes->parents[node]];
    dialect->motions = motions;
    return SWV_OK;
}

/* With no motion on its node or above it, a collider is fixed scenery. */
static void join_body(swv_collider *collider, const gltf_dialect *dialect)
{
    const gltf_motion *motion = dialect->motions ? &dialect->motions[collider->node] : NULL;
    collider->body.is_static = true;
    if (!motion || !motion->exists)
        return;
    collider->body_node = motion->node;
    collider->body.mass = motion->mass;
    collider->body.is_static = motion->is_static;
    collider->is_kinematic = motion->is_kinematic;
}

static swv_status read_khr_geometry(swv_collider *collider, bool *has_shape, gltf_physics *physics,
                                    gltf_dialect *dialect, gltf_value geometry)
{
    SWVI_TRY(swvi_gltf_require(geometry));
    SWVI_TRY(swvi_gltf_object(geometry));
    const gltf_value shape = swvi_gltf_member(geometry, "shape");
    if (shape.json)
        return swvi_gltf_listed_shape(collider, has_shape, dialect, physics->document, shape);

    bool is_hull = false;
    SWVI_TRY(swvi_gltf_boolean(&is_hull, swvi_gltf_member(geometry, "convexHull")));
    collider->shape.type = is_hull ? SWV_SHAPE_CONVEX_HULL : SWV_SHAPE_MESH;
    *has_shape = true;
    const gltf_value mesh = swvi_gltf_member(geometry, "mesh");
    if (mesh.json)
        return swvi_gltf_collider_mesh(&collider->mesh, physics->document, mesh);
    const gltf_value node = swvi_gltf_member(geometry, "node");
    if (node.json)
        return swvi_gltf_subtree_mesh(&collider->mesh, physics, node);
    return swvi_gltf_fail(geometry, SWV_ERR_FORMAT, "has no shape, mesh or node");
}

/* One with no shape, or -1, only groups its children. */
static swv_status read_omi_shape(swv_collider *collider, bool *has_shape, gltf_physics *physics,
                                 gltf_dialect *dialect, gltf_value shape)
{
    double index = -1;
    SWVI_TRY(swvi_gltf_number(&index, shape));
    return index == -1
               ? SWV_OK
               : swvi_gltf_listed_shape(collider, has_shape, dialect, physics->document, shape);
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

swv_status swvi_gltf_read_rigid_collider(gltf_physics *physics, gltf_dialect *dialect, size_t node)
{
    const gltf_value object = swvi_gltf_at(physics->document, GLTF_NODES, node);
    const bool is_omi = dialect->source == SWV_COLLIDER_OMI;
    gltf_value body;
    SWVI_TRY(swvi_gltf_extension(&body, object, dialect->body_extension));
    const gltf_value stored = swvi_gltf_member(body, "collider");
    if (!stored.json)
        return is_omi ? warn_of_first_drafts(object) : SWV_OK;
    SWVI_TRY(swvi_gltf_object(stored));

    swv_collider collider = swvi_gltf_new_collider(physics, dialect->source, node);
    bool has_shape = false;
    SWVI_TRY(is_omi ? read_omi_shape(&collider, &has_shape, physics, dialect,
                                     swvi_gltf_member(stored, "shape"))
                    : read_khr_geometry(&collider, &has_shape, physics, dialect,
                                        swvi_gltf_member(stored, "geometry")));
    if (!has_shape)
        return SWV_OK;
    const gltf_value filter = swvi_gltf_member(stored, "collisionFilter");
    if (filter.json)
        SWVI_TRY(swvi_gltf_warn(filter, "is not read; groups and masks are 1"));
    join_body(&collider, dialect);
    return swvi_gltf_add_collider(physics, &collider);
}

/* KHR_physics_rigid_bodies and OMI_physics_body: colliders, triggers, their shapes, and motion. */
#include "io/gltf/document/dialect.h"
#include "io/gltf/write/writer.h"
#include "math/in_double.h"
#include "scene/build/colliders.h"

static void write_round(swvi_json *json, const swvi_collider *collider, gltf_value source)
{
    const swvi_solid *solid = &collider->solid;
    const bool has_one_radius =
        solid->type == SWVI_SOLID_SPHERE || swvi_gltf_has_one_radius(source);
    const bool includes_caps = has_one_radius && collider->shown.source == SWV_COLLIDER_OMI;
    if (solid->type != SWVI_SOLID_SPHERE)
        swvi_json_double(json, "height", includes_caps ? swvi_solid_size(solid).y : solid->length);
    swvi_json_double(json, has_one_radius ? "radius" : "radiusTop", solid->top_radius);
    if (!has_one_radius)
        swvi_json_double(json, "radiusBottom", solid->bottom_radius);
}

static void write_solid(swvi_json *json, const swvi_collider *collider, gltf_value source)
{
    const swvi_solid *solid = &collider->solid;
    GLTF_CARRY_BUT(json, source, "size", "sizeX", "sizeZ", "height", "radius", "radiusTop",
                   "radiusBottom");
    if (solid->type == SWVI_SOLID_BOX)
        swvi_gltf_out_vector(json, "size", solid->size);
    else if (solid->type != SWVI_SOLID_PLANE)
        write_round(json, collider, source);
    if (solid->type == SWVI_SOLID_PLANE && solid->size.x > 0)
        swvi_json_double(json, "sizeX", solid->size.x);
    if (solid->type == SWVI_SOLID_PLANE && solid->size.z > 0)
        swvi_json_double(json, "sizeZ", solid->size.z);
}

static swv_status write_shape(uint32_t *id, gltf_writer *writer, gltf_out_list list,
                              const swvi_collider *collider)
{
    static const char *const solids[] = {NULL, "box", "sphere", "capsule", "cylinder", "plane"};
    const size_t index = swvi_gltf_origin_index(collider->origin);
    const gltf_value source = swvi_gltf_source_item(&writer->out, list, index);
    const char *solid = solids[collider->solid.type];
    const char *type = solid                                          ? solid
                       : collider->shown.shape.type == SWV_SHAPE_MESH ? "trimesh"
                                                                      : "convex";
    const bool stands = solid && !(collider->origin.marks & SWVI_CHANGED);
    *id = swvi_gltf_out_claim(&writer->out, list, index);
    swvi_json *json = swvi_gltf_out_open(&writer->out, list, *id);
    GLTF_CARRY_BUT(json, source, stands ? NULL : type);
    if (!stands) {
        swvi_json_begin_object(json, type);
        if (solid) {
            write_solid(json, collider, swvi_gltf_member(source, type));
        } else {
            GLTF_CARRY_BUT(json, swvi_gltf_member(source, type), "mesh");
            SWVI_TRY(swvi_gltf_out_collider_mesh(json, writer, collider->shown.mesh));
        }
        swvi_json_end_object(json);
    }
    swvi_gltf_out_close(&writer->out, list);
    return SWV_OK;
}

/* Colliders that shared a shape, and have changed alike, still do. */
static swv_status refer_to_shape(swvi_json *json, gltf_writer *writer,
                                 const swvi_collider *collider)
{
    const gltf_out_list list =
        collider->shown.source == SWV_COLLIDER_KHR ? GLTF_OUT_KHR_SHAPES : GLTF_OUT_OMI_SHAPES;
    const struct {
        uint64_t list, number, mesh;
        swvi_solid solid;
    } key = {list, collider->origin.number,
             collider->solid.type == SWVI_SOLID_NONE ? (uintptr_t)collider->shown.mesh : 0,
             collider->solid};
    bool is_new = false;
    writer->shapes.arena = &writer->out.arena;
    writer->shapes.value_size = sizeof(uint32_t);
    uint32_t *id = swvi_catalog_enter(&is_new, &writer->shapes, &key, sizeof key);
    if (!id)
        return SWV_ERR_MEMORY;
    if (is_new)
        SWVI_TRY(write_shape(id, writer, list, collider));
    swvi_gltf_out_refer(json, "shape", list, *id);
    return SWV_OK;
}

static swv_status write_geometry(swvi_json *json, gltf_writer *writer,
                                 const swvi_collider *collider, gltf_value source)
{
    GLTF_CARRY_BUT(json, source, "shape", "mesh", "node");
    if (collider->origin.number != 0)
        return refer_to_shape(json, writer, collider);
    if (!collider->joins_subtree)
        return swvi_gltf_out_collider_mesh(json, writer, collider->shown.mesh);
    swvi_gltf_out_refer(json, "node", GLTF_OUT_NODES, writer->nodes[collider->geometry_node].id);
    return SWV_OK;
}

static const char *role_name(bool is_trigger)
{
    return is_trigger ? "trigger" : "collider";
}

static swv_status write_collider(swvi_json *json, gltf_writer *writer,
                                 const swvi_collider *collider)
{
    const gltf_value holder =
        swvi_gltf_source_item(&writer->out, GLTF_OUT_NODES, collider->holder - 1);
    const gltf_value source = swvi_gltf_member(
        swvi_gltf_extension_of(holder, swvi_gltf_dialect(collider->shown.source)->body_extension),
        role_name(collider->is_trigger));
    const bool is_nested = collider->shown.source == SWV_COLLIDER_KHR;
    swvi_json_begin_object(json, role_name(collider->is_trigger));
    if (is_nested) {
        GLTF_CARRY_BUT(json, source, "geometry");
        swvi_json_begin_object(json, "geometry");
    }
    SWVI_TRY(write_geometry(json, writer, collider,
                            is_nested ? swvi_gltf_member(source, "geometry") : source));
    if (is_nested)
        swvi_json_end_object(json);
    swvi_json_end_object(json);
    return SWV_OK;
}

static void write_motion(swvi_json *json, const swvi_rigid_body *body, gltf_value source)
{
    static const char *const keys[] = {"centerOfMass", "linearVelocity", "angularVelocity",
                                       "inertiaDiagonal", "inertiaOrientation"};
    const swv_vec3_d vectors[] = {body->center_of_mass, body->linear_velocity,
                                  body->angular_velocity, body->inertia};
    const swv_quat_d q = body->inertia_axes;
    swvi_json_begin_object(json, "motion");
    swvi_gltf_carry(json, source, keys, sizeof keys / sizeof *keys);
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++)
        if (swvi_gltf_member(source, keys[i]).json ||
            (body->source == SWV_COLLIDER_OMI && vec3_largest_magnitude(vectors[i]) > 0))
            swvi_gltf_out_vector(json, keys[i], vectors[i]);
    if (swvi_gltf_member(source, "inertiaDiagonal").json)
        swvi_json_doubles(json, "inertiaOrientation", (const double[]){q.x, q.y, q.z, q.w}, 4);
    swvi_json_end_object(json);
}

/* An edit may leave one that was made from an empty subtree with nothing. */
static bool has_geometry(const swvi_collider *collider)
{
    const swv_scene_mesh *mesh = collider->shown.mesh;
    return collider->origin.number != 0 || collider->joins_subtree ||
           (mesh && (mesh->point_count > 0 || swvi_mesh_origin(mesh).number != 0));
}

static uint32_t next_of(const gltf_writer *writer, uint32_t i, swv_collider_source dialect)
{
    const swvi_collider *colliders = writer->scene->physics.colliders;
    while (i != GLTF_OUT_NONE && (colliders[i].shown.source != dialect ||
                                  colliders[i].holder == 0 || !has_geometry(&colliders[i])))
        i = writer->next_collider[i];
    return i;
}

swv_status swvi_gltf_out_rigid_body(swvi_json *json, gltf_writer *writer, size_t node,
                                    swv_collider_source dialect)
{
    const swvi_physics *physics = &writer->scene->physics;
    const gltf_out_node *own = &writer->nodes[node];
    const char *name = swvi_gltf_dialect(dialect)->body_extension;
    const gltf_value source = swvi_gltf_extension_of(swvi_gltf_source_node(writer, node), name);
    uint32_t body = own->first_body, collider = next_of(writer, own->first_collider, dialect);
    while (body != GLTF_OUT_NONE &&
           (physics->bodies[body].source != dialect || !physics->bodies[body].is_changed))
        body = writer->next_body[body];
    const bool is_khr = dialect == SWV_COLLIDER_KHR;
    if (!source.json && collider == GLTF_OUT_NONE && !(is_khr && own->joints[0] != GLTF_OUT_NONE))
        return SWV_OK;
    swvi_json_begin_object(json, name);
    GLTF_CARRY_BUT(json, source, body != GLTF_OUT_NONE ? "motion" : NULL,
                   own->stated & swvi_gltf_part_bit(dialect, false) ? role_name(false) : NULL,
                   own->stated & swvi_gltf_part_bit(dialect, true) ? role_name(true) : NULL,
                   is_khr && (own->stated & swvi_gltf_joint_bit(dialect)) ? "joint" : NULL);
    if (body != GLTF_OUT_NONE)
        write_motion(json, &physics->bodies[body], swvi_gltf_member(source, "motion"));
    for (; collider != GLTF_OUT_NONE;
         collider = next_of(writer, writer->next_collider[collider], dialect))
        SWVI_TRY(write_collider(json, writer, &physics->colliders[collider]));
    if (is_khr)
        SWVI_TRY(swvi_gltf_out_joint(json, writer, node, dialect));
    swvi_json_end_object(json);
    return SWV_OK;
}

/* Its node has kept its space, so only what is in world units changes. */
void swvi_gltf_out_gravity_field(swvi_json *json, const gltf_writer *writer, size_t node)
{
    const gltf_value source =
        swvi_gltf_extension_of(swvi_gltf_source_node(writer, node), GLTF_OMI_GRAVITY);
    if (!source.json)
        return;
    swvi_json_begin_object(json, GLTF_OMI_GRAVITY);
    for (size_t i = 0; i < swvi_gltf_length(source, GLTF_OBJECT); i++) {
        swvi_text key;
        const gltf_value member = swvi_gltf_member_at(&key, source, i),
                         distance = swvi_gltf_member(member, "unitDistance");
        if (!member.json)
            continue;
        swvi_gltf_copy_key(json, member);
        if (distance.json) {
            swvi_json_begin_object(json, NULL);
            GLTF_CARRY_BUT(json, member, distance.key);
            swvi_gltf_copy_scaled(json, distance.key, distance, writer->out.length_factor);
            swvi_json_end_object(json);
        } else {
            swvi_gltf_copy_scaled(json, NULL, member,
                                  swvi_text_is(key, "gravity") ? writer->out.length_factor : 1);
        }
    }
    swvi_json_end_object(json);
}

/* KHR_physics_rigid_bodies and OMI_physics_body: colliders, triggers and motion. */
#include <math.h>

#include <swivel/bake.h>
#include <swivel/mat4.h>
#include <swivel/quat.h>
#include <swivel/trs.h>

#include "io/gltf/write/rewrite_shapes.h"
#include "math/in_double.h"

typedef struct body_edit {
    gltf_rewrite *rewrite;
    gltf_shape_context context;
    gltf_shared shapes;
    /* The node in hand, and its body. */
    size_t node;
    gltf_value source;
    json_t *out;
} body_edit;

/* These extensions give a shape an offset by putting it on a child. */
static swv_status move_to_child(const body_edit *edit, const char *role, const swv_mat4_d *offset)
{
    static const char *const keys[] = {"translation", "rotation", "scale"};
    const double negligible_shear = 1e-6;
    gltf_rewrite *rewrite = edit->rewrite;
    size_t index = 0, place = 0;
    double shear = 0;
    swv_trs_d trs = swv_mat4_to_trs_d(offset, SWV_MIRROR_NONE, &shear);
    SWVI_TRY(swvi_rewrite_check_finite(swvi_gltf_member(edit->source, role), trs_is_finite(&trs)));
    json_t *part = json_object_get(edit->out, role);
    if (json_object_get(part, "shape") ||
        json_object_get(json_object_get(part, "geometry"), "shape"))
        trs.scale.x = fabs(trs.scale.x); /* every primitive is its own mirror image in x */
    SWVI_TRY(swvi_rewrite_charge_item(rewrite, NULL));
    json_t *child = json_pack("{s:s, s:{s:{s:O}}}", "name", role, "extensions",
                              edit->context.dialect->body_extension, role, part);
    SWVI_TRY(swvi_rewrite_append(&index, rewrite->root, "nodes", child));
    SWVI_TRY(swvi_rewrite_set_trs(child, keys, &trs));
    (void)json_object_del(edit->out, role);
    swvi_plan_note(rewrite->plan,
                   shear > negligible_shear ? SWV_CONVERT_INEXACT : SWV_CONVERT_CHANGED,
                   rewrite->document.scene_nodes[edit->node],
                   "its %s is on a new child, as %s cannot turn a shape%s", role,
                   edit->context.dialect->body_extension,
                   shear > negligible_shear ? "; its shear is lost" : "");
    return swvi_rewrite_append(&place, swvi_rewrite_item(rewrite, GLTF_NODES, edit->node),
                               "children", json_integer((json_int_t)index));
}

/* The uniform scale in a space, with an id that no node's space has. */
static gltf_space scale_of(const gltf_space *space)
{
    const double factor = swvi_rewrite_shape_factor(&space->matrix);
    swv_trs_d trs = swv_trs_identity_d();
    gltf_space scale = {.id = GLTF_NONE - 1 - space->id, .is_identity = factor == 1};
    trs.scale = (swv_vec3_d){factor, factor, factor};
    scale.matrix = swv_trs_to_mat4_d(&trs);
    trs.scale = (swv_vec3_d){1 / factor, 1 / factor, 1 / factor};
    scale.inverse = swv_trs_to_mat4_d(&trs);
    return scale;
}

/* role is "collider" or "trigger". */
static swv_status move_geometry(body_edit *edit, const char *role)
{
    const gltf_rewrite *rewrite = edit->rewrite;
    const gltf_space *space = rewrite->node_spaces[edit->node];
    gltf_value source = swvi_gltf_member(edit->source, role);
    json_t *out = json_object_get(edit->out, role);
    size_t shape = GLTF_NONE, node = GLTF_NONE;
    if (edit->context.dialect->source == SWV_COLLIDER_KHR) {
        source = swvi_gltf_member(source, "geometry");
        out = json_object_get(out, "geometry");
        SWVI_TRY(
            swvi_rewrite_use(out, edit->context.meshes, swvi_gltf_member(source, "mesh"), space));
        SWVI_TRY(swvi_gltf_reference(&node, &rewrite->document, GLTF_NODES,
                                     swvi_gltf_member(source, "node")));
    }
    const gltf_value reference = swvi_gltf_member(source, "shape");
    if (json_number_value(reference.json) != -1)
        SWVI_TRY(swvi_gltf_find(&shape, edit->shapes.source, reference));

    gltf_space taken = node == GLTF_NONE ? *space : *rewrite->node_spaces[node];
    if (shape != GLTF_NONE) {
        const bool fits =
            swvi_rewrite_shape_fits(edit->shapes.source->items[shape], &space->matrix);
        taken = fits ? *space : scale_of(space);
        SWVI_TRY(swvi_rewrite_use(out, &edit->shapes, reference, &taken));
    }
    if (taken.id == space->id)
        return SWV_OK;
    const swv_mat4_d rest = swv_mat4_mul_d(&space->matrix, &taken.inverse);
    return move_to_child(edit, role, &rest);
}

static swv_status move_vector(json_t *out, gltf_value value, const swv_mat4_d *matrix,
                              double factor)
{
    swv_vec3_d v = {0};
    if (!value.json)
        return SWV_OK;
    SWVI_TRY(swvi_gltf_vec3(&v, value));
    v = swv_vec3_scale_d(swv_mat4_transform_direction_d(matrix, v), factor);
    SWVI_TRY(swvi_rewrite_check_finite(value, vec3_is_finite(v)));
    return swvi_rewrite_set_vec3(out, value.key, v);
}

/* The principal axes turn with the space; a mirror of one of them changes no moment. */
static swv_status move_inertia(json_t *out, gltf_value motion, const swv_mat4_d *turn, double unit)
{
    const gltf_value moments = swvi_gltf_member(motion, "inertiaDiagonal");
    const swv_mat4_d none = swv_mat4_identity_d();
    swv_trs_d axes = swv_trs_identity_d();
    if (!moments.json)
        return SWV_OK;
    SWVI_TRY(move_vector(out, moments, &none, unit * unit));
    SWVI_TRY(swvi_gltf_quat(&axes.rotation, swvi_gltf_member(motion, "inertiaOrientation")));
    const swv_mat4_d before = swv_trs_to_mat4_d(&axes), after = swv_mat4_mul_d(turn, &before);
    const swv_quat_d q = swv_mat4_to_trs_d(&after, SWV_MIRROR_NONE, NULL).rotation;
    return swvi_rewrite_set_numbers(out, "inertiaOrientation", (const double[]){q.x, q.y, q.z, q.w},
                                    4);
}

/* Velocities and moments are along the node's axes, but its scale does not apply to them. */
static swv_status move_motion(const body_edit *edit)
{
    const gltf_space *space = edit->rewrite->node_spaces[edit->node];
    const gltf_value motion = swvi_gltf_member(edit->source, "motion");
    json_t *out = json_object_get(edit->out, "motion");
    const double unit = swv_reframe_length_d(1, &edit->rewrite->plan->change);
    const double hand = swv_bake_flips_winding_d(&space->matrix) ? -1 : 1;
    swv_trs_d unscaled = swv_mat4_to_trs_d(&space->matrix, SWV_MIRROR_NONE, NULL);
    unscaled.scale = (swv_vec3_d){hand, 1, 1};
    const swv_mat4_d turn = swv_trs_to_mat4_d(&unscaled);
    SWVI_TRY(move_vector(out, swvi_gltf_member(motion, "centerOfMass"), &space->matrix, 1));
    SWVI_TRY(move_vector(out, swvi_gltf_member(motion, "linearVelocity"), &turn, unit));
    SWVI_TRY(move_vector(out, swvi_gltf_member(motion, "angularVelocity"), &turn, hand));
    return move_inertia(out, motion, &turn, unit);
}

static swv_status move_body(body_edit *edit)
{
    const gltf_rewrite *rewrite = edit->rewrite;
    SWVI_TRY(move_geometry(edit, "collider"));
    SWVI_TRY(move_geometry(edit, "trigger"));
    if (rewrite->node_spaces[edit->node]->is_identity)
        return SWV_OK;
    if (swvi_gltf_member(edit->source, "joint").json)
        swvi_plan_note(rewrite->plan, SWV_CONVERT_INEXACT,
                       rewrite->document.scene_nodes[edit->node],
                       "the axes and limits of its joint are carried over untransformed");
    return move_motion(edit);
}

static swv_status move_dialect(gltf_rewrite *rewrite, gltf_shared *meshes,
                               const gltf_dialect *dialect)
{
    const gltf_document *document = &rewrite->document;
    gltf_value list;
    gltf_collection shapes;
    SWVI_TRY(swvi_gltf_extension(&list, document->root, dialect->shape_extension));
    SWVI_TRY(swvi_gltf_collect(&shapes, swvi_gltf_member(list, "shapes")));
    json_t *out = swvi_rewrite_extension(rewrite->root, dialect->shape_extension);
    body_edit edit = {.rewrite = rewrite,
                      .context = {dialect, meshes},
                      .shapes = {.rewrite = rewrite,
                                 .name = dialect->shape_extension,
                                 .source = &shapes,
                                 .items = json_object_get(out, "shapes"),
                                 .edit = swvi_rewrite_shape,
                                 .user = &edit.context}};
    SWVI_TRY(swvi_rewrite_share(&edit.shapes));
    for (; edit.node < swvi_gltf_count(document, GLTF_NODES); edit.node++) {
        SWVI_TRY(swvi_gltf_extension(&edit.source, swvi_gltf_at(document, GLTF_NODES, edit.node),
                                     dialect->body_extension));
        edit.out = swvi_rewrite_extension(swvi_rewrite_item(rewrite, GLTF_NODES, edit.node),
                                          dialect->body_extension);
        if (edit.source.json)
            SWVI_TRY(move_body(&edit));
    }
    return swvi_rewrite_unused(&edit.shapes);
}

swv_status swvi_rewrite_rigid_physics(gltf_rewrite *rewrite, gltf_shared *meshes)
{
    SWVI_TRY(move_dialect(rewrite, meshes, &swvi_gltf_khr_dialect));
    return move_dialect(rewrite, meshes, &swvi_gltf_omi_dialect);
}

/* From a node's mesh to vertex and index buffers and a skin, in the engine's frame. */
#include "model.h"

static const double *value_at(const swv_mesh_attribute *attribute, size_t corner)
{
    return attribute->values + attribute->width * attribute->indices[corner];
}

static vertex corner_vertex(const swv_scene_mesh *mesh, size_t corner, const swv_mat4_d *to_node)
{
    const swv_vec3_d point = mesh->points[mesh->corner_points[corner]];
    vertex out = {.position = swv_vec3_cast_f(swv_mat4_transform_point_d(to_node, point))};
    if (mesh->normals) {
        const double *n = value_at(mesh->normals, corner);
        out.normal =
            swv_vec3_cast_f(swv_mat4_transform_normal_d(to_node, (swv_vec3_d){n[0], n[1], n[2]}));
    }
    if (mesh->uv_set_count > 0) {
        const double *uv = value_at(mesh->uv_sets[0], corner);
        out.u = (float)uv[0];
        out.v = (float)(1 - uv[1]); /* most graphics APIs have v = 0 at the top */
    }
    return out;
}

static bool same_attributes(const vertex *a, const vertex *b)
{
    return a->normal.x == b->normal.x && a->normal.y == b->normal.y && a->normal.z == b->normal.z &&
           a->u == b->u && a->v == b->v;
}

static void replace_lightest(vertex *v, uint32_t joint, float weight)
{
    size_t lightest = 0;
    for (size_t i = 1; i < INFLUENCES; i++)
        if (v->weights[i] < v->weights[lightest])
            lightest = i;
    if (weight > v->weights[lightest]) {
        v->joints[lightest] = joint;
        v->weights[lightest] = weight;
    }
}

/* Keeps the heaviest of a point's weights, and makes them sum to 1. */
static void import_weights(vertex *v, const swv_mesh_instance *instance, uint32_t point)
{
    const swv_mesh_weights *all = instance->mesh->weights;
    for (uint32_t i = all->starts[point]; i < all->starts[point + 1]; i++)
        replace_lightest(v, all->joints[i], (float)all->weights[i]);
    if (v->weights[0] == 0)
        replace_lightest(v, (uint32_t)instance->skin->joint_count, 1); /* the anchor */
    float sum = 0;
    for (size_t i = 0; i < INFLUENCES; i++)
        sum += v->weights[i];
    for (size_t i = 0; i < INFLUENCES; i++)
        v->weights[i] /= sum;
}

/* A corner reuses its point's latest vertex unless a seam or a hard edge sets them apart. `latest`
 * starts as zeros, and holds that vertex's index plus 1. */
static void fill_buffers(model_mesh *out, uint32_t *latest, const swv_mesh_instance *instance,
                         const swv_mat4_d *to_node)
{
    const swv_scene_mesh *mesh = instance->mesh;
    const bool mirrored = swv_bake_flips_winding_d(to_node);
    for (size_t i = 0; i < out->index_count; i++) {
        const uint32_t corner = mesh->triangle_corners[mirrored ? i - i % 3 + (2 - i % 3) : i];
        const uint32_t point = mesh->corner_points[corner];
        vertex next = corner_vertex(mesh, corner, to_node);
        if (latest[point] == 0 || !same_attributes(&out->vertices[latest[point] - 1], &next)) {
            if (instance->skin)
                import_weights(&next, instance, point);
            out->vertices[out->vertex_count++] = next;
            latest[point] = (uint32_t)out->vertex_count;
        }
        out->indices[i] = latest[point] - 1;
    }
}

/* The anchor becomes one more joint, for the points that have no weight. */
static void import_skin(model_mesh *out, model *owner, const swv_scene_skin *skin,
                        const swv_frame_change *change)
{
    out->joint_count = skin->joint_count + 1;
    out->joint_nodes = model_allocate(owner, out->joint_count, sizeof *out->joint_nodes);
    out->inverse_binds = model_allocate(owner, out->joint_count, sizeof *out->inverse_binds);
    for (size_t j = 0; j < skin->joint_count; j++) {
        out->joint_nodes[j] = skin->joint_nodes[j];
        const swv_mat4_d inverse_bind = swv_reframe_mat4_d(&skin->inverse_binds[j], change);
        out->inverse_binds[j] = swv_mat4_cast_f(&inverse_bind);
    }
    out->joint_nodes[skin->joint_count] = skin->anchor;
    out->inverse_binds[skin->joint_count] = swv_mat4_identity_f();
}

model_mesh import_mesh(model *owner, const swv_scene *scene, size_t node,
                       const swv_frame_change *change)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(scene, node);
    const size_t anchor = instance->skin ? instance->skin->anchor : node;
    const swv_mat4_d geometric =
        swv_geometric_transform_to_mat4_d(swv_scene_node_geometric_transform(scene, anchor));
    const swv_mat4_d to_frame = swv_frame_change_to_mat4_d(change);
    const swv_mat4_d to_node = swv_mat4_mul_d(&to_frame, &geometric);

    model_mesh out = {.node = node, .index_count = 3 * instance->mesh->triangle_count};
    out.vertices = model_allocate(owner, out.index_count, sizeof *out.vertices);
    out.indices = model_allocate(owner, out.index_count, sizeof *out.indices);
    uint32_t *latest = model_allocate(owner, instance->mesh->point_count, sizeof *latest);
    fill_buffers(&out, latest, instance, &to_node);
    if (instance->skin)
        import_skin(&out, owner, instance->skin, change);
    return out;
}

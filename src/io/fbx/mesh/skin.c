/* A mesh's Skin deformers, whose clusters make one skin. */
#include <math.h>

#include "io/fbx/mesh/mesh.h"

static bool links_deformer(const fbx_link *link, const char *subclass)
{
    return link->property.size == 0 && fbx_is_a(link->source, "Deformer", subclass);
}

/* An object's Indexes, and a weight for each. A bad entry gets a weight of 0. */
static swv_status read_weighted_points(swvi_joint_points *out, const fbx_mesh_reader *reader,
                                       const fbx_object *object, const char *weights_name)
{
    const fbx_record *record = object->record;
    fbx_array points, weights;
    SWVI_TRY(fbx_mesh_array(&points, reader, reader->temporary, record, "Indexes", FBX_ITEM_INT32));
    SWVI_TRY(
        fbx_mesh_array(&weights, reader, reader->temporary, record, weights_name, FBX_ITEM_DOUBLE));
    if (points.count != weights.count)
        SWVI_TRY(swvi_fbx_mesh_warn(
            reader, record, "deformer \"%.*s\" has %zu Indexes but %zu %s; the excess is left out",
            SWVI_SHOW(object->name), points.count, weights.count, weights_name));
    if (swvi_fbx_zero_non_finite(weights) != 0)
        SWVI_TRY(swvi_fbx_mesh_warn(reader, record,
                                    "deformer \"%.*s\" has weights that are not finite; 0 is used",
                                    SWVI_SHOW(object->name)));
    *out = (swvi_joint_points){points.count < weights.count ? points.count : weights.count,
                               points.items, weights.items};
    size_t strays = 0;
    for (size_t i = 0; i < out->count; i++)
        if ((uint32_t)out->points[i] >= reader->mesh->point_count) {
            ((double *)weights.items)[i] = 0;
            strays++;
        }
    if (strays == 0)
        return SWV_OK;
    return swvi_fbx_mesh_warn(
        reader, record, "deformer \"%.*s\" has an index out of range for %zu points (%zu left out)",
        SWVI_SHOW(object->name), reader->mesh->point_count, strays);
}

static const fbx_object *find_bone(const fbx_object *cluster)
{
    for (const fbx_link *link = cluster->incoming; link; link = link->next_incoming)
        if (link->property.size == 0 && link->source->is_model)
            return link->source;
    return NULL;
}

/* Transform, as stored, already leads from the mesh's node to the bone. */
static swv_status read_inverse_bind(swv_mat4_d *out, const fbx_mesh_reader *reader,
                                    const fbx_object *cluster)
{
    const fbx_record *record = swvi_fbx_child(cluster->record, "Transform");
    *out = swv_mat4_identity_d();
    if (!record)
        return swvi_fbx_mesh_warn(reader, cluster->record,
                                  "cluster \"%.*s\" has no Transform; the identity is used",
                                  SWVI_SHOW(cluster->name));
    fbx_array numbers;
    SWVI_TRY(
        swvi_fbx_read_array(&numbers, reader->temporary, reader->file, record, FBX_ITEM_DOUBLE));
    if (numbers.count != 16 || swvi_fbx_zero_non_finite(numbers) != 0)
        return swvi_fail(&reader->file->build->report,
                         numbers.count != 16 ? SWV_ERR_FORMAT : SWV_ERR_NOT_FINITE,
                         record->name.data,
                         "mesh \"%.*s\": cluster \"%.*s\": Transform is not 16 finite numbers",
                         SWVI_SHOW_STRING(reader->label), SWVI_SHOW(cluster->name));
    /* FBX's matrices are affine, whatever their last row holds. */
    for (size_t column = 0; column < 4; column++)
        memcpy(&out->m[4 * column], (const double *)numbers.items + 4 * column, 3 * sizeof(double));
    return SWV_OK;
}

/* Start from {.skin} at the mesh's first link. */
typedef struct cluster_walk {
    const fbx_link *skin, *cluster;
} cluster_walk;

static const fbx_object *next_cluster(cluster_walk *walk)
{
    for (; walk->skin; walk->skin = walk->skin->next_incoming) {
        if (!links_deformer(walk->skin, "Skin"))
            continue;
        walk->cluster = walk->cluster ? walk->cluster->next_incoming : walk->skin->source->incoming;
        while (walk->cluster && !links_deformer(walk->cluster, "Cluster"))
            walk->cluster = walk->cluster->next_incoming;
        if (walk->cluster)
            return walk->cluster->source;
    }
    return NULL;
}

static swv_status read_clusters(swv_scene_skin *skin, swv_mesh_weights *weights,
                                const fbx_mesh_reader *reader, const fbx_object *deformer)
{
    cluster_walk walk = {.skin = reader->object->incoming};
    size_t most = 0;
    while (next_cluster(&walk))
        most++;
    uint32_t *nodes = SWVI_ARENA_NEW(reader->kept, uint32_t, most);
    swv_mat4_d *binds = SWVI_ARENA_NEW(reader->kept, swv_mat4_d, most);
    swvi_joint_points *joints = SWVI_ARENA_NEW(reader->temporary, swvi_joint_points, most);
    if (!nodes || !binds || !joints)
        return SWV_ERR_MEMORY;

    size_t count = 0;
    bool additive = false;
    walk.skin = reader->object->incoming;
    for (const fbx_object *cluster; (cluster = next_cluster(&walk));) {
        const fbx_object *bone = find_bone(cluster);
        if (!bone) {
            SWVI_TRY(swvi_fbx_mesh_warn(reader, cluster->record,
                                        "cluster \"%.*s\" has no bone and is left out",
                                        SWVI_SHOW(cluster->name)));
            continue;
        }
        additive |= swvi_text_is(swvi_fbx_mesh_string(reader, cluster->record, "Mode"), "Additive");
        nodes[count] = (uint32_t)bone->scene_index;
        SWVI_TRY(read_inverse_bind(&binds[count], reader, cluster));
        SWVI_TRY(read_weighted_points(&joints[count++], reader, cluster, "Weights"));
    }
    if (additive)
        SWVI_TRY(swvi_fbx_mesh_warn(reader, deformer->record,
                                    "its additive clusters are blended as ordinary ones"));
    *skin = (swv_scene_skin){.joint_count = count,
                             .joint_nodes = nodes,
                             .inverse_binds = binds,
                             .anchor = reader->first_node};
    return swvi_build_weights(weights, reader->file->build, reader->mesh->point_count, joints,
                              count);
}

static swv_status read_dual_shares(swv_mesh_weights *weights, const fbx_mesh_reader *reader,
                                   const fbx_object *deformer)
{
    const size_t point_count = reader->mesh->point_count;
    const bool dual = swvi_text_is(swvi_fbx_mesh_string(reader, deformer->record, "SkinningType"),
                                   "DualQuaternion");
    swvi_joint_points listed = {0};
    if (swvi_fbx_child(deformer->record, "BlendWeights"))
        SWVI_TRY(read_weighted_points(&listed, reader, deformer, "BlendWeights"));
    if (!dual && listed.count == 0)
        return SWV_OK;

    double *shares = SWVI_ARENA_NEW(reader->kept, double, point_count);
    if (!shares)
        return SWV_ERR_MEMORY;
    for (size_t p = 0; p < point_count; p++)
        shares[p] = dual;
    for (size_t i = 0; i < listed.count; i++)
        if ((uint32_t)listed.points[i] < point_count)
            shares[listed.points[i]] = fmin(fmax(listed.weights[i], 0), 1);
    weights->dual_shares = shares;
    return SWV_OK;
}

swv_status swvi_fbx_read_skin(const fbx_mesh_reader *reader)
{
    const fbx_link *link = reader->object->incoming;
    while (link && !links_deformer(link, "Skin"))
        link = link->next_incoming;
    if (!link)
        return SWV_OK;
    swv_scene_skin *skin = SWVI_ARENA_NEW(reader->kept, swv_scene_skin, 1);
    swv_mesh_weights *weights = SWVI_ARENA_NEW(reader->kept, swv_mesh_weights, 1);
    if (!skin || !weights)
        return SWV_ERR_MEMORY;
    reader->shared->skin = skin;
    reader->mesh->weights = weights;
    SWVI_TRY(read_clusters(skin, weights, reader, link->source));
    return read_dual_shares(weights, reader, link->source);
}

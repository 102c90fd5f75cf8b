/* A mesh's JOINTS_n and WEIGHTS_n, as one list per point without the zero weights. */
#include <math.h>

#include "io/gltf/read/mesh_reader.h"

/* One set of one primitive. */
typedef struct influences {
    const gltf_primitive *primitive;
    size_t width;
    double *joints, *weights;
    struct influences *next;
} influences;

static swv_status check_joints(size_t *joints_needed, const influences *set, gltf_value reference)
{
    for (size_t i = 0; i < set->primitive->positions.count * set->width; i++) {
        const double joint = set->joints[i];
        if (set->weights[i] == 0)
            continue;
        if (joint < 0 || joint > INT32_MAX || joint != floor(joint))
            return swvi_gltf_fail(reference, SWV_ERR_INDEX,
                                  "element %zu is not the index of a joint", i / set->width);
        if ((size_t)joint >= *joints_needed)
            *joints_needed = (size_t)joint + 1;
    }
    return SWV_OK;
}

static swv_status read_set(influences *set, size_t *joints_needed, gltf_mesh_reader *reader,
                           gltf_value joints_use, gltf_value weights_use)
{
    const unsigned types = GLTF_SCALAR | GLTF_VEC2 | GLTF_VEC3 | GLTF_VEC4;
    gltf_accessor joints, weights;
    SWVI_TRY(swvi_gltf_vertex_accessor(&joints, reader, set->primitive, joints_use, types));
    SWVI_TRY(swvi_gltf_vertex_accessor(&weights, reader, set->primitive, weights_use, joints.type));
    set->width = joints.width;
    SWVI_TRY(swvi_gltf_accessor_reals(&set->joints, &reader->temporary, &joints));
    SWVI_TRY(swvi_gltf_accessor_reals(&set->weights, &reader->temporary, &weights));
    return check_joints(joints_needed, set, joints_use);
}

/* Adds the primitive's sets to the list whose end is *tail. */
static swv_status read_sets(influences ***tail, size_t *joints_needed, gltf_mesh_reader *reader,
                            const gltf_primitive *primitive)
{
    for (size_t n = 0;; n++) {
        char keys[2][GLTF_ATTRIBUTE_KEY_SIZE];
        const gltf_value joints = swvi_gltf_attribute(keys[0], primitive->object,
                                                      swvi_gltf_joints_name(reader->document), n);
        const gltf_value weights = swvi_gltf_attribute(keys[1], primitive->object,
                                                       swvi_gltf_weights_name(reader->document), n);
        if (!joints.json && !weights.json)
            return SWV_OK;
        influences *set = SWVI_ARENA_NEW(&reader->temporary, influences, 1);
        if (!set)
            return SWV_ERR_MEMORY;
        *set = (influences){.primitive = primitive};
        SWVI_TRY(read_set(set, joints_needed, reader, joints, weights));
        **tail = set;
        *tail = &set->next;
    }
}

/* Advances each point's cursor by its weights, and stores them there unless the arrays are NULL. */
static uint64_t place(uint32_t *cursors, uint32_t *joints, double *weights, const influences *sets)
{
    uint64_t total = 0;
    for (const influences *set = sets; set; set = set->next)
        for (size_t i = 0; i < set->primitive->positions.count * set->width; i++) {
            if (set->weights[i] == 0)
                continue;
            const uint32_t entry = cursors[set->primitive->first_point + i / set->width]++;
            total++;
            if (joints && weights) {
                joints[entry] = (uint32_t)set->joints[i];
                weights[entry] = set->weights[i];
            }
        }
    return total;
}

static swv_status list_by_point(const gltf_mesh_reader *reader, const influences *sets)
{
    const size_t point_count = reader->mesh->point_count;
    uint32_t *starts = SWVI_ARENA_ZEROED(reader->kept, uint32_t, point_count + 2);
    if (!starts)
        return SWV_ERR_MEMORY;
    /* Counted two places up and filled one place up, the sums end as each point's start. */
    const uint64_t total = place(starts + 2, NULL, NULL, sets);
    if (total > UINT32_MAX)
        return swvi_gltf_fail(sets->primitive->object, SWV_ERR_LIMIT,
                              "the mesh has 2^32 weights or more");
    for (size_t p = 2; p <= point_count; p++)
        starts[p] += starts[p - 1];
    swv_mesh_weights *out = SWVI_ARENA_NEW(reader->kept, swv_mesh_weights, 1);
    uint32_t *joints = SWVI_ARENA_NEW(reader->kept, uint32_t, (size_t)total);
    double *weights = SWVI_ARENA_NEW(reader->kept, double, (size_t)total);
    if (!out || !joints || !weights)
        return SWV_ERR_MEMORY;
    place(starts + 1, joints, weights, sets);
    *out = (swv_mesh_weights){.starts = starts, .joints = joints, .weights = weights};
    reader->mesh->weights = out;
    return SWV_OK;
}

swv_status swvi_gltf_read_weights(size_t *joints_needed, gltf_mesh_reader *reader)
{
    influences *sets = NULL, **tail = &sets;
    for (size_t i = 0; i < reader->primitive_count; i++)
        if (reader->primitives[i].owns_points)
            SWVI_TRY(read_sets(&tail, joints_needed, reader, &reader->primitives[i]));
    return sets ? list_by_point(reader, sets) : SWV_OK;
}

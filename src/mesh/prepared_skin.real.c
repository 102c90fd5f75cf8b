/* A prepared skin is a header and the arrays of an ordinary one, in the layout that is quickest. */
#include "math/struct_size.h"
#include "mesh/skin_influences.h"

typedef SWV_P(swv_prepared_skin) prepared_r;

/* The weights follow at HEADER_SIZE, then any starts, and then the joints. */
struct SWV_P(swv_prepared_skin) {
    size_t vertex_count, joint_count, influence_count;
    uint32_t joint_size;
    bool by_four;    /* no vertex has more influences, and those with fewer are padded */
    bool normalised; /* no vertex is weightless */
};

enum { HEADER_SIZE = 64 };

static size_t starts_offset(const prepared_r *p)
{
    return HEADER_SIZE + p->influence_count * sizeof(real);
}

static size_t joints_offset(const prepared_r *p)
{
    return starts_offset(p) + (p->by_four ? 0 : (p->vertex_count + 1) * sizeof(uint32_t));
}

static size_t size_of(const prepared_r *p)
{
    return joints_offset(p) + p->influence_count * p->joint_size;
}

static swv_status plan(prepared_r *p, skin_r *complete, const skin_r *skin, size_t count)
{
    const swv_status status = SWV_P(swvi_check_influences)(complete, skin, count);
    if (status != SWV_OK)
        return status;
    *p = (prepared_r){count,
                      skin->joint_count,
                      0,
                      skin->joint_count <= FOUR_JOINT_LIMIT ? 2 : 4,
                      .by_four = skin->joint_count > 0,
                      .normalised = true};
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const influence_run run = influences_of(complete, i);
        const real sum = sum_weights(run);
        size_t kept = 0;
        for (size_t k = 0; k < run.count && !is_weightless(sum); k++)
            kept += run.weights[k] != 0;
        if (!isfinite(sum))
            return SWV_ERR_NOT_FINITE;
        p->normalised &= kept > 0;
        p->by_four &= kept <= 4;
        total += kept;
    }
    total = p->by_four ? 4 * (uint64_t)count : total;
    if (total > UINT32_MAX || total + count > SIZE_MAX / 16)
        return SWV_ERR_LIMIT;
    p->influence_count = (size_t)total;
    return SWV_OK;
}

size_t SWV_P(swv_prepared_skin_size)(const skin_r *skin, size_t count)
{
    prepared_r p;
    skin_r complete;
    return plan(&p, &complete, skin, count) == SWV_OK ? size_of(&p) : 0;
}

static void put_influence(prepared_r *p, size_t place, uint32_t joint, real weight)
{
    void *joints = item_at(p, 1, joints_offset(p));
    ((real *)item_at(p, 1, HEADER_SIZE))[place] = weight;
    if (p->joint_size == 2)
        ((uint16_t *)joints)[place] = (uint16_t)joint;
    else
        ((uint32_t *)joints)[place] = joint;
}

/* Returns the place after the vertex's influences. Padding repeats a joint that the vertex has, so
 * that NaN in another stays away from it. */
static size_t put_vertex(prepared_r *p, size_t place, influence_run run, size_t joint_size)
{
    const size_t padded_end = p->by_four ? place + 4 : 0;
    const real sum = sum_weights(run);
    uint32_t joint = 0;
    for (size_t k = 0; k < run.count && !is_weightless(sum); k++) {
        if (run.weights[k] == 0)
            continue;
        joint = index_at(run.joints, joint_size, k);
        put_influence(p, place++, joint, run.weights[k] / sum);
    }
    while (place < padded_end)
        put_influence(p, place++, joint, 0);
    return place;
}

swv_status SWV_P(swv_prepare_skin)(prepared_r *out, size_t size, const skin_r *skin, size_t count)
{
    prepared_r p;
    skin_r complete;
    const swv_status status = plan(&p, &complete, skin, count);
    if (status != SWV_OK)
        return status;
    if (!out)
        return SWV_ERR_ARGUMENT;
    if (size < size_of(&p))
        return SWV_ERR_CAPACITY;
    memset(out, 0, size_of(&p));
    *out = p;
    uint32_t *starts = item_at(out, 1, starts_offset(out));
    for (size_t i = 0, place = 0; i < count; i++) {
        place = put_vertex(out, place, influences_of(&complete, i), complete.joint_size);
        if (!p.by_four)
            starts[i + 1] = (uint32_t)place;
    }
    return SWV_OK;
}

swv_status SWV_P(swv_prepared_skin_vertices)(const vertices_r *out, const const_vertices_r *in,
                                             size_t first, size_t count, const prepared_r *prepared,
                                             const skin_r *pose)
{
    if (count == 0)
        return SWV_OK;
    if (!prepared || !struct_size_fits(pose, sizeof *pose))
        return SWV_ERR_ARGUMENT;
    if (first > prepared->vertex_count || count > prepared->vertex_count - first ||
        pose->joint_count < prepared->joint_count)
        return SWV_ERR_INDEX;
    skin_r skin = *pose;
    skin.joint_size = prepared->joint_size;
    skin.joints = item_at(prepared, 1, joints_offset(prepared));
    skin.joints_stride = 4 * (size_t)prepared->joint_size;
    skin.weights = item_at(prepared, 1, HEADER_SIZE);
    skin.weights_stride = 4 * sizeof(real);
    skin.influences = 4;
    skin.starts = prepared->by_four ? NULL : item_at(prepared, 1, starts_offset(prepared));
    return SWV_P(swvi_skin_range)(out, in, first, first + count, skin, prepared->normalised);
}

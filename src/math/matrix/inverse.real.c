#include <swivel/mat3.h>
#include <swivel/mat4.h>

#include "math/matrix/elimination.h"
#include "math/matrix/inverse_kernels.h"
#include "math/matrix/inverse_lanes.h"

static lane_mat4 entries_of(const mat4_r *m)
{
    lane_mat4 entries;
    memcpy(entries.m, m->m, sizeof entries.m);
    return entries;
}

real SWV_P(swv_mat4_determinant)(const mat4_r *m)
{
    const lane_mat4 entries = entries_of(m);
    return mat4_determinant(&entries);
}

swv_status SWV_P(swv_mat3_inverse)(mat3_r *out, const mat3_r *m)
{
    lane_mask irregular;
    const lane_mat3 inverse = regular_mat3_inverse(mat3_splat(m), &irregular);
    if (UNLIKELY(irregular))
        return SWV_P(swvi_invert_by_elimination)(out->m, m->m, 3);
    *out = mat3_value(inverse);
    return SWV_OK;
}

swv_status SWV_P(swv_mat4_inverse_affine)(mat4_r *out, const mat4_r *affine)
{
    lane_mask irregular;
    const lane_affine inverse = regular_affine_inverse(affine_splat(affine), &irregular);
    if (UNLIKELY(irregular)) {
        const mat4_r completed = affine_value(affine_splat(affine));
        return SWV_P(swvi_invert_by_elimination)(out->m, completed.m, 4);
    }
    *out = affine_value(inverse);
    return SWV_OK;
}

swv_status SWV_P(swv_mat4_inverse_rigid)(mat4_r *out, const mat4_r *affine)
{
    lane_mask irregular;
    const lane_affine inverse = regular_rigid_inverse(affine_splat(affine), &irregular);
    if (UNLIKELY(irregular))
        return SWV_P(swv_mat4_inverse_affine)(out, affine);
    *out = affine_value(inverse);
    return SWV_OK;
}

size_t SWV_P(swv_mat3_inverse_n)(mat3_r *out, size_t out_stride, const mat3_r *m, size_t m_stride,
                                 size_t count)
{
    size_t failures = 0;
    SWV_P(swvi_invert_mat3)(out, out_stride, m, m_stride, count, &failures);
    return failures;
}

size_t SWV_P(swv_mat4_inverse_n)(mat4_r *out, size_t out_stride, const mat4_r *m, size_t m_stride,
                                 size_t count)
{
    size_t failures = 0;
    SWV_P(swvi_invert_mat4)(out, out_stride, m, m_stride, count, &failures);
    return failures;
}

size_t SWV_P(swv_mat4_inverse_affine_n)(mat4_r *out, size_t out_stride, const mat4_r *affine,
                                        size_t affine_stride, size_t count)
{
    size_t failures = 0;
    SWV_P(swvi_invert_affine)(out, out_stride, affine, affine_stride, count, &failures);
    return failures;
}

size_t SWV_P(swv_mat4_inverse_rigid_n)(mat4_r *out, size_t out_stride, const mat4_r *affine,
                                       size_t affine_stride, size_t count)
{
    size_t failures = 0;
    SWV_P(swvi_invert_rigid)(out, out_stride, affine, affine_stride, count, &failures);
    return failures;
}

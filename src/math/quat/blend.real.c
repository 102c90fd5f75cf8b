/* Weighted means of many quaternions or dual quaternions. */
#include <swivel/dual_quat.h>
#include <swivel/quat.h>

#include "math/finite.h"
#include "math/matrix/polar.h"
#include "math/quat/dual_quat_lanes.h"
#include "math/weights.h"

/* Kahan's summation, whose error does not grow with the count. */
static void add_compensated(real *sum, real *excess, real term)
{
    const real corrected = term - *excess;
    const real next = *sum + corrected;
    *excess = (next - *sum) - corrected;
    *sum = next;
}

/* Markley's eigenvector maximises the sum of w (q . mean)^2. As 4 (q . mean)^2 - 1 is the trace of
 * R(q)^T R(mean), it is the rotation nearest to the weighted sum of the matrices. */
swv_status SWV_P(swv_quat_average)(quat_r *out, const quat_r *q, size_t q_stride,
                                   const real *weights, size_t weights_stride, size_t count)
{
    weight_list list = {weights, weights_stride, count, 0};
    const swv_status status = find_heaviest(&list);
    if (status != SWV_OK)
        return status;

    mat3_r sum = {{0}}, excess = {{0}};
    for (size_t i = 0; i < count; i++) {
        const quat_r *item = item_at(q, q_stride, i);
        if (!quat_is_finite(*item))
            return SWV_ERR_NOT_FINITE;
        const mat3_r rotation = mat3_value(quat_to_mat3(*item));
        const real weight = relative_weight(&list, i);
        for (int k = 0; k < 9; k++)
            add_compensated(&sum.m[k], &excess.m[k], weight * rotation.m[k]);
    }
    const mat3_r mean = SWV_P(swvi_nearest_rotation)(&sum);
    const quat_r *heaviest = item_at(q, q_stride, list.heaviest);
    *out = quat_on_side_of(quat_from_mat3(mat3_splat(&mean)), *heaviest);
    return SWV_OK;
}

swv_status SWV_P(swv_dual_quat_blend)(dual_quat_r *out, const dual_quat_r *dq, size_t dq_stride,
                                      const real *weights, size_t weights_stride, size_t count)
{
    weight_list list = {weights, weights_stride, count, 0};
    const swv_status status = find_heaviest(&list);
    if (status != SWV_OK)
        return status;

    const dual_quat_r *heaviest = item_at(dq, dq_stride, list.heaviest);
    dual_quat_r sum = {{0, 0, 0, 0}, {0, 0, 0, 0}};
    for (size_t i = 0; i < count; i++) {
        const dual_quat_r *item = item_at(dq, dq_stride, i);
        sum = dual_quat_accumulate(sum, *item, relative_weight(&list, i), heaviest->real);
    }
    if (!quat_is_finite(sum.real) || !quat_is_finite(sum.dual))
        return SWV_ERR_NOT_FINITE;
    *out = dual_quat_normalize(sum);
    return SWV_OK;
}

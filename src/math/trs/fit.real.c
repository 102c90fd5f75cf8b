/* The best rotation is the one nearest to the covariance of the two sets. That squares the ratio of
 * a set's length to its width, so all of this is in double. */
#include <swivel/fit.h>

#include <swivel/cast.h>
#include <swivel/mat3.h>
#include <swivel/quat_direction.h>
#include <swivel/rotation.h>
#include <swivel/vec3.h>

#include "math/finite.h"
#include "math/weights.h"

typedef struct {
    const vec3_r *points;
    size_t stride;
    swv_vec3_d centre;
    double size; /* so that products neither overflow nor vanish; 0 if the points coincide */
} point_set;

static swv_vec3_d offset_of(const point_set *set, size_t index)
{
    const vec3_r *point = item_at(set->points, set->stride, index);
    return swv_vec3_sub_d((swv_vec3_d){(double)point->x, (double)point->y, (double)point->z},
                          set->centre);
}

static swv_vec3_d scaled_offset_of(const point_set *set, size_t index)
{
    const swv_vec3_d offset = offset_of(set, index);
    return set->size > 0
               ? (swv_vec3_d){offset.x / set->size, offset.y / set->size, offset.z / set->size}
               : offset;
}

static bool are_finite(const point_set *set, size_t count)
{
    bool finite = true;
    for (size_t i = 0; i < count; i++)
        finite &= vec3_is_finite(*(const vec3_r *)item_at(set->points, set->stride, i));
    return finite;
}

/* Summing from one of the points keeps the digits of a set that is far from the origin. */
static void find_centre(point_set *set, const weight_list *weights, double total)
{
    set->centre = offset_of(set, weights->heaviest);
    swv_vec3_d mean = {0, 0, 0};
    for (size_t i = 0; i < weights->count; i++)
        mean = swv_vec3_add_d(
            mean, swv_vec3_scale_d(offset_of(set, i), (double)relative_weight(weights, i) / total));
    set->centre = swv_vec3_add_d(set->centre, mean);
}

static void find_size(point_set *set, const weight_list *weights)
{
    for (size_t i = 0; i < weights->count; i++) {
        if (weight_at(weights, i) > 0)
            set->size = fmax(set->size, swv_vec3_length_d(offset_of(set, i)));
    }
}

typedef struct {
    swv_mat3_d covariance;
    double spread; /* of `from` */
} moments;

static moments moments_of(const point_set *from, const point_set *to, const weight_list *weights)
{
    moments sums = {0};
    for (size_t i = 0; i < weights->count; i++) {
        if (weight_at(weights, i) == 0)
            continue;
        const swv_vec3_d a = scaled_offset_of(from, i), b = scaled_offset_of(to, i);
        const double weight = (double)relative_weight(weights, i);
        const double columns[] = {a.x, a.y, a.z}, rows[] = {b.x, b.y, b.z};
        for (int k = 0; k < 9; k++)
            sums.covariance.m[k] += weight * columns[k / 3] * rows[k % 3];
        sums.spread += weight * swv_vec3_dot_d(a, a);
    }
    return sums;
}

/* Whether the set is as near to one line through its centre as its rounding allows. */
static bool is_on_a_line(const point_set *set, const weight_list *weights)
{
    swv_vec3_d along = {0, 0, 0};
    for (size_t i = 0; i < weights->count && swv_vec3_length_d(along) < set->size; i++) {
        if (weight_at(weights, i) > 0)
            along = offset_of(set, i);
    }
    along = swv_vec3_normalize_d(along);
    const double rounding = 4 * (double)REAL_EPSILON * (set->size + swv_vec3_length_d(set->centre));
    bool is_on = true;
    for (size_t i = 0; i < weights->count && is_on; i++)
        is_on = weight_at(weights, i) == 0 ||
                swv_vec3_length_d(swv_vec3_cross_d(along, offset_of(set, i))) <= rounding;
    return is_on;
}

/* A line leaves the roll free. The covariance is then u v^T, and this takes v to u. */
static swv_mat3_d least_rotation(const swv_mat3_d *covariance)
{
    swv_vec3_d columns[3], u = {0, 0, 0};
    for (size_t k = 0; k < 3; k++) {
        const double *column = &covariance->m[3 * k];
        columns[k] = (swv_vec3_d){column[0], column[1], column[2]};
        u = swv_vec3_length_d(columns[k]) > swv_vec3_length_d(u) ? columns[k] : u;
    }
    u = swv_vec3_normalize_d(u);
    const swv_vec3_d v = {swv_vec3_dot_d(columns[0], u), swv_vec3_dot_d(columns[1], u),
                          swv_vec3_dot_d(columns[2], u)};
    return swv_quat_to_mat3_d(swv_quat_shortest_arc_d(v, u));
}

static double best_scale(const moments *sums, const swv_mat3_d *rotation)
{
    double agreement = 0;
    for (int k = 0; k < 9; k++)
        agreement += rotation->m[k] * sums->covariance.m[k];
    return agreement / sums->spread;
}

static swv_vec3_d moved(const swv_mat3_d *rotation, double scale, swv_vec3_d point)
{
    return swv_vec3_scale_d(swv_mat3_transform_d(rotation, point), scale);
}

static double distance_left(const point_set *from, const point_set *to, const weight_list *weights,
                            const swv_mat3_d *rotation, double scale)
{
    double root = 0;
    for (size_t i = 0; i < weights->count; i++) {
        const swv_vec3_d gap =
            swv_vec3_sub_d(moved(rotation, scale, offset_of(from, i)), offset_of(to, i));
        root = hypot(root, swv_vec3_length_d(gap) * sqrt((double)relative_weight(weights, i)));
    }
    return root;
}

swv_status SWV_P(swv_fit_points)(trs_r *out, swv_fit_kind kind, const vec3_r *from,
                                 size_t from_stride, const vec3_r *to, size_t to_stride,
                                 const real *weights, size_t weights_stride, size_t count,
                                 real *distance)
{
    if (kind < SWV_FIT_ROTATION || kind > SWV_FIT_SIMILARITY)
        return SWV_ERR_ARGUMENT;
    weight_list list = {weights, weights_stride, count, 0};
    swv_status status = find_heaviest(&list);
    if (status != SWV_OK)
        return status;
    point_set source = {.points = from, .stride = from_stride},
              goal = {.points = to, .stride = to_stride};
    if (!are_finite(&source, count) || !are_finite(&goal, count))
        return SWV_ERR_NOT_FINITE;

    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += (double)relative_weight(&list, i);
    if (kind != SWV_FIT_ROTATION) {
        find_centre(&source, &list, total);
        find_centre(&goal, &list, total);
    }
    find_size(&source, &list);
    find_size(&goal, &list);
    const moments sums = moments_of(&source, &goal, &list);
    swv_mat3_d rotation;
    if (is_on_a_line(&source, &list) || is_on_a_line(&goal, &list))
        rotation = least_rotation(&sums.covariance);
    else
        status = swv_mat3_polar_d(&rotation, NULL, &sums.covariance);
    if (status != SWV_OK)
        return status;

    const bool scales = kind == SWV_FIT_SIMILARITY && sums.spread > 0;
    const double scale = scales ? best_scale(&sums, &rotation) * (goal.size / source.size) : 1;
    const swv_trs_d best = {swv_vec3_sub_d(goal.centre, moved(&rotation, scale, source.centre)),
                            swv_quat_from_mat3_d(&rotation),
                            {scale, scale, scale}};
    const trs_r rounded = REAL_PICK(swv_trs_cast_f(&best), best);
    if (!trs_is_finite(&rounded))
        return SWV_ERR_NOT_FINITE;
    *out = rounded;
    if (distance)
        *distance = (real)(distance_left(&source, &goal, &list, &rotation, scale) / sqrt(total));
    return SWV_OK;
}

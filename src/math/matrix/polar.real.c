/* The polar factor U V^T, and U S and V^T as two TRS, from the singular value decomposition
 * m = U S V^T. That is found by one-sided Jacobi rotations (Hestenes, 1958). Unlike Newton's
 * iteration it needs no inverse, so singular matrices work, and it keeps the directions of columns
 * that are far shorter than the others. */
#include "math/matrix/polar.h"

#include <swivel/mat3.h>
#include <swivel/mat4.h>
#include <swivel/trs.h>

#include "math/finite.h"
#include "math/trs/trs_lanes.h"

/* Convergence is quadratic and takes about four sweeps; the cap only ends the work on NaN. */
enum { MAX_SWEEPS = 24 };

/* A column of m V, and the column of V that gave it. */
typedef struct {
    vec3_r image, source;
} singular_pair;

static void turn_together(vec3_r *a, vec3_r *b, real sine, real cosine)
{
    const vec3_r old_a = *a;
    *a = vec3_madd(*b, -sine, vec3_scale(old_a, cosine));
    *b = vec3_madd(old_a, sine, vec3_scale(*b, cosine));
}

/* Makes two images perpendicular. Returns false if they were already. */
static bool separate(singular_pair *a, singular_pair *b)
{
    const real aa = vec3_dot(a->image, a->image);
    const real bb = vec3_dot(b->image, b->image);
    const real ab = vec3_dot(a->image, b->image);
    if (!(lane_abs(ab) > REAL_EPSILON * lane_sqrt(aa) * lane_sqrt(bb)) || lane_min(aa, bb) == 0)
        return false;
    const real gap = (bb - aa) / 2;
    const real tangent = ab / (gap + lane_flip_by(REAL_MATH(hypot)(gap, ab), gap));
    const real cosine = 1 / lane_sqrt(1 + tangent * tangent);
    turn_together(&a->image, &b->image, tangent * cosine, cosine);
    turn_together(&a->source, &b->source, tangent * cosine, cosine);
    return true;
}

static void put_longer_first(singular_pair *a, singular_pair *b)
{
    if (vec3_length(a->image) < vec3_length(b->image)) {
        const singular_pair shorter = *a;
        *a = *b;
        *b = shorter;
    }
}

/* The unit vector along the part of v that is perpendicular to the unit vector `axis`, or false if
 * v is too close to the axis to tell. */
static bool unit_across(vec3_r *out, vec3_r v, vec3_r axis)
{
    v = vec3_normalize(v);
    const vec3_r across = vec3_madd(axis, -vec3_dot(v, axis), v);
    *out = vec3_normalize(across);
    return vec3_dot(across, across) > (real)0.25;
}

/* m over a power of two near its largest entry, so that squares neither overflow nor vanish. */
static lane_mat3 near_unit_size(int *exponent, const mat3_r *m)
{
    real largest = 0;
    for (int i = 0; i < 9; i++)
        largest = lane_max(lane_abs(m->m[i]), largest);
    (void)REAL_MATH(frexp)(lane_min(largest, REAL_MAX), exponent);
    mat3_r scaled;
    for (int i = 0; i < 9; i++)
        scaled.m[i] = REAL_MATH(ldexp)(m->m[i], -*exponent);
    return mat3_splat(&scaled);
}

/* The images are perpendicular, and short of their true length by 2^exponent. The sources are the
 * columns of a rotation, which is the identity if m's columns were perpendicular already. */
typedef struct {
    singular_pair x, y, z;
    int exponent;
} singular_pairs;

static singular_pairs separate_all(const mat3_r *m)
{
    int exponent = 0;
    const lane_mat3 a = near_unit_size(&exponent, m);
    singular_pairs pairs = {{a.x, {1, 0, 0}}, {a.y, {0, 1, 0}}, {a.z, {0, 0, 1}}, exponent};
    bool turned = true;
    for (int sweep = 0; turned && sweep < MAX_SWEEPS; sweep++) {
        turned = separate(&pairs.x, &pairs.y);
        turned |= separate(&pairs.x, &pairs.z);
        turned |= separate(&pairs.y, &pairs.z);
    }
    return pairs;
}

mat3_r SWV_P(swvi_nearest_rotation)(const mat3_r *m)
{
    const singular_pairs pairs = separate_all(m);
    singular_pair x = pairs.x, y = pairs.y, z = pairs.z;
    put_longer_first(&x, &y);
    put_longer_first(&y, &z);
    put_longer_first(&x, &y);

    /* The third columns are cross products, which makes both U and V proper rotations. */
    lane_mat3 u, v = {x.source, y.source, vec3_cross(x.source, y.source)};
    u.x = vec3_length(x.image) == 0 ? v.x : vec3_normalize(x.image);
    if (!unit_across(&u.y, y.image, u.x) && !unit_across(&u.y, v.y, u.x)) {
        (void)unit_across(&u.z, v.z, u.x);
        u.y = vec3_cross(u.z, u.x);
    }
    u.z = vec3_cross(u.x, u.y);
    return mat3_value(mat3_mul(u, mat3_transpose(v)));
}

swv_status SWV_P(swv_mat3_polar)(mat3_r *rotation, mat3_r *stretch, const mat3_r *m)
{
    if (!reals_are_finite(m->m, 9))
        return SWV_ERR_NOT_FINITE;
    const mat3_r nearest = SWV_P(swvi_nearest_rotation)(m);
    if (stretch) {
        const lane_mat3 p = mat3_mul(mat3_transpose(mat3_splat(&nearest)), mat3_splat(m));
        const real xy = p.x.y / 2 + p.y.x / 2, xz = p.x.z / 2 + p.z.x / 2,
                   yz = p.y.z / 2 + p.z.y / 2;
        *stretch = (mat3_r){{p.x.x, xy, xz, xy, p.y.y, yz, xz, yz, p.z.z}};
    }
    *rotation = nearest;
    return SWV_OK;
}

static trs_r trs_of_columns(vec3_r x, vec3_r y, vec3_r z, vec3_r translation)
{
    const mat3_r linear = mat3_value((lane_mat3){x, y, z});
    const mat4_r affine = SWV_P(swv_mat4_from_mat3)(&linear, translation);
    return SWV_P(swv_mat4_to_trs)(&affine, SWV_MIRROR_NONE, NULL);
}

swv_status SWV_P(swv_mat4_to_trs_pair)(trs_r *outer, trs_r *inner, const mat4_r *affine)
{
    const mat3_r linear = SWV_P(swv_mat3_from_mat4)(affine);
    const vec3_r translation = SWV_P(swv_mat4_translation)(affine), none = {0, 0, 0};
    if (!reals_are_finite(linear.m, 9) || !vec3_is_finite(translation))
        return SWV_ERR_NOT_FINITE;
    const singular_pairs p = separate_all(&linear);
    trs_r stretch = trs_of_columns(p.x.image, p.y.image, p.z.image, translation);
    stretch.scale = (vec3_r){REAL_MATH(ldexp)(stretch.scale.x, p.exponent),
                             REAL_MATH(ldexp)(stretch.scale.y, p.exponent),
                             REAL_MATH(ldexp)(stretch.scale.z, p.exponent)};
    if (!vec3_is_finite(stretch.scale))
        return SWV_ERR_NOT_FINITE;
    const quat_r turn = trs_of_columns(p.x.source, p.y.source, p.z.source, none).rotation;
    *outer = stretch;
    *inner = (trs_r){none, quat_conjugate(turn), {1, 1, 1}};
    return SWV_OK;
}

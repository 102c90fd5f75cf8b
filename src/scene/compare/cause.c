/* The usual causes of a difference: a unit factor, a quarter or half turn, a mirror. */
#include <math.h>

#include <swivel/vec3.h>

#include "scene/compare/state.h"

enum { MOST_SEARCHES = 16, MOST_PROBES = 256, AXIS_MAPS = 48 };

/* How nearly a cause has to fit, as a share. */
static const double fit = 1e-3;

static bool is_near(double value, double expected)
{
    return fabs(value - expected) <= fit * fmax(fabs(expected), 1);
}

/* 1, or the ratio of common units that this one is; 0 for neither. */
static double unit_ratio(double ratio)
{
    static const double known[] = {1,          10,          100,         1000,  1e4,
                                   1e6,        2.54,        25.4,        30.48, 304.8,
                                   100 / 2.54, 100 / 30.48, 100 / 91.44, 12,    91.44};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        if (is_near(ratio, known[i]))
            return known[i];
        if (is_near(1 / ratio, known[i]))
            return 1 / known[i];
    }
    return 0;
}

static bool is_orthogonal(const swv_mat3_d *m)
{
    const swv_mat3_d transposed = swv_mat3_transpose_d(m);
    const swv_mat3_d product = swv_mat3_mul_d(&transposed, m), identity = swv_mat3_identity_d();
    bool orthogonal = true;
    for (size_t i = 0; i < 9; i++)
        orthogonal &= is_near(product.m[i], identity.m[i]);
    return orthogonal;
}

/* For a half turn R about n, R + I is 2 n n^T. */
static swv_vec3_d half_turn_axis(const double *r)
{
    size_t k = r[4] > r[0] ? 1 : 0;
    if (r[8] > r[4 * k])
        k = 2;
    return swv_vec3_normalize_d(
        (swv_vec3_d){r[3 * k] + (k == 0), r[3 * k + 1] + (k == 1), r[3 * k + 2] + (k == 2)});
}

/* Reads the map from the first scene's directions to the second's. */
static swv_difference_cause cause_of(swv_mat3_d map)
{
    const double determinant = swv_mat3_determinant_d(&map), scale = cbrt(determinant);
    swv_difference_cause cause = {.unit_factor = 1, .mirrored = determinant < 0};
    for (size_t i = 0; i < 9; i++)
        map.m[i] /= scale; /* its sign makes a mirror plane a half turn about the normal */
    if (!is_orthogonal(&map))
        return cause;
    if (unit_ratio(fabs(scale)) != 0)
        cause.unit_factor = unit_ratio(fabs(scale));
    const double *r = map.m, trace = r[0] + r[4] + r[8];
    if (is_near(trace, -1)) {
        cause.axis = half_turn_axis(r);
        cause.turn_deg = cause.mirrored ? 0 : 180;
    } else if (is_near(trace, 1) && !cause.mirrored) {
        cause.axis = swv_vec3_normalize_d((swv_vec3_d){r[5] - r[7], r[6] - r[2], r[1] - r[3]});
        cause.turn_deg = 90;
    }
    return cause;
}

static void explain_axes(const comparer *c, swv_difference *difference)
{
    const size_t node = (size_t)difference->nodes[0];
    const bool by_aim = difference->kind == SWV_DIFFERENCE_AIM;
    const swv_mat3_d a = swvi_compare_basis(c, 0, node, by_aim);
    const swv_mat3_d b = swvi_compare_basis(c, 1, node, by_aim);
    swv_mat3_d inverse;
    if (swv_mat3_inverse_d(&inverse, &a) == SWV_OK)
        difference->cause = cause_of(swv_mat3_mul_d(&b, &inverse));
}

/* Where a cause has gone into positions and vertices, the axes do not show it. These points do. */
typedef struct evidence {
    swv_vec3_d pivots[2];
    swv_vec3_d positions[MOST_PROBES][2]; /* of the node and descendants, from the pivots */
    size_t position_count;
    bool has_mesh; /* one of theirs is in the clouds */
    double radii[2];
} evidence;

static swv_status add_evidence(evidence *e, comparer *c, size_t node, bool with_position)
{
    const bool takes_mesh = !e->has_mesh && swvi_compare_mesh_of(&c->sides[0], node) &&
                            swvi_compare_mesh_of(&c->sides[1], compare_node_on(c, 1, node));
    for (int s = 0; s < 2; s++) {
        compare_side *side = &c->sides[s];
        const size_t own = compare_node_on(c, s, node);
        const swv_vec3_d offset = swv_vec3_sub_d(compare_position(side, own), e->pivots[s]);
        e->positions[e->position_count][s] = offset;
        if (with_position)
            e->radii[s] = fmax(e->radii[s], swv_vec3_length_d(offset));
        if (takes_mesh)
            SWVI_TRY(swvi_compare_fill_cloud(side, own));
        for (size_t i = 0; takes_mesh && i < side->cloud.count; i++) {
            side->cloud.points[i] = swv_vec3_sub_d(side->cloud.points[i], e->pivots[s]);
            e->radii[s] = fmax(e->radii[s], swv_vec3_length_d(side->cloud.points[i]));
        }
    }
    e->position_count += with_position;
    e->has_mesh |= takes_mesh;
    return SWV_OK;
}

static swv_status gather(evidence *e, comparer *c, const swv_difference *difference, bool *below)
{
    const swvi_nodes *nodes = &c->sides[0].scene->nodes;
    const size_t top = (size_t)difference->nodes[0];
    const bool is_mesh = difference->kind == SWV_DIFFERENCE_VERTICES;
    const int32_t pivot = is_mesh ? difference->nodes[0] : c->nodes[top].above;
    for (int side = 0; side < 2 && pivot >= 0; side++)
        e->pivots[side] =
            compare_position(&c->sides[side], compare_node_on(c, side, (size_t)pivot));
    if (is_mesh)
        return add_evidence(e, c, top, false);
    for (size_t node = top; node < nodes->count && e->position_count < MOST_PROBES; node++) {
        const int32_t parent = nodes->parents[node];
        below[node] = node == top || (parent >= (int32_t)top && below[parent]);
        if (below[node] && c->sides[0].partners[node] >= 0)
            SWVI_TRY(add_evidence(e, c, node, true));
    }
    return SWV_OK;
}

static bool fits(const evidence *e, comparer *c, const swv_mat3_d *map)
{
    const double slack = fit * e->radii[1];
    for (size_t i = 0; i < e->position_count; i++) {
        const swv_vec3_d mapped = swv_mat3_transform_d(map, e->positions[i][0]);
        if (swv_vec3_length_d(swv_vec3_sub_d(mapped, e->positions[i][1])) > slack)
            return false;
    }
    const swvi_cloud *from = &c->sides[0].cloud;
    uint32_t guess = 0;
    for (size_t i = 0; e->has_mesh && i < from->count; i += 1 + from->count / MOST_PROBES) {
        const swv_vec3_d mapped = swv_mat3_transform_d(map, from->points[i]);
        if (swvi_cloud_distance(&c->sides[1].cloud, mapped, slack, &guess) > slack)
            return false;
    }
    return true;
}

/* One of the ways to permute and negate the axes; 0 is the identity. */
static swv_mat3_d axis_map(unsigned index, double scale)
{
    static const unsigned rows[6][3] = {{0, 1, 2}, {0, 2, 1}, {2, 1, 0},
                                        {1, 0, 2}, {1, 2, 0}, {2, 0, 1}};
    swv_mat3_d map = {{0}};
    for (unsigned column = 0; column < 3; column++)
        map.m[3 * column + rows[index / 8][column]] = (index >> column) & 1U ? -scale : scale;
    return map;
}

/* Symmetry lets several maps fit. From the likeliest: none, a quarter turn, a mirror, a half turn.
 */
static int likelihood(const swv_difference_cause *cause, unsigned index)
{
    if (index == 0)
        return 5;
    if (cause->turn_deg == 90)
        return 4;
    if (cause->mirrored)
        return swv_vec3_length_d(cause->axis) > 0 ? 3 : 1;
    return cause->turn_deg == 180 ? 2 : 0;
}

static swv_status explain_points(comparer *c, swv_difference *difference, bool *below)
{
    evidence e = {0};
    SWVI_TRY(gather(&e, c, difference, below));
    const double scale = e.radii[0] > 0 ? unit_ratio(e.radii[1] / e.radii[0]) : 0;
    /* A difference within the slack would fit any symmetry of the shape. */
    if (scale == 0 || difference->size <= 4 * fit * e.radii[1])
        return SWV_OK;
    int best = 0;
    for (unsigned index = 0; index < AXIS_MAPS; index++) {
        const swv_mat3_d map = axis_map(index, scale);
        const swv_difference_cause cause = cause_of(map);
        if (likelihood(&cause, index) > best && fits(&e, c, &map)) {
            best = likelihood(&cause, index);
            difference->cause = cause;
        }
    }
    return SWV_OK;
}

swv_status swvi_compare_find_causes(comparer *c)
{
    bool *below = SWVI_ARENA_NEW(c->scratch, bool, c->sides[0].scene->nodes.count);
    if (!below)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < c->differences.count && i < MOST_SEARCHES; i++) {
        swv_difference *d = (swv_difference *)c->differences.items + i;
        const bool in_axes = d->kind == SWV_DIFFERENCE_AXES || d->kind == SWV_DIFFERENCE_AIM;
        if (!in_axes && d->kind != SWV_DIFFERENCE_POSITION && d->kind != SWV_DIFFERENCE_VERTICES)
            continue;
        SWVI_TRY(swvi_compare_pose(
            c, (compare_moment){{d->animations[0], d->animations[1]}, {d->times[0], d->times[1]}}));
        if (in_axes)
            explain_axes(c, d);
        else
            SWVI_TRY(explain_points(c, d, below));
    }
    return SWV_OK;
}

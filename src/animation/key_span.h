/* How far a straight span from a key can reach, while it passes near every point on the way. */
#ifndef SWIVEL_ANIMATION_KEY_SPAN_H
#define SWIVEL_ANIMATION_KEY_SPAN_H

#include "animation/key_bake_point.h"

/* Radians. A span stays below half a turn, so signs cannot be mistaken. */
#define LONGEST_KEYED_TURN ((real)3)

enum { WINDOW = 32 };

/* The slopes at which a span passes near enough to one traced point. */
typedef struct slope_ball {
    vec3_r centre;
    real radius;
} slope_ball;

/* The slopes that suit every point since the last key. Older balls shrink to the cubes inside them,
 * which intersect in one box, so a span of any length costs constant time and room per point. */
typedef struct slope_set {
    slope_ball recent[WINDOW];
    size_t count;
    vec3_r low, high;
} slope_set;

static inline void clear_slopes(slope_set *set)
{
    set->count = 0;
    set->low = (vec3_r){-REAL_MAX, -REAL_MAX, -REAL_MAX};
    set->high = (vec3_r){REAL_MAX, REAL_MAX, REAL_MAX};
}

static inline void narrow_range(real *low, real *high, real centre, real reach)
{
    *low = REAL_MATH(fmax)(*low, centre - reach);
    *high = REAL_MATH(fmin)(*high, centre + reach);
}

static inline void narrow_slopes(slope_set *set, slope_ball ball)
{
    slope_ball *slot = &set->recent[set->count % WINDOW];
    if (set->count++ >= WINDOW) {
        const real reach = slot->radius / REAL_MATH(sqrt)(3);
        narrow_range(&set->low.x, &set->high.x, slot->centre.x, reach);
        narrow_range(&set->low.y, &set->high.y, slot->centre.y, reach);
        narrow_range(&set->low.z, &set->high.z, slot->centre.z, reach);
    }
    *slot = ball;
}

static inline bool has_slope(const slope_set *set, vec3_r slope)
{
    for (size_t i = 0; i < set->count && i < WINDOW; i++)
        if (!(key_distance(slope, set->recent[i].centre) <= set->recent[i].radius))
            return false;
    return slope.x >= set->low.x && slope.x <= set->high.x && slope.y >= set->low.y &&
           slope.y <= set->high.y && slope.z >= set->low.z && slope.z <= set->high.z;
}

/* What errors near a point are divided by. */
static inline real key_error_unit(swv_track_kind kind, const key_point *point)
{
    return kind == SWV_TRACK_SCALE ? larger_of(1, vec3_largest_magnitude(point->vector)) : 1;
}

/* The tolerance near a point, but never less than the point's own rounding. */
static inline real key_allowance(swv_track_kind kind, const key_point *point, real tolerance)
{
    const real size = kind == SWV_TRACK_ROTATION ? 2 : vec3_largest_magnitude(point->vector);
    return larger_of(tolerance * key_error_unit(kind, point), 8 * REAL_EPSILON * size);
}

/* Whether a span from the key may end at this point, whose own slopes go to ball. */
static inline bool span_reaches(slope_ball *ball, const slope_set *slopes, swv_track_kind kind,
                                const key_point *key, const key_point *point, real tolerance)
{
    const vec3_r offset = key_offset(kind, key, point);
    const real per_time = 1 / (point->time - key->time);
    *ball = (slope_ball){SWV_P(swv_vec3_scale)(offset, per_time),
                         key_allowance(kind, point, tolerance) * per_time};
    if (kind == SWV_TRACK_ROTATION &&
        SWV_P(swv_vec3_dot)(offset, offset) > LONGEST_KEYED_TURN * LONGEST_KEYED_TURN)
        return false;
    return has_slope(slopes, ball->centre);
}

#endif

/* A signed axis, taken apart and put together. */
#ifndef SWIVEL_MATH_FRAME_AXES_H
#define SWIVEL_MATH_FRAME_AXES_H

#include <swivel/frame.h>

static inline bool axis_is_valid(swv_axis axis)
{
    return axis >= SWV_AXIS_POS_X && axis <= SWV_AXIS_NEG_Z;
}

/* 0, 1 or 2 for x, y or z. Any value gives one of them, so it is always safe as an index. */
static inline int axis_index(swv_axis axis)
{
    return axis_is_valid(axis) ? axis / 2 : 0;
}

static inline int axis_sign(swv_axis axis)
{
    return axis % 2 ? -1 : 1;
}

static inline swv_axis axis_from(int index, int sign)
{
    return 2 * index + (sign < 0);
}

/* Of the matrix with these columns: 1, -1, or 0 where an axis repeats. */
static inline int axes_determinant(swv_axis a, swv_axis b, swv_axis c)
{
    const int i = axis_index(a), j = axis_index(b), k = axis_index(c);
    return (j - i) * (k - i) * (k - j) / 2 * axis_sign(a) * axis_sign(b) * axis_sign(c);
}

static inline int change_determinant(const swv_frame_change *change)
{
    return axes_determinant(change->source[0], change->source[1], change->source[2]);
}

#endif

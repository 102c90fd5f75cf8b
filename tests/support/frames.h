/* The 48 axis systems, and the literal matrix from one frame to another. */
#ifndef SWIVEL_TESTS_SUPPORT_FRAMES_H
#define SWIVEL_TESTS_SUPPORT_FRAMES_H

#include "support/reference.h"
#include "support/test.h"

#include <swivel/frame.h>

enum { FRAME_COUNT = 48, FRAME_PAIRS = FRAME_COUNT * FRAME_COUNT };

static inline swv_frame frame_at(int index, double unit_meters)
{
    static const int orders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                     {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    const int *axes = orders[index / 8];
    return (swv_frame){2 * axes[0] + index % 2, 2 * axes[1] + index / 2 % 2,
                       2 * axes[2] + index / 4 % 2, unit_meters};
}

/* Right, up and front as columns, times `scale`. */
static inline ref_mat4 frame_basis(swv_frame frame, long double scale)
{
    const swv_axis axes[] = {frame.right, frame.up, frame.front};
    ref_mat4 basis = {{[15] = 1}};
    for (int column = 0; column < 3; column++)
        basis.m[4 * column + axes[column] / 2] = axes[column] % 2 ? -scale : scale;
    return basis;
}

static inline ref_mat4 frame_matrix(swv_frame from, swv_frame to)
{
    return ref_mat4_mul(frame_basis(to, (long double)from.unit_meters / to.unit_meters),
                        ref_mat4_transpose(frame_basis(from, 1)));
}

/* A change beside its matrices: C, C^-1, and C without the unit. */
typedef struct frame_case {
    swv_frame_change change;
    ref_mat4 there, back, axes;
} frame_case;

static inline frame_case frame_case_between(swv_frame from, swv_frame to)
{
    frame_case c = {.there = frame_matrix(from, to), .back = frame_matrix(to, from)};
    REQUIRE(swv_frame_change_between(&c.change, from, to) == SWV_OK, "the frames are refused");
    from.unit_meters = to.unit_meters;
    c.axes = frame_matrix(from, to);
    return c;
}

static inline frame_case frame_pair(int pair, double from_meters, double to_meters)
{
    return frame_case_between(frame_at(pair / FRAME_COUNT, from_meters),
                              frame_at(pair % FRAME_COUNT, to_meters));
}

static inline frame_case preset_pair(const char *from_name, const char *to_name)
{
    swv_frame from, to;
    ck_assert_int_eq(swv_frame_preset(&from, from_name), SWV_OK);
    ck_assert_int_eq(swv_frame_preset(&to, to_name), SWV_OK);
    return frame_case_between(from, to);
}

static inline ref_mat4 conjugated(const frame_case *c, ref_mat4 m)
{
    return ref_mat4_mul(ref_mat4_mul(c->there, m), c->back);
}

/* Moves every axis, mirrors, and both multiplies and divides. */
static const swv_frame_change awkward_change = {
    {SWV_AXIS_POS_Y, SWV_AXIS_NEG_Z, SWV_AXIS_POS_X}, 127, 50};

#endif

/** @file
 *  Perspective: projection matrices, the divide by w, and screen space. */
#ifndef SWIVEL_PROJECTION_H
#define SWIVEL_PROJECTION_H

#include "status.h"
#include "types.h"

SWV_BEGIN_DECLS

/** The depths that the near and the far plane have after the divide by w. */
typedef int32_t swv_depth_range;
enum {
    SWV_DEPTH_ZERO_TO_ONE = 0,     /**< Direct3D, Metal, Vulkan, WebGPU. */
    SWV_DEPTH_MINUS_ONE_TO_ONE = 1 /**< OpenGL, WebGL, glTF's formulas. */
};

/** Where a camera looks in its own space, in which x is to the right and y is up. */
typedef int32_t swv_view_axis;
enum {
    SWV_VIEW_MINUS_Z = 0, /**< Right-handed: glTF, OpenGL. */
    SWV_VIEW_PLUS_Z = 1   /**< Left-handed: Babylon.js, Direct3D. */
};

/** The rectangle of the screen that a view fills. (x, y) is where the view's lower left corner
 *  lands. For pixel rows that count downwards, give the bottom edge and a negative height. */
typedef struct swv_viewport_f {
    float x, y, width, height;
} swv_viewport_f;

typedef struct swv_viewport_d {
    double x, y, width, height;
} swv_viewport_d;

/** The view matrix, from the world to the space of a camera at eye that looks at target. Fails as
 *  swv_quat_look_at does, or with SWV_ERR_ARGUMENT for a value that is no view axis. */
SWV_API swv_status swv_mat4_view_f(swv_mat4_f *out, swv_vec3_f eye, swv_vec3_f target,
                                   swv_vec3_f up, swv_view_axis view);
SWV_API swv_status swv_mat4_view_d(swv_mat4_d *out, swv_vec3_d eye, swv_vec3_d target,
                                   swv_vec3_d up, swv_view_axis view);

/** A perspective projection. fov_y is the whole vertical angle, between 0 and pi, and aspect is
 *  width over height. z_near and z_far are different positive distances. Exchanging them reverses
 *  depth, and one of them may be INFINITY.
 *
 *  Fails with SWV_ERR_NOT_FINITE, also if the result overflows, or with SWV_ERR_ARGUMENT. */
SWV_API swv_status swv_mat4_perspective_f(swv_mat4_f *out, float fov_y, float aspect, float z_near,
                                          float z_far, swv_view_axis view, swv_depth_range depth);
SWV_API swv_status swv_mat4_perspective_d(swv_mat4_d *out, double fov_y, double aspect,
                                          double z_near, double z_far, swv_view_axis view,
                                          swv_depth_range depth);

/** A perspective projection that may be off centre, as for a headset or a shifted lens. The sides
 *  are given at z_near, which must be finite. The rest is as in swv_mat4_perspective_f(), and
 *  opposite sides that coincide are SWV_ERR_ARGUMENT. */
SWV_API swv_status swv_mat4_frustum_f(swv_mat4_f *out, float left, float right, float bottom,
                                      float top, float z_near, float z_far, swv_view_axis view,
                                      swv_depth_range depth);
SWV_API swv_status swv_mat4_frustum_d(swv_mat4_d *out, double left, double right, double bottom,
                                      double top, double z_near, double z_far, swv_view_axis view,
                                      swv_depth_range depth);

/** An orthographic projection of a box, with z_near and z_far as signed distances along the view.
 *
 *  Fails with SWV_ERR_NOT_FINITE, also if the result overflows, or with SWV_ERR_ARGUMENT if
 *  opposite sides coincide or an enumeration has no such value. */
SWV_API swv_status swv_mat4_orthographic_f(swv_mat4_f *out, float left, float right, float bottom,
                                           float top, float z_near, float z_far, swv_view_axis view,
                                           swv_depth_range depth);
SWV_API swv_status swv_mat4_orthographic_d(swv_mat4_d *out, double left, double right,
                                           double bottom, double top, double z_near, double z_far,
                                           swv_view_axis view, swv_depth_range depth);

/** A point through any matrix, divided by its w (Babylon's TransformCoordinates). Where w is 0 the
 *  point is at infinity: each coordinate is then infinite, or 0 if it was 0 before the divide. */
SWV_API swv_vec3_f swv_mat4_transform_coordinates_f(const swv_mat4_f *m, swv_vec3_f point);
SWV_API swv_vec3_d swv_mat4_transform_coordinates_d(const swv_mat4_d *m, swv_vec3_d point);
SWV_API void swv_mat4_transform_coordinates_n_f(swv_vec3_f *out, size_t out_stride,
                                                const swv_vec3_f *points, size_t points_stride,
                                                size_t count, const swv_mat4_f *m);
SWV_API void swv_mat4_transform_coordinates_n_d(swv_vec3_d *out, size_t out_stride,
                                                const swv_vec3_d *points, size_t points_stride,
                                                size_t count, const swv_mat4_d *m);

/** A point in screen space: x and y in the viewport's units, and z from 0 at the near plane to 1 at
 *  the far one. view_projection is projection * view, and depth is the range that it was made for;
 *  a value that is no range gives NaN for z. Nothing is clipped: a point behind a perspective
 *  camera has a z outside 0 to 1. */
SWV_API swv_vec3_f swv_mat4_project_f(const swv_mat4_f *view_projection, swv_vec3_f point,
                                      swv_viewport_f viewport, swv_depth_range depth);
SWV_API swv_vec3_d swv_mat4_project_d(const swv_mat4_d *view_projection, swv_vec3_d point,
                                      swv_viewport_d viewport, swv_depth_range depth);
SWV_API void swv_mat4_project_n_f(swv_vec3_f *out, size_t out_stride, const swv_vec3_f *points,
                                  size_t points_stride, size_t count,
                                  const swv_mat4_f *view_projection, swv_viewport_f viewport,
                                  swv_depth_range depth);
SWV_API void swv_mat4_project_n_d(swv_vec3_d *out, size_t out_stride, const swv_vec3_d *points,
                                  size_t points_stride, size_t count,
                                  const swv_mat4_d *view_projection, swv_viewport_d viewport,
                                  swv_depth_range depth);

/** From screen space back, with the same matrix, which is inverted here: once for a whole batch.
 *
 *  Fails as swv_mat4_inverse_f() does, with SWV_ERR_ARGUMENT for a viewport without area or a value
 *  that is no range, and with SWV_ERR_NOT_FINITE for such a viewport, point or result. A point on
 *  an infinite far plane has no finite result: for a ray, take a depth of 0.5.
 *
 *  The batch does every item, and returns the number that fail. Those get NaN. */
SWV_API swv_status swv_mat4_unproject_f(swv_vec3_f *out, const swv_mat4_f *view_projection,
                                        swv_vec3_f screen, swv_viewport_f viewport,
                                        swv_depth_range depth);
SWV_API swv_status swv_mat4_unproject_d(swv_vec3_d *out, const swv_mat4_d *view_projection,
                                        swv_vec3_d screen, swv_viewport_d viewport,
                                        swv_depth_range depth);
SWV_API size_t swv_mat4_unproject_n_f(swv_vec3_f *out, size_t out_stride, const swv_vec3_f *screen,
                                      size_t screen_stride, size_t count,
                                      const swv_mat4_f *view_projection, swv_viewport_f viewport,
                                      swv_depth_range depth);
SWV_API size_t swv_mat4_unproject_n_d(swv_vec3_d *out, size_t out_stride, const swv_vec3_d *screen,
                                      size_t screen_stride, size_t count,
                                      const swv_mat4_d *view_projection, swv_viewport_d viewport,
                                      swv_depth_range depth);

SWV_END_DECLS

#endif

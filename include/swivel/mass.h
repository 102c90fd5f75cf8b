/** @file
 *  Volume, centre of mass and inertia, of solids of even density. Sums are in double in both
 *  precisions. A density is a mass for each cubic unit, and an affine matrix may be NULL. */
#ifndef SWIVEL_MASS_H
#define SWIVEL_MASS_H

#include "rigid.h"
#include "shape.h"

SWV_BEGIN_DECLS

/** How a solid resists being moved and turned. All zeros is no solid. */
typedef struct swv_mass_f {
    float volume, mass;
    swv_vec3_f center;
    swv_mat3_f inertia; /**< The tensor, about the centre. */
} swv_mass_f;

typedef struct swv_mass_d {
    double volume, mass;
    swv_vec3_d center;
    swv_mat3_d inertia;
} swv_mass_d;

/** A primitive under any affine matrix, such as its offset: a stretched sphere counts as the
 *  ellipsoid that it is. A plane has no volume. Fails as swv_shape_check, with SWV_ERR_ARGUMENT for
 *  a hull, a mesh or a negative density, and with SWV_ERR_NOT_FINITE. */
SWV_API swv_status swv_shape_mass_f(swv_mass_f *out, const swv_shape_f *shape,
                                    const swv_mat4_f *affine, float density);
SWV_API swv_status swv_shape_mass_d(swv_mass_d *out, const swv_shape_d *shape,
                                    const swv_mat4_d *affine, double density);

/** What a closed surface encloses, whichever way it is wound. triangles has three indices for each;
 *  swv_convex_hull gives those of a hull. Fails with SWV_ERR_INDEX, with SWV_ERR_ARGUMENT for a
 *  negative density, and with SWV_ERR_NOT_FINITE. */
SWV_API swv_status swv_mesh_mass_f(swv_mass_f *out, const swv_vec3_f *points, size_t points_stride,
                                   size_t point_count, const uint32_t *triangles,
                                   size_t triangle_count, const swv_mat4_f *affine, float density);
SWV_API swv_status swv_mesh_mass_d(swv_mass_d *out, const swv_vec3_d *points, size_t points_stride,
                                   size_t point_count, const uint32_t *triangles,
                                   size_t triangle_count, const swv_mat4_d *affine, double density);

/** The compound of two solids in one space. Where they overlap, both count, as in engines. */
SWV_API swv_mass_f swv_mass_add_f(const swv_mass_f *a, const swv_mass_f *b);
SWV_API swv_mass_d swv_mass_add_d(const swv_mass_d *a, const swv_mass_d *b);

/** The frame at the centre of mass in which the tensor is diagonal, and that diagonal: the
 *  principal moments. They are not sorted, so a tensor that is diagonal already keeps its axes.
 *  Fails with SWV_ERR_NOT_FINITE. */
SWV_API swv_status swv_mass_axes_f(swv_rigid_f *frame, swv_vec3_f *moments, const swv_mass_f *mass);
SWV_API swv_status swv_mass_axes_d(swv_rigid_d *frame, swv_vec3_d *moments, const swv_mass_d *mass);

SWV_END_DECLS

#endif

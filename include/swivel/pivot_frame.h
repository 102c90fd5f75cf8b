/** @file
 *  Pivot chains and geometric transforms in another frame.
 *
 *  Every term keeps its role, and goes through as frame.h describes. The exception is a pre-, post-
 *  or geometric rotation, whose order is fixed. Where the change would make its turns come in
 *  another order, it gets the canonical angles of the same rotation: within 2e-6 rad in float and
 *  4e-15 in double, and exact for right angles. A turn about one axis never needs that. */
#ifndef SWIVEL_PIVOT_FRAME_H
#define SWIVEL_PIVOT_FRAME_H

#include "frame.h"
#include "pivot.h"

SWV_BEGIN_DECLS

/** The chain whose matrix is C * M * C^-1. Its order follows the axes, so rotation_deg and its
 *  curves only change places and signs. An invalid order is kept, and gives a NaN rotation_deg. */
SWV_API swv_pivot_chain_f swv_reframe_pivot_chain_f(const swv_pivot_chain_f *chain,
                                                    const swv_frame_change *change);
SWV_API swv_pivot_chain_d swv_reframe_pivot_chain_d(const swv_pivot_chain_d *chain,
                                                    const swv_frame_change *change);
SWV_API void swv_reframe_pivot_chain_n_f(swv_pivot_chain_f *out, size_t out_stride,
                                         const swv_pivot_chain_f *chains, size_t chains_stride,
                                         size_t count, const swv_frame_change *change);
SWV_API void swv_reframe_pivot_chain_n_d(swv_pivot_chain_d *out, size_t out_stride,
                                         const swv_pivot_chain_d *chains, size_t chains_stride,
                                         size_t count, const swv_frame_change *change);

/** The geometric transform whose matrix is C * M * C^-1. */
SWV_API swv_geometric_transform_f swv_reframe_geometric_transform_f(
    const swv_geometric_transform_f *geometric, const swv_frame_change *change);
SWV_API swv_geometric_transform_d swv_reframe_geometric_transform_d(
    const swv_geometric_transform_d *geometric, const swv_frame_change *change);
SWV_API void swv_reframe_geometric_transform_n_f(swv_geometric_transform_f *out, size_t out_stride,
                                                 const swv_geometric_transform_f *geometric,
                                                 size_t geometric_stride, size_t count,
                                                 const swv_frame_change *change);
SWV_API void swv_reframe_geometric_transform_n_d(swv_geometric_transform_d *out, size_t out_stride,
                                                 const swv_geometric_transform_d *geometric,
                                                 size_t geometric_stride, size_t count,
                                                 const swv_frame_change *change);

SWV_END_DECLS

#endif

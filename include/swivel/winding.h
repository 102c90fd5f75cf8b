/** @file
 *  Turning polygons over. */
#ifndef SWIVEL_WINDING_H
#define SWIVEL_WINDING_H

#include "status.h"

SWV_BEGIN_DECLS

/** Reverses the corners of each polygon but for the first, so (a, b, c, d) becomes (a, d, c, b).
 *
 *  corners holds corner_size bytes for each corner: 2 or 4 for indices, or any other size for an
 *  attribute that is stored by corner. Polygon i has the corners from starts[i] up to
 *  starts[i + 1]; a NULL starts means triangles. Fails with SWV_ERR_UNSORTED if starts descends. */
SWV_API swv_status swv_winding_flip(void *corners, size_t corner_size, const uint32_t *starts,
                                    size_t polygon_count);

SWV_END_DECLS

#endif

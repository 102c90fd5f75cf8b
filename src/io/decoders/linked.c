/* The decoders that this build has, and meshoptimizer's. */
#include "io/decoders.h"

#ifdef SWIVEL_HAS_MESHOPT

#include <stdbool.h>

#include <meshoptimizer.h>

/* meshoptimizer only asserts these. */
static bool is_allowed(const swvi_meshopt_view *view)
{
    const size_t stride = view->stride;
    if (view->mode != SWVI_MESHOPT_ATTRIBUTES)
        return (stride == 2 || stride == 4) && view->filter == SWVI_FILTER_NONE &&
               (view->mode == SWVI_MESHOPT_INDICES || view->count % 3 == 0);
    return stride > 0 && stride <= 256 && stride % 4 == 0 &&
           (view->filter != SWVI_FILTER_OCTAHEDRAL || stride <= 8) &&
           (view->filter != SWVI_FILTER_QUATERNION || stride == 8);
}

static swv_status decode_meshopt(void *out, const swvi_meshopt_view *view)
{
    static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    static void (*const filters[])(void *, size_t, size_t) = {
        NULL, meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp};
    if (!is_allowed(view) ||
        decoders[view->mode](out, view->count, view->stride, view->data, view->size) != 0)
        return SWV_ERR_FORMAT;
    if (view->filter != SWVI_FILTER_NONE)
        filters[view->filter](out, view->count, view->stride);
    return SWV_OK;
}

#endif

const swvi_decoders swvi_linked_decoders = {
#ifdef SWIVEL_HAS_MESHOPT
    .meshopt = decode_meshopt,
#endif
#ifdef SWIVEL_HAS_DRACO
    .draco = swvi_decode_draco,
#else
    .draco = NULL,
#endif
};

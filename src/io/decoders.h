/* The libraries that undo glTF's compression. Each is optional. */
#ifndef SWIVEL_IO_DECODERS_H
#define SWIVEL_IO_DECODERS_H

#include <stddef.h>
#include <stdint.h>

#include <swivel/status.h>

SWV_BEGIN_DECLS

enum { SWVI_MESHOPT_ATTRIBUTES, SWVI_MESHOPT_TRIANGLES, SWVI_MESHOPT_INDICES };
enum { SWVI_FILTER_NONE, SWVI_FILTER_OCTAHEDRAL, SWVI_FILTER_QUATERNION, SWVI_FILTER_EXPONENTIAL };

typedef struct swvi_meshopt_view {
    const void *data;
    size_t size, count, stride;
    int32_t mode, filter;
} swvi_meshopt_view;

/* Its vertices receive `width` numbers each. */
typedef struct swvi_draco_attribute {
    uint32_t id;
    size_t width;
    double *values;
} swvi_draco_attribute;

/* Data with other counts is refused before it is decoded. With no indices, that is all. */
typedef struct swvi_draco_mesh {
    const void *data;
    size_t size, vertex_count, index_count, attribute_count;
    uint32_t *indices;
    const swvi_draco_attribute *attributes;
} swvi_draco_mesh;

/* Either may be NULL. They fail with SWV_ERR_FORMAT or SWV_ERR_MEMORY. */
typedef struct swvi_decoders {
    swv_status (*meshopt)(void *out, const swvi_meshopt_view *view);
    swv_status (*draco)(const swvi_draco_mesh *mesh);
} swvi_decoders;

const swvi_decoders *swvi_decoders_at_hand(void);

swv_status swvi_decode_draco(const swvi_draco_mesh *mesh);

SWV_END_DECLS

#endif

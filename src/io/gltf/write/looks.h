/* Materials, and the textures and images of those that are new. Each is written once. */
#ifndef SWIVEL_IO_GLTF_WRITE_LOOKS_H
#define SWIVEL_IO_GLTF_WRITE_LOOKS_H
#include <math.h>

#include "io/gltf/write/document.h"

typedef struct gltf_looks {
    gltf_out *out;
    swvi_catalog materials, rewritten, files, images, samplers, textures;
    double *scales; /* by the source's material: that of its thickness, or 0 until it is written */
} gltf_looks;

swv_status swvi_gltf_looks_begin(gltf_looks *looks, gltf_out *out);

static inline double swvi_gltf_unit(double value)
{
    return fmin(fmax(value, 0), 1);
}

/* A material with no origin, as it fits this mesh's UV sets. */
swv_status swvi_gltf_out_material(uint32_t *id, gltf_looks *looks, const swvi_material *material,
                                  const swv_scene_mesh *mesh);

/* One of the source's, for a mesh whose lengths have been scaled. */
swv_status swvi_gltf_carry_material(uint32_t *id, gltf_looks *looks, size_t index, double scale);

/* What glTF wants in one image. */
typedef enum gltf_packing {
    GLTF_AS_IT_IS,
    GLTF_WITH_ALPHA, /* a colour and an opacity */
    GLTF_ROUGH_AND_METAL,
    GLTF_GLOSS_AND_METAL
} gltf_packing;

/* Whether a map's image can be had. If not, there is a note. */
swv_status swvi_gltf_find_map(bool *found, gltf_looks *looks, const swvi_texture *map);

/* For maps that were found; one may be NULL. *has_both is false if the images could not be packed,
 * and the texture is then that of the first, or GLTF_OUT_NONE. */
swv_status swvi_gltf_out_texture(uint32_t *id, bool *has_both, gltf_looks *looks,
                                 const swvi_texture *const maps[2], gltf_packing packing);

/* The URI of a side file that is not embedded, or NULL if no path leads there from the output. */
swv_status swvi_gltf_find_uri(const char **uri, gltf_out *out, const char *path);

#endif

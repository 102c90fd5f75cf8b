/* The images that materials name: finding them, and their pixels. */
#ifndef SWIVEL_IO_IMAGE_H
#define SWIVEL_IO_IMAGE_H

#include "io/side_file.h"

/* By its first bytes; NULL if it is none that glTF or its extensions take. */
const char *swvi_image_media_type(swvi_text bytes);

/* The last part of its path. */
const char *swvi_image_name(const swvi_image *image);

/* Looks where its path leads; then for the ends of that path and of the author's, in the model's
 * folder and under the asset root; and in NAME.fbm and textures. file->path is not read. *out stays
 * as it is if there is no such file, and the report has the cause. Fails only for memory. */
swv_status swvi_find_image(swvi_text *out, swvi_side_file *file, const swvi_image *image);

/* Reads every image that the scene's materials name into the scene. */
swv_status swvi_load_images(swv_scene *scene);

/* Red, green, blue and alpha, from the top row down. */
typedef struct swvi_pixels {
    uint8_t *data;
    size_t width, height;
} swvi_pixels;

/* These work in the arena. They fail, with no message, for memory; with SWV_ERR_FORMAT for what is
 * not PNG, JPEG, TGA or BMP; and with SWV_ERR_UNSUPPORTED in a build without stb. */
swv_status swvi_decode_image(swvi_pixels *out, swvi_text bytes, swvi_arena *arena);
swv_status swvi_encode_png(swvi_text *out, const swvi_pixels *pixels, swvi_arena *arena);

#endif

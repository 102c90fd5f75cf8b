/* Images as glTF takes them: PNG or JPEG, with two maps in one where it has one slot for both. */
#include <stdio.h>

#include "io/gltf/write/accessor.h"
#include "io/gltf/write/looks.h"
#include "io/image.h"

/* With neither bytes nor a URI it is left out. */
typedef struct image_file {
    const char *name, *uri;
    swvi_text bytes;
} image_file;

swv_status swvi_gltf_looks_begin(gltf_looks *looks, gltf_out *out)
{
    const swvi_catalog ids = {.arena = &out->arena, .value_size = sizeof(uint32_t)};
    *looks = (gltf_looks){
        out,
        ids,
        ids,
        {.arena = &out->arena, .value_size = sizeof(image_file)},
        ids,
        ids,
        ids,
        SWVI_ARENA_ZEROED(&out->arena, double, swvi_gltf_source_count(out, GLTF_OUT_MATERIALS))};
    return looks->scales ? SWV_OK : SWV_ERR_MEMORY;
}

swv_status swvi_gltf_find_uri(const char **uri, gltf_out *out, const char *path)
{
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
    const swvi_side_file file = {out->scene, &out->arena, .path = path};
    SWVI_TRY(swvi_side_path_from(&path, &file, out->output->path));
    char *text = path ? swvi_arena_zeroed(&out->arena, strlen(path) + 1, 3) : NULL;
    *uri = text;
    for (; text && *path != '\0'; path++)
        text += snprintf(text, 4, strchr(plain, *path) ? "%c" : "%%%02X", (unsigned char)*path);
    return text || !path ? SWV_OK : SWV_ERR_MEMORY;
}

static bool is_native(swvi_text bytes)
{
    const char *type = swvi_image_media_type(bytes);
    return type && (strcmp(type, "image/png") == 0 || strcmp(type, "image/jpeg") == 0);
}

/* A path that climbs a little leads to a folder of the same project. One that climbs far is the way
 * across its author's disk. */
static bool is_nearby(const char *path)
{
    const char *dot = strrchr(path, '.');
    const swvi_text extension = swvi_text_of(dot ? dot : "");
    return swvi_text_starts_with(swvi_text_of(path), "../") &&
           !swvi_text_starts_with(swvi_text_of(path), "../../../") &&
           (swvi_text_is_in_any_case(extension, ".png") ||
            swvi_text_is_in_any_case(extension, ".jpg") ||
            swvi_text_is_in_any_case(extension, ".jpeg"));
}

static swv_status keep_png(swvi_text *png, gltf_out *out, const swvi_pixels *pixels,
                           swvi_arena *scratch)
{
    SWVI_TRY(swvi_encode_png(png, pixels, scratch));
    png->data = SWVI_ARENA_COPY(&out->arena, char, png->data, png->size);
    return png->data ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_status make_native(image_file *file, gltf_out *out)
{
    swvi_arena scratch = {.heap = out->arena.heap};
    swvi_pixels pixels;
    swv_status status = swvi_decode_image(&pixels, file->bytes, &scratch);
    if (status == SWV_OK)
        status = keep_png(&file->bytes, out, &pixels, &scratch);
    swvi_arena_release(&scratch);
    if (status == SWV_OK || status == SWV_ERR_MEMORY)
        return status;
    file->bytes = (swvi_text){0};
    GLTF_OUT_NOTE(out, SWV_CONVERT_LEFT_OUT, "image \"%.*s\": it is left out, as it is not %s",
                  SWVI_SHOW_STRING(file->name),
                  status == SWV_ERR_FORMAT ? "a sound PNG, JPEG, TGA or BMP"
                                           : "PNG or JPEG, and this build has no stb");
    return SWV_OK;
}

static swv_status fetch(image_file *file, gltf_out *out, const swvi_image *image)
{
    *file = (image_file){swvi_image_name(image), .bytes = image->bytes};
    if (!file->bytes.data && !image->was_sought)
        SWVI_TRY(swvi_find_image(&file->bytes, &(swvi_side_file){out->scene, .arena = &out->arena},
                                 image));
    if (file->bytes.data)
        return is_native(file->bytes) ? SWV_OK : make_native(file, out);
    if (is_nearby(image->paths[0]) && !out->scene->source.asset_root)
        SWVI_TRY(swvi_gltf_find_uri(&file->uri, out, image->paths[0]));
    if (file->uri)
        GLTF_OUT_NOTE(
            out, SWV_CONVERT_LEFT_OUT,
            "image \"%.*s\": it is outside the file's folder, so it gets a URI; if it is there, "
            "--asset-root embeds it",
            SWVI_SHOW_STRING(image->paths[0]));
    else
        GLTF_OUT_NOTE(out, SWV_CONVERT_LEFT_OUT,
                      "image \"%.*s\": it is not found, and is left out; put it beside the file, "
                      "or give --asset-root",
                      SWVI_SHOW_STRING(file->name));
    return SWV_OK;
}

static swv_status find_file(const image_file **out, gltf_looks *looks, const swvi_texture *map)
{
    const swvi_image *image = map->image;
    const uint64_t key[] = {swvi_hash(swvi_text_of(image->paths[0]), 0),
                            swvi_hash(swvi_text_of(image->paths[1]), 0), image->bytes.size,
                            *image->paths[0] || *image->paths[1] ? 0 : (uintptr_t)image};
    bool is_new = false;
    image_file *file = swvi_catalog_enter(&is_new, &looks->files, key, sizeof key);
    *out = file;
    return !file ? SWV_ERR_MEMORY : is_new ? fetch(file, looks->out, image) : SWV_OK;
}

swv_status swvi_gltf_find_map(bool *found, gltf_looks *looks, const swvi_texture *map)
{
    const image_file *file = NULL;
    SWVI_TRY(find_file(&file, looks, map));
    *found = file->bytes.data || file->uri;
    return SWV_OK;
}

static const uint8_t *pixel_at(const swvi_pixels *image, const swvi_pixels *grid, size_t index)
{
    static const uint8_t white[] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    const size_t x = index % grid->width * image->width / grid->width,
                 y = index / grid->width * image->height / grid->height;
    return image->data ? image->data + 4 * (y * image->width + x) : white;
}

static bool has_alpha(const swvi_pixels *image)
{
    for (size_t i = 0; i < image->width * image->height; i++)
        if (image->data[4 * i + 3] != UINT8_MAX)
            return true;
    return false;
}

/* An image with no alpha gives its brightness as the opacity. */
static swv_status pack(swvi_text *png, gltf_out *out, const image_file *const *files,
                       gltf_packing packing, swvi_arena *scratch)
{
    swvi_pixels parts[2] = {0}, packed;
    for (size_t i = 0; i < 2; i++)
        if (files[i])
            SWVI_TRY(files[i]->bytes.data ? swvi_decode_image(&parts[i], files[i]->bytes, scratch)
                                          : SWV_ERR_FORMAT);
    packed = parts[parts[1].width * parts[1].height > parts[0].width * parts[0].height];
    packed.data = swvi_arena_allocate(scratch, packed.width * packed.height, 4);
    if (!packed.data)
        return SWV_ERR_MEMORY;
    const bool takes_alpha = has_alpha(&parts[1]);
    for (size_t i = 0; i < packed.width * packed.height; i++) {
        const uint8_t *a = pixel_at(&parts[0], &packed, i), *b = pixel_at(&parts[1], &packed, i);
        const uint8_t blended[] = {a[0], a[1], a[2],
                                   takes_alpha ? b[3] : (uint8_t)((b[0] + b[1] + b[2]) / 3)};
        const uint8_t shaded[] = {
            UINT8_MAX, packing == GLTF_GLOSS_AND_METAL && files[0] ? (uint8_t)~a[1] : a[1], b[2],
            UINT8_MAX};
        memcpy(packed.data + 4 * i, packing == GLTF_WITH_ALPHA ? blended : shaded, 4);
    }
    return keep_png(png, out, &packed, scratch);
}

/* Leaves *id alone if the files cannot be packed. */
static swv_status write_image(uint32_t *id, gltf_out *out, const image_file *const *files,
                              gltf_packing packing)
{
    image_file file = files[0] ? *files[0] : *files[1];
    swvi_arena scratch = {.heap = out->arena.heap};
    const swv_status status =
        packing != GLTF_AS_IT_IS ? pack(&file.bytes, out, files, packing, &scratch) : SWV_OK;
    uint32_t view = GLTF_OUT_NONE;
    swvi_arena_release(&scratch);
    if (status == SWV_ERR_MEMORY)
        return status;
    if (status != SWV_OK) {
        GLTF_OUT_NOTE(
            out, SWV_CONVERT_LEFT_OUT,
            "image \"%.*s\": it is left out, as glTF needs it packed into another image, and %s",
            SWVI_SHOW_STRING(files[files[1] != NULL]->name),
            status == SWV_ERR_FORMAT ? "one of them cannot be read" : "this build has no stb");
        return SWV_OK;
    }
    if (file.bytes.data)
        SWVI_TRY(swvi_gltf_out_view(&view, out, file.bytes, GLTF_OUT_DATA));
    *id = swvi_gltf_out_claim(out, GLTF_OUT_IMAGES, GLTF_NONE);
    swvi_json *json = swvi_gltf_out_open(out, GLTF_OUT_IMAGES, *id);
    swvi_gltf_out_name(json, file.name);
    swvi_json_string(json, file.bytes.data ? "mimeType" : "uri",
                     file.bytes.data ? swvi_image_media_type(file.bytes) : file.uri);
    swvi_gltf_out_refer(json, "bufferView", GLTF_OUT_VIEWS, view);
    swvi_gltf_out_close(out, GLTF_OUT_IMAGES);
    return SWV_OK;
}

static swv_status find_image(uint32_t *id, gltf_looks *looks, const image_file *first,
                             const image_file *second, gltf_packing packing)
{
    const uintptr_t key[] = {(uintptr_t)first, (uintptr_t)second, packing};
    bool is_new = false;
    uint32_t *known = swvi_catalog_enter(&is_new, &looks->images, key, sizeof key);
    if (!known)
        return SWV_ERR_MEMORY;
    if (is_new) {
        *known = GLTF_OUT_NONE;
        SWVI_TRY(write_image(known, looks->out, (const image_file *[]){first, second}, packing));
    }
    *id = *known;
    return SWV_OK;
}

static swv_status find_sampler(uint32_t *id, gltf_looks *looks, const bool *clamps)
{
    enum { REPEAT = 10497, CLAMP = 33071 };
    bool is_new = false;
    uint32_t *known = swvi_catalog_enter(&is_new, &looks->samplers, clamps, 2 * sizeof *clamps);
    if (!known)
        return SWV_ERR_MEMORY;
    if (is_new) {
        *known = swvi_gltf_out_claim(looks->out, GLTF_OUT_SAMPLERS, GLTF_NONE);
        swvi_json *json = swvi_gltf_out_open(looks->out, GLTF_OUT_SAMPLERS, *known);
        swvi_json_integer(json, "wrapS", clamps[0] ? CLAMP : REPEAT);
        swvi_json_integer(json, "wrapT", clamps[1] ? CLAMP : REPEAT);
        swvi_gltf_out_close(looks->out, GLTF_OUT_SAMPLERS);
    }
    *id = *known;
    return SWV_OK;
}

swv_status swvi_gltf_out_texture(uint32_t *id, bool *has_both, gltf_looks *looks,
                                 const swvi_texture *const maps[2], gltf_packing packing)
{
    const image_file *files[2] = {0};
    uint32_t parts[2] = {GLTF_OUT_NONE, GLTF_OUT_NONE};
    const swvi_texture *leading = maps[0] ? maps[0] : maps[1];
    for (size_t i = 0; i < 2; i++)
        if (maps[i])
            SWVI_TRY(find_file(&files[i], looks, maps[i]));
    *id = GLTF_OUT_NONE;
    if (!leading || (!files[0] && !files[1]))
        return SWV_OK;
    const bool is_packed = files[0] == files[1] && packing != GLTF_GLOSS_AND_METAL;
    SWVI_TRY(is_packed && files[0] ? find_image(&parts[0], looks, files[0], NULL, GLTF_AS_IT_IS)
                                   : find_image(&parts[0], looks, files[0], files[1], packing));
    *has_both = parts[0] != GLTF_OUT_NONE;
    if (!*has_both && files[0] && packing == GLTF_WITH_ALPHA)
        SWVI_TRY(find_image(&parts[0], looks, files[0], NULL, GLTF_AS_IT_IS));
    if (parts[0] == GLTF_OUT_NONE)
        return SWV_OK;
    SWVI_TRY(find_sampler(&parts[1], looks, leading->clamps));
    bool is_new = false;
    uint32_t *known = swvi_catalog_enter(&is_new, &looks->textures, parts, sizeof parts);
    if (!known)
        return SWV_ERR_MEMORY;
    if (is_new) {
        *known = swvi_gltf_out_claim(looks->out, GLTF_OUT_TEXTURES, GLTF_NONE);
        swvi_json *json = swvi_gltf_out_open(looks->out, GLTF_OUT_TEXTURES, *known);
        swvi_gltf_out_refer(json, "source", GLTF_OUT_IMAGES, parts[0]);
        swvi_gltf_out_refer(json, "sampler", GLTF_OUT_SAMPLERS, parts[1]);
        swvi_gltf_out_close(looks->out, GLTF_OUT_TEXTURES);
    }
    *id = *known;
    return SWV_OK;
}

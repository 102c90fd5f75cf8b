#include "io/image.h"

#include <stdio.h>

enum { PATH_SIZE = 1024, MOST_FOLDERS = 6 };

const char *swvi_image_media_type(swvi_text bytes)
{
    static const struct {
        size_t offset;
        const char *signature, *type;
    } known[] = {{0, "\x89PNG", "image/png"},   {0, "\xFF\xD8\xFF", "image/jpeg"},
                 {8, "WEBP", "image/webp"},     {0, "\xABKTX 20", "image/ktx2"},
                 {4, "ftypavif", "image/avif"}, {0, "DDS ", "image/vnd-ms.dds"},
                 {0, "GIF8", "image/gif"},      {0, "BM", "image/bmp"}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        const size_t offset = known[i].offset;
        if (bytes.data && bytes.size > offset &&
            swvi_text_starts_with((swvi_text){bytes.data + offset, bytes.size - offset},
                                  known[i].signature))
            return known[i].type;
    }
    return NULL;
}

static const char *last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *swvi_image_name(const swvi_image *image)
{
    return last_part(image->paths[*last_part(image->paths[0]) == '\0']);
}

/* Only the first try may report. */
static swv_status try_path(swvi_text *out, swvi_side_file *file, const char *path,
                           bool from_asset_root)
{
    if (out->data || *path == '\0' || (from_asset_root && !file->scene->source.asset_root))
        return SWV_OK;
    swvi_side_file attempt = {file->scene, file->arena, path, file->report, from_asset_root};
    file->report.error = NULL;
    return swvi_read_side_file(out, &attempt, SIZE_MAX) == SWV_ERR_MEMORY ? SWV_ERR_MEMORY : SWV_OK;
}

static swv_status try_ends(swvi_text *out, swvi_side_file *file, const char *path,
                           bool from_asset_root)
{
    size_t folders = 0;
    for (const char *at = path; *at != '\0'; at++)
        folders += *at == '/';
    SWVI_TRY(try_path(out, file, path, from_asset_root));
    for (const char *at = path; (at = strchr(at, '/')); at++)
        if (--folders <= MOST_FOLDERS)
            SWVI_TRY(try_path(out, file, at + 1, from_asset_root));
    return SWV_OK;
}

swv_status swvi_find_image(swvi_text *out, swvi_side_file *file, const swvi_image *image)
{
    const char *model = last_part(file->scene->source.path ? file->scene->source.path : ""),
               *dot = strrchr(model, '.');
    char path[PATH_SIZE];
    SWVI_TRY(try_path(out, file, image->paths[0], false));
    SWVI_TRY(try_path(out, file, image->paths[1], false));
    (void)snprintf(path, sizeof path, "%.*s.fbm/%s",
                   (int)(dot ? (size_t)(dot - model) : strlen(model)), model,
                   swvi_image_name(image));
    SWVI_TRY(try_path(out, file, path, false));
    (void)snprintf(path, sizeof path, "textures/%s", swvi_image_name(image));
    for (int from_asset_root = 0; from_asset_root < 2; from_asset_root++) {
        SWVI_TRY(try_ends(out, file, image->paths[0], from_asset_root));
        SWVI_TRY(try_ends(out, file, image->paths[1], from_asset_root));
        SWVI_TRY(try_path(out, file, path, from_asset_root));
    }
    return SWV_OK;
}

swv_status swvi_load_images(swv_scene *scene)
{
    const swvi_nodes *nodes = &scene->nodes;
    for (size_t node = 0; nodes->materials && node < nodes->count; node++)
        for (size_t i = 0;
             nodes->materials[node] && i < nodes->instances[node].material_count * SWVI_MAP_COUNT;
             i++) {
            const swvi_texture *map =
                nodes->materials[node][i / SWVI_MAP_COUNT]->maps[i % SWVI_MAP_COUNT];
            swvi_image *image = map ? (swvi_image *)map->image : NULL;
            if (!image || image->was_sought)
                continue;
            image->was_sought = true;
            SWVI_TRY(swvi_find_image(&image->bytes,
                                     &(swvi_side_file){scene, .arena = &scene->arena}, image));
        }
    return SWV_OK;
}

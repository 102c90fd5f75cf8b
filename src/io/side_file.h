/* Reads a file that a model names. It must lie under the model's folder or the asset root. A model
 * that is reached through a symbolic link has two folders: the link's, and its own. */
#ifndef SWIVEL_IO_SIDE_FILE_H
#define SWIVEL_IO_SIDE_FILE_H

#include "scene/scene.h"

typedef struct swvi_side_file {
    const swv_scene *scene;
    swvi_arena *arena;    /* for its bytes */
    const char *path;     /* with slashes */
    swvi_report report;   /* for the cause of a failure */
    bool from_asset_root; /* the path starts there, and not at the model's folder */
} swvi_side_file;

/* At most the first `wanted` bytes of a regular file. A name in another letter case will do where
 * only one file fits. A path that leads outside fails with SWV_ERR_FORMAT by its text alone, so the
 * answer says nothing about files there. */
swv_status swvi_read_side_file(swvi_text *out, swvi_side_file *file, size_t wanted);

/* The path of that file from the folder of an output, in the arena. It is NULL if the path is not
 * relative, or either folder is unknown or on another drive. No side file is touched. */
swv_status swvi_side_path_from(const char **out, const swvi_side_file *file, const char *output);

/* Turns the Windows separators that many exporters write into slashes. */
void swvi_use_slashes(char *path);

static inline bool swvi_is_absolute(const char *path)
{
    return path[0] == '/' || path[strcspn(path, ":/")] == ':';
}

#endif

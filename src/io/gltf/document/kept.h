/* What a scene keeps of a glTF 2.0 file, as its source.file: the reader makes it, and the writer
 * carries over from it what the scene does not model. */
#ifndef SWIVEL_IO_GLTF_DOCUMENT_KEPT_H
#define SWIVEL_IO_GLTF_DOCUMENT_KEPT_H

#include "io/gltf/document/document.h"

/* Where one primitive lies in the scene's mesh. */
typedef struct gltf_run {
    size_t primitive;
    size_t first_point, point_count, first_corner, corner_count;
    size_t first_normal, first_tangent; /* among the attribute's values, or GLTF_NONE */
    bool restarts;                      /* its indices do */
} gltf_run;

typedef struct gltf_runs {
    const gltf_run *items; /* by rising primitive; one with no points has none */
    size_t count;
} gltf_runs;

/* What is wrong with the accessor of an attribute. */
enum { GLTF_SOUND, GLTF_NOT_FINITE, GLTF_UNREADABLE };

typedef struct gltf_kept {
    gltf_file file;
    gltf_runs *runs;          /* by mesh */
    const swv_mat4_d **binds; /* by skin: its matrices as read */
    uint32_t *tops;           /* by node: its top-level ancestor, or itself */
    uint8_t *flaws;           /* by accessor */
    size_t chosen_scene;      /* by the load, or GLTF_NONE */
} gltf_kept;

#endif

/* A reader of OBJ, for what Swivel and other tools write. A bad index fails the test. */
#ifndef SWIVEL_TESTS_CLI_OBJ_H
#define SWIVEL_TESTS_CLI_OBJ_H

#include <stdbool.h>
#include <stddef.h>

typedef struct obj_vector {
    double v[3];
} obj_vector;

typedef struct obj_corner {
    obj_vector position, uv, normal;
    bool has_uv, has_normal;
    size_t next; /* the following corner of its face */
} obj_corner;

typedef struct obj_file {
    obj_corner *corners; /* of faces only; for free() */
    size_t corner_count, face_count;
} obj_file;

obj_file obj_parse(const char *text);

/* The largest difference in any coordinate. */
double obj_distance(obj_vector a, obj_vector b);

#endif

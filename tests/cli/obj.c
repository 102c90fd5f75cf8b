#include "cli/obj.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/test.h"

typedef struct vectors {
    obj_vector *items;
    size_t count;
} vectors;

static void read_vector(vectors *list, char *text)
{
    for (size_t i = 0; i < 3; i++)
        list->items[list->count].v[i] = strtod(text, &text);
    list->count++;
}

/* Returns false where the index is left out. */
static bool read_index(obj_vector *out, const vectors *list, char **text)
{
    const char *start = *text;
    const long index = strtol(start, text, 10);
    if (*text == start)
        return false;
    REQUIRE(index >= 1 && (size_t)index <= list->count, "index %ld of %zu", index, list->count);
    *out = list->items[index - 1];
    return true;
}

static bool skip_slash(char **text)
{
    const bool found = **text == '/';
    *text += found;
    return found;
}

enum { POSITIONS, UVS, NORMALS, KINDS };

static void read_face(obj_file *file, const vectors *lists, char *text)
{
    const size_t first = file->corner_count;
    obj_corner corner = {0};
    while (read_index(&corner.position, &lists[POSITIONS], &text)) {
        corner.has_uv = skip_slash(&text) && read_index(&corner.uv, &lists[UVS], &text);
        corner.has_normal = skip_slash(&text) && read_index(&corner.normal, &lists[NORMALS], &text);
        corner.next = file->corner_count + 1;
        file->corners[file->corner_count++] = corner;
    }
    REQUIRE(file->corner_count > first, "a face has no corner");
    file->corners[file->corner_count - 1].next = first;
    file->face_count++;
}

obj_file obj_parse(const char *text)
{
    static const char *const keywords[KINDS] = {"v ", "vt ", "vn "};
    size_t capacity = 1; /* each item follows a space */
    for (const char *c = text; *c; c++)
        capacity += *c == ' ';
    char *copy = strdup(text), *rest = NULL;
    obj_vector *items = calloc(KINDS * capacity, sizeof *items);
    obj_file file = {.corners = calloc(capacity, sizeof *file.corners)};
    if (!copy || !items || !file.corners)
        abort();

    vectors lists[KINDS] = {{items, 0}, {items + capacity, 0}, {items + 2 * capacity, 0}};
    for (char *line = strtok_r(copy, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
        for (size_t kind = 0; kind < KINDS; kind++)
            if (strncmp(line, keywords[kind], strlen(keywords[kind])) == 0)
                read_vector(&lists[kind], line + 2);
        if (strncmp(line, "f ", 2) == 0)
            read_face(&file, lists, line + 2);
    }
    free(items);
    free(copy);
    return file;
}

double obj_distance(obj_vector a, obj_vector b)
{
    return fmax(fabs(a.v[0] - b.v[0]), fmax(fabs(a.v[1] - b.v[1]), fabs(a.v[2] - b.v[2])));
}

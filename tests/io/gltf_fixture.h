/* glTF files made in memory, from JSON that has ' for ". */
#ifndef SWIVEL_TESTS_IO_GLTF_FIXTURE_H
#define SWIVEL_TESTS_IO_GLTF_FIXTURE_H

#include <math.h>
#include <string.h>

#include "fixture.h"

#define V2(members) "{'asset':{'version':'2.0'}," members "}"
/* A mesh of one point, whose coordinates are the buffer's three bytes. */
#define ONE_POINT(buffer_members)                                                                  \
    V2("'buffers':[{'byteLength':3" buffer_members "}],'bufferViews':[{'buffer':0}],"              \
       "'accessors':[{'bufferView':0,'componentType':5121,'type':'VEC3','count':1}],"              \
       "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0}}]}]")

typedef struct gltf_file {
    char bytes[4096];
    size_t size;
} gltf_file;

static inline void gltf_append(gltf_file *file, const void *data, size_t size)
{
    ck_assert_uint_le(size, sizeof file->bytes - file->size);
    memcpy(file->bytes + file->size, data, size);
    file->size += size;
}

static inline gltf_file gltf_text(const char *text)
{
    gltf_file file = {0};
    gltf_append(&file, text, strlen(text));
    for (size_t i = 0; i < file.size; i++)
        if (file.bytes[i] == '\'')
            file.bytes[i] = '"';
    return file;
}

/* A .glb of version 1 or 2, as a little-endian machine stores it. */
static inline gltf_file gltf_binary(uint32_t version, const char *text, const void *body,
                                    uint32_t body_size)
{
    gltf_file json = gltf_text(text), file = {0};
    gltf_append(&json, "   ", (4 - json.size % 4) % 4);
    const uint32_t length = (uint32_t)json.size, chunk_size = version == 1 ? 0 : 8;
    const uint32_t header[] = {0x46546C67, version, 20 + length + chunk_size + body_size, length,
                               version == 1 ? 0 : 0x4E4F534A};
    const uint32_t chunk[] = {body_size, 0x004E4942};
    gltf_append(&file, header, sizeof header);
    gltf_append(&file, json.bytes, length);
    gltf_append(&file, chunk, chunk_size);
    gltf_append(&file, body, body_size);
    return file;
}

static inline swv_scene *load_gltf(const char *text)
{
    const gltf_file file = gltf_text(text);
    return load_bytes(file.bytes, file.size);
}

/* Checks that the buffer of ONE_POINT held "abc", and frees the scene. */
static inline void check_one_point(swv_scene *scene)
{
    const swv_vec3_d point = swv_scene_mesh_at(scene, 0)->points[0];
    ck_assert(point.x == 'a' && point.y == 'b' && point.z == 'c');
    swv_scene_free(scene);
}

#endif

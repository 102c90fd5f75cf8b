/* glTF's binary data, for reading and writing alike: its codes, and its little-endian numbers. */
#ifndef SWIVEL_IO_GLTF_DOCUMENT_BINARY_H
#define SWIVEL_IO_GLTF_DOCUMENT_BINARY_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { GLTF_GLB_HEADER_SIZE = 12, GLTF_CHUNK_HEADER_SIZE = 8 };

typedef enum gltf_component {
    GLTF_INT8 = 5120,
    GLTF_UINT8 = 5121,
    GLTF_INT16 = 5122,
    GLTF_UINT16 = 5123,
    GLTF_UINT32 = 5125,
    GLTF_FLOAT = 5126
} gltf_component;

static inline size_t gltf_component_size(gltf_component component)
{
    return component <= GLTF_UINT8 ? 1 : component <= GLTF_UINT16 ? 2 : 4;
}

/* The stride of a vertex attribute of that size. */
static inline size_t gltf_padded(size_t size)
{
    return (size + 3) / 4 * 4;
}

static inline uint32_t gltf_load_u32(const void *at)
{
    const unsigned char *b = at;
    return b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

/* Each returns the end of what it stored. */
static inline void *gltf_store_integer(void *at, uint32_t value, size_t size)
{
    unsigned char *bytes = at;
    for (size_t i = 0; i < size; i++)
        bytes[i] = (unsigned char)(value >> 8 * i);
    return bytes + size;
}

static inline void *gltf_store_floats(void *at, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const float rounded = (float)values[i];
        uint32_t bits;
        memcpy(&bits, &rounded, sizeof bits);
        at = gltf_store_integer(at, bits, sizeof bits);
    }
    return at;
}

/* The bytes that each of these indices needs. A type's largest value would restart a strip. */
static inline size_t gltf_index_size(const uint32_t *indices, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (indices[i] >= UINT16_MAX)
            return sizeof(uint32_t);
    return sizeof(uint16_t);
}

static inline gltf_component gltf_index_component(size_t size)
{
    return size == sizeof(uint16_t) ? GLTF_UINT16 : GLTF_UINT32;
}

#endif

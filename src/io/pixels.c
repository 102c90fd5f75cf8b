/* Decoding and encoding images, with a private copy of stb that takes its memory from an arena. */
#include "io/image.h"

#ifdef SWIVEL_HAS_STB

#include <libdeflate.h>
#include <limits.h>
#include <math.h>

/* stb's hooks take no argument of ours. */
static _Thread_local struct {
    swvi_arena *arena;
    bool has_failed;
} memory;

static void *allocate(const void *old, size_t old_size, size_t size)
{
    void *block = swvi_arena_copy(memory.arena, old ? old : "",
                                  old && old_size < size ? old_size
                                  : old                  ? size
                                                         : 0,
                                  size, 1);
    memory.has_failed |= !block;
    return block;
}

static unsigned char *compress(const unsigned char *data, int size, int *packed_size, int quality)
{
    enum { LEVEL = 6, COMPRESSOR_SIZE = 1 << 20 };
    const size_t room = libdeflate_zlib_compress_bound(NULL, (size_t)size);
    unsigned char *packed = allocate(NULL, 0, room);
    (void)quality;
    if (!packed || !swvi_heap_charge(memory.arena->heap, COMPRESSOR_SIZE))
        return NULL;
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
    *packed_size = compressor
                       ? (int)libdeflate_zlib_compress(compressor, data, (size_t)size, packed, room)
                       : 0;
    libdeflate_free_compressor(compressor);
    swvi_heap_refund(memory.arena->heap, COMPRESSOR_SIZE);
    return *packed_size > 0 ? packed : NULL;
}

#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_MAX_DIMENSIONS 16384
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MALLOC(size) allocate(NULL, 0, size)
#define STBI_REALLOC_SIZED(block, old_size, size) allocate(block, old_size, size)
#define STBI_FREE(block) ((void)(block))
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_MALLOC STBI_MALLOC
#define STBIW_REALLOC_SIZED STBI_REALLOC_SIZED
#define STBIW_FREE STBI_FREE
#define STBIW_ZLIB_COMPRESS compress
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#pragma GCC diagnostic ignored "-Wunused-function"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <stb_image.h>
#include <stb_image_write.h>

swv_status swvi_decode_image(swvi_pixels *out, swvi_text bytes, swvi_arena *arena)
{
    int width = 0, height = 0, channels = 0;
    memory.arena = arena;
    memory.has_failed = false;
    const uint8_t *start = (const uint8_t *)bytes.data;
    /* stb would fill in what a cut TGA or BMP lacks. No format packs its pixels tighter than this.
     */
    const double most_per_byte = bytes.size > 0 && *start >= 0x80 ? 8192 : 64;
    const bool fits = bytes.size <= INT_MAX &&
                      stbi_info_from_memory(start, (int)bytes.size, &width, &height, &channels) &&
                      fabs((double)width * height) <= most_per_byte * (double)bytes.size;
    uint8_t *data =
        fits ? stbi_load_from_memory(start, (int)bytes.size, &width, &height, &channels, 4) : NULL;
    *out = (swvi_pixels){data, (size_t)width, (size_t)height};
    return memory.has_failed                 ? SWV_ERR_MEMORY
           : data && width > 0 && height > 0 ? SWV_OK
                                             : SWV_ERR_FORMAT;
}

swv_status swvi_encode_png(swvi_text *out, const swvi_pixels *pixels, swvi_arena *arena)
{
    int size = 0;
    memory.arena = arena;
    out->data = (const char *)stbi_write_png_to_mem(pixels->data, 0, (int)pixels->width,
                                                    (int)pixels->height, 4, &size);
    out->size = (size_t)size;
    return out->data ? SWV_OK : SWV_ERR_MEMORY;
}

#else

swv_status swvi_decode_image(swvi_pixels *out, swvi_text bytes, swvi_arena *arena)
{
    (void)out, (void)bytes, (void)arena;
    return SWV_ERR_UNSUPPORTED;
}

swv_status swvi_encode_png(swvi_text *out, const swvi_pixels *pixels, swvi_arena *arena)
{
    (void)out, (void)pixels, (void)arena;
    return SWV_ERR_UNSUPPORTED;
}

#endif

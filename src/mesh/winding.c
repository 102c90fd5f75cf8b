#include <swivel/winding.h>

#include "mesh/index_array.h"

static inline void swap_bytes(unsigned char *restrict a, unsigned char *restrict b, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        const unsigned char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

static inline void flip_each(unsigned char *corners, size_t size, const uint32_t *starts,
                             size_t count)
{
    for (size_t i = 0; i < count; i++) {
        size_t low = (starts ? starts[i] : 3 * i) + 1;
        size_t end = starts ? starts[i + 1] : 3 * i + 3;
        for (; low + 1 < end; low++, end--)
            swap_bytes(corners + low * size, corners + (end - 1) * size, size);
    }
}

swv_status swv_winding_flip(void *corners, size_t corner_size, const uint32_t *starts,
                            size_t polygon_count)
{
    if (starts && !swvi_offsets_ascend(starts, polygon_count))
        return SWV_ERR_UNSORTED;
    /* A constant size lets indices move as whole words. */
    if (corner_size == sizeof(uint16_t))
        flip_each(corners, sizeof(uint16_t), starts, polygon_count);
    else if (corner_size == sizeof(uint32_t))
        flip_each(corners, sizeof(uint32_t), starts, polygon_count);
    else
        flip_each(corners, corner_size, starts, polygon_count);
    return SWV_OK;
}

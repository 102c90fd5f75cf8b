#include "fuzz/bytes.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <libdeflate.h>

static bool has_room(buffer *file, size_t size)
{
    file->overflowed |= size > file->capacity;
    return size <= file->capacity;
}

bool splice(buffer *file, size_t at, size_t count, span with)
{
    static uint8_t copy[LARGEST_INPUT];
    if (with.size > sizeof copy || !has_room(file, file->size - count + with.size))
        return false;
    memcpy(copy, with.data, with.size);
    memmove(file->data + at + with.size, file->data + at + count, file->size - at - count);
    memcpy(file->data + at, copy, with.size);
    file->size = file->size - count + with.size;
    return true;
}

void put_bytes(buffer *file, const void *bytes, size_t size)
{
    if (!has_room(file, file->size + size))
        return;
    memcpy(file->data + file->size, bytes, size);
    file->size += size;
}

uint64_t load_integer(const uint8_t *at, size_t size, bool big_endian)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | at[big_endian ? i : size - 1 - i];
    return value;
}

void store_integer(buffer *file, size_t at, uint64_t value, size_t size)
{
    if (!has_room(file, at + size))
        return;
    for (size_t i = 0; i < size; i++)
        file->data[at + (file->big_endian ? size - 1 - i : i)] = (uint8_t)(value >> 8 * i);
    if (file->size < at + size)
        file->size = at + size;
}

void put_integer(buffer *file, uint64_t value, size_t size)
{
    store_integer(file, file->size, value, size);
}

size_t number_size(uint8_t type)
{
    static const uint8_t sizes[256] = {
        ['B'] = 1, ['C'] = 1, ['Z'] = 1, ['Y'] = 2, ['I'] = 4, ['F'] = 4, ['L'] = 8,
        ['D'] = 8, ['b'] = 1, ['c'] = 1, ['i'] = 4, ['f'] = 4, ['l'] = 8, ['d'] = 8};
    return sizes[type];
}

typedef union number_bits {
    double wide;
    float narrow;
    uint64_t wide_bits;
    uint32_t narrow_bits;
} number_bits;

double load_number(const uint8_t *at, uint8_t type, bool big_endian)
{
    const size_t size = number_size(type);
    const uint64_t bits = load_integer(at, size, big_endian);
    if (type == 'D' || type == 'd')
        return (number_bits){.wide_bits = bits}.wide;
    if (type == 'F' || type == 'f')
        return (number_bits){.narrow_bits = (uint32_t)bits}.narrow;
    return size == 4 ? (double)(int32_t)bits : (double)(int64_t)bits;
}

void store_number(buffer *file, size_t at, uint8_t type, double number)
{
    uint64_t bits = fabs(number) < 0x1p63 ? (uint64_t)(int64_t)number : INT64_MAX;
    if (type == 'D' || type == 'd')
        bits = (number_bits){.wide = number}.wide_bits;
    if (type == 'F' || type == 'f')
        bits =
            (number_bits){.narrow = fabs(number) > FLT_MAX ? INFINITY : (float)number}.narrow_bits;
    store_integer(file, at, bits, number_size(type));
}

void put_number(buffer *file, uint8_t type, double number)
{
    store_number(file, file->size, type, number);
}

void put_array(buffer *file, uint8_t type, span items, bool compressed)
{
    static uint8_t packed[LARGEST_INPUT];
    static struct libdeflate_compressor *compressor;
    if (!compressor)
        compressor = libdeflate_alloc_compressor(6);
    put_integer(file, type, 1);
    put_integer(file, items.size / number_size(type), 4);
    put_integer(file, compressed, 4);
    if (compressed)
        items = (span){packed, libdeflate_zlib_compress(compressor, items.data, items.size, packed,
                                                        sizeof packed)};
    put_integer(file, items.size, 4);
    put_bytes(file, items.data, items.size);
}

void put_content_of(buffer *file, const char *path)
{
    FILE *stream = fopen(path, "rb");
    if (stream)
        file->size += fread(file->data + file->size, 1, file->capacity - file->size, stream);
    if (!stream || !feof(stream)) {
        fprintf(stderr, "cannot read all of %s\n", path);
        abort();
    }
    (void)fclose(stream);
}

/* Files under construction, and numbers as binary FBX and GLB store them. */
#ifndef SWIVEL_TESTS_FUZZ_BYTES_H
#define SWIVEL_TESTS_FUZZ_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LARGEST_INPUT = 1 << 16 };

typedef struct span {
    const uint8_t *data;
    size_t size;
} span;

typedef struct buffer {
    uint8_t *data;
    size_t size, capacity;
    bool big_endian;
    bool overflowed; /* something did not fit, and was left out */
} buffer;

/* Replaces `count` bytes at `at`, unless the result would not fit. `with` may lie in the buffer. */
bool splice(buffer *file, size_t at, size_t count, span with);
void put_bytes(buffer *file, const void *bytes, size_t size);

uint64_t load_integer(const uint8_t *at, size_t size, bool big_endian);
void store_integer(buffer *file, size_t at, uint64_t value, size_t size);
void put_integer(buffer *file, uint64_t value, size_t size);

/* A type is FBX's letter for a number or, in lower case, an array. The size of any other is 0. */
size_t number_size(uint8_t type);
double load_number(const uint8_t *at, uint8_t type, bool big_endian);
/* Without its letter. An integer out of range wraps or saturates. */
void store_number(buffer *file, size_t at, uint8_t type, double number);
void put_number(buffer *file, uint8_t type, double number);

/* A whole FBX array value, from the bytes of its items. */
void put_array(buffer *file, uint8_t type, span items, bool compressed);

/* Aborts if the file cannot be read, or does not fit. */
void put_content_of(buffer *file, const char *path);

#endif

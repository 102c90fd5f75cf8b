/* The rule for a caller's struct that starts with uint32_t struct_size. */
#ifndef SWIVEL_MATH_STRUCT_SIZE_H
#define SWIVEL_MATH_STRUCT_SIZE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A size of 0 stands for the fields of version 1. A larger struct, from a later version, fits while
 * it asks for nothing that this one lacks. This is for a struct that is still at version 1, so a
 * smaller one is refused. */
static inline bool struct_size_fits(const void *given, size_t known_size)
{
    const size_t size = *(const uint32_t *)given;
    for (size_t i = known_size; i < size; i++)
        if (((const unsigned char *)given)[i] != 0)
            return false;
    return size == 0 || size >= known_size;
}

#endif

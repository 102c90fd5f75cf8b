/* The rule for option structs that start with struct_size. */
#ifndef SWIVEL_SCENE_OPTIONS_H
#define SWIVEL_SCENE_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

/* A larger struct, from a later version, is fine while it asks for nothing that this one lacks. */
static inline bool swvi_options_fit(const void *options, size_t struct_size, size_t known_size)
{
    for (size_t i = known_size; i < struct_size; i++)
        if (((const unsigned char *)options)[i] != 0)
            return false;
    return struct_size == 0 || struct_size >= known_size;
}

#endif

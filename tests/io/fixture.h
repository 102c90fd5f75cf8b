/* FBX files made in memory, and checks on what loading them gives. */
#ifndef SWIVEL_TESTS_IO_FIXTURE_H
#define SWIVEL_TESTS_IO_FIXTURE_H

#include <swivel/swivel.h>

#include "support/test.h"

#define HEADER "FBXHeaderExtension: { FBXVersion: 7400 }\n"
/* A file with one node, "A", whose properties start on line 3. */
#define ONE_NODE(properties)                                                                       \
    HEADER "Objects: { Model: 1, \"Model::A\", \"Null\" { Properties70: {\n" properties "} } }\n"
#define P(name, values) "P: \"" name "\", \"\", \"\", \"\", " values "\n"

/* A binary file under construction. It shares no code with the reader. */
typedef struct binary_file {
    unsigned char bytes[8192];
    size_t size;
    uint32_t version;
    bool big_endian;
    size_t open[8], depth;
} binary_file;

void binary_begin(binary_file *file, uint32_t version, bool big_endian);
/* Opens a record with one value per letter: S a string, in which '|' stands for 0x00 0x01; I and L
 * an int; D a double; d, i and f a raw array, as a count and a pointer to doubles; z and y the same
 * as d and i, compressed. */
void binary_open(binary_file *file, const char *name, const char *types, ...);
/* Closes the innermost record or, if none is open, the file. */
void binary_close(binary_file *file);

/* One rig, in text and in binary: "Hand", listed first, is the child of "Arm". */
extern const char rig_text[];
void rig_binary(binary_file *file, uint32_t version, bool big_endian);
/* Checks the rig's nodes, frame and world matrices, and frees the scene. */
void check_rig(swv_scene *scene);

/* Loads from a heap copy of exactly that size, so that a sanitizer sees any read past it. */
swv_status load_copy(swv_scene **out, const void *data, size_t size,
                     const swv_load_options *options, swv_error *error);
swv_scene *load_bytes(const void *data, size_t size);
swv_scene *load_text(const char *text);

/* A row of a table of bad files. */
typedef struct refusal {
    const char *text;
    swv_status status;
    const char *message; /* a part of it */
} refusal;

void check_refused(const void *data, size_t size, const swv_load_options *options,
                   swv_status status, const char *message_part);

#endif

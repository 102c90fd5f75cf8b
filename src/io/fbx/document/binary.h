/* The binary syntax. Parsing checks every type letter and length, so later reads need not. */
#ifndef SWIVEL_IO_FBX_DOCUMENT_BINARY_H
#define SWIVEL_IO_FBX_DOCUMENT_BINARY_H

#include <stddef.h>
#include <stdint.h>

#include "io/fbx/document/record.h"
#include "io/fbx/document/value.h"

swv_status swvi_fbx_parse_binary(fbx_file *file, swvi_text content);

/* Decodes the value whose type letter is at `at`, and returns its end. */
const char *swvi_fbx_binary_value(fbx_value *out, const char *at, fbx_syntax syntax);

/* The size of a number of this type, a scalar's letter or an array's; 0 for any other letter. */
size_t swvi_fbx_binary_number_size(char type);

fbx_value swvi_fbx_binary_number(const char *bytes, char type, fbx_syntax syntax);

typedef struct fbx_binary_array {
    char type;
    uint32_t count, encoding;
    swvi_text stored;
} fbx_binary_array;

enum { FBX_ENCODING_RAW = 0, FBX_ENCODING_ZLIB = 1 };

/* The header of the array whose type letter is at `at`. */
fbx_binary_array swvi_fbx_binary_array(const char *at, fbx_syntax syntax);

/* The bytes of a record's values. */
swvi_text swvi_fbx_binary_values(const fbx_file *file, const fbx_record *record);

#endif

/** @file
 *  What went wrong in libswivel_io, and where. */
#ifndef SWIVEL_ERROR_H
#define SWIVEL_ERROR_H

#include <stdint.h>

#include "base.h"
#include "status.h"

SWV_BEGIN_DECLS

enum { SWV_ERROR_MESSAGE_SIZE = 512 };

/** A caller-owned report, written only when a call fails. Start from `swv_error error = {0};`.
 *  Every function that takes one also accepts NULL. */
typedef struct swv_error {
    /** sizeof(swv_error), or 0 for the fields of version 1. */
    uint32_t struct_size;
    /** The status that the call returned. */
    swv_status status;
    /** Line of a text file, counted from 1; 0 where there is none. */
    uint64_t line;
    /** Byte offset in a binary file; 0 where there is none. */
    uint64_t offset;
    /** Place and cause, as one line of UTF-8 with no control character and no file name:
     *  `line 212: node "Elbow": RotationOrder is 9, expected 0 to 6`. */
    char message[SWV_ERROR_MESSAGE_SIZE];
} swv_error;

SWV_END_DECLS

#endif

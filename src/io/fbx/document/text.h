/* The text syntax. Parsing checks the punctuation; a number is checked when it is read. */
#ifndef SWIVEL_IO_FBX_DOCUMENT_TEXT_H
#define SWIVEL_IO_FBX_DOCUMENT_TEXT_H

#include "io/fbx/document/record.h"

swv_status swvi_fbx_parse_text(fbx_file *file, swvi_text content);

#endif

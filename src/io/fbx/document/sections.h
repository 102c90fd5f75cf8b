/* Notices a file that parses, but has lost part of itself. */
#ifndef SWIVEL_IO_FBX_DOCUMENT_SECTIONS_H
#define SWIVEL_IO_FBX_DOCUMENT_SECTIONS_H

#include "io/fbx/document/record.h"

/* Fails with SWV_ERR_TRUNCATED where the loss is certain, and warns where it is likely. */
swv_status swvi_fbx_check_sections(const fbx_file *file);

#endif

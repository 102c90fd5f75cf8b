/* Files that people pass by mistake, where naming them says what to do. */
#ifndef SWIVEL_IO_FOREIGN_H
#define SWIVEL_IO_FOREIGN_H

#include "support/text/span.h"

/* The bytes that swvi_describe_lfs_pointer needs. */
enum { SWVI_LFS_HEAD_SIZE = 32 };

/* Each takes the start of a file, and gives "it is ...; do this", or NULL for no match. */
const char *swvi_describe_lfs_pointer(swvi_text head);
const char *swvi_describe_foreign(swvi_text head);

#endif

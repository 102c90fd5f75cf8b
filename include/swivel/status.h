/** @file
 *  What a call that can fail returns. */
#ifndef SWIVEL_STATUS_H
#define SWIVEL_STATUS_H

#include "base.h"

SWV_BEGIN_DECLS

/** SWV_OK, or the cause of a failure. A call that fails leaves its outputs untouched, unless it
 *  says otherwise. */
typedef int32_t swv_status;
enum {
    SWV_OK = 0,
    SWV_ERR_ARGUMENT = 1,        /**< An argument is outside its documented range. */
    SWV_ERR_INDEX = 2,           /**< An index points outside its array. */
    SWV_ERR_CYCLE = 3,           /**< A node is its own ancestor. */
    SWV_ERR_UNSORTED = 4,        /**< A node comes before its parent, or keys are out of order. */
    SWV_ERR_SINGULAR = 5,        /**< A transform has no inverse. */
    SWV_ERR_DEGENERATE = 6,      /**< A vector is zero, or vectors are parallel. */
    SWV_ERR_MIRRORED = 7,        /**< A rotation is asked of axes that form a mirror image. */
    SWV_ERR_NOT_FINITE = 8,      /**< A number is infinite or NaN. */
    SWV_ERR_AMBIGUOUS = 9,       /**< A name has more than one meaning. */
    SWV_ERR_NOT_FOUND = 10,      /**< Nothing has that name. */
    SWV_ERR_CAPACITY = 11,       /**< The caller's buffer is too small. */
    SWV_ERR_MEMORY = 12,         /**< An allocation failed. */
    SWV_ERR_IO = 13,             /**< A file could not be read or written. */
    SWV_ERR_UNKNOWN_FORMAT = 14, /**< The content is in no format that Swivel reads. */
    SWV_ERR_FORMAT = 15,         /**< The content breaks the rules of its format. */
    SWV_ERR_TRUNCATED = 16,      /**< The content ends too early. */
    SWV_ERR_UNSUPPORTED = 17,    /**< A version or feature is valid, but Swivel lacks it. */
    SWV_ERR_LIMIT = 18,          /**< The input is past a limit on size or depth. */
    SWV_ERR_CANCELLED = 19       /**< The caller asked to stop. */
};

/** A short English phrase for status. Never NULL; the text is static. */
SWV_API const char *swv_status_text(swv_status status);

SWV_END_DECLS

#endif

#include <swivel/status.h>

static const char *const TEXTS[] = {
    [SWV_OK] = "success",
    [SWV_ERR_ARGUMENT] = "invalid argument",
    [SWV_ERR_INDEX] = "index out of range",
    [SWV_ERR_CYCLE] = "a node is its own ancestor",
    [SWV_ERR_UNSORTED] = "items are out of order",
    [SWV_ERR_SINGULAR] = "the transform has no inverse",
    [SWV_ERR_DEGENERATE] = "zero or parallel vectors",
    [SWV_ERR_MIRRORED] = "the axes form a mirror image",
    [SWV_ERR_NOT_FINITE] = "a number is infinite or NaN",
    [SWV_ERR_AMBIGUOUS] = "ambiguous name",
    [SWV_ERR_NOT_FOUND] = "unknown name",
    [SWV_ERR_CAPACITY] = "the buffer is too small",
    [SWV_ERR_MEMORY] = "out of memory",
    [SWV_ERR_IO] = "input or output failed",
    [SWV_ERR_UNKNOWN_FORMAT] = "unknown file format",
    [SWV_ERR_FORMAT] = "damaged or invalid content",
    [SWV_ERR_TRUNCATED] = "the content is cut short",
    [SWV_ERR_UNSUPPORTED] = "unsupported version or feature",
    [SWV_ERR_LIMIT] = "past a limit on size or depth",
    [SWV_ERR_CANCELLED] = "cancelled",
};

const char *swv_status_text(swv_status status)
{
    return (size_t)status < sizeof TEXTS / sizeof *TEXTS ? TEXTS[status] : "unknown status";
}

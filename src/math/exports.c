/* The one external definition of each inline function in the public headers, and the version. */
#define SWV_INLINE SWV_API extern inline

#include <swivel/swivel.h>

const char *swv_version(void)
{
    return SWV_VERSION_STRING;
}

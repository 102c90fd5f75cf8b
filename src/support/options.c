#include "support/options.h"

#include <inttypes.h>
#include <string.h>

#include "math/struct_size.h"

swv_status swvi_check_struct_size(swvi_report *report, const char *type_name, const void *options,
                                  size_t known_size)
{
    if (!options || struct_size_fits(options, known_size))
        return SWV_OK;
    return swvi_fail(report, SWV_ERR_ARGUMENT, NULL,
                     "%s.struct_size is %" PRIu32 ", expected 0 or %zu", type_name,
                     *(const uint32_t *)options, known_size);
}

swv_status swvi_copy_options(void *out, swvi_report *report, const char *type_name,
                             const void *options, size_t first_size, size_t known_size)
{
    memset(out, 0, known_size);
    if (!options)
        return SWV_OK;
    const size_t stated = *(const uint32_t *)options;
    const bool is_first = stated == 0 || stated == first_size;
    if (!is_first)
        SWVI_TRY(swvi_check_struct_size(report, type_name, options, known_size));
    memcpy(out, options, is_first ? first_size : known_size);
    return SWV_OK;
}

#include "scene/options.h"

#include <inttypes.h>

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

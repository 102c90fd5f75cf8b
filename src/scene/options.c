#include "scene/options.h"

static bool fits(const unsigned char *bytes, size_t struct_size, size_t known_size)
{
    for (size_t i = known_size; i < struct_size; i++)
        if (bytes[i] != 0)
            return false;
    return struct_size == 0 || struct_size >= known_size;
}

swv_status swvi_check_struct_size(swvi_report *report, const char *type_name, const void *options,
                                  size_t known_size)
{
    const size_t struct_size = options ? *(const uint32_t *)options : 0;
    if (fits(options, struct_size, known_size))
        return SWV_OK;
    return swvi_fail(report, SWV_ERR_ARGUMENT, NULL, "%s.struct_size is %zu, expected 0 or %zu",
                     type_name, struct_size, known_size);
}

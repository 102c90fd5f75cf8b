/* Checks option structs that start with struct_size. */
#ifndef SWIVEL_SUPPORT_OPTIONS_H
#define SWIVEL_SUPPORT_OPTIONS_H

#include <stddef.h>

#include "support/report.h"

/* Fails with SWV_ERR_ARGUMENT unless the struct is NULL or fits. */
swv_status swvi_check_struct_size(swvi_report *report, const char *type_name, const void *options,
                                  size_t known_size);
#define SWVI_CHECK_STRUCT_SIZE(report, type, options)                                              \
    swvi_check_struct_size(report, #type, (const type *){options}, sizeof(type))

/* Copies a struct that has grown since version 1, which ended before the field `first_added`.
 * Fields that the caller's lacks, or all for NULL, become zero. Fails in the same way. */
swv_status swvi_copy_options(void *out, swvi_report *report, const char *type_name,
                             const void *options, size_t first_size, size_t known_size);
#define SWVI_COPY_OPTIONS(out, report, type, options, first_added)                                 \
    swvi_copy_options((type *){out}, report, #type, (const type *){options},                       \
                      offsetof(type, first_added), sizeof(type))

#endif

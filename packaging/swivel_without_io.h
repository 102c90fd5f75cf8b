/* swivel.h for a build without libswivel_io. */
#ifndef SWIVEL_SWIVEL_H
#define SWIVEL_SWIVEL_H

#include <swivel/core.h>

#endif

#include "simd/real.h"

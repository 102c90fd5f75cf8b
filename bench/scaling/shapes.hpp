// The ways in which a scene can grow.
#pragma once

#include "scene.hpp"

namespace bench
{

struct Shape {
    const char *name, *unit, *description;
    std::size_t full_size;
    Scene (*make)(std::size_t size);
};

const std::vector<Shape> &all_shapes();

} // namespace bench

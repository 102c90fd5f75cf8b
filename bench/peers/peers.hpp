// All three peers. A file of rows without peers compiles faster with harness/job.hpp alone.
#pragma once

#include "peers/cglm.hpp"
#include "peers/eigen.hpp"
#include "peers/glm.hpp"

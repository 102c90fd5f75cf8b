// A generated scene, in terms that both FBX and glTF can hold.
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

namespace bench
{

struct Node {
    std::string name;
    std::optional<std::size_t> parent{}, mesh{};
    std::array<double, 3> translation{};
    double turn_deg = 0; // about z
    bool mirrored = false, collides = false;
};

struct Mesh {
    std::vector<float> coordinates;
    std::vector<std::uint32_t> corners;
    std::size_t polygon_size = 4;
    // Each material has an equal run of the polygons, and each joint of the points.
    std::size_t materials = 1, first_joint = 0, joints = 0;
    std::size_t blend_shapes = 0; // shape i lifts point i

    std::size_t points() const
    {
        return coordinates.size() / 3;
    }
    std::size_t polygons() const
    {
        return corners.size() / polygon_size;
    }
    std::size_t first_polygon(std::size_t material) const
    {
        return polygons() * material / materials;
    }
    std::size_t first_point(std::size_t joint) const
    {
        return points() * joint / joints;
    }
};

// Linear keys along z. Nodes turn about z, so such a scale makes no shear.
struct Track {
    std::size_t node = 0;
    bool scales = false; // or else translates
    std::vector<float> values;
};
using Animation = std::vector<Track>;
// A power of two, so that glTF's floats hold every time exactly.
constexpr double keys_per_second = 16;

struct Scene {
    std::vector<Node> nodes;
    std::vector<Mesh> meshes;
    std::vector<Animation> animations;
};

void write_fbx(std::FILE *stream, const Scene &scene, bool binary);
void write_gltf(std::FILE *stream, const Scene &scene, bool binary);

} // namespace bench

// One generated file, and the commands run on it.
#pragma once

#include "child.hpp"
#include "shapes.hpp"

namespace bench
{

struct Format {
    const char *name;
    void (*write)(std::FILE *stream, const Scene &scene, bool binary);
    bool binary;
};

inline constexpr std::array<Format, 4> all_formats{{{"fbx", write_fbx, true},
                                                    {"fbx-text", write_fbx, false},
                                                    {"glb", write_gltf, true},
                                                    {"gltf", write_gltf, false}}};
inline constexpr std::array all_commands{"world", "bake",    "colliders", "convert",   "diff",
                                         "check", "explain", "draw",      "world-json"};

struct Result {
    Outcome outcome;
    std::string fault; // empty if the status and the output are right
};

// What the commands must find in a scene.
struct Facts {
    std::size_t nodes = 0, meshes = 0, vertices = 0, colliders = 0, mirrored = 0, animations = 0;
    std::size_t last_depth = 0; // the ancestors of the last node
};

class Trial
{
  public:
    // Writes the scene into a folder of its own, under $TMPDIR. Throws std::runtime_error.
    Trial(const Shape &shape, const Format &format, std::size_t size, std::size_t most_seconds);

    // The fastest of a few runs, or the first that fails.
    Result run(const std::string &command);

  private:
    class Folder
    {
      public:
        Folder();
        ~Folder();
        Folder(const Folder &) = delete;
        Folder &operator=(const Folder &) = delete;
        std::string operator/(const char *name) const;

      private:
        std::string path_;
    };

    Result run_only(const std::string &command) const;
    std::vector<std::string> arguments(const std::string &command) const;
    std::string check_output(const std::string &command) const;

    Folder folder_;
    Facts facts_;
    std::size_t most_seconds_;
    bool converted_ = false;
};

} // namespace bench

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include <swivel/swivel.h>

#include "reader.hpp"

namespace bench
{
namespace
{

using Scene = std::unique_ptr<swv_scene, decltype(&swv_scene_free)>;
using Pose = std::unique_ptr<swv_pose, decltype(&swv_pose_free)>;

struct Ledger {
    std::size_t live = 0, peak = 0;
};

void *allocate(void *user, std::size_t size)
{
    auto *ledger = static_cast<Ledger *>(user);
    ledger->live += size;
    ledger->peak = std::max(ledger->peak, ledger->live);
    return std::malloc(size);
}

void release(void *user, void *block, std::size_t size)
{
    static_cast<Ledger *>(user)->live -= size;
    std::free(block);
}

void require(swv_status status, const swv_error &error)
{
    if (status != SWV_OK)
        throw std::runtime_error(error.message);
}

void evaluate(Worlds *worlds, const Scene &scene)
{
    swv_pose *created = nullptr;
    if (swv_pose_create(&created, scene.get()) != SWV_OK)
        throw std::runtime_error("out of memory");
    const Pose pose(created, swv_pose_free);
    swv_error error{};
    require(swv_pose_evaluate(pose.get(), &error), error);
    if (worlds == nullptr)
        return;
    for (std::size_t node = 0; node < swv_scene_node_count(scene.get()); node++) {
        Matrix world{};
        std::copy_n(swv_pose_world(pose.get())[node].m, world.size(), world.begin());
        worlds->emplace(swv_scene_node_name(scene.get(), node), world);
    }
}

} // namespace

void read_with_swivel(Worlds *worlds, const Sample &sample, Parts parts)
{
    swv_load_options options{};
    if (parts == Parts::nodes)
        options.flags = SWV_LOAD_SKIP_MESHES | SWV_LOAD_SKIP_ANIMATION;
    swv_scene *scene = nullptr;
    swv_error error{};
    require(
        swv_scene_load_memory(&scene, sample.bytes.data(), sample.bytes.size(), &options, &error),
        error);
    evaluate(worlds, Scene(scene, swv_scene_free));
}

std::size_t swivel_peak_memory(const Sample &sample)
{
    Ledger ledger;
    swv_load_options options{};
    options.allocator = {allocate, release, &ledger};
    swv_scene *scene = nullptr;
    swv_error error{};
    require(swv_scene_load_file(&scene, sample.path.c_str(), &options, &error), error);
    evaluate(nullptr, Scene(scene, swv_scene_free));
    return ledger.peak;
}

} // namespace bench

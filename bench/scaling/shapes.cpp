#include "shapes.hpp"

#include <algorithm>
#include <cmath>

namespace bench
{
namespace
{

constexpr std::size_t million = 1000000, depth_limit = 4096;
constexpr std::size_t small_mesh = 100, short_track = 10;

double wave(std::size_t i)
{
    return std::sin(static_cast<double>(i));
}

// Returns the node, which is last in the scene.
Node &add_node(Scene &scene, std::optional<std::size_t> parent)
{
    const std::size_t i = scene.nodes.size();
    Node node{"node" + std::to_string(i), parent};
    if (parent) {
        node.translation = {wave(i), wave(3 * i + 1), wave(7 * i + 2)};
        node.turn_deg = 30 * wave(5 * i);
    }
    return scene.nodes.emplace_back(std::move(node));
}

Scene tree(std::size_t size, std::size_t children)
{
    Scene scene;
    add_node(scene, {});
    for (std::size_t i = 1; i < size; i++)
        add_node(scene, (i - 1) / children);
    return scene;
}

Scene wide(std::size_t size)
{
    return tree(size, size);
}

Scene bushy(std::size_t size)
{
    return tree(size, 4);
}

Scene chains(std::size_t size)
{
    Scene scene;
    for (std::size_t i = 0; i < size; i++)
        add_node(scene, i % depth_limit == 0 ? std::nullopt : std::optional(i - 1));
    return scene;
}

Scene twins(std::size_t size)
{
    Scene scene = wide(size);
    for (std::size_t i = 1; i < size; i++) {
        scene.nodes[i].name = "twin";
        scene.nodes[i].mirrored = true;
    }
    return scene;
}

Scene colliders(std::size_t size)
{
    Scene scene = wide(size);
    for (std::size_t i = 1; i < size; i++)
        scene.nodes[i].collides = true;
    return scene;
}

void add_point(Mesh &mesh, double x, double y, double z)
{
    for (const double coordinate : {x, y, z})
        mesh.coordinates.push_back(static_cast<float>(coordinate));
}

// A bumpy square of quads.
Mesh grid(std::size_t points)
{
    const auto side = std::max<std::uint32_t>(2, static_cast<std::uint32_t>(std::sqrt(points)));
    Mesh mesh;
    for (std::uint32_t y = 0, i = 0; y < side; y++) {
        for (std::uint32_t x = 0; x < side; x++, i++) {
            add_point(mesh, 1.0 * x / side, 1.0 * y / side, wave(i) / 8 / side);
            if (x > 0 && y > 0)
                mesh.corners.insert(mesh.corners.end(), {i - side - 1, i - side, i, i - 1});
        }
    }
    return mesh;
}

void add_mesh(Scene &scene, Mesh mesh)
{
    add_node(scene, 0).mesh = scene.meshes.size();
    scene.meshes.push_back(std::move(mesh));
}

Scene holding(Mesh mesh)
{
    Scene scene = wide(1);
    add_mesh(scene, std::move(mesh));
    return scene;
}

Scene instances(std::size_t size)
{
    Scene scene = wide(size);
    scene.meshes.push_back(grid(9));
    for (Node &node : scene.nodes)
        node.mesh = 0;
    return scene;
}

Scene one_mesh(std::size_t size)
{
    return holding(grid(size));
}

Scene many_meshes(std::size_t size)
{
    Scene scene = wide(1);
    for (std::size_t i = 0; i < size; i += small_mesh)
        add_mesh(scene, grid(small_mesh));
    return scene;
}

void add_skin(Scene &scene, Mesh &mesh, std::size_t joints)
{
    mesh.first_joint = scene.nodes.size();
    mesh.joints = joints;
    for (std::size_t i = 0; i < joints; i++)
        add_node(scene, 0);
}

Scene one_skin(std::size_t size)
{
    Scene scene = one_mesh(size);
    add_skin(scene, scene.meshes[0], 1 + size / 1000);
    return scene;
}

Scene many_skins(std::size_t size)
{
    Scene scene = many_meshes(size);
    for (Mesh &mesh : scene.meshes)
        add_skin(scene, mesh, 2);
    return scene;
}

Scene materials(std::size_t size)
{
    Mesh mesh = grid(size);
    mesh.materials = 1 + size / 100;
    return holding(std::move(mesh));
}

Scene blend_shapes(std::size_t size)
{
    Mesh mesh = grid(size);
    mesh.blend_shapes = 1 + size / 100;
    return holding(std::move(mesh));
}

// A comb, in which half the corners are reflex.
Scene polygon(std::size_t size)
{
    Mesh mesh;
    add_point(mesh, 0, 0, 0);
    add_point(mesh, static_cast<double>(size), 0, 0);
    for (std::size_t i = size; i > 2; i--)
        add_point(mesh, static_cast<double>(i), i % 2 == 0 ? 4 + wave(i) : 2 + wave(i) / 2, 0);
    for (float &coordinate : mesh.coordinates)
        coordinate /= 1024;
    mesh.polygon_size = mesh.points();
    for (std::uint32_t i = 0; i < mesh.points(); i++)
        mesh.corners.push_back(i);
    return holding(std::move(mesh));
}

Track track(std::size_t node, std::size_t keys, bool scales)
{
    Track result{node, scales, {}};
    for (std::size_t i = 0; i < keys; i++)
        result.values.push_back(static_cast<float>(1 + wave(node + i) / 64));
    return result;
}

Scene curve(std::size_t size)
{
    Scene scene = wide(2);
    scene.animations = {{track(1, size, false)}};
    return scene;
}

Scene crowd(std::size_t size)
{
    Scene scene = wide(1 + size / short_track);
    Animation &animation = scene.animations.emplace_back();
    for (std::size_t node = 1; node < scene.nodes.size(); node++)
        animation.push_back(track(node, short_track, false));
    return scene;
}

Scene clips(std::size_t size)
{
    Scene scene = wide(1 + size / short_track);
    for (std::size_t node = 1; node < scene.nodes.size(); node++)
        scene.animations.push_back({track(node, short_track, false)});
    return scene;
}

Scene depth(std::size_t size)
{
    Scene scene = chains(size);
    Animation &animation = scene.animations.emplace_back();
    for (std::size_t node = 0; node < size; node++)
        animation.push_back(track(node, short_track, true));
    return scene;
}

} // namespace

const std::vector<Shape> &all_shapes()
{
    static const std::vector<Shape> shapes{
        {"wide", "nodes", "children of one node", million, wide},
        {"bushy", "nodes", "four children each", million, bushy},
        {"chains", "nodes", "chains as deep as the limit allows", million, chains},
        {"twins", "nodes", "mirrored siblings of one name", million, twins},
        {"instances", "nodes", "all show the same mesh", million, instances},
        {"colliders", "nodes", "a box each, in glTF only", million, colliders},
        {"mesh", "vertices", "one grid of quads", 10 * million, one_mesh},
        {"meshes", "vertices", "100 to a mesh", 10 * million, many_meshes},
        {"skin", "vertices", "one mesh, 1,000 to a joint", 10 * million, one_skin},
        {"skins", "vertices", "100 to a mesh with two joints", 10 * million, many_skins},
        {"materials", "vertices", "one mesh, 100 to a material", 10 * million, materials},
        {"morphs", "vertices", "one mesh, 100 to a blend shape", 10 * million, blend_shapes},
        {"polygon", "vertices", "one comb-shaped polygon", million, polygon},
        {"curve", "keys", "one node", million, curve},
        {"crowd", "keys", "10 to a node, in one animation", million, crowd},
        {"clips", "keys", "10 to a node with its own animation", million, clips},
        {"depth", "nodes", "one chain, each with 10 keys of uneven scale", depth_limit, depth}};
    return shapes;
}

} // namespace bench

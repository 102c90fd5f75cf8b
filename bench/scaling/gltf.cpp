#include "scene.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

namespace bench
{
namespace
{

using std::to_string;

// The items of a JSON array.
class List
{
  public:
    // Returns the item's index.
    std::string add(const std::string &item)
    {
        text_ += (count_ == 0 ? "" : ",") + item;
        return to_string(count_++);
    }
    std::string array() const
    {
        return '[' + text_ + ']';
    }
    // Follows another member of an object. glTF forbids empty arrays.
    std::string member(const std::string &key) const
    {
        return count_ == 0 ? "" : ",\"" + key + "\":" + array();
    }

  private:
    std::string text_;
    std::size_t count_ = 0;
};

template <typename Numbers> List numbers(const Numbers &values)
{
    List list;
    for (const double value : values) {
        std::array<char, 32> text{};
        list.add({text.data(), std::to_chars(text.data(), &text.back(), value).ptr});
    }
    return list;
}

std::string bounds(const std::vector<float> &values, std::size_t width)
{
    std::vector<double> low(width, HUGE_VAL);
    std::vector<double> high(width, -HUGE_VAL);
    for (std::size_t i = 0; i < values.size(); i++) {
        low[i % width] = std::min<double>(low[i % width], values[i]);
        high[i % width] = std::max<double>(high[i % width], values[i]);
    }
    return numbers(low).member("min") + numbers(high).member("max");
}

std::string base64(const std::string &bytes)
{
    constexpr const char *digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
        std::uint32_t group = 0;
        for (std::size_t i = 0; i < 3; i++)
            group = group << 8U | (i < count ? static_cast<unsigned char>(bytes[at + i]) : 0U);
        for (std::size_t i = 0; i < 4; i++)
            text += i <= count ? digits[group >> (18 - 6 * i) & 63U] : '=';
    }
    return text;
}

class GltfFile
{
  public:
    explicit GltfFile(const Scene &scene)
    {
        std::vector<std::string> skins;
        for (const Mesh &item : scene.meshes) {
            mesh(item);
            skins.push_back(item.joints > 0 ? R"(,"skin":)" + skin(item) : "");
        }
        std::vector<List> children(scene.nodes.size());
        for (std::size_t i = 0; i < scene.nodes.size(); i++) {
            const auto parent = scene.nodes[i].parent;
            (parent ? children[*parent] : roots_).add(to_string(i));
        }
        for (std::size_t i = 0; i < scene.nodes.size(); i++) {
            const auto shown = scene.nodes[i].mesh;
            node(scene.nodes[i],
                 children[i].member("children") +
                     (shown ? R"(,"mesh":)" + to_string(*shown) + skins[*shown] : ""));
        }
        for (const Animation &item : scene.animations)
            animation(item);
    }

    // With no binary chunk, the buffer is in a data URI.
    std::string json(bool binary) const
    {
        List buffers;
        const std::string uri =
            binary ? "" : R"(,"uri":"data:application/octet-stream;base64,)" + base64(bytes_) + '"';
        if (!bytes_.empty())
            buffers.add(R"({"byteLength":)" + to_string(bytes_.size()) + uri + '}');
        return R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":)" + roots_.array() +
               "}]" + (collides_ ? R"(,"extensionsUsed":["BLENDER_physics"])" : "") +
               nodes_.member("nodes") + meshes_.member("meshes") + materials_.member("materials") +
               skins_.member("skins") + animations_.member("animations") +
               accessors_.member("accessors") + views_.member("bufferViews") +
               buffers.member("buffers") + '}';
    }

    const std::string &bytes() const
    {
        return bytes_;
    }

  private:
    enum Component : std::uint16_t { uint16 = 5123, uint32 = 5125, float32 = 5126 };

    template <typename T> std::string view(const std::vector<T> &items)
    {
        const std::size_t start = bytes_.size();
        const std::size_t size = items.size() * sizeof(T);
        bytes_.resize(start + size);
        std::memcpy(&bytes_[start], items.data(), size);
        return R"("bufferView":)" + views_.add(R"({"buffer":0,"byteOffset":)" + to_string(start) +
                                               R"(,"byteLength":)" + to_string(size) + '}');
    }

    std::string accessor(const std::string &members, Component component, std::size_t width,
                         std::size_t count)
    {
        return accessors_.add('{' + members + R"(,"componentType":)" + to_string(component) +
                              R"(,"type":")" + (width == 1 ? "SCALAR" : "VEC" + to_string(width)) +
                              R"(","count":)" + to_string(count) + '}');
    }

    std::string floats(const std::vector<float> &values, std::size_t width)
    {
        return accessor(view(values) + bounds(values, width), float32, width,
                        values.size() / width);
    }

    void node(const Node &item, const std::string &members)
    {
        const double half = item.turn_deg * M_PI / 360;
        collides_ |= item.collides;
        nodes_.add(
            R"({"name":")" + item.name + '"' + numbers(item.translation).member("translation") +
            numbers(std::array{0.0, 0.0, std::sin(half), std::cos(half)}).member("rotation") +
            (item.mirrored ? R"(,"scale":[-1,1,1])" : "") +
            (item.collides ? R"(,"extensions":{"BLENDER_physics":{"collisionShapes":)"
                             R"([{"shapeType":"BOX","boundingBox":[1,2,3]}]}})"
                           : "") +
            members + '}');
    }

    std::string weights(const Mesh &item)
    {
        std::vector<std::uint16_t> joints(4 * item.points());
        std::vector<float> shares(joints.size());
        for (std::size_t joint = 0; joint < item.joints; joint++) {
            for (std::size_t i = item.first_point(joint); i < item.first_point(joint + 1); i++) {
                joints[4 * i] = static_cast<std::uint16_t>(joint);
                shares[4 * i] = 1;
            }
        }
        const std::string first = accessor(view(joints), uint16, 4, item.points());
        return R"(,"JOINTS_0":)" + first + R"(,"WEIGHTS_0":)" + floats(shares, 4);
    }

    std::string targets(const Mesh &item)
    {
        List list;
        for (std::uint32_t point = 0; point < item.blend_shapes; point++) {
            const std::string index = view(std::vector{point});
            const std::string sparse =
                R"("min":[0,0,0],"max":[0,0,1],"sparse":{"count":1,"indices":{"componentType":)" +
                to_string(uint32) + ',' + index + R"(},"values":{)" +
                view(std::vector<float>{0, 0, 1}) + "}}";
            list.add(R"({"POSITION":)" + accessor(sparse, float32, 3, item.points()) + '}');
        }
        return list.member("targets");
    }

    // A fan of triangles for each polygon.
    std::string indices(const Mesh &item, std::size_t material)
    {
        std::vector<std::uint32_t> list;
        for (std::size_t p = item.first_polygon(material); p < item.first_polygon(material + 1);
             p++) {
            const std::uint32_t *corners = &item.corners[p * item.polygon_size];
            for (std::size_t i = 2; i < item.polygon_size; i++)
                list.insert(list.end(), {corners[0], corners[i - 1], corners[i]});
        }
        return accessor(view(list), uint32, 1, list.size());
    }

    void mesh(const Mesh &item)
    {
        std::string shared = R"({"attributes":{"POSITION":)" + floats(item.coordinates, 3);
        shared += item.joints > 0 ? weights(item) : "";
        shared += '}' + targets(item);
        List primitives;
        for (std::size_t i = 0; i < item.materials; i++)
            primitives.add(shared + R"(,"indices":)" + indices(item, i) + R"(,"material":)" +
                           materials_.add("{}") + '}');
        meshes_.add(R"({"primitives":)" + primitives.array() +
                    numbers(std::vector(item.blend_shapes, 0.5)).member("weights") + '}');
    }

    std::string skin(const Mesh &item)
    {
        List joints;
        for (std::size_t i = 0; i < item.joints; i++)
            joints.add(to_string(item.first_joint + i));
        return skins_.add(R"({"joints":)" + joints.array() + '}');
    }

    std::string sampler(const Track &track)
    {
        std::vector<float> times;
        std::vector<float> values;
        for (const float value : track.values) {
            times.push_back(
                static_cast<float>(static_cast<double>(times.size()) / keys_per_second));
            values.insert(values.end(), {1, 1, value});
        }
        const std::string input = floats(times, 1);
        return R"({"input":)" + input + R"(,"output":)" + floats(values, 3) + '}';
    }

    void animation(const Animation &tracks)
    {
        List samplers;
        List channels;
        for (const Track &track : tracks)
            channels.add(R"({"sampler":)" + samplers.add(sampler(track)) + R"(,"target":{"node":)" +
                         to_string(track.node) + R"(,"path":")" +
                         (track.scales ? "scale" : "translation") + "\"}}");
        animations_.add(R"({"samplers":)" + samplers.array() + channels.member("channels") + '}');
    }

    List roots_, nodes_, meshes_, materials_, skins_, animations_, accessors_, views_;
    std::string bytes_;
    bool collides_ = false;
};

std::string word(std::size_t value)
{
    std::string bytes;
    for (std::size_t i = 0; i < 4; i++)
        bytes += static_cast<char>(value >> 8 * i & 0xffU);
    return bytes;
}

std::string glb(std::string json, const std::string &bytes)
{
    json.resize((json.size() + 3) / 4 * 4, ' ');
    std::string chunks = word(json.size()) + "JSON" + json;
    if (!bytes.empty())
        chunks += word(bytes.size()) + "BIN" + '\0' + bytes;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

} // namespace

void write_gltf(std::FILE *stream, const Scene &scene, bool binary)
{
    const GltfFile file(scene);
    const std::string content = binary ? glb(file.json(true), file.bytes()) : file.json(false);
    (void)std::fwrite(content.data(), 1, content.size(), stream);
}

} // namespace bench

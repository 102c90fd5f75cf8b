#include "scene.hpp"

extern "C" {
#include "io/fbx_writer.h"
}

namespace bench
{
namespace
{

constexpr double ticks_per_key = 46186158000 / keys_per_second;

class FbxFile
{
  public:
    FbxFile(std::FILE *stream, bool binary) : out_(fbx_write_begin(stream, binary))
    {
    }

    // Nodes come first, so that their objects have their indices.
    void write(const Scene &scene)
    {
        for (const Node &node : scene.nodes)
            model(node);
        std::vector<std::size_t> geometries;
        geometries.reserve(scene.meshes.size());
        for (const Mesh &mesh : scene.meshes)
            geometries.push_back(geometry(mesh));
        for (std::size_t i = 0; i < scene.nodes.size(); i++) {
            if (const auto mesh = scene.nodes[i].mesh) {
                links_.push_back({geometries[*mesh], i});
                for (std::size_t m = 0; m < scene.meshes[*mesh].materials; m++)
                    links_.push_back({geometries[*mesh] + 1 + m, i});
            }
        }
        for (const Animation &animation : scene.animations)
            stack(animation);
        fbx_write_connections(&out_);
        for (const Link &link : links_)
            fbx_write_link(&out_, link.source, link.target, link.property);
        fbx_write_end(&out_);
    }

  private:
    struct Link {
        std::size_t source, target;
        const char *property = nullptr;
    };

    template <typename Item>
    void array(const char *name, char type, std::size_t count, const Item &item)
    {
        const auto call = [](std::size_t i, const void *user) {
            return static_cast<double>((*static_cast<const Item *>(user))(i));
        };
        fbx_write_array(&out_, name, type, count, call, &item);
    }

    std::size_t open(const char *type, const char *subclass, const std::string &name = {})
    {
        const std::string shown = name.empty() ? type + std::to_string(count_) : name;
        fbx_write_object(&out_, type, count_, shown.c_str(), subclass);
        return count_++;
    }

    void close()
    {
        fbx_write_close(&out_);
    }

    std::size_t empty_object(const char *type, const char *subclass = "")
    {
        const std::size_t object = open(type, subclass);
        close();
        return object;
    }

    void vector(const char *name, double x, double y, double z)
    {
        fbx_write_record(&out_, "P", "SSSSDDD", name, name, "", "A", x, y, z);
    }

    void model(const Node &node)
    {
        const std::size_t object = open("Model", node.mesh ? "Mesh" : "Null", node.name);
        fbx_write_record(&out_, "Properties70", "{");
        vector("Lcl Translation", node.translation[0], node.translation[1], node.translation[2]);
        vector("Lcl Rotation", 0, 0, node.turn_deg);
        vector("Lcl Scaling", node.mirrored ? -1 : 1, 1, 1);
        close();
        close();
        if (node.parent)
            links_.push_back({object, *node.parent});
    }

    void material_layer(const Mesh &mesh)
    {
        std::vector<std::size_t> materials;
        for (std::size_t m = 0; m < mesh.materials; m++)
            materials.resize(mesh.first_polygon(m + 1), m);
        fbx_write_record(&out_, "LayerElementMaterial", "I{", std::size_t{0});
        fbx_write_record(&out_, "MappingInformationType", "S", "ByPolygon");
        fbx_write_record(&out_, "ReferenceInformationType", "S", "IndexToDirect");
        array("Materials", 'i', materials.size(), [&](std::size_t i) { return materials[i]; });
        close();
    }

    // The objects that follow it are its materials.
    std::size_t geometry(const Mesh &mesh)
    {
        const std::size_t object = open("Geometry", "Mesh");
        array("Vertices", 'd', mesh.coordinates.size(),
              [&](std::size_t i) { return mesh.coordinates[i]; });
        array("PolygonVertexIndex", 'i', mesh.corners.size(), [&](std::size_t i) {
            const std::int64_t point = mesh.corners[i];
            return (i + 1) % mesh.polygon_size == 0 ? ~point : point;
        });
        if (mesh.materials > 1)
            material_layer(mesh);
        close();
        for (std::size_t i = 0; i < mesh.materials; i++)
            empty_object("Material");
        if (mesh.joints > 0)
            links_.push_back({skin(mesh), object});
        if (mesh.blend_shapes > 0)
            links_.push_back({blend_shapes(mesh), object});
        return object;
    }

    std::size_t skin(const Mesh &mesh)
    {
        const std::size_t object = empty_object("Deformer", "Skin");
        for (std::size_t joint = 0; joint < mesh.joints; joint++) {
            const std::size_t first = mesh.first_point(joint);
            const std::size_t count = mesh.first_point(joint + 1) - first;
            const std::size_t cluster = open("Deformer", "Cluster");
            array("Indexes", 'i', count, [&](std::size_t i) { return first + i; });
            array("Weights", 'd', count, [](std::size_t) { return 1; });
            array("Transform", 'd', 16, [](std::size_t i) { return i % 5 == 0; });
            close();
            links_.push_back({cluster, object});
            links_.push_back({mesh.first_joint + joint, cluster});
        }
        return object;
    }

    std::size_t blend_shapes(const Mesh &mesh)
    {
        const std::size_t object = empty_object("Deformer", "BlendShape");
        for (std::size_t point = 0; point < mesh.blend_shapes; point++) {
            const std::size_t channel = open("Deformer", "BlendShapeChannel");
            fbx_write_record(&out_, "DeformPercent", "D", 50.0);
            close();
            const std::size_t shape = open("Geometry", "Shape");
            array("Indexes", 'i', 1, [&](std::size_t) { return point; });
            array("Vertices", 'd', 3, [](std::size_t i) { return i == 2; });
            close();
            links_.push_back({channel, object});
            links_.push_back({shape, channel});
        }
        return object;
    }

    std::size_t curve(const std::vector<float> &values)
    {
        constexpr std::size_t linear = 0x4;
        const std::size_t object = open("AnimationCurve", "");
        array("KeyTime", 'l', values.size(),
              [](std::size_t i) { return static_cast<double>(i) * ticks_per_key; });
        array("KeyValueFloat", 'f', values.size(), [&](std::size_t i) { return values[i]; });
        fbx_write_record(&out_, "KeyAttrFlags", "I", linear);
        array("KeyAttrDataFloat", 'f', 4, [](std::size_t) { return 0; });
        fbx_write_record(&out_, "KeyAttrRefCount", "I", values.size());
        close();
        return object;
    }

    void stack(const Animation &animation)
    {
        const std::size_t object = empty_object("AnimationStack");
        const std::size_t layer = empty_object("AnimationLayer");
        links_.push_back({layer, object});
        for (const Track &track : animation) {
            const std::size_t node = empty_object("AnimationCurveNode");
            const std::size_t keys = curve(track.values);
            links_.push_back({node, layer});
            links_.push_back({node, track.node, track.scales ? "Lcl Scaling" : "Lcl Translation"});
            links_.push_back({keys, node, "d|Z"});
        }
    }

    fbx_writer out_;
    std::size_t count_ = 0;
    std::vector<Link> links_;
};

} // namespace

void write_fbx(std::FILE *stream, const Scene &scene, bool binary)
{
    FbxFile(stream, binary).write(scene);
}

} // namespace bench

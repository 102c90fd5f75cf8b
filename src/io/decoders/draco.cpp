// Draco has no C interface.
#include "io/decoders.h"

#include <new>
#include <stdexcept>

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

namespace
{

// Draco allocates by the counts in its own header, which a few bytes can make huge.
bool states_right_counts(draco::DecoderBuffer buffer, const swvi_draco_mesh &wanted)
{
    draco::DracoHeader header{};
    draco::GeometryMetadata metadata;
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() ||
        header.encoder_type != draco::TRIANGULAR_MESH || header.version_major != 2 ||
        header.version_minor < 2)
        return false;
    buffer.set_bitstream_version(DRACO_BITSTREAM_VERSION(2, 2));
    if ((header.flags & METADATA_FLAG_MASK) &&
        !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata))
        return false;
    const bool is_sequential = header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING;
    uint8_t traversal = 0;
    uint32_t first = 0, second = 0;
    if ((!is_sequential && !buffer.Decode(&traversal)) || !draco::DecodeVarint(&first, &buffer) ||
        !draco::DecodeVarint(&second, &buffer))
        return false;
    const uint64_t faces = is_sequential ? first : second,
                   vertices = is_sequential ? second : first;
    return 3 * faces == wanted.index_count &&
           vertices <= wanted.vertex_count + wanted.index_count &&
           wanted.vertex_count <= (is_sequential ? vertices : wanted.index_count);
}

bool copy_attribute(const swvi_draco_attribute &out, const draco::Mesh &mesh)
{
    const draco::PointAttribute *attribute = mesh.GetAttributeByUniqueId(out.id);
    bool fits = attribute && attribute->num_components() == out.width;
    for (uint32_t point = 0; fits && point < mesh.num_points(); point++) {
        draco::GeometryAttribute raw = *attribute;
        const draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(point));
        raw.set_normalized(false);
        fits = value.value() < attribute->size() &&
               raw.ConvertValue(value, out.values + point * out.width);
    }
    return fits;
}

bool decode(const swvi_draco_mesh &out)
{
    draco::DecoderBuffer buffer;
    draco::Mesh mesh;
    buffer.Init(static_cast<const char *>(out.data), out.size);
    if (!out.indices)
        return states_right_counts(buffer, out);
    if (!states_right_counts(buffer, out) ||
        !draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh).ok() ||
        mesh.num_points() != out.vertex_count || size_t{3} * mesh.num_faces() != out.index_count)
        return false;
    for (size_t i = 0; i < out.index_count; i++)
        out.indices[i] = mesh.face(draco::FaceIndex(static_cast<uint32_t>(i / 3)))[i % 3].value();
    for (size_t i = 0; i < out.attribute_count; i++)
        if (!copy_attribute(out.attributes[i], mesh))
            return false;
    return true;
}

} // namespace

swv_status swvi_decode_draco(const swvi_draco_mesh *mesh)
{
    try {
        return decode(*mesh) ? SWV_OK : SWV_ERR_FORMAT;
    } catch (const std::bad_alloc &) {
        return SWV_ERR_MEMORY;
    } catch (const std::length_error &) {
        return SWV_ERR_FORMAT;
    }
}

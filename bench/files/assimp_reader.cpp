// assimp at its fastest: one importer for all files, no post-processing, and every part that
// Swivel does not read switched off. It has no switch for meshes.
#include <stdexcept>
#include <utility>
#include <vector>

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/scene.h>

#include "reader.hpp"

namespace bench
{
namespace
{

Matrix to_matrix(const aiMatrix4x4 &rows)
{
    Matrix matrix{};
    for (unsigned i = 0; i < matrix.size(); i++)
        matrix[i] = rows[i % 4][i / 4];
    return matrix;
}

// The root is left out: it is no node of the file.
void evaluate(Worlds *worlds, const aiNode *root)
{
    std::vector<std::pair<const aiNode *, aiMatrix4x4>> nodes{{root, aiMatrix4x4()}};
    for (std::size_t i = 0; i < nodes.size(); i++) {
        const auto [node, world] = nodes[i];
        if (worlds != nullptr && node != root)
            worlds->emplace(node->mName.C_Str(), to_matrix(world));
        for (unsigned child = 0; child < node->mNumChildren; child++)
            nodes.emplace_back(node->mChildren[child],
                               world * node->mChildren[child]->mTransformation);
    }
}

} // namespace

void read_with_assimp(Worlds *worlds, const Sample &sample, Parts parts)
{
    static Assimp::Importer importer;
    for (const char *part :
         {AI_CONFIG_IMPORT_FBX_READ_MATERIALS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES,
          AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS})
        importer.SetPropertyBool(part, false);
    for (const char *part :
         {AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_WEIGHTS})
        importer.SetPropertyBool(part, parts == Parts::everything);

    const aiScene *scene =
        importer.ReadFileFromMemory(sample.bytes.data(), sample.bytes.size(), 0, "fbx");
    if (scene == nullptr || scene->mRootNode == nullptr)
        throw std::runtime_error(importer.GetErrorString());
    evaluate(worlds, scene->mRootNode);
    importer.FreeScene();
}

} // namespace bench

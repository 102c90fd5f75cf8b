/* usage: make_seeds FOLDER FILE...
 * Writes each .fbx or .gltf FILE, as text and as binary, to its targets' folders in FOLDER. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/binary_form.h"

static void save(const char *folder, const char *target, const char *path, const char *suffix,
                 const buffer *file)
{
    const char *slash = strrchr(path, '/');
    char name[4096];
    (void)snprintf(name, sizeof name, "%s/%s/%s%s", folder, target, slash ? slash + 1 : path,
                   suffix);
    FILE *stream = fopen(name, "wb");
    if (!stream || fwrite(file->data, 1, file->size, stream) != file->size || fclose(stream) != 0) {
        perror(name);
        exit(EXIT_FAILURE);
    }
}

static void save_forms(const char *folder, const char *path)
{
    static uint8_t text_bytes[LARGEST_INPUT + 1], bytes[LARGEST_INPUT];
    buffer text = {.data = text_bytes, .capacity = LARGEST_INPUT};
    put_content_of(&text, path);
    text_bytes[text.size] = '\0';
    const bool is_fbx = strcmp(strrchr(path, '.'), ".fbx") == 0;
    save(folder, is_fbx ? "fbx_text" : "gltf", path, "", &text);
    for (int big_endian = 0; big_endian <= is_fbx; big_endian++) {
        buffer binary = {.data = bytes, .capacity = sizeof bytes, .big_endian = big_endian};
        (is_fbx ? put_binary_fbx : put_glb)(&binary, (const char *)text_bytes);
        save(folder, is_fbx ? "fbx_binary" : "gltf", path, big_endian ? ".big" : ".little",
             &binary);
    }
    /* The seeds are ASCII, which UTF-16 only pads. */
    buffer wide = {.data = bytes, .capacity = sizeof bytes, .big_endian = text.size % 2};
    put_integer(&wide, 0xFEFF, 2);
    for (size_t i = 0; i < text.size; i++)
        put_integer(&wide, text_bytes[i], 2);
    if (text.size < 1500)
        save(folder, is_fbx ? "fbx_text" : "gltf", path, ".utf16", &wide);
}

int main(int argc, char **argv)
{
    for (int i = 2; i < argc; i++)
        save_forms(argv[1], argv[i]);
    return EXIT_SUCCESS;
}

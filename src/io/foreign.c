#include "io/foreign.h"

const char *swvi_describe_lfs_pointer(swvi_text head)
{
    return swvi_text_starts_with(head, "version https://git-lfs")
               ? "it is a Git LFS pointer; run git lfs pull"
               : NULL;
}

static bool is_utf32(swvi_text head)
{
    const swvi_text mark = {head.data, head.size < 4 ? head.size : 4};
    return swvi_text_equal(mark, (swvi_text){"\xff\xfe\0\0", 4}) ||
           swvi_text_equal(mark, (swvi_text){"\0\0\xfe\xff", 4});
}

static swvi_text after_blanks(swvi_text text)
{
    while (text.size > 0 && text.data[0] != '\0' && strchr(" \t\r\n", text.data[0]))
        text = (swvi_text){text.data + 1, text.size - 1};
    return text;
}

const char *swvi_describe_foreign(swvi_text head)
{
    static const char comment[] = "it starts with a comment, which JSON does not allow";
    static const struct {
        const char *start, *description;
    } known[] = {
        {"PK\x03\x04", "it is a zip archive; unpack it first"},
        {"7z\xbc\xaf", "it is a 7z archive; unpack it first"},
        {"Rar!", "it is a RAR archive; unpack it first"},
        {"\x1f\x8b", "it is compressed with gzip; unpack it first"},
        {"\xfd\x37zXZ", "it is compressed with xz; unpack it first"},
        {"\x28\xb5\x2f\xfd", "it is compressed with zstd, as a Blender project may be"},
        {"BLENDER", "it is a Blender project; export it as FBX or glTF"},
        {"<", "it is a web page or XML; if it was downloaded, get the raw file"},
        {"//", comment},
        {"/*", comment},
        {"```", "it starts with a Markdown fence; remove the ``` lines"},
    };
    if (is_utf32(head))
        return "it is UTF-32 text; save it as UTF-8";
    head = after_blanks(head);
    if (head.size == 0)
        return "it is empty";
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (swvi_text_starts_with(head, known[i].start))
            return known[i].description;
    return swvi_describe_lfs_pointer(head);
}

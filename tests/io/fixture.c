#include "fixture.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void put_at(binary_file *file, size_t at, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        file->bytes[at + (file->big_endian ? size - 1 - i : i)] = (unsigned char)(value >> 8 * i);
}

static void put(binary_file *file, uint64_t value, size_t size)
{
    put_at(file, file->size, value, size);
    file->size += size;
}

static void put_bytes(binary_file *file, const char *bytes, size_t size)
{
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

static void put_number(binary_file *file, char type, double value)
{
    const float narrow = (float)value;
    uint64_t bits = 0;
    uint32_t narrow_bits = 0;
    memcpy(&bits, &value, sizeof bits);
    memcpy(&narrow_bits, &narrow, sizeof narrow_bits);
    if (type == 'd')
        put(file, bits, 8);
    else
        put(file, type == 'f' ? narrow_bits : (uint32_t)(int32_t)value, 4);
}

/* A compressed array is one stored block of a zlib stream (RFC 1950 and 1951). */
static void put_array(binary_file *file, char type, bool zlib, size_t count, const double *items)
{
    const size_t size = count * (type == 'd' ? 8 : 4);
    put(file, (uint64_t)type, 1);
    put(file, count, 4);
    put(file, zlib, 4);
    put(file, zlib ? size + 11 : size, 4);
    const char block[] = {0x78, 1, 1, (char)size, 0, (char)~size, (char)-1};
    if (zlib)
        put_bytes(file, block, sizeof block);
    for (size_t i = 0; i < count; i++)
        put_number(file, type, items[i]);
    uint32_t low = 1;
    uint32_t high = 0;
    for (size_t i = file->size - size; i < file->size; i++) {
        low = (low + file->bytes[i]) % 65521;
        high = (high + low) % 65521;
    }
    for (int shift = 24; zlib && shift >= 0; shift -= 8)
        put(file, (high << 16 | low) >> shift, 1);
}

static void put_string(binary_file *file, const char *string)
{
    put(file, strlen(string) + (strchr(string, '|') != NULL), 4);
    for (; *string; string++)
        put_bytes(file, *string == '|' ? "\0\1" : string, *string == '|' ? 2 : 1);
}

static void put_value(binary_file *file, char type, va_list *arguments)
{
    if (type >= 'a') {
        const size_t count = (size_t)va_arg(*arguments, int);
        const char *stored = type == 'z' ? "d" : type == 'y' ? "i" : &type;
        put_array(file, *stored, type >= 'y', count, va_arg(*arguments, const double *));
        return;
    }
    put(file, (uint64_t)type, 1);
    if (type == 'S')
        put_string(file, va_arg(*arguments, const char *));
    else if (type == 'D')
        put_number(file, 'd', va_arg(*arguments, double));
    else
        put(file, (uint64_t)va_arg(*arguments, int), type == 'L' ? 8 : 4);
}

static size_t field_size(const binary_file *file)
{
    return file->version >= 7500 ? 8 : 4;
}

void binary_begin(binary_file *file, uint32_t version, bool big_endian)
{
    *file = (binary_file){.version = version, .big_endian = big_endian};
    put_bytes(file, "Kaydara FBX Binary  \0\x1a", 22);
    put(file, big_endian, 1);
    put(file, version, 4);
}

void binary_open(binary_file *file, const char *name, const char *types, ...)
{
    const size_t field = field_size(file);
    const size_t start = file->open[file->depth++] = file->size;
    file->size += 3 * field;
    put(file, strlen(name), 1);
    put_bytes(file, name, strlen(name));
    const size_t values = file->size;
    va_list arguments;
    va_start(arguments, types);
    for (const char *type = types; *type; type++)
        put_value(file, *type, &arguments);
    va_end(arguments);
    put_at(file, start + field, strlen(types), field);
    put_at(file, start + 2 * field, file->size - values, field);
}

void binary_close(binary_file *file)
{
    file->size += 3 * field_size(file) + 1;
    if (file->depth != 0)
        put_at(file, file->open[--file->depth], file->size, field_size(file));
}

// clang-format off
const char rig_text[] =
    "; FBX 7.4.0 project file\n" HEADER
    "GlobalSettings: { Properties70: {\n" P("UnitScaleFactor", "2.54") "} }\n"
    "Definitions: { ObjectType: \"Model\" { Count: 2 } }\n"
    "Objects: {\n"
    "Model: 2, \"Model::Hand\", \"Mesh\" { Properties70: {\n"
    P("Lcl Translation", "0.5,0,0") "} }\n"
    "Model: 1, \"Model::Arm\", \"LimbNode\" { Properties70: { ; a \"comment {\n"
    P("Lcl Rotation", "0,0,9.0e1") "} }\n"
    "Geometry: 3, \"Geometry::\", \"Mesh\" { Vertices: *3 { a: 1.25,-2.5,3.125 } }\n"
    "}\n"
    "Connections: {\nC: \"OO\",2,1\nC: \"OO\",1,0\nC: \"OO\",3,2\n}";
// clang-format on

/* Writes the properties of the open record, and closes it. */
static void put_property(binary_file *file, const char *name, int count, double x, double z)
{
    if (file->version < 7000) {
        binary_open(file, "Properties60", "");
        binary_open(file, "Property", count == 1 ? "SSSD" : "SSSDDD", name, "", "", x, 0.0, z);
    } else {
        binary_open(file, "Properties70", "");
        binary_open(file, "P", count == 1 ? "SSSSD" : "SSSSDDD", name, "", "", "", x, 0.0, z);
    }
    for (int i = 0; i < 3; i++)
        binary_close(file);
}

static void open_model(binary_file *file, int id, const char *name, const char *subclass)
{
    if (file->version < 7000)
        binary_open(file, "Model", "SS", name, subclass);
    else
        binary_open(file, "Model", "LSS", id, name, subclass);
}

void rig_binary(binary_file *file, uint32_t version, bool big_endian)
{
    binary_begin(file, version, big_endian);
    binary_open(file, "GlobalSettings", "");
    put_property(file, "UnitScaleFactor", 1, 2.54, 0);
    binary_open(file, "Objects", "");
    open_model(file, 2, "Hand|Model", "Mesh");
    binary_open(file, "Vertices", "z", 3, (const double[]){1, 2, 3});
    binary_close(file);
    put_property(file, "Lcl Translation", 3, 0.5, 0);
    open_model(file, 1, "Arm|Model", "LimbNode");
    put_property(file, "Lcl Rotation", 3, 0, 90);
    binary_close(file);
    binary_open(file, "Connections", "");
    if (version < 7000)
        binary_open(file, "Connect", "SSS", "OO", "Hand|Model", "Arm|Model");
    else
        binary_open(file, "C", "SLL", "OO", 2, 1);
    for (int i = 0; i < 3; i++)
        binary_close(file);
}

void check_rig(swv_scene *scene)
{
    ck_assert_uint_eq(swv_scene_node_count(scene), 2);
    ck_assert_uint_eq(swv_scene_warning_count(scene), 0);
    ck_assert_str_eq(swv_scene_node_name(scene, 0), "Arm");
    ck_assert_str_eq(swv_scene_node_name(scene, 1), "Hand");
    ck_assert_int_eq(swv_scene_node_parent(scene, 1), 0);
    ck_assert_int_eq(swv_scene_node_kind(scene, 0), SWV_NODE_BONE);
    ck_assert_int_eq(swv_scene_node_kind(scene, 1), SWV_NODE_MESH);
    ck_assert_double_eq_tol(swv_scene_frame(scene).unit_meters, 0.0254, 1e-17);

    swv_pose *pose = NULL;
    ck_assert_int_eq(swv_pose_create(&pose, scene), SWV_OK);
    ck_assert_int_eq(swv_pose_evaluate(pose, NULL), SWV_OK);
    const double hand[16] = {0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0.5, 0, 1};
    for (size_t i = 0; i < 16; i++)
        ck_assert_double_eq_tol(swv_pose_world(pose)[1].m[i], hand[i], 1e-15);
    swv_pose_free(pose);
    swv_scene_free(scene);
}

swv_status load_copy(swv_scene **out, const void *data, size_t size,
                     const swv_load_options *options, swv_error *error)
{
    void *copy = malloc(size != 0 ? size : 1);
    memcpy(copy, data, size);
    const swv_status status = swv_scene_load_memory(out, copy, size, options, error);
    free(copy);
    return status;
}

swv_scene *load_bytes(const void *data, size_t size)
{
    swv_scene *scene = NULL;
    swv_error error = {0};
    ck_assert_msg(load_copy(&scene, data, size, NULL, &error) == SWV_OK, "%s", error.message);
    return scene;
}

swv_scene *load_text(const char *text)
{
    return load_bytes(text, strlen(text));
}

void check_refused(const void *data, size_t size, const swv_load_options *options,
                   swv_status status, const char *message_part)
{
    swv_scene *scene = NULL;
    swv_error error = {0};
    ck_assert_msg(load_copy(&scene, data, size, options, &error) == status &&
                      strstr(error.message, message_part),
                  "got \"%s\", expected \"%s\"", error.message, message_part);
    ck_assert_int_eq(error.status, status);
    ck_assert_ptr_null(scene);
}

#include "limits/excess.h"

#include <inttypes.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "io/gltf_fixture.h"
#include "limits/samples.h"

/* ' stands for ", @ for the number, and ^ for the number after it. */
static void put(FILE *file, const char *pattern, uint64_t number)
{
    for (; *pattern; pattern++) {
        if (*pattern == '@' || *pattern == '^')
            fprintf(file, "%" PRIu64, number + (*pattern == '^'));
        else
            fputc(*pattern == '\'' ? '"' : *pattern, file);
    }
}

static void repeat(FILE *file, const char *pattern, uint64_t first, uint64_t end)
{
    for (uint64_t i = first; i < end; i++)
        put(file, pattern, i);
}

#define GLTF "{'asset':{'version':'2.0'},"
#define POINTS(members)                                                                            \
    "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0}}]}],"                          \
    "'accessors':[{'componentType':5126,'type':'VEC3'," members "}],"
#define SHOWN "'nodes':[{'name':'A','mesh':0}]}"
#define VIEW_OF(members) "'bufferViews':[{'buffer':0}],'buffers':[{" members "}],"
#define TWELVE_BYTES "'uri':'data:,abcdabcdabcd'"

void write_large_file(FILE *file, uint64_t count)
{
    put(file, GLTF, 0);
    REQUIRE(ftruncate(fileno(file), (off_t)count) == 0, "cannot make a large file");
}

void write_large_side_file(FILE *file, uint64_t count)
{
    put(file,
        GLTF POINTS("'bufferView':0,'count':1") VIEW_OF("'byteLength':@,'uri':'" SIDE_PATH "'")
            SHOWN,
        count);
    REQUIRE(truncate(SIDE_PATH, (off_t)count) == 0, "cannot make a large side file");
}

static void write_zlib(FILE *file, uint64_t stated_points, const void *stream, size_t size)
{
    enum { RECORD_COUNT = 3, EMPTY_STREAM_SIZE = 11, END_MARK_SIZE = 13 };
    binary_file made;
    binary_begin(&made, 7400, false);
    binary_open(&made, "Objects", "");
    binary_open(&made, "Model", "LSS", 1, "A|Model", "Mesh");
    binary_open(&made, "Vertices", "z", 0, NULL);
    buffer head = {made.bytes, made.size - EMPTY_STREAM_SIZE, sizeof made.bytes, false, false};
    store_integer(&head, head.size - 12, 3 * stated_points, 4);
    store_integer(&head, head.size - 4, size, 4);
    store_integer(&head, made.open[RECORD_COUNT - 1] + 8, 13 + size, 4);
    for (size_t i = 0; i < RECORD_COUNT; i++)
        store_integer(&head, made.open[i], head.size + size + (RECORD_COUNT - i) * END_MARK_SIZE,
                      4);
    fwrite(head.data, 1, head.size, file);
    if (stream)
        fwrite(stream, 1, size, file);
    fflush(file);
    const size_t whole = head.size + size + (size_t)(RECORD_COUNT + 1) * END_MARK_SIZE;
    REQUIRE(ftruncate(fileno(file), (off_t)whole) == 0, "cannot end the file");
}

static void write_zlib_zeros(FILE *file, uint64_t stated_points, uint64_t stored_points)
{
    const size_t size = stored_points * sizeof(swv_vec3_d), room = 256 + size / 100;
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(3);
    char *zeros = calloc(size, 1), *stream = malloc(room);
    const size_t packed = libdeflate_zlib_compress(compressor, zeros, size, stream, room);
    REQUIRE(packed > 0, "cannot compress");
    write_zlib(file, stated_points, stream, packed);
    libdeflate_free_compressor(compressor);
    free(zeros);
    free(stream);
}

void write_zlib_bomb(FILE *file, uint64_t count)
{
    write_zlib_zeros(file, count, count);
}

void write_understated_zlib(FILE *file, uint64_t count)
{
    write_zlib_zeros(file, count, 1000 * count);
}

void write_unchecked_zlib(FILE *file, uint64_t count)
{
    write_zlib(file, count, NULL, count * sizeof(swv_vec3_d) / 1000);
}

void write_overstated_zlib(FILE *file, uint64_t count)
{
    write_zlib_zeros(file, count, 1);
}

void write_false_fbx_array(FILE *file, uint64_t count)
{
    put(file, HEADER "Objects: { Model: 1, 'Model::A', 'Mesh' { Vertices: *@ { a: 0 } } }", count);
}

void write_false_key_count(FILE *file, uint64_t count)
{
    put(file,
        "FBXHeaderExtension: { FBXVersion: 6100 } Objects: { Model: 'Model::A', 'Null' {} }\n"
        "Takes: { Take: 'T' { Model: 'Model::A' { Channel: 'Transform' { Channel: 'T' {\n"
        "Channel: 'X' { KeyCount: @ Key: 0,0,L } } } } } }",
        count);
}

void write_false_accessor(FILE *file, uint64_t count)
{
    put(file,
        GLTF POINTS("'bufferView':0,'count':@") VIEW_OF("'byteLength':12," TWELVE_BYTES) SHOWN,
        count);
}

void write_false_sparse_count(FILE *file, uint64_t count)
{
    put(file,
        GLTF POINTS("'count':@,'sparse':{'count':@,'values':{'bufferView':0},"
                    "'indices':{'bufferView':0,'componentType':5121}}")
            VIEW_OF("'byteLength':12," TWELVE_BYTES) SHOWN,
        count);
}

void write_false_buffer(FILE *file, uint64_t count)
{
    put(file, GLTF POINTS("'bufferView':0,'count':1") VIEW_OF("'byteLength':@," TWELVE_BYTES) SHOWN,
        count);
}

void write_accessor_of_zeros(FILE *file, uint64_t count)
{
    put(file, GLTF POINTS("'count':@") SHOWN, count);
}

void write_nested_text(FILE *file, uint64_t count)
{
    put(file, ONE_NODE(""), 0);
    repeat(file, "A:{", 0, count);
    repeat(file, "}", 0, count);
}

/* Every record ends where the file does, but for the mark that ends the top level. */
void write_nested_binary(FILE *file, uint64_t count)
{
    enum { RECORD_SIZE = 14 };
    binary_file made;
    binary_begin(&made, 7400, false);
    fwrite(made.bytes, 1, made.size, file);
    uint8_t bytes[RECORD_SIZE] = {[12] = 1, [13] = 'A'};
    store_integer(&(buffer){.data = bytes, .capacity = 4}, 0, made.size + count * RECORD_SIZE, 4);
    for (uint64_t i = 0; i < count; i++)
        fwrite(bytes, 1, RECORD_SIZE, file);
    fwrite((const uint8_t[RECORD_SIZE]){0}, 1, RECORD_SIZE - 1, file);
}

void write_nested_json(FILE *file, uint64_t count)
{
    put(file, GLTF "'nodes':[{'name':'A'}],'extras':", 0);
    repeat(file, "[", 1, count);
    repeat(file, "]", 1, count);
    put(file, "}", 0);
}

static void write_fbx_links(FILE *file, uint64_t count, const char *last_link)
{
    put(file, HEADER "Objects: {\n", 0);
    repeat(file, "Model: ^, 'Model::A', 'Null' {}\n", 0, count);
    put(file, "} Connections: {\n", 0);
    repeat(file, "C: 'OO',^,@\n", 1, count);
    put(file, last_link, count);
}

void write_fbx_chain(FILE *file, uint64_t count)
{
    write_fbx_links(file, count, "}");
}

void write_fbx_ring(FILE *file, uint64_t count)
{
    write_fbx_links(file, count, "C: 'OO',1,@ }");
}

static void write_gltf_links(FILE *file, uint64_t count, const char *last_node)
{
    put(file, GLTF "'nodes':[", 0);
    repeat(file, "{'children':[@]},", 1, count);
    put(file, last_node, 0);
}

void write_gltf_chain(FILE *file, uint64_t count)
{
    write_gltf_links(file, count, "{'name':'A'}]}");
}

void write_gltf_ring(FILE *file, uint64_t count)
{
    write_gltf_links(file, count, "{'children':[0]}]}");
}

/* The ids of level n are n1 and n2. */
void write_fbx_lattice(FILE *file, uint64_t count)
{
    put(file, HEADER "Objects: { Model: 5, 'Model::A', 'Mesh' { Vertices: 0,0,0 }\n", 0);
    repeat(file, "Model: ^1, 'Model::L', 'Null' {} Model: ^2, 'Model::R', 'Null' {}\n", 0, count);
    put(file, "} Connections: { C: 'OO',5,@1 C: 'OO',5,@2\n", count);
    repeat(file, "C: 'OO',^1,@1 C: 'OO',^1,@2 C: 'OO',^2,@1 C: 'OO',^2,@2\n", 1, count);
    put(file, "}", 0);
}

void write_gltf_lattice(FILE *file, uint64_t count)
{
    put(file, GLTF POINTS("'count':1") "'nodes':[", 0);
    for (uint64_t level = 1; level < count; level++)
        put(file, "{'children':[@,^]},{'children':[@,^]},", 2 * level);
    put(file, "{'mesh':0},{'mesh':0}]}", 0);
}

void write_fbx_forest(FILE *file, uint64_t count)
{
    put(file, HEADER "Objects: { Geometry: 1, 'Geometry::G', 'Mesh' { Vertices: 0,0,0", 0);
    repeat(file, ",@,0,0", 1, count);
    put(file, "}\n", 0);
    repeat(file, "Model: ^, 'Model::A', 'Mesh' {}\n", 1, count + 1);
    put(file, "} Connections: {\n", 0);
    repeat(file, "C: 'OO',1,^\n", 1, count + 1);
    put(file, "}", 0);
}

void write_gltf_forest(FILE *file, uint64_t count)
{
    put(file, GLTF POINTS("'count':@") "'nodes':[", count);
    repeat(file,
           "{'mesh':0,'extensions':{'KHR_physics_rigid_bodies':{'collider':{'geometry':"
           "{'mesh':0,'convexHull':true}}}}},",
           1, count);
    put(file, "{'name':'A','mesh':0}]}", 0);
}

void write_morph_crowd(FILE *file, uint64_t count)
{
    put(file, GLTF "'meshes':[{'primitives':[{'targets':[{}", 0);
    repeat(file, ",{}", 1, count);
    put(file, "]}]}],'nodes':[{'mesh':0}", 0);
    repeat(file, ",{'mesh':0}", 1, count);
    put(file, "]}", 0);
}

void write_scaled_crowd(FILE *file, uint64_t count)
{
    put(file,
        GLTF "'accessors':[{'componentType':5126,'type':'VEC3','count':1}],"
             "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0}}],'extras':[{}",
        0);
    repeat(file, ",{}", 1, count);
    put(file, "]}],'nodes':[{'mesh':0}", 0);
    repeat(file, ",{'mesh':0,'scale':[^,^,^]}", 1, count);
    put(file, "]}", 0);
}

void write_swelling_json(FILE *file, uint64_t count)
{
    enum { RUN = 1000 };
    char run[3 * RUN];
    for (size_t i = 0; i < sizeof run; i++)
        run[i] = "{},"[i % 3];
    put(file, GLTF "'extras':[", 0);
    for (uint64_t i = 0; i < count; i += RUN)
        fwrite(run, 1, sizeof run, file);
    put(file, "0]}", 0);
}

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define HAS_SHADOW_MEMORY
#endif
#endif

bool cap_address_space(void)
{
#if defined(__SANITIZE_ADDRESS__) || defined(HAS_SHADOW_MEMORY)
    return false;
#else
    const rlim_t cap = (rlim_t)2 << 30;
    struct rlimit limit;
    REQUIRE(getrlimit(RLIMIT_AS, &limit) == 0, "cannot read the cap");
    limit.rlim_cur = limit.rlim_cur < cap ? limit.rlim_cur : cap;
    REQUIRE(setrlimit(RLIMIT_AS, &limit) == 0, "cannot set the cap");
    return true;
#endif
}

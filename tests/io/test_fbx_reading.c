/* Files that must be read, however they were written or saved. */
#include <string.h>

#include "fixture.h"

TEST_LOOP(binary_rig_reads_in_every_version_and_byte_order, 0, 8)
{
    static const uint32_t versions[] = {6100, 7400, 7500, 7700};
    binary_file file;
    rig_binary(&file, versions[_i / 2], _i % 2);
    swv_scene *scene = load_bytes(file.bytes, file.size);
    ck_assert_int_eq(swv_scene_format(scene), SWV_FORMAT_FBX_BINARY);
    ck_assert_uint_eq(swv_scene_format_version(scene), versions[_i / 2]);
    check_rig(scene);
}

TEST(a_childless_record_may_give_zero_as_its_end)
{
    binary_file file;
    rig_binary(&file, 7400, false);
    size_t link = file.size - 4;
    while (memcmp(file.bytes + link, "\1CS", 3) != 0)
        link--;
    memset(file.bytes + link - 12, 0, 4);
    /* Without an end it has no closing record either: Connections ends 13 bytes sooner. */
    const size_t section = link - 12 - strlen("Connections") - 13;
    const size_t end = file.bytes[section] + 256U * file.bytes[section + 1] - 13;
    file.bytes[section] = (unsigned char)end;
    file.bytes[section + 1] = (unsigned char)(end >> 8);
    check_rig(load_bytes(file.bytes, file.size));
}

TEST(utf16_names_become_utf8)
{
    static const uint16_t text[] = u"\ufeff; FBX 7.4.0\n"
                                   u"Objects: { Model: 1, \"Model::\u00df\u9aa8\U0001f9b4\" }";
    swv_scene *scene = load_bytes(text, sizeof text);
    ck_assert_str_eq(swv_scene_node_name(scene, 0), "\xc3\x9f\xe9\xaa\xa8\xf0\x9f\xa6\xb4");
    swv_scene_free(scene);
}

TEST_LOOP(text_rig_reads_however_it_was_saved, 0, 8)
{
    static const struct {
        const char *mark, *line_end;
        size_t unit_size, low_byte;
    } forms[] = {{"", "\n", 1, 0},         {"", "\r\n", 1, 0},
                 {"", "\r", 1, 0},         {"\xef\xbb\xbf", "\n", 1, 0},
                 {"\xff\xfe", "\n", 2, 0}, {"\xfe\xff", "\r\n", 2, 1},
                 {"", "\n", 2, 0},         {"\n \n", " \t\n\n", 1, 0}};
    char bytes[4096] = {0};
    size_t size = strlen(forms[_i].mark);
    memcpy(bytes, forms[_i].mark, size);
    for (const char *c = rig_text; *c; c++) {
        const char plain[] = {*c, '\0'};
        for (const char *s = *c == '\n' ? forms[_i].line_end : plain; *s; s++) {
            bytes[size + forms[_i].low_byte] = *s;
            size += forms[_i].unit_size;
        }
    }
    check_rig(load_bytes(bytes, size));
}

TEST(odd_syntax_and_unused_non_finite_values_are_read)
{
    swv_scene *scene = load_text(ONE_NODE(
        P("Far", "1.#INF,-nan(ind),-1.#IND") "\"Quoted name\" : , \"a;{\"\n Empty:\n"
                                             "Key: 1,\n2,L\n,3,\n" P("Lcl Scaling", "9,9,9")
                                                 P("Lcl Scaling", "+2.,\n.5 ; why\n, 1E1")));
    const swv_vec3_d scaling = swv_scene_node_chain(scene, 0)->scaling;
    ck_assert(scaling.x == 2 && scaling.y == 0.5 && scaling.z == 10);
    swv_scene_free(scene);
}

TEST(values_run_from_the_colon_to_the_next_name)
{
    swv_scene *scene = load_text(ONE_NODE("\"P\" ; not: this\n : \"Lcl Scaling\",\"\",\"\",2,3,4,\n"
                                          "5 : 6"));
    const swv_vec3_d scaling = swv_scene_node_chain(scene, 0)->scaling;
    ck_assert(scaling.x == 2 && scaling.y == 3 && scaling.z == 4);
    swv_scene_free(scene);
}

TEST(names_keep_their_bytes_and_decode_entities)
{
    swv_scene *scene =
        load_text(HEADER "Objects: { Model: 1, \"Model::a::&quot;&amp;&lf;\xff\", \"\" {} }");
    ck_assert_str_eq(swv_scene_node_name(scene, 0), "a::\"&amp;\n\xff");
    swv_scene_free(scene);
}

TEST(the_template_fills_in_and_can_switch_rotation_terms_off)
{
    // clang-format off
    swv_scene *scene = load_text(HEADER
        "Definitions: { ObjectType: \"Model\" { PropertyTemplate: \"FbxNode\" { Properties70: {\n"
        P("RotationActive", "0") P("InheritType", "0") P("PreRotation", "1,2,3")
        P("RotationOrder", "4") "} } } }\n"
        "Objects: { Model: 1, \"Model::Off\", \"\" {}\n"
        "Model: 2, \"Model::On\", \"\" { Properties70: {\n"
        P("RotationActive", "1") P("InheritType", "2") "} } }\nConnections: {}");
    // clang-format on
    const swv_pivot_chain_d *off = swv_scene_node_chain(scene, 0);
    const swv_pivot_chain_d *on = swv_scene_node_chain(scene, 1);
    ck_assert(off->pre_rotation_deg.z == 0 && off->order == SWV_EXTRINSIC_XYZ);
    ck_assert(on->pre_rotation_deg.z == 3 && on->order == SWV_EXTRINSIC_ZXY);
    ck_assert_int_eq(swv_scene_node_inherit_mode(scene, 0), SWV_INHERIT_CHILD_AXES);
    ck_assert_int_eq(swv_scene_node_inherit_mode(scene, 1), SWV_INHERIT_COMPENSATE);
    swv_scene_free(scene);
}

TEST(an_empty_scene_has_the_default_frame)
{
    swv_scene *scene = load_text(HEADER "Objects: {}");
    const swv_frame frame = swv_scene_frame(scene);
    ck_assert_uint_eq(swv_scene_node_count(scene), 0);
    ck_assert(frame.right == SWV_AXIS_POS_X && frame.up == SWV_AXIS_POS_Y);
    ck_assert(frame.front == SWV_AXIS_POS_Z && frame.unit_meters == 0.01);
    swv_scene_free(scene);
}

#define THREE_MODELS(third_id)                                                                     \
    HEADER "Objects: { Model: 1, \"Model::A\" Model: 2, \"Model::B\"\n"                            \
           "Model: " third_id ", \"Model::C\" }\n"
#define SETTINGS(properties) HEADER "GlobalSettings: { Properties70: {" properties "} } Objects: {}"

static const struct {
    const char *text, *warning;
} oddities[] = {
    {THREE_MODELS("1") "Connections: {}", "line 3: Model \"C\" has the id of an earlier object"},
    {THREE_MODELS("3") "Connections: { C: \"OO\",3,2 C: \"OO\",3,1 }",
     "line 4: node \"C\" has several parents; \"B\" is used"},
    {THREE_MODELS("3"), "no Connections section"},
    {SETTINGS(P("UpAxis", "0")), "not three different signed axes"},
    {SETTINGS(P("UnitScaleFactor", "0")), "UnitScaleFactor is not a length"},
    {"Objects: { Model: \"Model::A\", \"Null\" {} }", "read as 6100"},
};

TEST_LOOP(oddities_give_one_warning, 0, COUNT_OF(oddities))
{
    swv_scene *scene = load_text(oddities[_i].text);
    ck_assert_uint_eq(swv_scene_warning_count(scene), 1);
    ck_assert_msg(strstr(swv_scene_warning_at(scene, 0), oddities[_i].warning), "%s",
                  swv_scene_warning_at(scene, 0));
    swv_scene_free(scene);
}

TEST(a_missing_object_is_not_taken_for_a_parent)
{
    swv_scene *scene =
        load_text(THREE_MODELS("3") "Connections: { C: \"OO\",3,77 C: \"OO\",3,2 C: \"OO\",3,78 }");
    ck_assert_int_eq(swv_scene_node_parent(scene, 2), 1);
    ck_assert_uint_eq(swv_scene_warning_count(scene), 1);
    ck_assert_ptr_nonnull(strstr(swv_scene_warning_at(scene, 0), "names a missing object"));
    swv_scene_free(scene);
}

TEST(several_parents_and_a_missing_one_give_a_warning_each)
{
    swv_scene *scene =
        load_text(THREE_MODELS("3") "Connections: { C: \"OO\",3,2 C: \"OO\",3,1 C: \"OO\",3,77 }");
    ck_assert_uint_eq(swv_scene_warning_count(scene), 2);
    ck_assert_ptr_nonnull(strstr(swv_scene_warning_at(scene, 0), "names a missing object"));
    ck_assert_ptr_nonnull(strstr(swv_scene_warning_at(scene, 1),
                                 "line 4: node \"C\" has several parents; \"B\" is used"));
    swv_scene_free(scene);
}

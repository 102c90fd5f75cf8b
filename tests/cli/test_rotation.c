#include "cli/numbers.h"
#include "cli/run.h"

enum { MAX_WORDS = 12 };

/* 10, 20 and 30 degrees about the fixed x, y and z. */
#define Q0 "[0.0381345765, 0.189307857, 0.239298338, 0.951548525]"
#define MOVING_XYZ "[0.127679441, 0.144878125, 0.268535823, 0.943714364]"
#define MOVING_YXZ "[0.127679441, 0.144878125, 0.239298338, 0.951548525]"
#define QUARTER_ABOUT_Z "[0, 0, 0.70710678119, 0.70710678119]"

static const json_t *member(const json_t *root, const char *object, const char *key)
{
    return json_object_get(json_object_get(root, object), key);
}

#define ROTATION "rotation", "--json"

static const struct {
    const char *arguments[MAX_WORDS];
    const char *quat;
    const char *warning;
} readings[] = {
    {{ROTATION, "quat", "Quaternion((1.0, 0.0, 0.0, 0.0))"}, "[0, 0, 0, 1]", NULL},
    {{ROTATION, "mathutils.Quaternion((0.8, 0.6, 0, 0))"}, "[0.6, 0, 0, 0.8]", NULL},
    {{ROTATION, "Quaternion((0.0, 0.0, 1.0), 1.57079632679)"}, QUARTER_ABOUT_Z, NULL},
    {{ROTATION, "RelativeRotation=(Pitch=-20,Yaw=30,Roll=-10)"}, Q0, NULL},
    {{ROTATION, "Quaternion(0.6f, 0, 0, 0.8f)"}, "[0.6, 0, 0, 0.8]", NULL},
    {{ROTATION, "euler", "Euler((0.174532925199, 0.349065850399, 0.523598775598), 'XYZ')"},
     Q0,
     NULL},
    {{ROTATION, "Euler((0, 0, 1.57079632679))", "--order", "blender"}, QUARTER_ABOUT_Z, NULL},
    {{ROTATION, "<Euler (x=0.174532925199, y=0.349065850399, z=0.523598775598), order='ZYX'>"},
     MOVING_XYZ,
     NULL},
    {{ROTATION, "new THREE.Euler(0.174532925199, 0.349065850399, 0.523598775598)"},
     MOVING_XYZ,
     NULL},
    {{ROTATION, "<Matrix 3x3 (0.0000, -1.0000, 0.0000)\n (1.0000, 0, 0)\n (0, 0, 1)>"},
     QUARTER_ABOUT_Z,
     NULL},
    {{ROTATION, "quat", "array([0.6, 0. , 0. , 0.8], dtype=float32)"}, "[0.6, 0, 0, 0.8]", NULL},
    {{ROTATION, "  m_LocalRotation: {x: 0.6, y: -0, z: 0, w: 0.8}"}, "[0.6, 0, 0, 0.8]", NULL},
    {{ROTATION, "m_LocalEulerAnglesHint: {x: 10, y: 20, z: 30}"}, MOVING_YXZ, NULL},
    {{ROTATION, "Quaternion.Euler(10f, 20f, 30f)"}, MOVING_YXZ, NULL},
    {{ROTATION, "\"rotation\": [0.6, 0, 0, 0.8],"}, "[0.6, 0, 0, 0.8]", NULL},
    {{ROTATION, "\"matrix\": [0,1,0,0, -1,0,0,0, 0,0,1,0, 0,0,0,1]"}, QUARTER_ABOUT_Z, NULL},
    {{ROTATION, "axis-angle", "0", "0", "1", "90deg"}, QUARTER_ABOUT_Z, NULL},
    {{ROTATION, "axis-angle", "0 0 1 1.57079632679 rad"}, QUARTER_ABOUT_Z, NULL},
    {{ROTATION, "(Pitch=-20.000000,Yaw=30.000000,Roll=-10.000000)"}, Q0, NULL},
    {{ROTATION, "euler", "P=-20", "Y=30", "R=-10"}, Q0, NULL},
    {{ROTATION, "matrix", "0 -1 0 5; 1 0 0 6; 0 0 1 7"}, QUARTER_ABOUT_Z, "translation (5, 6, 7)"},
    {{ROTATION, "matrix", "0 1 0; -1 0 0; 0 0 1; 5 6 7", "--column-major"},
     QUARTER_ABOUT_Z,
     "translation (5, 6, 7)"},
    {{ROTATION, "quat-wxyz", "Quaternion((1.0, 0.0, 0.0, 0.0))"}, "[0, 0, 0, 1]", NULL},
    {{ROTATION, "euler", "10", "20", "30", "--order", "fbx-xyz"}, Q0, NULL},
    {{ROTATION, "Euler", "10\xc2\xb0,20\xc2\xb0,30\xc2\xb0", "--order=THREE-XYZ", "--degrees"},
     "[0.127679441, 0.144878125, 0.268535823, 0.943714364]",
     NULL},
    {{ROTATION, "euler", "{Z:", "30", "X:10", "Y=20}", "--order", "babylon"},
     "[0.127679441, 0.144878125, 0.239298338, 0.951548525]",
     NULL},
    {{ROTATION, "euler", "Vector3(0f, 0f, 1.57079632679f)", "--order=unity", "--radians"},
     QUARTER_ABOUT_Z,
     NULL},
    {{ROTATION, "quat", Q0}, Q0, NULL},
    {{ROTATION, "quat", u8"\ufeff\u2013.6\u00a00\u202f0\t8E-001\r\n"}, "[-0.6, 0, 0, 0.8]", NULL},
    {{ROTATION, "quat", "\"0.6\",\"0\",'0',`0.8`"}, "[0.6, 0, 0, 0.8]", NULL},
    {{ROTATION, "rotvec", "[np.float64(0.0), np.float64(0.0), np.float64(90.0)]"},
     QUARTER_ABOUT_Z,
     NULL},
    {{ROTATION, "quat", "-.6,0,0,8e-1"}, "[-0.6, 0, 0, 0.8]", NULL},
    {{ROTATION, "quat", "\xe2\x88\x92.6 0 0 +0.8"}, "[-0.6, 0, 0, 0.8]", NULL},
    {{ROTATION, "quat", "<Quaternion (w=0.8, x=0.6, y=0, z=-0.0)>"}, "[0.6, 0, 0, 0.8]", NULL},
    {{ROTATION, "quat-wxyz", "{\"x\": 0.6, \"y\": 0, \"z\": 0, \"w\": 0.8}"},
     "[0.6, 0, 0, 0.8]",
     NULL},
    {{ROTATION, "quat-wxyz", "0.8", "0.6", "0", "0"}, "[0.6, 0, 0, 0.8]", NULL},
    {{ROTATION, "quat", "3 0 0 4"}, "[0.6, 0, 0, 0.8]", "length 5, not 1"},
    {{ROTATION, "axis-angle", "(0, 0, -1)", "-90"}, QUARTER_ABOUT_Z, NULL},
    {{ROTATION, "axis-angle", "0 0 2 90"}, QUARTER_ABOUT_Z, "length 2, not 1"},
    {{ROTATION, "rotvec", "0 0 90"}, QUARTER_ABOUT_Z, NULL},
    {{ROTATION, "rotvec", "0 0 0", "--radians"}, "[0, 0, 0, 1]", NULL},
    {{ROTATION, "matrix", "array([[0., -1., 0.],\n [1., 0., 0.],\n [0., 0., 1.]])"},
     QUARTER_ABOUT_Z,
     NULL},
    {{ROTATION, "matrix", "0 1 0 0 -1 0 0 0 0 0 1 0 5 6 7 1", "--column-major"},
     QUARTER_ABOUT_Z,
     "translation (5, 6, 7)"},
    {{ROTATION, "matrix", "0 -3 0; 2 0 0; 0 0 4"}, QUARTER_ABOUT_Z, "scale (2, 3, 4)"},
    {{ROTATION, "matrix", "1 .001 0; .001 1 0; 0 0 1"}, "[0, 0, 0, 1]", "shear"},
    {{ROTATION, "quat", Q0, "--from", "+x,+z,-y", "--to", "gltf"},
     "[0.0381345765, 0.239298338, -0.189307857, 0.951548525]",
     NULL},
    {{ROTATION, "quat", Q0, "--from", "gltf", "--axes", "-x,+y,+z"},
     "[0.0381345765, -0.189307857, -0.239298338, 0.951548525]",
     NULL},
};

TEST_LOOP(rotation_reads_each_notation, 0, COUNT_OF(readings))
{
    const json_t *root = run_json(readings[_i].arguments, NULL);
    expect_numbers(json_object_get(root, "quat"), readings[_i].quat);
    const json_t *warnings = json_object_get(root, "warnings");
    ck_assert_uint_eq(json_array_size(warnings), readings[_i].warning != NULL);
    if (readings[_i].warning)
        expect_contains(json_string_value(json_array_get(warnings, 0)), readings[_i].warning);
}

TEST(rotation_writes_each_notation)
{
    const json_t *root = run_json(ARGS(ROTATION, "quat", ".5 .5 .5 .5", "--to-order=all"), NULL);
    ck_assert_str_eq(text_at(json_object_get(root, "euler"), "order"), "extrinsic-xyz");
    expect_numbers(member(root, "euler", "degrees"), "[90, 0, 90]");
    expect_numbers(member(root, "euler", "radians"), "[1.570796327, 0, 1.570796327]");
    ck_assert(json_is_false(member(root, "euler", "gimbal_lock")));
    expect_numbers(member(root, "axis_angle", "axis"), "[0.577350269, 0.577350269, 0.577350269]");
    ck_assert_double_eq_tol(json_number_value(member(root, "axis_angle", "degrees")), 120, 1e-12);
    expect_numbers(member(root, "rotation_vector", "radians"),
                   "[1.209199576, 1.209199576, 1.209199576]");
    expect_numbers(json_object_get(root, "mat3"), "[0,1,0, 0,0,1, 1,0,0]");
    expect_numbers(json_object_get(root, "mat4"), "[0,1,0,0, 0,0,1,0, 1,0,0,0, 0,0,0,1]");
    ck_assert_uint_eq(json_array_size(json_object_get(root, "all_orders")), 24);
    ck_assert_str_eq(text_at(json_object_get(root, "axes"), "up"), "+y");
}

TEST(rotation_changes_the_order)
{
    const json_t *root = run_json(
        ARGS(ROTATION, "euler", "10 20 30", "--order=fbx", "--to-order=intrinsic-zyx"), NULL);
    ck_assert_str_eq(text_at(json_object_get(root, "euler"), "order"), "intrinsic-zyx");
    expect_numbers(member(root, "euler", "degrees"), "[10, 20, 30]");
}

TEST(rotation_notes_gimbal_lock)
{
    const json_t *root = run_json(ARGS(ROTATION, "euler", "10 90 30", "--order=fbx"), NULL);
    expect_numbers(member(root, "euler", "degrees"), "[-20, 90, 0]");
    ck_assert(json_is_true(member(root, "euler", "gimbal_lock")));
    expect_contains(run_text(ARGS("rotation", "euler", "10 -90 30", "--order=fbx"), NULL),
                    "gimbal lock:");
    expect_contains(run_text(ARGS("rotation", "euler", "89.99 1 2", "--order=unity"), NULL),
                    "near gimbal lock");
}

TEST(rotation_warns_people_on_standard_error)
{
    const run_result result = run_swivel(ARGS("rotation", "quat", "0 0 0 2"), NULL);
    ck_assert_int_eq(result.status, 0);
    expect_contains(result.err, "warning: the quaternion has length 2");
    expect_contains(result.out, "Read as a quaternion with w last.");
}

static const struct {
    const char *arguments[MAX_WORDS];
    const char *message;
} mistakes[] = {
    {{ROTATION, "quat", "0; 0,6; 0; 0,8"}, "not 6; a comma separates numbers"},
    {{"rotation"}, "rotation needs NOTATION NUMBERS"},
    {{"rotation", "0", "0", "0", "1"}, "start with quat"},
    {{"rotation", "eular", "1 2 3"}, "did you mean euler?"},
    {{"rotation", "euler", "1 2 3"}, "need --order"},
    {{"rotation", "euler", "1 2 3", "--order", "xyz"}, "extrinsic-xyz for turns about the fixed"},
    {{"rotation", "rotvec", "1 2 3", "--to-order", "zyx"}, "or intrinsic-zyx"},
    {{"rotation", "euler", "1 2 3", "--order", "xxy"}, "unknown order \"xxy\""},
    {{"rotation", "quat"}, "quat takes 4 numbers (x y z w), not 0"},
    {{"rotation", "matrix", Q0, Q0, Q0, Q0, Q0}, "9, 12 or 16 numbers, not 20"},
    {{"rotation", "rotvec", "1deg 1rad 0"}, "both degrees and radians"},
    {{"rotation", "Euler((1, 2, 3), 'XYZ')", "--order", "unity"}, "an order of its own"},
    {{"rotation", "euler", "Euler(1, 2, 3, 'XYZ')"}, "give --order"},
    {{"rotation", "quat", "0 0 0 0"}, "zero quaternion"},
    {{"rotation", "quat", "0 0 nan 1"}, "\"nan\" is not a finite number"},
    {{"rotation", "quat", "0 0 1e999 1"}, "not a finite number"},
    {{"rotation", "quat", "0 0 0 \xe2\x88\x92-1"}, "is not a number"},
    {{"rotation", "quat", "0 0 1-2 1"}, "\"1-2\" is not a number"},
    {{"rotation", "rotvec", "radians(90) 0 0"}, "\"radians\" is not a number"},
    {{"rotation", "quat", "x:0 y:0 x:0 w:1"}, "no number is labelled z"},
    {{"rotation", "rotvec", "90\xc2\xb0 0 0", "--radians"}, "degree sign"},
    {{"rotation", "rotvec", "1 0 0", "--radians", "--degrees"}, "not both"},
    {{"rotation", "rotvec", "1 0 0", "--column-major"}, "only for a matrix"},
    {{"rotation", "axis-angle", "0 0 0 90"}, "the axis is zero"},
    {{"rotation", "matrix", "1 0 0 0 1 0 0 0 -1"}, "it mirrors"},
    {{"rotation", "matrix", "1 2 3 4 5 6 7 8 9"}, "it flattens"},
    {{"rotation", "matrix", "1 0 0 0 0 1 0 0 0 0 1 0 5 6 7 1"}, "add --column-major"},
    {{"rotation", "matrix", "1 0 0 0 0 1 0 0 0 0 1 2 0 0 -1 0"}, "projective"},
    {{"rotation", "quat", Q0, "--to", "unity"}, "both its ends"},
    {{"rotation", "quat", Q0, "--from", "x,x,z", "--to", "unity"}, "repeats the x axis"},
};

TEST_LOOP(rotation_refuses_with_the_reason, 0, COUNT_OF(mistakes))
{
    expect_error(run_swivel(mistakes[_i].arguments, NULL), mistakes[_i].message);
}

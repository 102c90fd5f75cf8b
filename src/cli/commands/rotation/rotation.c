/* swivel rotation: one rotation in every notation. */
#include <stdint.h>

#include "cli/commands/rotation/output.h"
#include "cli/options/arguments.h"
#include "cli/options/frame.h"
#include "cli/output/json.h"
#include "cli/output/report.h"
#include "math/frame/y_up.h"
#include "math/names.h"

static const cli_option option_order = {.name = "--order",
                                        .value_name = "ORDER",
                                        .help =
                                            "the Euler order: intrinsic-yxz, fbx-xyz, unity, ..."};
static const cli_option option_to_order = {
    .name = "--to-order",
    .value_name = "ORDER",
    .help = "print Euler angles in another order, or in \"all\""};
static const cli_option option_degrees = {.name = "--degrees",
                                          .help = "the angles given are degrees (the default)"};
static const cli_option option_radians = {.name = "--radians",
                                          .help = "the angles given are radians"};
static const cli_option option_column_major = {
    .name = "--column-major", .help = "the matrix is given column by column, as in glTF"};
static const cli_option option_from = {.name = "--from",
                                       .value_name = "FRAME",
                                       .help = "the frame that it is given in: a preset, or axes"};

/* Leaves `order` as it is if the option was not given. */
static bool read_order(swv_euler_order *order, const cli_arguments *arguments,
                       const cli_option *option)
{
    const char *text = cli_value(arguments, option);
    const swv_status status = text ? swv_euler_order_parse(order, text) : SWV_OK;
    if (status == SWV_ERR_AMBIGUOUS)
        cli_fail("%s: \"%s\" has two meanings; say extrinsic-%s for turns about the fixed axes "
                 "(FBX, Blender), or intrinsic-%s for the moving axes (three.js, Babylon.js)",
                 option->name, text, text, text);
    else if (status != SWV_OK)
        cli_fail("%s: unknown order \"%s\"; give one such as extrinsic-xyz, intrinsic-zxz, "
                 "fbx-zyx, babylon or unity",
                 option->name, text);
    return status == SWV_OK;
}

static bool read_reading(cli_rotation_reading *out, const cli_arguments *arguments)
{
    *out = (cli_rotation_reading){.order = CLI_NO_ORDER,
                                  .degrees = cli_given(arguments, &option_degrees),
                                  .radians = cli_given(arguments, &option_radians),
                                  .column_major = cli_given(arguments, &option_column_major)};
    if (out->radians && out->degrees) {
        cli_fail("give --degrees or --radians, not both");
        return false;
    }
    return read_order(&out->order, arguments, &option_order);
}

static bool choose_orders(cli_rotation_report *report, const cli_arguments *arguments,
                          swv_euler_order given)
{
    const char *text = cli_value(arguments, &option_to_order);
    report->order = given == CLI_NO_ORDER ? SWV_EXTRINSIC_XYZ : given;
    report->all_orders = text && name_is(text, "all");
    return report->all_orders || read_order(&report->order, arguments, &option_to_order);
}

static bool change_frame(cli_rotation_report *report, const cli_arguments *arguments)
{
    const char *from_text = cli_value(arguments, &option_from);
    swv_frame from = frame_y_up(1), to;
    if ((from_text && !cli_parse_frame(&from, option_from.name, from_text)) ||
        !cli_requested_frame(&to, arguments))
        return false;
    report->reframed =
        cli_given(arguments, &cli_option_to) || cli_given(arguments, &cli_option_axes);
    if (report->reframed != (from_text != NULL)) {
        cli_fail("a change of frame needs both its ends, as in --from blender --to unity");
        return false;
    }
    report->frame = swv_frame_or(to, from);
    swv_frame_change change;
    const swv_status status = swv_frame_change_between(&change, from, report->frame);
    if (status == SWV_OK)
        report->rotation.quat = swv_reframe_quat_d(report->rotation.quat, &change);
    else
        cli_fail("cannot change the frame: %s", swv_status_text(status));
    return status == SWV_OK;
}

static cli_exit run(const cli_arguments *arguments, swvi_sink *out)
{
    cli_rotation_reading reading;
    cli_rotation_report report;
    if (!read_reading(&reading, arguments) ||
        !cli_read_rotation(&report.rotation, arguments->operands, arguments->operand_count,
                           reading) ||
        !choose_orders(&report, arguments, report.rotation.order) ||
        !change_frame(&report, arguments))
        return CLI_ERROR;
    if (cli_given(arguments, &cli_option_json))
        cli_print_rotation_json(out, &report);
    else
        cli_print_rotation(out, &report);
    return CLI_DONE;
}

const cli_command cli_command_rotation = {
    .name = "rotation",
    .operands = "NOTATION NUMBERS",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "one rotation in every notation",
    .description =
        "Reads one rotation, and prints it in every notation:\n\n"
        "  quat X Y Z W             a quaternion; quat-wxyz takes w first\n"
        "  euler X Y Z              the angles about x, y and z, whatever their --order;\n"
        "                           with a repeated axis, those of its three letters\n"
        "  axis-angle X Y Z ANGLE   a turn about an axis\n"
        "  rotvec X Y Z             the axis times the angle\n"
        "  matrix M...              3x3, 3x4 or 4x4, row by row, for column vectors\n\n"
        "Numbers may be pasted with their commas, brackets, labels and units (90deg). What "
        "Blender,\n"
        "Unity, Unreal or a glTF file prints needs no NOTATION, and is read in its own unit and "
        "order.\n",
    .options = {&option_order, &option_to_order, &option_degrees, &option_radians,
                &option_column_major, &option_from, &cli_option_to, &cli_option_axes,
                &cli_option_json},
    .examples = {{"swivel rotation euler 10 20 30 --order fbx", "Euler angles, in degrees"},
                 {"swivel rotation quat '(0, 0.6, 0, 0.8)' --to-order all", "all 24 orders"},
                 {"swivel rotation 'Pitch=10 Yaw=20 Roll=0'", "pasted from Unreal"},
                 {"swivel rotation axis-angle 0 0 1 1.5 --radians --json", "every digit"},
                 {"swivel rotation rotvec 0 0 90 --from blender --to unity", "another frame"}},
    .run = run,
};

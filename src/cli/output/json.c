#include "cli/output/json.h"

/* Each key of the top object, and each item of its lists, gets a line. */
enum { JSON_LINE_DEPTH = 2 };

const cli_option cli_option_json = {
    .name = "--json", .help = "print one JSON object, with numbers that read back exactly"};

void cli_json_frame(swvi_json *json, swv_frame frame)
{
    swvi_json_begin_object(json, "axes");
    swvi_json_string(json, "right", swv_axis_name(frame.right));
    swvi_json_string(json, "up", swv_axis_name(frame.up));
    swvi_json_string(json, "front", swv_axis_name(frame.front));
    swvi_json_end_object(json);
    swvi_json_double(json, "unit_meters", frame.unit_meters);
}

swvi_json cli_begin_json(swvi_sink *out, swv_frame frame)
{
    swvi_json json = swvi_json_start(out, JSON_LINE_DEPTH);
    swvi_json_begin_object(&json, NULL);
    cli_json_frame(&json, frame);
    return json;
}

void cli_json_vector(swvi_json *json, const char *key, swv_vec3_d v)
{
    swvi_json_doubles(json, key, (const double[]){v.x, v.y, v.z}, 3);
}

void cli_json_quat(swvi_json *json, const char *key, swv_quat_d q)
{
    swvi_json_doubles(json, key, (const double[]){q.x, q.y, q.z, q.w}, 4);
}

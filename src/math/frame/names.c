/* Frames, axes and units to and from text. */
#include <swivel/frame.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "math/frame/axes.h"
#include "math/names.h"

#define AXES(right, up, front) SWV_AXIS_##right, SWV_AXIS_##up, SWV_AXIS_##front

/* Tools without a unit of their own count in metres. */
static const struct {
    const char *name;
    swv_frame frame;
    const char *aliases[2];
} PRESETS[] = {
    {"gltf", {AXES(POS_X, POS_Y, POS_Z), 1}, {"glb"}},
    {"fbx", {AXES(POS_X, POS_Y, POS_Z), 0.01}, {NULL}},
    {"maya", {AXES(POS_X, POS_Y, POS_Z), 0.01}, {NULL}},
    {"3dsmax", {AXES(POS_X, POS_Z, NEG_Y), 0.0254}, {"max", "3ds-max"}},
    {"blender", {AXES(POS_X, POS_Z, NEG_Y), 1}, {NULL}},
    {"unity", {AXES(NEG_X, POS_Y, POS_Z), 1}, {NULL}},
    {"unreal", {AXES(POS_X, POS_Z, POS_Y), 0.01}, {"unreal-mesh"}},
    {"unreal-actor", {AXES(NEG_Y, POS_Z, POS_X), 0.01}, {NULL}},
    {"godot", {AXES(POS_X, POS_Y, POS_Z), 1}, {NULL}},
    {"rebel", {AXES(POS_X, POS_Y, POS_Z), 1}, {"rebel-engine"}},
    {"babylon", {AXES(NEG_X, POS_Y, POS_Z), 1}, {"babylonjs", "babylon.js"}},
    {"threejs", {AXES(POS_X, POS_Y, POS_Z), 1}, {"three", "three.js"}},
    {"opengl", {AXES(POS_X, POS_Y, POS_Z), 1}, {NULL}},
    {"directx", {AXES(POS_X, POS_Y, NEG_Z), 1}, {NULL}},
    {"ros", {AXES(POS_Y, POS_Z, POS_X), 1}, {NULL}},
    {"usd", {AXES(POS_X, POS_Y, POS_Z), 0.01}, {"usd-y-up"}},
    {"usd-z-up", {AXES(POS_X, POS_Z, NEG_Y), 0.01}, {NULL}},
};
enum { PRESET_COUNT = sizeof PRESETS / sizeof *PRESETS };

enum { MAX_SPELLINGS = 5 };
static const struct {
    double meters;
    const char *names[MAX_SPELLINGS];
} UNITS[] = {
    {1, {"m", "meter", "meters", "metre", "metres"}},
    {0.01, {"cm", "centimeter", "centimeters", "centimetre", "centimetres"}},
    {0.001, {"mm", "millimeter", "millimeters", "millimetre", "millimetres"}},
    {1000, {"km", "kilometer", "kilometers", "kilometre", "kilometres"}},
    {0.0254, {"in", "inch", "inches"}},
    {0.3048, {"ft", "foot", "feet"}},
    {0.9144, {"yd", "yard", "yards"}},
};

static bool is_among(const char *text, const char *const *names, size_t capacity)
{
    for (size_t i = 0; i < capacity && names[i]; i++)
        if (name_is(text, names[i]))
            return true;
    return false;
}

const char *swv_axis_name(swv_axis axis)
{
    static const char *const NAMES[] = {"+x", "-x", "+y", "-y", "+z", "-z"};
    return axis_is_valid(axis) ? NAMES[axis] : "?";
}

const char *swv_frame_preset_name(size_t index)
{
    return index < PRESET_COUNT ? PRESETS[index].name : NULL;
}

swv_status swv_frame_preset(swv_frame *out, const char *name)
{
    if (!out || !name)
        return SWV_ERR_ARGUMENT;
    for (size_t i = 0; i < PRESET_COUNT; i++) {
        if (name_is(name, PRESETS[i].name) || is_among(name, PRESETS[i].aliases, 2)) {
            *out = PRESETS[i].frame;
            return SWV_OK;
        }
    }
    return SWV_ERR_NOT_FOUND;
}

static int take_sign(const char **text)
{
    const char first = **text;
    *text += first == '-' || first == '+';
    return first == '-' ? -1 : 1;
}

static bool take_axis(swv_axis *out, const char **text, char terminator)
{
    const char *at = *text + strspn(*text, " ");
    const int sign = take_sign(&at);
    const int index = name_fold(*at) - 'x';
    if (index < 0 || index > 2)
        return false;
    at += 1 + strspn(at + 1, " ");
    *out = axis_from(index, sign);
    *text = at + 1;
    return *at == terminator;
}

swv_status swv_frame_parse_axes(swv_frame *frame, const char *text)
{
    if (!frame || !text)
        return SWV_ERR_ARGUMENT;
    swv_axis right, up, front;
    if (!take_axis(&right, &text, ',') || !take_axis(&up, &text, ',') ||
        !take_axis(&front, &text, '\0'))
        return SWV_ERR_FORMAT;
    if (axes_determinant(right, up, front) == 0)
        return SWV_ERR_DEGENERATE;
    frame->right = right;
    frame->up = up;
    frame->front = front;
    return SWV_OK;
}

static const char DIGITS[] = "0123456789";

/* What follows a number's digits: nothing, or "e-3". */
static bool parse_exponent(int *out, const char *text)
{
    const int far_beyond_double = 10000;
    *out = 0;
    if (name_fold(*text) != 'e')
        return *text == '\0';
    text++;
    const int sign = take_sign(&text);
    const size_t length = strspn(text, DIGITS);
    for (size_t i = 0; i < length && abs(*out) < far_beyond_double; i++)
        *out = *out * 10 + sign * (text[i] - '0');
    return length > 0 && text[length] == '\0';
}

/* strtod is given the number with its point moved into the exponent, where no locale has a say. */
static bool parse_number(double *out, const char *text)
{
    enum { MAX_DIGITS = 400 };
    const int sign = take_sign(&text);
    const size_t whole = strspn(text, DIGITS);
    const char *fraction = text + whole + (text[whole] == '.');
    const size_t decimals = strspn(fraction, DIGITS);
    int exponent;
    if (whole + decimals == 0 || whole + decimals > MAX_DIGITS ||
        !parse_exponent(&exponent, fraction + decimals))
        return false;
    char plain[MAX_DIGITS + sizeof "e-2147483648"];
    if (snprintf(plain, sizeof plain, "%.*s%.*se%d", (int)whole, text, (int)decimals, fraction,
                 exponent - (int)decimals) < 0)
        return false;
    *out = sign * strtod(plain, NULL);
    return true;
}

swv_status swv_unit_parse(double *unit_meters, const char *text)
{
    if (!unit_meters || !text)
        return SWV_ERR_ARGUMENT;
    for (size_t i = 0; i < sizeof UNITS / sizeof *UNITS; i++) {
        if (is_among(text, UNITS[i].names, MAX_SPELLINGS)) {
            *unit_meters = UNITS[i].meters;
            return SWV_OK;
        }
    }
    double meters;
    if (!parse_number(&meters, text))
        return SWV_ERR_FORMAT;
    if (!isnormal(meters) || meters < 0)
        return SWV_ERR_ARGUMENT;
    *unit_meters = meters;
    return SWV_OK;
}

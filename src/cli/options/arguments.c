#include "cli/options/arguments.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/options/suggest.h"
#include "cli/output/report.h"

static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] != '\0' && word[1] != '.' && !isdigit((unsigned char)word[1]);
}

static bool is_named(const cli_option *option, const char *name)
{
    return strcmp(option->name, name) == 0 || (option->alias && strcmp(option->alias, name) == 0);
}

static bool find_option(size_t *index, const cli_command *command, const char *name)
{
    cli_suggestion suggestion = {.typed = name};
    for (size_t i = 0; command->options[i]; i++) {
        if (is_named(command->options[i], name)) {
            *index = i;
            return true;
        }
        cli_suggest(&suggestion, command->options[i]->name);
    }
    cli_suggest(&suggestion, "--help");
    if (suggestion.best)
        cli_fail("unknown option \"%s\"; did you mean %s?", name, suggestion.best);
    else
        cli_fail("unknown option \"%s\"; see swivel %s --help", name, command->name);
    return false;
}

static bool take(cli_arguments *out, size_t index, const char *value)
{
    const cli_option *option = out->command->options[index];
    out->values[index] = value;
    if (!option->is_step)
        return true;
    cli_step *steps = realloc(out->steps, (out->step_count + 1) * sizeof *steps);
    if (!steps) {
        cli_fail("out of memory");
        return false;
    }
    steps[out->step_count++] = (cli_step){option, value};
    out->steps = steps;
    return true;
}

/* Returns how many words the option takes up, or 0 after an error. */
static size_t read_option(cli_arguments *out, char **words)
{
    char *value = strchr(words[0], '=');
    if (value)
        *value++ = '\0';
    size_t index;
    if (!find_option(&index, out->command, words[0]))
        return 0;

    const cli_option *option = out->command->options[index];
    if (!option->value_name) {
        if (value) {
            cli_fail("%s takes no value", option->name);
            return 0;
        }
        return take(out, index, "") ? 1 : 0;
    }
    if (out->values[index] && !option->is_step) {
        cli_fail("%s is given twice", option->name);
        return 0;
    }
    /* A value may start with one dash, as -x,+y,+z does; two mean that it was forgotten. */
    if (!value && (!words[1] || strncmp(words[1], "--", 2) == 0)) {
        cli_fail("%s needs a value: %s %s", option->name, option->name, option->value_name);
        return 0;
    }
    return !take(out, index, value ? value : words[1]) ? 0 : value ? 1 : 2;
}

static bool check_operand_count(const cli_arguments *arguments)
{
    const cli_command *command = arguments->command;
    if (arguments->operand_count < command->min_operands)
        cli_fail("%s needs %s; see swivel %s --help", command->name, command->operands,
                 command->name);
    else if (arguments->operand_count > command->max_operands)
        cli_fail("unexpected argument \"%s\"; usage: swivel %s %s [OPTION...]",
                 arguments->operands[command->max_operands], command->name, command->operands);
    else
        return true;
    return false;
}

bool cli_parse(cli_arguments *out, const cli_command *command, char **words)
{
    *out = (cli_arguments){.command = command, .operands = words};
    bool options_ended = false;
    while (*words) {
        if (options_ended || !is_option(*words)) {
            out->operands[out->operand_count++] = *words++;
        } else if (strcmp(*words, "--") == 0) {
            options_ended = true;
            words++;
        } else {
            const size_t taken = read_option(out, words);
            if (taken == 0)
                return false;
            words += taken;
        }
    }
    return check_operand_count(out);
}

bool cli_wants_help(char *const *words)
{
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0)
            return true;
    return false;
}

const char *cli_value(const cli_arguments *arguments, const cli_option *option)
{
    for (size_t i = 0; arguments->command->options[i]; i++)
        if (arguments->command->options[i] == option)
            return arguments->values[i];
    return NULL;
}

/* The command never leaves the C locale, so strtod reads the same everywhere. */
static double number_or_nan(const char *text)
{
    char *end;
    const double value = strtod(text, &end);
    return end != text && end[strspn(end, " \t\r\n")] == '\0' ? value : (double)NAN;
}

bool cli_number(double *out, const cli_arguments *arguments, const cli_option *option,
                const char *expected)
{
    const char *text = cli_value(arguments, option);
    if (!text)
        return true;
    *out = number_or_nan(text);
    if (isfinite(*out))
        return true;
    cli_fail("%s: \"%s\" is not %s", option->name, text, expected);
    return false;
}

bool cli_count(uint64_t *out, const cli_arguments *arguments, const cli_option *option)
{
    const char *text = cli_value(arguments, option);
    if (!text)
        return true;
    const double value = number_or_nan(text);
    if (value >= 1 && value == floor(value)) {
        *out = value < 0x1p64 ? (uint64_t)value : UINT64_MAX;
        return true;
    }
    cli_fail("%s: \"%s\" is not a whole number from 1 up", option->name, text);
    return false;
}

bool cli_positive_number(double *out, const cli_arguments *arguments, const cli_option *option)
{
    static const char expected[] = "a positive number";
    if (!cli_number(out, arguments, option, expected))
        return false;
    if (*out > 0 || !cli_given(arguments, option))
        return true;
    cli_fail("%s: \"%s\" is not %s", option->name, cli_value(arguments, option), expected);
    return false;
}

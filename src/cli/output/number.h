/* Numbers for people, to six significant digits. */
#ifndef SWIVEL_CLI_OUTPUT_NUMBER_H
#define SWIVEL_CLI_OUTPUT_NUMBER_H

#include "support/text/number.h"

typedef struct cli_number_text {
    char text[SWVI_NUMBER_SIZE];
} cli_number_text;

/* cli_rounded(x).text lasts until the end of the statement. */
static inline cli_number_text cli_rounded(double value)
{
    cli_number_text number;
    swvi_format_rounded(number.text, value, 6);
    return number;
}

#endif

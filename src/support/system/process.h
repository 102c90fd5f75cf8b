/* What the command needs of its process. */
#ifndef SWIVEL_SUPPORT_SYSTEM_PROCESS_H
#define SWIVEL_SUPPORT_SYSTEM_PROCESS_H

#include <stdbool.h>

/* Makes the standard streams carry bytes unchanged, and a limit on file size an error like a full
 * disk. Returns the arguments after the program's name, in UTF-8, or NULL without memory. */
char **swvi_process_begin(int argc, char **argv);

bool swvi_standard_error_is_terminal(void);

#endif

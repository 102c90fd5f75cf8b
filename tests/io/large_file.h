/* Large FBX 7.4 files, laid out as exporters do, with the same content in either syntax. */
#ifndef SWIVEL_TESTS_IO_LARGE_FILE_H
#define SWIVEL_TESTS_IO_LARGE_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Each writes a whole file at the start of an empty, seekable stream. Binary arrays are stored raw,
 * so the size is also the inflated size. */
typedef void large_file_writer(FILE *stream, bool binary, size_t count);

/* A tree of count nodes, each with a translation, a rotation and a scale. */
large_file_writer write_many_nodes;
/* A strip of count quads, with a normal and an indexed UV at each corner. */
large_file_writer write_big_mesh;
/* One animation of count curves, each of KEYS_PER_CURVE linear keys on a node of its own. */
large_file_writer write_many_curves;
enum { KEYS_PER_CURVE = 2000 };

/* A binary file with that tree, and for each node an animation that moves it alone: from x = 0 to
 * 1, or for the last node to last_end. */
void write_many_clips(FILE *stream, size_t count, double last_end);

#endif

/* Files that ask for too much. Each function writes one to an empty, seekable stream. */
#ifndef SWIVEL_TESTS_LIMITS_EXCESS_H
#define SWIVEL_TESTS_LIMITS_EXCESS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef void excess_writer(FILE *file, uint64_t count);

/* Of count bytes, nearly all of them a hole. The second makes SIDE_PATH that large instead. */
excess_writer write_large_file, write_large_side_file;

/* Binary FBX whose points are zeros, compressed: count of them; count stated, and 1,000 times as
 * many stored; count stated, and the fewest bytes stored that could hold them; and one stored. */
excess_writer write_zlib_bomb, write_understated_zlib, write_unchecked_zlib, write_overstated_zlib;

/* A count with next to no data behind it. */
excess_writer write_false_fbx_array, write_false_key_count, write_false_accessor,
    write_false_sparse_count, write_false_buffer, write_accessor_of_zeros;

/* Nested count deep. */
excess_writer write_nested_text, write_nested_binary, write_nested_json;

/* A chain of count nodes, and the same closed to a ring. */
excess_writer write_fbx_chain, write_fbx_ring, write_gltf_chain, write_gltf_ring;

/* count levels of two nodes, each the child of both above it: 2^count paths to one mesh. */
excess_writer write_fbx_lattice, write_gltf_lattice;

/* count nodes that show one mesh of count points. In glTF, each also has it as a collider. */
excess_writer write_fbx_forest, write_gltf_forest;

/* count nodes that each have their own weight for count morph targets. */
excess_writer write_morph_crowd;

/* count roots, each of another scale, that share a mesh with count extras. */
excess_writer write_scaled_crowd;

/* count empty objects, of three bytes each. */
excess_writer write_swelling_json;

/* Limits this process and its children to 2 GiB of address space. Returns false under
 * AddressSanitizer, which needs far more for itself. */
bool cap_address_space(void);

#endif

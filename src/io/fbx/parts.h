/* What every load reads from a document: the settings and the nodes. */
#ifndef SWIVEL_IO_FBX_PARTS_H
#define SWIVEL_IO_FBX_PARTS_H

#include "io/fbx/document/document.h"

swv_status swvi_fbx_read_settings(const fbx_document *document);

/* Frames a second, or 0. settings is the GlobalSettings record, or NULL. */
double swvi_fbx_frame_rate(const fbx_document *document, const fbx_record *settings);

/* Also sets scene_index in every Model. */
swv_status swvi_fbx_read_nodes(fbx_document *document);

/* After the nodes and their optics. */
swv_status swvi_fbx_read_roles(const fbx_document *document);

/* False, with *out untouched, unless animating this property moves the Model. */
bool swvi_fbx_find_node_term(swv_term *out, const fbx_object *model, swvi_text property);

#endif

/* Node names, placed so that none covers another or a node. */
#ifndef SWIVEL_IO_SVG_LABELS_H
#define SWIVEL_IO_SVG_LABELS_H

#include "io/svg/sketch.h"
#include "io/svg/view.h"

/* Parents come first. A name that finds no room beside its node is left out. */
void swvi_svg_labels(swvi_sink *sink, const swvi_sketch *sketch, const swvi_view *view);

#endif

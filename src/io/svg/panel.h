/* One view of a sketch. */
#ifndef SWIVEL_IO_SVG_PANEL_H
#define SWIVEL_IO_SVG_PANEL_H

#include "io/svg/sketch.h"
#include "io/svg/view.h"

/* Writes the content of a panel, with (0, 0) at its upper left corner. */
void swvi_svg_panel(swvi_sink *sink, const swvi_sketch *sketch, const swvi_view *view);

#endif

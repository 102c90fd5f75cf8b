/* How each thing looks, in the panels and in the legend alike. The classes are for stylesheets. */
#ifndef SWIVEL_IO_SVG_STYLE_H
#define SWIVEL_IO_SVG_STYLE_H

#define STYLE_MESH "class='mesh' stroke='#616e7c' stroke-width='.8'"
#define STYLE_DENSE_MESH "class='mesh' stroke='#7b8794' stroke-width='.3'"
#define STYLE_COLLIDER "class='collider' stroke='#e8890c' stroke-width='1.1'"
#define STYLE_LINK "class='link' stroke='#323f4b' stroke-dasharray='3 3'"
#define STYLE_TETHER "class='tether' stroke='#b02bc4' stroke-dasharray='.5 3'"
#define STYLE_X_AXIS "class='x-axis' stroke='#d62f2f' stroke-width='1.6'"
#define STYLE_Y_AXIS "class='y-axis' stroke='#1f9d45' stroke-width='1.6'"
#define STYLE_Z_AXIS "class='z-axis' stroke='#2563d9' stroke-width='1.6'"
#define STYLE_NODE "class='node' r='2.2'"
#define STYLE_ROTATION_PIVOT                                                                       \
    "class='rotation-pivot' r='6' fill='none' stroke='#b02bc4' stroke-width='1.4'"
#define STYLE_SCALING_PIVOT                                                                        \
    "class='scaling-pivot' r='3.5' fill='none' stroke='#0a9ba8' stroke-width='1.4'"
#define STYLE_GRID "class='grid' stroke='#eceff3'"
#define STYLE_ORIGIN "class='origin' stroke='#bcc5cf'"
#define STYLE_SCALE_BAR "class='scale-bar' stroke='#1f2933' stroke-width='1.2'"
#define STYLE_NOTE "fill='#52606d'"
#define STYLE_WARNING "class='warning' fill='#b44d12'"

#endif

/* The tree of records that both syntaxes give. Values stay where they are in the file, undecoded,
 * until value.h or array.h is asked for them. */
#ifndef SWIVEL_IO_FBX_DOCUMENT_RECORD_H
#define SWIVEL_IO_FBX_DOCUMENT_RECORD_H

#include <stddef.h>
#include <stdint.h>

#include "scene/build/build.h"
#include "support/text/span.h"

typedef enum fbx_syntax { FBX_TEXT, FBX_LITTLE_ENDIAN, FBX_BIG_ENDIAN } fbx_syntax;

/* Records are most of what a load allocates, so one holds nothing that the file can tell: its
 * values are found from its name. */
typedef struct fbx_record {
    swvi_text name; /* name.data is also the record's place in messages */
    struct fbx_record *children, *next;
} fbx_record;

typedef struct fbx_file {
    swvi_build *build;
    fbx_syntax syntax;
    uint32_t version;
    const char *end; /* of the content */
    fbx_record root; /* its children are the sections */
} fbx_file;

/* Version 6100 names its objects and has takes; 7x00 numbers them and has stacks. */
static inline bool fbx_is_7x00(const fbx_file *file)
{
    return file->version >= 7000;
}

/* The first child of that name, or NULL. parent may be NULL. */
const fbx_record *swvi_fbx_child(const fbx_record *parent, const char *name);

size_t swvi_fbx_child_count(const fbx_record *parent);

/* The first of that name among a record, which may be NULL, and its later siblings. */
const fbx_record *swvi_fbx_find(const fbx_record *from, const char *name);

/* Files that were merged or edited may hold a section twice; its list then runs on. */
#define FBX_FOR_ENTRIES(entry, file, section_name)                                                 \
    for (const fbx_record *section = (file)->root.children;                                        \
         (section = swvi_fbx_find(section, section_name)); section = section->next)                \
        for (const fbx_record *entry = section->children; entry; entry = (entry)->next)

size_t swvi_fbx_entry_count(const fbx_file *file, const char *section_name);

static inline const fbx_record *fbx_first_child(const fbx_record *parent)
{
    return parent ? parent->children : NULL;
}

/* Refuses a version that is not read. */
swv_status swvi_fbx_set_version(fbx_file *file, int64_t version, const char *place);

/* Grows a tree in file order, without recursion. */
typedef struct fbx_tree_builder {
    swvi_build *build;
    fbx_record **link; /* where the next record goes */
    swvi_array open;   /* of fbx_open_record, outermost first */
} fbx_tree_builder;

typedef struct fbx_open_record {
    fbx_record *record;
    const char *end; /* of its children, if the syntax gives it */
} fbx_open_record;

/* Release builder.open when done. */
fbx_tree_builder swvi_fbx_tree_begin(fbx_file *file);

/* Adds a record to the innermost open one. NULL if out of memory. */
fbx_record *swvi_fbx_tree_add(fbx_tree_builder *tree, swvi_text name);

/* Makes the record just added the parent of those that follow, until it is closed. */
swv_status swvi_fbx_tree_open(fbx_tree_builder *tree, fbx_record *record, const char *end);
void swvi_fbx_tree_close(fbx_tree_builder *tree);

/* NULL at the top level. */
static inline const fbx_open_record *fbx_tree_innermost(const fbx_tree_builder *tree)
{
    const fbx_open_record *open = tree->open.items;
    return tree->open.count != 0 ? &open[tree->open.count - 1] : NULL;
}

#endif

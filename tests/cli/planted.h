/* Small files with one thing wrong, for standard input. In these texts ' stands for ". */
#ifndef SWIVEL_TESTS_CLI_PLANTED_H
#define SWIVEL_TESTS_CLI_PLANTED_H

#include <stdio.h>
#include <string.h>

#include "cli/run.h"

#define GLTF_NODES(nodes) "{'asset':{'version':'2.0'},'nodes':[" nodes "]}"

#define FBX_VECTOR(name, value) "P: '" name "', 'Vector3D', '', 'A'," value "\n"
#define FBX_ENUM(name, value) "P: '" name "', 'enum', '', ''," value "\n"
#define FBX_MODEL(id, name, properties)                                                            \
    "Model: " id ", 'Model::" name "', 'Null' {\nProperties70: {\n" properties "}\n}\n"
#define FBX_FILE(objects, links)                                                                   \
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n" objects   \
    "}\nConnections: {\n" links "}\n"

/* The nodes /P and /P/C. */
#define FBX_PAIR_WITH(parent, child, objects, links)                                               \
    FBX_FILE(FBX_MODEL("1", "P", parent) FBX_MODEL("2", "C", child) objects,                       \
             "C: 'OO',1,0\nC: 'OO',2,1\n" links)
#define FBX_PAIR(parent, child) FBX_PAIR_WITH(parent, child, "", "")

/* The same, with two keys a second apart on the x of one property. flags is 4 to blend, 2 to step.
 */
#define FBX_KEYED_PAIR(child, id, property, values, flags)                                         \
    FBX_PAIR_WITH("", child,                                                                       \
                  "AnimationStack: 30, 'AnimStack::Take', '' {\n}\nAnimationLayer: 31, "           \
                  "'AnimLayer::', '' {\n}\n"                                                       \
                  "AnimationCurveNode: 32, 'AnimCurveNode::', '' {\n}\nAnimationCurve: 33, "       \
                  "'AnimCurve::', '' {\n"                                                          \
                  "KeyTime: *2 { a: 0,46186158000 }\nKeyValueFloat: *2 { a: " values " }\n"        \
                  "KeyAttrFlags: *1 { a: " flags " }\nKeyAttrDataFloat: *4 { a: 0,0,0,0 }\n"       \
                  "KeyAttrRefCount: *1 { a: 2 }\n}\n",                                             \
                  "C: 'OO',31,30\nC: 'OO',32,31\nC: 'OP',32," id ", '" property                    \
                  "'\nC: 'OP',33,32, 'd|X'\n")

/* A turned child under a turned and stretched parent. */
#define FBX_INHERITING(mode)                                                                       \
    FBX_PAIR(FBX_VECTOR("Lcl Rotation", "0,0,90") FBX_VECTOR("Lcl Scaling", "2,1,1"),              \
             FBX_VECTOR("Lcl Translation", "1,0,0") FBX_VECTOR("Lcl Rotation", "0,0,30")           \
                 FBX_ENUM("InheritType", mode))

/* Lasts until the next call. */
static inline const char *planted(const char *text)
{
    static char copy[4096];
    ck_assert_int_lt(snprintf(copy, sizeof copy, "%s", text), (int)sizeof copy);
    for (char *at = copy; *at; at++)
        if (*at == '\'')
            *at = '"';
    return copy;
}

#endif

/* The words for each kind of finding. */
#include "scene/check/check.h"

typedef struct kind_words {
    const char *name, *problem, *measure, *remedy;
} kind_words;

#define SHARED_RIG "If that changes a rig, export again every clip that shares it."

static const kind_words WORDS[SWVI_FINDING_KINDS] = {
    [SWV_FINDING_SHEAR] = {"shear", "a position, rotation and scale cannot hold the matrix",
                           "relative error",
                           "Make the scale above this node uniform, or apply it to the meshes."},
    [SWV_FINDING_ZERO_SCALE] = {"zero_scale",
                                "the matrix has no inverse, so normals and physics break",
                                "flattened axes",
                                "Use a small scale such as 0.001, or hide the node instead."},
    [SWV_FINDING_NEGATIVE_SCALE] = {"negative_scale",
                                    "a mirror turns faces and colliders inside out",
                                    "lowest factor",
                                    "Apply the scale to the mesh and recalculate its normals; two "
                                    "negative axes are a half turn. " SHARED_RIG},
    [SWV_FINDING_INHERIT_MODE] = {"inherit_mode",
                                  "no plain child of this parent can take the same pose",
                                  "relative error",
                                  "Make the scale above this node uniform and not zero, or let the "
                                  "node inherit it plainly (RSrs)."},
    [SWV_FINDING_SCALED_ROOT] = {"scaled_root", "whatever is attached to it is scaled too",
                                 "factor", "Apply the scale before export. " SHARED_RIG},
    [SWV_FINDING_TURNED_ROOT] = {"turned_root", "setting its rotation loses the turn", "degrees",
                                 "Apply the rotation before export. " SHARED_RIG},
    [SWV_FINDING_WEIGHT_SUM] = {"weight_sum", "points whose skin weights do not sum to 1 drift",
                                "largest difference",
                                "Give every point a joint, and normalise the weights."},
    [SWV_FINDING_QUATERNION_FLIP] =
        {"quaternion_flip", "a blend by components takes the long way between keys", "degrees",
         "Negate each key whose dot product with the one before it is negative."},
    [SWV_FINDING_EULER_JUMP] = {"euler_jump", "the node whirls between two keys", "degrees",
                                "Run an Euler filter on the rotation curves."},
    [SWV_FINDING_LARGE_COORDINATES] =
        {"large_coordinates", "floats are 1 mm or more apart here, so things jitter",
         "largest coordinate",
         "Check the file's unit, or move the scene to the origin and keep the offset in double."},
    [SWV_FINDING_INEXACT_COLLIDER] = {"inexact_collider",
                                      "the shape cannot take its node's stretch or shear",
                                      "relative error",
                                      "Scale the collider uniformly, or use a convex hull."},
    [SWV_FINDING_INSIDE_OUT] =
        {"inside_out", "a closed mesh faces inwards, so its outside is culled", "volume",
         "Reverse its faces, unless it is meant to be seen from within, as a sky is."},
    [SWV_FINDING_MANY_WEIGHTS] =
        {"many_weights", "most engines take four weights on a point, and drop the rest", "weights",
         "Limit the influences to four before export, or run swivel convert --max-weights 4."},
    [SWV_FINDING_LONG_QUATERNION] =
        {"long_quaternion", "a rotation that is not of unit length scales the node in some engines",
         "rotations", "Normalise the quaternions, as swivel convert does."},
    [SWV_FINDING_MISFIT_COLLIDER] =
        {"misfit_collider", "the collider does not fit its node's mesh", "relative gap",
         "Fit the collider again, or give it an offset to the mesh's centre."},
    [SWV_FINDING_TURNED_COLLIDER] =
        {"turned_collider", "the collider lies across its mesh, and a quarter turn would mend it",
         "relative gap",
         "Turn the collider by 90 degrees. blendergltf leaves it so when it exports with y up; "
         "export with z up instead."},
};

/* --apply-root changes the space of every node below a turned or scaled root, whichever root the
 * finding is on. Clips in other files would then no longer fit a rig. */
static const char *const REMEDIES_WITHOUT_RIG[SWVI_FINDING_KINDS] = {
    [SWV_FINDING_NEGATIVE_SCALE] =
        "Apply the scale to the mesh and recalculate its normals, or for a top-level node that is "
        "stored mirrored run "
        "swivel convert --apply-root; two negative axes are a half turn.",
    [SWV_FINDING_SCALED_ROOT] =
        "Apply the scale before export, or run swivel convert --apply-root, which may leave an "
        "uneven scale above children or on a collider.",
    [SWV_FINDING_TURNED_ROOT] =
        "Apply the rotation before export, or run swivel convert --apply-root.",
};

const char *swvi_check_remedy(const swvi_checker *checker, swv_finding_kind kind)
{
    const bool has_rig = checker->uses & SWVI_USE_BONE;
    return has_rig || !REMEDIES_WITHOUT_RIG[kind] ? WORDS[kind].remedy : REMEDIES_WITHOUT_RIG[kind];
}

static const kind_words *words_for(swv_finding_kind kind)
{
    static const kind_words unknown = {"?", "?", "?", "?"};
    return kind >= 0 && kind < SWVI_FINDING_KINDS ? &WORDS[kind] : &unknown;
}

const char *swv_finding_kind_name(swv_finding_kind kind)
{
    return words_for(kind)->name;
}

const char *swv_finding_kind_problem(swv_finding_kind kind)
{
    return words_for(kind)->problem;
}

const char *swv_finding_kind_measure(swv_finding_kind kind)
{
    return words_for(kind)->measure;
}

const char *swv_finding_kind_remedy(swv_finding_kind kind)
{
    return words_for(kind)->remedy;
}

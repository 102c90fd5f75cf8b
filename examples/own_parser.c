/* From the nodes that your own FBX parser has read to plain TRS in the engine's frame. This needs
 * only libswivel. */
#include <stdio.h>

#include <swivel/swivel.h>

enum { HANDLE, DOOR, ROOM, NODES };
static const char *const names[NODES] = {"Handle", "Door", "Room"};

typedef struct parsed_file {
    swv_fbx_settings settings;
    swv_pivot_chain_d chains[NODES];
    swv_inherit_mode inherit[NODES];
    int32_t parent[NODES];
} parsed_file;

/* Parents first. Node k is node order[k] of the file. */
typedef struct engine_nodes {
    int32_t order[NODES], parent[NODES];
    swv_trs_d local[NODES];
    swv_mat4_d world[NODES];
    double residual[NODES];
} engine_nodes;

/* A stand-in for the parser: a file with z up, in centimetres, that lists children first. */
static parsed_file parse(void)
{
    parsed_file file = {
        .settings = {.coord_axis = 0,
                     .coord_axis_sign = 1,
                     .up_axis = 2,
                     .up_axis_sign = 1,
                     .front_axis = 1,
                     .front_axis_sign = -1,
                     .unit_scale_factor = 1},
        .parent = {[HANDLE] = DOOR, [DOOR] = ROOM, [ROOM] = -1},
    };
    for (size_t i = 0; i < NODES; i++) {
        file.chains[i] = swv_pivot_chain_identity_d();
        file.inherit[i] = SWV_INHERIT_PLAIN;
    }
    file.chains[ROOM].translation = (swv_vec3_d){0, 0, 300};
    file.chains[DOOR].rotation_pivot = (swv_vec3_d){-40, 0, 0};
    file.chains[DOOR].rotation_deg = (swv_vec3_d){0, 0, 90};
    file.chains[DOOR].scaling = (swv_vec3_d){2, 2, 2};
    file.chains[HANDLE].translation = (swv_vec3_d){15, 0, 50};
    file.inherit[HANDLE] = SWV_INHERIT_COMPENSATE;
    return file;
}

static swv_status find_change(swv_frame_change *change, const parsed_file *file)
{
    swv_frame from, to;
    swv_status status = swv_frame_from_fbx(&from, &file->settings);
    if (status == SWV_OK)
        status = swv_frame_preset(&to, "gltf");
    return status == SWV_OK ? swv_frame_change_between(change, from, to) : status;
}

static swv_status import(engine_nodes *out, const parsed_file *file, const swv_frame_change *change)
{
    int32_t scratch[NODES];
    swv_status status =
        swv_hierarchy_sort(out->order, out->parent, scratch, file->parent, NODES, NULL);
    if (status != SWV_OK)
        return status;

    swv_trs_d local[NODES];
    swv_inherit_mode inherit[NODES];
    for (size_t k = 0; k < NODES; k++) {
        local[k] = swv_pivot_chain_to_trs_d(&file->chains[out->order[k]]);
        local[k] = swv_reframe_trs_d(&local[k], change);
        inherit[k] = file->inherit[out->order[k]];
    }

    swv_inherit_state_d state[NODES];
    status = swv_hierarchy_world_inherit_d(out->world, state, local, out->parent, inherit, NODES);
    for (size_t k = 0; status == SWV_OK && k < NODES; k++) {
        const int32_t p = out->parent[k];
        out->local[k] =
            p < 0 ? local[k]
                  : swv_trs_without_inherit_d(&local[k], inherit[k], state[p].scale,
                                              state[p].inherited_scale, &out->residual[k]);
    }
    return status;
}

int main(void)
{
    const parsed_file file = parse();
    engine_nodes nodes = {0};
    swv_frame_change change;
    swv_status status = find_change(&change, &file);
    if (status == SWV_OK)
        status = import(&nodes, &file, &change);
    if (status != SWV_OK) {
        fprintf(stderr, "own_parser: %s\n", swv_status_text(status));
        return 2;
    }
    for (size_t k = 0; k < NODES; k++) {
        const swv_vec3_d p = swv_mat4_translation_d(&nodes.world[k]);
        printf("%s at %g %g %g, local scale %g%s\n", names[nodes.order[k]], p.x, p.y, p.z,
               nodes.local[k].scale.x, nodes.residual[k] > 1e-4 ? ", shear lost" : "");
    }
    return 0;
}

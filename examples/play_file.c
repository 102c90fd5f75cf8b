/* Takes a character from a file to the arrays that an engine keeps, and plays one of its clips. */
#include <stdio.h>
#include <stdlib.h>

#include <swivel/swivel.h>

typedef struct character {
    swv_clip_f *clip;
    size_t joint_count;
    int32_t *parent;
    swv_mat4_f *inverse_binds;
    swv_binding_f binding;
} character;

static swv_status load(swv_scene **scene, const char *path, swv_error *error)
{
    swv_scene *source = NULL;
    swv_status status = swv_scene_load_file(&source, path, NULL, error);
    if (status == SWV_OK)
        status = swv_scene_convert(scene, source, NULL, error);
    swv_scene_free(source);
    return status;
}

static swv_status lacks(const char *what, swv_error *error)
{
    snprintf(error->message, sizeof error->message, "the file has no %s", what);
    return SWV_ERR_NOT_FOUND;
}

static swv_status take_clip(character *c, const swv_scene *scene, const char *name,
                            swv_error *error)
{
    const swv_animation *animation = swv_scene_find_animation(scene, name);
    swv_baked_keys *keys = NULL;
    size_t size = 0;
    swv_status status = animation ? swv_scene_bake_keys(&keys, scene, animation, NULL, error)
                                  : lacks("such clip", error);
    if (status == SWV_OK)
        status = swv_baked_keys_clip_f(NULL, &size, keys, NULL, c->joint_count, error);
    if (status == SWV_OK) {
        c->clip = malloc(size);
        status = c->clip ? swv_baked_keys_clip_f(c->clip, &size, keys, NULL, c->joint_count, error)
                         : SWV_ERR_MEMORY;
    }
    swv_baked_keys_free(keys);
    return status;
}

static swv_status take_skeleton(character *c, const swv_scene *scene, swv_error *error)
{
    const swv_scene_skin *skin = NULL;
    c->joint_count = swv_scene_node_count(scene);
    for (size_t node = 0; node < c->joint_count && !skin; node++) {
        const swv_mesh_instance *shown = swv_scene_node_mesh(scene, node);
        skin = shown ? shown->skin : NULL;
    }
    if (!skin)
        return lacks("skinned mesh", error);
    c->parent = calloc(c->joint_count, sizeof *c->parent);
    c->inverse_binds = calloc(skin->joint_count, sizeof *c->inverse_binds);
    if (!c->parent || !c->inverse_binds)
        return SWV_ERR_MEMORY;
    for (size_t node = 0; node < c->joint_count; node++)
        c->parent[node] = swv_scene_node_parent(scene, node);
    for (size_t joint = 0; joint < skin->joint_count; joint++)
        c->inverse_binds[joint] = swv_mat4_cast_f(&skin->inverse_binds[joint]);
    c->binding = (swv_binding_f){c->inverse_binds, skin->joint_nodes, skin->joint_count};
    return SWV_OK;
}

static swv_status play_frame(swv_mat4_f *palette, swv_mat4_f *world, swv_trs_block_f *pose,
                             const character *c, double time)
{
    swv_clip_sample_f(pose, c->clip, time, SWV_WRAP_LOOP);
    swv_status status = swv_joints_world_f(world, pose, c->parent, c->joint_count, NULL);
    if (status == SWV_OK) /* for the vertex shader */
        status = swv_palette_mat4_f(palette, world, c->joint_count, &c->binding);
    return status;
}

static swv_status play(const character *c, const swv_scene *scene, double time)
{
    swv_trs_block_f *pose = calloc(SWV_BLOCKS(c->joint_count), sizeof *pose);
    swv_mat4_f *world = calloc(c->joint_count, sizeof *world);
    swv_mat4_f *palette = calloc(c->binding.count, sizeof *palette);
    const swv_status status =
        pose && world && palette ? play_frame(palette, world, pose, c, time) : SWV_ERR_MEMORY;
    for (size_t joint = 0; status == SWV_OK && joint < c->binding.count; joint++) {
        const size_t node = c->binding.joints[joint];
        const swv_vec3_f p = swv_mat4_translation_f(&world[node]);
        printf("%s at %.2f %.2f %.2f\n", swv_scene_node_name(scene, node), (double)p.x, (double)p.y,
               (double)p.z);
    }
    free(palette);
    free(world);
    free(pose);
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: play_file FILE CLIP SECONDS\n", stderr);
        return 2;
    }

    swv_scene *scene = NULL;
    swv_error error = {0};
    character c = {0};
    swv_status status = load(&scene, argv[1], &error);
    if (status == SWV_OK)
        status = take_skeleton(&c, scene, &error);
    if (status == SWV_OK)
        status = take_clip(&c, scene, argv[2], &error);
    if (status == SWV_OK)
        status = play(&c, scene, strtod(argv[3], NULL));
    if (status != SWV_OK)
        fprintf(stderr, "%s: %s\n", argv[1],
                error.message[0] ? error.message : swv_status_text(status));
    free(c.clip);
    free(c.inverse_binds);
    free(c.parent);
    swv_scene_free(scene);
    return status == SWV_OK ? 0 : 2;
}

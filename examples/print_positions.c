/* Loads an FBX file and prints where each node is, in metres. */
#include <stdio.h>

#include <swivel/io.h>
#include <swivel/pose.h>

static void print_positions(const swv_scene *scene, const swv_pose *pose)
{
    const double unit = swv_scene_frame(scene).unit_meters;
    const swv_mat4_d *world = swv_pose_world(pose);
    for (size_t node = 0; node < swv_scene_node_count(scene); node++) {
        const swv_vec3_d p = swv_mat4_translation_d(&world[node]);
        printf("%s: %g %g %g\n", swv_scene_node_name(scene, node), p.x * unit, p.y * unit,
               p.z * unit);
    }
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: print_positions FILE\n", stderr);
        return 2;
    }

    swv_scene *scene = NULL;
    swv_pose *pose = NULL;
    swv_error error = {0};
    swv_status status = swv_scene_load_file(&scene, argv[1], NULL, &error);
    if (status == SWV_OK)
        status = swv_pose_create(&pose, scene);
    if (status == SWV_OK)
        status = swv_pose_evaluate(pose, &error);

    if (status == SWV_OK)
        print_positions(scene, pose);
    else
        fprintf(stderr, "%s: %s\n", argv[1],
                error.message[0] ? error.message : swv_status_text(status));
    swv_pose_free(pose);
    swv_scene_free(scene);
    return status == SWV_OK ? 0 : 2;
}

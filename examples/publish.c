/* publish.sh in C: refuses a file with shear or a scale of zero, converts it, and confirms that
 * nothing moved. Exits with 0 if done, 1 if the file is refused and 2 for an error. */
#include <stdio.h>

#include <swivel/swivel.h>

typedef struct job {
    swv_scene *scene;
    const char *out_path;
    bool refused;
    swv_error error;
} job;

static void refuse(job *j, const swv_scene *scene, size_t node, const char *problem)
{
    char path[256];
    swv_scene_node_path(path, sizeof path, scene, node);
    printf("%s: %s\n", path, problem);
    j->refused = true;
}

static swv_status check(job *j)
{
    swv_findings *findings = NULL;
    const swv_status status = swv_scene_check(&findings, j->scene, &j->error);
    for (size_t i = 0; status == SWV_OK && i < swv_findings_count(findings); i++) {
        const swv_finding *found = swv_findings_at(findings, i);
        if (found->kind == SWV_FINDING_SHEAR || found->kind == SWV_FINDING_INHERIT_MODE ||
            found->kind == SWV_FINDING_ZERO_SCALE)
            refuse(j, j->scene, found->node, swv_finding_kind_problem(found->kind));
    }
    swv_findings_free(findings);
    return status;
}

static void print_note(void *user, const swv_convert_note *note)
{
    (void)user;
    fprintf(stderr, "warning: %s\n", note->message);
}

static swv_status convert(job *j)
{
    const swv_output output = {.path = j->out_path};
    const swv_convert_options options = {.struct_size = sizeof options, .report.note = print_note};
    return swv_scene_write_gltf(&output, j->scene, &options, &j->error);
}

static swv_status confirm(job *j)
{
    swv_scene *written = NULL;
    swv_comparison *comparison = NULL;
    swv_status status = swv_scene_load_file(&written, j->out_path, NULL, &j->error);
    if (status == SWV_OK)
        status = swv_scene_compare(&comparison, j->scene, written, NULL, &j->error);
    for (size_t i = 0; status == SWV_OK && i < comparison->difference_count; i++) {
        const swv_difference *d = comparison->differences[i];
        const int side = d->nodes[0] < 0; /* a node may be in the written scene alone */
        refuse(j, side ? written : j->scene, (size_t)d->nodes[side],
               swv_difference_kind_name(d->kind));
    }
    swv_comparison_free(comparison);
    swv_scene_free(written);
    if (status != SWV_OK || j->refused)
        remove(j->out_path);
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: publish FILE OUT.glb\n", stderr);
        return 2;
    }
    job j = {.out_path = argv[2]};
    swv_status status = swv_scene_load_file(&j.scene, argv[1], NULL, &j.error);
    if (status == SWV_OK)
        status = check(&j);
    if (status == SWV_OK && !j.refused)
        status = convert(&j);
    if (status == SWV_OK && !j.refused)
        status = confirm(&j);
    swv_scene_free(j.scene);

    if (status != SWV_OK) {
        fprintf(stderr, "%s: %s\n", argv[1], j.error.message);
        return 2;
    }
    if (!j.refused)
        printf("published %s\n", j.out_path);
    return j.refused ? 1 : 0;
}

/* What an FBX file asks for and does not get is said in a warning. */
#include <stdlib.h>
#include <string.h>

#include "animation_fixture.h"
#include "support/random.h"

/* Frees the scene. A NULL part stands for no warning. */
static void expect_one_warning(swv_scene *scene, const char *part)
{
    ck_assert_uint_eq(swv_scene_warning_count(scene), part ? 1 : 0);
    if (part)
        ck_assert_msg(strstr(swv_scene_warning_at(scene, 0), part), "%s",
                      swv_scene_warning_at(scene, 0));
    swv_scene_free(scene);
}

static swv_scene *load_scribble(int corner_count)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    rng random = {1};
    fputs(HEADER "Objects: { Model: 1, \"Model::Scribble\", \"Mesh\" {\nVertices: ", stream);
    for (int i = 0; i < corner_count; i++)
        fprintf(stream, "%s%.6f,%.6f,0", i > 0 ? "," : "", rng_uniform(&random, 0, 1),
                rng_uniform(&random, 0, 1));
    fputs("\nPolygonVertexIndex: ", stream);
    for (int i = 0; i + 1 < corner_count; i++)
        fprintf(stream, "%d,", i);
    fprintf(stream, "%d\n} }\nConnections: {}\n", -corner_count);
    fclose(stream);
    swv_scene *scene = load_text(text);
    free(text);
    return scene;
}

TEST(a_polygon_that_is_left_to_a_fan_gives_a_warning)
{
    expect_one_warning(load_scribble(5000), "mesh \"Scribble\": triangles may overlap in 1 of");
    expect_one_warning(load_scribble(8), NULL);
}

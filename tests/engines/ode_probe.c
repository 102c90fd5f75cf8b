/* Makes shapes in ODE from the words of ode.js, and prints their ray hits and masses. */
#include <ode/ode.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 2048 };

/* ODE keeps pointers into these. */
static struct {
    dGeomID geom;
    dReal pose[7], values[4], points[3 * MOST];
    dTriIndex triangles[3 * MOST];
    size_t point_count, triangle_count;
} shape;

static const char *next_word(void)
{
    static char word[64];
    return scanf("%63s", word) == 1 ? word : NULL;
}

static dReal next_number(void)
{
    const char *word = next_word();
    if (!word)
        exit(2);
    return strtod(word, NULL);
}

static size_t next_count(size_t most)
{
    const dReal count = next_number();
    if (!(count >= 0 && count <= (dReal)most))
        exit(2);
    return (size_t)count;
}

static void read_numbers(dReal *out, size_t count)
{
    for (size_t i = 0; i < count; i++)
        out[i] = next_number();
}

static dGeomID make_mesh(void)
{
    dTriMeshDataID data = dGeomTriMeshDataCreate();
    dGeomTriMeshDataBuildDouble(data, shape.points, 3 * sizeof(dReal), (int)shape.point_count,
                                shape.triangles, 3 * (int)shape.triangle_count,
                                3 * sizeof(dTriIndex));
    return dCreateTriMesh(NULL, data, NULL, NULL, NULL);
}

static dGeomID make_placeable(const char *name, const dReal *v)
{
    if (strcmp(name, "dCreateBox") == 0)
        return dCreateBox(NULL, v[0], v[1], v[2]);
    if (strcmp(name, "dCreateSphere") == 0)
        return dCreateSphere(NULL, v[0]);
    if (strcmp(name, "dCreateCapsule") == 0)
        return dCreateCapsule(NULL, v[0], v[1]);
    if (strcmp(name, "dCreateCylinder") == 0)
        return dCreateCylinder(NULL, v[0], v[1]);
    return make_mesh();
}

static void read_shape(const char *word)
{
    char name[64];
    const dReal *p = shape.pose, *v = shape.values;
    snprintf(name, sizeof name, "%s", word);
    read_numbers(shape.pose, 7);
    read_numbers(shape.values, next_count(4));
    shape.point_count = next_count(MOST);
    read_numbers(shape.points, 3 * shape.point_count);
    shape.triangle_count = next_count(MOST);
    for (size_t i = 0; i < 3 * shape.triangle_count; i++)
        shape.triangles[i] = (dTriIndex)next_count(shape.point_count - 1);
    if (strcmp(name, "dCreatePlane") == 0) {
        shape.geom = dCreatePlane(NULL, v[0], v[1], v[2], v[3]);
        return;
    }
    shape.geom = make_placeable(name, v);
    dGeomSetPosition(shape.geom, p[0], p[1], p[2]);
    dGeomSetQuaternion(shape.geom, (dQuaternion){p[6], p[3], p[4], p[5]});
}

static void cast_ray(void)
{
    dReal r[6];
    dContactGeom hit = {.depth = -1};
    dGeomID ray = dCreateRay(NULL, 20);
    read_numbers(r, 6);
    dGeomRaySet(ray, r[0], r[1], r[2], r[3], r[4], r[5]);
    dGeomRaySetClosestHit(ray, 1);
    dGeomRaySetBackfaceCull(ray, 1);
    printf("%.17g\n", dCollide(ray, shape.geom, 1, &hit, sizeof hit) ? hit.depth : -1);
    dGeomDestroy(ray);
}

static void add_mass(dMass *total)
{
    const dReal *v = shape.values, *p = shape.pose;
    const int kind = dGeomGetClass(shape.geom), along_z = 3;
    dMass mass;
    if (kind == dBoxClass)
        dMassSetBox(&mass, 1, v[0], v[1], v[2]);
    else if (kind == dSphereClass)
        dMassSetSphere(&mass, 1, v[0]);
    else
        (kind == dCapsuleClass ? dMassSetCapsule : dMassSetCylinder)(&mass, 1, along_z, v[0], v[1]);
    dMassRotate(&mass, dGeomGetRotation(shape.geom));
    dMassTranslate(&mass, p[0], p[1], p[2]);
    dMassAdd(total, &mass);
}

static void print_mass(dMass *total)
{
    printf("%.17g %.17g %.17g %.17g\n", total->mass, total->c[0], total->c[1], total->c[2]);
    dMassTranslate(total, -total->c[0], -total->c[1], -total->c[2]);
    for (size_t i = 0; i < 9; i++)
        printf("%.17g\n", total->I[i / 3 * 4 + i % 3]);
}

int main(void)
{
    dMass total;
    dInitODE();
    dMassSetZero(&total);
    for (const char *word; (word = next_word());) {
        if (strcmp(word, "ray") == 0)
            cast_ray();
        else if (strcmp(word, "add") == 0)
            add_mass(&total);
        else if (strcmp(word, "total") == 0)
            print_mass(&total);
        else
            read_shape(word);
    }
    return 0;
}

#include <stdio.h>
#include <swivel/swivel.h>

/* Where does a door's origin go when it swings about its hinge? */
int main(void)
{
    swv_pivot_chain_f door = swv_pivot_chain_identity_f();
    door.rotation_pivot.x = -40;
    door.rotation_deg.y = 90;
    const swv_mat4_f local = swv_pivot_chain_to_mat4_f(&door);
    printf("x = %g, z = %g\n", local.m[12], local.m[14]);
}

#include "scene/chain_product.h"
#include "support/test.h"

/* Three chains are interleaved. */
static int32_t next_in_chain(const void *user, int32_t node)
{
    (void)user;
    return node >= 3 ? node - 3 : -1;
}

static swv_vec3_d counted_scale(const void *calls, int32_t node, double time)
{
    ++**(size_t *const *)calls;
    return (swv_vec3_d){1 + time / (100 + node), 1, -1};
}

TEST(going_down_a_chain_takes_each_scale_about_once)
{
    enum { NODES = 900, TIMES = 20 };
    size_t calls = 0, *counter = &calls;
    const swvi_chain chain = {next_in_chain, counted_scale, (const void *)&counter};
    swvi_heap heap = swvi_heap_make((swv_allocator){0}, UINT64_MAX);
    swvi_chain_products products = swvi_chain_products_make(&heap);
    double expected[3][TIMES];
    for (int32_t node = 0; node < NODES; node++) {
        ck_assert(swvi_chain_products_reserve(&products, NODES, TIMES));
        for (int key = 0; key < TIMES; key++) {
            double *x = &expected[node % 3][key];
            *x = (node < 3 ? 1 : *x) * (1 + key / 30.0 / (100 + node));
            const swv_vec3_d product = swvi_chain_product(&products, &chain, node, key / 30.0);
            ck_assert(product.x == *x && product.z == (node / 3 % 2 == 0 ? -1 : 1));
        }
    }
    ck_assert_uint_lt(calls, (size_t)4 * NODES * TIMES);
    swvi_chain_products_release(&products);
}

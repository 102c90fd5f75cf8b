/* The product of the scales along a chain of nodes, at a time. Recent products are remembered, so
 * that going down a chain costs its length and not the square of it. */
#ifndef SWIVEL_SCENE_CHAIN_PRODUCT_H
#define SWIVEL_SCENE_CHAIN_PRODUCT_H

#include <swivel/types.h>

#include "scene/memory.h"

typedef struct swvi_chain {
    int32_t (*next)(const void *user, int32_t node); /* upwards; -1 after the last */
    swv_vec3_d (*scale)(const void *user, int32_t node, double time);
    const void *user;
} swvi_chain;

typedef struct swvi_chain_products {
    swvi_array slots, path;
    size_t key_count;
} swvi_chain_products;

swvi_chain_products swvi_chain_products_make(swvi_heap *heap);
/* Call it before asking about another node, with that node's number of key times. */
bool swvi_chain_products_reserve(swvi_chain_products *products, size_t node_count,
                                 size_t key_count);
/* From `node` to the chain's end. The result does not depend on what is remembered. */
swv_vec3_d swvi_chain_product(swvi_chain_products *products, const swvi_chain *chain, int32_t node,
                              double time);
void swvi_chain_products_release(swvi_chain_products *products);

#endif

#include "scene/chain_product.h"

#include <string.h>

#include <swivel/vec3.h>

enum { SLOTS_PER_KEY = 16, MOST_SLOTS = 1 << 22 };

typedef struct slot {
    int32_t node; /* -1 if empty */
    double time;
    swv_vec3_d product;
} slot;

swvi_chain_products swvi_chain_products_make(swvi_heap *heap)
{
    return (swvi_chain_products){.slots = {.heap = heap, .item_size = sizeof(slot)},
                                 .path = {.heap = heap, .item_size = sizeof(int32_t)}};
}

/* Growing forgets everything. The next walk is then a whole one, but they come ever more rarely. */
bool swvi_chain_products_reserve(swvi_chain_products *products, size_t node_count, size_t key_count)
{
    swvi_array *slots = &products->slots;
    products->key_count += key_count;
    size_t wanted = slots->capacity > 0 ? slots->capacity : SLOTS_PER_KEY;
    while (wanted / SLOTS_PER_KEY < products->key_count && wanted < MOST_SLOTS)
        wanted *= 2;
    if (wanted > slots->capacity) {
        swvi_array_release(slots);
        if (!swvi_array_reserve(slots, wanted))
            return false;
        for (size_t i = 0; i < wanted; i++)
            ((slot *)slots->items)[i] = (slot){.node = -1};
    }
    return swvi_array_reserve(&products->path, node_count);
}

/* Fibonacci hashing (Knuth). Neighbouring nodes get neighbouring slots, for the CPU's cache. */
static slot *slot_for(const swvi_chain_products *products, int32_t node, double time)
{
    uint64_t bits = 0;
    memcpy(&bits, &time, sizeof bits);
    const uint64_t start = (bits ^ bits >> 32) * UINT64_C(0x9e3779b97f4a7c15) >> 40;
    return (slot *)products->slots.items +
           ((start + (size_t)node) & (products->slots.capacity - 1));
}

swv_vec3_d swvi_chain_product(swvi_chain_products *products, const swvi_chain *chain, int32_t node,
                              double time)
{
    if (chain->next(chain->user, node) < 0)
        return chain->scale(chain->user, node, time);
    int32_t *path = products->path.items;
    size_t length = 0;
    swv_vec3_d product = {1, 1, 1};
    for (int32_t at = node; at >= 0; at = chain->next(chain->user, at)) {
        const slot *known = slot_for(products, at, time);
        if (known->node == at && known->time == time) {
            product = known->product;
            break;
        }
        path[length++] = at;
    }
    while (length > 0)
        product = swv_vec3_mul_d(product, chain->scale(chain->user, path[--length], time));
    *slot_for(products, node, time) = (slot){node, time, product};
    return product;
}

void swvi_chain_products_release(swvi_chain_products *products)
{
    swvi_array_release(&products->slots);
    swvi_array_release(&products->path);
}

#include "io/decoders.h"

/* A static link takes the decoders, and with them C++'s library, only if it asks for this name. The
 * CMake target and the pkg-config file do. */
extern const swvi_decoders swvi_linked_decoders __attribute__((weak));

const swvi_decoders *swvi_decoders_at_hand(void)
{
    static const swvi_decoders none = {0};
    return &swvi_linked_decoders ? &swvi_linked_decoders : &none;
}

#include "io/decoders.h"

extern const swvi_decoders swvi_linked_decoders;

/* With ELF, a static link takes the decoders, and with them C++'s library, only if it asks for this
 * name. The CMake target and the pkg-config file do. */
#ifdef __ELF__
#pragma weak swvi_linked_decoders
#endif

const swvi_decoders *swvi_decoders_at_hand(void)
{
    static const swvi_decoders none = {0};
    const swvi_decoders *linked = &swvi_linked_decoders;
    return linked ? linked : &none;
}

/* The 24 Euler orders beside their letters, as reference.h spells them. */
#ifndef SWIVEL_TESTS_SUPPORT_ORDERS_H
#define SWIVEL_TESTS_SUPPORT_ORDERS_H

#include <swivel/euler.h>

enum { ORDER_COUNT = 24 };

/* Both fail the test on an unknown order. */
const char *order_letters(swv_euler_order order);
swv_euler_order order_from_letters(const char *letters);

#endif

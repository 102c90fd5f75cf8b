/* The inline bodies of trs.h, included once per precision: SWV_T is the scalar type, and SWV_N adds
 * the suffix to a name. */

SWV_INLINE SWV_N(swv_trs) SWV_N(swv_trs_identity)(void)
{
    const SWV_N(swv_trs) identity = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    return identity;
}

#undef SWV_T
#undef SWV_N

swivel_add_test(simd)

# Some tests call private functions, which a shared library hides: they get a copy of its objects.
if(BUILD_SHARED_LIBS)
    get_target_property(variants swivel SOURCES)
    list(FILTER variants INCLUDE REGEX "TARGET_OBJECTS")
    target_sources(test_simd PRIVATE $<TARGET_OBJECTS:swivel> ${variants})
endif()

swivel_add_test(io swivel_io)

# Some tests call private functions, which a shared library hides: they get a copy of its objects.
if(BUILD_SHARED_LIBS)
    target_link_libraries(test_io PRIVATE
        $<TARGET_OBJECTS:swivel_io> $<TARGET_PROPERTY:swivel_io,LINK_LIBRARIES> ${SWIVEL_DEFLATE_LIBRARY})
endif()

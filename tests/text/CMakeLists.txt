# src/support/text is private to its users, so the tests compile a copy of their own.
file(GLOB text_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/support/text/*.c")
swivel_add_test(text)
target_sources(test_text PRIVATE ${text_sources})

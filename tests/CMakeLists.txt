# Each folder here is one executable, test_FOLDER. CTest runs those of kernels once per SIMD target.
# A folder with its own CMakeLists.txt describes itself, and may call swivel_add_test.

set(uses_standin OFF)
if(WIN32 OR SWIVEL_WASM)
    set(uses_standin ON)
else()
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(TEST_CHECK REQUIRED IMPORTED_TARGET check)
endif()
if(NOT CMAKE_CROSSCOMPILING)
    pkg_check_modules(TEST_JANSSON REQUIRED IMPORTED_TARGET jansson)
endif()

set(SWIVEL_TEST_SIMD_TARGETS ${swivel_targets})
set(SWIVEL_TEST_IO_FOLDERS io scene cli)
# These run on AVX-512 too, and are held to the bits of AVX2. So the others need not.
set(SWIVEL_TEST_WIDE_FOLDERS animation math mesh physics simd transform scene)
set(SWIVEL_TEST_SKIP_CODE 77)

# What all test code is compiled and linked with.
add_library(test_options INTERFACE)
target_include_directories(test_options INTERFACE
    "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/src")
target_include_directories(test_options SYSTEM INTERFACE ${SWIVEL_CGLM_INCLUDE_DIR})
target_compile_definitions(test_options INTERFACE
    _DEFAULT_SOURCE
    $<$<NOT:$<BOOL:${SWIVEL_AVX512}>>:SWV_NO_AVX512>
    $<$<BOOL:${SWIVEL_PORTABLE_512}>:SWV_PORTABLE_512>
    $<$<AND:$<BOOL:${CMAKE_CROSSCOMPILING}>,$<NOT:$<BOOL:${WIN32}>>>:SWIVEL_TEST_EMULATED>
    SWIVEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    SWIVEL_TEST_SKIP_CODE=${SWIVEL_TEST_SKIP_CODE})
target_compile_options(test_options INTERFACE $<$<CONFIG:Release>:-O1>) # they take less time in all
target_link_libraries(test_options INTERFACE swivel ${swivel_libm})
if(NOT SWIVEL_WASM)
    find_package(Threads REQUIRED)
    target_link_libraries(test_options INTERFACE Threads::Threads)
endif()
if(TEST_CHECK_FOUND)
    target_link_libraries(test_options INTERFACE PkgConfig::TEST_CHECK)
endif()
if(TEST_JANSSON_FOUND)
    target_link_libraries(test_options INTERFACE PkgConfig::TEST_JANSSON)
endif()

# Adds the C files in and below `folder` to `target`, and links all of them to the further
# arguments. A *.real.c file is compiled once per precision. A cross build without jansson leaves
# out the files that include it.
function(swivel_test_sources target folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.c")
    if(NOT TEST_JANSSON_FOUND)
        foreach(source IN LISTS sources)
            file(STRINGS ${source} reads_json REGEX "^#include.*(jansson|json_vectors)")
            if(reads_json)
                list(REMOVE_ITEM sources ${source})
            endif()
        endforeach()
    endif()
    if(uses_standin)
        list(FILTER sources EXCLUDE REGEX "/support/runner\\.c$")
    endif()
    set(templates ${sources})
    list(FILTER templates INCLUDE REGEX "\\.real\\.c$")
    list(FILTER sources EXCLUDE REGEX "\\.real\\.c$")
    target_sources(${target} PRIVATE ${sources})
    target_link_libraries(${target} PRIVATE ${ARGN})
    if(templates)
        foreach(bits 32 64)
            add_library(${target}_${bits} OBJECT ${templates})
            target_compile_definitions(${target}_${bits} PRIVATE SWV_REAL_BITS=${bits})
            target_link_libraries(${target}_${bits} PRIVATE ${ARGN})
            target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_${bits}>)
        endforeach()
    endif()
endfunction()

add_library(test_support STATIC)
swivel_test_sources(test_support "${CMAKE_CURRENT_SOURCE_DIR}/support" test_options)

# Registers the executable test_NAME with CTest, as NAME.TARGET.
function(swivel_register_test name)
    set(targets ${SWIVEL_TEST_SIMD_TARGETS})
    set(bits "${CMAKE_CURRENT_BINARY_DIR}/${name}.bits")
    if(NOT name IN_LIST SWIVEL_TEST_WIDE_FOLDERS AND NOT name STREQUAL "io")
        # It has no kernels of its own to test, so it runs once, on the best target.
        add_test(NAME ${name} COMMAND test_${name})
        set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE ${SWIVEL_TEST_SKIP_CODE} TIMEOUT 3600 COST 100)
        return()
    elseif(name STREQUAL "io")
        list(REMOVE_ITEM targets avx512)
    elseif(avx512 IN_LIST targets AND NOT CMAKE_CROSSCOMPILING)
        add_test(NAME ${name}.same_bits COMMAND sh -c
            "test -f \"$1\" || exit ${SWIVEL_TEST_SKIP_CODE}; diff \"$0\" \"$1\""
            "${bits}.avx2" "${bits}.avx512")
        set_tests_properties(${name}.same_bits PROPERTIES
            DEPENDS "${name}.avx2;${name}.avx512" SKIP_RETURN_CODE ${SWIVEL_TEST_SKIP_CODE})
    endif()
    foreach(simd IN LISTS targets)
        add_test(NAME ${name}.${simd} COMMAND test_${name})
        set_tests_properties(${name}.${simd} PROPERTIES
            ENVIRONMENT SWIVEL_SIMD=${simd}
            SKIP_RETURN_CODE ${SWIVEL_TEST_SKIP_CODE}
            TIMEOUT 3600)
        if(avx512 IN_LIST targets AND simd MATCHES avx)
            set_property(TEST ${name}.${simd} APPEND PROPERTY ENVIRONMENT "SWIVEL_TEST_BITS=${bits}.${simd}")
        endif()
        # In each forked test, an emulator translates the code anew, a sanitizer looks for leaks and
        # coverage writes a profile. Only the tests of the choice of target need a fresh process.
        if(NOT name STREQUAL "simd" AND (CMAKE_CROSSCOMPILING_EMULATOR OR
           (name IN_LIST SWIVEL_TEST_WIDE_FOLDERS AND (SWIVEL_SANITIZE OR SWIVEL_PORTABLE_512))))
            set_property(TEST ${name}.${simd} APPEND PROPERTY ENVIRONMENT CK_FORK=no)
        endif()
    endforeach()
endfunction()

# swivel_add_test(NAME [LIBRARY...]) builds tests/NAME into test_NAME and registers it.
function(swivel_add_test name)
    add_executable(test_${name})
    swivel_test_sources(test_${name} "${PROJECT_SOURCE_DIR}/tests/${name}"
        test_support test_options ${ARGN})
    if(name STREQUAL "cli" AND TARGET swivel_cli)
        add_dependencies(test_${name} swivel_cli)
    endif()
    swivel_register_test(${name})
endfunction()

if(TARGET swivel_cli)
    target_compile_definitions(test_options INTERFACE SWIVEL_CLI="$<TARGET_FILE:swivel_cli>")
endif()

# A cross build has only the programs that need no more than Swivel.
if(CMAKE_CROSSCOMPILING)
    if(uses_standin)
        add_subdirectory(standin)
    endif()
    foreach(name IN ITEMS animation math mesh physics transform)
        swivel_add_test(${name})
    endforeach()
    add_subdirectory(simd)
    add_subdirectory(text)
    if(TARGET swivel_io)
        swivel_add_test(scene swivel_io)
        add_subdirectory(io)
    endif()
    if(WIN32 AND TARGET swivel_cli)
        add_subdirectory(windows)
    endif()
    return()
endif()

file(GLOB entries CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "*")
list(REMOVE_ITEM entries standin support windows)
foreach(name IN LISTS entries)
    set(folder "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
    set(libraries "")
    if(name IN_LIST SWIVEL_TEST_IO_FOLDERS)
        if(NOT TARGET swivel_io)
            continue()
        endif()
        set(libraries swivel_io)
    endif()
    file(GLOB_RECURSE sources "${folder}/*.c")
    if(EXISTS "${folder}/CMakeLists.txt")
        add_subdirectory(${name})
    elseif(sources)
        swivel_add_test(${name} ${libraries})
    endif()
endforeach()

if(TARGET test_cli)
    target_sources(test_cli PRIVATE fuzz/binary_form.c fuzz/bytes.c)
    target_include_directories(test_cli SYSTEM PRIVATE ${SWIVEL_DEFLATE_INCLUDE_DIR})
    target_link_libraries(test_cli PRIVATE ${SWIVEL_DEFLATE_LIBRARY})
endif()

# CTest hides the output of a test that passes, so an absent corpus gets a line of its own.
add_test(NAME conformance_corpus COMMAND sh -c
    "test -d \"\${SWIVEL_CONFORMANCE:-$0}\" || exit ${SWIVEL_TEST_SKIP_CODE}"
    "${PROJECT_SOURCE_DIR}/../shared/conformance")
set_tests_properties(conformance_corpus PROPERTIES SKIP_RETURN_CODE ${SWIVEL_TEST_SKIP_CODE})

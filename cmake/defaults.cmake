# What is built unless an option says otherwise. Files need POSIX or Windows. The tests and the
# benchmark are on in Swivel's own native build, where the machine has what they need. Asked for by
# name, they fail instead for what is missing.

set(io_by_default OFF)
if((UNIX AND NOT EMSCRIPTEN) OR WIN32)
  set(io_by_default ON)
endif()

set(tests_by_default OFF)
set(bench_by_default OFF)
if(NOT PROJECT_IS_TOP_LEVEL OR CMAKE_CROSSCOMPILING OR WIN32
    OR (DEFINED SWIVEL_TESTS AND DEFINED SWIVEL_BENCH))
  return()
endif()

include(CheckLanguage)
check_language(CXX)
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(SWIVEL_TEST_PACKAGES QUIET check jansson)
endif()

if(CMAKE_CXX_COMPILER)
  set(bench_by_default ON)
endif()
if(CMAKE_CXX_COMPILER AND SWIVEL_TEST_PACKAGES_FOUND)
  set(tests_by_default ON)
elseif(NOT DEFINED SWIVEL_TESTS)
  message(STATUS "No tests: they need a C++ compiler, pkg-config, Check and jansson")
endif()

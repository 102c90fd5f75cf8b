# The libraries that Swivel needs. An installed copy serves; otherwise a pinned release is fetched.

# name: a header to look for, the release's folder that holds it, Debian's package, archive, SHA-256
set(github https://github.com)
set(swivel_SIMDE simde/x86/sse2.h . libsimde-dev
  ${github}/simd-everywhere/simde/archive/refs/tags/v0.8.2.tar.gz
  ed2a3268658f2f2a9b5367628a85ccd4cf9516460ed8604eed369653d49b25fb)
set(swivel_CGLM cglm/cglm.h include libcglm-dev
  ${github}/recp/cglm/archive/refs/tags/v0.9.6.tar.gz
  be5e7d384561eb0fca59724a92b7fb44bf03e588a7eae5123a7d796002928184)
set(swivel_DEFLATE libdeflate.h . libdeflate-dev
  ${github}/ebiggers/libdeflate/archive/refs/tags/v1.23.tar.gz
  1ab18349b9fb0ce8a0ca4116bded725be7dcbfa709e19f6f983d99df1fb8b25f)
set(swivel_JSMN jsmn.h . libjsmn-dev
  ${github}/zserge/jsmn/archive/refs/tags/v1.1.0.tar.gz
  5f0913a10657fe7ec8d5794ccf00a01000e3e1f2f1e1f143c34a0f7b47edcb38)

if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW) # unpacked files get the time of unpacking
endif()

# Sets SWIVEL_<name>_INCLUDE_DIR, and <name>_is_fetched. With a further argument, a copy counts as
# installed only if a library of that name is there too, as SWIVEL_<name>_LIBRARY.
function(swivel_dependency name)
  list(POP_FRONT swivel_${name} header folder package url sha256)
  set(SWIVEL_${name}_URL ${url} CACHE STRING "Where to fetch ${header} from: an archive's URL or path")
  set(SWIVEL_${name}_SHA256 ${sha256} CACHE STRING "The SHA-256 of that archive")
  mark_as_advanced(SWIVEL_${name}_URL SWIVEL_${name}_SHA256)
  find_path(SWIVEL_${name}_INCLUDE_DIR ${header})
  if(ARGN)
    find_library(SWIVEL_${name}_LIBRARY NAMES ${ARGN} lib${ARGN})
  endif()
  if(SWIVEL_${name}_INCLUDE_DIR AND (NOT ARGN OR SWIVEL_${name}_LIBRARY))
    return()
  elseif(NOT SWIVEL_FETCH)
    message(FATAL_ERROR "Swivel needs <${header}>, and SWIVEL_FETCH is off: install ${package}, "
      "or set SWIVEL_${name}_INCLUDE_DIR")
  endif()

  include(FetchContent)
  string(TOLOWER swivel_${name} content)
  message(STATUS "<${header}> is not installed: fetching ${SWIVEL_${name}_URL}")
  # A folder that is not there keeps the release's own project, and its options, out of the build.
  FetchContent_Declare(${content} URL "${SWIVEL_${name}_URL}"
    URL_HASH SHA256=${SWIVEL_${name}_SHA256} SOURCE_SUBDIR no-project)
  FetchContent_MakeAvailable(${content})
  set(SWIVEL_${name}_INCLUDE_DIR "${${content}_SOURCE_DIR}/${folder}" PARENT_SCOPE)
  set(${name}_is_fetched ON PARENT_SCOPE)
endfunction()

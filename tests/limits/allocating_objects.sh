#!/usr/bin/env bash
# usage: allocating_objects.sh OBJECT...
# Of libswivel_io's objects, only the default allocator may use the C library's heap, whether
# directly or through a function that allocates. The exceptions are the small, fixed states of
# iconv and of an open folder.
set -euo pipefail
export LC_ALL=C

allocating='(m|c|re|v|pv)alloc|reallocarray|free|(posix_)?memalign|aligned_alloc|mmap|strn?dup'
allocating+='|qsort(_r)?|f(d|re|mem)?open|open_memstream|tmpfile|v?asprintf|get(line|delim)'
allocating+='|(fd)?opendir|scandir|glob|regcomp|iconv_open'

found=$(nm -A -u "$@" |
    sed -nE "s#.*/src/(.*)\.o: +U (__)?($allocating)(64|_chk)?\$#\1 \3#p" |
    grep -vx 'support/system/posix/pages.c posix_memalign' | sort)

diff -U0 --label expected --label found <(printf '%s\n' 'support/memory.c free' \
    'support/system/posix/decoder.c iconv_open' \
    'support/system/posix/files.c opendir' \
    'support/system/posix/pages.c malloc') <(echo "$found")

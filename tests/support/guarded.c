#include "support/guarded.h"

#include "support/test.h"

#include <stdlib.h>
#include <string.h>

#if defined(_WIN32)

#include <windows.h>

#define PAGE 4096
#define RESERVE(size) VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_NOACCESS)
#define OPEN(block, size) (VirtualAlloc(block, size, MEM_COMMIT, PAGE_READWRITE) != NULL)
#define RELEASE(pages, size) VirtualFree(pages, 0, MEM_RELEASE)

#elif defined(__wasm__)

/* WebAssembly protects no page. So only a write to a guard shows, when the memory is destroyed. */
#define PAGE 256
#define RESERVE(size) memset(aligned_alloc(PAGE, size), GUARDED_FILL, size)
#define OPEN(block, size) true
#define RELEASE(pages, size) (check_guards(memory), free(pages))

static void check_guards(const guarded *memory)
{
    ck_assert(guarded_is_blank(
        &(guarded){memory->first - PAGE, PAGE, memory->stride, memory->count + 1}));
}

#else

#include <sys/mman.h>
#include <unistd.h>

#define PAGE sysconf(_SC_PAGESIZE)
#define RESERVE(size) mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
#define OPEN(block, size) (mprotect(block, size, PROT_READ | PROT_WRITE) == 0)
#define RELEASE(pages, size) munmap(pages, size)

#endif

guarded guarded_create(size_t size, size_t count)
{
    const size_t page = (size_t)PAGE;
    const size_t rounded = size ? (size + page - 1) / page * page : page;
    const size_t stride = rounded + page;
    unsigned char *pages = RESERVE(page + count * stride);
    const guarded memory = {pages + page, rounded, stride, count};
    for (size_t i = 0; i < count; i++) {
        unsigned char *block = memory.first + i * stride;
        REQUIRE(OPEN(block, rounded), "cannot open block %zu of %zu bytes", i, size);
        memset(block, GUARDED_FILL, rounded);
    }
    return memory;
}

void guarded_destroy(const guarded *memory)
{
    const size_t page = memory->stride - memory->size;
    RELEASE(memory->first - page, page + memory->count * memory->stride);
}

void *guarded_tail(const guarded *memory, size_t size)
{
    return memory->first + memory->size - size;
}

bool guarded_is_blank(const guarded *memory)
{
    for (size_t i = 0; i < memory->count; i++) {
        const unsigned char *block = memory->first + i * memory->stride;
        if (block[0] != GUARDED_FILL || memcmp(block, block + 1, memory->size - 1) != 0)
            return false;
    }
    return true;
}

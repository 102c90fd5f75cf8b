#include "support/guarded.h"

#include "support/test.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

guarded guarded_create(size_t size, size_t count)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t rounded = size ? (size + page - 1) / page * page : page;
    const size_t stride = rounded + page;
    unsigned char *pages =
        mmap(NULL, page + count * stride, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(pages != MAP_FAILED, "cannot map %zu blocks of %zu bytes", count, size);
    const guarded memory = {pages + page, rounded, stride, count};
    for (size_t i = 0; i < count; i++) {
        unsigned char *block = memory.first + i * stride;
        REQUIRE(mprotect(block, rounded, PROT_READ | PROT_WRITE) == 0, "cannot open block %zu", i);
        memset(block, GUARDED_FILL, rounded);
    }
    return memory;
}

void guarded_destroy(const guarded *memory)
{
    const size_t page = memory->stride - memory->size;
    munmap(memory->first - page, page + memory->count * memory->stride);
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

/* What the page's WebAssembly programs share: how they are called, and where they get memory. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name)))
#define IMPORT(name) __attribute__((import_module("page"), import_name(#name)))
#define GROW_MEMORY(pages) __builtin_wasm_memory_grow(0, pages)
#else /* for linters, which read this file as the host's */
#define EXPORT(name)
#define IMPORT(name)
#define GROW_MEMORY(pages) (pages)
#endif

#pragma GCC diagnostic ignored "-Wmissing-prototypes"

enum {
    MEMORY_PAGE_SIZE = 65536,
};

/* The address of zeroed memory that is never given back, or 0 if there is no more. */
static inline uintptr_t reserve_pages(size_t size)
{
    size_t first_page = GROW_MEMORY(size / MEMORY_PAGE_SIZE + 1);
    return first_page == SIZE_MAX ? 0 : first_page * MEMORY_PAGE_SIZE;
}

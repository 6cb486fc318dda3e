#include "bench/peak_memory.h"

#include <algorithm>
#include <cstdlib>
#include <new>
#include <utility>

#include "absl/container/flat_hash_map.h"

namespace hlofuzz::bench {
namespace {

struct Blocks {
  absl::flat_hash_map<void*, size_t> sizes;
  int64_t bytes = 0;
  int64_t peak = 0;
};

// Null while nothing is measured, and while the table itself allocates.
thread_local Blocks* watched = nullptr;

void* Allocated(void* block, size_t size) {
  if (block == nullptr) throw std::bad_alloc();
  if (watched == nullptr) return block;
  Blocks* blocks = std::exchange(watched, nullptr);
  blocks->sizes[block] = size;
  blocks->bytes += size;
  blocks->peak = std::max(blocks->peak, blocks->bytes);
  watched = blocks;
  return block;
}

void Release(void* block) {
  if (watched != nullptr) {
    if (const auto entry = watched->sizes.extract(block))
      watched->bytes -= entry.mapped();
  }
  std::free(block);
}

}  // namespace

int64_t PeakBytesOf(absl::FunctionRef<void()> work) {
  Blocks blocks;
  watched = &blocks;
  work();
  watched = nullptr;
  return blocks.peak;
}

}  // namespace hlofuzz::bench

// The library's other forms call these.
void* operator new(size_t size) {
  return hlofuzz::bench::Allocated(std::malloc(size), size);
}
void* operator new(size_t size, std::align_val_t alignment) {
  return hlofuzz::bench::Allocated(
      std::aligned_alloc(static_cast<size_t>(alignment), size), size);
}
void operator delete(void* block) noexcept { hlofuzz::bench::Release(block); }
void operator delete(void* block, size_t) noexcept {
  hlofuzz::bench::Release(block);
}
void operator delete(void* block, std::align_val_t) noexcept {
  hlofuzz::bench::Release(block);
}
void operator delete(void* block, size_t, std::align_val_t) noexcept {
  hlofuzz::bench::Release(block);
}

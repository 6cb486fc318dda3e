// A subject's heap algorithms, which give offsets to buffers.

#ifndef HLOFUZZ_SUBJECT_HEAPS_H_
#define HLOFUZZ_SUBJECT_HEAPS_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"

namespace hlofuzz {

struct Chunk {
  int64_t offset = 0;
  int64_t size = 0;

  int64_t end() const { return offset + size; }
  bool Overlaps(const Chunk& other) const {
    return size > 0 && other.size > 0 && offset < other.end() &&
           other.offset < end();
  }
  auto operator<=>(const Chunk&) const = default;
};

struct HeapEvent {
  enum class Kind { kAllocate, kShare, kFree };
  Kind kind;
  int buffer;
  int64_t size;
  // For kShare: the earlier buffer whose offset it must get.
  int original = -1;
};

struct HeapRequest {
  enum class Algorithm {
    kLargestFirst,
    kLongestFirst,
    kBestOfBoth,
    kSeveralHeaps,
    kStatistics
  };
  Algorithm algorithm = Algorithm::kLargestFirst;
  int64_t alignment = 1;
  // For each of several heaps.
  int64_t limit = 0;
  int buffers = 0;
  std::vector<HeapEvent> events;
};

struct HeapLayout {
  struct Heap {
    int64_t size = 0;
    // By buffer.
    std::vector<std::pair<int, Chunk>> chunks;
  };
  int64_t size = 0;
  std::vector<Heap> heaps;
};

// A chunk, and the times at which it is taken, with both ends.
struct Booking {
  Chunk chunk;
  int64_t start = 0;
  int64_t end = 0;
};

// A heap that is asked for one buffer at a time.
class ChunkFinder {
 public:
  virtual ~ChunkFinder() = default;
  // For a buffer in slices, with their sizes by offset. Gives a chunk for each
  // start. `preferred_offset` is -1 for none.
  virtual std::vector<Chunk> Find(const std::vector<int64_t>& sizes,
                                  const std::vector<int64_t>& starts,
                                  int64_t end, int64_t preferred_offset) = 0;
  virtual void Add(const Booking& booking) = 0;
  // Whether it was there.
  virtual bool Remove(const Booking& booking) = 0;

  struct Usage {
    std::vector<Chunk> chunks;
    int64_t count = 0;
    // At each time.
    std::vector<int64_t> bytes;
    int64_t highest_end = 0;
  };
  virtual Usage UsageBetween(int64_t start, int64_t end) = 0;
};

class Heaps {
 public:
  virtual ~Heaps() = default;
  virtual absl::StatusOr<HeapLayout> LayOut(
      const HeapRequest& request) const = 0;
  virtual std::unique_ptr<ChunkFinder> NewFinder(
      int64_t alignment, bool tries_few_orders) const = 0;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_HEAPS_H_

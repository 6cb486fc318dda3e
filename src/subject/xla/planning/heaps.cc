// XLA's heap algorithms.

#include <deque>
#include <numeric>

#include "base/status.h"
#include "subject/parts.h"
#include "xla/hlo/ir/hlo_instruction.h"
#include "xla/service/heap_simulator/heap_simulator.h"
#include "xla/service/hlo_value.h"

namespace hlofuzz {

namespace {

using BestFit = xla::GlobalDecreasingSizeBestFitHeap<xla::HloValue>;
using XlaHeap = std::unique_ptr<xla::HeapAlgorithm<xla::HloValue>>;

XlaHeap NewHeap(const HeapRequest& request) {
  using enum HeapRequest::Algorithm;
  const auto best_fit = [&](BestFit::Type type) {
    return std::make_unique<BestFit>(request.alignment, type);
  };
  if (request.algorithm == kStatistics)
    return std::make_unique<xla::NoFragmentationStatsHeap<xla::HloValue>>();
  if (request.algorithm == kSeveralHeaps)
    return std::make_unique<xla::ConstrainedGlobalDecreasingSizeBestFitHeap>(
        request.limit, request.alignment);
  if (request.algorithm != kBestOfBoth)
    return best_fit(request.algorithm == kLargestFirst ? BestFit::kSpatial
                                                       : BestFit::kTemporal);
  auto both = std::make_unique<std::vector<XlaHeap>>();
  both->push_back(best_fit(BestFit::kSpatial));
  both->push_back(best_fit(BestFit::kTemporal));
  return std::make_unique<xla::ChooseBestHeapAlgorithm<xla::HloValue>>(
      std::move(both));
}

std::vector<Chunk> ChunksOf(
    const std::vector<xla::HeapSimulator::Chunk>& theirs) {
  std::vector<Chunk> chunks;
  for (const auto& chunk : theirs) chunks.push_back({chunk.offset, chunk.size});
  return chunks;
}

// As memory space assignment does, it gets at the heap by deriving from it.
class XlaChunkFinder : public ChunkFinder, BestFit {
 public:
  XlaChunkFinder(int64_t alignment,
                 xla::SliceTimePermutationIterator::Ty orders)
      : BestFit(alignment, kSpatial, nullptr, orders) {}

  std::vector<hlofuzz::Chunk> Find(const std::vector<int64_t>& sizes,
                                   const std::vector<int64_t>& starts,
                                   int64_t end,
                                   int64_t preferred_offset) override {
    BufferInterval whole = {.size = std::reduce(sizes.begin(), sizes.end()),
                            .start = starts[0],
                            .end = end,
                            .need_allocation = true};
    SlicedBufferInterval sliced =
        SlicedBufferInterval::CreateMutableInterval(whole);
    sliced.Slice(sizes);
    sliced.UpdateInclusiveSliceStartTimes(starts);
    sliced.UpdateEndTime(end);
    return ChunksOf(FindChunkCandidates(sliced, preferred_offset));
  }

  void Add(const Booking& booking) override {
    interval_tree_.Add(booking.start, booking.end, ChunkOf(booking));
  }
  bool Remove(const Booking& booking) override {
    return interval_tree_.Remove(booking.start, booking.end, ChunkOf(booking));
  }

  Usage UsageBetween(int64_t start, int64_t end) override {
    return {ChunksOf(interval_tree_.ChunksOverlappingInTime(start, end)),
            interval_tree_.NumChunksOverlappingInTime(start, end),
            interval_tree_.MemoryUsedInInterval(start, end),
            interval_tree_.HeapSizeInInterval(start, end)};
  }

 private:
  static Chunk ChunkOf(const Booking& booking) {
    return Chunk::FromOffsetSize(booking.chunk.offset, booking.chunk.size);
  }
};

class XlaHeapAlgorithms : public Heaps {
  absl::StatusOr<HeapLayout> LayOut(const HeapRequest& request) const override {
    const auto owner = xla::HloInstruction::CreateToken();
    std::deque<xla::HloValue> values;
    for (int i = 0; i < request.buffers; ++i)
      values.emplace_back(i, owner.get(), xla::ShapeIndex());
    const XlaHeap heap = NewHeap(request);
    for (const auto& [kind, buffer, size, original] : request.events) {
      if (kind == HeapEvent::Kind::kAllocate)
        heap->Alloc(&values[buffer], size);
      if (kind == HeapEvent::Kind::kShare)
        heap->ShareWith(&values[buffer], &values[original], size);
      if (kind == HeapEvent::Kind::kFree) heap->Free(&values[buffer], size);
    }
    HLOFUZZ_ASSIGN_OR_RETURN(const auto result, heap->Finish());
    HeapLayout layout = {result.heap_size};
    for (const auto& each : result.heap_results) {
      HeapLayout::Heap& own =
          layout.heaps.emplace_back(HeapLayout::Heap{each.heap_size});
      for (const auto& [value, chunk] : each.chunk_map)
        own.chunks.emplace_back(value->id(), Chunk{chunk.offset, chunk.size});
      std::ranges::sort(own.chunks);
    }
    return layout;
  }

  std::unique_ptr<ChunkFinder> NewFinder(int64_t alignment,
                                         bool tries_few_orders) const override {
    using enum xla::SliceTimePermutationIterator::Ty;
    return std::make_unique<XlaChunkFinder>(
        alignment, tries_few_orders ? kPreferred : kAll);
  }
};

}  // namespace

const Heaps& XlaHeaps() {
  static const XlaHeapAlgorithms kHeaps;
  return kHeaps;
}

}  // namespace hlofuzz

// Chunks that are live together don't overlap, and a heap's size covers them
// all.

#include <algorithm>

#include "generators/memory/scripts.h"
#include "properties/documents.h"
#include "properties/property.h"
#include "subject/heaps.h"

namespace hlofuzz {

namespace {

constexpr Rule kHeapFails = {"heap-fails",
                             "a heap algorithm places any buffers"};
constexpr Rule kBadChunk = {"bad-chunk",
                            "each buffer gets one aligned chunk of its size, "
                            "and those that share get one offset"};
constexpr Rule kChunksOverlap = {"chunks-overlap",
                                 "chunks that are live together don't overlap"};
constexpr Rule kWrongHeapSize = {
    "wrong-heap-size",
    "a heap ends where its last chunk does, and is as small as it promises"};

constexpr int kMostBuffers = 200;

struct HeapBuffer {
  int64_t size, start, end;
  // The first of those that it shares with, or itself.
  int family;
};

// Buffers are numbered by their starts.
struct HeapCase {
  std::vector<HeapBuffer> buffers;
  HeapRequest request;
};

HeapCase HeapCaseOf(const scripts::Heap& script) {
  using enum HeapEvent::Kind;
  std::vector<scripts::Heap::Buffer> given(script.buffers().begin(),
                                           script.buffers().end());
  given.resize(std::min<size_t>(given.size(), kMostBuffers));
  std::ranges::stable_sort(given, {}, &scripts::Heap::Buffer::start);
  HeapCase result = {
      .request = {.algorithm = static_cast<HeapRequest::Algorithm>(
                      static_cast<uint32_t>(script.algorithm()) %
                      scripts::Heap::Algorithm_ARRAYSIZE),
                  .alignment = 1 << script.log_alignment() % 8,
                  .limit = script.limit(),
                  .buffers = static_cast<int>(given.size())}};
  std::multimap<std::pair<int64_t, bool>, HeapEvent> events;
  for (int i = 0; i < std::ssize(given); ++i) {
    HeapBuffer buffer = {given[i].size(), given[i].start(),
                         int64_t{given[i].start()} + given[i].duration(), i};
    const int original =
        i == 0 || given[i].shares_with() == 0
            ? -1
            : static_cast<int>((given[i].shares_with() - 1) % i);
    // Empty buffers are never shared with others.
    const bool shares =
        original >= 0 && buffer.size > 0 && result.buffers[original].size > 0;
    if (shares) buffer.family = result.buffers[original].family;
    events.insert({{buffer.start, false},
                   {shares ? kShare : kAllocate, i, buffer.size, original}});
    events.insert({{buffer.end, true}, {kFree, i, buffer.size}});
    result.buffers.push_back(buffer);
  }
  for (const auto& [time, event] : events)
    result.request.events.push_back(event);
  return result;
}

std::string DescribeChunk(int buffer, const Chunk& chunk) {
  return absl::StrCat("buffer ", buffer + 1, " has ", chunk.size, " bytes at ",
                      chunk.offset);
}

Verdict ExpectHeapSize(int64_t expected, int64_t actual) {
  return expected == actual
             ? kPassed
             : Failure(kWrongHeapSize, absl::StrCat(expected, " bytes"),
                       absl::StrCat(actual, " bytes"));
}

int64_t PeakOf(const HeapRequest& request) {
  int64_t live = 0, peak = 0;
  for (const HeapEvent& event : request.events)
    peak = std::max(peak, live += event.kind == HeapEvent::Kind::kFree
                                      ? -event.size
                                      : event.size);
  return peak;
}

Verdict CheckOneHeap(const HeapCase& given, const HeapLayout::Heap& heap) {
  const std::map<int, Chunk> chunks(heap.chunks.begin(), heap.chunks.end());
  int64_t end = 0, padded = 0;
  bool has_sharing = false;
  for (const auto& [i, chunk] : chunks) {
    const HeapBuffer& own = given.buffers.at(i);
    if (chunk.size != own.size || chunk.offset < 0 ||
        chunk.offset % given.request.alignment != 0 ||
        !chunks.contains(own.family) ||
        chunks.at(own.family).offset != chunk.offset)
      return Failure(kBadChunk,
                     absl::StrCat(own.size, " aligned bytes, where buffer ",
                                  own.family + 1, " is"),
                     DescribeChunk(i, chunk));
    for (const auto& [j, other] : chunks) {
      const HeapBuffer& its = given.buffers.at(j);
      if (own.family != its.family && own.start <= its.end &&
          its.start <= own.end && chunk.Overlaps(other))
        return Failure(kChunksOverlap, DescribeChunk(i, chunk) + " to itself",
                       DescribeChunk(j, other));
    }
    end = std::max(end, chunk.end());
    padded += chunk.size + given.request.alignment - 1;
    has_sharing |= own.family != i;
  }
  // Only a buffer that is too large for any heap may pass the limit, alone.
  const bool has_limit =
      given.request.algorithm == HeapRequest::Algorithm::kSeveralHeaps &&
      !has_sharing && std::ranges::none_of(chunks, [&](const auto& each) {
        return each.second.size == end;
      });
  if (const int64_t most =
          has_limit ? std::min(padded, given.request.limit) : padded;
      end > most)
    return Failure(kWrongHeapSize, absl::StrCat("at most ", most, " bytes"),
                   absl::StrCat(end, " bytes"));
  return ExpectHeapSize(end, heap.size);
}

Outcome CheckHeap(const Subject& subject, const Case& test_case) {
  using enum HeapRequest::Algorithm;
  HLOFUZZ_ASSIGN_OR_RETURN(const auto script,
                           MessageOf<scripts::Heap>(test_case));
  HeapCase given = HeapCaseOf(script);
  const absl::StatusOr<HeapLayout> layout =
      subject.Need<Heaps>().LayOut(given.request);
  if (!layout.ok()) return Failure(kHeapFails, "success", layout.status());
  if (given.request.algorithm == kStatistics)
    return ExpectHeapSize(PeakOf(given.request), layout->size);
  int64_t size = 0;
  std::vector<int> chunks(given.buffers.size());
  for (const HeapLayout::Heap& heap : layout->heaps) {
    HLOFUZZ_RETURN_IF_FAILED(CheckOneHeap(given, heap));
    size += heap.size;
    for (const auto& [buffer, chunk] : heap.chunks) ++chunks[buffer];
  }
  for (size_t i = 0; i < chunks.size(); ++i) {
    if (chunks[i] != 1)
      return Failure(kBadChunk,
                     absl::StrCat("buffer ", i + 1, " has one chunk"),
                     absl::StrCat("it has ", chunks[i]));
  }
  HLOFUZZ_RETURN_IF_FAILED(ExpectHeapSize(size, layout->size));
  if (given.request.algorithm != kBestOfBoth) return kPassed;
  int64_t best = INT64_MAX;
  for (const auto algorithm : {kLargestFirst, kLongestFirst}) {
    given.request.algorithm = algorithm;
    HLOFUZZ_ASSIGN_OR_RETURN(const HeapLayout other,
                             subject.Need<Heaps>().LayOut(given.request));
    best = std::min(best, other.size);
  }
  return ExpectHeapSize(best, size);
}

}  // namespace

extern const Property kMemoryHeap = {
    .name = "memory-heap",
    .summary = "the heap algorithms keep live buffers apart",
    .check = CheckHeap,
    .applies_to = Offers<Heaps>,
    .generate =
        [](Sampler& sampler) { return CaseOf(GenerateHeapScript(sampler)); },
    .schema = SchemaOf<scripts::Heap>,
    .weight = 4};

}  // namespace hlofuzz

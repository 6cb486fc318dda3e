// A heap that is asked for one buffer at a time offers only free bytes, and
// knows which are taken when.

#include <algorithm>

#include "absl/strings/str_join.h"
#include "generators/memory/scripts.h"
#include "properties/documents.h"
#include "properties/property.h"
#include "subject/heaps.h"

namespace hlofuzz {

namespace {

constexpr Rule kTakenChunk = {
    "offers-taken-chunk", "a buffer's slices are free from their starts on"};
constexpr Rule kBadSlices = {"bad-slices",
                             "a buffer's slices lie side by side, aligned, and "
                             "at the preferred offset if that is free"};
constexpr Rule kWrongUsage = {
    "wrong-usage",
    "the heap knows just the chunks that were added and not removed"};

constexpr int kMostSlices = 5;
constexpr int kMostTime = 64;
constexpr int kMostRequests = 200;

std::string DescribeChunks(const std::vector<Chunk>& chunks) {
  return absl::StrCat("{",
                      absl::StrJoin(chunks, ", ",
                                    [](std::string* out, const Chunk& chunk) {
                                      absl::StrAppend(out, chunk.size, " at ",
                                                      chunk.offset);
                                    }),
                      "}");
}

std::string DescribeUsage(ChunkFinder::Usage usage) {
  std::ranges::sort(usage.chunks);
  return absl::StrCat(usage.count, " chunks ", DescribeChunks(usage.chunks),
                      " that end at ", usage.highest_end,
                      ", with bytes in use of ",
                      absl::StrJoin(usage.bytes, " "));
}

class ChunkSession {
 public:
  ChunkSession(const Subject& subject, const scripts::Chunks& script)
      : alignment_(1 << script.log_alignment() % 8),
        finder_(subject.Need<Heaps>().NewFinder(alignment_,
                                                script.tries_few_orders())) {}

  Verdict Serve(const scripts::Chunks::Request& request) {
    if (request.frees() > 0 && !bookings_.empty())
      HLOFUZZ_RETURN_IF_FAILED(Free((request.frees() - 1) % bookings_.size()));
    std::vector<int64_t> sizes, starts;
    for (int i = 0; i < std::min(request.sizes_size(), kMostSlices); ++i) {
      sizes.push_back(std::max(request.sizes(i), 1U) * alignment_);
      starts.push_back(request.start() % kMostTime +
                       i * (request.delay() % kMostTime));
    }
    if (sizes.empty()) return kPassed;
    const int64_t end = starts.back() + request.duration() % kMostTime,
                  preferred = request.has_preferred_offset()
                                  ? request.preferred_offset() * alignment_
                                  : -1;
    HLOFUZZ_RETURN_IF_FAILED(CheckUsage(starts[0], end));
    const std::vector<Chunk> chunks =
        finder_->Find(sizes, starts, end, preferred);
    HLOFUZZ_RETURN_IF_FAILED(
        CheckShape(chunks, sizes, {{preferred, 0}, starts[0], end}));
    for (size_t i = 0; i < chunks.size(); ++i) {
      const Booking booking = {chunks[i], starts[i], end};
      if (!IsFree(booking))
        return Failure(
            kTakenChunk,
            absl::StrCat("a chunk that is free from ", starts[i], " to ", end),
            DescribeChunks({chunks[i]}));
      finder_->Add(bookings_.emplace_back(booking));
    }
    return kPassed;
  }

  Verdict CheckUsage(int64_t start, int64_t end) const {
    ChunkFinder::Usage expected = {.bytes =
                                       std::vector<int64_t>(end - start + 1)};
    for (const auto& [chunk, from, to] : bookings_) {
      if (from > end || to < start) continue;
      expected.chunks.push_back(chunk);
      ++expected.count;
      expected.highest_end = std::max(expected.highest_end, chunk.end());
      for (int64_t time = std::max(from, start); time <= std::min(to, end);
           ++time)
        expected.bytes[time - start] += chunk.size;
    }
    const std::string own = DescribeUsage(expected),
                      theirs = DescribeUsage(finder_->UsageBetween(start, end));
    return own == theirs
               ? kPassed
               : Failure(kWrongUsage,
                         absl::StrCat("from ", start, " to ", end, ", ", own),
                         theirs);
  }

 private:
  bool IsFree(const Booking& wanted) const {
    return std::ranges::none_of(bookings_, [&](const Booking& taken) {
      return taken.start <= wanted.end && wanted.start <= taken.end &&
             taken.chunk.Overlaps(wanted.chunk);
    });
  }

  Verdict Free(size_t number) {
    const Booking booking = bookings_[number];
    bookings_.erase(bookings_.begin() + static_cast<int64_t>(number));
    if (finder_->Remove(booking) && !finder_->Remove(booking)) return kPassed;
    return Failure(kWrongUsage,
                   DescribeChunks({booking.chunk}) + " can be removed once",
                   "Remove says otherwise");
  }

  // `preferred` lacks its size.
  Verdict CheckShape(std::vector<Chunk> chunks,
                     const std::vector<int64_t>& sizes,
                     Booking preferred) const {
    std::ranges::sort(chunks);
    for (int64_t size : sizes) preferred.chunk.size += size;
    int64_t offset = preferred.chunk.offset >= 0 && IsFree(preferred)
                         ? preferred.chunk.offset
                     : chunks.empty() ? 0
                                      : std::max<int64_t>(chunks[0].offset, 0) /
                                            alignment_ * alignment_;
    std::vector<Chunk> expected;
    for (int64_t size : sizes)
      offset = expected.emplace_back(Chunk{offset, size}).end();
    return chunks == expected ? kPassed
                              : Failure(kBadSlices, DescribeChunks(expected),
                                        DescribeChunks(chunks));
  }

  const int64_t alignment_;
  const std::unique_ptr<ChunkFinder> finder_;
  std::vector<Booking> bookings_;
};

Outcome CheckChunks(const Subject& subject, const Case& test_case) {
  HLOFUZZ_ASSIGN_OR_RETURN(const auto script,
                           MessageOf<scripts::Chunks>(test_case));
  ChunkSession session(subject, script);
  for (int i = 0; i < std::min(script.requests_size(), kMostRequests); ++i)
    HLOFUZZ_RETURN_IF_FAILED(session.Serve(script.requests(i)));
  return session.CheckUsage(0, kMostTime);
}

}  // namespace

extern const Property kMemoryChunks = {
    .name = "memory-chunks",
    .summary =
        "a heap finds free chunks, whole or in slices, as buffers come and go",
    .check = CheckChunks,
    .applies_to = Offers<Heaps>,
    .generate =
        [](Sampler& sampler) { return CaseOf(GenerateChunkScript(sampler)); },
    .schema = SchemaOf<scripts::Chunks>,
    .weight = 2};

}  // namespace hlofuzz

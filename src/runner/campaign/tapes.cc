#include "runner/campaign/tapes.h"

#include <rapidcheck/Random.h>
#include <rapidcheck/Seq.h>
#include <rapidcheck/Shrinkable.h>
#include <rapidcheck/seq/Create.h>
#include <rapidcheck/seq/Transform.h>
#include <rapidcheck/shrink/Shrink.h>
#include <rapidcheck/shrinkable/Create.h>
#include <rapidcheck/shrinkable/Operations.h>

#include "base/text.h"

namespace hlofuzz {
namespace {

// Halves, then quarters and so on, from the end: late choices matter least.
// RapidCheck's own removeChunks tries every span of every length.
rc::Seq<Choices> WithoutSpans(const Choices& choices) {
  std::vector<std::pair<size_t, size_t>> spans;
  for (size_t length = choices.size() / 2; length > 0 && spans.size() < 32;
       length /= 2) {
    for (size_t end = choices.size(); end >= length; end -= length) {
      spans.emplace_back(end - length, end);
    }
  }
  return rc::seq::map(rc::seq::fromContainer(std::move(spans)),
                      [choices](std::pair<size_t, size_t> span) {
                        Choices rest = choices;
                        rest.erase(rest.begin() + span.first,
                                   rest.begin() + span.second);
                        return rest;
                      });
}

rc::Seq<Choices> WithLowerValues(const Choices& choices) {
  return rc::shrink::eachElement(choices, [](uint32_t value) {
    return rc::seq::take(2, rc::shrink::towards<uint32_t>(value, 0));
  });
}

}  // namespace

Tape RandomTape(uint64_t seed, absl::string_view property, int64_t round) {
  rc::Random random(rc::Random::Key{seed, StableHash(property),
                                    static_cast<uint64_t>(round), 0});
  return Tape(
      {}, [random]() mutable { return static_cast<uint32_t>(random.next()); });
}

Choices ShrinkTape(Choices choices, int attempts,
                   const std::function<bool(const Choices&)>& same_failure) {
  const auto shrinks = [&attempts](const Choices& tape) {
    return rc::seq::takeWhile(
        rc::seq::concat(WithoutSpans(tape), WithLowerValues(tape)),
        [&attempts](const Choices&) { return attempts-- > 0; });
  };
  return rc::shrinkable::findLocalMin(
             rc::shrinkable::shrinkRecur(std::move(choices), shrinks),
             same_failure)
      .first;
}

}  // namespace hlofuzz

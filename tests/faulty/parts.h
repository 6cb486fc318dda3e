// The loader, builder, tracker and token functions of a FaultySubject.

#ifndef HLOFUZZ_TESTS_FAULTY_PARTS_H_
#define HLOFUZZ_TESTS_FAULTY_PARTS_H_

#include <memory>
#include <string>

#include "subject/loader.h"
#include "subject/subject.h"
#include "subject/tokens.h"
#include "subject/tracker.h"

namespace hlofuzz {

inline absl::Status Planted() { return absl::InternalError("planted"); }

// It answers only where the answer is yes.
inline absl::Status IfRefused(const absl::Status& answer) {
  return answer.ok() ? answer : absl::UnavailableError("planted");
}

// Each is null if the sound subject lacks it.
struct FaultyParts {
  FaultyParts(const Subject& sound, const std::string& fault);

  std::unique_ptr<Loader> loader;
  std::unique_ptr<Builder> builder;
  std::unique_ptr<Trackers> trackers;
  std::unique_ptr<Tokens> tokens;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_TESTS_FAULTY_PARTS_H_

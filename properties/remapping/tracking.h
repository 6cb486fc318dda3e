#ifndef HLOFUZZ_PROPERTIES_REMAPPING_TRACKING_H_
#define HLOFUZZ_PROPERTIES_REMAPPING_TRACKING_H_

#include <memory>

#include "properties/property.h"
#include "reference/tracker.h"
#include "subject/tracker.h"

namespace hlofuzz {

// A subject's tracker and a model of it, which take the same commands.
class Tracking {
 public:
  explicit Tracking(const Subject& subject)
      : tracker_(subject.Need<Trackers>().New()) {}

  Verdict Run(const session::Command& command);
  // Every handle resolves to the model's log, and no other resolves.
  Verdict CheckState(absl::string_view after);
  // The same at the end. It is a skip if an error was no answer to its request.
  Outcome Finish(absl::string_view after);

  const reference::Logs& logs() const { return logs_; }
  // Of the last load that succeeded, or 0.
  int64_t loaded_entry() const { return loaded_entry_; }

 private:
  // `fault` is why the request is invalid, if it is.
  Verdict CheckAnswer(const char* request, const reference::Fault& fault,
                      const absl::Status& answer);
  Verdict New(const std::string& name);
  Verdict Append(const session::Command::Append& append);
  Verdict Build(const session::Command::Build& build);
  Verdict Copy(const session::Command::Copy& copy);
  Verdict Load(const session::SessionModule& snapshot);

  std::unique_ptr<TrackerUnderTest> tracker_;
  reference::Logs logs_;
  int64_t loaded_entry_ = 0;
  absl::Status answered_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_PROPERTIES_REMAPPING_TRACKING_H_

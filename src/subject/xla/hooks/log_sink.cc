// A crash is named by the message of its failed check. XLA's own sink could
// hide that: it keeps the stream that `stderr` was at its first message, which
// a fuzz target replaces later, and TF_CPP_VLOG_FILENAME sends it to a file.

#include <cstdio>

#include "xla/tsl/platform/logging.h"

namespace hlofuzz {
namespace {

class StandardErrorSink : public tsl::TFLogSink {
  void Send(const tsl::TFLogEntry& entry) override {
    std::fprintf(stderr, "xla: %c %s:%d] %s\n",
                 absl::LogSeverityName(entry.log_severity())[0],
                 entry.FName().c_str(), entry.Line(), entry.ToString().c_str());
  }
};

const bool kReplacesXlasSink = [] {
  for (tsl::TFLogSink* sink : tsl::TFGetLogSinks()) tsl::TFRemoveLogSink(sink);
  tsl::TFAddLogSink(new StandardErrorSink);
  return true;
}();

}  // namespace
}  // namespace hlofuzz

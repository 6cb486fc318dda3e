// The XLA of a jaxlib, behind the driver in python/.

#ifndef HLOFUZZ_SUBJECT_JAXLIB_H_
#define HLOFUZZ_SUBJECT_JAXLIB_H_

#include <memory>
#include <string>

#include "subject/subject.h"

namespace hlofuzz {

inline constexpr char kJaxlib[] = "jaxlib";
inline constexpr char kPinnedJaxlib[] = "0.12.2";
inline constexpr const char* kTestedJaxlibs[] = {kPinnedJaxlib, "0.10.2",
                                                 "0.9.0", "0.7.2"};

// For hlofuzz-guided: JaxlibOptions::python and JaxlibOptions::device.
inline constexpr char kPythonVariable[] = "HLOFUZZ_GUIDED_PYTHON";
inline constexpr char kDeviceVariable[] = "HLOFUZZ_GUIDED_DEVICE";

struct JaxlibOptions {
  // "jaxlib", or such as "jaxlib@0.9.0".
  std::string name = kJaxlib;
  // The user's own, in place of one that is installed at first use.
  std::string python = {};
  std::string device = "cpu";
  // If set, it gets the signals (subject/signals.h) of each request.
  void (*on_signal)(absl::string_view) = nullptr;
};

// A capability of each such subject.
struct JaxlibPython {
  std::string path;
};

absl::StatusOr<std::shared_ptr<const Subject>> NewJaxlibSubject(
    const JaxlibOptions& options);

// Whether an earlier run has set it up.
bool IsJaxlibInstalled(absl::string_view release);

// What numpy calls the type, such as "float32".
std::string NumpyNameOf(absl::string_view type);

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_JAXLIB_H_

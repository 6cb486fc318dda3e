// Subjects whose parser is another process, each named after its fault.

#include <filesystem>

#include "absl/strings/match.h"
#include "hlo/text/format.h"
#include "subject/driver.h"
#include "subject/loader.h"
#include "subject/own_subjects.h"
#include "subject/parts.h"
#include "subject/verifier.h"

namespace hlofuzz {

namespace {

class RemoteLoader : public Loader {
 public:
  explicit RemoteLoader(const char* fault)
      : driver_({{std::filesystem::read_symlink("/proc/self/exe")
                      .replace_filename("remote_driver"),
                  fault}}) {}

  Result FromProto(absl::string_view) const override {
    return Skip("it reads only text");
  }
  Result FromText(absl::string_view text) const override {
    const std::string reply = driver_.Call(text);
    if (reply[0] == '-') return Invalid(reply.substr(1));
    return NativeLoader().FromText(reply.substr(1));
  }

 private:
  mutable Driver driver_;
};

// Unlike XLA, it knows no sine and cares nothing for shapes.
class RemoteVerifier : public Verifier {
  absl::Status Validate(const Module& module) const override {
    return absl::StrContains(WriteText(module), " sine(")
               ? Invalid("it knows no sine")
               : absl::OkStatus();
  }
  absl::StatusOr<std::vector<std::string>> Adapt(
      Module& module, absl::string_view) const override {
    HLOFUZZ_RETURN_IF_ERROR(Validate(module));
    return std::vector<std::string>();
  }
};

class RemoteSubject : public Subject {
 public:
  explicit RemoteSubject(const char* fault)
      : Subject({.name = absl::StrCat("remote-", fault)}), loader_(fault) {
    Offer<Loader>(loader_);
    Offer<Verifier>(verifier_);
  }

 private:
  RemoteLoader loader_;
  RemoteVerifier verifier_;
};

const bool kRemoteIsRegistered = [] {
  for (const char* fault :
       {"sound", "crashes", "half-exits", "half-stalls", "hoards",
        "never-starts", "refuses", "sleeps", "spins", "starts-slowly"})
    RegisterSubject(std::make_unique<RemoteSubject>(fault));
  return true;
}();

}  // namespace

}  // namespace hlofuzz

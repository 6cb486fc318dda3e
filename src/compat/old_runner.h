// Released functions of the runner, and of exported tests.

#ifndef HLOFUZZ_COMPAT_OLD_RUNNER_H_
#define HLOFUZZ_COMPAT_OLD_RUNNER_H_

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>

#include "properties/passes/export.h"
#include "properties/remapping/export.h"
#include "properties/test_body.h"
#include "runner/process/sandbox.h"

namespace hlofuzz {

[[noreturn]] inline void Become(const std::string& program,
                                const std::vector<std::string>& command) {
  Exec(program, command);
}
[[noreturn]] inline void Become(const std::vector<std::string>& command) {
  Exec(command);
}

inline void FollowParent(pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(0);
  std::signal(SIGINT, SIG_IGN);
  std::signal(SIGTERM, SIG_IGN);
}

inline auto AdmitSafely(const Subject& subject, Module& module,
                        const std::string& source, Limits limits) {
  return Sandbox({&subject}, limits).Adapt(subject, module, source);
}

inline absl::Status WriteTestOfItsProperty(TestBody& test) {
  const Property* property = FindProperty(test.property());
  return property != nullptr && property->write_test != nullptr
             ? property->write_test(test)
             : Invalid(test.property(), " has no test");
}
inline constexpr auto& WriteDomainTest = WriteTestOfItsProperty;
inline constexpr auto& WriteProtoTest = WriteTestOfItsProperty;
inline constexpr auto& WriteReachabilityTest = WriteTestOfItsProperty;
inline constexpr auto& WriteScheduleTest = WriteTestOfItsProperty;
inline constexpr auto& WriteTextTest = WriteTestOfItsProperty;

}  // namespace hlofuzz

#endif  // HLOFUZZ_COMPAT_OLD_RUNNER_H_

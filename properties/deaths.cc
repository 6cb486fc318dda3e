#include "properties/deaths.h"

#include "base/fatal_message.h"
#include "base/text.h"
#include "subject/driver.h"

namespace hlofuzz {

bool IsDeath(const Failure& failure) {
  return failure.rule == kCrash.id || ExceedsLimit(failure);
}

bool ExceedsLimit(const Failure& failure) {
  return failure.rule == kHang.id || failure.rule == kOutOfMemory.id;
}

Failure DescribeCrashIn(const std::string& how, absl::string_view log,
                        absl::FunctionRef<std::string()> function) {
  Failure failure(kCrash, "an answer", how);
  if (const auto fatal = FindFatalMessage(log); fatal && how == "SIGABRT") {
    failure.actual = absl::StrCat(how, " at ", fatal->text);
    failure.site = fatal->site;
    return failure;
  }
  const std::string name = function();
  const std::string place = name.empty() ? "" : " in " + name;
  // UBSan traps in XLA's files with an illegal instruction. And whether a stray
  // address is mapped, or watched by ASan, is chance.
  failure.actual = (how == "SIGILL" ? kUndefinedBehaviour : how) + place;
  failure.site = IsOneOf(how, {"SIGSEGV", "SIGBUS"}) ? kBadAccess + place
                 : how == "SIGFPE" ? kUndefinedBehaviour + place
                                   : failure.actual;
  return failure;
}

Failure DescribeHang() {
  return {kHang, "an answer", std::string("none within the time limit")};
}

Failure DescribeOutOfMemory() {
  return {kOutOfMemory, "an answer",
          std::string("an allocation past the memory limit")};
}

Outcome CatchDriverDeath(absl::FunctionRef<Outcome()> run) {
  using enum DriverDeath::Cause;
  try {
    return run();
  } catch (const DriverDeath& death) {
    if (death.cause == kNoStart) {
      return absl::InternalError(
          absl::StrCat("the subject's process didn't start (", death.how,
                       "): ", EndOf(death.log)));
    }
    if (death.cause == kFault)
      return absl::InternalError("the subject's driver failed: " +
                                 EndOf(death.log));
    Failure failure = death.cause == kHang ? DescribeHang()
                      : death.cause == kOutOfMemory
                          ? DescribeOutOfMemory()
                          : DescribeCrashIn(death.how, death.log,
                                            [&] { return death.function; });
    failure.log = death.log;
    return failure;
  }
}

}  // namespace hlofuzz

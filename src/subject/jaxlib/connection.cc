#include "subject/jaxlib/connection.h"

#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/symbols.h"
#include "base/text.h"
#include "subject/signals.h"

namespace hlofuzz::jaxlib {

namespace {

// Compiling takes that much longer than anything that a worker does itself.
constexpr int kSlowdown = 10;

// These only report an error, or are too general to say whose it is.
bool IsPlumbing(absl::string_view function) {
  constexpr const char* kPrefixes[] = {
      "std::",    "__",       "absl::",       "tsl::",
      "google::", "operator", "llvm::report", "llvm::llvm_unreachable"};
  return std::ranges::any_of(kPrefixes, [&](const char* prefix) {
    return absl::StartsWith(function, prefix);
  });
}

// Puts names into the lines "frame ADDRESS FILE" of preload/stack.cc.
void NameFrames(DriverDeath& death) {
  std::string named;
  for (absl::string_view line : absl::StrSplit(death.log, '\n')) {
    uint64_t address = 0;
    const std::pair<std::string, std::string> place = absl::StrSplit(
        absl::StripPrefix(line, "    frame "), absl::MaxSplits(' ', 1));
    if (!absl::StartsWith(line, "    frame ") ||
        !absl::SimpleHexAtoi(place.first, &address)) {
      absl::StrAppend(&named, line, "\n");
      continue;
    }
    const std::filesystem::path file = place.second;
    const std::string function =
        file.empty() ? "generated code" : FunctionInFile(file, address);
    absl::StrAppend(&named, "    at ", file.filename().string(), "+0x",
                    place.first, " ", function, "\n");
    if (death.function.empty() && !IsPlumbing(function) &&
        (file.empty() || absl::StrContains(place.second, "jax")))
      death.function = function;
  }
  death.log = std::move(named);
}

absl::StatusCode CodeNamed(const std::string& name) {
  using enum absl::StatusCode;
  for (int code = 1; code <= static_cast<int>(kUnauthenticated); ++code) {
    if (absl::StatusCodeToString(absl::StatusCode{code}) == name)
      return absl::StatusCode{code};
  }
  return kUnknown;
}

}  // namespace

Connection::Connection(const std::string& python, const std::string& device,
                       Limits allowance)
    : driver_({.command = {python, "-B", SharedFile("python/driver"), device,
                           std::filesystem::absolute(SharedFile(
                               "../../lib/hlofuzz/libhlofuzz_stack.so"))},
               .start_time = absl::Minutes(3),
               .allowance = allowance,
               .forks = true}) {}

absl::StatusOr<Message> Connection::Ask(const char* task, Message request) {
  request.fields["task"] = task;
  const bool only_reads = IsOneOf(task, {"load", "schedule"});
  // Failing to allocate is far quicker than filling the memory.
  if (only_reads && AllowedBytes() > 0)
    request.fields["most_bytes"] = AllowedBytes();
  Json& sizes = request.fields["sizes"] = Json::array();
  for (const std::string& blob : request.blobs) sizes.push_back(blob.size());
  std::string bytes =
      request.fields.dump(-1, ' ', true, Json::error_handler_t::replace) + "\n";
  for (const std::string& blob : request.blobs) bytes += blob;
  try {
    bytes = driver_.Call(bytes, only_reads ? 1 : kSlowdown);
  } catch (DriverDeath& death) {
    NameFrames(death);
    throw;
  }

  size_t position = bytes.find('\n') + 1;
  Message reply = {Json::parse(bytes.substr(0, position), nullptr, false)};
  const Json& fields = reply.fields;
  if (!fields.is_object() || fields.contains("fault")) {
    throw DriverDeath{DriverDeath::Cause::kFault, "",
                      fields.is_object() ? fields["fault"].get<std::string>()
                                         : "its reply is no JSON"};
  }
  if (fields.contains("out_of_memory"))
    throw DriverDeath{DriverDeath::Cause::kOutOfMemory};
  if (fields.contains("error")) {
    const std::string error = fields["error"];
    if (on_signal != nullptr) on_signal(SignalOfError(error));
    return absl::Status(CodeNamed(fields["code"]), error);
  }
  for (const size_t size : fields["sizes"])
    reply.blobs.push_back(
        bytes.substr(std::exchange(position, position + size), size));
  return reply;
}

absl::StatusOr<std::string> Connection::Convert(absl::string_view module,
                                                const char* from,
                                                const char* to) {
  HLOFUZZ_ASSIGN_OR_RETURN(
      Message reply,
      Ask("load", {{{"from", from}, {"to", to}}, {std::string(module)}}));
  return reply.blobs.empty() ? "" : std::move(reply.blobs[0]);
}

}  // namespace hlofuzz::jaxlib

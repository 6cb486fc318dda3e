// Requests to the jaxlib driver, and the adapters that make them.

#ifndef HLOFUZZ_SUBJECT_JAXLIB_CONNECTION_H_
#define HLOFUZZ_SUBJECT_JAXLIB_CONNECTION_H_

#include <nlohmann/json.hpp>

#include "subject/compiler.h"
#include "subject/driver.h"
#include "subject/evaluator.h"
#include "subject/front_end.h"
#include "subject/graphs.h"
#include "subject/loader.h"
#include "subject/memory.h"
#include "subject/partitioner.h"

namespace hlofuzz::jaxlib {

using Json = nlohmann::json;

// It travels as a line of JSON, and then the blobs, whose sizes that lists.
struct Message {
  Json fields;
  std::vector<std::string> blobs = {};
};

// The first compilation brings in much of the library.
inline constexpr int64_t kBytesOfRuntime = int64_t{1} << 30;

class Connection {
 public:
  // `allowance` is as in Driver::Options.
  Connection(const std::string& python, const std::string& device,
             Limits allowance = {absl::ZeroDuration(), kBytesOfRuntime});

  void SetDeadline(absl::Time deadline) { driver_.SetDeadline(deadline); }

  void Refresh() { driver_.EndFork(); }

  // An error is jaxlib's own. Throws a DriverDeath.
  absl::StatusOr<Message> Ask(const char* task, Message request);
  // Between the formats "text" and "proto". `to` may be empty, for none.
  absl::StatusOr<std::string> Convert(absl::string_view module,
                                      const char* from, const char* to);

  // As in JaxlibOptions.
  void (*on_signal)(absl::string_view) = nullptr;

 private:
  Driver driver_;
};

std::unique_ptr<Loader> NewLoader(Connection& connection);
// It has only schedules.
std::unique_ptr<Graphs> NewGraphs(Connection& connection);
std::unique_ptr<Compiler> NewCompiler(Connection& connection);
std::unique_ptr<CompiledPlans> NewCompiledPlans(Connection& connection);
std::unique_ptr<Partitioner> NewPartitioner(Connection& connection);
std::unique_ptr<Evaluator> NewEvaluator(const Compiler& compiler);
// It has a connection of its own.
std::unique_ptr<FrontEnd> NewFrontEnd(const std::string& python,
                                      const std::string& device);

}  // namespace hlofuzz::jaxlib

#endif  // HLOFUZZ_SUBJECT_JAXLIB_CONNECTION_H_

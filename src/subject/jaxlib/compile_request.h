// A module as StableHLO, with all that the driver needs to compile it.

#ifndef HLOFUZZ_SUBJECT_JAXLIB_COMPILE_REQUEST_H_
#define HLOFUZZ_SUBJECT_JAXLIB_COMPILE_REQUEST_H_

#include "subject/jaxlib/connection.h"

namespace hlofuzz::jaxlib {

class CompileRequest {
 public:
  // These give a Skip if jaxlib cannot take the module. `stablehlo` is what the
  // module was made from, or else empty.
  static absl::StatusOr<CompileRequest> OnOneDevice(
      Connection& connection, const Module& module,
      const CompileOptions& options, absl::string_view stablehlo = "");
  static absl::StatusOr<CompileRequest> OnMesh(
      Connection& connection, Module module, const PartitionOptions& options,
      absl::string_view stablehlo = "");

  const std::string& program() const { return message_.blobs[0]; }
  const std::vector<ArrayShape>& results() const { return results_; }

  // The reply has the module that the passes leave.
  absl::StatusOr<Message> Optimize() const;
  absl::StatusOr<Message> Run(const char* task,
                              absl::Span<const std::vector<Array>> sets) const;
  // The files are those of hlo/packed_array.h.
  absl::StatusOr<Message> RunOnFiles(const std::string& arguments,
                                     const std::string& results) const;
  // In a process of its own. `fields` adds to the request's.
  absl::StatusOr<Message> AskAfresh(const char* task, const Json& fields) const;
  // Those of each of the calls in a reply to Run.
  absl::StatusOr<std::vector<std::vector<Array>>> ResultsIn(
      const Message& reply) const;
  absl::StatusOr<std::vector<Snapshot>> Trace(bool every_pass) const;
  // Compiles it to the end, and dumps into the folder.
  absl::Status Dump(const std::string& folder) const;

 private:
  CompileRequest(Connection& connection, Message message,
                 std::vector<ArrayShape> results)
      : connection_(&connection),
        message_(std::move(message)),
        results_(std::move(results)) {}

  // `fields` goes with every task.
  static absl::StatusOr<CompileRequest> Of(
      Connection& connection, const Module& module,
      const std::map<std::string, std::string>& flags, Json fields,
      absl::string_view stablehlo);

  absl::StatusOr<Message> Ask(const char* task, Message request) const;

  Connection* connection_;
  Message message_;
  std::vector<ArrayShape> results_;
};

}  // namespace hlofuzz::jaxlib

#endif  // HLOFUZZ_SUBJECT_JAXLIB_COMPILE_REQUEST_H_

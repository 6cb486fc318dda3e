// How a program that links hlofuzz adds an implementation of its own:
//
//   class MyModule : public hlofuzz::PartialModule { ... };
//   const bool kRegistered = hlofuzz::RegisterSubjectOf<MyModule>("mine",
//   "schedule-*");

#ifndef HLOFUZZ_SUBJECT_OWN_SUBJECTS_H_
#define HLOFUZZ_SUBJECT_OWN_SUBJECTS_H_

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "subject/subject.h"

namespace hlofuzz {

// For a subject that has only some components, and overrides their makers. The
// others end the process, which a run reports.
class PartialModule : public LoadedModule {
 public:
  explicit PartialModule(const Module& module) : module_(module) {}

  // It shows each edit at once.
  const Module& module() const { return module_; }

  absl::Status Mirror(const Edit&) override { return absl::OkStatus(); }
  void CleanUp() override {}
  Module Export() override { return module_; }

  std::unique_ptr<ReachabilityUnderTest> BuildMap(ComputationId,
                                                  MapEdges) override {
    Lacks("BuildMap");
  }
  std::unique_ptr<ReachabilityQueries> BuildSearch(ComputationId) override {
    Lacks("BuildSearch");
  }
  std::unique_ptr<ScheduleUnderTest> NewSchedule() override {
    Lacks("NewSchedule");
  }
  absl::StatusOr<std::unique_ptr<DomainMapUnderTest>> BuildDomainMap(
      std::optional<ComputationId>, const std::string&) override {
    Lacks("BuildDomainMap");
  }
  absl::Status VerifyDomains(const std::vector<std::string>&) override {
    Lacks("VerifyDomains");
  }
  absl::StatusOr<bool> RemoveDomains(const std::string&,
                                     RegionCallback) override {
    Lacks("RemoveDomains");
  }
  absl::StatusOr<int64_t> RemoveExitDomains(InstructionId,
                                            const std::string&) override {
    Lacks("RemoveExitDomains");
  }

 private:
  [[noreturn]] static void Lacks(const char* method);

  const Module& module_;
};

// Call these before hlofuzz::Main. They return true, so that they can
// initialise a constant.
bool RegisterSubject(std::unique_ptr<Subject> subject);

// Only the properties that match the glob run on it.
using ModuleFactory =
    std::function<std::unique_ptr<LoadedModule>(const Module&)>;
bool RegisterSubjectFactory(std::string name, std::string property_glob,
                            ModuleFactory factory);

template <typename Loaded>
bool RegisterSubjectOf(std::string name, std::string property_glob) {
  return RegisterSubjectFactory(
      std::move(name), std::move(property_glob),
      [](const Module& module) { return std::make_unique<Loaded>(module); });
}

std::vector<const Subject*> RegisteredSubjects();

}  // namespace hlofuzz

#endif  // HLOFUZZ_SUBJECT_OWN_SUBJECTS_H_

#include "subject/own_subjects.h"

#include <cstdio>
#include <cstdlib>

#include "base/text.h"

namespace hlofuzz {
namespace {

class FactorySubject : public Subject {
 public:
  FactorySubject(std::string name, std::string property_glob,
                 ModuleFactory factory)
      : name_(std::move(name)),
        property_glob_(std::move(property_glob)),
        factory_(std::move(factory)) {}

  std::string name() const override { return name_; }
  std::string description() const override {
    return "this program's own, for " + property_glob_;
  }
  bool Takes(absl::string_view property) const override {
    return MatchesGlob(property_glob_, property);
  }
  absl::StatusOr<std::unique_ptr<LoadedModule>> Load(
      const Module& module) const override {
    return factory_(module);
  }

 private:
  std::string name_;
  std::string property_glob_;
  ModuleFactory factory_;
};

std::vector<const Subject*>& OwnSubjects() {
  static auto& subjects = *new std::vector<const Subject*>();
  return subjects;
}

}  // namespace

void PartialModule::Lacks(const char* method) {
  std::fprintf(stderr, "Check failed: the subject overrides %s\n", method);
  std::abort();
}

bool RegisterSubject(std::unique_ptr<Subject> subject) {
  OwnSubjects().push_back(subject.release());
  return true;
}

bool RegisterSubjectFactory(std::string name, std::string property_glob,
                            ModuleFactory factory) {
  return RegisterSubject(std::make_unique<FactorySubject>(
      std::move(name), std::move(property_glob), std::move(factory)));
}

std::vector<const Subject*> RegisteredSubjects() { return OwnSubjects(); }

}  // namespace hlofuzz

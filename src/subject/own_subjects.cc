#include "subject/own_subjects.h"

#include <cstdio>
#include <cstdlib>

#include "base/registry.h"
#include "base/text.h"

namespace hlofuzz {
namespace {

class FactoryGraphs : public Graphs {
 public:
  explicit FactoryGraphs(ModuleFactory factory)
      : factory_(std::move(factory)) {}

  absl::StatusOr<std::unique_ptr<LoadedModule>> Load(
      const Module& module) const override {
    return factory_(module);
  }

 private:
  ModuleFactory factory_;
};

class FactorySubject : public Subject {
 public:
  FactorySubject(std::string name, std::string property_glob,
                 ModuleFactory factory)
      : Subject({.name = std::move(name),
                 .description = "this program's own, for " + property_glob}),
        property_glob_(std::move(property_glob)),
        graphs_(std::move(factory)) {
    Offer<Graphs>(graphs_);
  }

  bool Takes(absl::string_view property) const override {
    return MatchesGlob(property_glob_, property);
  }

 private:
  std::string property_glob_;
  FactoryGraphs graphs_;
};

}  // namespace

void PartialModule::Lacks(const char* method) {
  std::fprintf(stderr, "Check failed: the subject overrides %s\n", method);
  std::abort();
}

bool RegisterSubject(std::unique_ptr<Subject> subject) {
  return Register<const Subject*>(subject.release());
}

bool RegisterSubjectFactory(std::string name, std::string property_glob,
                            ModuleFactory factory) {
  return RegisterSubject(std::make_unique<FactorySubject>(
      std::move(name), std::move(property_glob), std::move(factory)));
}

std::vector<const Subject*> RegisteredSubjects() {
  return Registered<const Subject*>();
}

}  // namespace hlofuzz

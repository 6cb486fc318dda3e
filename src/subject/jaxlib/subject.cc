// Which jaxlib is meant, and how it is set up.

#include <filesystem>
#include <regex>

#include "absl/strings/match.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "subject/jaxlib.h"
#include "subject/jaxlib/connection.h"
#include "subject/origin.h"

namespace hlofuzz {

namespace {

// As in ci/toolchain.sh.
std::filesystem::path CacheFolder() {
  const std::pair<const char*, const char*> places[] = {
      {"HLOFUZZ_CACHE_DIR", ""},
      {"XDG_CACHE_HOME", "hlofuzz"},
      {"HOME", ".cache/hlofuzz"}};
  for (const auto& [variable, below] : places) {
    if (const char* value = std::getenv(variable); value != nullptr && *value)
      return std::filesystem::absolute(value) / below;
  }
  return std::filesystem::absolute(".cache/hlofuzz");
}

std::string FolderOfRelease(absl::string_view release) {
  return CacheFolder() / absl::StrCat("jaxlib-", release);
}

bool IsComplete(const std::string& folder) {
  std::error_code absent;
  return std::filesystem::exists(folder + "/.complete", absent);
}

// A bare name is looked for on the path.
std::string FromAnyFolder(const std::string& program) {
  return absl::StrContains(program, '/')
             ? std::filesystem::absolute(program).string()
             : program;
}

// By the names of xla_cpu_max_isa.
const char* IsaOfProcessor() {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx512f") ? "AVX512"
         : __builtin_cpu_supports("avx2")  ? "AVX2"
         : __builtin_cpu_supports("avx")   ? "AVX"
                                           : "SSE4_2";
#else
  return "NEON";
#endif
}

// Starts a driver, which says what it has.
absl::StatusOr<jaxlib::Json> Describe(const std::string& python,
                                      const std::string& device) {
  try {
    auto reply = jaxlib::Connection(python, device).Ask("describe", {});
    if (reply.ok()) return std::move(reply->fields);
    return Invalid("--device ", device, ": the JAX of ", python, " has no ",
                   device, " (", OneLine(reply.status().message()),
                   "); --python can name one that does");
  } catch (const DriverDeath& death) {
    return Invalid(python, ": cannot start jax and jaxlib, 0.7.2 or later (",
                   death.how, "): ", EndOf(death.log));
  }
}

class Jaxlib : public Subject, public External {
 public:
  // `folder` is empty for the user's own Python.
  Jaxlib(Identity identity, const std::string& python, std::string folder,
         void (*on_signal)(absl::string_view))
      : Subject(identity),
        python_({python}),
        folder_(std::move(folder)),
        signalling_({{absl::StrCat(kPythonVariable, "=", FromAnyFolder(python)),
                      absl::StrCat(kDeviceVariable, "=", identity.device)}}),
        connection_(python, identity.device),
        front_end_(jaxlib::NewFrontEnd(python, identity.device)) {
    connection_.on_signal = on_signal;
    Offer<External>(*this);
    Offer<JaxlibPython>(python_);
    Offer<Signalling>(signalling_);
    Offer<Loader>(*loader_);
    Offer<Graphs>(*graphs_);
    Offer<Compiler>(*compiler_);
    Offer<CompiledPlans>(*plans_);
    Offer<Partitioner>(*partitioner_);
    Offer<Evaluator>(*evaluator_);
    Offer<FrontEnd>(*front_end_);
  }

  // Of its graphs it has only schedules, and it has no evaluator apart from
  // its compiler.
  bool Takes(absl::string_view property) const override {
    return std::ranges::none_of(
        std::array{"reachability-*", "domain-*", "schedule-proto",
                   "evaluator-*"},
        [&](const char* glob) { return MatchesGlob(glob, property); });
  }

  absl::Status SetUp() const override {
    if (folder_.empty()) return absl::OkStatus();
    if (!IsComplete(folder_)) {
      Subprocess installer;
      HLOFUZZ_RETURN_IF_ERROR(installer.Start(
          {"bash", SharedFile("python/install-jaxlib"), version(), folder_}));
      HLOFUZZ_ASSIGN_OR_RETURN(const bool has_succeeded, installer.Wait());
      if (!has_succeeded)
        return Invalid("jaxlib ", version(),
                       " could not be installed from PyPI; --python can name "
                       "a Python that has JAX");
    }
    const std::string device = identity().device;
    return device == "cpu" ? absl::OkStatus()
                           : Describe(python_.path, device).status();
  }

 private:
  const JaxlibPython python_;
  const std::string folder_;
  const Signalling signalling_;
  jaxlib::Connection connection_;
  const std::unique_ptr<FrontEnd> front_end_;
  const std::unique_ptr<Loader> loader_ = NewLoader(connection_);
  const std::unique_ptr<Graphs> graphs_ = NewGraphs(connection_);
  const std::unique_ptr<Compiler> compiler_ = NewCompiler(connection_);
  const std::unique_ptr<CompiledPlans> plans_ = NewCompiledPlans(connection_);
  const std::unique_ptr<Partitioner> partitioner_ = NewPartitioner(connection_);
  const std::unique_ptr<Evaluator> evaluator_ =
      jaxlib::NewEvaluator(*compiler_);
};

}  // namespace

bool IsJaxlibInstalled(absl::string_view release) {
  return IsComplete(FolderOfRelease(release));
}

absl::StatusOr<std::shared_ptr<const Subject>> NewJaxlibSubject(
    const JaxlibOptions& options) {
  Identity identity = {options.name, kPinnedJaxlib, options.device};
  if (options.device == "cpu") identity.isa = IsaOfProcessor();
  std::string python = options.python, folder;
  if (const size_t at = options.name.find('@'); at != std::string::npos) {
    identity.version = options.name.substr(at + 1);
    python.clear();
    // It becomes part of a path, and of pip's arguments.
    if (identity.version.size() > 40 ||
        !std::regex_match(identity.version, std::regex(R"(\d+(\.\w+)+)")))
      return Invalid("'", OneLine(options.name, 80),
                     "' names no release; write it as jaxlib@0.9.0");
  }
  if (python.empty()) {
    folder = FolderOfRelease(identity.version);
    python = folder + "/bin/python";
  } else {
    HLOFUZZ_ASSIGN_OR_RETURN(const jaxlib::Json found,
                             Describe(python, options.device));
    identity.version = found["version"];
  }
  identity.description =
      absl::StrCat("jaxlib ", identity.version, " on ", identity.device,
                   identity.isa.empty() ? "" : ", ", identity.isa);
  return std::make_shared<const Jaxlib>(identity, python, folder,
                                        options.on_signal);
}

}  // namespace hlofuzz

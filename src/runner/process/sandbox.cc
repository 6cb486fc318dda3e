#include "runner/process/sandbox.h"

#include "base/interrupt.h"
#include "base/text.h"
#include "hlo/text/format.h"
#include "properties/programs/arguments.h"
#include "runner/process/messages.h"
#include "subject/evaluator.h"
#include "triage/own_readers.h"

namespace hlofuzz {

namespace {

// XLA's verifier gives Internal, which would read as a fault of the harness.
absl::Status Refusal(const absl::Status& error) {
  return Invalid(error.message());
}

Outcome AdaptIn(const Verifier& verifier, Module module,
                const messages::Request& request, messages::Reply& reply) {
  // A text lists the instructions of a compact module in the order of their
  // ids.
  for (int id = 0;
       id < std::min<int>(request.lines_size(), module.instructions.size());
       ++id)
    module[id].line = request.lines(id);
  // Our readers have checked the schedule.
  const bool is_scheduled = std::exchange(module.is_scheduled, false);
  const auto notes = verifier.Adapt(module, request.source());
  if (!notes.ok()) return Refusal(notes.status());
  module.is_scheduled = is_scheduled;
  reply.mutable_notes()->Add(notes->begin(), notes->end());
  reply.set_module(WriteText(module));
  return kPassed;
}

Outcome EvaluateIn(const Evaluator& evaluator, const Case& test_case,
                   messages::Reply& reply) {
  HLOFUZZ_ASSIGN_OR_RETURN(const ArgumentSets sets,
                           ArgumentSets::Of(test_case));
  if (sets.size() == 0) return Skip(kNoArguments);
  const auto executable = evaluator.Load(test_case.module);
  const auto results = executable.ok() ? (*executable)->Run(sets[0], nullptr)
                                       : executable.status();
  if (!results.ok())
    return IsSkip(results.status()) ? results.status()
                                    : Refusal(results.status());
  for (const Array& array : *results) reply.add_arrays(WriteArray(array));
  return kPassed;
}

Outcome Answer(const std::vector<const Subject*>& subjects,
               Sandbox::Checker check, const messages::Request& request,
               WorkerSelf& self, messages::Reply& reply) {
  HLOFUZZ_ASSIGN_OR_RETURN(Reproducer reproducer,
                           ReadReproducer(request.reproducer(), "<case>"));
  const Subject* subject = FindSubject(subjects, reproducer.subject);
  if (subject == nullptr)
    return Invalid("no subject is named ", reproducer.subject);
  Case& test_case = reproducer.test_case;
  self.EnterSubject(test_case.Size());
  if (request.task() == messages::Request::CHECK)
    return check({subject, FindFuzzedProperty(reproducer.property)}, test_case);

  return CatchDriverDeath([&]() -> Outcome {
    if (request.task() == messages::Request::EVALUATE)
      return EvaluateIn(subject->Need<Evaluator>(), test_case, reply);
    const Verifier& verifier = subject->Need<Verifier>();
    if (request.task() == messages::Request::ADAPT)
      return AdaptIn(verifier, std::move(test_case.module), request, reply);
    // The order of a text is a valid one, and the code that would check it is
    // under test.
    test_case.module.is_scheduled = false;
    const absl::Status valid = verifier.Validate(test_case.module);
    if (!valid.ok()) return Refusal(valid);
    return kPassed;
  });
}

messages::Request RequestOf(messages::Request::Task task,
                            const Subject& subject, const char* property,
                            Case test_case) {
  messages::Request request;
  request.set_task(task);
  request.set_reproducer(
      WriteReproducer({subject.name(), property, {}, std::move(test_case)}));
  return request;
}

}  // namespace

Sandbox::Sandbox(std::vector<const Subject*> subjects, Limits limits,
                 Checker check)
    : worker_(
          [subjects = std::move(subjects), check](absl::string_view request,
                                                  WorkerSelf& self) {
            messages::Reply reply;
            const Outcome outcome =
                Answer(subjects, check, Parsed<messages::Request>(request),
                       self, reply);
            self.LeaveSubject();
            WriteOutcome(outcome, reply);
            return reply.SerializeAsString();
          },
          limits) {}

Sandbox::Sandbox(std::vector<std::string> command)
    : worker_(std::move(command)) {}

messages::Reply Sandbox::Ask(const messages::Request& request) {
  const absl::StatusOr<Worker::Reply> answer =
      worker_.Call(request.SerializeAsString());
  messages::Reply reply;
  if (!answer.ok()) {
    WriteOutcome(answer.status(), reply);
  } else if (const auto* death = std::get_if<Failure>(&*answer);
             death == nullptr) {
    reply = Parsed<messages::Reply>(std::get<std::string>(*answer));
  } else if (worker_.progress().in_subject) {
    WriteOutcome(*death, reply);
  } else {
    WriteOutcome(absl::InternalError(absl::StrCat(
                     "a worker died outside the subject: ", death->actual, "; ",
                     OneLine(death->log))),
                 reply);
  }
  return reply;
}

void Sandbox::Serve() {
  AnswerRequests(STDIN_FILENO, [&](absl::string_view request) {
    return Ask(Parsed<messages::Request>(request)).SerializeAsString();
  });
}

Outcome Sandbox::Run(const Target& target, const Case& test_case) {
  return OutcomeOf(Ask(RequestOf(messages::Request::CHECK, *target.subject,
                                 target.property->name, test_case)));
}

std::optional<Diagnosis> Sandbox::Diagnose(absl::Span<const KnownDefect> known,
                                           const Target& target,
                                           const Case& test_case,
                                           Failure failure) {
  const auto run = [&](const Case& variant) { return Run(target, variant); };
  Diagnosis diagnosis =
      hlofuzz::Diagnose(known, target, test_case, std::move(failure), run,
                        RunnerOn(release_.get(), target));
  if (diagnosis.HasDamagedProcess(target)) worker_.Stop();
  // A run that was cut short could make a known failure look new.
  if (Interrupted()) return std::nullopt;
  return diagnosis;
}

std::optional<Diagnosis> Sandbox::Examine(absl::Span<const KnownDefect> known,
                                          const Target& target,
                                          const Case& test_case) {
  const Outcome outcome = Run(target, test_case);
  if (outcome.failure() == nullptr) return std::nullopt;
  return Diagnose(known, target, test_case, *outcome.failure());
}

void Sandbox::CompareWith(const std::vector<std::string>& release) {
  if (!release.empty()) release_ = std::make_unique<Sandbox>(release);
}

absl::Status Sandbox::Validate(const Subject& subject, const Module& module) {
  return Validate(subject, Case{module});
}

absl::Status Sandbox::Validate(const Subject& subject, const Case& test_case) {
  if (test_case.document || !Offers<Verifier>(subject)) return absl::OkStatus();
  HLOFUZZ_ASSIGN_OR_RETURN(
      const Verdict death,
      OutcomeOf((release_ ? *release_ : *this)
                    .Ask(RequestOf(messages::Request::VALIDATE, subject, "none",
                                   test_case))));
  return death ? Invalid(death->actual) : absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> Sandbox::Adapt(
    const Subject& subject, Module& module, const std::string& source) {
  if (!Offers<Verifier>(subject)) return std::vector<std::string>();
  messages::Request request =
      RequestOf(messages::Request::ADAPT, subject, "none", {module});
  request.set_source(source);
  for (const Instruction& instruction : module.instructions)
    request.add_lines(instruction.line);
  const messages::Reply reply = Ask(request);
  HLOFUZZ_ASSIGN_OR_RETURN(const Verdict death, OutcomeOf(reply));
  if (death)
    return Invalid(source, ": ", subject.name(),
                   " cannot load it: ", death->actual);
  HLOFUZZ_ASSIGN_OR_RETURN(module,
                           ReadText(reply.module(), source + " (as adapted)"));
  return std::vector<std::string>(reply.notes().begin(), reply.notes().end());
}

absl::StatusOr<std::vector<Array>> Sandbox::Evaluate(const Subject& subject,
                                                     const Case& test_case) {
  const messages::Reply reply =
      Ask(RequestOf(messages::Request::EVALUATE, subject, "none", test_case));
  HLOFUZZ_ASSIGN_OR_RETURN(const Verdict death, OutcomeOf(reply));
  if (death) return Invalid(subject.name(), " died: ", death->actual);
  std::vector<Array> results;
  for (const std::string& text : reply.arrays()) {
    HLOFUZZ_ASSIGN_OR_RETURN(results.emplace_back(), ReadArray(text));
  }
  return results;
}

CaseRunner RunnerOn(Sandbox* sandbox, const Target& target) {
  if (sandbox == nullptr) return nullptr;
  return [=](const Case& test_case) { return sandbox->Run(target, test_case); };
}

void AddLimitFlags(Limits limits, std::vector<std::string>& flags) {
  flags.push_back("--case-timeout=" + absl::FormatDuration(limits.time));
  flags.push_back(absl::StrCat("--memory-bytes=", limits.memory_bytes));
}

std::vector<std::string> SanitizedServer(const std::string& program,
                                         Limits limits) {
  // How much longer a case may take under the sanitizers.
  constexpr int kSanitizerSlowdown = 5;
  // Starting the symbolizer for each crash would take seconds. The limit on
  // address space means little to ASan, which reserves its own.
  const std::string options = absl::StrCat(
      "symbolize=0:malloc_context_size=20:quarantine_size_mb=64"
      ":max_allocation_size_mb=",
      limits.memory_bytes >> 20);
  limits.time *= kSanitizerSlowdown;
  std::vector<std::string> command = {
      "bash",
      "-c",
      R"(ASAN_OPTIONS=$0 UBSAN_OPTIONS=symbolize=0 exec "$@")",
      options,
      program,
      "--serve"};
  AddLimitFlags(limits, command);
  return command;
}

}  // namespace hlofuzz

#include "runner/sandbox.h"

#include <unistd.h>

#include "base/text.h"
#include "hlo/text_format.h"
#include "runner/interrupt.h"
#include "runner/messages.h"
#include "triage/own_readers.h"

namespace hlofuzz {
namespace {

Outcome Answer(const std::vector<const Subject*>& subjects,
               Sandbox::Checker check, const messages::Request& request,
               WorkerSelf& self) {
  HLOFUZZ_ASSIGN_OR_RETURN(const Reproducer reproducer,
                           ReadReproducer(request.reproducer(), "<case>"));
  const auto subject =
      std::ranges::find(subjects, reproducer.subject, &Subject::name);
  if (subject == subjects.end()) {
    return Invalid("no subject is named ", reproducer.subject);
  }
  const Case& test_case = reproducer.test_case;
  self.EnterSubject(test_case.Size());
  if (!request.validate_only()) {
    return check({*subject, FindFuzzedProperty(reproducer.property)},
                 test_case);
  }
  HLOFUZZ_RETURN_IF_ERROR((*subject)->Validate(test_case.module));
  return kPassed;
}

}  // namespace

Sandbox::Sandbox(std::vector<const Subject*> subjects, Limits limits,
                 Checker check)
    : worker_(
          [subjects = std::move(subjects), check](absl::string_view request,
                                                  WorkerSelf& self) {
            const Outcome outcome = Answer(
                subjects, check, Parsed<messages::Request>(request), self);
            self.LeaveSubject();
            messages::Reply reply;
            if (!outcome.ok()) {
              reply.set_error(std::string(outcome.status().message()));
            } else if (outcome->has_value()) {
              *reply.mutable_failure() = ToMessage(**outcome);
            }
            return reply.SerializeAsString();
          },
          limits) {}

Sandbox::Sandbox(std::vector<std::string> command)
    : worker_(std::move(command)) {}

absl::StatusOr<std::string> Sandbox::Exchange(absl::string_view request) {
  HLOFUZZ_ASSIGN_OR_RETURN(Worker::Reply answer, worker_.Call(request));
  const auto* death = std::get_if<Failure>(&answer);
  if (death == nullptr) return std::get<std::string>(std::move(answer));
  if (!worker_.whereabouts().in_subject) {
    return absl::InternalError(
        absl::StrCat("a worker died outside the subject: ", death->actual, "; ",
                     OneLine(death->log)));
  }
  messages::Reply reply;
  *reply.mutable_failure() = ToMessage(*death);
  return reply.SerializeAsString();
}

void Sandbox::Serve() {
  AnswerRequests(STDIN_FILENO, [&](absl::string_view request) {
    const absl::StatusOr<std::string> answer = Exchange(request);
    messages::Reply fault;
    fault.set_harness_fault(std::string(answer.status().message()));
    return answer.value_or(fault.SerializeAsString());
  });
}

Outcome Sandbox::Ask(const Reproducer& reproducer, bool validate_only) {
  messages::Request request;
  request.set_reproducer(WriteReproducer(reproducer));
  request.set_validate_only(validate_only);
  HLOFUZZ_ASSIGN_OR_RETURN(const std::string answer,
                           Exchange(request.SerializeAsString()));
  const auto reply = Parsed<messages::Reply>(answer);
  if (!reply.harness_fault().empty()) {
    return absl::InternalError(reply.harness_fault());
  }
  if (!reply.error().empty()) return Invalid(reply.error());
  return reply.has_failure() ? FromMessage(reply.failure()) : kPassed;
}

Outcome Sandbox::Run(const Target& target, const Case& test_case) {
  return Ask({target.subject->name(), target.property->name, {}, test_case},
             false);
}

std::optional<Diagnosis> Sandbox::Examine(absl::Span<const KnownDefect> known,
                                          const Target& target,
                                          const Case& test_case) {
  const auto run = [&](const Case& variant) { return Run(target, variant); };
  Outcome outcome = run(test_case);
  if (!outcome.ok() || !outcome->has_value()) return std::nullopt;
  Diagnosis diagnosis =
      Diagnose(known, target, test_case, **std::move(outcome), run);
  // A run that was cut short could make a known failure look new.
  if (Interrupted()) return std::nullopt;
  return diagnosis;
}

absl::Status Sandbox::Validate(const Subject& subject, const Case& test_case) {
  return test_case.document ? absl::OkStatus()
                            : Validate(subject, test_case.module);
}

void Sandbox::ValidateIn(const std::vector<std::string>& command) {
  if (!command.empty()) judge_ = std::make_unique<Sandbox>(command);
}

absl::Status Sandbox::Validate(const Subject& subject, const Module& module) {
  Reproducer request = {subject.name(), "none", {}, {module}};
  // The order of a text is a valid one, and the code that would check it is
  // under test.
  request.test_case.module.is_scheduled = false;
  HLOFUZZ_ASSIGN_OR_RETURN(const Verdict death,
                           (judge_ ? *judge_ : *this).Ask(request, true));
  return death ? Invalid(death->actual) : absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> AdmitSafely(const Subject& subject,
                                                     Module& module,
                                                     const std::string& source,
                                                     Limits limits) {
  Worker worker(
      [&](absl::string_view, WorkerSelf& self) {
        self.EnterSubject(module.instructions.size());
        // Our readers have checked the schedule.
        const bool is_scheduled = std::exchange(module.is_scheduled, false);
        const auto notes = subject.Admit(module, source);
        module.is_scheduled = is_scheduled;
        messages::Reply reply;
        if (notes.ok()) {
          reply.mutable_notes()->Add(notes->begin(), notes->end());
          reply.set_module(WriteText(module));
        } else {
          reply.set_error(std::string(notes.status().message()));
        }
        self.LeaveSubject();
        return reply.SerializeAsString();
      },
      limits);
  HLOFUZZ_ASSIGN_OR_RETURN(const Worker::Reply answer, worker.Call(""));
  if (const auto* death = std::get_if<Failure>(&answer)) {
    return Invalid(source, ": ", subject.name(),
                   " cannot load it: ", death->actual);
  }
  const auto reply = Parsed<messages::Reply>(std::get<std::string>(answer));
  if (!reply.error().empty()) return Invalid(reply.error());
  HLOFUZZ_ASSIGN_OR_RETURN(module,
                           ReadText(reply.module(), source + " (as adapted)"));
  return std::vector<std::string>(reply.notes().begin(), reply.notes().end());
}

}  // namespace hlofuzz

#include "runner/sandbox.h"

#include "hlo/text_format.h"
#include "runner/messages.h"

namespace hlofuzz {
namespace {

Outcome Serve(const std::vector<const Subject*>& subjects,
              const messages::Request& request, WorkerSelf& self) {
  HLOFUZZ_ASSIGN_OR_RETURN(const Reproducer reproducer,
                           ReadReproducer(request.reproducer(), "<case>"));
  const auto subject =
      std::ranges::find(subjects, reproducer.subject, &Subject::name);
  if (subject == subjects.end()) {
    return Invalid("no subject is named ", reproducer.subject);
  }
  const Case& test_case = reproducer.test_case;
  self.EnterSubject(test_case.module.instructions.size());
  if (!request.validate_only()) {
    return FindProperty(reproducer.property)->check(**subject, test_case);
  }
  HLOFUZZ_RETURN_IF_ERROR((*subject)->Validate(test_case.module));
  return kPassed;
}

}  // namespace

Sandbox::Sandbox(std::vector<const Subject*> subjects, Limits limits)
    : worker_(
          [subjects = std::move(subjects)](absl::string_view request,
                                           WorkerSelf& self) {
            const Outcome outcome =
                Serve(subjects, Parsed<messages::Request>(request), self);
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

Outcome Sandbox::Ask(const Reproducer& reproducer, bool validate_only) {
  messages::Request request;
  request.set_reproducer(WriteReproducer(reproducer));
  request.set_validate_only(validate_only);
  HLOFUZZ_ASSIGN_OR_RETURN(const Worker::Reply answer,
                           worker_.Call(request.SerializeAsString()));
  if (const auto* death = std::get_if<Failure>(&answer)) {
    if (worker_.whereabouts().in_subject) return Verdict(*death);
    return absl::InternalError("a worker died outside the subject: " +
                               death->actual);
  }
  const auto reply = Parsed<messages::Reply>(std::get<std::string>(answer));
  if (!reply.error().empty()) return Invalid(reply.error());
  return reply.has_failure() ? FromMessage(reply.failure()) : kPassed;
}

Outcome Sandbox::Run(const Target& target, const Case& test_case) {
  return Ask({target.subject->name(), target.property->name, {}, test_case},
             false);
}

absl::Status Sandbox::Validate(const Subject& subject, const Module& module) {
  HLOFUZZ_ASSIGN_OR_RETURN(const Verdict death,
                           Ask({subject.name(), "none", {}, {module}}, true));
  return death ? Invalid(death->actual) : absl::OkStatus();
}

absl::StatusOr<std::vector<std::string>> AdmitSafely(const Subject& subject,
                                                     Module& module,
                                                     const std::string& source,
                                                     Limits limits) {
  Worker worker(
      [&](absl::string_view, WorkerSelf& self) {
        self.EnterSubject(module.instructions.size());
        const auto notes = subject.Admit(module, source);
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

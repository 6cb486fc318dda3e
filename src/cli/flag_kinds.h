// Single flags, and how their values are read.

#ifndef HLOFUZZ_CLI_FLAG_KINDS_H_
#define HLOFUZZ_CLI_FLAG_KINDS_H_

#include <CLI/CLI.hpp>

#include "absl/strings/numbers.h"
#include "cli/command.h"

namespace hlofuzz {

// `store` takes the value.
template <typename Store>
void AddDuration(CLI::App& app, const char* name, const char* help,
                 Store store) {
  app.add_option_function<std::string>(
         name,
         [name, store](const std::string& text) {
           absl::Duration duration;
           if (!(absl::ParseDuration(text, &duration) ||
                 absl::ParseDuration(text + "s", &duration)) ||
               duration <= absl::ZeroDuration()) {
             throw CLI::ValidationError(
                 name, "expected a time such as 500ms, 30s or 10m");
           }
           store(duration);
         },
         help)
      ->type_name("TIME");
}

// CLI11 would wrap a negative number around, and read 010 as octal.
template <typename Store>
void AddNumber(CLI::App& app, const char* name, const char* help,
               uint64_t least, uint64_t most, Store store) {
  app.add_option_function<std::string>(
         name,
         [=](const std::string& text) {
           uint64_t number = 0;
           if (!absl::SimpleAtoi(text, &number) || number < least ||
               number > most) {
             throw CLI::ValidationError(
                 name,
                 absl::StrCat("expected a number from ", least, " to ", most));
           }
           store(number);
         },
         help)
      ->type_name("N");
}

inline void AddSubjectFlag(CLI::App& app, Flags& flags) {
  app.add_option(
         "--subject", flags.subjects,
         "xla, native, jaxlib or jaxlib@RELEASE; the first three by default")
      ->type_name("NAME")
      ->delimiter(',')
      ->allow_extra_args(false);
}

inline void AddOverlayFlag(CLI::App& app, Flags& flags) {
  app.add_option("--xla-overlay", flags.overlay,
                 "Your edited copies of XLA's source files, to test in place "
                 "of the library's")
      ->type_name("DIR")
      ->check(CLI::ExistingPath.description(""));
}

}  // namespace hlofuzz

#endif  // HLOFUZZ_CLI_FLAG_KINDS_H_

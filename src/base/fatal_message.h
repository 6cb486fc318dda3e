// What XLA says when one of its checks fails.

#ifndef HLOFUZZ_BASE_FATAL_MESSAGE_H_
#define HLOFUZZ_BASE_FATAL_MESSAGE_H_

#include <optional>
#include <string>

#include "absl/strings/string_view.h"

namespace hlofuzz {

struct FatalMessage {
  // On one line, from the name of the file on.
  std::string text;
  // The file and the first word of the condition or message. It holds no value,
  // and no line number, which would move when the file is patched.
  std::string site;
};

// The first in what a process printed before it aborted.
std::optional<FatalMessage> FindFatalMessage(absl::string_view log);

// The first failed check that a text tells of, fatal or returned as an error.
std::optional<FatalMessage> FindCheck(absl::string_view text);
// Its site, or an empty text.
std::string SiteOfCheck(absl::string_view message);
// That, or else the first plain words, which name no instruction or shape.
std::string GistOfError(absl::string_view message);

}  // namespace hlofuzz

#endif  // HLOFUZZ_BASE_FATAL_MESSAGE_H_

// Prints the mutators' words as a dictionary for libFuzzer.

#include <iostream>

#include "absl/strings/str_replace.h"
#include "generators/mutation/vocabulary.h"

int main() {
  // libFuzzer ignores longer ones.
  constexpr size_t kMostBytes = 64;
  for (const hlofuzz::Words* words :
       {&hlofuzz::OpcodeWords(), &hlofuzz::ShapeWords(),
        &hlofuzz::AttributeWords(), &hlofuzz::OtherWords()}) {
    for (absl::string_view word : *words) {
      if (word.empty() || word.size() > kMostBytes) continue;
      std::cout << '"'
                << absl::StrReplaceAll(
                       word, {{"\\", "\\\\"}, {"\"", "\\\""}, {"\n", "\\x0a"}})
                << "\"\n";
    }
  }
}

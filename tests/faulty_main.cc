#include <deque>

#include "cli/cli.h"
#include "subject/builtin.h"
#include "tests/faulty_subject.h"

int main(int argc, char** argv) {
  std::vector<const hlofuzz::Subject*> subjects = hlofuzz::BuiltinSubjects();
  std::deque<hlofuzz::FaultySubject> faulty;
  for (const char* fault :
       {"aborts", "segfaults", "exits", "hangs", "sleeps", "hoards",
        "ignores-control-edges", "delays-new", "wrong-at-64"}) {
    subjects.push_back(
        &faulty.emplace_back(hlofuzz::NativeSubject(), fault, fault));
  }
  return hlofuzz::Main(argc, argv, subjects);
}

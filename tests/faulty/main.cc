#include "cli/cli.h"
#include "tests/faulty/subject.h"

int main(int argc, char** argv) {
  return hlofuzz::Main(argc, argv, hlofuzz::SoundAndFaultySubjects());
}

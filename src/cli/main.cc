#include "cli/cli.h"
#include "subject/builtin.h"

int main(int argc, char** argv) {
  return hlofuzz::Main(argc, argv, hlofuzz::BuiltinSubjects());
}

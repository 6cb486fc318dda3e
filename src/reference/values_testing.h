// Short programs with their results, for the tests of the interpreter.

#ifndef HLOFUZZ_REFERENCE_VALUES_TESTING_H_
#define HLOFUZZ_REFERENCE_VALUES_TESTING_H_

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "hlo/testing.h"
#include "reference/values/interpreter.h"
#include "reference/values/literal.h"

namespace hlofuzz::values {

inline constexpr char kCallees[] = R"(
sum { x = s32[] parameter(0) y = s32[] parameter(1) ROOT z = s32[] add(x, y) }
fsum { x = f32[] parameter(0) y = f32[] parameter(1) ROOT z = f32[] add(x, y) }
fmul { x = f32[] parameter(0) y = f32[] parameter(1) ROOT z = f32[] multiply(x, y) }
max { x = s32[] parameter(0) y = s32[] parameter(1) ROOT z = s32[] maximum(y, x) }
minus { x = s32[] parameter(0) y = s32[] parameter(1) ROOT z = s32[] subtract(x, y) }
second { x = s32[] parameter(0) ROOT y = s32[] parameter(1) }
ge { x = s32[] parameter(0) y = s32[] parameter(1) ROOT z = pred[] compare(x, y), direction=GE }
flt { x = f32[] parameter(0) y = f32[] parameter(1) ROOT z = pred[] compare(x, y), direction=LT }
by_key {
  x = s32[] parameter(0) y = s32[] parameter(1) i = s32[] parameter(2) j = s32[] parameter(3)
  ROOT z = pred[] compare(x, y), direction=LT
}
argmax {
  x = s32[] parameter(0) i = s32[] parameter(1) y = s32[] parameter(2) j = s32[] parameter(3)
  gt = pred[] compare(x, y), direction=GT
  eq = pred[] compare(x, y), direction=EQ
  lt = pred[] compare(i, j), direction=LT
  tie = pred[] and(eq, lt)
  wins = pred[] or(gt, tie)
  v = s32[] select(wins, x, y)
  w = s32[] select(wins, i, j)
  ROOT z = (s32[], s32[]) tuple(v, w)
}
twice { x = s32[] parameter(0) ROOT z = s32[] add(x, x) }
same { ROOT x = s32[] parameter(0) }
small { x = s32[] parameter(0) n = s32[] constant(100) ROOT z = pred[] compare(x, n), direction=LT }
)";

// The lines end in semicolons. "a = s32[] 1" is short for a constant.
inline Module ProgramOf(absl::string_view lines) {
  std::string body;
  for (absl::string_view line : absl::StrSplit(lines, "; ")) {
    const size_t end = line.find(' ', line.find("= ") + 2);
    const bool is_operation = absl::EndsWith(line, ")")
                                  ? absl::ascii_isalpha(line[end + 1]) ||
                                        line[line.find("= ") + 2] == '('
                                  : absl::StrContains(line.substr(end), '=');
    absl::StrAppend(&body,
                    is_operation
                        ? std::string(line)
                        : absl::StrCat(line.substr(0, end), " constant(",
                                       line.substr(end + 1), ")"),
                    "\n");
  }
  return Parse(kCallees, "ENTRY e {\n", body, "}");
}

struct Example {
  const char* lines;
  // All the elements of the result, with a bar between its arrays.
  const char* result;
  // That of the unspecified ones.
  Cause cause = Cause::kNone;
};

inline void ExpectResults(std::initializer_list<Example> examples) {
  for (const auto& [lines, result, cause] : examples) {
    const auto run = Interpret(ProgramOf(lines), {});
    ASSERT_EQ(ErrorOf(run), "no error") << lines;
    std::vector<std::string> arrays;
    for (const Tensor& array : run->results) {
      arrays.push_back(absl::StrJoin(WriteElements(array), " "));
      for (int64_t i = 0; i < array.shape().count(); ++i) {
        if (array.at(i).is_specified()) continue;
        EXPECT_STREQ(Describe(array.at(i).cause), Describe(cause)) << lines;
      }
    }
    EXPECT_EQ(absl::StrJoin(arrays, " | "), result) << lines;
  }
}

inline Element FirstOf(absl::string_view lines) {
  return Interpret(ProgramOf(lines), {}).value().results.at(0).at(0);
}

}  // namespace hlofuzz::values

#endif  // HLOFUZZ_REFERENCE_VALUES_TESTING_H_

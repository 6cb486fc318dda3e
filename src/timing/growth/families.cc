#include "timing/growth/families.h"

#include <bit>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"

namespace hlofuzz::timing {
namespace {

// For each number from 1 to `count`, which is $0. $1 is the number before it.
std::string ForEach(int count, absl::string_view pattern,
                    absl::string_view separator = "") {
  std::string text;
  for (int i = 1; i <= count; ++i) {
    if (i > 1) absl::StrAppend(&text, separator);
    absl::SubstituteAndAppend(&text, pattern, i, i - 1);
  }
  return text;
}

std::string TupleOfVectors(int count) {
  return "(" + ForEach(count, "f32[8]", ", ") + ")";
}

// Its entry starts from x.0, and ends with its last line.
std::string WithEntry(absl::string_view callees, absl::string_view entry) {
  return absl::StrCat("HloModule m\n", callees,
                      "ENTRY e {\n  x.0 = f32[8] parameter(0)\n", entry, "}\n");
}

std::string Deep(int size) {
  return WithEntry("", ForEach(size, R"(  a.$0 = f32[8] tanh(x.$1)
  b.$0 = f32[8] multiply(a.$0, x.0)
  x.$0 = f32[8] add(b.$0, x.$1)
)"));
}

// As a loop that Python has unrolled fills an array.
std::string DeepUpdates(int size) {
  return WithEntry(
      "",
      "  i = s32[] parameter(1)\n" +
          ForEach(
              size,
              R"(  s.$0 = f32[2] dynamic-slice(x.$1, i), dynamic_slice_sizes={2}
  t.$0 = f32[2] tanh(s.$0)
  k.$0 = s32[] constant($0)
  j.$0 = s32[] and(i, k.$0)
  x.$0 = f32[8] dynamic-update-slice(x.$1, t.$0, j.$0)
)"));
}

// So many different users of one value.
std::string Users(int size) {
  return ForEach(size, R"(  c.$0 = f32[] constant($0.5)
  b.$0 = f32[8] broadcast(c.$0), dimensions={}
  y.$0 = f32[8] multiply(x.0, b.$0)
)");
}

std::string Wide(int size) {
  return WithEntry(
      "", absl::StrCat(Users(size), "  ROOT t = ", TupleOfVectors(size),
                       " tuple(", ForEach(size, "y.$0", ", "), ")\n"));
}

std::string WideConcatenation(int size) {
  return WithEntry(
      "",
      absl::StrCat(Users(size), "  ROOT t = f32[", 8 * size, "] concatenate(",
                   ForEach(size, "y.$0", ", "), "), dimensions={0}\n"));
}

// As an optimizer's step.
std::string WideParameters(int size) {
  return WithEntry("",
                   absl::StrCat(ForEach(size, R"(  p.$0 = f32[8] parameter($0)
  y.$0 = f32[8] subtract(p.$0, x.0)
)"),
                                "  ROOT t = ", TupleOfVectors(size), " tuple(",
                                ForEach(size, "y.$0", ", "), ")\n"));
}

// One loop, with so many arrays as its state.
std::string WideLoop(int size) {
  const std::string state = "(s32[], " + TupleOfVectors(size).substr(1);
  return WithEntry(
      absl::Substitute(
          R"(test {
  t = $0 parameter(0)
  n = s32[] get-tuple-element(t), index=0
  most = s32[] constant(5)
  ROOT go = pred[] compare(n, most), direction=LT
}
body {
  s = $0 parameter(0)
  i = s32[] get-tuple-element(s), index=0
  one = s32[] constant(1)
  j = s32[] add(i, one)
$1  ROOT next = $0 tuple(j, $2)
}
)",
          state, ForEach(size, R"(  u.$0 = f32[8] get-tuple-element(s), index=$0
  v.$0 = f32[8] tanh(u.$0)
)"),
          ForEach(size, "v.$0", ", ")),
      absl::Substitute(R"($1  zero = s32[] constant(0)
  first = $0 tuple(zero, $2)
  ROOT last = $0 while(first), condition=test, body=body
)",
                       state, ForEach(size, "  p.$0 = f32[8] parameter($0)\n"),
                       ForEach(size, "p.$0", ", ")));
}

// A loop of three turns from the array `from` to `to`, with the computations
// test.$0 and body.$0.
std::string LoopOf(absl::string_view number, absl::string_view from,
                   absl::string_view to) {
  return absl::Substitute(R"(  zero.$0 = s32[] constant(0)
  first.$0 = (s32[], f32[8]) tuple(zero.$0, $1)
  last.$0 = (s32[], f32[8]) while(first.$0), condition=test.$0, body=body.$0
  $2 = f32[8] get-tuple-element(last.$0), index=1
)",
                          number, from, to);
}

// `work` makes v.$0 from u.$0.
std::string CalleesOfLoop(absl::string_view number, absl::string_view work) {
  return absl::Substitute(R"(test.$0 {
  t.$0 = (s32[], f32[8]) parameter(0)
  n.$0 = s32[] get-tuple-element(t.$0), index=0
  most.$0 = s32[] constant(3)
  ROOT go.$0 = pred[] compare(n.$0, most.$0), direction=LT
}
body.$0 {
  s.$0 = (s32[], f32[8]) parameter(0)
  i.$0 = s32[] get-tuple-element(s.$0), index=0
  one.$0 = s32[] constant(1)
  j.$0 = s32[] add(i.$0, one.$0)
  u.$0 = f32[8] get-tuple-element(s.$0), index=1
$1  ROOT next.$0 = (s32[], f32[8]) tuple(j.$0, v.$0)
}
)",
                          number, work);
}

std::string NestedLoops(int size) {
  return WithEntry(
      CalleesOfLoop("0", "  v.0 = f32[8] tanh(u.0)\n") +
          ForEach(size - 1, CalleesOfLoop("$0", LoopOf("$1", "u.$0", "v.$0"))),
      LoopOf(absl::StrCat(size - 1), "x.0", "y"));
}

std::string ManyLoops(int size) {
  return WithEntry(
      ForEach(size, CalleesOfLoop("$0", "  v.$0 = f32[8] tanh(u.$0)\n")),
      ForEach(size, LoopOf("$0", "x.$1", "x.$0")));
}

// `calls` makes r.$0 from p.$0, with the computation f.$1.
std::string CallsOfDepth(int size, absl::string_view calls) {
  return WithEntry(
      "f.0 {\n  p.0 = f32[8] parameter(0)\n  r.0 = f32[8] tanh(p.0)\n}\n" +
          ForEach(size, absl::StrCat("f.$0 {\n  p.$0 = f32[8] parameter(0)\n",
                                     calls, "}\n")),
      absl::StrCat("  y = f32[8] call(x.0), to_apply=f.", size, "\n"));
}

std::string NestedCalls(int size) {
  return CallsOfDepth(size, R"(  q.$0 = f32[8] call(p.$0), to_apply=f.$1
  r.$0 = f32[8] add(q.$0, p.$0)
)");
}

std::string NestedSharedCalls(int size) {
  return CallsOfDepth(size, R"(  q.$0 = f32[8] call(p.$0), to_apply=f.$1
  r.$0 = f32[8] call(q.$0), to_apply=f.$1
)");
}

// As JAX gives each reduction a computation of its own.
std::string ManyComputations(int size) {
  return WithEntry(
      ForEach(size, R"(sum.$0 {
  p.$0 = f32[] parameter(0)
  q.$0 = f32[] parameter(1)
  ROOT s.$0 = f32[] add(p.$0, q.$0)
}
)"),
      "  zero = f32[] constant(0)\n" +
          ForEach(
              size,
              R"(  r.$0 = f32[] reduce(x.$1, zero), dimensions={0}, to_apply=sum.$0
  b.$0 = f32[8] broadcast(r.$0), dimensions={}
  x.$0 = f32[8] divide(x.$1, b.$0)
)"));
}

std::string ManyBranches(int size) {
  return WithEntry(
      ForEach(size, R"(yes.$0 {
  p.$0 = f32[8] parameter(0)
  ROOT y.$0 = f32[8] tanh(p.$0)
}
no.$0 {
  ROOT q.$0 = f32[8] parameter(0)
}
)"),
      "  c = pred[] parameter(1)\n" +
          ForEach(
              size,
              R"(  x.$0 = f32[8] conditional(c, x.$1, x.$1), true_computation=yes.$0, false_computation=no.$0
)"));
}

// A table that a function closes over, and works on before it looks into it.
std::string LargeConstant(int size) {
  return WithEntry("",
                   absl::Substitute(R"(  i = s32[] parameter(1)
  table = f32[$0] constant({$1})
  rows = f32[$2,8] reshape(table)
  columns = f32[8,$2] transpose(rows), dimensions={1,0}
  flat = f32[$0] reshape(columns)
  squares = f32[$0] multiply(flat, table)
  part = f32[8] dynamic-slice(squares, i), dynamic_slice_sizes={8}
  ROOT y = f32[8] add(part, x.0)
)",
                                    size, ForEach(size, "$0", ","), size / 8));
}

// A product on a square mesh, with a resharding and a halo after it.
std::string LargeMesh(int size) {
  const int side = 1 << (std::countr_zero(static_cast<unsigned>(size)) / 2);
  return absl::Substitute(R"(HloModule m, num_partitions=$0
ENTRY e {
  a = f32[$3,$3] parameter(0), sharding={devices=[$1,$2]<=[$0]}
  b = f32[$3,$3] parameter(1), sharding={devices=[$2,$1]<=[$1,$2]T(1,0)}
  d = f32[$3,$3] dot(a, b), lhs_contracting_dims={1}, rhs_contracting_dims={0}, sharding={devices=[$1,$2]<=[$0]}
  t = f32[$3,$3] tanh(d), sharding={devices=[$0,1]<=[$0]}
  zero = f32[] constant(0)
  ROOT p = f32[$3,$3] pad(t, zero), padding=1_-1x0_0, sharding={devices=[$0,1]<=[$0]}
}
)",
                          size, side, size / side, 4 * size);
}

constexpr Family kGrowingFamilies[] = {
    {"deep", "layers", Deep, 50, 6400},
    {"deep-updates", "updates", DeepUpdates, 25, 3200},
    {"wide", "results", Wide, 50, 6400},
    {"wide-concatenation", "operands", WideConcatenation, 50, 6400},
    {"wide-parameters", "parameters", WideParameters, 50, 6400},
    {"wide-loop", "arrays", WideLoop, 50, 6400},
    {"nested-calls", "levels", NestedCalls, 25, 3200},
    {"nested-loops", "levels", NestedLoops, 6, 1536},
    {"nested-shared-calls", "levels", NestedSharedCalls, 6, 22, 1.2},
    {"many-computations", "reductions", ManyComputations, 25, 3200},
    {"many-branches", "conditionals", ManyBranches, 25, 3200},
    {"many-loops", "loops", ManyLoops, 12, 1536},
    {"large-constant", "elements", LargeConstant, 1 << 15, 1 << 21},
    {"large-mesh", "devices", LargeMesh, 16, 1 << 14}};

}  // namespace

absl::Span<const Family> AllFamilies() { return kGrowingFamilies; }

}  // namespace hlofuzz::timing

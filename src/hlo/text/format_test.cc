#include "hlo/text/format.h"

#include "absl/strings/str_replace.h"
#include "base/files.h"
#include "hlo/async.h"
#include "hlo/domain.h"
#include "hlo/input.h"
#include "hlo/instruction_count.h"
#include "hlo/testing.h"
#include "hlo/wire/format.h"

namespace hlofuzz {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr char kClean[] = R"(HloModule m, is_scheduled=true
f {
  ROOT x = f32[2]{0} parameter(0)
}
ENTRY e {
  p = f32[2]{0} parameter(0), metadata={op_name="é // not a comment"}
  t = (f32[2]{0}, f32[2]{0}) tuple(p, p)
  ROOT c = f32[2]{0} call(p), to_apply=f, control-predecessors={t}
}
)";

TEST(TextFormat, ReadsElementsOfTuplesInPlace) {
  const std::string start = "e { %p = (s32[2], (s32[2], s32[])) parameter(0) ";
  const Module module =
      Parse(start + "%s = s32[2] clamp(%p#1#0, %p#0, %p#1#0) }");
  ASSERT_EQ(module.instructions.size(), 5);
  EXPECT_EQ(WriteInstruction(module, 2),
            "element.2 = s32[2] get-tuple-element(element.1), index=0");
  EXPECT_EQ(module[4].operands, IdList({2, 3, 2}));
  for (const char* operand : {"%p#2", "%p#0#0", "%p#x"}) {
    EXPECT_THAT(ErrorOf(ReadText(
                    absl::StrCat(start, "n = s32[2] abs(", operand, ") }"))),
                ::testing::HasSubstr("needs the number of an element"));
  }
}

TEST(TextFormat, PrintsWhatItRead) {
  EXPECT_EQ(WriteText(Parse(kClean)), kClean);
}

TEST(TextFormat, ReadsTheGraph) {
  const Module module = Parse(kClean);
  const Instruction& call = module[Id(module, "c")];
  EXPECT_TRUE(module.is_scheduled);
  EXPECT_EQ(module.computations[module.entry].root, Id(module, "c"));
  EXPECT_EQ(call.operands, IdList{Id(module, "p")});
  EXPECT_EQ(call.control_predecessors, IdList{Id(module, "t")});
  EXPECT_EQ(module.computations[call.callees.at(0).id].name, "f");
  EXPECT_EQ(call.line, 8);
}

TEST(TextFormat, IgnoresHowAFileWasSaved) {
  const auto with = [](absl::string_view from, absl::string_view to) {
    return absl::StrReplaceAll(kClean, {{from, to}});
  };
  for (const std::string& text :
       {with("\n", "\r\n"), with("\n", "\r"), with("\n", " "), with("  ", "\t"),
        with("\n", " // CHECK: {\n\n"), with(", ", ", /*index=5*/\n"),
        with("(p, p)", "(f32[2] %p, f32[2]{0} %p)"),
        with("ENTRY e", "ENTRY %e (p: f32[2]) -> f32[2]"),
        absl::StrCat("\xEF\xBB\xBF", kClean)}) {
    const auto modules = ReadModules(text, "no extension");
    ASSERT_TRUE(modules.ok()) << modules.status() << "\n" << text;
    EXPECT_EQ(WriteText(modules->at(0)), kClean) << text;
  }
}

TEST(TextFormat, CarriesWhatItDoesNotKnow) {
  constexpr char kNewer[] = R"(HloModule m, novelty={a,b}
FileNames
1 "a.py"
ENTRY e {
  p = f6e2m3fn[2] parameter(0)
  ROOT s = f6e2m3fn[2] scan(p), groups=mesh['x'=2] {'x'}, mode=fast
}
)";
  EXPECT_EQ(WriteText(Parse(kNewer)), kNewer);
}

TEST(TextFormat, SplitsModulesAndKeepsLineNumbers) {
  const auto modules = ReadTextModules(
      "a { x = f32[] constant(0) }\n// -----\n// nothing\n// -----\r\n"
      "b { y = f32[] constant(0) }\nHloModule c\nc { z = f32[] constant(0) }",
      "f.hlo");
  ASSERT_EQ(modules.value().size(), 3);
  EXPECT_EQ((*modules)[1][0].line, 5);
  EXPECT_EQ((*modules)[2].name, "c");
}

TEST(TextFormat, ExpandsShorthandAsXlaDoes) {
  EXPECT_EQ(WriteText(Parse(R"(f { p = f32[] parameter(0) }
    e { p = f32[] parameter(0)
        s = ((f32[]), f32[]) abs-start(f32[] negate(p))
        d = f32[] abs-done(s) })")),
            R"(HloModule m
f {
  ROOT p = f32[] parameter(0)
}
s.wrapped.3 {
  s.parameter = f32[] parameter(0)
  ROOT s.op = f32[] abs(s.parameter)
}
ENTRY e {
  p.1 = f32[] parameter(0)
  negate.anon = f32[] negate(p.1)
  s = ((f32[]), f32[]) async-start(negate.anon), calls=s.wrapped.3
  ROOT d = f32[] async-done(s)
}
)");
}

TEST(TextFormat, ReadsComputationsWrittenInPlace) {
  const Module module = Parse(R"(e { c = f32[] call(), to_apply={
      d = f32[] call(), to_apply={
        k = f32[] constant(1) } }
    ROOT n = f32[] negate(c) })");
  EXPECT_EQ(WriteText(module), R"(HloModule m
inline.2 {
  ROOT k = f32[] constant(1)
}
inline.1 {
  ROOT d = f32[] call(), to_apply=inline.2
}
ENTRY e {
  c = f32[] call(), to_apply=inline.1
  ROOT n = f32[] negate(c)
}
)");
  EXPECT_EQ(module[Id(module, "k")].line, 3);
}

TEST(TextFormat, ErrorsNameThePlaceAndCause) {
  const auto error = [](absl::string_view line) {
    return ErrorOf(ReadText(
        absl::StrCat("e {\n  p = f32[] parameter(0)\n", line), "f.hlo"));
  };
  EXPECT_THAT(error("a = f32[] abs(q) }"),
              StartsWith("f.hlo:3:15: no instruction named q"));
  EXPECT_THAT(error("p = f32[] abs(p) }"), HasSubstr("p is defined twice"));
  EXPECT_THAT(error("a = () tuple(), control-predecessors={p}, "
                    "control-predecessors={p} }"),
              HasSubstr("is given twice"));
  EXPECT_THAT(error("a = f32[] abs(s32[] p) }"),
              HasSubstr("is f32[], not s32[]"));
  EXPECT_THAT(error("a = f32[] call(p), to_apply=e }"),
              HasSubstr("no computation named e"));
  EXPECT_THAT(error("a = f32[] parameter(0) }"),
              StartsWith("f.hlo:3: instruction a: parameters"));
  EXPECT_THAT(error("a = f32[] abs(p), x={(} }"),
              HasSubstr("unclosed bracket"));
  EXPECT_THAT(error("a = f32[] abs(p"), HasSubstr("truncated"));
  EXPECT_THAT(error(absl::StrCat("a = ", std::string(65, '('),
                                 std::string(65, ')'), " tuple() }")),
              HasSubstr("limit of 64"));
}

TEST(TextFormat, TakesNoInstructionForAValueThatIsMissing) {
  const auto read = [](const char* rest) {
    return ReadText(absl::StrCat(
        "e {\np = f32[] parameter(0)\na = f32[] pad(p, p), padding=\n", rest,
        "\n}"));
  };
  for (const char* next : {"%b = f32[] abs(a)", "ROOT b = f32[] abs(a)"})
    EXPECT_THAT(std::string(read(next).status().message()),
                ::testing::HasSubstr("the value of padding is missing"));
  EXPECT_EQ(FindAttribute(read("0_0\nb = f32[] abs(a)").value()[1].attributes,
                          "padding"),
            "0_0");
}

TEST(TextFormat, NestsOperandsWithoutRecursion) {
  constexpr int kDepth = 200'000;
  std::string text = "e { p = f32[] parameter(0) r = ";
  for (int i = 0; i < kDepth; ++i) text += "abs(";
  EXPECT_EQ(Parse(text, "p", std::string(kDepth, ')'), "}").InstructionCount(),
            kDepth + 1);
}

TEST(TextFormat, RefusesEveryTruncation) {
  const std::string text = ReadFile("tests/data/operations.hlo").value();
  for (size_t size = text.find("ENTRY") + 1; size < text.rfind('}');
       size += 7) {
    EXPECT_THAT(ErrorOf(ReadText(text.substr(0, size), "f")), StartsWith("f:"))
        << size;
  }
}

TEST(Input, SaysWhatAFileIsIfNotHlo) {
  const auto status = [](absl::string_view text, const char* name = "f.txt") {
    return ReadModules(text, name).status();
  };
  EXPECT_TRUE(absl::IsNotFound(status("BufferAssignment:\nallocation 0")));
  EXPECT_TRUE(absl::IsNotFound(
      status(ReadFile("tests/data/jax/compile_options.pb").value())));
  EXPECT_THAT(status("module {\n func.func @main() {} }").ToString(),
              HasSubstr("StableHLO"));
  EXPECT_THAT(status("\xFF\xFEH").ToString(), HasSubstr("UTF-16"));
  EXPECT_THAT(status("\x1b[1mHloModule").ToString(), HasSubstr("colour codes"));
  EXPECT_THAT(status("HloModule m\n\x01").ToString(), HasSubstr("f.txt:2:1"));
  EXPECT_TRUE(absl::IsNotFound(status("")));
  EXPECT_EQ(status("", "f.hlo"), Invalid("f.hlo: is empty, or only comments"));
}

TEST(Input, NamesACharacterThatAnEditorPutIn) {
  const auto error = [](absl::string_view attribute) {
    return ErrorOf(ReadModules(
        absl::StrCat("e { // é\n p = f32[] parameter(0), ", attribute, " }"),
        "f"));
  };
  EXPECT_THAT(error("domain={kind=“sharding”}"),
              StartsWith("f:2:39: the character '“' (U+201C)"));
  EXPECT_THAT(error("k=–1"), HasSubstr("U+2013"));
  EXPECT_THAT(error("k={1,\xC2\xA0}"), HasSubstr("U+00A0"));
  EXPECT_THAT(error("k=\x93x\x94"), HasSubstr("the byte 0x93"));
  EXPECT_EQ(error(R"(k={"\"é" /* é */ mesh['é'=2]})"), "no error");
}

TEST(Input, DoesNotSkipAModuleInsideOtherText) {
  const std::string body = "ENTRY e {\n  ROOT p = f32[] parameter(0)\n}\n";
  const std::string module = "HloModule m\n" + body;
  const auto prefixed = [&](const std::string& prefix) {
    return prefix + absl::StrReplaceAll(module, {{"\n", "\n" + prefix}});
  };
  const std::pair<std::string, const char*> files[] = {
      {"It fails:\n\n```hlo\n" + module + "```\n", "f:4: a module starts here"},
      {"From stablehlo.add:\n" + body, "f:2: a module starts here"},
      {"\a\n" + module, "f:2: a module starts here"},
      {prefixed("I0101 a.cc:1] "), "f:1: a module starts here, after 'I0101"},
      {"auto text = R\"(" + module + ")\";", "after 'auto text = R\"('"},
      {"\x1b[0m" + module, "colour codes"},
      {std::string("\xFF\xFE"
                   "E\0N\0T\0R\0Y\0",
                   12),
       "UTF-16"}};
  for (const auto& [text, cause] : files) {
    const auto modules = ReadModules(text, "f");
    EXPECT_TRUE(absl::IsInvalidArgument(modules.status())) << text;
    EXPECT_THAT(ErrorOf(modules), HasSubstr(cause));
  }
  for (const std::string& text :
       {prefixed("// CHECK: ") + "x",
        std::string("x;\nHloModule m(a);\ny = b.constant(1)")})
    EXPECT_TRUE(absl::IsNotFound(ReadModules(text, "f").status())) << text;
  EXPECT_TRUE(
      absl::IsNotFound(ReadModules("<pre>" + module, "report.html").status()));
}

TEST(TextFormat, EachModuleHasItsOwnCompactTupleElements) {
  const std::string module =
      "HloModule m e { p = (s32[2], (s32[2], s32[])) parameter(0) "
      "s = s32[2] subtract(%p#0, %p#1#0) }\n";
  const auto modules = ReadTextModules(module + module, "f").value();
  EXPECT_EQ(modules.at(0).InstructionCount(), 5);
  EXPECT_EQ(WriteText(modules.at(1)), WriteText(modules[0]));
}

TEST(TextFormat, WrapsAnOperationWithWhatItsUpdatesBind) {
  const Module module = Parse(R"(e {
    a = s32[4] parameter(0)
    b = f32[] parameter(1)
    s = ((s32[4]), (), s32[]) custom-call-start(a), custom_call_target="t"
    u = ((s32[4], f32[]), (), s32[]) custom-call-update(s, b)
    d = u8[2] custom-call-done(u)
    t = ((f32[]), f32[], s32[]) negate-start(b)
    v = ((f32[]), f32[], s32[]) negate-update(t)
    n = f32[] negate-done(v) })");
  const Instruction& root =
      module[module.computations[module[Id(module, "s")].callees.at(0).id]
                 .root];
  EXPECT_EQ(root.shape, "u8[2]");
  EXPECT_EQ(module[root.operands.at(1)].shape, "f32[]");
  EXPECT_EQ(StartsThatBindLate(module), Ids(module, "s"));
}

TEST(Domain, KeepsAnotherKindInTextThatSaysSharding) {
  Instruction domain;
  SetSides(domain, {"placement", "{maximal device=0}", "{replicated}"});
  EXPECT_THAT(std::string(FindAttribute(domain.attributes, "domain")),
              HasSubstr("kind=\"sharding\""));
  EXPECT_EQ(SidesOf(domain).kind, "placement");
  EXPECT_EQ(SidesOf(domain).operand_side, "{maximal device=0}");
  EXPECT_EQ(SidesOf(domain).user_side, "{replicated}");
}

TEST(Domain, MetadataHasOneSpelling) {
  EXPECT_EQ(CanonicalMetadata("{devices=[2,2]<=[2,2]T(1,0)}"),
            "{devices=[2,2]0,2,1,3}");
  EXPECT_EQ(CanonicalMetadata(
                "{{replicated}, {replicated metadata={op_name=\"a\"}}}"),
            "{replicated}");
  EXPECT_EQ(CanonicalMetadata("{{replicated},{manual}}"),
            "{{replicated}, {manual}}");
}

TEST(Census, CountsInstructionsAndNothingThatLooksLikeOne) {
  const std::string text = R"hlo(// a(b) {
    e (p: f32[8]) -> (f32[8]) { /* c(d) } */
      p = f32[8]{0:T(8)} parameter(0), metadata={op_name="jit(f) \" }"}
      c = f32[8] custom-call(p), custom_call_target="g(x)", sharding={devices=[2,2]<=[2,2]T(1,0)}
      ROOT t = (f32[8]) tuple(c)
    })hlo";
  EXPECT_TRUE(TextHasMoreInstructionsThan(2, text));
  EXPECT_FALSE(TextHasMoreInstructionsThan(3, text));

  std::string proto =
      WriteProto(Parse("e { a = f32[] constant(0) b = f32[] abs(a) }")).value();
  // As an HloModuleProto, an HloProto and an HloSnapshot.
  for (int wrappings = 0; wrappings < 3; ++wrappings) {
    EXPECT_TRUE(ProtoHasMoreInstructionsThan(1, proto)) << wrappings;
    EXPECT_FALSE(ProtoHasMoreInstructionsThan(2, proto)) << wrappings;
    proto.insert(0, {'\x0a', static_cast<char>(proto.size() | 0x80),
                     static_cast<char>(proto.size() >> 7)});
  }
}

}  // namespace
}  // namespace hlofuzz

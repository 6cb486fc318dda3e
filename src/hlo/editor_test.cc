#include "hlo/editor.h"

#include "hlo/graph.h"
#include "hlo/testing.h"

namespace hlofuzz {
namespace {

constexpr char kModule[] = R"(e {
  p = f32[] parameter(0)
  a = f32[] negate(p)
  t = (f32[]) tuple(a)
  ROOT b = f32[] negate(a), control-predecessors={t}
})";

TEST(Editor, AppliesEveryKindOfEdit) {
  Editor editor(Parse(kModule));
  for (const char* text :
       {"add e: x = add(p, p)", "set-operand a 0 = x", "add-control p -> b",
        "remove t", "add-computation f(q)", "add-caller e: y = fusion f(b)",
        "set-root y", "add-control x -> y", "remove-control x -> y",
        "add-computation g(r)", "remove-computation g"}) {
    const Step step = ReadStep(text).value();
    EXPECT_EQ(WriteStep(step), text);
    ASSERT_EQ(ErrorOf(editor.Apply(step)), "no error") << text;
  }
  EXPECT_EQ(editor.FindInstruction("b").value(), 3);
  EXPECT_EQ(WriteText(editor.module()), R"(HloModule m
f {
  ROOT q = f32[] parameter(0)
}
ENTRY e {
  p = f32[] parameter(0)
  x = f32[] add(p, p)
  a = f32[] negate(x)
  b = f32[] negate(a), control-predecessors={p}
  ROOT y = f32[] fusion(b), kind=kLoop, calls=f
}
)");
}

TEST(Editor, RefusesWhatWouldBreakTheModule) {
  Editor editor(Parse(kModule));
  for (const char* text :
       {"remove a", "remove p", "remove b", "remove z", "add-control b -> p",
        "add-control t -> b", "set-operand a 0 = b", "set-operand b 1 = p",
        "set-operand b 0 = t", "set-root t", "add e: a = negate(p)",
        "add e: x = negate(t)", "add-caller e: x = call e(p)",
        "remove-control p -> a", "remove-computation e", "update"}) {
    EXPECT_FALSE(editor.Apply(ReadStep(text).value()).ok()) << text;
    ASSERT_EQ(WriteText(editor.module()), WriteText(Parse(kModule))) << text;
  }
}

TEST(Step, ErrorsSayWhatWasExpected) {
  EXPECT_EQ(ErrorOf(ReadStep("delete a")), "unknown edit 'delete a'");
  EXPECT_THAT(ErrorOf(ReadStep("add-control a")),
              ::testing::HasSubstr("'add-control I -> I'"));
}

}  // namespace
}  // namespace hlofuzz

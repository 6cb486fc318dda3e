// Cases that are documents: their reproducers, reduction and triggers.

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "hlo/testing.h"
#include "hlo/wire/format.h"
#include "properties/loading/triggers.h"
#include "reduce/document_reducer.h"
#include "triage/reproducer.h"

namespace hlofuzz {
namespace {

using ::testing::HasSubstr;

// Format 2, as released. Every later release must read these.
constexpr char kHeader[] = R"(// hlofuzz-reproducer: 2
// subject: xla
// property: $0
// rule: crash: no case crashes the subject
// expected: an answer
// actual: SIGSEGV
// site: bad-access
// needs: sanitizers
)";
constexpr std::pair<const char*, const char*> kBodies[] = {
    {"text-parse", "// encoding: text\n  e {\n\n a = f32[-1] x(\n"},
    {"text-parse", "// encoding: escaped\n\"// \\r\\000\\377\\\"\"\n"},
    {"proto-load", "// encoding: escaped\n\"\\032\\005\"\n"},
    {"proto-load",
     "// encoding: proto-text\ncomputations { instructions { opcode: \"x\" "
     "operand_ids: [1, -2] } }\nhost_program_shape { }\n"},
    {"session-load", "// encoding: proto-text\nentry { handle: 1 }\n"},
    {"token-core-list", "// encoding: proto-text\n"}};

constexpr char kModule[] = R"(HloModule m
f {
  x = f32[] parameter(0)
  ROOT y = f32[] negate(x)
}
ENTRY e {
  p = f32[2,3] parameter(0), metadata={op_name="p"}
  q = f32[] parameter(1)
  c = f32[] call(q), to_apply=f
  r = f32[2,3] reverse(p), dimensions={0,1}, sharding={replicated}
  ROOT t = (f32[2,3], f32[]) tuple(r, c)
}
)";

Document ProtoOfModule() {
  return {WriteProto(Parse(kModule)).value(), ModuleProtoSchema()};
}

TEST(DocumentReproducer, ReadsWhatItWritesHoweverItWasSaved) {
  for (const auto& [property, body] : kBodies) {
    const std::string clean =
        absl::StrReplaceAll(kHeader, {{"$0", property}}) + body;
    for (const std::string& text :
         {clean, absl::StrReplaceAll(clean, {{"\n", "\r\n"}}),
          "\xEF\xBB\xBF// my note\n\n" + clean,
          clean.substr(0, clean.size() - 1)}) {
      const absl::StatusOr<Reproducer> read = ReadReproducer(text, "f");
      ASSERT_EQ(ErrorOf(read), "no error") << text;
      EXPECT_TRUE(read->needs_sanitizers);
      EXPECT_EQ(WriteReproducer(*read), clean);
    }
  }
}

TEST(DocumentReproducer, ErrorsNameTheLine) {
  const auto error = [](const char* property, const char* body) {
    return ErrorOf(ReadReproducer(
        absl::StrReplaceAll(kHeader, {{"$0", property}}) + body, "f"));
  };
  EXPECT_THAT(
      error("session-load", "// encoding: proto-text\n\nentry { x: 1 }"),
      HasSubstr("f:11:"));
  EXPECT_THAT(error("text-parse", "// encoding: escaped\n\"a\"\nb"),
              HasSubstr("f:11: expected a quoted string"));
  EXPECT_THAT(error("text-parse", "// encoding: proto-text\n"),
              HasSubstr("has no encoding 'proto-text'"));
  EXPECT_THAT(error("text-parse", "// edit: update\n// encoding: text\na"),
              HasSubstr("takes no edits"));
}

template <typename Predicate>
std::string Reduced(Document document, Predicate still_fails) {
  return PrintDocument(
             ReduceDocument(
                 std::move(document),
                 [&](const Document& d) { return still_fails(d.bytes); },
                 [] { return false; }))
      .lines;
}

TEST(ReduceDocument, KeepsOnlyTheLinesOfTextThatMatter) {
  EXPECT_EQ(Reduced({kModule},
                    [](const std::string& text) {
                      return ReadText(text).ok() &&
                             absl::StrContains(text, "reverse(");
                    }),
            "ENTRY e {\n  r = f32[] reverse()\n}\n");
}

TEST(ReduceDocument, KeepsOnlyTheFieldsThatMatter) {
  EXPECT_EQ(
      Reduced(ProtoOfModule(),
              [](const std::string& bytes) {
                return ReadModuleProto(bytes).ok() &&
                       absl::StrContains(bytes, "reverse");
              }),
      "computations { instructions { opcode: \"reverse\" shape { } } }\n");
}

TEST(ReduceDocument, FallsBackOnBytes) {
  Document broken = ProtoOfModule();
  broken.bytes += "\xff\xfe\xfd";
  EXPECT_EQ(Reduced(broken,
                    [](const std::string& bytes) {
                      return absl::StrContains(bytes, "\xfe");
                    }),
            "\"\\376\"\n");
}

TEST(NamedTriggers, TakeOutWhatIsNamedAndNothingElse) {
  for (const Document& document : {Document{kModule}, ProtoOfModule()}) {
    const Case original = {.document = document};
    EXPECT_FALSE(WithoutOpcodes(original, {"reshape", "rev"}));
    EXPECT_FALSE(WithoutAttributes(original, {"window"}));
    const std::string plain =
        WithoutOpcodes(original, {"reverse"})->document->bytes;
    EXPECT_FALSE(absl::StrContains(plain, "reverse"));
    EXPECT_EQ((document.schema ? ReadModuleProto(plain) : ReadText(plain))
                  ->InstructionCount(),
              7);
    EXPECT_THAT(WriteCase(*WithoutAttributes(original, {"sharding"})),
                ::testing::AllOf(HasSubstr("op_name"),
                                 ::testing::Not(HasSubstr("sharding"))));
  }
}

}  // namespace
}  // namespace hlofuzz

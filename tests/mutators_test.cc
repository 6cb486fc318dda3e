#include "generators/mutation/mutators.h"

#include <set>

#include "base/files.h"
#include "generators/loading/excerpts.h"
#include "generators/mutation/vocabulary.h"
#include "hlo/document.h"
#include "hlo/graph.h"
#include "hlo/testing.h"
#include "hlo/wire/format.h"
#include "hlo/wire/reflection.h"
#include "hlo/wire/wire.pb.h"
#include "runner/campaign/tapes.h"
#include "subject/builtin.h"
#include "triage/own_readers.h"

namespace hlofuzz {
namespace {

constexpr char kSmall[] = R"(HloModule m
ENTRY e {
  p = f32[2] parameter(0)
  ROOT a = f32[2] reverse(p), dimensions={0}
}
)";

TEST(Mutators, KeepAProtoParsingAndReachEveryFieldAndOpcode) {
  const std::string proto = WriteProto(Parse(kSmall)).value();
  Tape tape = RandomTape(1, "", 0);
  std::set<std::string> fields, opcodes;
  int loadable = 0;
  constexpr int kRounds = 40'000;
  for (int round = 0; round < kRounds; ++round) {
    const std::string mutant = MutateModuleProto(proto, proto, tape);
    wire::Module parsed;
    ASSERT_TRUE(ParseBinary(mutant, parsed));
    loadable += ReadModuleProto(mutant).ok();
    for (const wire::Computation& computation : parsed.computations()) {
      for (const wire::Instruction& instruction : computation.instructions()) {
        opcodes.insert(instruction.opcode());
        for (auto* field : FieldsSetIn(instruction)) {
          fields.emplace(field->name());
        }
      }
    }
  }
  EXPECT_GT(loadable, kRounds / 2);
  // With XLA the schema is its own, which lacks the newest fields.
  const auto* schema = ModuleProtoSchema()
                           ->GetDescriptor()
                           ->FindFieldByName("computations")
                           ->message_type()
                           ->FindFieldByName("instructions")
                           ->message_type();
  const auto* own = wire::Instruction::descriptor();
  for (int i = 0; i < own->field_count(); ++i) {
    const std::string name(own->field(i)->name());
    if (schema->FindFieldByName(name) == nullptr) continue;
    EXPECT_TRUE(fields.contains(name)) << name;
  }
  EXPECT_GE(fields.size(), 73);
  for (absl::string_view opcode : OpcodeWords()) {
    EXPECT_TRUE(opcodes.contains(std::string(opcode))) << opcode;
  }
}

TEST(Mutators, CrossPartsOverFromTheDonor) {
  constexpr char kDonor[] =
      "e {\n ROOT a = f32[] custom-call(), custom_call_target=\"donated\"\n}";
  const auto crosses = [](Mutator mutate, const std::string& input,
                          const std::string& donor) {
    Tape tape = RandomTape(1, "", 0);
    for (int round = 0; round < 200; ++round) {
      if (mutate(input, donor, tape).find("donated") != std::string::npos) {
        return true;
      }
    }
    return false;
  };
  EXPECT_TRUE(crosses(MutateText, kSmall, kDonor));
  EXPECT_TRUE(crosses(MutateModuleProto, *WriteProto(Parse(kSmall)),
                      *WriteProto(Parse(kDonor))));
  EXPECT_TRUE(crosses(MutateChoices, "abcd", "donated."));
}

TEST(Mutators, OftenLeaveTextReadable) {
  Tape tape = RandomTape(1, "", 0);
  std::set<std::string> readable;
  for (int round = 0; round < 1000; ++round) {
    const std::string mutant = MutateText(kSmall, kSmall, tape);
    if (ReadText(mutant).ok()) readable.insert(mutant);
  }
  EXPECT_GT(readable.size(), 150);
}

// Also from nothing, and from the input of another target.
TEST(FuzzInputs, AnyBytesAreACaseThatNativePasses) {
  std::string input;
  for (const Property* property : AllFuzzedProperties()) {
    if (!property->AppliesTo(NativeSubject())) continue;
    Sampler sampler(RandomTape(1, property->name, 0));
    for (int round = 0; round < 300; ++round) {
      if (round % 20 == 10) input = GenerateInput(*property, sampler);
      if (round == 5) input.clear();
      input = (property->mutate ? property->mutate : MutateChoices)(
          input, input, sampler);
      const Case test_case = DecodeCase(*property, input);
      ASSERT_FALSE(property->check(NativeSubject(), test_case).value())
          << property->name;
    }
  }
}

TEST(FuzzInputs, AShortTapeIsASmallCase) {
  const Property& property = *FindProperty("reachability-build");
  const auto largest = [&](size_t length) {
    Tape tape = RandomTape(1, "", 0);
    size_t most = 0;
    for (int round = 0; round < 300; ++round) {
      Choices choices(length);
      for (uint32_t& choice : choices) choice = tape.Draw(1 << 16);
      EXPECT_EQ(DecodeChoices(EncodeChoices(choices)), choices);
      most = std::max(most, DecodeCase(property, EncodeChoices(choices))
                                .module.instructions.size());
    }
    return most;
  };
  EXPECT_LT(largest(100), 30);
  EXPECT_GT(largest(2000), 128);
}

TEST(Excerpts, AreSmallValidAndHaveEveryOpcode) {
  for (const char* path :
       {"tests/data/operations.hlo", "tests/data/more_operations.hlo"}) {
    const Module module = Parse(ReadFile(path).value());
    std::set<std::string> missing;
    for (const Instruction& instruction : module.instructions) {
      missing.insert(instruction.opcode);
    }
    for (const Module& excerpt : ExcerptsOf(module)) {
      ASSERT_TRUE(CheckWellFormed(excerpt).ok());
      EXPECT_LE(excerpt.InstructionCount(), 10) << WriteText(excerpt);
      missing.erase(excerpt[excerpt.computations[excerpt.entry].root].opcode);
    }
    EXPECT_THAT(missing, ::testing::IsEmpty());
  }
}

}  // namespace
}  // namespace hlofuzz

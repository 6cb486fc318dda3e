// A wrong sample would make a right program look wrong.

#include "models/samples.h"

#include "generators/programs/programs.h"
#include "hlo/testing.h"
#include "hlo/text/format.h"
#include "models/arguments.h"
#include "models/operations.h"
#include "models/piece.h"
#include "models/program.h"
#include "models/tuples.h"
#include "reference/values/interpreter.h"
#include "runner/campaign/tapes.h"

namespace hlofuzz::models {
namespace {

Array SampleIn(const Array& whole, const Sample& sample) {
  const Dimensions& sizes = whole.shape.dimensions;
  Array part = {{whole.shape.type, SizesOf(sample, sizes)}};
  for (int64_t position : PositionsOf(sample, sizes))
    part.elements.push_back(whole.elements[position]);
  return part;
}

TEST(Samples, HaveTheEdges) {
  const Dimensions sizes = {1000, 3, 77};
  const Dimensions positions = PositionsOf(SampleOf(sizes, 100), sizes);
  EXPECT_LE(positions.size(), 100);
  EXPECT_EQ(positions.front(), 0);
  EXPECT_EQ(positions.back(), ElementCount(sizes) - 1);
}

TEST(Samples, OfAPieceHaveTheValuesOfTheWholeProgram) {
  int64_t compared = 0;
  for (int round = 0; round < 1000; ++round) {
    Sampler sampler(RandomTape(1, "samples", round));
    const auto program = Program::Of(GenerateProgram(sampler, {}), "");
    if (!program.ok()) continue;
    const Module& module = program->module;
    std::vector<Array> arguments, sampled;
    for (const PackedArray& each : DrawArguments(module, Style::kCoarse, round))
      arguments.push_back(each.Unpacked());
    std::vector<Part> parts;
    for (InstructionId id : ResultsOf(module))
      parts.push_back({id, SampleOf(ArrayOf(module[id])->dimensions, 4)});
    const Piece piece = Piece::Of(module, parts, {});
    for (const Part& input : piece.inputs)
      sampled.push_back(SampleIn(arguments[std::stoi(module[input.id].literal)],
                                 input.sample));
    const auto whole = values::Interpret(module, arguments),
               part = values::Interpret(piece.module, sampled);
    if (!whole.ok()) continue;
    ASSERT_EQ(ErrorOf(part), "no error") << WriteText(piece.module);
    for (size_t i = 0; i < parts.size(); ++i) {
      int64_t place = 0;
      for (int64_t position : PositionsOf(
               parts[i].sample, ArrayOf(module[parts[i].id])->dimensions)) {
        const values::Element &a = whole->results[i].at(position),
                              &b = part->results[i].at(place++);
        if (!a.is_specified() || !b.is_specified()) continue;
        compared += !parts[i].sample.empty();
        ASSERT_TRUE(a.integer == b.integer && Overlap(a.real, b.real))
            << WriteText(module) << WriteText(piece.module);
      }
    }
  }
  EXPECT_GT(compared, 1000);
}

}  // namespace
}  // namespace hlofuzz::models

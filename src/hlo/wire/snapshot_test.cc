#include <boost/iostreams/device/back_inserter.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filtering_stream.hpp>

#include "base/files.h"
#include "google/protobuf/unknown_field_set.h"
#include "hlo/dump/gzip.h"
#include "hlo/input.h"
#include "hlo/testing.h"
#include "hlo/wire/format.h"
#include "hlo/wire/outline.pb.h"
#include "hlo/wire/text.h"

namespace hlofuzz {
namespace {

using ::testing::HasSubstr;

std::string AsField(int number, const std::string& content) {
  google::protobuf::UnknownFieldSet fields;
  fields.AddLengthDelimited(number, content);
  std::string bytes;
  fields.SerializeToString(&bytes);
  return bytes;
}

std::string SmallProto(ProtoMessage message) {
  return WriteProto(Parse("e { p = f32[] parameter(0) }"), message).value();
}

wire::Shape ShapeProto(absl::string_view text) {
  wire::Shape shape;
  EXPECT_TRUE(wire::ParseShape(text, shape)) << text;
  return shape;
}

std::string LiteralBytes(absl::string_view shape, absl::string_view values) {
  wire::Literal literal;
  EXPECT_TRUE(wire::ParseLiteral(values, ShapeProto(shape), literal)) << shape;
  return literal.SerializeAsString();
}

std::string SnapshotOf(const std::vector<std::string>& literals) {
  std::string bytes = SmallProto(ProtoMessage::kHloSnapshot);
  for (const std::string& literal : literals) bytes += AsField(2, literal);
  return bytes;
}

// As XLA dumps it, with the values of each shape after the proto.
std::string UnoptimizedDump(
    const std::vector<std::pair<std::string, std::string>>& arguments,
    int partitions = 1) {
  outline::Partition partition;
  std::string after;
  for (const auto& [shape_text, values] : arguments) {
    const std::string shape = ShapeProto(shape_text).SerializeAsString();
    std::string length(8, '\0');
    length[0] = static_cast<char>(shape.size());
    partition.add_descriptors()->set_size_bytes(8 + shape.size() +
                                                values.size());
    absl::StrAppend(&after, length, shape, values);
  }
  std::string proto = SmallProto(ProtoMessage::kHloProto);
  for (int i = 0; i < partitions; ++i)
    proto += AsField(2, partition.SerializeAsString());
  // A field without its tag is a length and the bytes.
  return AsField(1, proto).substr(1) + after;
}

std::string ArgumentsText(absl::string_view bytes) {
  const auto arrays = ReadSnapshotArguments(bytes, "f");
  return arrays.ok() ? wire::Joined(*arrays, "; ", WriteArray)
                     : ErrorOf(arrays);
}

std::string Gzipped(const std::string& content) {
  std::string bytes;
  boost::iostreams::filtering_ostream stream;
  stream.push(boost::iostreams::gzip_compressor());
  stream.push(boost::iostreams::back_inserter(bytes));
  stream << content;
  stream.reset();
  return bytes;
}

TEST(Snapshot, GivesArraysOfEveryTypeInRowMajorOrder) {
  for (const auto types : {AllNumberTypes(), NarrowNumberTypes()}) {
    for (const NumberType& type : types) {
      const Real high = type.highest();
      const Real low = type.lowest();
      Array array = {{&type, {2, 1, 3}}, {high, low, high, high, high, low}};
      if (type.kind == NumberType::kComplex) array.elements[1].imag(2);
      EXPECT_EQ(ArgumentsText(SnapshotOf({LiteralBytes(
                    array.shape.text() + "{0,2,1}", WriteLiteral(array))})),
                WriteArray(array));
    }
  }
}

TEST(Snapshot, FlattensTuples) {
  const std::string pair = LiteralBytes("(s32[], (f32[0], u8[]))", "1 2");
  const std::string last = LiteralBytes("pred[]", "true");
  constexpr char kExpected[] = "s32[] 1; f32[0] {}; u8[] 2; pred[] true";
  EXPECT_EQ(ArgumentsText(SnapshotOf({pair, last})), kExpected);
  EXPECT_EQ(ArgumentsText(Gzipped(SnapshotOf({pair, last}))), kExpected);
  EXPECT_EQ(ArgumentsText(SmallProto(ProtoMessage::kHloProto) +
                          AsField(2, AsField(1, pair) + AsField(1, last))),
            kExpected);
}

TEST(Snapshot, ReadsAnUnoptimizedOneAsXlaDumpsIt) {
  using std::string_literals::operator""s;
  const std::string bytes =
      UnoptimizedDump({{"s8[2,2]{0,1}", "\1\2\3\xff"},
                       {"(pred[3], s4[3])", "\5\x8f\7"},
                       {"f32[<=1]", "\1\0\0\0\0\0\xc0\x3f"s},
                       {"c64[]", "\0\0\x80\x3f\0\0\0\xc0"s}});
  EXPECT_EQ(ArgumentsText(bytes),
            "s8[2,2] {{1, 3}, {2, -1}}; pred[3] {true, false, true}; "
            "s4[3] {-1, -8, 7}; f32[1] {1.5}; c64[] (1, -2)");
  EXPECT_EQ(ErrorOf(ReadModules(bytes, "f")), "no error");
  EXPECT_EQ(ArgumentsText(bytes.substr(0, bytes.size() - 1)),
            "f: argument 3: is truncated");
}

TEST(Snapshot, OtherBytesHaveNoArguments) {
  for (const std::string& bytes :
       {std::string(), std::string("e { p = f32[] parameter(0) }"),
        SmallProto(ProtoMessage::kHloModuleProto),
        SmallProto(ProtoMessage::kHloProto), SnapshotOf({}),
        UnoptimizedDump({{"s8[]", "\1"}}, /*partitions=*/2)}) {
    EXPECT_EQ(ArgumentsText(bytes), "");
  }
}

TEST(Snapshot, NamesADamagedArgument) {
  const std::string good = LiteralBytes("s32[]", "1");
  const auto bare = [](const char* shape) {
    return AsField(1, ShapeProto(shape).SerializeAsString());
  };
  for (const std::string& bad :
       {std::string("\x0a\x7f"), std::string(), bare("f32[1000000000]"),
        bare("(s32[])"), bare("s32[0,0]{0,0}")}) {
    EXPECT_THAT(ArgumentsText(SnapshotOf({good, bad})),
                HasSubstr("f: argument 1: "));
  }
  for (const char* values : {"\1", "\1\2\3"}) {
    EXPECT_THAT(ArgumentsText(UnoptimizedDump({{"s8[2]", values}})),
                HasSubstr("f: argument 0: "));
  }
}

TEST(Snapshot, ReadsMillionsOfElements) {
  wire::Literal literal;
  *literal.mutable_shape() = ShapeProto("s32[1000,2000]{0,1}");
  for (int i = 0; i < 2'000'000; ++i) literal.add_s32s(i);
  const auto arrays =
      ReadSnapshotArguments(SnapshotOf({literal.SerializeAsString()}), "f");
  EXPECT_EQ(arrays.value().at(0).elements.at(2003), Number(3001));
}

TEST(Snapshot, OneFromJaxFitsItsParameters) {
  const auto bytes =
      ReadFile(absl::StrCat(kSharedInputs, "/jax/mlp/snapshot.pb"));
  if (!bytes.ok()) GTEST_SKIP() << bytes.status();
  const Module module = ReadModules(*bytes, "f").value().at(0);
  const auto arrays = ReadSnapshotArguments(*bytes, "f").value();
  size_t parameters = 0;
  for (InstructionId id : module.computations[module.entry].instructions) {
    if (module[id].opcode != "parameter") continue;
    ++parameters;
    EXPECT_EQ(arrays.at(std::stoi(module[id].literal)).shape,
              ArgumentShapes(module[id].shape).value().at(0));
  }
  EXPECT_EQ(arrays.size(), parameters);
}

TEST(Gzip, IsReadWholeOrRefused) {
  const std::string proto = SmallProto(ProtoMessage::kHloProto);
  std::string bytes = Gzipped(proto);
  EXPECT_EQ(WriteText(ReadModules(bytes, "f.hlo.pb.gz").value().at(0)),
            WriteText(ReadModules(proto, "f").value().at(0)));
  EXPECT_TRUE(absl::IsNotFound(ReadModules(Gzipped("x"), "f.gz").status()));
  EXPECT_EQ(Gunzip(bytes, proto.size()).value(), proto);
  EXPECT_EQ(Gunzip(bytes + bytes).value(), proto + proto);
  EXPECT_THAT(ErrorOf(Gunzip(bytes, proto.size() - 1)), HasSubstr("limit"));
  for (size_t size = 2; size < bytes.size(); ++size) {
    EXPECT_THAT(ErrorOf(ReadModules(bytes.substr(0, size), "f")),
                HasSubstr("f: is a truncated"))
        << size;
  }
  bytes[bytes.size() - 5] ^= 1;
  EXPECT_THAT(ErrorOf(ReadModules(bytes, "f")), HasSubstr("damaged gzip"));
}

}  // namespace
}  // namespace hlofuzz

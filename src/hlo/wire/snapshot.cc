// The arguments that XLA saves beside a module when it dumps an execution.

#include <algorithm>
#include <bit>

#include "base/status.h"
#include "hlo/dump/gzip.h"
#include "hlo/wire/format.h"
#include "hlo/wire/outline.h"
#include "hlo/wire/reflection.h"
#include "hlo/wire/storage.h"

namespace hlofuzz::wire {
namespace {

using Arrays = std::vector<Array>;

// The little-endian number at this place, among numbers of so many bits.
uint64_t BitsAt(absl::string_view bytes, int64_t place, int bits) {
  const int64_t first = place * bits;
  uint64_t value = 0;
  for (int i = (bits - 1) / 8; i >= 0; --i)
    value = value << 8 | static_cast<uint8_t>(bytes[first / 8 + i]);
  return value >> first % 8;
}

// Of an element or a part of one. Higher bits are ignored.
Real RealOf(uint64_t bits, const Storage& storage) {
  const hlofuzz::ElementType& type = storage.type();
  const int width = type.bits / storage.parts();
  const int unused = 64 - width;
  if (type.name[0] == 's')
    return static_cast<int64_t>(bits << unused) >> unused;
  bits = bits << unused >> unused;
  if (type.name[0] == 'u' || type.number == PRED) return bits;
  if (width <= 16) return type.small_float.Decode(bits);
  return width == 64 ? std::bit_cast<double>(bits)
                     : std::bit_cast<float>(static_cast<uint32_t>(bits));
}

// A Skip for a type that no program is evaluated in.
absl::StatusOr<Storage> StorageOf(const Shape& shape) {
  const auto* type = FindElementType(static_cast<int>(shape.element_type()));
  if (shape.element_type() != PRIMITIVE_TYPE_INVALID &&
      (type == nullptr || FindNumberType(type->name) == nullptr)) {
    return Skip("an unknown element type");
  }
  std::optional<Storage> storage = Storage::Of(shape);
  if (!storage) return Invalid("its shape is damaged");
  return *std::move(storage);
}

// `number_at` takes a place among the `count` numbers that are stored.
template <typename NumberAt>
absl::StatusOr<Array> RowMajor(const Shape& shape, const Storage& storage,
                               int64_t count, NumberAt number_at) {
  Array array = {{FindNumberType(storage.type().name),
                  {shape.dimensions().begin(), shape.dimensions().end()}}};
  const int parts = storage.parts();
  if (count != storage.elements() * parts)
    return Invalid("its values don't fit its shape, ", array.shape.text());
  array.elements.reserve(storage.elements());
  for (int64_t element = 0; element < storage.elements(); ++element) {
    const int64_t at = storage.Position(element) * parts;
    array.elements.emplace_back(number_at(at),
                                parts == 2 ? number_at(at + 1) : 0);
  }
  return array;
}

absl::StatusOr<Array> ArrayOf(const Literal& literal) {
  const Shape& shape = literal.shape();
  HLOFUZZ_ASSIGN_OR_RETURN(const Storage storage, StorageOf(shape));
  const auto listed = [&](const auto& values) {
    return RowMajor(shape, storage, values.size(),
                    [&](int at) -> Real { return values[at]; });
  };
  switch (shape.element_type()) {
    case PRED:
      return listed(literal.preds());
    case S32:
      return listed(literal.s32s());
    case S64:
      return listed(literal.s64s());
    case U32:
      return listed(literal.u32s());
    case U64:
      return listed(literal.u64s());
    case F32:
      return listed(literal.f32s());
    case F64:
      return listed(literal.f64s());
    case C64:
      return listed(literal.c64s());
    case C128:
      return listed(literal.c128s());
    default:
      break;
  }
  const std::string raw =
      Literal::GetReflection()->GetString(literal, storage.field());
  return RowMajor(
      shape, storage, raw.size() / storage.bytes(), [&](int64_t at) {
        return RealOf(BitsAt(raw, at, 8 * storage.bytes()), storage);
      });
}

// Takes it off `bytes`, which have no gaps between elements, even of one bit.
absl::StatusOr<Array> TakePackedArray(const Shape& shape,
                                      absl::string_view& bytes) {
  HLOFUZZ_ASSIGN_OR_RETURN(const Storage storage, StorageOf(shape));
  const bool is_dynamic =
      std::ranges::count(shape.is_dynamic_dimension(), true) > 0;
  const size_t start = is_dynamic ? 4 * shape.dimensions().size() : 0;
  const size_t size = (storage.elements() * storage.type().bits + 7) / 8;
  if (start + size > bytes.size()) return Invalid("its values are cut short");
  const absl::string_view values = bytes.substr(start, size);
  bytes.remove_prefix(start + size);
  const int bits = storage.type().bits / storage.parts();
  return RowMajor(
      shape, storage, storage.elements() * storage.parts(),
      [&](int64_t at) { return RealOf(BitsAt(values, at, bits), storage); });
}

// `children(node)` is null for a leaf.
template <typename Node, typename Children>
std::vector<const Node*> LeavesOf(const Node& root, Children children) {
  std::vector<const Node*> leaves;
  for (std::vector<const Node*> stack = {&root}; !stack.empty();) {
    const Node* node = stack.back();
    stack.pop_back();
    const auto* elements = children(*node);
    if (elements == nullptr) {
      leaves.push_back(node);
      continue;
    }
    for (int i = elements->size() - 1; i >= 0; --i)
      stack.push_back(&elements->Get(i));
  }
  return leaves;
}

absl::Status AddLiteral(absl::string_view bytes, Arrays& arrays) {
  Literal literal;
  if (!ParseBinary(bytes, literal)) return Invalid("is damaged");
  bool is_whole = true;
  const auto children = [&](const Literal& node) {
    const Shape& shape = node.shape();
    is_whole &= node.tuple_literals_size() == shape.tuple_shapes_size();
    return shape.element_type() == TUPLE ? &node.tuple_literals() : nullptr;
  };
  const std::vector<const Literal*> leaves = LeavesOf(literal, children);
  if (!is_whole) return Invalid("its elements don't fit its tuple shape");
  for (const Literal* leaf : leaves) {
    if (leaf->shape().element_type() == TOKEN) continue;
    HLOFUZZ_ASSIGN_OR_RETURN(arrays.emplace_back(), ArrayOf(*leaf));
  }
  return absl::OkStatus();
}

// Takes an argument off `rest`: the length of its shape in eight bytes, the
// shape, and each of its arrays.
absl::Status AddPacked(const outline::Partition::Descriptor& place,
                       absl::string_view& rest, Arrays& arrays) {
  if (place.version() != 0)
    return Invalid("is in the unknown version ", place.version());
  if (place.size_bytes() > rest.size()) return Invalid("is truncated");
  absl::string_view bytes = rest.substr(0, place.size_bytes());
  rest.remove_prefix(bytes.size());
  const uint64_t length = bytes.size() < 8 ? 0 : BitsAt(bytes, 0, 64);
  Shape shape;
  if (length == 0 || length > bytes.size() - 8 ||
      !ParseBinary(bytes.substr(8, length), shape)) {
    return Invalid("its shape is damaged");
  }
  bytes.remove_prefix(8 + length);
  const auto children = [](const Shape& node) {
    return node.element_type() == TUPLE ? &node.tuple_shapes() : nullptr;
  };
  for (const Shape* leaf : LeavesOf(shape, children)) {
    HLOFUZZ_ASSIGN_OR_RETURN(arrays.emplace_back(),
                             TakePackedArray(*leaf, bytes));
  }
  return bytes.empty() ? absl::OkStatus()
                       : Invalid("has more values than its shape");
}

template <typename Arguments, typename Add>
absl::StatusOr<Arrays> ReadEach(const Arguments& arguments, Add add) {
  Arrays arrays;
  for (int i = 0; i < arguments.size(); ++i) {
    const absl::Status status = add(arguments[i], arrays);
    if (IsSkip(status)) return Arrays();
    HLOFUZZ_RETURN_IF_ERROR(At(absl::StrCat("argument ", i), status));
  }
  return arrays;
}

absl::StatusOr<Arrays> ReadPartitions(const outline::Inputs& inputs,
                                      absl::string_view rest) {
  if (inputs.items_size() != 1) return Arrays();
  if (inputs.version() != 0)
    return Invalid("a snapshot of the unknown version ", inputs.version());
  outline::Partition partition;
  if (!partition.ParseFromString(inputs.items(0)))
    return Invalid("the list of arguments is damaged");
  if (!partition.arguments().empty())
    return ReadEach(partition.arguments(), AddLiteral);
  return ReadEach(partition.descriptors(),
                  [&](const auto& place, Arrays& arrays) {
                    return AddPacked(place, rest, arrays);
                  });
}

template <typename Outer>
bool HasInputsAs(absl::string_view bytes, outline::Inputs& inputs) {
  google::protobuf::Arena arena;
  return inputs.ParseFromArray(bytes.data(), bytes.size()) &&
         !inputs.items().empty() &&
         outline::IsModule(outline::ParseModuleIn<Outer>(bytes, arena));
}

absl::StatusOr<Arrays> ArgumentsIn(absl::string_view bytes) {
  outline::Inputs inputs;
  if (HasInputsAs<outline::Snapshot>(bytes, inputs))
    return ReadEach(inputs.items(), AddLiteral);
  if (HasInputsAs<outline::Hlo>(bytes, inputs))
    return ReadPartitions(inputs, "");
  if (HasInputsAs<outline::Hlo>(outline::TakeDelimited(bytes), inputs))
    return ReadPartitions(inputs, bytes);
  return Arrays();
}

}  // namespace
}  // namespace hlofuzz::wire

namespace hlofuzz {

absl::StatusOr<std::vector<Array>> ReadSnapshotArguments(
    absl::string_view bytes, absl::string_view source) {
  std::string inflated;
  if (IsGzip(bytes)) {
    inflated = Gunzip(bytes).value_or("");
    bytes = inflated;
  }
  absl::StatusOr<std::vector<Array>> arguments = wire::ArgumentsIn(bytes);
  if (!arguments.ok()) return At(source, arguments.status());
  return arguments;
}

}  // namespace hlofuzz

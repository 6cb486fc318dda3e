// Operations that look at how elements are stored.

#include <bit>
#include <optional>

#include "hlo/element_type.h"
#include "reference/values/op.h"

namespace hlofuzz::values {

namespace {

// Nothing unless they are known.
std::optional<uint64_t> StoredBits(const Type& type, const Element& a) {
  if (!a.is_specified() || !a.real.is_exact() || a.real.is_nan())
    return std::nullopt;
  if (type.is_integer()) return a.integer;
  if (type.bits == 64) return std::bit_cast<uint64_t>(a.real.value);
  if (type.bits == 32)
    return std::bit_cast<uint32_t>(static_cast<float>(a.real.value));
  return FindElementType(type.number->name)->small_float.Encode(a.real.value);
}

Element OfBits(const Type& type, uint64_t bits) {
  if (type.is_integer()) return Element::OfInteger(type.Wrap(bits));
  const double number =
      type.bits == 64 ? std::bit_cast<double>(bits)
      : type.bits == 32
          ? std::bit_cast<float>(static_cast<uint32_t>(bits))
          : FindElementType(type.number->name)->small_float.Decode(bits);
  // Its payload is lost, so its place in the total order is too.
  return Element::OfReal(std::isnan(number) ? Bounded::Nan()
                                            : Bounded::Exact(number));
}

// The elements are one stream of bits, with the low ones of each first.
Tensor Reinterpreted(const Op& op, const Tensor& operand, const Shape& shape) {
  const Type &from = operand.type(), &to = *shape.type;
  if (&from == &to) return operand.Reshaped(shape);
  if (from.is_complex() || to.is_complex() || from.kind == NumberType::kPred ||
      to.kind == NumberType::kPred)
    throw Uninterpreted();
  const int width = std::min(from.bits, to.bits);
  int64_t next = 0;
  return op.Build(shape, [&](const Index&) {
    uint64_t bits = 0;
    Element sources;
    for (int filled = 0; filled < to.bits; filled += width, next += width) {
      const Element& source = operand.at(next / from.bits);
      const std::optional<uint64_t> stored = StoredBits(from, source);
      if (!stored && sources.is_specified())
        sources = Element::Unspecified(Cause::kRounding);
      sources.From(source);
      bits |= (stored.value_or(0) >> next % from.bits << (64 - width) >>
               (64 - width))
              << filled;
    }
    return sources.is_specified() ? OfBits(to, bits).From(sources) : sources;
  });
}

Value BitcastConvert(const Op& op) {
  const int from = op.operand(0).type().bits, to = op.type().bits;
  Index sizes = op.operand(0).sizes();
  if (from > to) sizes.push_back(from / to);
  if (from < to) {
    Require(!sizes.empty() && sizes.back() == to / from,
            "its last dimension doesn't make one element");
    sizes.pop_back();
  }
  return {Reinterpreted(op, op.operand(0), op.Result(op.type(), sizes))};
}

// The dimensions of an array in memory, with the one that varies fastest last.
Index MajorToMinor(absl::string_view shape, int rank) {
  const size_t brace = shape.find('{');
  if (brace == absl::string_view::npos) return Others(rank, {});
  // Tiles and the like.
  if (shape.find(':') != absl::string_view::npos) throw Uninterpreted();
  Index order = Op::NumbersIn(shape.substr(brace));
  std::ranges::reverse(order);
  Require(Others(rank, {order}).empty(), "a layout leaves out a dimension");
  return order;
}

// It reads its operand's memory with another shape and layout.
Value Bitcast(const Op& op) {
  const Tensor& operand = op.operand(0);
  const Shape& shape = op.declared().at(0);
  if (operand.type().bits != op.type().bits ||
      operand.shape().count() != shape.count() ||
      (shape.dynamic | operand.shape().dynamic) != 0)
    throw Uninterpreted();
  const Index from = MajorToMinor(
                  op.context.module()[op.instruction.operands[0]].shape,
                  operand.shape().rank()),
              to = MajorToMinor(op.instruction.shape, shape.rank());
  const Tensor stored = op.Build({&operand.type(), Pick(operand.sizes(), from)},
                                 [&](const Index& place) {
                                   Index index = place;
                                   Put(index, from, place);
                                   return operand[index];
                                 });
  const Tensor memory =
      Reinterpreted(op, stored, {shape.type, Pick(shape.sizes, to)});
  return {op.Build(
      shape, [&](const Index& index) { return memory[Pick(index, to)]; })};
}

}  // namespace

Handlers BitHandlers() {
  return {{"bitcast", Bitcast}, {"bitcast-convert", BitcastConvert}};
}

}  // namespace hlofuzz::values

// The counter-based generators of Salmon and others, "Parallel random numbers:
// as easy as 1, 2, 3" (2011). Which counter an element has is XLA's choice.

#include <bit>

#include "absl/numeric/int128.h"
#include "reference/values/op.h"

namespace hlofuzz::values {

namespace {

uint64_t Halves(uint64_t low, uint64_t high) {
  return high << 32 | (low & 0xffffffff);
}

// Threefry-2x32 with 20 rounds.
uint64_t Threefry(uint64_t key, uint64_t counter) {
  constexpr int kRotations[] = {13, 15, 26, 6, 17, 29, 16, 24};
  const uint32_t keys[] = {static_cast<uint32_t>(key),
                           static_cast<uint32_t>(key >> 32),
                           static_cast<uint32_t>(key ^ key >> 32 ^ 0x1bd11bda)};
  auto a = static_cast<uint32_t>(counter),
       b = static_cast<uint32_t>(counter >> 32);
  for (int round = 0;; ++round) {
    if (const int n = round / 4; round % 4 == 0) {
      a += keys[n % 3];
      b += keys[(n + 1) % 3] + n;
    }
    if (round == 20) return Halves(a, b);
    a += b;
    b = std::rotl(b, kRotations[round % 8]) ^ a;
  }
}

// Philox-4x32 with 10 rounds.
absl::uint128 Philox(uint64_t key, absl::uint128 counter) {
  uint64_t low = absl::Uint128Low64(counter),
           high = absl::Uint128High64(counter);
  for (uint64_t round = 0; round < 10; ++round) {
    const uint64_t p = (low & 0xffffffff) * 0xd2511f53,
                   q = (high & 0xffffffff) * 0xcd9e8d57;
    low = Halves(((q ^ low) >> 32) ^ (key + round * 0x9e3779b9), q);
    high = Halves(((p ^ high) >> 32) ^ ((key >> 32) + round * 0xbb67ae85), p);
  }
  return absl::MakeUint128(high, low);
}

// These advance the state by the counters that they use.
Tensor ThreefryBits(const Op& op, const Shape& shape,
                    std::vector<uint64_t>& state) {
  // Narrower elements share a counter with their neighbour along one dimension:
  // the first of an even size, or else the largest.
  const int64_t shared = shape.type->bits == 64 || shape.rank() == 0 ? 1 : 2;
  Shape counters = {nullptr, shape.rank() == 0 ? Index{1} : shape.sizes};
  auto* size = std::ranges::find_if(counters.sizes,
                                    [](int64_t n) { return n % 2 == 0; });
  if (size == counters.sizes.end())
    size = std::ranges::max_element(counters.sizes);
  *size = (*size + shared - 1) / shared;
  const uint64_t first = std::exchange(state[1], state[1] + counters.count());
  return op.Build(shape, [&](Index index) {
    index.resize(counters.rank());
    int64_t& entry = index[size - counters.sizes.begin()];
    const int64_t half = std::exchange(entry, entry / shared) % shared;
    return Element::OfInteger(shape.type->Wrap(
        Threefry(state[0], first + counters.PositionOf(index)) >> 32 * half));
  });
}

Tensor PhiloxBits(const Op& op, const Shape& shape,
                  std::vector<uint64_t>& state) {
  // With a state of two words, the key is the counter's high one too.
  const absl::uint128 first =
      absl::MakeUint128(state[2 % state.size()], state[1]);
  const int width = std::max(shape.type->bits, 32);
  const absl::uint128 next = first + (shape.count() * width + 127) / 128;
  state[1] = absl::Uint128Low64(next);
  if (state.size() > 2) state[2] = absl::Uint128High64(next);
  return op.Build(shape, [&](const Index& index) {
    const int64_t bit = shape.PositionOf(index) * width;
    return Element::OfInteger(shape.type->Wrap(absl::Uint128Low64(
        Philox(state[0], first + bit / 128) >> static_cast<int>(bit % 128))));
  });
}

Value RandomBits(const Op& op) {
  const Tensor& operand = op.operand(0);
  const absl::string_view algorithm = op.Text("algorithm");
  const bool is_philox = algorithm == "rng_philox";
  if (!is_philox && algorithm != "rng_three_fry")
    return op.Unspecified(Cause::kRandom);
  const Shape& shape = op.declared().at(1);
  if (operand.shape().text() != "u64[2]" &&
      !(is_philox && operand.shape().text() == "u64[3]"))
    throw Uninterpreted();
  if (op.type(1).kind != NumberType::kUnsigned || shape.dynamic != 0)
    throw Uninterpreted();
  std::vector<uint64_t> state;
  for (int64_t i = 0; i < operand.shape().count(); ++i) {
    if (!operand.at(i).is_specified())
      return op.Unspecified(operand.at(i).cause);
    state.push_back(operand.at(i).integer);
  }
  const Tensor bits = (is_philox ? PhiloxBits : ThreefryBits)(op, shape, state);
  return {op.Build(operand.shape(),
                   [&](const Index& index) {
                     return Element::OfInteger(
                         static_cast<int64_t>(state[index[0]]));
                   }),
          bits};
}

Value Random(const Op& op) { return op.Unspecified(Cause::kRandom); }

}  // namespace

Handlers RandomHandlers() {
  return {{"rng", Random},
          {"rng-bit-generator", RandomBits},
          {"rng-get-and-update-state", Random},
          {"stochastic-convert", Random}};
}

}  // namespace hlofuzz::values

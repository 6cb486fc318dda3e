#include "reference/values/shape.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "hlo/text/scanner.h"

namespace hlofuzz::values {

int64_t CountOf(const Index& sizes) {
  double count = 1;
  for (int64_t size : sizes)
    count = std::min(count * static_cast<double>(size), 0x1p40);
  return static_cast<int64_t>(count);
}

Index Pick(const Index& list, const Index& places) {
  Index picked;
  for (int64_t place : places) picked.push_back(list.at(place));
  return picked;
}

void Put(Index& list, const Index& places, const Index& entries) {
  for (size_t i = 0; i < places.size(); ++i) list.at(places[i]) = entries.at(i);
}

Index Others(int rank, std::initializer_list<Index> lists) {
  const Index taken = Joined(lists);
  Index others;
  for (int i = 0; i < rank; ++i) {
    if (std::ranges::count(taken, i) == 0) others.push_back(i);
  }
  Require(std::ssize(others) + std::ssize(taken) == rank,
          "it names a dimension twice, or one that isn't there");
  return others;
}

Index Joined(std::initializer_list<Index> lists) {
  Index all;
  for (const Index& list : lists)
    all.insert(all.end(), list.begin(), list.end());
  return all;
}

std::string Shape::text() const {
  return absl::StrCat(is_token() ? "token" : type->number->name, "[",
                      absl::StrJoin(sizes, ","), "]");
}

bool Shape::Contains(const Index& index) const {
  return std::ranges::equal(
      index, sizes, [](int64_t i, int64_t size) { return i >= 0 && i < size; });
}

int64_t Shape::PositionOf(const Index& index) const {
  Require(Contains(index), "it reads outside an operand");
  int64_t position = 0;
  for (int i = 0; i < rank(); ++i) position = position * sizes[i] + index[i];
  return position;
}

std::vector<Shape> LeavesOf(absl::string_view shape) {
  // So that sums and products of a size and an attribute cannot overflow.
  constexpr int64_t kLargestSize = int64_t{1} << 31;
  std::vector<Shape> leaves;
  for (Scanner scanner(shape); !scanner.AtEnd();) {
    if (scanner.Eat('(') || scanner.Eat(')') || scanner.Eat(',')) continue;
    const absl::string_view name = scanner.Word(), sizes = scanner.Group();
    Shape& leaf = leaves.emplace_back(Shape{FindType(name)});
    if (sizes.empty() || (leaf.is_token() && name != "token"))
      throw Unsupported{absl::StrCat("the type ", name, " holds no numbers")};
    for (absl::string_view text :
         absl::StrSplit(sizes, absl::ByAnyChar("[], "), absl::SkipEmpty())) {
      if (leaf.rank() == Shape::kMostDimensions)
        throw Unsupported{"an array has over 64 dimensions"};
      if (absl::ConsumePrefix(&text, "<="))
        leaf.dynamic |= uint64_t{1} << leaf.rank();
      int64_t& size = leaf.sizes.emplace_back();
      if (!absl::SimpleAtoi(text, &size) || size < 0 || size >= kLargestSize)
        throw Unsupported{"a dimension has no bound below 2^31"};
    }
    if (scanner.PeekAdjacent() == '{') scanner.Group();
  }
  return leaves;
}

}  // namespace hlofuzz::values

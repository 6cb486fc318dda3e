#include <numeric>

#include "hlo/graph.h"
#include "reference/values/operations/combiner.h"

namespace hlofuzz::values {

namespace {

// Up to so many elements, every pair is compared to see that there is an order.
constexpr int64_t kMostPairedElements = 32;

// The places of a line in their sorted order.
class Ranking {
 public:
  // Whether the element at one place comes before that at another.
  using Precedes = absl::FunctionRef<Element(int64_t, int64_t)>;

  Ranking(int64_t count, Precedes precedes)
      : precedes_(precedes), places_(count), groups_(count) {
    std::iota(places_.begin(), places_.end(), 0);
    std::ranges::stable_sort(
        places_, [&](int64_t a, int64_t b) { return OrderOf(a, b) < 0; });
    for (int64_t i = 1; i < count; ++i)
      groups_[i] =
          OrderOf(places_[i - 1], places_[i]) == 0 ? groups_[i - 1] : i;
    for (int64_t i = 0; i < count; ++i) {
      // Beyond that, its neighbour and the last must do.
      for (int64_t j = i + 1; j < count;
           j = count <= kMostPairedElements || j == count - 1 ? j + 1
                                                              : count - 1) {
        if (OrderOf(places_[i], places_[j]) !=
                (groups_[i] < groups_[j] ? -1 : 0) &&
            doubt_ == Cause::kNone)
          doubt_ = Cause::kNoOrder;
      }
    }
  }

  // Why there is no such order, if there is none.
  Cause doubt() const { return doubt_; }
  // A comparator such as LE says yes both ways for a tie, and so isn't stable.
  bool is_strict() const { return is_strict_; }
  int64_t place(int64_t rank) const { return places_[rank]; }
  // The first rank of those that tie with this one.
  int64_t group(int64_t rank) const { return groups_[rank]; }

 private:
  int64_t OrderOf(int64_t a, int64_t b) {
    const Element forwards = precedes_(a, b), backwards = precedes_(b, a);
    doubt_ = std::max({doubt_, forwards.cause, backwards.cause});
    is_strict_ &= forwards.integer == 0 || backwards.integer == 0;
    return backwards.integer - forwards.integer;
  }

  Precedes precedes_;
  std::vector<int64_t> places_, groups_;
  Cause doubt_ = Cause::kNone;
  bool is_strict_ = true;
};

// A line in its order. Unless it is stable, rows that tie may be in any.
std::vector<Row> Sorted(const Ranking& ranking, bool is_stable,
                        const Rows& rows) {
  std::vector<Row> line;
  line.reserve(rows.count);
  for (int64_t rank = 0; rank < rows.count; ++rank) {
    Row& row = line.emplace_back(rows.at(ranking.place(rank)));
    if (ranking.doubt() != Cause::kNone)
      row.assign(row.size(), Element::Unspecified(ranking.doubt()));
  }
  if (is_stable && ranking.is_strict()) return line;
  for (int64_t rank = 0; rank < rows.count; ++rank) {
    Row& any = line[ranking.group(rank)];
    for (size_t i = 0; i < any.size(); ++i)
      any[i] = Either(any[i], line[rank][i], Cause::kTies);
  }
  for (int64_t rank = 0; rank < rows.count; ++rank)
    line[rank] = line[ranking.group(rank)];
  return line;
}

struct Sorting {
  int arrays;
  Index sizes;
  int64_t dimension;
  // So many are kept, from the front.
  int64_t kept;
  bool is_stable;
  absl::FunctionRef<Element(const Index&, const Index&)> precedes;
  // What moves.
  absl::FunctionRef<Row(const Index&)> row_at;
};

Value SortAlong(const Op& op, const Sorting& sorting) {
  const int64_t count = sorting.sizes.at(sorting.dimension);
  op.context.MakeRoom(CountOf(sorting.sizes) * sorting.arrays);
  Index sizes = sorting.sizes;
  sizes[sorting.dimension] = sorting.kept;
  std::map<Index, std::vector<Row>> lines;
  return BuildRows(op, sorting.arrays, sizes, [&](const Index& index) {
    const auto at = [&](int64_t place) {
      Index moved = index;
      moved[sorting.dimension] = place;
      return moved;
    };
    std::vector<Row>& line = lines[at(0)];
    if (line.empty()) {
      const auto precedes = [&](int64_t a, int64_t b) {
        return sorting.precedes(at(a), at(b));
      };
      const auto row_at = [&](int64_t place) {
        return sorting.row_at(at(place));
      };
      line =
          Sorted(Ranking(count, precedes), sorting.is_stable, {count, row_at});
    }
    return line.at(index[sorting.dimension]);
  });
}

Value Sort(const Op& op) {
  const int arrays = op.operand_count();
  const Combiner comparator(op, "to_apply");
  const auto precedes = [&](const Index& a, const Index& b) {
    Row arguments;
    for (int i = 0; i < arrays; ++i)
      arguments.insert(arguments.end(), {op.operand(i)[a], op.operand(i)[b]});
    return comparator(arguments).at(0);
  };
  const auto row_at = [&](const Index& index) {
    return RowAt(op, 0, arrays, index);
  };
  const Index sizes = op.SizesOf(0, arrays);
  const int64_t dimension = op.Number("dimensions");
  return SortAlong(op, {arrays, sizes, dimension, sizes.at(dimension),
                        op.IsSet("is_stable"), precedes, row_at});
}

// Of equal elements, the one with the lower index comes first.
Value TopK(const Op& op) {
  const Tensor& operand = op.operand(0);
  const int order = op.Text("largest") == "false" ? kLess : kGreater;
  const auto precedes = [&](const Index& a, const Index& b) {
    op.context.Spend(1);
    return Compare(operand.type(), order, /*is_total=*/true, operand[a],
                   operand[b]);
  };
  const auto row_at = [&](const Index& index) {
    return Row{operand[index], Element::OfInteger(index.back())};
  };
  if (op.declared().at(0).dynamic != 0 || operand.shape().dynamic != 0)
    throw Uninterpreted();
  return SortAlong(
      op, {2, operand.sizes(), operand.shape().rank() - 1, op.Number("k"),
           op.Text("is_stable") != "false", precedes, row_at});
}

}  // namespace

Value TopKByComparator(const Op& op) {
  const Tensor& operand = op.operand(0);
  const hlofuzz::Callee& callee = op.instruction.callees[0];
  const Combiner comparator(op, callee.role);
  const bool takes_places =
      ParametersOf(op.context.module(), callee.id).size() == 4;
  const auto precedes = [&](const Index& a, const Index& b) {
    Row arguments = {operand[a], operand[b]};
    if (takes_places)
      arguments.insert(arguments.end(), {Element::OfInteger(a.back()),
                                         Element::OfInteger(b.back())});
    return comparator(arguments).at(0);
  };
  const auto row_at = [&](const Index& index) {
    return Row{operand[index], Element::OfInteger(index.back())};
  };
  const int last = operand.shape().rank() - 1;
  if (operand.shape().dynamic != 0) throw Uninterpreted();
  return SortAlong(
      op, {2, operand.sizes(), last, op.declared().at(0).sizes.at(last),
           /*is_stable=*/true, precedes, row_at});
}

Handlers SortingHandlers() { return {{"sort", Sort}, {"topk", TopK}}; }

}  // namespace hlofuzz::values

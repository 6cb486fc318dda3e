// Operations that join elements with a computation.

#include "reference/values/operations/combiner.h"
#include "reference/values/operations/window.h"

namespace hlofuzz::values {

namespace {

Value Map(const Op& op) {
  const Combiner apply(op, "to_apply");
  return BuildRows(op, 1, op.SizesOf(0, op.operand_count()),
                   [&](const Index& index) {
                     return apply(RowAt(op, 0, op.operand_count(), index));
                   });
}

Value Reduce(const Op& op) {
  const int arrays = op.operand_count() / 2;
  const Combiner combiner(op, "to_apply");
  const Index sizes = op.SizesOf(0, arrays), reduced = op.Numbers("dimensions"),
              kept = Others(static_cast<int>(sizes.size()), {reduced});
  const Row initial = RowAt(op, arrays, arrays, {});
  return BuildRows(op, arrays, Pick(sizes, kept), [&](const Index& index) {
    Index source = sizes;
    Put(source, kept, index);
    const auto row_at = [&](int64_t n) {
      for (auto d = reduced.rbegin(); d != reduced.rend(); n /= sizes[*d++])
        source[*d] = n % sizes[*d];
      return RowAt(op, 0, arrays, source);
    };
    return combiner.Reduce(initial, {CountOf(Pick(sizes, reduced)), row_at});
  });
}

// The indices of an operand of these sizes that the window covers at a place.
std::vector<Index> CoveredAt(const Op& op, const Window& window,
                             const Index& sizes, const Index& place) {
  op.context.Spend(static_cast<double>(CountOf(window.sizes())));
  const Shape operand = {nullptr, sizes};
  std::vector<Index> covered;
  ForEachIndex(window.sizes(), [&](const Index& offset) {
    Index index = window.Covered(place, offset);
    if (operand.Contains(index)) covered.push_back(std::move(index));
  });
  return covered;
}

// Padding is the initial value, which a reduction may use any number of times.
Value ReduceWindow(const Op& op) {
  const int arrays = op.operand_count() / 2;
  const Combiner combiner(op, "to_apply");
  const Window window(op);
  const Index sizes = op.SizesOf(0, arrays);
  const Row initial = RowAt(op, arrays, arrays, {});
  return BuildRows(op, arrays, window.PlacesIn(sizes), [&](const Index& place) {
    const std::vector<Index> covered = CoveredAt(op, window, sizes, place);
    const auto row_at = [&](int64_t n) {
      return RowAt(op, 0, arrays, covered[n]);
    };
    return combiner.Reduce(initial, {std::ssize(covered), row_at});
  });
}

Value SelectAndScatter(const Op& op) {
  const Tensor &operand = op.operand(0), &source = op.operand(1);
  const Combiner keeps_first(op, "select"), combiner(op, "scatter");
  const Window window(op);
  if ((operand.shape().dynamic | source.shape().dynamic) == 0)
    Require(window.PlacesIn(operand.sizes()) == source.sizes(),
            "its source doesn't fit its windows");
  std::map<int64_t, std::vector<Element>> received;
  ForEachIndex(source.sizes(), [&](const Index& place) {
    const std::vector<Index> covered =
        CoveredAt(op, window, operand.sizes(), place);
    if (covered.empty()) return;
    Index selected = covered[0];
    Cause doubt = Cause::kNone;
    for (const Index& other : absl::MakeSpan(covered).subspan(1)) {
      const Element keeps =
          keeps_first({operand[selected]}, {operand[other]}).at(0);
      doubt = std::max(doubt, keeps.cause);
      if (keeps.integer == 0) selected = other;
    }
    const bool is_sure = doubt == Cause::kNone;
    for (const Index& index : is_sure ? std::vector{selected} : covered) {
      std::vector<Element>& elements =
          received[operand.shape().PositionOf(index)];
      if (elements.empty() || elements.back().is_specified())
        elements.push_back(is_sure ? source[place]
                                   : Element::Unspecified(doubt));
    }
  });
  const Row initial = RowAt(op, 2, 1, {});
  return BuildRows(op, 1, operand.sizes(), [&](const Index& index) {
    const auto found = received.find(operand.shape().PositionOf(index));
    if (found == received.end()) return Row(initial);
    const auto row_at = [&](int64_t n) { return Row{found->second[n]}; };
    return combiner.Accumulate(initial, {std::ssize(found->second), row_at});
  });
}

}  // namespace

Handlers ReductionHandlers() {
  return {{"map", Map},
          {"reduce", Reduce},
          {"reduce-window", ReduceWindow},
          {"select-and-scatter", SelectAndScatter}};
}

}  // namespace hlofuzz::values

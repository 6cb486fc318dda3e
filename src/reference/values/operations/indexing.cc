// Operations whose indices are values.

#include "reference/values/operations/combiner.h"

namespace hlofuzz::values {

namespace {

// Where a slice starts.
struct Start {
  // An entry is far from overflowing when an offset is added.
  void Set(size_t dimension, const Type& type, const Element& entry) {
    constexpr int64_t kFar = int64_t{1} << 50;
    Require(type.is_integer(), "its indices must be integers");
    index.at(dimension) = !type.is_signed() && entry.integer < 0
                              ? kFar
                              : std::clamp(entry.integer, -kFar, kFar);
    doubts.at(dimension) = entry.cause;
    has_overflowed |= entry.has_overflowed;
  }

  // So that a slice of these sizes lies within the shape.
  Start& Clamp(const Index& sizes, const Shape& shape) {
    for (size_t d = 0; d < index.size(); ++d) {
      const int64_t last = shape.sizes.at(d) - sizes.at(d);
      Require(last >= 0 || shape.IsDynamic(d),
              "its slice is larger than its operand");
      // It may be clamped to the size or to the bound.
      if (shape.IsDynamic(d) && index[d] > std::max<int64_t>(last, 0))
        doubts[d] = Cause::kPadding;
      if (last == 0 && !shape.IsDynamic(d)) doubts[d] = Cause::kNone;
      index[d] = std::max<int64_t>(std::min(index[d], last), 0);
    }
    return *this;
  }

  Cause doubt() const {
    return doubts.empty() ? Cause::kNone : std::ranges::max(doubts);
  }

  // An element that was found with it.
  Element Found(Element element) const {
    element.has_overflowed |= has_overflowed;
    return doubt() == Cause::kNone ? element : Element::Unspecified(doubt());
  }

  Index index;
  absl::InlinedVector<Cause, 6> doubts =
      absl::InlinedVector<Cause, 6>(index.size());
  bool has_overflowed = false;
};

Index Plus(Index a, const Index& b, int sign = 1) {
  for (size_t d = 0; d < a.size(); ++d) a[d] += sign * b.at(d);
  return a;
}

// That of a dynamic slice or update, from its operands.
Start StartOf(const Op& op, int first, const Index& sizes) {
  const Shape& shape = op.operand(0).shape();
  Start start = {Index(shape.rank())};
  int d = 0;
  for (int i = first; i < op.operand_count(); ++i) {
    for (int64_t k = 0; k < op.operand(i).shape().count(); ++k)
      start.Set(d++, op.operand(i).type(), op.operand(i).at(k));
  }
  Require(d == shape.rank(), "it needs an index for each dimension");
  return start.Clamp(sizes, shape);
}

Value DynamicSlice(const Op& op) {
  const Tensor& operand = op.operand(0);
  Index sizes = op.Numbers("dynamic_slice_sizes");
  for (size_t d = 0; d < sizes.size(); ++d) {
    if (op.IsDynamic(d)) sizes[d] = std::min(sizes[d], operand.sizes().at(d));
  }
  const Start start = StartOf(op, 1, sizes);
  return {op.Build(op.Result(operand.type(), sizes), [&](const Index& index) {
    return start.Found(operand[Plus(index, start.index)]);
  })};
}

Value DynamicUpdateSlice(const Op& op) {
  const Tensor &operand = op.operand(0), &update = op.operand(1);
  const Start start = StartOf(op, 2, update.sizes());
  if (update.shape().count() == 0) return {operand};
  return {op.Build(
      op.Result(op.TypeOf(0, 2), operand.sizes()), [&](const Index& index) {
        const Index offset = Plus(index, start.index, -1);
        return start.Found(update.shape().Contains(offset) ? update[offset]
                                                           : operand[index]);
      })};
}

// The names of the attributes that a gather and a scatter share.
struct SliceAttributes {
  const char *window, *collapsed, *map, *operand_batching, *indices_batching;
};

// How an index into a gather's result, or a scatter's updates, leads into the
// operand: by its batch dimensions to the start of a slice, and by the others
// to an offset.
class Slices {
 public:
  Slices(const Op& op, const SliceAttributes& names, const Tensor& indices)
      : indices_(indices),
        operand_rank_(op.operand(0).shape().rank()),
        vector_dimension_(op.Number("index_vector_dim")),
        has_vectors_(vector_dimension_ >= 0 &&
                     vector_dimension_ < indices.shape().rank()),
        window_(op.Numbers(names.window)),
        batch_(Others(indices.shape().rank() - has_vectors_ +
                          static_cast<int>(window_.size()),
                      {window_})),
        map_(op.Numbers(names.map)),
        operand_batching_(op.Numbers(names.operand_batching)),
        indices_batching_(op.Numbers(names.indices_batching)),
        spanned_(Others(operand_rank_,
                        {op.Numbers(names.collapsed), operand_batching_})) {
    Require(std::ssize(map_) ==
                (has_vectors_ ? indices.sizes()[vector_dimension_] : 1),
            "its index vectors have another length");
  }

  // Those of the result or the updates, for slices of these sizes.
  Index SizesFor(const Index& slice) const {
    Index sizes(batch_.size() + window_.size()), batches = indices_.sizes();
    if (has_vectors_) batches.erase(batches.begin() + vector_dimension_);
    Put(sizes, batch_, batches);
    Put(sizes, window_, Pick(slice, spanned_));
    return sizes;
  }

  Start StartOf(const Index& index) const {
    Index place = Pick(index, batch_);
    Start start = {Index(operand_rank_)};
    if (has_vectors_) place.insert(place.begin() + vector_dimension_, 0);
    Put(start.index, operand_batching_, Pick(place, indices_batching_));
    for (int k = 0; k < std::ssize(map_); ++k) {
      if (has_vectors_) place[vector_dimension_] = k;
      start.Set(map_[k], indices_.type(), indices_[place]);
    }
    return start;
  }

  // The window dimensions of `index`, among `others` in the operand's.
  Index Spread(const Index& index, int64_t others) const {
    Index spread(operand_rank_, others);
    Put(spread, spanned_, Pick(index, window_));
    return spread;
  }

  // Whether the result's dimension for this one of the operand is declared so.
  bool IsDynamicIn(const Op& op, size_t dimension) const {
    const auto* found = std::ranges::find(spanned_, dimension);
    return found != spanned_.end() &&
           op.IsDynamic(window_.at(found - spanned_.begin()));
  }

  // Why the indices can't be relied on, if they are said to be sorted.
  Cause DoubtOfOrder(const Op& op) const {
    Cause doubt = Cause::kNone;
    if (!op.IsSet("indices_are_sorted")) return doubt;
    op.context.Spend(static_cast<double>(indices_.shape().count()));
    Index last;
    ForEachIndex(SizesFor(Index(operand_rank_, 1)), [&](const Index& index) {
      const Start start = StartOf(index);
      // Each batch has an order of its own.
      const Index next = Pick(start.index, Joined({operand_batching_, map_}));
      doubt = std::max(doubt, start.doubt() != Cause::kNone ? start.doubt()
                              : next < last                 ? Cause::kPromise
                                                            : Cause::kNone);
      last = next;
    });
    return doubt;
  }

 private:
  const Tensor& indices_;
  int operand_rank_;
  int64_t vector_dimension_;
  bool has_vectors_;
  Index window_, batch_, map_, operand_batching_, indices_batching_, spanned_;
};

Value Gather(const Op& op) {
  const Slices slices(op,
                      {"offset_dims", "collapsed_slice_dims", "start_index_map",
                       "operand_batching_dims", "start_indices_batching_dims"},
                      op.operand(1));
  const Tensor& operand = op.operand(0);
  Index sizes = op.Numbers("slice_sizes");
  // A slice that takes all of a dynamic dimension is dynamic too.
  for (size_t d = 0; d < sizes.size(); ++d) {
    if (operand.shape().IsDynamic(d) && slices.IsDynamicIn(op, d))
      sizes[d] = std::min(sizes[d], operand.sizes()[d]);
  }
  const Cause doubt =
      operand.shape().count() == 0 ? Cause::kPromise : slices.DoubtOfOrder(op);
  return {op.Build(op.Result(operand.type(), slices.SizesFor(sizes)),
                   [&](const Index& index) {
                     if (doubt != Cause::kNone)
                       return Element::Unspecified(doubt);
                     const Start start =
                         slices.StartOf(index).Clamp(sizes, operand.shape());
                     const Index source =
                         Plus(start.index, slices.Spread(index, 0));
                     // A collapsed dimension may have a slice of no elements.
                     return operand.shape().Contains(source)
                                ? start.Found(operand[source])
                                : Element::Unspecified(Cause::kPromise);
                   })};
}

Value Scatter(const Op& op) {
  const int arrays = op.operand_count() / 2;
  const Shape shape = {nullptr, op.SizesOf(0, arrays)};
  const Slices slices(op,
                      {"update_window_dims", "inserted_window_dims",
                       "scatter_dims_to_operand_dims", "input_batching_dims",
                       "scatter_indices_batching_dims"},
                      op.operand(arrays));
  const Index sizes = slices.Spread(op.SizesOf(arrays + 1, arrays), 1);
  const Shape updates = {nullptr, slices.SizesFor(sizes)};
  Cause doubt = slices.DoubtOfOrder(op);
  op.context.MakeRoom(updates.count());
  op.context.Spend(static_cast<double>(updates.count()));
  // By their positions in the result.
  std::map<int64_t, std::vector<Index>> received;
  ForEachIndex(updates.sizes, [&](const Index& index) {
    const Start start = slices.StartOf(index);
    doubt = std::max(doubt, start.doubt());
    // A slice that doesn't fit is dropped whole.
    if (shape.Contains(start.index) &&
        shape.Contains(
            Plus(Plus(start.index, sizes), Index(sizes.size(), 1), -1)))
      received[shape.PositionOf(Plus(start.index, slices.Spread(index, 0)))]
          .push_back(index);
  });

  const Combiner combiner(op, "to_apply");
  const bool must_be_unique = op.IsSet("unique_indices");
  return BuildRows(op, arrays, shape.sizes, [&](const Index& index) {
    if (doubt != Cause::kNone) return Row(arrays, Element::Unspecified(doubt));
    const auto found = received.find(shape.PositionOf(index));
    if (found == received.end()) return RowAt(op, 0, arrays, index);
    if (must_be_unique && found->second.size() > 1)
      return Row(arrays, Element::Unspecified(Cause::kPromise));
    const auto row_at = [&](int64_t n) {
      return RowAt(op, arrays + 1, arrays, found->second[n]);
    };
    return combiner.Accumulate(RowAt(op, 0, arrays, index),
                               {std::ssize(found->second), row_at});
  });
}

}  // namespace

Handlers IndexingHandlers() {
  return {{"dynamic-slice", DynamicSlice},
          {"dynamic-update-slice", DynamicUpdateSlice},
          {"gather", Gather},
          {"scatter", Scatter}};
}

}  // namespace hlofuzz::values

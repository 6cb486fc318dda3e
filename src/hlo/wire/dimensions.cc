// The attributes that give something for each dimension of an array.

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "hlo/wire/text.h"

namespace hlofuzz::wire {
namespace {

using Numbers = std::vector<int64_t>;

bool SetWindowField(absl::string_view key, const Numbers& numbers,
                    Window::Dimension& d) {
  if (numbers.size() != (key == "pad" ? 2 : 1)) return false;
  if (key == "size") {
    d.set_size(numbers[0]);
  } else if (key == "stride") {
    d.set_stride(numbers[0]);
  } else if (key == "pad") {
    d.set_padding_low(numbers[0]);
    d.set_padding_high(numbers[1]);
  } else if (key == "lhs_dilate") {
    d.set_base_dilation(numbers[0]);
  } else if (key == "rhs_dilate") {
    d.set_window_dilation(numbers[0]);
  } else {
    d.set_window_reversal(numbers[0] != 0);
    return key == "rhs_reversal";
  }
  return true;
}

}  // namespace

std::vector<Numbers> SplitDimensions(absl::string_view text) {
  std::vector<Numbers> dimensions;
  for (absl::string_view dimension : absl::StrSplit(text, 'x')) {
    Numbers& numbers = dimensions.emplace_back();
    for (absl::string_view number : absl::StrSplit(dimension, '_')) {
      if (!absl::SimpleAtoi(number, &numbers.emplace_back())) return {};
    }
  }
  return dimensions;
}

bool ParsePadding(absl::string_view text, Instruction& out) {
  const std::vector<Numbers> dimensions = SplitDimensions(text);
  for (const Numbers& numbers : dimensions) {
    if (numbers.size() != 2 && numbers.size() != 3) return false;
    auto& dimension = *out.mutable_padding_config()->add_dimensions();
    dimension.set_edge_padding_low(numbers[0]);
    dimension.set_edge_padding_high(numbers[1]);
    if (numbers.size() == 3) dimension.set_interior_padding(numbers[2]);
  }
  return !dimensions.empty();
}

std::string PrintPadding(const Instruction& in) {
  const auto& dimensions = in.padding_config().dimensions();
  const bool interior =
      std::any_of(dimensions.begin(), dimensions.end(),
                  [](const auto& d) { return d.interior_padding() != 0; });
  return Joined(dimensions, "x", [&](const Padding::Dimension& d) {
    return absl::StrCat(
        d.edge_padding_low(), "_", d.edge_padding_high(),
        interior ? absl::StrCat("_", d.interior_padding()) : "");
  });
}

bool ParseWindow(absl::string_view text, Instruction& out) {
  const auto fields = SplitFields(text);
  if (!fields) return false;
  Window& window = *out.mutable_window();
  for (const Field& field : *fields) {
    const std::vector<Numbers> values = SplitDimensions(field.value);
    if (values.empty()) return false;
    for (int i = 0; i < values.size(); ++i) {
      if (i == window.dimensions_size()) {
        Window::Dimension& added = *window.add_dimensions();
        added.set_stride(1);
        added.set_base_dilation(1);
        added.set_window_dilation(1);
      }
      if (!SetWindowField(field.key, values[i],
                          *window.mutable_dimensions(i))) {
        return false;
      }
    }
  }
  return true;
}

std::string PrintWindow(const Instruction& in) {
  const auto& dimensions = in.window().dimensions();
  if (dimensions.empty()) return "";
  std::vector<std::string> fields;
  const auto add = [&](absl::string_view key, absl::string_view usual,
                       auto value_of) {
    std::vector<std::string> values;
    for (const auto& d : dimensions) {
      values.push_back(absl::StrCat(value_of(d)));
    }
    if (std::count(values.begin(), values.end(), usual) < values.size()) {
      fields.push_back(absl::StrCat(key, "=", absl::StrJoin(values, "x")));
    }
  };
  add("size", "", [](auto& d) { return d.size(); });
  add("stride", "1", [](auto& d) { return d.stride(); });
  add("pad", "0_0", [](auto& d) {
    return absl::StrCat(d.padding_low(), "_", d.padding_high());
  });
  add("lhs_dilate", "1", [](auto& d) { return d.base_dilation(); });
  add("rhs_dilate", "1", [](auto& d) { return d.window_dilation(); });
  add("rhs_reversal", "0", [](auto& d) { return d.window_reversal() ? 1 : 0; });
  return absl::StrCat("{", absl::StrJoin(fields, " "), "}");
}

// "b01f_01io->b01f" gives the place of each dimension in the three arrays.
bool ParseDimLabels(absl::string_view text, Instruction& out) {
  const std::vector<absl::string_view> parts =
      absl::StrSplit(text, absl::ByAnyChar("_->"), absl::SkipEmpty());
  if (parts.size() != 3) return false;
  auto& n = *out.mutable_convolution_dimension_numbers();
  bool complete = true;
  const auto place = [&](int part, char label) {
    complete &= absl::StrContains(parts[part], label);
    return parts[part].find(label);
  };
  n.set_input_batch_dimension(place(0, 'b'));
  n.set_input_feature_dimension(place(0, 'f'));
  n.set_kernel_input_feature_dimension(place(1, 'i'));
  n.set_kernel_output_feature_dimension(place(1, 'o'));
  n.set_output_batch_dimension(place(2, 'b'));
  n.set_output_feature_dimension(place(2, 'f'));
  for (char label = '0'; absl::StrContains(parts[0], label); ++label) {
    n.add_input_spatial_dimensions(place(0, label));
    n.add_kernel_spatial_dimensions(place(1, label));
    n.add_output_spatial_dimensions(place(2, label));
  }
  return complete;
}

std::string PrintDimLabels(const Instruction& in) {
  if (!in.has_convolution_dimension_numbers()) return "";
  const auto part = [](absl::string_view letters, int64_t first, int64_t second,
                       const auto& spatial) {
    std::string labels;
    const auto put = [&](int64_t place, char label) {
      if (place < 0 || place > 64) return;
      if (place >= labels.size()) labels.resize(place + 1, '?');
      labels[place] = label;
    };
    put(first, letters[0]);
    put(second, letters[1]);
    for (int i = 0; i < std::min(spatial.size(), 10); ++i) {
      put(spatial[i], '0' + i);
    }
    return labels;
  };
  const auto& n = in.convolution_dimension_numbers();
  return absl::StrCat(
      part("bf", n.input_batch_dimension(), n.input_feature_dimension(),
           n.input_spatial_dimensions()),
      "_",
      part("io", n.kernel_input_feature_dimension(),
           n.kernel_output_feature_dimension(), n.kernel_spatial_dimensions()),
      "->",
      part("bf", n.output_batch_dimension(), n.output_feature_dimension(),
           n.output_spatial_dimensions()));
}

bool ParseSlice(absl::string_view text, Instruction& out) {
  return ParseItems(text, [&](Scanner& item) {
    if (!item.Eat('[')) return false;
    const auto start = item.Integer();
    const auto limit = item.Eat(':') ? item.Integer() : std::nullopt;
    const auto stride = item.Eat(':') ? item.Integer() : 1;
    if (!start || !limit || !stride) return false;
    Slice& slice = *out.add_slice_dimensions();
    slice.set_start(*start);
    slice.set_limit(*limit);
    slice.set_stride(*stride);
    return item.Eat(']');
  });
}

std::string PrintSlice(const Instruction& in) {
  if (in.opcode() != "slice") return "";
  const auto print = [](const Slice& s) {
    return absl::StrCat("[", s.start(), ":", s.limit(),
                        s.stride() == 1 ? "" : absl::StrCat(":", s.stride()),
                        "]");
  };
  return absl::StrCat("{", Joined(in.slice_dimensions(), ", ", print), "}");
}

}  // namespace hlofuzz::wire

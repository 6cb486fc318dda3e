#include "subject/jaxlib/arrays.h"

#include <cstring>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "subject/jaxlib.h"

namespace hlofuzz {

std::string NumpyNameOf(absl::string_view type) {
  if (type == "pred") return "bool";
  if (type == "bf16") return "bfloat16";
  const absl::string_view kind = type[0] == 's'   ? "int"
                                 : type[0] == 'u' ? "uint"
                                 : type[0] == 'f' ? "float"
                                                  : "complex";
  const size_t format = std::min(type.find('e'), type.size());
  return absl::StrCat(kind, type.substr(1, format - 1),
                      format < type.size() ? "_" : "", type.substr(format));
}

namespace jaxlib {

namespace {

// Calls `visit` with a zero of the wide type.
template <typename Visit>
auto WithWideType(const NumberType& type, Visit visit) {
  switch (type.kind) {
    case NumberType::kFloat:
      return visit(double{});
    case NumberType::kComplex:
      return visit(std::complex<double>());
    case NumberType::kUnsigned:
      return visit(uint64_t{});
    default:
      return visit(int64_t{});
  }
}

}  // namespace

const char* WideTypeOf(const NumberType& type) {
  static constexpr const char* kByKind[] = {"int64", "int64", "uint64",
                                            "float64", "complex128"};
  return kByKind[type.kind];
}

std::string Pack(const Array& array) {
  return WithWideType(*array.shape.type, [&]<typename Wide>(Wide wide) {
    std::string bytes;
    for (const Number& number : array.elements) {
      if constexpr (std::is_arithmetic_v<Wide>) {
        wide = static_cast<Wide>(number.real());
      } else {
        wide = static_cast<Wide>(number);
      }
      bytes.append(reinterpret_cast<const char*>(&wide), sizeof wide);
    }
    return bytes;
  });
}

Array Unpack(ArrayShape shape, absl::string_view bytes) {
  Array array = {std::move(shape)};
  WithWideType(*array.shape.type, [&]<typename Wide>(Wide wide) {
    constexpr size_t kWidth = sizeof(Wide);
    for (size_t i = 0; i + kWidth <= bytes.size(); i += kWidth) {
      std::memcpy(static_cast<void*>(&wide), &bytes[i], kWidth);
      array.elements.emplace_back(wide);
    }
  });
  return array;
}

}  // namespace jaxlib

}  // namespace hlofuzz

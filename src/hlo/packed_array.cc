#include "hlo/packed_array.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

#include "absl/cleanup/cleanup.h"
#include "base/status.h"

namespace hlofuzz {

namespace {

template <typename T>
T LoadAs(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <typename T>
void AppendAs(T value, std::string& bytes, size_t size = sizeof(T)) {
  bytes.append(reinterpret_cast<const char*>(&value), size);
}

uint64_t LowBits(uint64_t word, int bits) {
  return word << (64 - bits) >> (64 - bits);
}

std::string PackedBytesOf(const Array& array) {
  const NumberType& type = *array.shape.type;
  const int parts = type.kind == NumberType::kComplex ? 2 : 1;
  const SmallFloat& small = FindElementType(type.name)->small_float;
  std::string bytes;
  for (const Number& number : array.elements) {
    for (int part = 0; part < parts; ++part) {
      const Real x = part == 0 ? number.real() : number.imag();
      if (!type.is_inexact()) {
        const uint64_t word =
            x < 0 ? static_cast<int64_t>(x) : static_cast<uint64_t>(x);
        AppendAs(LowBits(word, type.bits), bytes, BytesOf(type));
      } else if (type.bits / parts == 64) {
        AppendAs(static_cast<double>(x), bytes);
      } else if (type.bits / parts == 32) {
        AppendAs(static_cast<float>(x), bytes);
      } else {
        AppendAs(small.Encode(static_cast<double>(x)), bytes, BytesOf(type));
      }
    }
  }
  return bytes;
}

std::shared_ptr<const char> SharedBytes(std::string bytes) {
  const auto owner = std::make_shared<const std::string>(std::move(bytes));
  return {owner, owner->data()};
}

}  // namespace

PackedArray::PackedArray(ArrayShape shape, std::shared_ptr<const char> bytes)
    : shape_(std::move(shape)),
      small_float_(&FindElementType(shape_.type->name)->small_float),
      bytes_(std::move(bytes)) {}

PackedArray::PackedArray(ArrayShape shape, std::string bytes)
    : PackedArray(std::move(shape), SharedBytes(std::move(bytes))) {}

PackedArray::PackedArray(const Array& array)
    : PackedArray(array.shape, PackedBytesOf(array)) {}

absl::string_view PackedArray::bytes() const {
  return {bytes_.get(),
          static_cast<size_t>(shape_.size() * BytesOf(*shape_.type))};
}

Number PackedArray::at(int64_t position) const {
  const NumberType& type = *shape_.type;
  const char* start = bytes_.get() + position * BytesOf(type);
  if (type.kind == NumberType::kComplex)
    return type.bits == 64
               ? Number(LoadAs<float>(start), LoadAs<float>(start + 4))
               : Number(LoadAs<double>(start), LoadAs<double>(start + 8));
  if (type.kind == NumberType::kFloat && type.bits >= 32)
    return type.bits == 32 ? LoadAs<float>(start) : LoadAs<double>(start);
  uint64_t word = 0;
  std::memcpy(&word, start, BytesOf(type));
  if (type.kind == NumberType::kPred) return word != 0;
  if (type.kind == NumberType::kFloat) return small_float_->Decode(word);
  if (type.kind == NumberType::kUnsigned)
    return static_cast<Real>(LowBits(word, type.bits));
  return static_cast<Real>(static_cast<int64_t>(word << (64 - type.bits)) >>
                           (64 - type.bits));
}

Array PackedArray::Unpacked() const {
  Array array = {shape_, std::vector<Number>(shape_.size())};
  for (int64_t i = 0; i < std::ssize(array.elements); ++i)
    array.elements[i] = at(i);
  return array;
}

absl::Status WriteArrayFile(const std::string& path,
                            absl::Span<const PackedArray> arrays) {
  std::ofstream file(path, std::ios::binary);
  for (const PackedArray& array : arrays) file << array.bytes();
  return file.flush() ? absl::OkStatus()
                      : Invalid(path, ": cannot write: ", std::strerror(errno));
}

absl::StatusOr<std::vector<PackedArray>> MapArrayFile(
    const std::string& path, absl::Span<const ArrayShape> shapes) {
  int64_t size = 0;
  for (const ArrayShape& shape : shapes)
    size += shape.size() * BytesOf(*shape.type);
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return SystemFault("read " + path);
  const absl::Cleanup close_file = [file] { close(file); };
  if (lseek(file, 0, SEEK_END) != size)
    return absl::InternalError(path + " doesn't have the size of its arrays");
  // No mapping can be empty.
  void* start = mmap(nullptr, ++size, PROT_READ, MAP_PRIVATE, file, 0);
  if (start == MAP_FAILED) return SystemFault("map " + path);
  const std::shared_ptr<void> mapping(start,
                                      [size](void* all) { munmap(all, size); });
  std::vector<PackedArray> arrays;
  const char* next = static_cast<const char*>(start);
  for (const ArrayShape& shape : shapes)
    next +=
        arrays.emplace_back(shape, std::shared_ptr<const char>(mapping, next))
            .bytes()
            .size();
  return arrays;
}

}  // namespace hlofuzz

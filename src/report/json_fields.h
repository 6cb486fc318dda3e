// Lets one list of a struct's fields serve to write it as JSON and to read it.

#ifndef HLOFUZZ_REPORT_JSON_FIELDS_H_
#define HLOFUZZ_REPORT_JSON_FIELDS_H_

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

namespace hlofuzz {

class JsonFields {
 public:
  using Json = nlohmann::ordered_json;
  using Path = std::vector<std::string>;

  // `map(fields, value)` lists the fields. Reading throws a Json::exception.
  template <typename T, typename Map>
  static Json Write(T value, Map map) {
    Json json = Json::object();
    JsonFields fields(&json, nullptr);
    map(fields, value);
    return json;
  }
  template <typename T, typename Map>
  static void Read(const Json& json, T& value, Map map) {
    JsonFields fields(nullptr, &json);
    map(fields, value);
  }

  bool reads() const { return read_ != nullptr; }

  template <typename T>
  void Required(const char* key, T& value) {
    if (reads()) read_->at(key).get_to(value);
    if (!reads()) (*written_)[key] = value;
  }
  // One that earlier releases didn't write keeps its value.
  template <typename T>
  void Optional(const char* key, T& value) {
    if (!reads() || read_->contains(key)) Required(key, value);
  }
  template <typename T>
  void Optional(const char* key, std::optional<T>& value) {
    if (reads() ? read_->contains(key) : value.has_value())
      Required(key, value ? *value : value.emplace());
  }
  // One that follows from the others, and is only written.
  template <typename T>
  void Derived(const char* key, T value) {
    if (!reads()) Required(key, value);
  }

  // One that is stored in another form.
  template <typename T, typename To, typename From>
  void Converted(const char* key, T& value, To to_json, From from_json) {
    if (!reads()) (*written_)[key] = to_json(value);
    if (reads() && read_->contains(key)) value = from_json(read_->at(key));
  }
  template <typename T, typename Map>
  void List(const char* key, std::vector<T>& values, Map map) {
    if (!reads()) {
      Json& list = (*written_)[key] = Json::array();
      for (const T& value : values) list.push_back(Write(value, map));
    } else if (read_->contains(key)) {
      for (const Json& item : read_->at(key))
        Read(item, values.emplace_back(), map);
    }
  }
  // An object of objects of numbers, as a list of its cells.
  struct Cell {
    std::string row, column;
    int64_t count;
  };
  void Table(const char* key, std::vector<Cell>& cells) {
    if (!reads()) {
      Json& table = (*written_)[key] = Json::object();
      for (const auto& [row, column, count] : cells) table[row][column] = count;
    } else if (read_->contains(key)) {
      cells.clear();
      for (const auto& [row, columns] : read_->at(key).items()) {
        for (const auto& [column, count] : columns.items())
          cells.push_back({row, column, count});
      }
    }
  }

 private:
  JsonFields(Json* written, const Json* read)
      : written_(written), read_(read) {}

  Json* written_;
  const Json* read_;
};

}  // namespace hlofuzz

#endif  // HLOFUZZ_REPORT_JSON_FIELDS_H_

#include "base/symbols.h"

#include <cxxabi.h>
#include <elf.h>

#include <fstream>
#include <map>
#include <memory>
#include <vector>

#include "absl/strings/str_replace.h"

namespace hlofuzz {

namespace {

template <typename Entry>
std::vector<Entry> ReadTable(std::ifstream& file, uint64_t offset,
                             uint64_t count) {
  std::vector<Entry> table(count);
  file.seekg(static_cast<std::streamoff>(offset))
      .read(reinterpret_cast<char*>(table.data()),
            static_cast<std::streamsize>(count * sizeof(Entry)));
  return file ? table : std::vector<Entry>();
}

struct SymbolTable {
  explicit SymbolTable(const std::string& path) : file(path, std::ios::binary) {
    for (const Elf64_Ehdr& header : ReadTable<Elf64_Ehdr>(file, 0, 1)) {
      const auto sections =
          ReadTable<Elf64_Shdr>(file, header.e_shoff, header.e_shnum);
      for (const Elf64_Shdr& section : sections) {
        if (section.sh_type != SHT_SYMTAB) continue;
        symbols = ReadTable<Elf64_Sym>(file, section.sh_offset,
                                       section.sh_size / sizeof(Elf64_Sym));
        names_offset = sections.at(section.sh_link).sh_offset;
      }
    }
  }

  std::string NameAt(uint64_t address) {
    std::string name;
    for (const Elf64_Sym& symbol : symbols) {
      if (address - symbol.st_value >= symbol.st_size) continue;
      std::getline(file.seekg(static_cast<std::streamoff>(names_offset +
                                                          symbol.st_name)),
                   name, '\0');
      break;
    }
    return name;
  }

  std::ifstream file;
  std::vector<Elf64_Sym> symbols;
  uint64_t names_offset = 0;
};

// Without its return type, template arguments and parameters.
std::string PlainName(const std::string& symbol) {
  const std::unique_ptr<char, decltype(&free)> demangled(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), free);
  std::string name;
  int depth = 0;
  for (const char c : absl::StrReplaceAll(demangled ? demangled.get() : symbol,
                                          {{"(anonymous namespace)::", ""}})) {
    if (depth == 0 && c == '(') break;
    depth -= c == '>' && depth > 0;
    if (depth == 0) name += c;
    if (depth == 0 && c == ' ') name.clear();
    depth += c == '<';
  }
  return name;
}

}  // namespace

const std::string& FunctionInFile(const std::string& path, uint64_t address) {
  static auto& tables = *new std::map<std::string, SymbolTable>;
  static auto& names =
      *new std::map<std::pair<std::string, uint64_t>, std::string>;
  const auto [entry, is_new] = names.try_emplace({path, address});
  if (is_new) {
    entry->second =
        PlainName(tables.try_emplace(path, path).first->second.NameAt(address));
  }
  return entry->second;
}

}  // namespace hlofuzz

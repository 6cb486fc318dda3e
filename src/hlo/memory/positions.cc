#include "hlo/memory/positions.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "hlo/array.h"
#include "hlo/text/scanner.h"

namespace hlofuzz {

namespace {

std::vector<ShapeNode> TreeOf(absl::string_view shape) {
  std::vector<ShapeNode> nodes;
  std::vector<int> open;
  ShapeIndex index;
  Scanner scanner(shape);
  do {
    const int next = static_cast<int>(nodes.size());
    if (!open.empty() && (scanner.Eat(')') || scanner.AtEnd())) {
      nodes[open.back()].count = next - open.back();
      open.pop_back();
      index.pop_back();
      continue;
    }
    if (!open.empty()) {
      if (scanner.Eat(',')) ++index.back();
      nodes[open.back()].elements.push_back(next - open.back());
    }
    ShapeNode& node = nodes.emplace_back(ShapeNode{index});
    if (scanner.Eat('(')) {
      node.is_table = true;
      open.push_back(next);
      index.push_back(0);
    } else if (const absl::string_view leaf = scanner.Value(); leaf.empty()) {
      scanner = Scanner("");
    } else if (const auto arrays = ArgumentShapes(leaf);
               arrays && !arrays->empty()) {
      node.size = arrays->front().size();
      node.bytes = (node.size * arrays->front().type->bits + 7) / 8;
    }
  } while (!open.empty());
  return nodes;
}

}  // namespace

Positions::Positions(const Module& module) : module_(&module) {
  for (InstructionId id = 0; id < module.instructions.size(); ++id) {
    firsts_.push_back(size());
    const auto [tree, is_new] = trees_.try_emplace(module[id].shape);
    if (is_new) tree->second = TreeOf(module[id].shape);
    for (const ShapeNode& node : tree->second) {
      owners_.push_back(id);
      nodes_.push_back(&node);
    }
  }
}

Position Positions::Element(Position tuple, int64_t number) const {
  if (tuple == kNoPosition || number < 0 ||
      number >= std::ssize(node(tuple).elements))
    return kNoPosition;
  return tuple + node(tuple).elements[number];
}

Position Positions::Find(InstructionId id, const ShapeIndex& index) const {
  Position position = Of(id);
  for (int number : index) position = Element(position, number);
  return position;
}

std::string Positions::NameOf(Position position) const {
  const std::string& name = (*module_)[owner(position)].name;
  const ShapeNode& at = node(position);
  return at.index.empty() && !at.is_table
             ? name
             : absl::StrCat(name, "{", absl::StrJoin(at.index, ","), "}");
}

}  // namespace hlofuzz

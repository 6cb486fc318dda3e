#include "report/html/drawing.h"

#include <map>
#include <set>

#include "absl/strings/str_format.h"
#include "base/files.h"
#include "base/folders.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "hlo/editor.h"
#include "hlo/input.h"
#include "report/html/blame.h"
#include "report/markup.h"

namespace hlofuzz {
namespace {

// More would be unreadable, and slow to lay out.
constexpr size_t kMostDrawn = 80;
constexpr absl::Duration kTimeOfDot = absl::Seconds(20);
constexpr char kMarkColor[] = "#c62828";

class Drawing {
 public:
  Drawing(const Case& test_case, const std::set<std::string>& blamed)
      : before_(test_case.module) {
    Editor editor(before_);
    for (const Step& step : test_case.steps) {
      if (step.IsEdit()) editor.Apply(step).status().IgnoreError();
    }
    after_ = std::move(editor).Release();
    AddEdges(before_, kBefore);
    AddEdges(after_, kAfter);
    for (InstructionId id = 0; id < after_.instructions.size(); ++id) {
      if (TimesOf(id) == 0) continue;
      all_.push_back(id);
      if (TimesOf(id) != kBoth || blamed.contains(Of(id).name))
        marked_.insert(id);
    }
    ChooseShown();
  }

  std::string Dot() const {
    std::string out =
        "digraph finding {\n"
        "graph [bgcolor=transparent fontname=Helvetica fontsize=11 labeljust=l "
        "nodesep=0.25 ranksep=0.35 color=\"#b0b7c0\" style=rounded];\n"
        "node [shape=box style=\"rounded,filled\" fillcolor=white "
        "color=\"#57606a\" fontname=Helvetica fontsize=12];\n"
        "edge [color=\"#57606a\" fontname=Helvetica fontsize=10 "
        "arrowsize=0.7];\n";
    std::map<ComputationId, std::string> clusters;
    for (InstructionId id : shown_) clusters[Of(id).parent] += Node(id);
    for (const auto& [id, nodes] : clusters) {
      const Module& module = after_.HasComputation(id) ? after_ : before_;
      absl::StrAppendFormat(
          &out, "subgraph cluster%d {\nlabel=%s;\n%s}\n", id,
          AsDotLabel((id == module.entry ? "ENTRY " : "") +
                     OneLine(module.computations[id].name, 60)),
          nodes);
    }
    const std::set<InstructionId> below = Closure(/*forward=*/true);
    const std::set<InstructionId> above = Closure(/*forward=*/false);
    for (const auto& [edge, times] : edges_) {
      if (shown_.contains(edge.from) && shown_.contains(edge.to))
        out += Arrow(edge, times,
                     times != kBoth || (below.contains(edge.from) &&
                                        above.contains(edge.to)));
    }
    if (shown_.size() < all_.size())
      absl::StrAppend(
          &out, "label=",
          AsDotLabel(Counted(all_.size() - shown_.size(), "more instruction") +
                     " not shown"),
          ";\n");
    return out + "}\n";
  }

 private:
  // When something is there, as bits.
  enum Times { kBefore = 1, kAfter = 2, kBoth = 3 };
  enum class Kind { kOperand, kControl, kCall };
  struct Edge {
    InstructionId from;
    InstructionId to;
    Kind kind;

    auto operator<=>(const Edge&) const = default;
  };

  static const char* ChangeOf(int times) {
    return times == kBefore ? "removed" : times == kAfter ? "added" : "";
  }

  int TimesOf(InstructionId id) const {
    return (before_.HasInstruction(id) ? kBefore : 0) |
           (after_.HasInstruction(id) ? kAfter : 0);
  }
  const Instruction& Of(InstructionId id) const {
    return after_.HasInstruction(id) ? after_[id] : before_[id];
  }

  void AddEdges(const Module& module, Times time) {
    for (InstructionId id = 0; id < module.instructions.size(); ++id) {
      if (!module.HasInstruction(id)) continue;
      for (InstructionId input : module[id].operands)
        edges_[{input, id, Kind::kOperand}] |= time;
      for (InstructionId input : module[id].control_predecessors)
        edges_[{input, id, Kind::kControl}] |= time;
      for (const Callee& callee : module[id].callees)
        edges_[{module.computations[callee.id].root, id, Kind::kCall}] |= time;
    }
  }

  // The marked ones first, and then their neighbours.
  void ChooseShown() {
    const auto show = [&](InstructionId id) {
      if (shown_.size() < kMostDrawn) shown_.insert(id);
    };
    std::ranges::for_each(marked_, show);
    for (const auto& [edge, times] : edges_) {
      if (marked_.contains(edge.from)) show(edge.to);
      if (marked_.contains(edge.to)) show(edge.from);
    }
    std::ranges::for_each(all_, show);
  }

  // What the marked instructions reach, or are reached from.
  std::set<InstructionId> Closure(bool forward) const {
    std::map<InstructionId, std::vector<InstructionId>> next;
    for (const auto& [edge, times] : edges_)
      next[forward ? edge.from : edge.to].push_back(forward ? edge.to
                                                            : edge.from);
    std::set<InstructionId> reached = marked_;
    for (std::vector stack(marked_.begin(), marked_.end()); !stack.empty();) {
      const InstructionId id = stack.back();
      stack.pop_back();
      for (InstructionId other : next[id]) {
        if (reached.insert(other).second) stack.push_back(other);
      }
    }
    return reached;
  }

  std::string Node(InstructionId id) const {
    const Instruction& instruction = Of(id);
    const bool is_root = after_.computations[instruction.parent].root == id;
    std::string label =
        absl::StrCat(is_root ? "ROOT " : "", OneLine(instruction.name, 40),
                     " = ", OneLine(instruction.opcode, 40));
    if (!instruction.literal.empty())
      absl::StrAppend(&label, "(", OneLine(instruction.literal, 20), ")");
    absl::StrAppend(&label, "\n", OneLine(instruction.shape, 32));
    if (TimesOf(id) != kBoth)
      absl::StrAppend(&label, instruction.shape.empty() ? "" : ", ",
                      ChangeOf(TimesOf(id)));
    return absl::StrFormat(
        "i%d [label=%s%s];\n", id, AsDotLabel(label),
        marked_.contains(id)
            ? absl::StrFormat(
                  R"( class=marked color="%s" fillcolor="#ffebee" penwidth=2)",
                  kMarkColor)
            : "");
  }

  static std::string Arrow(const Edge& edge, int times, bool is_marked) {
    static constexpr const char* kStyles[] = {"solid", "dashed", "dotted"};
    std::string out =
        absl::StrFormat("i%d -> i%d [style=%s", edge.from, edge.to,
                        kStyles[static_cast<int>(edge.kind)]);
    if (times != kBoth)
      absl::StrAppend(&out, " label=\" ", ChangeOf(times), "\"");
    if (is_marked)
      absl::StrAppendFormat(
          &out, R"( class=marked color="%s" fontcolor="%s" penwidth=2)",
          kMarkColor, kMarkColor);
    return out + "];\n";
  }

  const Module& before_;
  Module after_;
  std::map<Edge, int> edges_;
  std::vector<InstructionId> all_;
  std::set<InstructionId> marked_;
  std::set<InstructionId> shown_;
};

}  // namespace

absl::StatusOr<std::string> DrawFinding(const Finding& finding,
                                        const KnownDefect* defect) {
  Case test_case = finding.reproducer.test_case;
  if (test_case.document) {
    absl::StatusOr<std::vector<Module>> modules =
        ReadModules(test_case.document->bytes, "the case");
    if (!modules.ok())
      return Invalid("it is no valid module (", modules.status().message(),
                     ")");
    test_case = {std::move(modules->front())};
    defect = nullptr;
  }
  if (test_case.empty()) return Invalid("its reproducer is missing");
  return Drawing(test_case,
                 BlamedNames(test_case, finding.reproducer.failure, defect))
      .Dot();
}

absl::StatusOr<std::string> RenderDot(const std::string& dot) {
  constexpr int kNoSuchCommand = 127;
  HLOFUZZ_ASSIGN_OR_RETURN(const ScratchFolder scratch,
                           ScratchFolder::Create());
  const std::string input = scratch.path() / "graph.dot";
  const std::string log = scratch.path() / "log";
  HLOFUZZ_RETURN_IF_ERROR(WriteFileAtomically(input, dot));
  Subprocess graphviz;
  HLOFUZZ_RETURN_IF_ERROR(graphviz.Start({"dot", "-Tsvg", "-O", input}, log));
  HLOFUZZ_ASSIGN_OR_RETURN(const bool succeeded,
                           graphviz.WaitUntil(absl::Now() + kTimeOfDot));
  if (graphviz.exit_status() == kNoSuchCommand)
    return absl::UnavailableError("Graphviz's 'dot' is not installed");
  const std::string svg = ReadFile(input + ".svg").value_or("");
  const size_t start = svg.find("<svg");
  if (!succeeded || start == std::string::npos)
    return Invalid("dot failed: ", EndOf(ReadFile(log).value_or("")));
  return svg.substr(start);
}

}  // namespace hlofuzz

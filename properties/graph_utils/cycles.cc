// A cycle detector refuses exactly the edges and contractions that would close
// a cycle, and answers every question as a search of its edges would.

#include <algorithm>
#include <bitset>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "generators/graph_utils/cases.h"
#include "properties/documents.h"
#include "properties/property.h"
#include "subject/graph_utils.h"

namespace hlofuzz {

namespace {

constexpr Rule kWrongRefusal = {
    "wrong-refusal",
    "exactly the edges and contractions that would close a cycle are refused"};
constexpr Rule kWrongEdges = {
    "wrong-edges", "the graph has the nodes and edges that it was given"};
constexpr Rule kWrongPath = {"wrong-path",
                             "paths and orders agree with the edges"};

constexpr int kMostNodes = 32;
using NodeSet = std::bitset<kMostNodes>;

// Nodes go by their numbers in the script.
class CycleSession {
 public:
  explicit CycleSession(const Subject& subject)
      : graph_(subject.Need<GraphUtilities>().NewCycleDetector()) {}

  Verdict Apply(const scripts::Cycles::Edit& edit) {
    using Edit = scripts::Cycles::Edit;
    const int a = edit.from() % kMostNodes, b = edit.to() % kMostNodes;
    HLOFUZZ_RETURN_IF_FAILED(Make(a));
    HLOFUZZ_RETURN_IF_FAILED(Make(b));
    if (edit.kind() == Edit::CONTRACT_EDGE)
      return edges_[a][b] ? Contract(a, b) : kPassed;
    if (edit.kind() == Edit::REMOVE_EDGE ||
        edit.kind() == Edit::REMOVE_ANY_EDGE) {
      if (edges_[a][b] || edit.kind() == Edit::REMOVE_ANY_EDGE)
        graph_->RemoveEdge(handles_[a], handles_[b]);
      edges_[a][b] = false;
    } else if (edit.kind() == Edit::REMOVE_NODE) {
      graph_->RemoveNode(handles_[a]);
      Forget(a);
    } else {
      edges_[a][b] = !ReachedFrom(b)[a];
      return Expect(kWrongRefusal, "InsertEdge", a, b, edges_[a][b],
                    graph_->InsertEdge(handles_[a], handles_[b]));
    }
    return kPassed;
  }

  Verdict CheckAll() {
    const std::vector<int> order = NumbersOf(graph_->PostOrder());
    HLOFUZZ_RETURN_IF_FAILED(ExpectSet("all nodes", alive_, order));
    NodeSet earlier;
    for (int a : order) {
      if ((edges_[a] & ~earlier).any())
        return Failure(kWrongPath,
                       absl::StrCat(a, " comes after its successors"),
                       absl::StrJoin(order, " "));
      earlier[a] = true;
      NodeSet sources;
      const NodeSet reached = ReachedFrom(a);
      for (int b : order) {
        sources[b] = edges_[b][a];
        HLOFUZZ_RETURN_IF_FAILED(CheckPair(a, b, reached[b]));
      }
      HLOFUZZ_RETURN_IF_FAILED(
          ExpectSet(absl::StrCat("the successors of ", a), edges_[a],
                    NumbersOf(graph_->Successors(handles_[a]))));
      HLOFUZZ_RETURN_IF_FAILED(
          ExpectSet(absl::StrCat("the predecessors of ", a), sources,
                    NumbersOf(graph_->Predecessors(handles_[a]))));
      if (graph_->ExchangeTag(handles_[a], a + 1) != a + 1)
        return Failure(kWrongEdges, absl::StrCat(a, " keeps its data"),
                       "it has other data");
    }
    return kPassed;
  }

 private:
  static Verdict Expect(const Rule& rule, const char* call, int a, int b,
                        bool expected, bool actual) {
    if (expected == actual) return kPassed;
    return Failure(rule,
                   absl::StrFormat("%s(%d, %d) is %v", call, a, b, expected),
                   absl::StrFormat("it is %v", actual));
  }

  static Verdict ExpectSet(const std::string& what, const NodeSet& expected,
                           std::vector<int> actual) {
    std::vector<int> numbers;
    for (int a = 0; a < kMostNodes; ++a) {
      if (expected[a]) numbers.push_back(a);
    }
    std::ranges::sort(actual);
    if (actual == numbers) return kPassed;
    return Failure(
        kWrongEdges,
        absl::StrCat(what, " are {", absl::StrJoin(numbers, ", "), "}"),
        absl::StrCat("{", absl::StrJoin(actual, ", "), "}"));
  }

  // -1 for a node that isn't there.
  std::vector<int> NumbersOf(
      const std::vector<CycleDetector::Node>& handles) const {
    std::vector<int> numbers(handles.size(), -1);
    for (size_t i = 0; i < handles.size(); ++i) {
      for (int a = 0; a < kMostNodes; ++a) {
        if (alive_[a] && handles_[a] == handles[i]) numbers[i] = a;
      }
    }
    return numbers;
  }

  NodeSet ReachedFrom(int start) const {
    NodeSet reached, before;
    for (reached[start] = true; reached != before;) {
      before = reached;
      for (int a = 0; a < kMostNodes; ++a) {
        if (reached[a]) reached |= edges_[a];
      }
    }
    return reached;
  }

  Verdict Make(int a) {
    if (alive_[a]) return kPassed;
    const CycleDetector::Node handle = graph_->NewNode();
    if (NumbersOf({handle})[0] >= 0 || graph_->ExchangeTag(handle, a + 1) != 0)
      return Failure(kWrongEdges,
                     absl::StrCat(a, " is a new node with no data"),
                     "it is in use, or has data");
    handles_[a] = handle;
    alive_[a] = true;
    return kPassed;
  }

  void Forget(int a) {
    alive_[a] = false;
    edges_[a].reset();
    for (NodeSet& row : edges_) row[a] = false;
  }

  Verdict Contract(int a, int b) {
    edges_[a][b] = false;
    const bool can = !ReachedFrom(a)[b];
    edges_[a][b] = !can;
    HLOFUZZ_RETURN_IF_FAILED(
        Expect(kWrongRefusal, "CanContractEdge", a, b, can,
               graph_->CanContractEdge(handles_[a], handles_[b])));
    const auto kept = graph_->ContractEdge(handles_[a], handles_[b]);
    HLOFUZZ_RETURN_IF_FAILED(
        Expect(kWrongRefusal, "ContractEdge", a, b, can, kept.has_value()));
    if (!can) return kPassed;
    if (*kept != handles_[a] && *kept != handles_[b])
      return Failure(kWrongEdges, "a contraction gives one of its two nodes",
                     "it gives another");
    // Whichever stays goes by the first one's number.
    handles_[a] = *kept;
    graph_->ExchangeTag(*kept, a + 1);
    edges_[a] |= edges_[b];
    for (NodeSet& row : edges_) row[a] = row[a] || row[b];
    Forget(b);
    return kPassed;
  }

  Verdict CheckPair(int a, int b, bool is_reached) {
    const CycleDetector::Node from = handles_[a], to = handles_[b];
    HLOFUZZ_RETURN_IF_FAILED(Expect(kWrongEdges, "HasEdge", a, b, edges_[a][b],
                                    graph_->HasEdge(from, to)));
    for (const bool is_quick : {false, true}) {
      HLOFUZZ_RETURN_IF_FAILED(
          Expect(kWrongPath, is_quick ? "IsReachableNonConst" : "IsReachable",
                 a, b, is_reached, graph_->IsReachable(from, to, is_quick)));
    }
    if (!is_reached) return kPassed;
    const std::vector<int> path = NumbersOf(graph_->FindPath(from, to));
    const auto lacks_edge = [&](int x, int y) {
      return y < 0 || !edges_[x][y];
    };
    if (!path.empty() && path.front() == a && path.back() == b &&
        std::ranges::adjacent_find(path, lacks_edge) == path.end())
      return kPassed;
    return Failure(kWrongPath, absl::StrCat("a path from ", a, " to ", b),
                   absl::StrCat("{", absl::StrJoin(path, ", "), "}"));
  }

  const std::unique_ptr<CycleDetector> graph_;
  NodeSet alive_;
  std::array<NodeSet, kMostNodes> edges_ = {};
  std::array<CycleDetector::Node, kMostNodes> handles_ = {};
};

Outcome CheckGraphCycles(const Subject& subject, const Case& test_case) {
  constexpr int kEditsBetweenChecks = 32;
  HLOFUZZ_ASSIGN_OR_RETURN(const auto script,
                           MessageOf<scripts::Cycles>(test_case));
  CycleSession session(subject);
  for (int i = 0; i < script.edits_size(); ++i) {
    HLOFUZZ_RETURN_IF_FAILED(session.Apply(script.edits(i)));
    if ((i + 1) % kEditsBetweenChecks == 0)
      HLOFUZZ_RETURN_IF_FAILED(session.CheckAll());
  }
  return session.CheckAll();
}

}  // namespace

extern const Property kGraphCycles = {
    .name = "graph-cycles",
    .summary = "GraphCycles agrees with a search, through any edits",
    .check = CheckGraphCycles,
    .applies_to = Offers<GraphUtilities>,
    .generate =
        [](Sampler& sampler) { return CaseOf(GenerateCycleScript(sampler)); },
    .schema = SchemaOf<scripts::Cycles>};

}  // namespace hlofuzz

// A list of "cluster:core" entries gives that map, and any other list is
// InvalidArgument.

#include "absl/strings/str_join.h"
#include "generators/tokens/node_graphs.h"
#include "properties/documents.h"
#include "properties/property.h"
#include "reference/tokens.h"
#include "subject/tokens.h"

namespace hlofuzz {
namespace {

constexpr Rule kWrongCores = {
    "wrong-core-list",
    "each entry gives one new cluster a 32-bit core, or it is InvalidArgument"};
constexpr char kRefusal[] = "INVALID_ARGUMENT";

std::string ListOfCores(const std::map<std::string, int>& cores) {
  return absl::StrCat("{", absl::StrJoin(cores, ", ", absl::PairFormatter(":")),
                      "}");
}

Outcome CheckTokenCoreList(const Subject& subject, const Case& test_case) {
  HLOFUZZ_ASSIGN_OR_RETURN(const auto list,
                           MessageOf<nodes::CoreList>(test_case));
  const std::vector<std::string> entries(list.entries().begin(),
                                         list.entries().end());
  const auto [cores, is_doubtful] = reference::ReadCoreList(entries);
  const auto answer = subject.Need<Tokens>().ParseCoreList(entries);
  const std::string expected = cores ? ListOfCores(*cores) : kRefusal;
  const std::string actual =
      answer.ok() ? ListOfCores(*answer)
                  : absl::StatusCodeToString(answer.status().code());
  return actual == expected || (is_doubtful && actual == kRefusal)
             ? kPassed
             : Failure(kWrongCores, expected, actual);
}

}  // namespace

extern const Property kTokenCoreList = {
    .name = "token-core-list",
    .summary = "a list of host compute cores is read exactly or refused",
    .check = CheckTokenCoreList,
    .applies_to = Offers<Tokens>,
    .generate =
        [](Sampler& sampler) { return CaseOf(GenerateCoreList(sampler)); },
    .schema = SchemaOf<nodes::CoreList>};

}  // namespace hlofuzz

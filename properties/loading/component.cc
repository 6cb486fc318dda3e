#include "properties/component.h"

#include "properties/loading/triggers.h"

namespace hlofuzz {

extern const Property kTextRoundTrip, kTextDamage, kTextParse, kProtoRoundTrip,
    kProtoLoad;

namespace components {

Component loading() {
  return {.name = "loading",
          .properties = {kTextRoundTrip, kTextDamage, kTextParse,
                         kProtoRoundTrip, kProtoLoad},
          .triggers = {{"negative-zero", WithoutNegativeZeros},
                       {"escape-in-frontend-attribute",
                        WithoutEscapesInFrontendAttributes},
                       {"huge-number", WithoutHugeNumbers},
                       {.name = "opcode",
                        .remove_named = WithoutOpcodes,
                        .suggest = SuggestOpcodes},
                       {.name = "attribute",
                        .remove_named = WithoutAttributes,
                        .suggest = SuggestAttributes},
                       {.name = "word", .remove_named = WithoutWords},
                       {.name = "line-with", .remove_named = WithoutLines}},
          .xla_files = {"xla/hlo/parser/*"}};
}

}  // namespace components

}  // namespace hlofuzz

#include "properties/component.h"

namespace hlofuzz {

extern const Property kGraphCycles, kGraphCalls;

namespace components {

Component graph_utils() {
  return {.name = "graph_utils",
          .properties = {kGraphCycles, kGraphCalls},
          .xla_files = {"xla/service/call_graph.*",
                        "xla/service/graphcycles/graphcycles.*"}};
}

}  // namespace components
}  // namespace hlofuzz

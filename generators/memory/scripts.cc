#include "generators/memory/scripts.h"

namespace hlofuzz {

scripts::Heap GenerateHeapScript(Sampler& sampler) {
  scripts::Heap script;
  script.set_algorithm(static_cast<scripts::Heap::Algorithm>(
      sampler.Draw(scripts::Heap::Algorithm_ARRAYSIZE)));
  script.set_log_alignment(sampler.Draw(5));
  script.set_limit(sampler.Between(1, 100));
  const int count = sampler.DrawCount(sampler.Chance(10) ? 90 : 24),
            largest = sampler.Between(1, 40),
            span = sampler.Between(1, 2 * count),
            sharing = static_cast<int>(sampler.Draw(40));
  for (int i = 0; i < count; ++i) {
    scripts::Heap::Buffer& buffer = *script.add_buffers();
    buffer.set_size(sampler.Between(0, largest));
    buffer.set_start(sampler.Draw(span));
    buffer.set_duration(sampler.DrawCount(span) - 1);
    if (sampler.Chance(sharing))
      buffer.set_shares_with(sampler.Between(1, count));
  }
  return script;
}

scripts::Chunks GenerateChunkScript(Sampler& sampler) {
  scripts::Chunks script;
  script.set_log_alignment(sampler.Draw(3));
  script.set_tries_few_orders(sampler.Chance(40));
  const int count = sampler.DrawCount(30), span = sampler.Between(1, 24),
            freeing = static_cast<int>(sampler.Draw(70));
  for (int i = 0; i < count; ++i) {
    scripts::Chunks::Request& request = *script.add_requests();
    const int usual = sampler.Between(1, 6);
    for (int slices = sampler.DrawCount(4); slices > 0; --slices)
      request.add_sizes(sampler.Chance(60) ? usual : sampler.Between(1, 6));
    request.set_start(sampler.Draw(span));
    request.set_delay(sampler.Draw(4));
    request.set_duration(sampler.DrawCount(span) - 1);
    if (sampler.Chance(30)) request.set_preferred_offset(sampler.Draw(24));
    if (sampler.Chance(freeing)) request.set_frees(sampler.Between(1, count));
  }
  return script;
}

}  // namespace hlofuzz

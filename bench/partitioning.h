// Sharded programs in process: drawn, partitioned, interpreted and compared.

#ifndef HLOFUZZ_BENCH_PARTITIONING_H_
#define HLOFUZZ_BENCH_PARTITIONING_H_

#include "bench/evaluation.h"

namespace hlofuzz::bench {

std::vector<EvaluationWorkload> PartitioningWorkloads(
    const std::vector<const Subject*>& subjects);

}  // namespace hlofuzz::bench

#endif  // HLOFUZZ_BENCH_PARTITIONING_H_

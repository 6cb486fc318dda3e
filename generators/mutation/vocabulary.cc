#include "generators/mutation/vocabulary.h"

#include "absl/strings/str_split.h"

namespace hlofuzz {
namespace {

constexpr char kOpcodes[] = R"(
abs add add-dependency after-all all-gather all-gather-done all-gather-start
all-reduce all-reduce-done all-reduce-start all-to-all and async-done
async-start async-update atan2 batch-norm-grad batch-norm-inference
batch-norm-training bitcast bitcast-convert broadcast call call-done call-start
call-update cbrt ceil cholesky clamp collective-broadcast collective-permute
collective-permute-done collective-permute-start compare complex concatenate
conditional constant convert convolution copy copy-done copy-start cosine
count-leading-zeros custom-call custom-call-done custom-call-start divide domain
dot dynamic-reshape dynamic-slice dynamic-update-slice equal-to erf exponential
exponential-minus-one fft floor fusion gather get-dimension-size
get-tuple-element greater-than imag infeed iota is-finite less-than log
log-plus-one logistic map maximum minimum multiply negate not opt-barrier or
outfeed pad parameter partition-id popcnt power ragged-all-to-all ragged-dot real
recv recv-done reduce reduce-precision reduce-scatter reduce-window remainder
replica-id reshape reverse rng rng-bit-generator rng-get-and-update-state
round-nearest-afz round-nearest-even rsqrt scatter select select-and-scatter send
send-done set-dimension-size shift-left shift-right-arithmetic
shift-right-logical sign sine slice sort sqrt stochastic-convert subtract tan
tanh topk transpose triangular-solve tuple while xor)";

constexpr char kShapes[] = R"(
f32[] s32[] pred[] u32[] token[] opaque[] () f32[0] f32[1] f32[2] s32[2] s32[1]
f32[2,2] f32[4,4] f32[2,3]{0,1} f32[1,2,2,1] c64[2] c128[] f16[2] bf16[2] s4[3]
u8[2] u64[2] f64[2] f8e4m3fn[2] s32[<=4] f32[?,2] (f32[]) (f32[],s32[])
((f32[]),f32[]) (f32[],token[]) (f32[],u32[],token[]) ((f32[2]),f32[2],s32[])
((s32[],s32[]),(s32[],s32[])) (()) f32[8,8]{1,0:T(2,2)} s4[2]{0:E(4)S(1)}
f32[2,2]{1,0:D(D,C)} f32[4]{0:#(s32)*(s32)} f32[4]{0:L(2)M(8)}
f32[4]{0:SC(0:2)} f32[2]{0:D(C+~)P(s32[2]{0})})";

// One to a line.
constexpr char kAttributes[] = R"(
algorithm=dot_f32_f32_f32
algorithm=rng_philox
alias_passthrough_params=true
allow_spmd_sharding_propagation_to_output={true,false}
allow_spmd_sharding_propagation_to_parameters={true}
api_version=API_VERSION_TYPED_FFI
async_execution_thread="side"
backend_config={"a":[1]}
batch_group_count=2
body=f
branch_computations={f, f}
buffer_donor={ (0, {}) }
called_computations={f}
calls=f
calls={ ROOT inner = f32[] parameter(0) }
channel_id=1
collapsed_slice_dims={0}
condition=f
constrain_layout=true
control-predecessors={p}
cross_program_prefetch_index=0
custom_call_has_side_effect=true
custom_call_target="t"
delta=1
dim_labels=b01f_01io->b01f
dimensions={0}
dimensions={1,0}
direction=GE
distribution=rng_normal
domain={kind="sharding", entry={replicated}, exit={maximal device=0}}
dynamic_slice_sizes={1}
entry_computation_layout={(f32[2]{0})->f32[2]{0}}
epsilon=0.001
execution_thread="side"
exponent_bits=5
false_computation=f
feature_group_count=2
feature_index=0
fft_length={2}
fft_type=RFFT
frontend_attributes={composite.name="a.b",composite.version="1",j={"a":1}}
index=0
index_vector_dim=1
indices_are_sorted=true
infeed_config="c"
inferred_dimension=0
input_batching_dims={0}
input_output_alias={ {}: (0, {}, may-alias) }
inserted_window_dims={0}
iota_dimension=0
is_composite=true
is_host_transfer=true
is_scheduled=true
is_stable=true
k=1
kind=kInput
largest=true
lhs_batch_dims={0}
lhs_contracting_dims={0}
lhs_ragged_dims={0}
literal=(s32[] 1, f32[1] {2})
lower=true
mantissa_bits=2
metadata={op_type="a" op_name="b" source_file="c" source_line=1 profile_type={1}}
metadata={deduplicated_name="d" scheduling_name="s"}
num_partitions=2
offset_dims={0}
operand_batching_dims={0}
operand_layout_constraints={f32[2]{0}}
operand_precision={default,highest}
origin={({"a" {0}}, {"b"})}
origin={{"a"}}
outfeed_config="c"
outfeed_shape=f32[]
output_to_operand_aliasing={{}: (0, {})}
padding=0_1_1x-1_0
padding_type=PADDING_SAME
parameter_replication={false,true}
replica_count=2
replica_groups=[2,2]<=[2,2]T(1,0)
replica_groups={{0,1},{2,3}}
result_accuracy={mode=highest}
result_accuracy={tolerance={atol=1,rtol=0.5,ulps=1}}
rhs_batch_dims={0}
rhs_contracting_dims={0}
rhs_group_dims={0}
scatter=f
scatter_dims_to_operand_dims={0}
scatter_indices_batching_dims={0}
schedule=SCHEDULE_EARLIEST
select=f
sharding={devices=[2,1,2]0,1,2,3 last_tile_dim_replicate}
sharding={devices=[2,2]<=[2,2]T(1,0) last_tile_dims={manual}}
sharding={devices=[2]0,1 metadata={op_name="a"}}
sharding={maximal device=0}
sharding={unknown shard_like 1}
sharding={{replicated}, {manual}}
slice={[0:1:1]}
slice_sizes={1}
slice_sizes={{1},{1}}
source_target_pairs={{0,1}}
sparsity=L.1@2:4
start_index_map={0}
start_indices_batching_dims={0}
statistics={visualizing_index=0,a=1}
to_apply=f
transpose_a=TRANSPOSE
true_computation=f
type=SIGNED
unique_indices=true
update_window_dims={0}
use_global_device_ids=true
window={size=2x1 stride=1x1 pad=0_0x1_1 lhs_dilate=1x2 rhs_dilate=2x1})";

constexpr char kOthers[] = R"(
pred s1 s2 s4 s8 s16 s32 s64 u1 u2 u4 u8 u16 u32 u64 f16 bf16 f32 f64 c64 c128
f4e2m1fn f8e3m4 f8e4m3 f8e4m3fn f8e4m3fnuz f8e4m3b11fnuz f8e5m2 f8e5m2fnuz
f8e8m0fnu token opaque tuple HloModule ENTRY ROOT true false inf -inf nan -nan
nan(0x1) 0.5 1e39 maximal replicated manual unknown shard_as shard_like device
devices last_tile_dim_replicate last_tile_dims EQ NE GE GT LE LT FLOAT TOTALORDER
SIGNED UNSIGNED kLoop kInput kOutput kCustom main side must-alias composite.name
composite.version composite.attributes { } ( ) [ ] , : = <= -> ... ? * # % + ~ "
/* */ // ----- 1x1 0_0 b0f_0io->b0f {...} {} T D S E L M P SC)";

Words Split(absl::string_view list, absl::string_view separators) {
  return absl::StrSplit(list, absl::ByAnyChar(separators), absl::SkipEmpty());
}

}  // namespace

const Words& OpcodeWords() {
  static const Words kWords = Split(kOpcodes, " \n");
  return kWords;
}

const Words& ShapeWords() {
  static const Words kWords = Split(kShapes, " \n");
  return kWords;
}

const Words& AttributeWords() {
  static const Words kWords = Split(kAttributes, "\n");
  return kWords;
}

const Words& OtherWords() {
  static const Words kWords = Split(kOthers, " \n");
  return kWords;
}

int64_t DrawNumber(int64_t present, Tape& tape) {
  static constexpr int64_t kExtremes[] = {
      -1,        -2,        63,        64,        255,       65536,
      INT32_MAX, INT32_MIN, 1LL << 32, 1LL << 62, INT64_MAX, INT64_MIN};
  if (tape.Chance(12)) return tape.Pick(kExtremes);
  if (tape.Chance(65)) return tape.Draw(5);
  return static_cast<uint64_t>(present) + tape.Between(-2, 2);
}

}  // namespace hlofuzz

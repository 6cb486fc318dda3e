// Each family of the interpreter's operations, against results that were worked
// out from the semantics.

#include "reference/values_testing.h"

namespace hlofuzz::values {
namespace {

TEST(Interpreter, MovesElements) {
  ExpectResults({
      {"a = s32[2] {1, 2}; r = s32[2,2] broadcast(a), dimensions={0}",
       "1 1 2 2"},
      {"a = s32[2,3] iota(), iota_dimension=1; r = s32[3,2] transpose(a), "
       "dimensions={1,0}",
       "0 0 1 1 2 2"},
      {"a = s32[6] iota(), iota_dimension=0; b = s32[2] slice(a), "
       "slice={[1:6:3]}; r = s32[2] reverse(b), dimensions={0}",
       "4 1"},
      {"a = s32[3] {1, 2, 3}; z = s32[] 9; r = s32[5] pad(a, z), "
       "padding=-1_1_1",
       "9 2 9 3 9"},
      {"a = s32[1] {1}; b = s32[0] {}; c = s32[2] {2, 3}; r = s32[3] "
       "concatenate(a, b, c), dimensions={0}",
       "1 2 3"},
      {"a = s32[3] {1, 2, 3}; i = u64[] 18446744073709551615; r = s32[2] "
       "dynamic-slice(a, i), dynamic_slice_sizes={2}",
       "2 3"},
      {"a = s32[3] {1, 2, 3}; b = s32[1] {9}; i = s8[] -4; r = s32[3] "
       "dynamic-update-slice(a, b, i)",
       "9 2 3"},
      {"a = s32[] 3; r = s32[] while(a), condition=small, body=twice", "192"},
      {"a = s32[] 3; r = s32[] while(a), condition=small, body=twice, "
       R"(backend_config={"known_trip_count":{"n":"6"}})",
       "192"},
      {"a = s32[] 3; r = s32[] while(a), condition=small, body=twice, "
       R"(backend_config={"known_trip_count":{"n":"5"}})",
       "?", Cause::kPromise},
      {"a = s32[] 3; i = s32[] -1; r = s32[] conditional(i, a, a), "
       "branch_computations={same, twice}",
       "6"},
      {"a = s32[] 3; b = (s32[], s32[], u32[]) copy-start(a); r = s32[] "
       "copy-done(b)",
       "3"},
  });
}

TEST(Interpreter, GathersAndScatters) {
  const auto scatter = [](const char* indices, const char* rest) {
    return absl::StrCat(
        "a = s32[3] {10, 20, 30}; u = s32[2] {1, 2}; i = s32[2] ", indices,
        "; r = s32[3] scatter(a, i, u), update_window_dims={}, "
        "inserted_window_dims={0}, "
        "scatter_dims_to_operand_dims={0}, index_vector_dim=1, to_apply=",
        rest);
  };
  ExpectResults({
      {scatter("{1, 1}", "sum").c_str(), "10 23 30"},
      {scatter("{3, -1}", "sum").c_str(), "10 20 30"},
      {scatter("{2, 0}", "second").c_str(), "2 20 1"},
      {scatter("{1, 1}", "second").c_str(), "10 ? 30", Cause::kOrder},
      {scatter("{1, 1}", "minus").c_str(), "10 17 30"},
      {scatter("{1, 1}", "sum, unique_indices=true").c_str(), "10 ? 30",
       Cause::kPromise},
      {scatter("{2, 0}", "sum, indices_are_sorted=true").c_str(), "? ? ?",
       Cause::kPromise},
      {"a = s32[2,3] {{1, 2, 3}, {4, 5, 6}}; i = s32[2,1] {{7}, {0}}; r = "
       "s32[2] gather(a, i), offset_dims={}, "
       "collapsed_slice_dims={1}, start_index_map={1}, "
       "operand_batching_dims={0}, start_indices_batching_dims={0}, "
       "index_vector_dim=1, slice_sizes={1,1}",
       "3 4"},
      {"a = s32[2,2] {{0, 0}, {0, 0}}; i = s32[2,1] {{1}, {0}}; u = s32[2] {5, "
       "6}; r = s32[2,2] scatter(a, i, u), "
       "update_window_dims={}, inserted_window_dims={1}, "
       "scatter_dims_to_operand_dims={1}, input_batching_dims={0}, "
       "scatter_indices_batching_dims={0}, index_vector_dim=1, to_apply=sum",
       "0 5 6 0"},
  });
}

TEST(Interpreter, ReducesInAnyOrder) {
  const auto reduce = [](const char* initial, const char* callee) {
    return absl::StrCat(
        "a = s32[3] {4, 9, 2}; z = s32[] ", initial,
        "; r = s32[] reduce(a, z), dimensions={0}, to_apply=", callee);
  };
  ExpectResults({
      {reduce("0", "sum").c_str(), "15"},
      {reduce("1", "sum").c_str(), "?", Cause::kInitialValue},
      {reduce("0", "max").c_str(), "9"},
      {reduce("10", "max").c_str(), "?", Cause::kInitialValue},
      {"a = bf16[2] {256, 1}; z = f32[] 0; r = bf16[] reduce(a, z), "
       "dimensions={0}, to_apply=fsum",
       "?", Cause::kUninterpreted},
      {reduce("0", "minus").c_str(), "?", Cause::kOrder},
      {"a = s32[4] {4, 9, 2, 9}; i = s32[4] iota(), iota_dimension=0; m = "
       "s32[] -2147483648; z = s32[] 0; "
       "r = (s32[], s32[]) reduce(a, i, m, z), dimensions={0}, to_apply=argmax",
       "9 | 1"},
      {"a = s32[3] {1, 2, 4}; z = s32[] 0; r = s32[3] reduce-window(a, z), "
       "window={size=2 stride=2 pad=1_1 lhs_dilate=2}, to_apply=sum",
       "1 2 4"},
      {"a = s32[4] {1, 5, 5, 2}; s = s32[3] {1, 10, 100}; z = s32[] 0; r = "
       "s32[4] select-and-scatter(a, s, z), window={size=2}, select=ge, "
       "scatter=sum",
       "0 11 100 0"},
      {"a = s32[2] {5, 7}; b = s32[2] {1, 2}; r = s32[2] map(a, b), "
       "dimensions={0}, to_apply=minus",
       "4 5"},
  });
}

TEST(Interpreter, Sorts) {
  const auto sort = [](const char* rest) {
    return absl::StrCat(
        "a = s32[3] {2, 1, 2}; i = s32[3] iota(), iota_dimension=0; r = "
        "(s32[3], s32[3]) sort(a, i), dimensions={0}, to_apply=by_key",
        rest);
  };
  ExpectResults({
      {sort(", is_stable=true").c_str(), "1 2 2 | 1 0 2"},
      {sort("").c_str(), "1 2 2 | 1 ? ?", Cause::kTies},
      {"a = f32[3] {2, nan, 1}; r = f32[3] sort(a), dimensions={0}, "
       "to_apply=flt",
       "? ? ?", Cause::kNoOrder},
      {"a = f32[4] {1, 7, 3, 7}; r = (f32[3], s32[3]) topk(a), k=3, "
       "largest=true",
       "7 7 3 | 1 3 2"},
      {"a = f32[4] {3, 7, 1, 3}; r = (f32[2], s32[2]) custom-call(a), "
       "custom_call_target=\"TopK\", called_computations={flt}",
       "1 3 | 2 0"},
  });
}

TEST(Interpreter, NormalizesBatches) {
  ExpectResults({
      {"x = f32[2,1] {{1}, {5}}; s = f32[1] {3}; o = f32[1] {10}; r = "
       "(f32[2,1], f32[1], f32[1]) batch-norm-training(x, s, o), epsilon=0, "
       "feature_index=1",
       "7 13 | 3 | 4"},
      {"x = f32[1] {5}; s = f32[1] {3}; m = f32[1] {1}; r = f32[1] "
       "batch-norm-inference(x, s, m, m, s), epsilon=1, feature_index=0",
       "7"},
      {"x = f32[2,1] {{1}, {5}}; s = f32[1] {2}; m = f32[1] {1}; v = f32[1] "
       "{4}; g = f32[2,1] {{4}, {2}}; "
       "r = (f32[2,1], f32[1], f32[1]) batch-norm-grad(x, s, m, v, g), "
       "epsilon=0, feature_index=1",
       "1 -5 | 4 | 6"},
  });
}

TEST(Interpreter, Contracts) {
  ExpectResults({
      {"a = f32[2,2] {{1, 2}, {3, 4}}; r = f32[2,2] dot(a, a), "
       "lhs_contracting_dims={1}, rhs_contracting_dims={0}",
       "7 10 15 22"},
      {"a = s8[2,1] {{100}, {3}}; r = s32[2] dot(a, a), lhs_batch_dims={0}, "
       "rhs_batch_dims={0}, lhs_contracting_dims={1}, rhs_contracting_dims={1}",
       "10000 9"},
      {"a = f32[1] {257}; r = f32[] dot(a, a), lhs_contracting_dims={0}, "
       "rhs_contracting_dims={0}, algorithm=dot_bf16_bf16_f32",
       "65536"},
      {"a = s32[1,1,3] {{{1, 2, 3}}}; k = s32[1,1,2] {{{1, 10}}}; r = "
       "s32[1,1,2] convolution(a, k), dim_labels=bf0_oi0->bf0, window={size=2 "
       "pad=0_1 rhs_dilate=2}",
       "31 2"},
      {"a = s32[1,1,2] {{{1, 2}}}; k = s32[1,1,2] {{{1, 10}}}; r = s32[1,1,2] "
       "convolution(a, k), dim_labels=bf0_oi0->bf0, window={size=2 "
       "lhs_dilate=2 rhs_reversal=1}",
       "10 2"},
      {"a = s32[1,2] {{2, 3}}; k = s32[2,1] {{10}, {100}}; r = s32[1,2] "
       "convolution(a, k), dim_labels=bf_oi->bf, feature_group_count=2",
       "20 300"},
      {"a = s32[2,1] {{2}, {3}}; k = s32[2,1] {{10}, {100}}; r = s32[1,2] "
       "convolution(a, k), dim_labels=bf_oi->bf, batch_group_count=2",
       "20 300"},
      {"a = s8[1,1] {{100}}; r = s8[1,1] convolution(a, a), "
       "dim_labels=bf_oi->bf",
       "16"},
  });
}

TEST(Interpreter, TransformsAndSolves) {
  ExpectResults({
      {"a = f32[2] {3, 1}; b = c64[2] fft(a), fft_type=RFFT, fft_length={2}; r "
       "= f32[2] real(b)",
       "4 2"},
      {"a = c64[3] {(10, 0), (-2, 2), (-2, 0)}; r = f32[4] fft(a), "
       "fft_type=IRFFT, fft_length={4}",
       "1 2 3 4"},
      {"a = f32[2,2] {{4, 2}, {2, 10}}; r = f32[2,2] cholesky(a), lower=true",
       "2 ? 1 3", Cause::kOtherTriangle},
      {"a = f32[1,1] {{-4}}; r = f32[1,1] cholesky(a), lower=true", "?",
       Cause::kNotDefinite},
      {"a = f32[2,2] {{2, 99}, {1, 4}}; b = f32[2,1] {{2}, {9}}; r = f32[2,1] "
       "triangular-solve(a, b), left_side=true, lower=true, "
       "transpose_a=NO_TRANSPOSE",
       "1 2"},
      {"a = f32[2,2] {{2, 99}, {1, 4}}; b = f32[1,2] {{4, 8}}; r = f32[1,2] "
       "triangular-solve(a, b), lower=true, transpose_a=NO_TRANSPOSE",
       "1 2"},
  });
}

// These are the known answers that Random123 gives for a key and counter of 0.
TEST(Interpreter, GivesRandomBitsOfAStatedAlgorithm) {
  ExpectResults({
      {"a = u64[2] {0, 0}; r = (u64[2], u32[2]) rng-bit-generator(a), "
       "algorithm=rng_three_fry",
       "0 1 | 1797259609 2579123966"},
      {"a = u64[3] {0, 0, 0}; r = (u64[3], u32[4]) rng-bit-generator(a), "
       "algorithm=rng_philox",
       "0 1 0 | 1713891541 3781805453 3159862348 2600524760"},
      {"a = u64[2] {0, 0}; r = (u64[2], u32[]) rng-bit-generator(a), "
       "algorithm=rng_default",
       "? ? | ?", Cause::kRandom},
  });
}

TEST(Interpreter, FollowsDynamicSizes) {
  const auto after = [](const char* lines) {
    return absl::StrCat(
        "a = s32[4] {1, 2, 3, 4}; n = s32[] 3; z = s32[] 0; d = s32[<=4] "
        "set-dimension-size(a, n), dimensions={0}; ",
        lines);
  };
  ExpectResults({
      {after("r = s32[<=4] add(d, a)").c_str(), "2 4 6"},
      {after("r = s32[] reduce(d, z), dimensions={0}, to_apply=sum").c_str(),
       "6"},
      {after("r = s32[] dot(d, a), lhs_contracting_dims={0}, "
             "rhs_contracting_dims={0}")
           .c_str(),
       "14"},
      {after("r = s32[<=4] reverse(d), dimensions={0}").c_str(), "3 2 1"},
      {after("c = s32[<=8] concatenate(d, a), dimensions={0}; r = s32[] "
             "get-dimension-size(c), dimensions={0}")
           .c_str(),
       "7"},
      {after("r = s32[1,<=4] reshape(d)").c_str(), "1 2 3"},
      {after(
           "m = s32[] 4; r = s32[<=4] set-dimension-size(d, m), dimensions={0}")
           .c_str(),
       "1 2 3 ?", Cause::kPadding},
  });
}

}  // namespace
}  // namespace hlofuzz::values

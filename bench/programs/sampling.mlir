module @jit_nucleus attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<8x4096xf32>) -> (tensor<8xi32> {jax.result_info = "result[0]"}, tensor<8x40xf32> {jax.result_info = "result[1]"}) {
    %0 = call @sort(%arg0) : (tensor<8x4096xf32>) -> tensor<8x4096xf32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<8x4096xf32>, tensor<f32>) -> tensor<8xf32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<8xf32>
    %3 = stablehlo.maximum %2, %1 : tensor<8xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0] : (tensor<8xf32>) -> tensor<8x1xf32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<8x1xf32>) -> tensor<8x4096xf32>
    %6 = stablehlo.subtract %0, %5 : tensor<8x4096xf32>
    %7 = stablehlo.exponential %6 : tensor<8x4096xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %8 = stablehlo.reduce(%7 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<8x4096xf32>, tensor<f32>) -> tensor<8xf32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [0] : (tensor<8xf32>) -> tensor<8x1xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<8x1xf32>) -> tensor<8x4096xf32>
    %11 = stablehlo.divide %7, %10 : tensor<8x4096xf32>
    %12 = call @cumsum(%11) : (tensor<8x4096xf32>) -> tensor<8x4096xf32>
    %cst_2 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %13 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<8x4096xf32>
    %14 = stablehlo.compare  LT, %12, %13,  FLOAT : (tensor<8x4096xf32>, tensor<8x4096xf32>) -> tensor<8x4096xi1>
    %15 = stablehlo.convert %14 : (tensor<8x4096xi1>) -> tensor<8x4096xi32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %16 = stablehlo.reduce(%15 init: %c) applies stablehlo.add across dimensions = [1] : (tensor<8x4096xi32>, tensor<i32>) -> tensor<8xi32>
    %values, %indices = chlo.top_k(%arg0, k = 40) : tensor<8x4096xf32> -> (tensor<8x40xf32>, tensor<8x40xi32>)
    return %16, %values : tensor<8xi32>, tensor<8x40xf32>
  }
  func.func private @sort(%arg0: tensor<8x4096xf32>) -> tensor<8x4096xf32> {
    %0 = "stablehlo.sort"(%arg0) <{dimension = 1 : i64, is_stable = true}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %2 = stablehlo.compare  EQ, %arg1, %cst,  FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %3 = stablehlo.select %2, %cst_0, %arg1 : tensor<i1>, tensor<f32>
      %4 = stablehlo.compare  NE, %arg1, %arg1,  FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %cst_1 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
      %5 = stablehlo.select %4, %cst_1, %3 : tensor<i1>, tensor<f32>
      %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %6 = stablehlo.compare  EQ, %arg2, %cst_2,  FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %7 = stablehlo.select %6, %cst_3, %arg2 : tensor<i1>, tensor<f32>
      %8 = stablehlo.compare  NE, %arg2, %arg2,  FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %cst_4 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
      %9 = stablehlo.select %8, %cst_4, %7 : tensor<i1>, tensor<f32>
      %10 = stablehlo.compare  LT, %5, %9,  TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %10 : tensor<i1>
    }) : (tensor<8x4096xf32>) -> tensor<8x4096xf32>
    %1 = stablehlo.reverse %0, dims = [1] : tensor<8x4096xf32>
    return %1 : tensor<8x4096xf32>
  }
  func.func private @cumsum(%arg0: tensor<8x4096xf32>) -> tensor<8x4096xf32> {
    %0 = call @cumsum_1(%arg0) : (tensor<8x4096xf32>) -> tensor<8x4096xf32>
    return %0 : tensor<8x4096xf32>
  }
  func.func private @cumsum_1(%arg0: tensor<8x4096xf32>) -> tensor<8x4096xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1, 1>, padding = dense<[[0, 0], [4095, 0]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 1, 4096>, window_strides = array<i64: 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %2 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<8x4096xf32>, tensor<f32>) -> tensor<8x4096xf32>
    return %1 : tensor<8x4096xf32>
  }
}

module @jit_last_state attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<128x128xf32>, %arg1: tensor<128x64xf32>, %arg2: tensor<100x16x64xf32>) -> (tensor<16x64xf32> {jax.result_info = "result"}) {
    %0 = stablehlo.slice %arg2 [0:1, 0:16, 0:64] : (tensor<100x16x64xf32>) -> tensor<1x16x64xf32>
    %1 = stablehlo.reshape %0 : (tensor<1x16x64xf32>) -> tensor<16x64xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %2:5 = stablehlo.while(%iterArg = %arg2, %iterArg_0 = %arg0, %iterArg_1 = %arg1, %iterArg_2 = %c, %iterArg_3 = %1) : tensor<100x16x64xf32>, tensor<128x128xf32>, tensor<128x64xf32>, tensor<i32>, tensor<16x64xf32>
    cond {
      %c_4 = stablehlo.constant dense<100> : tensor<i32>
      %3 = stablehlo.compare  LT, %iterArg_2, %c_4,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %3 : tensor<i1>
    } do {
      %c_4 = stablehlo.constant dense<0> : tensor<i32>
      %c_5 = stablehlo.constant dense<0> : tensor<i32>
      %3 = stablehlo.dynamic_slice %iterArg, %iterArg_2, %c_4, %c_5, sizes = [1, 16, 64] : (tensor<100x16x64xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<1x16x64xf32>
      %4 = stablehlo.reshape %3 : (tensor<1x16x64xf32>) -> tensor<16x64xf32>
      %5 = func.call @closed_call(%iterArg_0, %iterArg_1, %iterArg_3, %4) : (tensor<128x128xf32>, tensor<128x64xf32>, tensor<16x64xf32>, tensor<16x64xf32>) -> tensor<16x64xf32>
      %c_6 = stablehlo.constant dense<1> : tensor<i32>
      %6 = stablehlo.add %iterArg_2, %c_6 : tensor<i32>
      stablehlo.return %iterArg, %iterArg_0, %iterArg_1, %6, %5 : tensor<100x16x64xf32>, tensor<128x128xf32>, tensor<128x64xf32>, tensor<i32>, tensor<16x64xf32>
    }
    return %2#4 : tensor<16x64xf32>
  }
  func.func private @closed_call(%arg0: tensor<128x128xf32>, %arg1: tensor<128x64xf32>, %arg2: tensor<16x64xf32>, %arg3: tensor<16x64xf32>) -> tensor<16x64xf32> {
    %0 = stablehlo.concatenate %arg2, %arg3, dim = 1 : (tensor<16x64xf32>, tensor<16x64xf32>) -> tensor<16x128xf32>
    %1 = stablehlo.dot_general %0, %arg0, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<16x128xf32>, tensor<128x128xf32>) -> tensor<16x128xf32>
    %2 = stablehlo.negate %1 : tensor<16x128xf32>
    %3 = stablehlo.exponential %2 : tensor<16x128xf32>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<16x128xf32>
    %5 = stablehlo.add %4, %3 : tensor<16x128xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %6 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<16x128xf32>
    %7 = stablehlo.divide %6, %5 : tensor<16x128xf32>
    %8 = stablehlo.slice %7 [0:16, 0:64] : (tensor<16x128xf32>) -> tensor<16x64xf32>
    %9 = stablehlo.slice %7 [0:16, 64:128] : (tensor<16x128xf32>) -> tensor<16x64xf32>
    %10 = stablehlo.multiply %8, %arg2 : tensor<16x64xf32>
    %11 = stablehlo.concatenate %10, %arg3, dim = 1 : (tensor<16x64xf32>, tensor<16x64xf32>) -> tensor<16x128xf32>
    %12 = stablehlo.dot_general %11, %arg1, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<16x128xf32>, tensor<128x64xf32>) -> tensor<16x64xf32>
    %13 = stablehlo.tanh %12 : tensor<16x64xf32>
    %cst_1 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %14 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<16x64xf32>
    %15 = stablehlo.subtract %14, %9 : tensor<16x64xf32>
    %16 = stablehlo.multiply %15, %arg2 : tensor<16x64xf32>
    %17 = stablehlo.multiply %9, %13 : tensor<16x64xf32>
    %18 = stablehlo.add %16, %17 : tensor<16x64xf32>
    return %18 : tensor<16x64xf32>
  }
}

module @jit__lambda attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<256x256xf32>) -> (tensor<256x256xf32> {jax.result_info = "result"}) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0) : tensor<i32>, tensor<256x256xf32>
    cond {
      %c_1 = stablehlo.constant dense<20> : tensor<i32>
      %1 = stablehlo.compare  LT, %iterArg, %c_1,  SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %1 : tensor<i1>
    } do {
      %1 = func.call @closed_call(%iterArg_0) : (tensor<256x256xf32>) -> tensor<256x256xf32>
      %c_1 = stablehlo.constant dense<1> : tensor<i32>
      %2 = stablehlo.add %iterArg, %c_1 : tensor<i32>
      stablehlo.return %2, %1 : tensor<i32>, tensor<256x256xf32>
    }
    return %0#1 : tensor<256x256xf32>
  }
  func.func private @closed_call(%arg0: tensor<256x256xf32>) -> tensor<256x256xf32> {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = call @_pad(%arg0, %c) : (tensor<256x256xf32>, tensor<i32>) -> tensor<258x258xf32>
    %cst = stablehlo.constant dense<6.000000e-01> : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<256x256xf32>
    %2 = stablehlo.multiply %1, %arg0 : tensor<256x256xf32>
    %3 = stablehlo.slice %0 [2:258, 1:257] : (tensor<258x258xf32>) -> tensor<256x256xf32>
    %4 = stablehlo.slice %0 [0:256, 1:257] : (tensor<258x258xf32>) -> tensor<256x256xf32>
    %5 = stablehlo.add %3, %4 : tensor<256x256xf32>
    %6 = stablehlo.slice %0 [1:257, 2:258] : (tensor<258x258xf32>) -> tensor<256x256xf32>
    %7 = stablehlo.add %5, %6 : tensor<256x256xf32>
    %8 = stablehlo.slice %0 [1:257, 0:256] : (tensor<258x258xf32>) -> tensor<256x256xf32>
    %9 = stablehlo.add %7, %8 : tensor<256x256xf32>
    %cst_0 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %10 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<256x256xf32>
    %11 = stablehlo.multiply %10, %9 : tensor<256x256xf32>
    %12 = stablehlo.add %2, %11 : tensor<256x256xf32>
    return %12 : tensor<256x256xf32>
  }
  func.func private @_pad(%arg0: tensor<256x256xf32>, %arg1: tensor<i32>) -> tensor<258x258xf32> {
    %0 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<f32>
    %1 = stablehlo.pad %arg0, %0, low = [1, 1], high = [1, 1], interior = [0, 0] : (tensor<256x256xf32>, tensor<f32>) -> tensor<258x258xf32>
    return %1 : tensor<258x258xf32>
  }
}

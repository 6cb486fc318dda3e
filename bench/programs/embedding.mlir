module @jit_step attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<10000x64xf32> {tf.aliasing_output = 1 : i32}, %arg1: tensor<256x16xi32>, %arg2: tensor<256x64xf32>) -> (tensor<f32> {jax.result_info = "result[0]"}, tensor<10000x64xf32> {jax.result_info = "result[1]"}) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<256x16xi32>
    %1 = stablehlo.compare  LT, %arg1, %0,  SIGNED : (tensor<256x16xi32>, tensor<256x16xi32>) -> tensor<256x16xi1>
    %c_0 = stablehlo.constant dense<10000> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<256x16xi32>
    %3 = stablehlo.add %arg1, %2 : tensor<256x16xi32>
    %4 = stablehlo.select %1, %3, %arg1 : tensor<256x16xi1>, tensor<256x16xi32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<256x16xi32>) -> tensor<256x16x1xi32>
    %6 = "stablehlo.gather"(%arg0, %5) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 64>}> : (tensor<10000x64xf32>, tensor<256x16x1xi32>) -> tensor<256x16x64xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.reduce(%6 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<256x16x64xf32>, tensor<f32>) -> tensor<256x64xf32>
    %8 = stablehlo.subtract %7, %arg2 : tensor<256x64xf32>
    %9 = stablehlo.multiply %8, %8 : tensor<256x64xf32>
    %cst_1 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %10 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<256x64xf32>
    %11 = stablehlo.multiply %10, %8 : tensor<256x64xf32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %12 = stablehlo.reduce(%9 init: %cst_2) applies stablehlo.add across dimensions = [0, 1] : (tensor<256x64xf32>, tensor<f32>) -> tensor<f32>
    %cst_3 = stablehlo.constant dense<1.638400e+04> : tensor<f32>
    %13 = stablehlo.divide %12, %cst_3 : tensor<f32>
    %cst_4 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %cst_5 = stablehlo.constant dense<1.638400e+04> : tensor<f32>
    %14 = stablehlo.divide %cst_4, %cst_5 : tensor<f32>
    %15 = stablehlo.broadcast_in_dim %14, dims = [] : (tensor<f32>) -> tensor<256x64xf32>
    %16 = stablehlo.multiply %15, %11 : tensor<256x64xf32>
    %17 = stablehlo.broadcast_in_dim %16, dims = [0, 2] : (tensor<256x64xf32>) -> tensor<256x16x64xf32>
    %cst_6 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %18 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<10000x64xf32>
    %19 = "stablehlo.scatter"(%18, %5, %17) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [2], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 2>, unique_indices = false}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %23 = stablehlo.add %arg3, %arg4 : tensor<f32>
      stablehlo.return %23 : tensor<f32>
    }) : (tensor<10000x64xf32>, tensor<256x16x1xi32>, tensor<256x16x64xf32>) -> tensor<10000x64xf32>
    %cst_7 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %20 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<10000x64xf32>
    %21 = stablehlo.multiply %20, %19 : tensor<10000x64xf32>
    %22 = stablehlo.subtract %arg0, %21 : tensor<10000x64xf32>
    return %13, %22 : tensor<f32>, tensor<10000x64xf32>
  }
}

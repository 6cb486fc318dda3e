module @jit_step attributes {mhlo.num_partitions = 4 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["data"=2, "model"=2]>
  func.func public @main(%arg0: tensor<256x512xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"model"}]>}, %arg1: tensor<512xf32>, %arg2: tensor<512x16xf32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {"model"}]>}, %arg3: tensor<16xf32>, %arg4: tensor<128x256xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"data"}, {}]>}, %arg5: tensor<128xi32>) -> (tensor<f32> {jax.result_info = "result[0]"}, tensor<256x512xf32> {jax.result_info = "result[1][0][0]"}, tensor<512xf32> {jax.result_info = "result[1][0][1]"}, tensor<512x16xf32> {jax.result_info = "result[1][1][0]"}, tensor<16xf32> {jax.result_info = "result[1][1][1]"}) {
    %0 = stablehlo.dot_general %arg4, %arg0, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<128x256xf32>, tensor<256x512xf32>) -> tensor<128x512xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<512xf32>) -> tensor<1x512xf32>
    %2 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<1x512xf32>) -> tensor<128x512xf32>
    %3 = stablehlo.add %0, %2 : tensor<128x512xf32>
    %4 = stablehlo.multiply %3, %3 : tensor<128x512xf32>
    %5 = stablehlo.multiply %4, %3 : tensor<128x512xf32>
    %6 = stablehlo.multiply %3, %3 : tensor<128x512xf32>
    %cst = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %7 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %8 = stablehlo.multiply %7, %6 : tensor<128x512xf32>
    %cst_0 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %9 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %10 = stablehlo.multiply %9, %5 : tensor<128x512xf32>
    %11 = stablehlo.add %3, %10 : tensor<128x512xf32>
    %cst_1 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %12 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %13 = stablehlo.multiply %12, %11 : tensor<128x512xf32>
    %14 = stablehlo.tanh %13 : tensor<128x512xf32>
    %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %15 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<f32>
    %16 = stablehlo.broadcast_in_dim %15, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %17 = stablehlo.subtract %16, %14 : tensor<128x512xf32>
    %cst_3 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %18 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %19 = stablehlo.add %18, %14 : tensor<128x512xf32>
    %cst_4 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %20 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %21 = stablehlo.multiply %20, %19 : tensor<128x512xf32>
    %22 = stablehlo.multiply %3, %21 : tensor<128x512xf32>
    %cst_5 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %23 = stablehlo.reduce(%22 init: %cst_5) applies stablehlo.add across dimensions = [1] : (tensor<128x512xf32>, tensor<f32>) -> tensor<128xf32>
    %24 = stablehlo.broadcast_in_dim %23, dims = [0] : (tensor<128xf32>) -> tensor<128x1xf32>
    %cst_6 = stablehlo.constant dense<5.120000e+02> : tensor<f32>
    %25 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %26 = stablehlo.divide %24, %25 : tensor<128x1xf32>
    %27 = stablehlo.broadcast_in_dim %26, dims = [0, 1] : (tensor<128x1xf32>) -> tensor<128x512xf32>
    %28 = stablehlo.subtract %22, %27 : tensor<128x512xf32>
    %29 = stablehlo.multiply %28, %28 : tensor<128x512xf32>
    %cst_7 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %30 = stablehlo.reduce(%29 init: %cst_7) applies stablehlo.add across dimensions = [1] : (tensor<128x512xf32>, tensor<f32>) -> tensor<128xf32>
    %31 = stablehlo.broadcast_in_dim %30, dims = [0] : (tensor<128xf32>) -> tensor<128x1xf32>
    %cst_8 = stablehlo.constant dense<5.120000e+02> : tensor<f32>
    %32 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %33 = stablehlo.divide %31, %32 : tensor<128x1xf32>
    %cst_9 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %34 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %35 = stablehlo.add %33, %34 : tensor<128x1xf32>
    %36 = stablehlo.rsqrt %35 : tensor<128x1xf32>
    %37 = stablehlo.divide %36, %35 : tensor<128x1xf32>
    %cst_10 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %38 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %39 = stablehlo.multiply %38, %37 : tensor<128x1xf32>
    %40 = stablehlo.broadcast_in_dim %36, dims = [0, 1] : (tensor<128x1xf32>) -> tensor<128x512xf32>
    %41 = stablehlo.multiply %28, %40 : tensor<128x512xf32>
    %42 = stablehlo.dot_general %41, %arg2, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<128x512xf32>, tensor<512x16xf32>) -> tensor<128x16xf32>
    %43 = stablehlo.broadcast_in_dim %arg3, dims = [1] : (tensor<16xf32>) -> tensor<1x16xf32>
    %44 = stablehlo.broadcast_in_dim %43, dims = [0, 1] : (tensor<1x16xf32>) -> tensor<128x16xf32>
    %45 = stablehlo.add %42, %44 : tensor<128x16xf32>
    %46:3 = call @log_softmax(%45) : (tensor<128x16xf32>) -> (tensor<128x16xf32>, tensor<128x16xf32>, tensor<128x1xf32>)
    %47 = stablehlo.broadcast_in_dim %arg5, dims = [0] : (tensor<128xi32>) -> tensor<128x1xi32>
    %48:2 = call @take_along_axis(%46#0, %47) : (tensor<128x16xf32>, tensor<128x1xi32>) -> (tensor<128x1xf32>, tensor<128x1x1xi32>)
    %cst_11 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %49 = stablehlo.reduce(%48#0 init: %cst_11) applies stablehlo.add across dimensions = [0, 1] : (tensor<128x1xf32>, tensor<f32>) -> tensor<f32>
    %cst_12 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %50 = stablehlo.divide %49, %cst_12 : tensor<f32>
    %51 = stablehlo.negate %50 : tensor<f32>
    %cst_13 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %52 = stablehlo.broadcast_in_dim %cst_13, dims = [] : (tensor<f32>) -> tensor<f32>
    %53 = stablehlo.negate %52 : tensor<f32>
    %cst_14 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %54 = stablehlo.divide %53, %cst_14 : tensor<f32>
    %55 = stablehlo.broadcast_in_dim %54, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %56 = call @take_along_axis_26(%48#1, %55) : (tensor<128x1x1xi32>, tensor<128x1xf32>) -> tensor<128x16xf32>
    %57 = call @log_softmax_29(%46#1, %46#2, %56) : (tensor<128x16xf32>, tensor<128x1xf32>, tensor<128x16xf32>) -> tensor<128x16xf32>
    %cst_15 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %58 = stablehlo.reduce(%57 init: %cst_15) applies stablehlo.add across dimensions = [0] : (tensor<128x16xf32>, tensor<f32>) -> tensor<16xf32>
    %59 = stablehlo.reshape %58 : (tensor<16xf32>) -> tensor<1x16xf32>
    %cst_16 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %60 = stablehlo.reduce(%59 init: %cst_16) applies stablehlo.add across dimensions = [0] : (tensor<1x16xf32>, tensor<f32>) -> tensor<16xf32>
    %61 = stablehlo.dot_general %57, %41, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<128x16xf32>, tensor<128x512xf32>) -> tensor<16x512xf32>
    %62 = stablehlo.transpose %61, dims = [1, 0] : (tensor<16x512xf32>) -> tensor<512x16xf32>
    %63 = stablehlo.dot_general %57, %arg2, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<128x16xf32>, tensor<512x16xf32>) -> tensor<128x512xf32>
    %64 = stablehlo.multiply %28, %63 : tensor<128x512xf32>
    %cst_17 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %65 = stablehlo.reduce(%64 init: %cst_17) applies stablehlo.add across dimensions = [1] : (tensor<128x512xf32>, tensor<f32>) -> tensor<128xf32>
    %66 = stablehlo.reshape %65 : (tensor<128xf32>) -> tensor<128x1xf32>
    %67 = stablehlo.broadcast_in_dim %36, dims = [0, 1] : (tensor<128x1xf32>) -> tensor<128x512xf32>
    %68 = stablehlo.multiply %63, %67 : tensor<128x512xf32>
    %69 = stablehlo.multiply %66, %39 : tensor<128x1xf32>
    %cst_18 = stablehlo.constant dense<5.120000e+02> : tensor<f32>
    %70 = stablehlo.broadcast_in_dim %cst_18, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %71 = stablehlo.divide %69, %70 : tensor<128x1xf32>
    %cst_19 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %72 = stablehlo.reduce(%71 init: %cst_19) applies stablehlo.add across dimensions = [1] : (tensor<128x1xf32>, tensor<f32>) -> tensor<128xf32>
    %73 = stablehlo.broadcast_in_dim %72, dims = [0] : (tensor<128xf32>) -> tensor<128x512xf32>
    %74 = stablehlo.multiply %28, %73 : tensor<128x512xf32>
    %75 = stablehlo.add %68, %74 : tensor<128x512xf32>
    %76 = stablehlo.multiply %73, %28 : tensor<128x512xf32>
    %77 = stablehlo.add %75, %76 : tensor<128x512xf32>
    %78 = stablehlo.negate %77 : tensor<128x512xf32>
    %cst_20 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %79 = stablehlo.reduce(%78 init: %cst_20) applies stablehlo.add across dimensions = [1] : (tensor<128x512xf32>, tensor<f32>) -> tensor<128xf32>
    %80 = stablehlo.reshape %79 : (tensor<128xf32>) -> tensor<128x1xf32>
    %cst_21 = stablehlo.constant dense<5.120000e+02> : tensor<f32>
    %81 = stablehlo.broadcast_in_dim %cst_21, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %82 = stablehlo.divide %80, %81 : tensor<128x1xf32>
    %cst_22 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %83 = stablehlo.reduce(%82 init: %cst_22) applies stablehlo.add across dimensions = [1] : (tensor<128x1xf32>, tensor<f32>) -> tensor<128xf32>
    %84 = stablehlo.broadcast_in_dim %83, dims = [0] : (tensor<128xf32>) -> tensor<128x512xf32>
    %85 = stablehlo.add %77, %84 : tensor<128x512xf32>
    %86 = stablehlo.multiply %3, %85 : tensor<128x512xf32>
    %87 = stablehlo.multiply %85, %21 : tensor<128x512xf32>
    %cst_23 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %88 = stablehlo.broadcast_in_dim %cst_23, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %89 = stablehlo.multiply %88, %86 : tensor<128x512xf32>
    %90 = stablehlo.multiply %89, %17 : tensor<128x512xf32>
    %91 = stablehlo.multiply %90, %14 : tensor<128x512xf32>
    %92 = stablehlo.add %90, %91 : tensor<128x512xf32>
    %cst_24 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %93 = stablehlo.broadcast_in_dim %cst_24, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %94 = stablehlo.multiply %93, %92 : tensor<128x512xf32>
    %95 = stablehlo.add %87, %94 : tensor<128x512xf32>
    %cst_25 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %96 = stablehlo.broadcast_in_dim %cst_25, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %97 = stablehlo.multiply %96, %94 : tensor<128x512xf32>
    %98 = stablehlo.multiply %97, %8 : tensor<128x512xf32>
    %99 = stablehlo.add %95, %98 : tensor<128x512xf32>
    %cst_26 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %100 = stablehlo.reduce(%99 init: %cst_26) applies stablehlo.add across dimensions = [0] : (tensor<128x512xf32>, tensor<f32>) -> tensor<512xf32>
    %101 = stablehlo.reshape %100 : (tensor<512xf32>) -> tensor<1x512xf32>
    %cst_27 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %102 = stablehlo.reduce(%101 init: %cst_27) applies stablehlo.add across dimensions = [0] : (tensor<1x512xf32>, tensor<f32>) -> tensor<512xf32>
    %103 = stablehlo.dot_general %99, %arg4, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<128x512xf32>, tensor<128x256xf32>) -> tensor<512x256xf32>
    %104 = stablehlo.transpose %103, dims = [1, 0] : (tensor<512x256xf32>) -> tensor<256x512xf32>
    %cst_28 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %105 = stablehlo.broadcast_in_dim %cst_28, dims = [] : (tensor<f32>) -> tensor<256x512xf32>
    %106 = stablehlo.multiply %105, %104 : tensor<256x512xf32>
    %107 = stablehlo.subtract %arg0, %106 : tensor<256x512xf32>
    %cst_29 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %108 = stablehlo.broadcast_in_dim %cst_29, dims = [] : (tensor<f32>) -> tensor<512xf32>
    %109 = stablehlo.multiply %108, %102 : tensor<512xf32>
    %110 = stablehlo.subtract %arg1, %109 : tensor<512xf32>
    %cst_30 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %111 = stablehlo.broadcast_in_dim %cst_30, dims = [] : (tensor<f32>) -> tensor<512x16xf32>
    %112 = stablehlo.multiply %111, %62 : tensor<512x16xf32>
    %113 = stablehlo.subtract %arg2, %112 : tensor<512x16xf32>
    %cst_31 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %114 = stablehlo.broadcast_in_dim %cst_31, dims = [] : (tensor<f32>) -> tensor<16xf32>
    %115 = stablehlo.multiply %114, %60 : tensor<16xf32>
    %116 = stablehlo.subtract %arg3, %115 : tensor<16xf32>
    return %51, %107, %110, %113, %116 : tensor<f32>, tensor<256x512xf32>, tensor<512xf32>, tensor<512x16xf32>, tensor<16xf32>
  }
  func.func private @log_softmax(%arg0: tensor<128x16xf32>) -> (tensor<128x16xf32>, tensor<128x16xf32>, tensor<128x1xf32>) {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<128x16xf32>, tensor<f32>) -> tensor<128xf32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<128xf32>
    %2 = stablehlo.maximum %1, %0 : tensor<128xf32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<128xf32>) -> tensor<128x1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<128x1xf32>) -> tensor<128x16xf32>
    %5 = stablehlo.subtract %arg0, %4 : tensor<128x16xf32>
    %6 = stablehlo.exponential %5 : tensor<128x16xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.reduce(%6 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<128x16xf32>, tensor<f32>) -> tensor<128xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0] : (tensor<128xf32>) -> tensor<128x1xf32>
    %9 = stablehlo.log %8 : tensor<128x1xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<128x1xf32>) -> tensor<128x16xf32>
    %11 = stablehlo.subtract %5, %10 : tensor<128x16xf32>
    return %11, %6, %8 : tensor<128x16xf32>, tensor<128x16xf32>, tensor<128x1xf32>
  }
  func.func private @take_along_axis(%arg0: tensor<128x16xf32>, %arg1: tensor<128x1xi32>) -> (tensor<128x1xf32>, tensor<128x1x1xi32>) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<128x1xi32>
    %1 = stablehlo.compare  LT, %arg1, %0,  SIGNED : (tensor<128x1xi32>, tensor<128x1xi32>) -> tensor<128x1xi1>
    %c_0 = stablehlo.constant dense<16> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<128x1xi32>
    %3 = stablehlo.add %arg1, %2 : tensor<128x1xi32>
    %4 = stablehlo.select %1, %3, %arg1 : tensor<128x1xi1>, tensor<128x1xi32>
    %5 = stablehlo.reshape %4 : (tensor<128x1xi32>) -> tensor<128x1x1xi32>
    %c_1 = stablehlo.constant dense<15> : tensor<1xi32>
    %c_2 = stablehlo.constant dense<0> : tensor<i32>
    %6 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<128x1x1xi32>
    %7 = stablehlo.compare  GE, %5, %6,  SIGNED : (tensor<128x1x1xi32>, tensor<128x1x1xi32>) -> tensor<128x1x1xi1>
    %8 = stablehlo.broadcast_in_dim %c_1, dims = [2] : (tensor<1xi32>) -> tensor<1x1x1xi32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [0, 1, 2] : (tensor<1x1x1xi32>) -> tensor<128x1x1xi32>
    %10 = stablehlo.compare  LE, %5, %9,  SIGNED : (tensor<128x1x1xi32>, tensor<128x1x1xi32>) -> tensor<128x1x1xi1>
    %11 = stablehlo.and %7, %10 : tensor<128x1x1xi1>
    %c_3 = stablehlo.constant dense<true> : tensor<i1>
    %12 = stablehlo.reduce(%11 init: %c_3) applies stablehlo.and across dimensions = [2] : (tensor<128x1x1xi1>, tensor<i1>) -> tensor<128x1xi1>
    %13 = "stablehlo.gather"(%arg0, %5) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>}> : (tensor<128x16xf32>, tensor<128x1x1xi32>) -> tensor<128x1xf32>
    %14 = stablehlo.broadcast_in_dim %12, dims = [0, 1] : (tensor<128x1xi1>) -> tensor<128x1xi1>
    %cst = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %15 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %16 = stablehlo.select %14, %13, %15 : tensor<128x1xi1>, tensor<128x1xf32>
    return %16, %5 : tensor<128x1xf32>, tensor<128x1x1xi32>
  }
  func.func private @take_along_axis_26(%arg0: tensor<128x1x1xi32>, %arg1: tensor<128x1xf32>) -> tensor<128x16xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<128x16xf32>
    %1 = "stablehlo.scatter"(%0, %arg0, %arg1) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>, unique_indices = false}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
      %2 = stablehlo.add %arg2, %arg3 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<128x16xf32>, tensor<128x1x1xi32>, tensor<128x1xf32>) -> tensor<128x16xf32>
    return %1 : tensor<128x16xf32>
  }
  func.func private @log_softmax_29(%arg0: tensor<128x16xf32>, %arg1: tensor<128x1xf32>, %arg2: tensor<128x16xf32>) -> tensor<128x16xf32> {
    %0 = stablehlo.negate %arg2 : tensor<128x16xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<128x16xf32>, tensor<f32>) -> tensor<128xf32>
    %2 = stablehlo.reshape %1 : (tensor<128xf32>) -> tensor<128x1xf32>
    %3 = stablehlo.divide %2, %arg1 : tensor<128x1xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %4 = stablehlo.reduce(%3 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<128x1xf32>, tensor<f32>) -> tensor<128xf32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0] : (tensor<128xf32>) -> tensor<128x16xf32>
    %6 = stablehlo.multiply %5, %arg0 : tensor<128x16xf32>
    %7 = stablehlo.add %arg2, %6 : tensor<128x16xf32>
    return %7 : tensor<128x16xf32>
  }
}

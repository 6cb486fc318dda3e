module @jit_step attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<512x128xf32>, %arg1: tensor<128x384xf32>, %arg2: tensor<128x128xf32>, %arg3: tensor<128x512xf32>, %arg4: tensor<512x128xf32>, %arg5: tensor<128x384xf32>, %arg6: tensor<128x128xf32>, %arg7: tensor<128x512xf32>, %arg8: tensor<512x128xf32>, %arg9: tensor<4x65xi32>) -> (tensor<f32> {jax.result_info = "result[0]"}, tensor<512x128xf32> {jax.result_info = "result[1][0]"}, tensor<128x384xf32> {jax.result_info = "result[1][1][0][0]"}, tensor<128x128xf32> {jax.result_info = "result[1][1][0][1]"}, tensor<128x512xf32> {jax.result_info = "result[1][1][0][2]"}, tensor<512x128xf32> {jax.result_info = "result[1][1][0][3]"}, tensor<128x384xf32> {jax.result_info = "result[1][1][1][0]"}, tensor<128x128xf32> {jax.result_info = "result[1][1][1][1]"}, tensor<128x512xf32> {jax.result_info = "result[1][1][1][2]"}, tensor<512x128xf32> {jax.result_info = "result[1][1][1][3]"}) {
    %0 = stablehlo.slice %arg9 [0:4, 0:64] : (tensor<4x65xi32>) -> tensor<4x64xi32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<4x64xi32>
    %2 = stablehlo.compare  LT, %0, %1,  SIGNED : (tensor<4x64xi32>, tensor<4x64xi32>) -> tensor<4x64xi1>
    %c_0 = stablehlo.constant dense<512> : tensor<i32>
    %3 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<4x64xi32>
    %4 = stablehlo.add %0, %3 : tensor<4x64xi32>
    %5 = stablehlo.select %2, %4, %0 : tensor<4x64xi1>, tensor<4x64xi32>
    %6 = stablehlo.broadcast_in_dim %5, dims = [0, 1] : (tensor<4x64xi32>) -> tensor<4x64x1xi32>
    %7 = "stablehlo.gather"(%arg0, %6) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 128>}> : (tensor<512x128xf32>, tensor<4x64x1xi32>) -> tensor<4x64x128xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %8 = stablehlo.reduce(%7 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<4x64x128xf32>, tensor<f32>) -> tensor<4x64xf32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %cst_1 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %10 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %11 = stablehlo.divide %9, %10 : tensor<4x64x1xf32>
    %12 = stablehlo.broadcast_in_dim %11, dims = [0, 1, 2] : (tensor<4x64x1xf32>) -> tensor<4x64x128xf32>
    %13 = stablehlo.subtract %7, %12 : tensor<4x64x128xf32>
    %14 = stablehlo.multiply %13, %13 : tensor<4x64x128xf32>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %15 = stablehlo.reduce(%14 init: %cst_2) applies stablehlo.add across dimensions = [2] : (tensor<4x64x128xf32>, tensor<f32>) -> tensor<4x64xf32>
    %16 = stablehlo.broadcast_in_dim %15, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %cst_3 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %17 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %18 = stablehlo.divide %16, %17 : tensor<4x64x1xf32>
    %cst_4 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %19 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %20 = stablehlo.add %18, %19 : tensor<4x64x1xf32>
    %21 = stablehlo.rsqrt %20 : tensor<4x64x1xf32>
    %22 = stablehlo.divide %21, %20 : tensor<4x64x1xf32>
    %cst_5 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %23 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %24 = stablehlo.multiply %23, %22 : tensor<4x64x1xf32>
    %25 = stablehlo.broadcast_in_dim %21, dims = [0, 1, 2] : (tensor<4x64x1xf32>) -> tensor<4x64x128xf32>
    %26 = stablehlo.multiply %13, %25 : tensor<4x64x128xf32>
    %27 = stablehlo.dot_general %26, %arg1, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x64x128xf32>, tensor<128x384xf32>) -> tensor<4x64x384xf32>
    %28 = stablehlo.reshape %27 : (tensor<4x64x384xf32>) -> tensor<4x64x4x96xf32>
    %29 = stablehlo.slice %28 [0:4, 0:64, 0:4, 0:32] : (tensor<4x64x4x96xf32>) -> tensor<4x64x4x32xf32>
    %30 = stablehlo.slice %28 [0:4, 0:64, 0:4, 32:64] : (tensor<4x64x4x96xf32>) -> tensor<4x64x4x32xf32>
    %31 = stablehlo.slice %28 [0:4, 0:64, 0:4, 64:96] : (tensor<4x64x4x96xf32>) -> tensor<4x64x4x32xf32>
    %32 = stablehlo.reshape %29 : (tensor<4x64x4x32xf32>) -> tensor<4x64x4x1x32xf32>
    %33 = stablehlo.dot_general %32, %30, batching_dims = [0, 2] x [0, 2], contracting_dims = [4] x [3], precision = [DEFAULT, DEFAULT] : (tensor<4x64x4x1x32xf32>, tensor<4x64x4x32xf32>) -> tensor<4x4x64x1x64xf32>
    %cst_6 = stablehlo.constant dense<0.176776692> : tensor<f32>
    %34 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<4x4x64x1x64xf32>
    %35 = stablehlo.multiply %33, %34 : tensor<4x4x64x1x64xf32>
    %c_7 = stablehlo.constant dense<true> : tensor<i1>
    %36 = stablehlo.broadcast_in_dim %c_7, dims = [] : (tensor<i1>) -> tensor<4x4x64x64xi1>
    %c_8 = stablehlo.constant dense<true> : tensor<i1>
    %37 = stablehlo.broadcast_in_dim %c_8, dims = [] : (tensor<i1>) -> tensor<64x64xi1>
    %38 = call @tril(%37) : (tensor<64x64xi1>) -> tensor<64x64xi1>
    %39 = stablehlo.broadcast_in_dim %38, dims = [2, 3] : (tensor<64x64xi1>) -> tensor<1x1x64x64xi1>
    %40 = stablehlo.broadcast_in_dim %39, dims = [0, 1, 2, 3] : (tensor<1x1x64x64xi1>) -> tensor<4x4x64x64xi1>
    %41 = stablehlo.and %36, %40 : tensor<4x4x64x64xi1>
    %cst_9 = stablehlo.constant dense<-2.38197633E+38> : tensor<f32>
    %42:2 = call @_where(%41, %35, %cst_9) : (tensor<4x4x64x64xi1>, tensor<4x4x64x1x64xf32>, tensor<f32>) -> (tensor<1x4x4x64x64xf32>, tensor<1x4x4x64x64xi1>)
    %cst_10 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %43 = stablehlo.reduce(%42#0 init: %cst_10) applies stablehlo.maximum across dimensions = [4] : (tensor<1x4x4x64x64xf32>, tensor<f32>) -> tensor<1x4x4x64xf32>
    %cst_11 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %44 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<1x4x4x64xf32>
    %45 = stablehlo.maximum %44, %43 : tensor<1x4x4x64xf32>
    %46 = stablehlo.broadcast_in_dim %45, dims = [0, 1, 2, 3] : (tensor<1x4x4x64xf32>) -> tensor<1x4x4x64x1xf32>
    %47 = stablehlo.broadcast_in_dim %46, dims = [0, 1, 2, 3, 4] : (tensor<1x4x4x64x1xf32>) -> tensor<1x4x4x64x64xf32>
    %48 = stablehlo.subtract %42#0, %47 : tensor<1x4x4x64x64xf32>
    %49 = stablehlo.exponential %48 : tensor<1x4x4x64x64xf32>
    %cst_12 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %50 = stablehlo.reduce(%49 init: %cst_12) applies stablehlo.add across dimensions = [4] : (tensor<1x4x4x64x64xf32>, tensor<f32>) -> tensor<1x4x4x64xf32>
    %51 = stablehlo.broadcast_in_dim %50, dims = [0, 1, 2, 3] : (tensor<1x4x4x64xf32>) -> tensor<1x4x4x64x1xf32>
    %52 = stablehlo.broadcast_in_dim %51, dims = [0, 1, 2, 3, 4] : (tensor<1x4x4x64x1xf32>) -> tensor<1x4x4x64x64xf32>
    %53 = stablehlo.divide %49, %52 : tensor<1x4x4x64x64xf32>
    %54 = stablehlo.multiply %51, %51 : tensor<1x4x4x64x1xf32>
    %cst_13 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %55 = stablehlo.broadcast_in_dim %cst_13, dims = [] : (tensor<f32>) -> tensor<1x4x4x64x1xf32>
    %56 = stablehlo.divide %55, %54 : tensor<1x4x4x64x1xf32>
    %57 = stablehlo.dot_general %31, %53, batching_dims = [0, 2] x [1, 2], contracting_dims = [1] x [4], precision = [DEFAULT, DEFAULT] : (tensor<4x64x4x32xf32>, tensor<1x4x4x64x64xf32>) -> tensor<4x4x32x1x64xf32>
    %58 = stablehlo.transpose %57, dims = [3, 0, 4, 1, 2] : (tensor<4x4x32x1x64xf32>) -> tensor<1x4x64x4x32xf32>
    %59 = stablehlo.transpose %58, dims = [1, 2, 3, 0, 4] : (tensor<1x4x64x4x32xf32>) -> tensor<4x64x4x1x32xf32>
    %60 = stablehlo.reshape %59 : (tensor<4x64x4x1x32xf32>) -> tensor<4x64x4x32xf32>
    %61 = stablehlo.reshape %60 : (tensor<4x64x4x32xf32>) -> tensor<4x64x128xf32>
    %62 = stablehlo.dot_general %61, %arg2, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x64x128xf32>, tensor<128x128xf32>) -> tensor<4x64x128xf32>
    %63 = stablehlo.add %7, %62 : tensor<4x64x128xf32>
    %cst_14 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %64 = stablehlo.reduce(%63 init: %cst_14) applies stablehlo.add across dimensions = [2] : (tensor<4x64x128xf32>, tensor<f32>) -> tensor<4x64xf32>
    %65 = stablehlo.broadcast_in_dim %64, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %cst_15 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %66 = stablehlo.broadcast_in_dim %cst_15, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %67 = stablehlo.divide %65, %66 : tensor<4x64x1xf32>
    %68 = stablehlo.broadcast_in_dim %67, dims = [0, 1, 2] : (tensor<4x64x1xf32>) -> tensor<4x64x128xf32>
    %69 = stablehlo.subtract %63, %68 : tensor<4x64x128xf32>
    %70 = stablehlo.multiply %69, %69 : tensor<4x64x128xf32>
    %cst_16 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %71 = stablehlo.reduce(%70 init: %cst_16) applies stablehlo.add across dimensions = [2] : (tensor<4x64x128xf32>, tensor<f32>) -> tensor<4x64xf32>
    %72 = stablehlo.broadcast_in_dim %71, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %cst_17 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %73 = stablehlo.broadcast_in_dim %cst_17, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %74 = stablehlo.divide %72, %73 : tensor<4x64x1xf32>
    %cst_18 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %75 = stablehlo.broadcast_in_dim %cst_18, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %76 = stablehlo.add %74, %75 : tensor<4x64x1xf32>
    %77 = stablehlo.rsqrt %76 : tensor<4x64x1xf32>
    %78 = stablehlo.divide %77, %76 : tensor<4x64x1xf32>
    %cst_19 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %79 = stablehlo.broadcast_in_dim %cst_19, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %80 = stablehlo.multiply %79, %78 : tensor<4x64x1xf32>
    %81 = stablehlo.broadcast_in_dim %77, dims = [0, 1, 2] : (tensor<4x64x1xf32>) -> tensor<4x64x128xf32>
    %82 = stablehlo.multiply %69, %81 : tensor<4x64x128xf32>
    %83 = stablehlo.dot_general %82, %arg3, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x64x128xf32>, tensor<128x512xf32>) -> tensor<4x64x512xf32>
    %84 = stablehlo.multiply %83, %83 : tensor<4x64x512xf32>
    %85 = stablehlo.multiply %84, %83 : tensor<4x64x512xf32>
    %86 = stablehlo.multiply %83, %83 : tensor<4x64x512xf32>
    %cst_20 = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %87 = stablehlo.broadcast_in_dim %cst_20, dims = [] : (tensor<f32>) -> tensor<4x64x512xf32>
    %88 = stablehlo.multiply %87, %86 : tensor<4x64x512xf32>
    %cst_21 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %89 = stablehlo.broadcast_in_dim %cst_21, dims = [] : (tensor<f32>) -> tensor<4x64x512xf32>
    %90 = stablehlo.multiply %89, %85 : tensor<4x64x512xf32>
    %91 = stablehlo.add %83, %90 : tensor<4x64x512xf32>
    %cst_22 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %92 = stablehlo.broadcast_in_dim %cst_22, dims = [] : (tensor<f32>) -> tensor<4x64x512xf32>
    %93 = stablehlo.multiply %92, %91 : tensor<4x64x512xf32>
    %94 = stablehlo.tanh %93 : tensor<4x64x512xf32>
    %cst_23 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %95 = stablehlo.broadcast_in_dim %cst_23, dims = [] : (tensor<f32>) -> tensor<4x64x512xf32>
    %96 = stablehlo.subtract %95, %94 : tensor<4x64x512xf32>
    %cst_24 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %97 = stablehlo.broadcast_in_dim %cst_24, dims = [] : (tensor<f32>) -> tensor<4x64x512xf32>
    %98 = stablehlo.add %97, %94 : tensor<4x64x512xf32>
    %cst_25 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %99 = stablehlo.broadcast_in_dim %cst_25, dims = [] : (tensor<f32>) -> tensor<4x64x512xf32>
    %100 = stablehlo.multiply %99, %98 : tensor<4x64x512xf32>
    %101 = stablehlo.multiply %83, %100 : tensor<4x64x512xf32>
    %102 = stablehlo.dot_general %101, %arg4, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x64x512xf32>, tensor<512x128xf32>) -> tensor<4x64x128xf32>
    %103 = stablehlo.add %63, %102 : tensor<4x64x128xf32>
    %cst_26 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %104 = stablehlo.reduce(%103 init: %cst_26) applies stablehlo.add across dimensions = [2] : (tensor<4x64x128xf32>, tensor<f32>) -> tensor<4x64xf32>
    %105 = stablehlo.broadcast_in_dim %104, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %cst_27 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %106 = stablehlo.broadcast_in_dim %cst_27, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %107 = stablehlo.divide %105, %106 : tensor<4x64x1xf32>
    %108 = stablehlo.broadcast_in_dim %107, dims = [0, 1, 2] : (tensor<4x64x1xf32>) -> tensor<4x64x128xf32>
    %109 = stablehlo.subtract %103, %108 : tensor<4x64x128xf32>
    %110 = stablehlo.multiply %109, %109 : tensor<4x64x128xf32>
    %cst_28 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %111 = stablehlo.reduce(%110 init: %cst_28) applies stablehlo.add across dimensions = [2] : (tensor<4x64x128xf32>, tensor<f32>) -> tensor<4x64xf32>
    %112 = stablehlo.broadcast_in_dim %111, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %cst_29 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %113 = stablehlo.broadcast_in_dim %cst_29, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %114 = stablehlo.divide %112, %113 : tensor<4x64x1xf32>
    %cst_30 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %115 = stablehlo.broadcast_in_dim %cst_30, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %116 = stablehlo.add %114, %115 : tensor<4x64x1xf32>
    %117 = stablehlo.rsqrt %116 : tensor<4x64x1xf32>
    %118 = stablehlo.divide %117, %116 : tensor<4x64x1xf32>
    %cst_31 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %119 = stablehlo.broadcast_in_dim %cst_31, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %120 = stablehlo.multiply %119, %118 : tensor<4x64x1xf32>
    %121 = stablehlo.broadcast_in_dim %117, dims = [0, 1, 2] : (tensor<4x64x1xf32>) -> tensor<4x64x128xf32>
    %122 = stablehlo.multiply %109, %121 : tensor<4x64x128xf32>
    %123 = stablehlo.dot_general %122, %arg5, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x64x128xf32>, tensor<128x384xf32>) -> tensor<4x64x384xf32>
    %124 = stablehlo.reshape %123 : (tensor<4x64x384xf32>) -> tensor<4x64x4x96xf32>
    %125 = stablehlo.slice %124 [0:4, 0:64, 0:4, 0:32] : (tensor<4x64x4x96xf32>) -> tensor<4x64x4x32xf32>
    %126 = stablehlo.slice %124 [0:4, 0:64, 0:4, 32:64] : (tensor<4x64x4x96xf32>) -> tensor<4x64x4x32xf32>
    %127 = stablehlo.slice %124 [0:4, 0:64, 0:4, 64:96] : (tensor<4x64x4x96xf32>) -> tensor<4x64x4x32xf32>
    %128 = stablehlo.reshape %125 : (tensor<4x64x4x32xf32>) -> tensor<4x64x4x1x32xf32>
    %129 = stablehlo.dot_general %128, %126, batching_dims = [0, 2] x [0, 2], contracting_dims = [4] x [3], precision = [DEFAULT, DEFAULT] : (tensor<4x64x4x1x32xf32>, tensor<4x64x4x32xf32>) -> tensor<4x4x64x1x64xf32>
    %cst_32 = stablehlo.constant dense<0.176776692> : tensor<f32>
    %130 = stablehlo.broadcast_in_dim %cst_32, dims = [] : (tensor<f32>) -> tensor<4x4x64x1x64xf32>
    %131 = stablehlo.multiply %129, %130 : tensor<4x4x64x1x64xf32>
    %c_33 = stablehlo.constant dense<true> : tensor<i1>
    %132 = stablehlo.broadcast_in_dim %c_33, dims = [] : (tensor<i1>) -> tensor<4x4x64x64xi1>
    %c_34 = stablehlo.constant dense<true> : tensor<i1>
    %133 = stablehlo.broadcast_in_dim %c_34, dims = [] : (tensor<i1>) -> tensor<64x64xi1>
    %134 = call @tril(%133) : (tensor<64x64xi1>) -> tensor<64x64xi1>
    %135 = stablehlo.broadcast_in_dim %134, dims = [2, 3] : (tensor<64x64xi1>) -> tensor<1x1x64x64xi1>
    %136 = stablehlo.broadcast_in_dim %135, dims = [0, 1, 2, 3] : (tensor<1x1x64x64xi1>) -> tensor<4x4x64x64xi1>
    %137 = stablehlo.and %132, %136 : tensor<4x4x64x64xi1>
    %cst_35 = stablehlo.constant dense<-2.38197633E+38> : tensor<f32>
    %138:2 = call @_where(%137, %131, %cst_35) : (tensor<4x4x64x64xi1>, tensor<4x4x64x1x64xf32>, tensor<f32>) -> (tensor<1x4x4x64x64xf32>, tensor<1x4x4x64x64xi1>)
    %cst_36 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %139 = stablehlo.reduce(%138#0 init: %cst_36) applies stablehlo.maximum across dimensions = [4] : (tensor<1x4x4x64x64xf32>, tensor<f32>) -> tensor<1x4x4x64xf32>
    %cst_37 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %140 = stablehlo.broadcast_in_dim %cst_37, dims = [] : (tensor<f32>) -> tensor<1x4x4x64xf32>
    %141 = stablehlo.maximum %140, %139 : tensor<1x4x4x64xf32>
    %142 = stablehlo.broadcast_in_dim %141, dims = [0, 1, 2, 3] : (tensor<1x4x4x64xf32>) -> tensor<1x4x4x64x1xf32>
    %143 = stablehlo.broadcast_in_dim %142, dims = [0, 1, 2, 3, 4] : (tensor<1x4x4x64x1xf32>) -> tensor<1x4x4x64x64xf32>
    %144 = stablehlo.subtract %138#0, %143 : tensor<1x4x4x64x64xf32>
    %145 = stablehlo.exponential %144 : tensor<1x4x4x64x64xf32>
    %cst_38 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %146 = stablehlo.reduce(%145 init: %cst_38) applies stablehlo.add across dimensions = [4] : (tensor<1x4x4x64x64xf32>, tensor<f32>) -> tensor<1x4x4x64xf32>
    %147 = stablehlo.broadcast_in_dim %146, dims = [0, 1, 2, 3] : (tensor<1x4x4x64xf32>) -> tensor<1x4x4x64x1xf32>
    %148 = stablehlo.broadcast_in_dim %147, dims = [0, 1, 2, 3, 4] : (tensor<1x4x4x64x1xf32>) -> tensor<1x4x4x64x64xf32>
    %149 = stablehlo.divide %145, %148 : tensor<1x4x4x64x64xf32>
    %150 = stablehlo.multiply %147, %147 : tensor<1x4x4x64x1xf32>
    %cst_39 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %151 = stablehlo.broadcast_in_dim %cst_39, dims = [] : (tensor<f32>) -> tensor<1x4x4x64x1xf32>
    %152 = stablehlo.divide %151, %150 : tensor<1x4x4x64x1xf32>
    %153 = stablehlo.dot_general %127, %149, batching_dims = [0, 2] x [1, 2], contracting_dims = [1] x [4], precision = [DEFAULT, DEFAULT] : (tensor<4x64x4x32xf32>, tensor<1x4x4x64x64xf32>) -> tensor<4x4x32x1x64xf32>
    %154 = stablehlo.transpose %153, dims = [3, 0, 4, 1, 2] : (tensor<4x4x32x1x64xf32>) -> tensor<1x4x64x4x32xf32>
    %155 = stablehlo.transpose %154, dims = [1, 2, 3, 0, 4] : (tensor<1x4x64x4x32xf32>) -> tensor<4x64x4x1x32xf32>
    %156 = stablehlo.reshape %155 : (tensor<4x64x4x1x32xf32>) -> tensor<4x64x4x32xf32>
    %157 = stablehlo.reshape %156 : (tensor<4x64x4x32xf32>) -> tensor<4x64x128xf32>
    %158 = stablehlo.dot_general %157, %arg6, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x64x128xf32>, tensor<128x128xf32>) -> tensor<4x64x128xf32>
    %159 = stablehlo.add %103, %158 : tensor<4x64x128xf32>
    %cst_40 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %160 = stablehlo.reduce(%159 init: %cst_40) applies stablehlo.add across dimensions = [2] : (tensor<4x64x128xf32>, tensor<f32>) -> tensor<4x64xf32>
    %161 = stablehlo.broadcast_in_dim %160, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %cst_41 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %162 = stablehlo.broadcast_in_dim %cst_41, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %163 = stablehlo.divide %161, %162 : tensor<4x64x1xf32>
    %164 = stablehlo.broadcast_in_dim %163, dims = [0, 1, 2] : (tensor<4x64x1xf32>) -> tensor<4x64x128xf32>
    %165 = stablehlo.subtract %159, %164 : tensor<4x64x128xf32>
    %166 = stablehlo.multiply %165, %165 : tensor<4x64x128xf32>
    %cst_42 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %167 = stablehlo.reduce(%166 init: %cst_42) applies stablehlo.add across dimensions = [2] : (tensor<4x64x128xf32>, tensor<f32>) -> tensor<4x64xf32>
    %168 = stablehlo.broadcast_in_dim %167, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %cst_43 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %169 = stablehlo.broadcast_in_dim %cst_43, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %170 = stablehlo.divide %168, %169 : tensor<4x64x1xf32>
    %cst_44 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %171 = stablehlo.broadcast_in_dim %cst_44, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %172 = stablehlo.add %170, %171 : tensor<4x64x1xf32>
    %173 = stablehlo.rsqrt %172 : tensor<4x64x1xf32>
    %174 = stablehlo.divide %173, %172 : tensor<4x64x1xf32>
    %cst_45 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %175 = stablehlo.broadcast_in_dim %cst_45, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %176 = stablehlo.multiply %175, %174 : tensor<4x64x1xf32>
    %177 = stablehlo.broadcast_in_dim %173, dims = [0, 1, 2] : (tensor<4x64x1xf32>) -> tensor<4x64x128xf32>
    %178 = stablehlo.multiply %165, %177 : tensor<4x64x128xf32>
    %179 = stablehlo.dot_general %178, %arg7, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x64x128xf32>, tensor<128x512xf32>) -> tensor<4x64x512xf32>
    %180 = stablehlo.multiply %179, %179 : tensor<4x64x512xf32>
    %181 = stablehlo.multiply %180, %179 : tensor<4x64x512xf32>
    %182 = stablehlo.multiply %179, %179 : tensor<4x64x512xf32>
    %cst_46 = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %183 = stablehlo.broadcast_in_dim %cst_46, dims = [] : (tensor<f32>) -> tensor<4x64x512xf32>
    %184 = stablehlo.multiply %183, %182 : tensor<4x64x512xf32>
    %cst_47 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %185 = stablehlo.broadcast_in_dim %cst_47, dims = [] : (tensor<f32>) -> tensor<4x64x512xf32>
    %186 = stablehlo.multiply %185, %181 : tensor<4x64x512xf32>
    %187 = stablehlo.add %179, %186 : tensor<4x64x512xf32>
    %cst_48 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %188 = stablehlo.broadcast_in_dim %cst_48, dims = [] : (tensor<f32>) -> tensor<4x64x512xf32>
    %189 = stablehlo.multiply %188, %187 : tensor<4x64x512xf32>
    %190 = stablehlo.tanh %189 : tensor<4x64x512xf32>
    %cst_49 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %191 = stablehlo.broadcast_in_dim %cst_49, dims = [] : (tensor<f32>) -> tensor<4x64x512xf32>
    %192 = stablehlo.subtract %191, %190 : tensor<4x64x512xf32>
    %cst_50 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %193 = stablehlo.broadcast_in_dim %cst_50, dims = [] : (tensor<f32>) -> tensor<4x64x512xf32>
    %194 = stablehlo.add %193, %190 : tensor<4x64x512xf32>
    %cst_51 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %195 = stablehlo.broadcast_in_dim %cst_51, dims = [] : (tensor<f32>) -> tensor<4x64x512xf32>
    %196 = stablehlo.multiply %195, %194 : tensor<4x64x512xf32>
    %197 = stablehlo.multiply %179, %196 : tensor<4x64x512xf32>
    %198 = stablehlo.dot_general %197, %arg8, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x64x512xf32>, tensor<512x128xf32>) -> tensor<4x64x128xf32>
    %199 = stablehlo.add %159, %198 : tensor<4x64x128xf32>
    %cst_52 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %200 = stablehlo.reduce(%199 init: %cst_52) applies stablehlo.add across dimensions = [2] : (tensor<4x64x128xf32>, tensor<f32>) -> tensor<4x64xf32>
    %201 = stablehlo.broadcast_in_dim %200, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %cst_53 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %202 = stablehlo.broadcast_in_dim %cst_53, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %203 = stablehlo.divide %201, %202 : tensor<4x64x1xf32>
    %204 = stablehlo.broadcast_in_dim %203, dims = [0, 1, 2] : (tensor<4x64x1xf32>) -> tensor<4x64x128xf32>
    %205 = stablehlo.subtract %199, %204 : tensor<4x64x128xf32>
    %206 = stablehlo.multiply %205, %205 : tensor<4x64x128xf32>
    %cst_54 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %207 = stablehlo.reduce(%206 init: %cst_54) applies stablehlo.add across dimensions = [2] : (tensor<4x64x128xf32>, tensor<f32>) -> tensor<4x64xf32>
    %208 = stablehlo.broadcast_in_dim %207, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %cst_55 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %209 = stablehlo.broadcast_in_dim %cst_55, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %210 = stablehlo.divide %208, %209 : tensor<4x64x1xf32>
    %cst_56 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %211 = stablehlo.broadcast_in_dim %cst_56, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %212 = stablehlo.add %210, %211 : tensor<4x64x1xf32>
    %213 = stablehlo.rsqrt %212 : tensor<4x64x1xf32>
    %214 = stablehlo.divide %213, %212 : tensor<4x64x1xf32>
    %cst_57 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %215 = stablehlo.broadcast_in_dim %cst_57, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %216 = stablehlo.multiply %215, %214 : tensor<4x64x1xf32>
    %217 = stablehlo.broadcast_in_dim %213, dims = [0, 1, 2] : (tensor<4x64x1xf32>) -> tensor<4x64x128xf32>
    %218 = stablehlo.multiply %205, %217 : tensor<4x64x128xf32>
    %219 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<512x128xf32>) -> tensor<128x512xf32>
    %220 = stablehlo.dot_general %218, %219, contracting_dims = [2] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x64x128xf32>, tensor<128x512xf32>) -> tensor<4x64x512xf32>
    %221 = stablehlo.slice %arg9 [0:4, 1:65] : (tensor<4x65xi32>) -> tensor<4x64xi32>
    %222:3 = call @log_softmax(%220) : (tensor<4x64x512xf32>) -> (tensor<4x64x512xf32>, tensor<4x64x512xf32>, tensor<4x64x1xf32>)
    %223 = stablehlo.broadcast_in_dim %221, dims = [0, 1] : (tensor<4x64xi32>) -> tensor<4x64x1xi32>
    %224:2 = call @take_along_axis(%222#0, %223) : (tensor<4x64x512xf32>, tensor<4x64x1xi32>) -> (tensor<4x64x1xf32>, tensor<4x64x1x1xi32>)
    %cst_58 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %225 = stablehlo.reduce(%224#0 init: %cst_58) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<4x64x1xf32>, tensor<f32>) -> tensor<f32>
    %cst_59 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %226 = stablehlo.divide %225, %cst_59 : tensor<f32>
    %227 = stablehlo.negate %226 : tensor<f32>
    %cst_60 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %228 = stablehlo.negate %cst_60 : tensor<f32>
    %cst_61 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %229 = stablehlo.divide %228, %cst_61 : tensor<f32>
    %230 = stablehlo.broadcast_in_dim %229, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %231 = call @take_along_axis_62(%224#1, %230) : (tensor<4x64x1x1xi32>, tensor<4x64x1xf32>) -> tensor<4x64x512xf32>
    %232 = call @log_softmax_65(%222#1, %222#2, %231) : (tensor<4x64x512xf32>, tensor<4x64x1xf32>, tensor<4x64x512xf32>) -> tensor<4x64x512xf32>
    %233 = stablehlo.dot_general %232, %218, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<4x64x512xf32>, tensor<4x64x128xf32>) -> tensor<512x128xf32>
    %234 = stablehlo.transpose %233, dims = [1, 0] : (tensor<512x128xf32>) -> tensor<128x512xf32>
    %235 = stablehlo.dot_general %232, %219, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<4x64x512xf32>, tensor<128x512xf32>) -> tensor<4x64x128xf32>
    %236 = stablehlo.transpose %234, dims = [1, 0] : (tensor<128x512xf32>) -> tensor<512x128xf32>
    %237 = stablehlo.multiply %205, %235 : tensor<4x64x128xf32>
    %cst_62 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %238 = stablehlo.reduce(%237 init: %cst_62) applies stablehlo.add across dimensions = [2] : (tensor<4x64x128xf32>, tensor<f32>) -> tensor<4x64xf32>
    %239 = stablehlo.reshape %238 : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %240 = stablehlo.broadcast_in_dim %213, dims = [0, 1, 2] : (tensor<4x64x1xf32>) -> tensor<4x64x128xf32>
    %241 = stablehlo.multiply %235, %240 : tensor<4x64x128xf32>
    %242 = stablehlo.multiply %239, %216 : tensor<4x64x1xf32>
    %cst_63 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %243 = stablehlo.broadcast_in_dim %cst_63, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %244 = stablehlo.divide %242, %243 : tensor<4x64x1xf32>
    %cst_64 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %245 = stablehlo.reduce(%244 init: %cst_64) applies stablehlo.add across dimensions = [2] : (tensor<4x64x1xf32>, tensor<f32>) -> tensor<4x64xf32>
    %246 = stablehlo.broadcast_in_dim %245, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x128xf32>
    %247 = stablehlo.multiply %205, %246 : tensor<4x64x128xf32>
    %248 = stablehlo.add %241, %247 : tensor<4x64x128xf32>
    %249 = stablehlo.multiply %246, %205 : tensor<4x64x128xf32>
    %250 = stablehlo.add %248, %249 : tensor<4x64x128xf32>
    %251 = stablehlo.negate %250 : tensor<4x64x128xf32>
    %cst_65 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %252 = stablehlo.reduce(%251 init: %cst_65) applies stablehlo.add across dimensions = [2] : (tensor<4x64x128xf32>, tensor<f32>) -> tensor<4x64xf32>
    %253 = stablehlo.reshape %252 : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %cst_66 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %254 = stablehlo.broadcast_in_dim %cst_66, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %255 = stablehlo.divide %253, %254 : tensor<4x64x1xf32>
    %cst_67 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %256 = stablehlo.reduce(%255 init: %cst_67) applies stablehlo.add across dimensions = [2] : (tensor<4x64x1xf32>, tensor<f32>) -> tensor<4x64xf32>
    %257 = stablehlo.broadcast_in_dim %256, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x128xf32>
    %258 = stablehlo.add %250, %257 : tensor<4x64x128xf32>
    %259 = stablehlo.dot_general %258, %197, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<4x64x128xf32>, tensor<4x64x512xf32>) -> tensor<128x512xf32>
    %260 = stablehlo.transpose %259, dims = [1, 0] : (tensor<128x512xf32>) -> tensor<512x128xf32>
    %261 = stablehlo.dot_general %258, %arg8, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<4x64x128xf32>, tensor<512x128xf32>) -> tensor<4x64x512xf32>
    %262 = stablehlo.multiply %179, %261 : tensor<4x64x512xf32>
    %263 = stablehlo.multiply %261, %196 : tensor<4x64x512xf32>
    %cst_68 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %264 = stablehlo.broadcast_in_dim %cst_68, dims = [] : (tensor<f32>) -> tensor<4x64x512xf32>
    %265 = stablehlo.multiply %264, %262 : tensor<4x64x512xf32>
    %266 = stablehlo.multiply %265, %192 : tensor<4x64x512xf32>
    %267 = stablehlo.multiply %266, %190 : tensor<4x64x512xf32>
    %268 = stablehlo.add %266, %267 : tensor<4x64x512xf32>
    %cst_69 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %269 = stablehlo.broadcast_in_dim %cst_69, dims = [] : (tensor<f32>) -> tensor<4x64x512xf32>
    %270 = stablehlo.multiply %269, %268 : tensor<4x64x512xf32>
    %271 = stablehlo.add %263, %270 : tensor<4x64x512xf32>
    %cst_70 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %272 = stablehlo.broadcast_in_dim %cst_70, dims = [] : (tensor<f32>) -> tensor<4x64x512xf32>
    %273 = stablehlo.multiply %272, %270 : tensor<4x64x512xf32>
    %274 = stablehlo.multiply %273, %184 : tensor<4x64x512xf32>
    %275 = stablehlo.add %271, %274 : tensor<4x64x512xf32>
    %276 = stablehlo.dot_general %275, %178, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<4x64x512xf32>, tensor<4x64x128xf32>) -> tensor<512x128xf32>
    %277 = stablehlo.transpose %276, dims = [1, 0] : (tensor<512x128xf32>) -> tensor<128x512xf32>
    %278 = stablehlo.dot_general %275, %arg7, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<4x64x512xf32>, tensor<128x512xf32>) -> tensor<4x64x128xf32>
    %279 = stablehlo.multiply %165, %278 : tensor<4x64x128xf32>
    %cst_71 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %280 = stablehlo.reduce(%279 init: %cst_71) applies stablehlo.add across dimensions = [2] : (tensor<4x64x128xf32>, tensor<f32>) -> tensor<4x64xf32>
    %281 = stablehlo.reshape %280 : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %282 = stablehlo.broadcast_in_dim %173, dims = [0, 1, 2] : (tensor<4x64x1xf32>) -> tensor<4x64x128xf32>
    %283 = stablehlo.multiply %278, %282 : tensor<4x64x128xf32>
    %284 = stablehlo.multiply %281, %176 : tensor<4x64x1xf32>
    %cst_72 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %285 = stablehlo.broadcast_in_dim %cst_72, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %286 = stablehlo.divide %284, %285 : tensor<4x64x1xf32>
    %cst_73 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %287 = stablehlo.reduce(%286 init: %cst_73) applies stablehlo.add across dimensions = [2] : (tensor<4x64x1xf32>, tensor<f32>) -> tensor<4x64xf32>
    %288 = stablehlo.broadcast_in_dim %287, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x128xf32>
    %289 = stablehlo.multiply %165, %288 : tensor<4x64x128xf32>
    %290 = stablehlo.add %283, %289 : tensor<4x64x128xf32>
    %291 = stablehlo.multiply %288, %165 : tensor<4x64x128xf32>
    %292 = stablehlo.add %290, %291 : tensor<4x64x128xf32>
    %293 = stablehlo.negate %292 : tensor<4x64x128xf32>
    %cst_74 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %294 = stablehlo.reduce(%293 init: %cst_74) applies stablehlo.add across dimensions = [2] : (tensor<4x64x128xf32>, tensor<f32>) -> tensor<4x64xf32>
    %295 = stablehlo.reshape %294 : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %296 = stablehlo.add %258, %292 : tensor<4x64x128xf32>
    %cst_75 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %297 = stablehlo.broadcast_in_dim %cst_75, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %298 = stablehlo.divide %295, %297 : tensor<4x64x1xf32>
    %cst_76 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %299 = stablehlo.reduce(%298 init: %cst_76) applies stablehlo.add across dimensions = [2] : (tensor<4x64x1xf32>, tensor<f32>) -> tensor<4x64xf32>
    %300 = stablehlo.broadcast_in_dim %299, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x128xf32>
    %301 = stablehlo.add %296, %300 : tensor<4x64x128xf32>
    %302 = stablehlo.dot_general %301, %157, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<4x64x128xf32>, tensor<4x64x128xf32>) -> tensor<128x128xf32>
    %303 = stablehlo.transpose %302, dims = [1, 0] : (tensor<128x128xf32>) -> tensor<128x128xf32>
    %304 = stablehlo.dot_general %301, %arg6, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<4x64x128xf32>, tensor<128x128xf32>) -> tensor<4x64x128xf32>
    %305 = stablehlo.reshape %304 : (tensor<4x64x128xf32>) -> tensor<4x64x4x32xf32>
    %306 = stablehlo.reshape %305 : (tensor<4x64x4x32xf32>) -> tensor<4x64x4x1x32xf32>
    %307 = stablehlo.transpose %306, dims = [3, 0, 1, 2, 4] : (tensor<4x64x4x1x32xf32>) -> tensor<1x4x64x4x32xf32>
    %308 = stablehlo.transpose %307, dims = [1, 3, 4, 0, 2] : (tensor<1x4x64x4x32xf32>) -> tensor<4x4x32x1x64xf32>
    %309 = stablehlo.dot_general %308, %127, batching_dims = [0, 1] x [0, 2], contracting_dims = [2] x [3], precision = [DEFAULT, DEFAULT] : (tensor<4x4x32x1x64xf32>, tensor<4x64x4x32xf32>) -> tensor<4x4x1x64x64xf32>
    %310 = stablehlo.transpose %309, dims = [2, 0, 1, 3, 4] : (tensor<4x4x1x64x64xf32>) -> tensor<1x4x4x64x64xf32>
    %311 = stablehlo.dot_general %308, %149, batching_dims = [0, 1] x [1, 2], contracting_dims = [3, 4] x [0, 3], precision = [DEFAULT, DEFAULT] : (tensor<4x4x32x1x64xf32>, tensor<1x4x4x64x64xf32>) -> tensor<4x4x32x64xf32>
    %312 = stablehlo.transpose %311, dims = [0, 3, 1, 2] : (tensor<4x4x32x64xf32>) -> tensor<4x64x4x32xf32>
    %313 = stablehlo.broadcast_in_dim %152, dims = [0, 1, 2, 3, 4] : (tensor<1x4x4x64x1xf32>) -> tensor<1x4x4x64x64xf32>
    %314 = stablehlo.multiply %310, %313 : tensor<1x4x4x64x64xf32>
    %315 = stablehlo.multiply %314, %145 : tensor<1x4x4x64x64xf32>
    %cst_77 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %316 = stablehlo.reduce(%315 init: %cst_77) applies stablehlo.add across dimensions = [4] : (tensor<1x4x4x64x64xf32>, tensor<f32>) -> tensor<1x4x4x64xf32>
    %317 = stablehlo.reshape %316 : (tensor<1x4x4x64xf32>) -> tensor<1x4x4x64x1xf32>
    %318 = stablehlo.negate %317 : tensor<1x4x4x64x1xf32>
    %319 = stablehlo.broadcast_in_dim %147, dims = [0, 1, 2, 3, 4] : (tensor<1x4x4x64x1xf32>) -> tensor<1x4x4x64x64xf32>
    %320 = stablehlo.divide %310, %319 : tensor<1x4x4x64x64xf32>
    %cst_78 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %321 = stablehlo.reduce(%318 init: %cst_78) applies stablehlo.add across dimensions = [0, 4] : (tensor<1x4x4x64x1xf32>, tensor<f32>) -> tensor<4x4x64xf32>
    %322 = stablehlo.broadcast_in_dim %321, dims = [1, 2, 3] : (tensor<4x4x64xf32>) -> tensor<1x4x4x64xf32>
    %323 = stablehlo.broadcast_in_dim %322, dims = [0, 1, 2, 3] : (tensor<1x4x4x64xf32>) -> tensor<1x4x4x64x64xf32>
    %324 = stablehlo.add %320, %323 : tensor<1x4x4x64x64xf32>
    %325 = stablehlo.multiply %324, %145 : tensor<1x4x4x64x64xf32>
    %326 = call @_where_97(%138#1, %325) : (tensor<1x4x4x64x64xi1>, tensor<1x4x4x64x64xf32>) -> tensor<4x4x64x1x64xf32>
    %cst_79 = stablehlo.constant dense<0.176776692> : tensor<f32>
    %327 = stablehlo.broadcast_in_dim %cst_79, dims = [] : (tensor<f32>) -> tensor<4x4x64x1x64xf32>
    %328 = stablehlo.multiply %326, %327 : tensor<4x4x64x1x64xf32>
    %329 = stablehlo.dot_general %328, %128, batching_dims = [0, 1] x [0, 2], contracting_dims = [2, 3] x [1, 3], precision = [DEFAULT, DEFAULT] : (tensor<4x4x64x1x64xf32>, tensor<4x64x4x1x32xf32>) -> tensor<4x4x64x32xf32>
    %330 = stablehlo.transpose %329, dims = [0, 2, 1, 3] : (tensor<4x4x64x32xf32>) -> tensor<4x64x4x32xf32>
    %331 = stablehlo.dot_general %328, %126, batching_dims = [0, 1] x [0, 2], contracting_dims = [4] x [1], precision = [DEFAULT, DEFAULT] : (tensor<4x4x64x1x64xf32>, tensor<4x64x4x32xf32>) -> tensor<4x4x64x1x32xf32>
    %332 = stablehlo.transpose %331, dims = [0, 2, 1, 3, 4] : (tensor<4x4x64x1x32xf32>) -> tensor<4x64x4x1x32xf32>
    %333 = stablehlo.reshape %332 : (tensor<4x64x4x1x32xf32>) -> tensor<4x64x4x32xf32>
    %334 = stablehlo.concatenate %333, %330, %312, dim = 3 : (tensor<4x64x4x32xf32>, tensor<4x64x4x32xf32>, tensor<4x64x4x32xf32>) -> tensor<4x64x4x96xf32>
    %335 = stablehlo.reshape %334 : (tensor<4x64x4x96xf32>) -> tensor<4x64x384xf32>
    %336 = stablehlo.dot_general %335, %122, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<4x64x384xf32>, tensor<4x64x128xf32>) -> tensor<384x128xf32>
    %337 = stablehlo.transpose %336, dims = [1, 0] : (tensor<384x128xf32>) -> tensor<128x384xf32>
    %338 = stablehlo.dot_general %335, %arg5, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<4x64x384xf32>, tensor<128x384xf32>) -> tensor<4x64x128xf32>
    %339 = stablehlo.multiply %109, %338 : tensor<4x64x128xf32>
    %cst_80 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %340 = stablehlo.reduce(%339 init: %cst_80) applies stablehlo.add across dimensions = [2] : (tensor<4x64x128xf32>, tensor<f32>) -> tensor<4x64xf32>
    %341 = stablehlo.reshape %340 : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %342 = stablehlo.broadcast_in_dim %117, dims = [0, 1, 2] : (tensor<4x64x1xf32>) -> tensor<4x64x128xf32>
    %343 = stablehlo.multiply %338, %342 : tensor<4x64x128xf32>
    %344 = stablehlo.multiply %341, %120 : tensor<4x64x1xf32>
    %cst_81 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %345 = stablehlo.broadcast_in_dim %cst_81, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %346 = stablehlo.divide %344, %345 : tensor<4x64x1xf32>
    %cst_82 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %347 = stablehlo.reduce(%346 init: %cst_82) applies stablehlo.add across dimensions = [2] : (tensor<4x64x1xf32>, tensor<f32>) -> tensor<4x64xf32>
    %348 = stablehlo.broadcast_in_dim %347, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x128xf32>
    %349 = stablehlo.multiply %109, %348 : tensor<4x64x128xf32>
    %350 = stablehlo.add %343, %349 : tensor<4x64x128xf32>
    %351 = stablehlo.multiply %348, %109 : tensor<4x64x128xf32>
    %352 = stablehlo.add %350, %351 : tensor<4x64x128xf32>
    %353 = stablehlo.negate %352 : tensor<4x64x128xf32>
    %cst_83 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %354 = stablehlo.reduce(%353 init: %cst_83) applies stablehlo.add across dimensions = [2] : (tensor<4x64x128xf32>, tensor<f32>) -> tensor<4x64xf32>
    %355 = stablehlo.reshape %354 : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %356 = stablehlo.add %301, %352 : tensor<4x64x128xf32>
    %cst_84 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %357 = stablehlo.broadcast_in_dim %cst_84, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %358 = stablehlo.divide %355, %357 : tensor<4x64x1xf32>
    %cst_85 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %359 = stablehlo.reduce(%358 init: %cst_85) applies stablehlo.add across dimensions = [2] : (tensor<4x64x1xf32>, tensor<f32>) -> tensor<4x64xf32>
    %360 = stablehlo.broadcast_in_dim %359, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x128xf32>
    %361 = stablehlo.add %356, %360 : tensor<4x64x128xf32>
    %362 = stablehlo.dot_general %361, %101, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<4x64x128xf32>, tensor<4x64x512xf32>) -> tensor<128x512xf32>
    %363 = stablehlo.transpose %362, dims = [1, 0] : (tensor<128x512xf32>) -> tensor<512x128xf32>
    %364 = stablehlo.dot_general %361, %arg4, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<4x64x128xf32>, tensor<512x128xf32>) -> tensor<4x64x512xf32>
    %365 = stablehlo.multiply %83, %364 : tensor<4x64x512xf32>
    %366 = stablehlo.multiply %364, %100 : tensor<4x64x512xf32>
    %cst_86 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %367 = stablehlo.broadcast_in_dim %cst_86, dims = [] : (tensor<f32>) -> tensor<4x64x512xf32>
    %368 = stablehlo.multiply %367, %365 : tensor<4x64x512xf32>
    %369 = stablehlo.multiply %368, %96 : tensor<4x64x512xf32>
    %370 = stablehlo.multiply %369, %94 : tensor<4x64x512xf32>
    %371 = stablehlo.add %369, %370 : tensor<4x64x512xf32>
    %cst_87 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %372 = stablehlo.broadcast_in_dim %cst_87, dims = [] : (tensor<f32>) -> tensor<4x64x512xf32>
    %373 = stablehlo.multiply %372, %371 : tensor<4x64x512xf32>
    %374 = stablehlo.add %366, %373 : tensor<4x64x512xf32>
    %cst_88 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %375 = stablehlo.broadcast_in_dim %cst_88, dims = [] : (tensor<f32>) -> tensor<4x64x512xf32>
    %376 = stablehlo.multiply %375, %373 : tensor<4x64x512xf32>
    %377 = stablehlo.multiply %376, %88 : tensor<4x64x512xf32>
    %378 = stablehlo.add %374, %377 : tensor<4x64x512xf32>
    %379 = stablehlo.dot_general %378, %82, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<4x64x512xf32>, tensor<4x64x128xf32>) -> tensor<512x128xf32>
    %380 = stablehlo.transpose %379, dims = [1, 0] : (tensor<512x128xf32>) -> tensor<128x512xf32>
    %381 = stablehlo.dot_general %378, %arg3, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<4x64x512xf32>, tensor<128x512xf32>) -> tensor<4x64x128xf32>
    %382 = stablehlo.multiply %69, %381 : tensor<4x64x128xf32>
    %cst_89 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %383 = stablehlo.reduce(%382 init: %cst_89) applies stablehlo.add across dimensions = [2] : (tensor<4x64x128xf32>, tensor<f32>) -> tensor<4x64xf32>
    %384 = stablehlo.reshape %383 : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %385 = stablehlo.broadcast_in_dim %77, dims = [0, 1, 2] : (tensor<4x64x1xf32>) -> tensor<4x64x128xf32>
    %386 = stablehlo.multiply %381, %385 : tensor<4x64x128xf32>
    %387 = stablehlo.multiply %384, %80 : tensor<4x64x1xf32>
    %cst_90 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %388 = stablehlo.broadcast_in_dim %cst_90, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %389 = stablehlo.divide %387, %388 : tensor<4x64x1xf32>
    %cst_91 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %390 = stablehlo.reduce(%389 init: %cst_91) applies stablehlo.add across dimensions = [2] : (tensor<4x64x1xf32>, tensor<f32>) -> tensor<4x64xf32>
    %391 = stablehlo.broadcast_in_dim %390, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x128xf32>
    %392 = stablehlo.multiply %69, %391 : tensor<4x64x128xf32>
    %393 = stablehlo.add %386, %392 : tensor<4x64x128xf32>
    %394 = stablehlo.multiply %391, %69 : tensor<4x64x128xf32>
    %395 = stablehlo.add %393, %394 : tensor<4x64x128xf32>
    %396 = stablehlo.negate %395 : tensor<4x64x128xf32>
    %cst_92 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %397 = stablehlo.reduce(%396 init: %cst_92) applies stablehlo.add across dimensions = [2] : (tensor<4x64x128xf32>, tensor<f32>) -> tensor<4x64xf32>
    %398 = stablehlo.reshape %397 : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %399 = stablehlo.add %361, %395 : tensor<4x64x128xf32>
    %cst_93 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %400 = stablehlo.broadcast_in_dim %cst_93, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %401 = stablehlo.divide %398, %400 : tensor<4x64x1xf32>
    %cst_94 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %402 = stablehlo.reduce(%401 init: %cst_94) applies stablehlo.add across dimensions = [2] : (tensor<4x64x1xf32>, tensor<f32>) -> tensor<4x64xf32>
    %403 = stablehlo.broadcast_in_dim %402, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x128xf32>
    %404 = stablehlo.add %399, %403 : tensor<4x64x128xf32>
    %405 = stablehlo.dot_general %404, %61, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<4x64x128xf32>, tensor<4x64x128xf32>) -> tensor<128x128xf32>
    %406 = stablehlo.transpose %405, dims = [1, 0] : (tensor<128x128xf32>) -> tensor<128x128xf32>
    %407 = stablehlo.dot_general %404, %arg2, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<4x64x128xf32>, tensor<128x128xf32>) -> tensor<4x64x128xf32>
    %408 = stablehlo.reshape %407 : (tensor<4x64x128xf32>) -> tensor<4x64x4x32xf32>
    %409 = stablehlo.reshape %408 : (tensor<4x64x4x32xf32>) -> tensor<4x64x4x1x32xf32>
    %410 = stablehlo.transpose %409, dims = [3, 0, 1, 2, 4] : (tensor<4x64x4x1x32xf32>) -> tensor<1x4x64x4x32xf32>
    %411 = stablehlo.transpose %410, dims = [1, 3, 4, 0, 2] : (tensor<1x4x64x4x32xf32>) -> tensor<4x4x32x1x64xf32>
    %412 = stablehlo.dot_general %411, %31, batching_dims = [0, 1] x [0, 2], contracting_dims = [2] x [3], precision = [DEFAULT, DEFAULT] : (tensor<4x4x32x1x64xf32>, tensor<4x64x4x32xf32>) -> tensor<4x4x1x64x64xf32>
    %413 = stablehlo.transpose %412, dims = [2, 0, 1, 3, 4] : (tensor<4x4x1x64x64xf32>) -> tensor<1x4x4x64x64xf32>
    %414 = stablehlo.dot_general %411, %53, batching_dims = [0, 1] x [1, 2], contracting_dims = [3, 4] x [0, 3], precision = [DEFAULT, DEFAULT] : (tensor<4x4x32x1x64xf32>, tensor<1x4x4x64x64xf32>) -> tensor<4x4x32x64xf32>
    %415 = stablehlo.transpose %414, dims = [0, 3, 1, 2] : (tensor<4x4x32x64xf32>) -> tensor<4x64x4x32xf32>
    %416 = stablehlo.broadcast_in_dim %56, dims = [0, 1, 2, 3, 4] : (tensor<1x4x4x64x1xf32>) -> tensor<1x4x4x64x64xf32>
    %417 = stablehlo.multiply %413, %416 : tensor<1x4x4x64x64xf32>
    %418 = stablehlo.multiply %417, %49 : tensor<1x4x4x64x64xf32>
    %cst_95 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %419 = stablehlo.reduce(%418 init: %cst_95) applies stablehlo.add across dimensions = [4] : (tensor<1x4x4x64x64xf32>, tensor<f32>) -> tensor<1x4x4x64xf32>
    %420 = stablehlo.reshape %419 : (tensor<1x4x4x64xf32>) -> tensor<1x4x4x64x1xf32>
    %421 = stablehlo.negate %420 : tensor<1x4x4x64x1xf32>
    %422 = stablehlo.broadcast_in_dim %51, dims = [0, 1, 2, 3, 4] : (tensor<1x4x4x64x1xf32>) -> tensor<1x4x4x64x64xf32>
    %423 = stablehlo.divide %413, %422 : tensor<1x4x4x64x64xf32>
    %cst_96 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %424 = stablehlo.reduce(%421 init: %cst_96) applies stablehlo.add across dimensions = [0, 4] : (tensor<1x4x4x64x1xf32>, tensor<f32>) -> tensor<4x4x64xf32>
    %425 = stablehlo.broadcast_in_dim %424, dims = [1, 2, 3] : (tensor<4x4x64xf32>) -> tensor<1x4x4x64xf32>
    %426 = stablehlo.broadcast_in_dim %425, dims = [0, 1, 2, 3] : (tensor<1x4x4x64xf32>) -> tensor<1x4x4x64x64xf32>
    %427 = stablehlo.add %423, %426 : tensor<1x4x4x64x64xf32>
    %428 = stablehlo.multiply %427, %49 : tensor<1x4x4x64x64xf32>
    %429 = call @_where_97(%42#1, %428) : (tensor<1x4x4x64x64xi1>, tensor<1x4x4x64x64xf32>) -> tensor<4x4x64x1x64xf32>
    %cst_97 = stablehlo.constant dense<0.176776692> : tensor<f32>
    %430 = stablehlo.broadcast_in_dim %cst_97, dims = [] : (tensor<f32>) -> tensor<4x4x64x1x64xf32>
    %431 = stablehlo.multiply %429, %430 : tensor<4x4x64x1x64xf32>
    %432 = stablehlo.dot_general %431, %32, batching_dims = [0, 1] x [0, 2], contracting_dims = [2, 3] x [1, 3], precision = [DEFAULT, DEFAULT] : (tensor<4x4x64x1x64xf32>, tensor<4x64x4x1x32xf32>) -> tensor<4x4x64x32xf32>
    %433 = stablehlo.transpose %432, dims = [0, 2, 1, 3] : (tensor<4x4x64x32xf32>) -> tensor<4x64x4x32xf32>
    %434 = stablehlo.dot_general %431, %30, batching_dims = [0, 1] x [0, 2], contracting_dims = [4] x [1], precision = [DEFAULT, DEFAULT] : (tensor<4x4x64x1x64xf32>, tensor<4x64x4x32xf32>) -> tensor<4x4x64x1x32xf32>
    %435 = stablehlo.transpose %434, dims = [0, 2, 1, 3, 4] : (tensor<4x4x64x1x32xf32>) -> tensor<4x64x4x1x32xf32>
    %436 = stablehlo.reshape %435 : (tensor<4x64x4x1x32xf32>) -> tensor<4x64x4x32xf32>
    %437 = stablehlo.concatenate %436, %433, %415, dim = 3 : (tensor<4x64x4x32xf32>, tensor<4x64x4x32xf32>, tensor<4x64x4x32xf32>) -> tensor<4x64x4x96xf32>
    %438 = stablehlo.reshape %437 : (tensor<4x64x4x96xf32>) -> tensor<4x64x384xf32>
    %439 = stablehlo.dot_general %438, %26, contracting_dims = [0, 1] x [0, 1], precision = [DEFAULT, DEFAULT] : (tensor<4x64x384xf32>, tensor<4x64x128xf32>) -> tensor<384x128xf32>
    %440 = stablehlo.transpose %439, dims = [1, 0] : (tensor<384x128xf32>) -> tensor<128x384xf32>
    %441 = stablehlo.dot_general %438, %arg1, contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<4x64x384xf32>, tensor<128x384xf32>) -> tensor<4x64x128xf32>
    %442 = stablehlo.multiply %13, %441 : tensor<4x64x128xf32>
    %cst_98 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %443 = stablehlo.reduce(%442 init: %cst_98) applies stablehlo.add across dimensions = [2] : (tensor<4x64x128xf32>, tensor<f32>) -> tensor<4x64xf32>
    %444 = stablehlo.reshape %443 : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %445 = stablehlo.broadcast_in_dim %21, dims = [0, 1, 2] : (tensor<4x64x1xf32>) -> tensor<4x64x128xf32>
    %446 = stablehlo.multiply %441, %445 : tensor<4x64x128xf32>
    %447 = stablehlo.multiply %444, %24 : tensor<4x64x1xf32>
    %cst_99 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %448 = stablehlo.broadcast_in_dim %cst_99, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %449 = stablehlo.divide %447, %448 : tensor<4x64x1xf32>
    %cst_100 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %450 = stablehlo.reduce(%449 init: %cst_100) applies stablehlo.add across dimensions = [2] : (tensor<4x64x1xf32>, tensor<f32>) -> tensor<4x64xf32>
    %451 = stablehlo.broadcast_in_dim %450, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x128xf32>
    %452 = stablehlo.multiply %13, %451 : tensor<4x64x128xf32>
    %453 = stablehlo.add %446, %452 : tensor<4x64x128xf32>
    %454 = stablehlo.multiply %451, %13 : tensor<4x64x128xf32>
    %455 = stablehlo.add %453, %454 : tensor<4x64x128xf32>
    %456 = stablehlo.negate %455 : tensor<4x64x128xf32>
    %cst_101 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %457 = stablehlo.reduce(%456 init: %cst_101) applies stablehlo.add across dimensions = [2] : (tensor<4x64x128xf32>, tensor<f32>) -> tensor<4x64xf32>
    %458 = stablehlo.reshape %457 : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %459 = stablehlo.add %404, %455 : tensor<4x64x128xf32>
    %cst_102 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %460 = stablehlo.broadcast_in_dim %cst_102, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %461 = stablehlo.divide %458, %460 : tensor<4x64x1xf32>
    %cst_103 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %462 = stablehlo.reduce(%461 init: %cst_103) applies stablehlo.add across dimensions = [2] : (tensor<4x64x1xf32>, tensor<f32>) -> tensor<4x64xf32>
    %463 = stablehlo.broadcast_in_dim %462, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x128xf32>
    %464 = stablehlo.add %459, %463 : tensor<4x64x128xf32>
    %cst_104 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %465 = stablehlo.broadcast_in_dim %cst_104, dims = [] : (tensor<f32>) -> tensor<512x128xf32>
    %466 = "stablehlo.scatter"(%465, %6, %464) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [2], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 2>, unique_indices = false}> ({
    ^bb0(%arg10: tensor<f32>, %arg11: tensor<f32>):
      %495 = stablehlo.add %arg10, %arg11 : tensor<f32>
      stablehlo.return %495 : tensor<f32>
    }) : (tensor<512x128xf32>, tensor<4x64x1xi32>, tensor<4x64x128xf32>) -> tensor<512x128xf32>
    %467 = stablehlo.add %236, %466 : tensor<512x128xf32>
    %cst_105 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %468 = stablehlo.broadcast_in_dim %cst_105, dims = [] : (tensor<f32>) -> tensor<512x128xf32>
    %469 = stablehlo.multiply %468, %467 : tensor<512x128xf32>
    %470 = stablehlo.subtract %arg0, %469 : tensor<512x128xf32>
    %cst_106 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %471 = stablehlo.broadcast_in_dim %cst_106, dims = [] : (tensor<f32>) -> tensor<128x384xf32>
    %472 = stablehlo.multiply %471, %440 : tensor<128x384xf32>
    %473 = stablehlo.subtract %arg1, %472 : tensor<128x384xf32>
    %cst_107 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %474 = stablehlo.broadcast_in_dim %cst_107, dims = [] : (tensor<f32>) -> tensor<128x128xf32>
    %475 = stablehlo.multiply %474, %406 : tensor<128x128xf32>
    %476 = stablehlo.subtract %arg2, %475 : tensor<128x128xf32>
    %cst_108 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %477 = stablehlo.broadcast_in_dim %cst_108, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %478 = stablehlo.multiply %477, %380 : tensor<128x512xf32>
    %479 = stablehlo.subtract %arg3, %478 : tensor<128x512xf32>
    %cst_109 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %480 = stablehlo.broadcast_in_dim %cst_109, dims = [] : (tensor<f32>) -> tensor<512x128xf32>
    %481 = stablehlo.multiply %480, %363 : tensor<512x128xf32>
    %482 = stablehlo.subtract %arg4, %481 : tensor<512x128xf32>
    %cst_110 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %483 = stablehlo.broadcast_in_dim %cst_110, dims = [] : (tensor<f32>) -> tensor<128x384xf32>
    %484 = stablehlo.multiply %483, %337 : tensor<128x384xf32>
    %485 = stablehlo.subtract %arg5, %484 : tensor<128x384xf32>
    %cst_111 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %486 = stablehlo.broadcast_in_dim %cst_111, dims = [] : (tensor<f32>) -> tensor<128x128xf32>
    %487 = stablehlo.multiply %486, %303 : tensor<128x128xf32>
    %488 = stablehlo.subtract %arg6, %487 : tensor<128x128xf32>
    %cst_112 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %489 = stablehlo.broadcast_in_dim %cst_112, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %490 = stablehlo.multiply %489, %277 : tensor<128x512xf32>
    %491 = stablehlo.subtract %arg7, %490 : tensor<128x512xf32>
    %cst_113 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %492 = stablehlo.broadcast_in_dim %cst_113, dims = [] : (tensor<f32>) -> tensor<512x128xf32>
    %493 = stablehlo.multiply %492, %260 : tensor<512x128xf32>
    %494 = stablehlo.subtract %arg8, %493 : tensor<512x128xf32>
    return %227, %470, %473, %476, %479, %482, %485, %488, %491, %494 : tensor<f32>, tensor<512x128xf32>, tensor<128x384xf32>, tensor<128x128xf32>, tensor<128x512xf32>, tensor<512x128xf32>, tensor<128x384xf32>, tensor<128x128xf32>, tensor<128x512xf32>, tensor<512x128xf32>
  }
  func.func private @tril(%arg0: tensor<64x64xi1>) -> tensor<64x64xi1> {
    %0 = stablehlo.iota dim = 0 : tensor<64x64xi32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<64x64xi32>
    %2 = stablehlo.add %0, %1 : tensor<64x64xi32>
    %3 = stablehlo.iota dim = 1 : tensor<64x64xi32>
    %4 = stablehlo.compare  GE, %2, %3,  SIGNED : (tensor<64x64xi32>, tensor<64x64xi32>) -> tensor<64x64xi1>
    %c_0 = stablehlo.constant dense<false> : tensor<i1>
    %5 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i1>) -> tensor<64x64xi1>
    %6 = stablehlo.select %4, %arg0, %5 : tensor<64x64xi1>, tensor<64x64xi1>
    return %6 : tensor<64x64xi1>
  }
  func.func private @_where(%arg0: tensor<4x4x64x64xi1>, %arg1: tensor<4x4x64x1x64xf32>, %arg2: tensor<f32>) -> (tensor<1x4x4x64x64xf32>, tensor<1x4x4x64x64xi1>) {
    %0 = stablehlo.broadcast_in_dim %arg2, dims = [] : (tensor<f32>) -> tensor<4x4x64x64xf32>
    %1 = stablehlo.broadcast_in_dim %arg0, dims = [1, 2, 3, 4] : (tensor<4x4x64x64xi1>) -> tensor<1x4x4x64x64xi1>
    %2 = stablehlo.broadcast_in_dim %0, dims = [1, 2, 3, 4] : (tensor<4x4x64x64xf32>) -> tensor<1x4x4x64x64xf32>
    %3 = stablehlo.transpose %arg1, dims = [3, 0, 1, 2, 4] : (tensor<4x4x64x1x64xf32>) -> tensor<1x4x4x64x64xf32>
    %4 = stablehlo.select %1, %3, %2 : tensor<1x4x4x64x64xi1>, tensor<1x4x4x64x64xf32>
    return %4, %1 : tensor<1x4x4x64x64xf32>, tensor<1x4x4x64x64xi1>
  }
  func.func private @log_softmax(%arg0: tensor<4x64x512xf32>) -> (tensor<4x64x512xf32>, tensor<4x64x512xf32>, tensor<4x64x1xf32>) {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [2] : (tensor<4x64x512xf32>, tensor<f32>) -> tensor<4x64xf32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<4x64xf32>
    %2 = stablehlo.maximum %1, %0 : tensor<4x64xf32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1, 2] : (tensor<4x64x1xf32>) -> tensor<4x64x512xf32>
    %5 = stablehlo.subtract %arg0, %4 : tensor<4x64x512xf32>
    %6 = stablehlo.exponential %5 : tensor<4x64x512xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.reduce(%6 init: %cst_1) applies stablehlo.add across dimensions = [2] : (tensor<4x64x512xf32>, tensor<f32>) -> tensor<4x64xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %9 = stablehlo.log %8 : tensor<4x64x1xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1, 2] : (tensor<4x64x1xf32>) -> tensor<4x64x512xf32>
    %11 = stablehlo.subtract %5, %10 : tensor<4x64x512xf32>
    return %11, %6, %8 : tensor<4x64x512xf32>, tensor<4x64x512xf32>, tensor<4x64x1xf32>
  }
  func.func private @take_along_axis(%arg0: tensor<4x64x512xf32>, %arg1: tensor<4x64x1xi32>) -> (tensor<4x64x1xf32>, tensor<4x64x1x1xi32>) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<4x64x1xi32>
    %1 = stablehlo.compare  LT, %arg1, %0,  SIGNED : (tensor<4x64x1xi32>, tensor<4x64x1xi32>) -> tensor<4x64x1xi1>
    %c_0 = stablehlo.constant dense<512> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<4x64x1xi32>
    %3 = stablehlo.add %arg1, %2 : tensor<4x64x1xi32>
    %4 = stablehlo.select %1, %3, %arg1 : tensor<4x64x1xi1>, tensor<4x64x1xi32>
    %5 = stablehlo.reshape %4 : (tensor<4x64x1xi32>) -> tensor<4x64x1x1xi32>
    %c_1 = stablehlo.constant dense<511> : tensor<1xi32>
    %c_2 = stablehlo.constant dense<0> : tensor<i32>
    %6 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<4x64x1x1xi32>
    %7 = stablehlo.compare  GE, %5, %6,  SIGNED : (tensor<4x64x1x1xi32>, tensor<4x64x1x1xi32>) -> tensor<4x64x1x1xi1>
    %8 = stablehlo.broadcast_in_dim %c_1, dims = [3] : (tensor<1xi32>) -> tensor<1x1x1x1xi32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [0, 1, 2, 3] : (tensor<1x1x1x1xi32>) -> tensor<4x64x1x1xi32>
    %10 = stablehlo.compare  LE, %5, %9,  SIGNED : (tensor<4x64x1x1xi32>, tensor<4x64x1x1xi32>) -> tensor<4x64x1x1xi1>
    %11 = stablehlo.and %7, %10 : tensor<4x64x1x1xi1>
    %c_3 = stablehlo.constant dense<true> : tensor<i1>
    %12 = stablehlo.reduce(%11 init: %c_3) applies stablehlo.and across dimensions = [3] : (tensor<4x64x1x1xi1>, tensor<i1>) -> tensor<4x64x1xi1>
    %13 = "stablehlo.gather"(%arg0, %5) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [2], operand_batching_dims = [0, 1], start_indices_batching_dims = [0, 1], start_index_map = [2], index_vector_dim = 3>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1, 1>}> : (tensor<4x64x512xf32>, tensor<4x64x1x1xi32>) -> tensor<4x64x1xf32>
    %cst = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %14 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x64x1xf32>
    %15 = stablehlo.select %12, %13, %14 : tensor<4x64x1xi1>, tensor<4x64x1xf32>
    return %15, %5 : tensor<4x64x1xf32>, tensor<4x64x1x1xi32>
  }
  func.func private @take_along_axis_62(%arg0: tensor<4x64x1x1xi32>, %arg1: tensor<4x64x1xf32>) -> tensor<4x64x512xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x64x512xf32>
    %1 = "stablehlo.scatter"(%0, %arg0, %arg1) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [2], input_batching_dims = [0, 1], scatter_indices_batching_dims = [0, 1], scatter_dims_to_operand_dims = [2], index_vector_dim = 3>, unique_indices = false}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
      %2 = stablehlo.add %arg2, %arg3 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<4x64x512xf32>, tensor<4x64x1x1xi32>, tensor<4x64x1xf32>) -> tensor<4x64x512xf32>
    return %1 : tensor<4x64x512xf32>
  }
  func.func private @log_softmax_65(%arg0: tensor<4x64x512xf32>, %arg1: tensor<4x64x1xf32>, %arg2: tensor<4x64x512xf32>) -> tensor<4x64x512xf32> {
    %0 = stablehlo.negate %arg2 : tensor<4x64x512xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<4x64x512xf32>, tensor<f32>) -> tensor<4x64xf32>
    %2 = stablehlo.reshape %1 : (tensor<4x64xf32>) -> tensor<4x64x1xf32>
    %3 = stablehlo.divide %2, %arg1 : tensor<4x64x1xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %4 = stablehlo.reduce(%3 init: %cst_0) applies stablehlo.add across dimensions = [2] : (tensor<4x64x1xf32>, tensor<f32>) -> tensor<4x64xf32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<4x64xf32>) -> tensor<4x64x512xf32>
    %6 = stablehlo.multiply %5, %arg0 : tensor<4x64x512xf32>
    %7 = stablehlo.add %arg2, %6 : tensor<4x64x512xf32>
    return %7 : tensor<4x64x512xf32>
  }
  func.func private @_where_97(%arg0: tensor<1x4x4x64x64xi1>, %arg1: tensor<1x4x4x64x64xf32>) -> tensor<4x4x64x1x64xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<1x4x4x64x64xf32>
    %1 = stablehlo.select %arg0, %arg1, %0 : tensor<1x4x4x64x64xi1>, tensor<1x4x4x64x64xf32>
    %2 = stablehlo.transpose %1, dims = [1, 2, 3, 0, 4] : (tensor<1x4x4x64x64xf32>) -> tensor<4x4x64x1x64xf32>
    return %2 : tensor<4x4x64x1x64xf32>
  }
}

module @jit_step attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<256x512xf32> {tf.aliasing_output = 1 : i32}, %arg1: tensor<512xf32> {tf.aliasing_output = 2 : i32}, %arg2: tensor<512x512xf32> {tf.aliasing_output = 3 : i32}, %arg3: tensor<512xf32> {tf.aliasing_output = 4 : i32}, %arg4: tensor<512x10xf32> {tf.aliasing_output = 5 : i32}, %arg5: tensor<10xf32> {tf.aliasing_output = 6 : i32}, %arg6: tensor<256x512xf32> {tf.aliasing_output = 7 : i32}, %arg7: tensor<512xf32> {tf.aliasing_output = 8 : i32}, %arg8: tensor<512x512xf32> {tf.aliasing_output = 9 : i32}, %arg9: tensor<512xf32> {tf.aliasing_output = 10 : i32}, %arg10: tensor<512x10xf32> {tf.aliasing_output = 11 : i32}, %arg11: tensor<10xf32> {tf.aliasing_output = 12 : i32}, %arg12: tensor<256x512xf32> {tf.aliasing_output = 13 : i32}, %arg13: tensor<512xf32> {tf.aliasing_output = 14 : i32}, %arg14: tensor<512x512xf32> {tf.aliasing_output = 15 : i32}, %arg15: tensor<512xf32> {tf.aliasing_output = 16 : i32}, %arg16: tensor<512x10xf32> {tf.aliasing_output = 17 : i32}, %arg17: tensor<10xf32> {tf.aliasing_output = 18 : i32}, %arg18: tensor<128x256xf32>, %arg19: tensor<128xi32>) -> (tensor<f32> {jax.result_info = "result[0]"}, tensor<256x512xf32> {jax.result_info = "result[1][0][0]"}, tensor<512xf32> {jax.result_info = "result[1][0][1]"}, tensor<512x512xf32> {jax.result_info = "result[1][1][0]"}, tensor<512xf32> {jax.result_info = "result[1][1][1]"}, tensor<512x10xf32> {jax.result_info = "result[1][2][0]"}, tensor<10xf32> {jax.result_info = "result[1][2][1]"}, tensor<256x512xf32> {jax.result_info = "result[2][0][0]"}, tensor<512xf32> {jax.result_info = "result[2][0][1]"}, tensor<512x512xf32> {jax.result_info = "result[2][1][0]"}, tensor<512xf32> {jax.result_info = "result[2][1][1]"}, tensor<512x10xf32> {jax.result_info = "result[2][2][0]"}, tensor<10xf32> {jax.result_info = "result[2][2][1]"}, tensor<256x512xf32> {jax.result_info = "result[3][0][0]"}, tensor<512xf32> {jax.result_info = "result[3][0][1]"}, tensor<512x512xf32> {jax.result_info = "result[3][1][0]"}, tensor<512xf32> {jax.result_info = "result[3][1][1]"}, tensor<512x10xf32> {jax.result_info = "result[3][2][0]"}, tensor<10xf32> {jax.result_info = "result[3][2][1]"}) {
    %0 = stablehlo.dot_general %arg18, %arg0, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<128x256xf32>, tensor<256x512xf32>) -> tensor<128x512xf32>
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
    %15 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %16 = stablehlo.subtract %15, %14 : tensor<128x512xf32>
    %cst_3 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %17 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %18 = stablehlo.add %17, %14 : tensor<128x512xf32>
    %cst_4 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %19 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %20 = stablehlo.multiply %19, %18 : tensor<128x512xf32>
    %21 = stablehlo.multiply %3, %20 : tensor<128x512xf32>
    %cst_5 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %22 = stablehlo.reduce(%21 init: %cst_5) applies stablehlo.add across dimensions = [1] : (tensor<128x512xf32>, tensor<f32>) -> tensor<128xf32>
    %23 = stablehlo.broadcast_in_dim %22, dims = [0] : (tensor<128xf32>) -> tensor<128x1xf32>
    %cst_6 = stablehlo.constant dense<5.120000e+02> : tensor<f32>
    %24 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %25 = stablehlo.divide %23, %24 : tensor<128x1xf32>
    %26 = stablehlo.broadcast_in_dim %25, dims = [0, 1] : (tensor<128x1xf32>) -> tensor<128x512xf32>
    %27 = stablehlo.subtract %21, %26 : tensor<128x512xf32>
    %28 = stablehlo.multiply %27, %27 : tensor<128x512xf32>
    %cst_7 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %29 = stablehlo.reduce(%28 init: %cst_7) applies stablehlo.add across dimensions = [1] : (tensor<128x512xf32>, tensor<f32>) -> tensor<128xf32>
    %30 = stablehlo.broadcast_in_dim %29, dims = [0] : (tensor<128xf32>) -> tensor<128x1xf32>
    %cst_8 = stablehlo.constant dense<5.120000e+02> : tensor<f32>
    %31 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %32 = stablehlo.divide %30, %31 : tensor<128x1xf32>
    %cst_9 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %33 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %34 = stablehlo.add %32, %33 : tensor<128x1xf32>
    %35 = stablehlo.rsqrt %34 : tensor<128x1xf32>
    %36 = stablehlo.divide %35, %34 : tensor<128x1xf32>
    %cst_10 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %37 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %38 = stablehlo.multiply %37, %36 : tensor<128x1xf32>
    %39 = stablehlo.broadcast_in_dim %35, dims = [0, 1] : (tensor<128x1xf32>) -> tensor<128x512xf32>
    %40 = stablehlo.multiply %27, %39 : tensor<128x512xf32>
    %41 = stablehlo.dot_general %40, %arg2, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<128x512xf32>, tensor<512x512xf32>) -> tensor<128x512xf32>
    %42 = stablehlo.broadcast_in_dim %arg3, dims = [1] : (tensor<512xf32>) -> tensor<1x512xf32>
    %43 = stablehlo.broadcast_in_dim %42, dims = [0, 1] : (tensor<1x512xf32>) -> tensor<128x512xf32>
    %44 = stablehlo.add %41, %43 : tensor<128x512xf32>
    %45 = stablehlo.multiply %44, %44 : tensor<128x512xf32>
    %46 = stablehlo.multiply %45, %44 : tensor<128x512xf32>
    %47 = stablehlo.multiply %44, %44 : tensor<128x512xf32>
    %cst_11 = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %48 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %49 = stablehlo.multiply %48, %47 : tensor<128x512xf32>
    %cst_12 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %50 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %51 = stablehlo.multiply %50, %46 : tensor<128x512xf32>
    %52 = stablehlo.add %44, %51 : tensor<128x512xf32>
    %cst_13 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %53 = stablehlo.broadcast_in_dim %cst_13, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %54 = stablehlo.multiply %53, %52 : tensor<128x512xf32>
    %55 = stablehlo.tanh %54 : tensor<128x512xf32>
    %cst_14 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %56 = stablehlo.broadcast_in_dim %cst_14, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %57 = stablehlo.subtract %56, %55 : tensor<128x512xf32>
    %cst_15 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %58 = stablehlo.broadcast_in_dim %cst_15, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %59 = stablehlo.add %58, %55 : tensor<128x512xf32>
    %cst_16 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %60 = stablehlo.broadcast_in_dim %cst_16, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %61 = stablehlo.multiply %60, %59 : tensor<128x512xf32>
    %62 = stablehlo.multiply %44, %61 : tensor<128x512xf32>
    %cst_17 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %63 = stablehlo.reduce(%62 init: %cst_17) applies stablehlo.add across dimensions = [1] : (tensor<128x512xf32>, tensor<f32>) -> tensor<128xf32>
    %64 = stablehlo.broadcast_in_dim %63, dims = [0] : (tensor<128xf32>) -> tensor<128x1xf32>
    %cst_18 = stablehlo.constant dense<5.120000e+02> : tensor<f32>
    %65 = stablehlo.broadcast_in_dim %cst_18, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %66 = stablehlo.divide %64, %65 : tensor<128x1xf32>
    %67 = stablehlo.broadcast_in_dim %66, dims = [0, 1] : (tensor<128x1xf32>) -> tensor<128x512xf32>
    %68 = stablehlo.subtract %62, %67 : tensor<128x512xf32>
    %69 = stablehlo.multiply %68, %68 : tensor<128x512xf32>
    %cst_19 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %70 = stablehlo.reduce(%69 init: %cst_19) applies stablehlo.add across dimensions = [1] : (tensor<128x512xf32>, tensor<f32>) -> tensor<128xf32>
    %71 = stablehlo.broadcast_in_dim %70, dims = [0] : (tensor<128xf32>) -> tensor<128x1xf32>
    %cst_20 = stablehlo.constant dense<5.120000e+02> : tensor<f32>
    %72 = stablehlo.broadcast_in_dim %cst_20, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %73 = stablehlo.divide %71, %72 : tensor<128x1xf32>
    %cst_21 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %74 = stablehlo.broadcast_in_dim %cst_21, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %75 = stablehlo.add %73, %74 : tensor<128x1xf32>
    %76 = stablehlo.rsqrt %75 : tensor<128x1xf32>
    %77 = stablehlo.divide %76, %75 : tensor<128x1xf32>
    %cst_22 = stablehlo.constant dense<-5.000000e-01> : tensor<f32>
    %78 = stablehlo.broadcast_in_dim %cst_22, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %79 = stablehlo.multiply %78, %77 : tensor<128x1xf32>
    %80 = stablehlo.broadcast_in_dim %76, dims = [0, 1] : (tensor<128x1xf32>) -> tensor<128x512xf32>
    %81 = stablehlo.multiply %68, %80 : tensor<128x512xf32>
    %82 = stablehlo.dot_general %81, %arg4, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<128x512xf32>, tensor<512x10xf32>) -> tensor<128x10xf32>
    %83 = stablehlo.broadcast_in_dim %arg5, dims = [1] : (tensor<10xf32>) -> tensor<1x10xf32>
    %84 = stablehlo.broadcast_in_dim %83, dims = [0, 1] : (tensor<1x10xf32>) -> tensor<128x10xf32>
    %85 = stablehlo.add %82, %84 : tensor<128x10xf32>
    %86:3 = call @log_softmax(%85) : (tensor<128x10xf32>) -> (tensor<128x10xf32>, tensor<128x10xf32>, tensor<128x1xf32>)
    %87 = stablehlo.broadcast_in_dim %arg19, dims = [0] : (tensor<128xi32>) -> tensor<128x1xi32>
    %88:2 = call @take_along_axis(%86#0, %87) : (tensor<128x10xf32>, tensor<128x1xi32>) -> (tensor<128x1xf32>, tensor<128x1x1xi32>)
    %cst_23 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %89 = stablehlo.reduce(%88#0 init: %cst_23) applies stablehlo.add across dimensions = [0, 1] : (tensor<128x1xf32>, tensor<f32>) -> tensor<f32>
    %cst_24 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %90 = stablehlo.divide %89, %cst_24 : tensor<f32>
    %91 = stablehlo.negate %90 : tensor<f32>
    %cst_25 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %92 = stablehlo.negate %cst_25 : tensor<f32>
    %cst_26 = stablehlo.constant dense<1.280000e+02> : tensor<f32>
    %93 = stablehlo.divide %92, %cst_26 : tensor<f32>
    %94 = stablehlo.broadcast_in_dim %93, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %95 = call @take_along_axis_24(%88#1, %94) : (tensor<128x1x1xi32>, tensor<128x1xf32>) -> tensor<128x10xf32>
    %96 = call @log_softmax_27(%86#1, %86#2, %95) : (tensor<128x10xf32>, tensor<128x1xf32>, tensor<128x10xf32>) -> tensor<128x10xf32>
    %cst_27 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %97 = stablehlo.reduce(%96 init: %cst_27) applies stablehlo.add across dimensions = [0] : (tensor<128x10xf32>, tensor<f32>) -> tensor<10xf32>
    %98 = stablehlo.reshape %97 : (tensor<10xf32>) -> tensor<1x10xf32>
    %cst_28 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %99 = stablehlo.reduce(%98 init: %cst_28) applies stablehlo.add across dimensions = [0] : (tensor<1x10xf32>, tensor<f32>) -> tensor<10xf32>
    %100 = stablehlo.dot_general %96, %81, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<128x10xf32>, tensor<128x512xf32>) -> tensor<10x512xf32>
    %101 = stablehlo.transpose %100, dims = [1, 0] : (tensor<10x512xf32>) -> tensor<512x10xf32>
    %102 = stablehlo.dot_general %96, %arg4, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<128x10xf32>, tensor<512x10xf32>) -> tensor<128x512xf32>
    %103 = stablehlo.multiply %68, %102 : tensor<128x512xf32>
    %cst_29 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %104 = stablehlo.reduce(%103 init: %cst_29) applies stablehlo.add across dimensions = [1] : (tensor<128x512xf32>, tensor<f32>) -> tensor<128xf32>
    %105 = stablehlo.reshape %104 : (tensor<128xf32>) -> tensor<128x1xf32>
    %106 = stablehlo.broadcast_in_dim %76, dims = [0, 1] : (tensor<128x1xf32>) -> tensor<128x512xf32>
    %107 = stablehlo.multiply %102, %106 : tensor<128x512xf32>
    %108 = stablehlo.multiply %105, %79 : tensor<128x1xf32>
    %cst_30 = stablehlo.constant dense<5.120000e+02> : tensor<f32>
    %109 = stablehlo.broadcast_in_dim %cst_30, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %110 = stablehlo.divide %108, %109 : tensor<128x1xf32>
    %cst_31 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %111 = stablehlo.reduce(%110 init: %cst_31) applies stablehlo.add across dimensions = [1] : (tensor<128x1xf32>, tensor<f32>) -> tensor<128xf32>
    %112 = stablehlo.broadcast_in_dim %111, dims = [0] : (tensor<128xf32>) -> tensor<128x512xf32>
    %113 = stablehlo.multiply %68, %112 : tensor<128x512xf32>
    %114 = stablehlo.add %107, %113 : tensor<128x512xf32>
    %115 = stablehlo.multiply %112, %68 : tensor<128x512xf32>
    %116 = stablehlo.add %114, %115 : tensor<128x512xf32>
    %117 = stablehlo.negate %116 : tensor<128x512xf32>
    %cst_32 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %118 = stablehlo.reduce(%117 init: %cst_32) applies stablehlo.add across dimensions = [1] : (tensor<128x512xf32>, tensor<f32>) -> tensor<128xf32>
    %119 = stablehlo.reshape %118 : (tensor<128xf32>) -> tensor<128x1xf32>
    %cst_33 = stablehlo.constant dense<5.120000e+02> : tensor<f32>
    %120 = stablehlo.broadcast_in_dim %cst_33, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %121 = stablehlo.divide %119, %120 : tensor<128x1xf32>
    %cst_34 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %122 = stablehlo.reduce(%121 init: %cst_34) applies stablehlo.add across dimensions = [1] : (tensor<128x1xf32>, tensor<f32>) -> tensor<128xf32>
    %123 = stablehlo.broadcast_in_dim %122, dims = [0] : (tensor<128xf32>) -> tensor<128x512xf32>
    %124 = stablehlo.add %116, %123 : tensor<128x512xf32>
    %125 = stablehlo.multiply %44, %124 : tensor<128x512xf32>
    %126 = stablehlo.multiply %124, %61 : tensor<128x512xf32>
    %cst_35 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %127 = stablehlo.broadcast_in_dim %cst_35, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %128 = stablehlo.multiply %127, %125 : tensor<128x512xf32>
    %129 = stablehlo.multiply %128, %57 : tensor<128x512xf32>
    %130 = stablehlo.multiply %129, %55 : tensor<128x512xf32>
    %131 = stablehlo.add %129, %130 : tensor<128x512xf32>
    %cst_36 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %132 = stablehlo.broadcast_in_dim %cst_36, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %133 = stablehlo.multiply %132, %131 : tensor<128x512xf32>
    %134 = stablehlo.add %126, %133 : tensor<128x512xf32>
    %cst_37 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %135 = stablehlo.broadcast_in_dim %cst_37, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %136 = stablehlo.multiply %135, %133 : tensor<128x512xf32>
    %137 = stablehlo.multiply %136, %49 : tensor<128x512xf32>
    %138 = stablehlo.add %134, %137 : tensor<128x512xf32>
    %cst_38 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %139 = stablehlo.reduce(%138 init: %cst_38) applies stablehlo.add across dimensions = [0] : (tensor<128x512xf32>, tensor<f32>) -> tensor<512xf32>
    %140 = stablehlo.reshape %139 : (tensor<512xf32>) -> tensor<1x512xf32>
    %cst_39 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %141 = stablehlo.reduce(%140 init: %cst_39) applies stablehlo.add across dimensions = [0] : (tensor<1x512xf32>, tensor<f32>) -> tensor<512xf32>
    %142 = stablehlo.dot_general %138, %40, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<128x512xf32>, tensor<128x512xf32>) -> tensor<512x512xf32>
    %143 = stablehlo.transpose %142, dims = [1, 0] : (tensor<512x512xf32>) -> tensor<512x512xf32>
    %144 = stablehlo.dot_general %138, %arg2, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<128x512xf32>, tensor<512x512xf32>) -> tensor<128x512xf32>
    %145 = stablehlo.multiply %27, %144 : tensor<128x512xf32>
    %cst_40 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %146 = stablehlo.reduce(%145 init: %cst_40) applies stablehlo.add across dimensions = [1] : (tensor<128x512xf32>, tensor<f32>) -> tensor<128xf32>
    %147 = stablehlo.reshape %146 : (tensor<128xf32>) -> tensor<128x1xf32>
    %148 = stablehlo.broadcast_in_dim %35, dims = [0, 1] : (tensor<128x1xf32>) -> tensor<128x512xf32>
    %149 = stablehlo.multiply %144, %148 : tensor<128x512xf32>
    %150 = stablehlo.multiply %147, %38 : tensor<128x1xf32>
    %cst_41 = stablehlo.constant dense<5.120000e+02> : tensor<f32>
    %151 = stablehlo.broadcast_in_dim %cst_41, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %152 = stablehlo.divide %150, %151 : tensor<128x1xf32>
    %cst_42 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %153 = stablehlo.reduce(%152 init: %cst_42) applies stablehlo.add across dimensions = [1] : (tensor<128x1xf32>, tensor<f32>) -> tensor<128xf32>
    %154 = stablehlo.broadcast_in_dim %153, dims = [0] : (tensor<128xf32>) -> tensor<128x512xf32>
    %155 = stablehlo.multiply %27, %154 : tensor<128x512xf32>
    %156 = stablehlo.add %149, %155 : tensor<128x512xf32>
    %157 = stablehlo.multiply %154, %27 : tensor<128x512xf32>
    %158 = stablehlo.add %156, %157 : tensor<128x512xf32>
    %159 = stablehlo.negate %158 : tensor<128x512xf32>
    %cst_43 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %160 = stablehlo.reduce(%159 init: %cst_43) applies stablehlo.add across dimensions = [1] : (tensor<128x512xf32>, tensor<f32>) -> tensor<128xf32>
    %161 = stablehlo.reshape %160 : (tensor<128xf32>) -> tensor<128x1xf32>
    %cst_44 = stablehlo.constant dense<5.120000e+02> : tensor<f32>
    %162 = stablehlo.broadcast_in_dim %cst_44, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %163 = stablehlo.divide %161, %162 : tensor<128x1xf32>
    %cst_45 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %164 = stablehlo.reduce(%163 init: %cst_45) applies stablehlo.add across dimensions = [1] : (tensor<128x1xf32>, tensor<f32>) -> tensor<128xf32>
    %165 = stablehlo.broadcast_in_dim %164, dims = [0] : (tensor<128xf32>) -> tensor<128x512xf32>
    %166 = stablehlo.add %158, %165 : tensor<128x512xf32>
    %167 = stablehlo.multiply %3, %166 : tensor<128x512xf32>
    %168 = stablehlo.multiply %166, %20 : tensor<128x512xf32>
    %cst_46 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %169 = stablehlo.broadcast_in_dim %cst_46, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %170 = stablehlo.multiply %169, %167 : tensor<128x512xf32>
    %171 = stablehlo.multiply %170, %16 : tensor<128x512xf32>
    %172 = stablehlo.multiply %171, %14 : tensor<128x512xf32>
    %173 = stablehlo.add %171, %172 : tensor<128x512xf32>
    %cst_47 = stablehlo.constant dense<0.797884583> : tensor<f32>
    %174 = stablehlo.broadcast_in_dim %cst_47, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %175 = stablehlo.multiply %174, %173 : tensor<128x512xf32>
    %176 = stablehlo.add %168, %175 : tensor<128x512xf32>
    %cst_48 = stablehlo.constant dense<4.471500e-02> : tensor<f32>
    %177 = stablehlo.broadcast_in_dim %cst_48, dims = [] : (tensor<f32>) -> tensor<128x512xf32>
    %178 = stablehlo.multiply %177, %175 : tensor<128x512xf32>
    %179 = stablehlo.multiply %178, %8 : tensor<128x512xf32>
    %180 = stablehlo.add %176, %179 : tensor<128x512xf32>
    %cst_49 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %181 = stablehlo.reduce(%180 init: %cst_49) applies stablehlo.add across dimensions = [0] : (tensor<128x512xf32>, tensor<f32>) -> tensor<512xf32>
    %182 = stablehlo.reshape %181 : (tensor<512xf32>) -> tensor<1x512xf32>
    %cst_50 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %183 = stablehlo.reduce(%182 init: %cst_50) applies stablehlo.add across dimensions = [0] : (tensor<1x512xf32>, tensor<f32>) -> tensor<512xf32>
    %184 = stablehlo.dot_general %180, %arg18, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<128x512xf32>, tensor<128x256xf32>) -> tensor<512x256xf32>
    %185 = stablehlo.transpose %184, dims = [1, 0] : (tensor<512x256xf32>) -> tensor<256x512xf32>
    %cst_51 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %186 = stablehlo.broadcast_in_dim %cst_51, dims = [] : (tensor<f32>) -> tensor<256x512xf32>
    %187 = stablehlo.multiply %186, %arg6 : tensor<256x512xf32>
    %cst_52 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %188 = stablehlo.broadcast_in_dim %cst_52, dims = [] : (tensor<f32>) -> tensor<256x512xf32>
    %189 = stablehlo.multiply %188, %185 : tensor<256x512xf32>
    %190 = stablehlo.add %187, %189 : tensor<256x512xf32>
    %cst_53 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %191 = stablehlo.broadcast_in_dim %cst_53, dims = [] : (tensor<f32>) -> tensor<512xf32>
    %192 = stablehlo.multiply %191, %arg7 : tensor<512xf32>
    %cst_54 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %193 = stablehlo.broadcast_in_dim %cst_54, dims = [] : (tensor<f32>) -> tensor<512xf32>
    %194 = stablehlo.multiply %193, %183 : tensor<512xf32>
    %195 = stablehlo.add %192, %194 : tensor<512xf32>
    %cst_55 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %196 = stablehlo.broadcast_in_dim %cst_55, dims = [] : (tensor<f32>) -> tensor<512x512xf32>
    %197 = stablehlo.multiply %196, %arg8 : tensor<512x512xf32>
    %cst_56 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %198 = stablehlo.broadcast_in_dim %cst_56, dims = [] : (tensor<f32>) -> tensor<512x512xf32>
    %199 = stablehlo.multiply %198, %143 : tensor<512x512xf32>
    %200 = stablehlo.add %197, %199 : tensor<512x512xf32>
    %cst_57 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %201 = stablehlo.broadcast_in_dim %cst_57, dims = [] : (tensor<f32>) -> tensor<512xf32>
    %202 = stablehlo.multiply %201, %arg9 : tensor<512xf32>
    %cst_58 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %203 = stablehlo.broadcast_in_dim %cst_58, dims = [] : (tensor<f32>) -> tensor<512xf32>
    %204 = stablehlo.multiply %203, %141 : tensor<512xf32>
    %205 = stablehlo.add %202, %204 : tensor<512xf32>
    %cst_59 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %206 = stablehlo.broadcast_in_dim %cst_59, dims = [] : (tensor<f32>) -> tensor<512x10xf32>
    %207 = stablehlo.multiply %206, %arg10 : tensor<512x10xf32>
    %cst_60 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %208 = stablehlo.broadcast_in_dim %cst_60, dims = [] : (tensor<f32>) -> tensor<512x10xf32>
    %209 = stablehlo.multiply %208, %101 : tensor<512x10xf32>
    %210 = stablehlo.add %207, %209 : tensor<512x10xf32>
    %cst_61 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %211 = stablehlo.broadcast_in_dim %cst_61, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %212 = stablehlo.multiply %211, %arg11 : tensor<10xf32>
    %cst_62 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %213 = stablehlo.broadcast_in_dim %cst_62, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %214 = stablehlo.multiply %213, %99 : tensor<10xf32>
    %215 = stablehlo.add %212, %214 : tensor<10xf32>
    %cst_63 = stablehlo.constant dense<9.900000e-01> : tensor<f32>
    %216 = stablehlo.broadcast_in_dim %cst_63, dims = [] : (tensor<f32>) -> tensor<256x512xf32>
    %217 = stablehlo.multiply %216, %arg12 : tensor<256x512xf32>
    %cst_64 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %218 = stablehlo.broadcast_in_dim %cst_64, dims = [] : (tensor<f32>) -> tensor<256x512xf32>
    %219 = stablehlo.multiply %218, %185 : tensor<256x512xf32>
    %220 = stablehlo.multiply %219, %185 : tensor<256x512xf32>
    %221 = stablehlo.add %217, %220 : tensor<256x512xf32>
    %cst_65 = stablehlo.constant dense<9.900000e-01> : tensor<f32>
    %222 = stablehlo.broadcast_in_dim %cst_65, dims = [] : (tensor<f32>) -> tensor<512xf32>
    %223 = stablehlo.multiply %222, %arg13 : tensor<512xf32>
    %cst_66 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %224 = stablehlo.broadcast_in_dim %cst_66, dims = [] : (tensor<f32>) -> tensor<512xf32>
    %225 = stablehlo.multiply %224, %183 : tensor<512xf32>
    %226 = stablehlo.multiply %225, %183 : tensor<512xf32>
    %227 = stablehlo.add %223, %226 : tensor<512xf32>
    %cst_67 = stablehlo.constant dense<9.900000e-01> : tensor<f32>
    %228 = stablehlo.broadcast_in_dim %cst_67, dims = [] : (tensor<f32>) -> tensor<512x512xf32>
    %229 = stablehlo.multiply %228, %arg14 : tensor<512x512xf32>
    %cst_68 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %230 = stablehlo.broadcast_in_dim %cst_68, dims = [] : (tensor<f32>) -> tensor<512x512xf32>
    %231 = stablehlo.multiply %230, %143 : tensor<512x512xf32>
    %232 = stablehlo.multiply %231, %143 : tensor<512x512xf32>
    %233 = stablehlo.add %229, %232 : tensor<512x512xf32>
    %cst_69 = stablehlo.constant dense<9.900000e-01> : tensor<f32>
    %234 = stablehlo.broadcast_in_dim %cst_69, dims = [] : (tensor<f32>) -> tensor<512xf32>
    %235 = stablehlo.multiply %234, %arg15 : tensor<512xf32>
    %cst_70 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %236 = stablehlo.broadcast_in_dim %cst_70, dims = [] : (tensor<f32>) -> tensor<512xf32>
    %237 = stablehlo.multiply %236, %141 : tensor<512xf32>
    %238 = stablehlo.multiply %237, %141 : tensor<512xf32>
    %239 = stablehlo.add %235, %238 : tensor<512xf32>
    %cst_71 = stablehlo.constant dense<9.900000e-01> : tensor<f32>
    %240 = stablehlo.broadcast_in_dim %cst_71, dims = [] : (tensor<f32>) -> tensor<512x10xf32>
    %241 = stablehlo.multiply %240, %arg16 : tensor<512x10xf32>
    %cst_72 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %242 = stablehlo.broadcast_in_dim %cst_72, dims = [] : (tensor<f32>) -> tensor<512x10xf32>
    %243 = stablehlo.multiply %242, %101 : tensor<512x10xf32>
    %244 = stablehlo.multiply %243, %101 : tensor<512x10xf32>
    %245 = stablehlo.add %241, %244 : tensor<512x10xf32>
    %cst_73 = stablehlo.constant dense<9.900000e-01> : tensor<f32>
    %246 = stablehlo.broadcast_in_dim %cst_73, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %247 = stablehlo.multiply %246, %arg17 : tensor<10xf32>
    %cst_74 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %248 = stablehlo.broadcast_in_dim %cst_74, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %249 = stablehlo.multiply %248, %99 : tensor<10xf32>
    %250 = stablehlo.multiply %249, %99 : tensor<10xf32>
    %251 = stablehlo.add %247, %250 : tensor<10xf32>
    %cst_75 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %252 = stablehlo.broadcast_in_dim %cst_75, dims = [] : (tensor<f32>) -> tensor<256x512xf32>
    %253 = stablehlo.multiply %252, %190 : tensor<256x512xf32>
    %254 = stablehlo.sqrt %221 : tensor<256x512xf32>
    %cst_76 = stablehlo.constant dense<9.99999993E-9> : tensor<f32>
    %255 = stablehlo.broadcast_in_dim %cst_76, dims = [] : (tensor<f32>) -> tensor<256x512xf32>
    %256 = stablehlo.add %254, %255 : tensor<256x512xf32>
    %257 = stablehlo.divide %253, %256 : tensor<256x512xf32>
    %258 = stablehlo.subtract %arg0, %257 : tensor<256x512xf32>
    %cst_77 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %259 = stablehlo.broadcast_in_dim %cst_77, dims = [] : (tensor<f32>) -> tensor<512xf32>
    %260 = stablehlo.multiply %259, %195 : tensor<512xf32>
    %261 = stablehlo.sqrt %227 : tensor<512xf32>
    %cst_78 = stablehlo.constant dense<9.99999993E-9> : tensor<f32>
    %262 = stablehlo.broadcast_in_dim %cst_78, dims = [] : (tensor<f32>) -> tensor<512xf32>
    %263 = stablehlo.add %261, %262 : tensor<512xf32>
    %264 = stablehlo.divide %260, %263 : tensor<512xf32>
    %265 = stablehlo.subtract %arg1, %264 : tensor<512xf32>
    %cst_79 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %266 = stablehlo.broadcast_in_dim %cst_79, dims = [] : (tensor<f32>) -> tensor<512x512xf32>
    %267 = stablehlo.multiply %266, %200 : tensor<512x512xf32>
    %268 = stablehlo.sqrt %233 : tensor<512x512xf32>
    %cst_80 = stablehlo.constant dense<9.99999993E-9> : tensor<f32>
    %269 = stablehlo.broadcast_in_dim %cst_80, dims = [] : (tensor<f32>) -> tensor<512x512xf32>
    %270 = stablehlo.add %268, %269 : tensor<512x512xf32>
    %271 = stablehlo.divide %267, %270 : tensor<512x512xf32>
    %272 = stablehlo.subtract %arg2, %271 : tensor<512x512xf32>
    %cst_81 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %273 = stablehlo.broadcast_in_dim %cst_81, dims = [] : (tensor<f32>) -> tensor<512xf32>
    %274 = stablehlo.multiply %273, %205 : tensor<512xf32>
    %275 = stablehlo.sqrt %239 : tensor<512xf32>
    %cst_82 = stablehlo.constant dense<9.99999993E-9> : tensor<f32>
    %276 = stablehlo.broadcast_in_dim %cst_82, dims = [] : (tensor<f32>) -> tensor<512xf32>
    %277 = stablehlo.add %275, %276 : tensor<512xf32>
    %278 = stablehlo.divide %274, %277 : tensor<512xf32>
    %279 = stablehlo.subtract %arg3, %278 : tensor<512xf32>
    %cst_83 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %280 = stablehlo.broadcast_in_dim %cst_83, dims = [] : (tensor<f32>) -> tensor<512x10xf32>
    %281 = stablehlo.multiply %280, %210 : tensor<512x10xf32>
    %282 = stablehlo.sqrt %245 : tensor<512x10xf32>
    %cst_84 = stablehlo.constant dense<9.99999993E-9> : tensor<f32>
    %283 = stablehlo.broadcast_in_dim %cst_84, dims = [] : (tensor<f32>) -> tensor<512x10xf32>
    %284 = stablehlo.add %282, %283 : tensor<512x10xf32>
    %285 = stablehlo.divide %281, %284 : tensor<512x10xf32>
    %286 = stablehlo.subtract %arg4, %285 : tensor<512x10xf32>
    %cst_85 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %287 = stablehlo.broadcast_in_dim %cst_85, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %288 = stablehlo.multiply %287, %215 : tensor<10xf32>
    %289 = stablehlo.sqrt %251 : tensor<10xf32>
    %cst_86 = stablehlo.constant dense<9.99999993E-9> : tensor<f32>
    %290 = stablehlo.broadcast_in_dim %cst_86, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %291 = stablehlo.add %289, %290 : tensor<10xf32>
    %292 = stablehlo.divide %288, %291 : tensor<10xf32>
    %293 = stablehlo.subtract %arg5, %292 : tensor<10xf32>
    return %91, %258, %265, %272, %279, %286, %293, %190, %195, %200, %205, %210, %215, %221, %227, %233, %239, %245, %251 : tensor<f32>, tensor<256x512xf32>, tensor<512xf32>, tensor<512x512xf32>, tensor<512xf32>, tensor<512x10xf32>, tensor<10xf32>, tensor<256x512xf32>, tensor<512xf32>, tensor<512x512xf32>, tensor<512xf32>, tensor<512x10xf32>, tensor<10xf32>, tensor<256x512xf32>, tensor<512xf32>, tensor<512x512xf32>, tensor<512xf32>, tensor<512x10xf32>, tensor<10xf32>
  }
  func.func private @log_softmax(%arg0: tensor<128x10xf32>) -> (tensor<128x10xf32>, tensor<128x10xf32>, tensor<128x1xf32>) {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<128x10xf32>, tensor<f32>) -> tensor<128xf32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<128xf32>
    %2 = stablehlo.maximum %1, %0 : tensor<128xf32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<128xf32>) -> tensor<128x1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<128x1xf32>) -> tensor<128x10xf32>
    %5 = stablehlo.subtract %arg0, %4 : tensor<128x10xf32>
    %6 = stablehlo.exponential %5 : tensor<128x10xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.reduce(%6 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<128x10xf32>, tensor<f32>) -> tensor<128xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0] : (tensor<128xf32>) -> tensor<128x1xf32>
    %9 = stablehlo.log %8 : tensor<128x1xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<128x1xf32>) -> tensor<128x10xf32>
    %11 = stablehlo.subtract %5, %10 : tensor<128x10xf32>
    return %11, %6, %8 : tensor<128x10xf32>, tensor<128x10xf32>, tensor<128x1xf32>
  }
  func.func private @take_along_axis(%arg0: tensor<128x10xf32>, %arg1: tensor<128x1xi32>) -> (tensor<128x1xf32>, tensor<128x1x1xi32>) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<128x1xi32>
    %1 = stablehlo.compare  LT, %arg1, %0,  SIGNED : (tensor<128x1xi32>, tensor<128x1xi32>) -> tensor<128x1xi1>
    %c_0 = stablehlo.constant dense<10> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<128x1xi32>
    %3 = stablehlo.add %arg1, %2 : tensor<128x1xi32>
    %4 = stablehlo.select %1, %3, %arg1 : tensor<128x1xi1>, tensor<128x1xi32>
    %5 = stablehlo.reshape %4 : (tensor<128x1xi32>) -> tensor<128x1x1xi32>
    %c_1 = stablehlo.constant dense<9> : tensor<1xi32>
    %c_2 = stablehlo.constant dense<0> : tensor<i32>
    %6 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<128x1x1xi32>
    %7 = stablehlo.compare  GE, %5, %6,  SIGNED : (tensor<128x1x1xi32>, tensor<128x1x1xi32>) -> tensor<128x1x1xi1>
    %8 = stablehlo.broadcast_in_dim %c_1, dims = [2] : (tensor<1xi32>) -> tensor<1x1x1xi32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [0, 1, 2] : (tensor<1x1x1xi32>) -> tensor<128x1x1xi32>
    %10 = stablehlo.compare  LE, %5, %9,  SIGNED : (tensor<128x1x1xi32>, tensor<128x1x1xi32>) -> tensor<128x1x1xi1>
    %11 = stablehlo.and %7, %10 : tensor<128x1x1xi1>
    %c_3 = stablehlo.constant dense<true> : tensor<i1>
    %12 = stablehlo.reduce(%11 init: %c_3) applies stablehlo.and across dimensions = [2] : (tensor<128x1x1xi1>, tensor<i1>) -> tensor<128x1xi1>
    %13 = "stablehlo.gather"(%arg0, %5) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>}> : (tensor<128x10xf32>, tensor<128x1x1xi32>) -> tensor<128x1xf32>
    %cst = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %14 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<128x1xf32>
    %15 = stablehlo.select %12, %13, %14 : tensor<128x1xi1>, tensor<128x1xf32>
    return %15, %5 : tensor<128x1xf32>, tensor<128x1x1xi32>
  }
  func.func private @take_along_axis_24(%arg0: tensor<128x1x1xi32>, %arg1: tensor<128x1xf32>) -> tensor<128x10xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<128x10xf32>
    %1 = "stablehlo.scatter"(%0, %arg0, %arg1) <{indices_are_sorted = false, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>, unique_indices = false}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
      %2 = stablehlo.add %arg2, %arg3 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<128x10xf32>, tensor<128x1x1xi32>, tensor<128x1xf32>) -> tensor<128x10xf32>
    return %1 : tensor<128x10xf32>
  }
  func.func private @log_softmax_27(%arg0: tensor<128x10xf32>, %arg1: tensor<128x1xf32>, %arg2: tensor<128x10xf32>) -> tensor<128x10xf32> {
    %0 = stablehlo.negate %arg2 : tensor<128x10xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<128x10xf32>, tensor<f32>) -> tensor<128xf32>
    %2 = stablehlo.reshape %1 : (tensor<128xf32>) -> tensor<128x1xf32>
    %3 = stablehlo.divide %2, %arg1 : tensor<128x1xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %4 = stablehlo.reduce(%3 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<128x1xf32>, tensor<f32>) -> tensor<128xf32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0] : (tensor<128xf32>) -> tensor<128x10xf32>
    %6 = stablehlo.multiply %5, %arg0 : tensor<128x10xf32>
    %7 = stablehlo.add %arg2, %6 : tensor<128x10xf32>
    return %7 : tensor<128x10xf32>
  }
}

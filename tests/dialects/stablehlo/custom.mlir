module {
  func.func @identity(%arg0: tensor<4xf32>) -> tensor<4xf32> {
    return %arg0 : tensor<4xf32>
  }
  func.func @ops(%arg0: tensor<4xf32>, %arg1: tensor<4xi32>, %arg2: tensor<4xi1>, %arg3: tensor<f32>, %arg4: tensor<i32>, %arg5: tensor<4x4xf32>, %arg6: tensor<4xcomplex<f32>>, %arg7: !stablehlo.token, %arg8: tensor<1xi32>, %arg9: tensor<1x4x4x1xf32>, %arg10: tensor<i1>, %arg11: tensor<2x2x1x1xf32>, %arg12: tensor<2x2xi32>, %arg13: tensor<2x1xi32>, %arg14: tensor<2xui64>, %arg15: tensor<2xf32>, %arg16: tuple<tensor<4xf32>, tensor<i32>>, %arg17: !stablehlo.future<tensor<4xf32>>, %arg18: tensor<4x4x4xf32>) {
    %0 = stablehlo.negate %arg0 : tensor<4xf32>
    %1 = stablehlo.sign %arg0 : tensor<4xf32>
    %2 = stablehlo.abs %arg0 : tensor<4xf32>
    %3 = stablehlo.ceil %arg0 : tensor<4xf32>
    %4 = stablehlo.floor %arg0 : tensor<4xf32>
    %5 = stablehlo.round_nearest_afz %arg0 : tensor<4xf32>
    %6 = stablehlo.round_nearest_even %arg0 : tensor<4xf32>
    %7 = stablehlo.cbrt %arg0 : tensor<4xf32>
    %8 = stablehlo.cosine %arg0 : tensor<4xf32>
    %9 = stablehlo.exponential %arg0 : tensor<4xf32>
    %10 = stablehlo.exponential_minus_one %arg0 : tensor<4xf32>
    %11 = stablehlo.log %arg0 : tensor<4xf32>
    %12 = stablehlo.log_plus_one %arg0 : tensor<4xf32>
    %13 = stablehlo.logistic %arg0 : tensor<4xf32>
    %14 = stablehlo.rsqrt %arg0 : tensor<4xf32>
    %15 = stablehlo.sine %arg0 : tensor<4xf32>
    %16 = stablehlo.sqrt %arg0 : tensor<4xf32>
    %17 = stablehlo.tan %arg0 : tensor<4xf32>
    %18 = stablehlo.tanh %arg0 : tensor<4xf32>
    %19 = stablehlo.exponential %arg0 {result_accuracy = #stablehlo.result_accuracy<atol = 1.000000e-01, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<4xf32>
    %20 = stablehlo.log %arg0 {result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : tensor<4xf32>
    %21 = stablehlo.abs %arg6 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
    %22 = stablehlo.real %arg6 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
    %23 = stablehlo.imag %arg6 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
    %24 = stablehlo.convert %arg0 : (tensor<4xf32>) -> tensor<4xf8E4M3FN>
    %25 = stablehlo.is_finite %arg0 : (tensor<4xf32>) -> tensor<4xi1>
    %26 = stablehlo.negate %arg0 : (tensor<4xf32>) -> tensor<?xf32, #stablehlo.bounds<4>>
    %27 = stablehlo.not %arg1 : tensor<4xi32>
    %28 = stablehlo.popcnt %arg1 : tensor<4xi32>
    %29 = stablehlo.count_leading_zeros %arg1 : tensor<4xi32>
    %30 = stablehlo.add %arg0, %arg0 : tensor<4xf32>
    %31 = stablehlo.multiply %arg0, %arg0 : tensor<4xf32>
    %32 = stablehlo.maximum %arg0, %arg0 : tensor<4xf32>
    %33 = stablehlo.minimum %arg0, %arg0 : tensor<4xf32>
    %34 = stablehlo.subtract %arg0, %arg0 : tensor<4xf32>
    %35 = stablehlo.divide %arg0, %arg0 : tensor<4xf32>
    %36 = stablehlo.remainder %arg0, %arg0 : tensor<4xf32>
    %37 = stablehlo.power %arg0, %arg0 : tensor<4xf32>
    %38 = stablehlo.atan2 %arg0, %arg0 : tensor<4xf32>
    %39 = stablehlo.add %arg0, %arg0 {note = 1 : i64} : (tensor<4xf32>, tensor<4xf32>) -> tensor<?xf32>
    %40 = stablehlo.and %arg1, %arg1 : tensor<4xi32>
    %41 = stablehlo.or %arg1, %arg1 : tensor<4xi32>
    %42 = stablehlo.xor %arg1, %arg1 : tensor<4xi32>
    %43 = stablehlo.shift_left %arg1, %arg1 : tensor<4xi32>
    %44 = stablehlo.shift_right_arithmetic %arg1, %arg1 : tensor<4xi32>
    %45 = stablehlo.shift_right_logical %arg1, %arg1 : tensor<4xi32>
    %46 = stablehlo.complex %arg0, %arg0 : tensor<4xcomplex<f32>>
    %47 = stablehlo.complex %arg0, %arg0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<?xcomplex<f32>>
    %48 = stablehlo.compare GE, %arg0, %arg0, TOTALORDER : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
    %49 = stablehlo.select %arg2, %arg0, %arg0 : tensor<4xi1>, tensor<4xf32>
    %50 = stablehlo.select %arg2, %arg0, %arg0 : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<?xf32>
    %51 = stablehlo.clamp %arg0, %arg0, %arg0 : tensor<4xf32>
    %52 = stablehlo.clamp %arg3, %arg0, %arg3 : (tensor<f32>, tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %53 = stablehlo.reduce_precision %arg0, format = e5m10 : tensor<4xf32>
    %54 = stablehlo.bitcast_convert %arg0 : (tensor<4xf32>) -> tensor<4xi32>
    %c = stablehlo.constant {note = 1 : i64} dense<[true, false]> : tensor<2xi1>
    %c_0 = stablehlo.constant dense<"0x0000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000010000"> : tensor<101xi1>
    %55 = stablehlo.iota dim = 0 : tensor<4xi32>
    %56 = stablehlo.dynamic_iota %arg8, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
    %57 = stablehlo.partition_id : tensor<ui32>
    %58 = stablehlo.replica_id : tensor<ui32>
    %59 = stablehlo.rng %arg3, %arg3, %arg8, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<1xi32>) -> tensor<?xf32>
    %output_state, %output = stablehlo.rng_bit_generator %arg14, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
    %60 = stablehlo.broadcast %arg0, sizes = [4] : (tensor<4xf32>) -> tensor<4x4xf32>
    %61 = stablehlo.broadcast_in_dim %arg3, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %62 = stablehlo.dynamic_broadcast_in_dim %arg0, %arg8, dims = [0] {known_nonexpanding_dimensions = array<i64: 0>} : (tensor<4xf32>, tensor<1xi32>) -> tensor<?xf32>
    %63 = stablehlo.reshape %arg5 : (tensor<4x4xf32>) -> tensor<1x4x4x1xf32>
    %64 = stablehlo.dynamic_reshape %arg5, %arg8 : (tensor<4x4xf32>, tensor<1xi32>) -> tensor<?xf32>
    %65 = stablehlo.transpose %arg5, dims = [1, 0] : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %66 = stablehlo.reverse %arg0, dims = [0] : tensor<4xf32>
    %67 = stablehlo.concatenate %arg15, %arg15, dim = 0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
    %68 = stablehlo.pad %arg15, %arg3, low = [-1], high = [2], interior = [1] : (tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
    %69 = stablehlo.dynamic_pad %arg0, %arg3, %arg8, %arg8, %arg8 : (tensor<4xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
    %70 = stablehlo.slice %arg5 [0:4:2, 1:3] : (tensor<4x4xf32>) -> tensor<2x2xf32>
    %71 = stablehlo.dynamic_slice %arg0, %arg4, sizes = [2] : (tensor<4xf32>, tensor<i32>) -> tensor<2xf32>
    %72 = stablehlo.real_dynamic_slice %arg0, %arg8, %arg8, %arg8 : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
    %73 = stablehlo.dynamic_update_slice %arg0, %arg15, %arg4 : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
    %74 = stablehlo.get_dimension_size %arg0, dim = 0 : (tensor<4xf32>) -> tensor<i32>
    %75 = stablehlo.set_dimension_size %arg0, %arg4, dim = 0 : (tensor<4xf32>, tensor<i32>) -> tensor<?xf32, #stablehlo.bounds<4>>
    %76 = "stablehlo.gather"(%arg0, %arg13) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<4xf32>, tensor<2x1xi32>) -> tensor<2xf32>
    %77 = "stablehlo.dynamic_gather"(%arg0, %arg13, %arg8) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false}> : (tensor<4xf32>, tensor<2x1xi32>, tensor<1xi32>) -> tensor<2xf32>
    %78 = "stablehlo.torch_index_select"(%arg0, %arg1) <{batch_dims = 0 : i64, dim = 0 : i64}> : (tensor<4xf32>, tensor<4xi32>) -> tensor<4xf32>
    %79 = "stablehlo.scatter"(%arg0, %arg13, %arg15) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = true}> ({
    ^bb0(%arg19: tensor<f32>, %arg20: tensor<f32>):
      %181 = stablehlo.add %arg19, %arg20 : tensor<f32>
      stablehlo.return %181 : tensor<f32>
    }) : (tensor<4xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<4xf32>
    %80 = stablehlo.tuple %arg0, %arg4 : tuple<tensor<4xf32>, tensor<i32>>
    %81 = stablehlo.tuple  : tuple<>
    %82 = stablehlo.get_tuple_element %arg16[1] : (tuple<tensor<4xf32>, tensor<i32>>) -> tensor<i32>
    %83 = stablehlo.dot %arg5, %arg5 : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %84 = stablehlo.dot %arg5, %arg5, precision = [HIGH, HIGHEST] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %85 = stablehlo.dot_general %arg5, %arg5, batching_dims = [0] x [1], contracting_dims = [1] x [0], precision = [HIGH, HIGHEST] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4xf32>
    %86 = stablehlo.dot_general %arg0, %arg0, contracting_dims = [] x [], algorithm = <lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4x4xf32>
    %87 = stablehlo.dot_general %arg0, %arg0, contracting_dims = [] x [], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = f8E5M2, rhs_precision_type = f8E5M2, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = true> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4x4xf32>
    %88 = stablehlo.einsum %arg5, %arg5, config = "ab,bc->ac" : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %89 = stablehlo.unary_einsum %arg5, config = "ab->a" : (tensor<4x4xf32>) -> tensor<4xf32>
    %90 = stablehlo.convolution(%arg9, %arg11) dim_numbers = [b, 0, 1, f]x[1, 0, i, o]->[b, 0, 1, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x4x1xf32>, tensor<2x2x1x1xf32>) -> tensor<1x3x3x1xf32>
    %91 = stablehlo.convolution(%arg9, %arg11) dim_numbers = [b, 0, 1, f]x[1, 0, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[0, 1], [1, 0]], lhs_dilate = [1, 1], rhs_dilate = [1, 1], reverse = [true, false]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision HIGHEST>]} : (tensor<1x4x4x1xf32>, tensor<2x2x1x1xf32>) -> tensor<1x4x4x1xf32>
    %92 = "stablehlo.dynamic_conv"(%arg9, %arg11, %arg12) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[1, 0, i, o]->[b, 0, 1, f]>, feature_group_count = 1 : i64}> : (tensor<1x4x4x1xf32>, tensor<2x2x1x1xf32>, tensor<2x2xi32>) -> tensor<1x4x4x1xf32>
    %93 = stablehlo.cholesky %arg5 : tensor<4x4xf32>
    %94 = stablehlo.cholesky %arg5, lower = true : tensor<4x4xf32>
    %95 = "stablehlo.triangular_solve"(%arg5, %arg5) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %96 = stablehlo.fft %arg6, type = IFFT, length = [4] : (tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>>
    %97 = "stablehlo.batch_norm_inference"(%arg5, %arg0, %arg0, %arg0, %arg0) <{epsilon = 5.000000e-01 : f32, feature_index = 0 : i64}> : (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4x4xf32>
    %output_1, %batch_mean, %batch_var = "stablehlo.batch_norm_training"(%arg5, %arg0, %arg0) <{epsilon = 5.000000e-01 : f32, feature_index = 0 : i64}> : (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>) -> (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>)
    %grad_operand, %grad_scale, %grad_offset = "stablehlo.batch_norm_grad"(%arg5, %arg0, %arg0, %arg0, %arg5) <{epsilon = 5.000000e-01 : f32, feature_index = 0 : i64}> : (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>)
    %98 = "stablehlo.map"(%arg0, %arg0) <{dimensions = array<i64: 0>}> ({
    ^bb0(%arg19: tensor<f32>, %arg20: tensor<f32>):
      %181 = stablehlo.add %arg19, %arg20 : tensor<f32>
      stablehlo.return %181 : tensor<f32>
    }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %99 = stablehlo.reduce(%arg0 init: %arg3) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
    %100 = stablehlo.reduce(%arg0 init: %arg3) across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
     reducer(%arg19: tensor<f32>, %arg20: tensor<f32>)  {
      stablehlo.return %arg19 : tensor<f32>
    }
    %101:2 = stablehlo.reduce(%arg0 init: %arg3), (%arg1 init: %arg4) across dimensions = [0] : (tensor<4xf32>, tensor<4xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
     reducer(%arg19: tensor<f32>, %arg21: tensor<f32>) (%arg20: tensor<i32>, %arg22: tensor<i32>)  {
      stablehlo.return %arg21, %arg20 : tensor<f32>, tensor<i32>
    }
    %102 = "stablehlo.reduce_window"(%arg0, %arg3) <{padding = dense<0> : tensor<1x2xi64>, window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
    ^bb0(%arg19: tensor<f32>, %arg20: tensor<f32>):
      %181 = stablehlo.add %arg19, %arg20 : tensor<f32>
      stablehlo.return %181 : tensor<f32>
    }) : (tensor<4xf32>, tensor<f32>) -> tensor<2xf32>
    %103 = "stablehlo.select_and_scatter"(%arg0, %arg15, %arg3) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
    ^bb0(%arg19: tensor<f32>, %arg20: tensor<f32>):
      %181 = stablehlo.compare LT, %arg19, %arg20 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %181 : tensor<i1>
    }, {
    ^bb0(%arg19: tensor<f32>, %arg20: tensor<f32>):
      %181 = stablehlo.add %arg19, %arg20 : tensor<f32>
      stablehlo.return %181 : tensor<f32>
    }) : (tensor<4xf32>, tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
    %104 = "stablehlo.sort"(%arg0) ({
    ^bb0(%arg19: tensor<f32>, %arg20: tensor<f32>):
      %181 = stablehlo.compare LT, %arg19, %arg20 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %181 : tensor<i1>
    }) : (tensor<4xf32>) -> tensor<4xf32>
    %105 = "stablehlo.sort"(%arg0) <{dimension = 0 : i64, is_stable = true}> ({
    ^bb0(%arg19: tensor<f32>, %arg20: tensor<f32>):
      %181 = stablehlo.compare LT, %arg19, %arg20 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %181 : tensor<i1>
    }) : (tensor<4xf32>) -> tensor<4xf32>
    %106 = "stablehlo.if"(%arg10) ({
      stablehlo.return %arg0 : tensor<4xf32>
    }, {
      stablehlo.return %arg0 : tensor<4xf32>
    }) : (tensor<i1>) -> tensor<4xf32>
    %107 = "stablehlo.case"(%arg4) ({
      stablehlo.return %arg0 : tensor<4xf32>
    }, {
      stablehlo.return %arg0 : tensor<4xf32>
    }, {
      stablehlo.return %arg0 : tensor<4xf32>
    }) : (tensor<i32>) -> tensor<4xf32>
    %108:2 = stablehlo.while(%iterArg = %arg10, %iterArg_2 = %arg0) : tensor<i1>, tensor<4xf32> attributes {note = 1 : i64}
    cond {
      stablehlo.return %iterArg : tensor<i1>
    } do {
      stablehlo.return %arg10, %iterArg_2 : tensor<i1>, tensor<4xf32>
    }
    %109:2 = stablehlo.optimization_barrier %arg0, %arg7 : tensor<4xf32>, !stablehlo.token
    stablehlo.optimization_barrier()
    stablehlo.custom_call @"a b"() : () -> ()
    %110 = stablehlo.custom_call @f(%arg0) {api_version = 4 : i32, backend_config = {n = 1 : i64}, called_computations = [@ops], has_side_effect = true, operand_layouts = [dense<0> : tensor<1xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<0> : tensor<1xindex>]} : (tensor<4xf32>) -> tensor<4xf32>
    %111 = stablehlo.composite "my.op" %arg0 {decomposition = @identity} : (tensor<4xf32>) -> tensor<4xf32>
    %112 = stablehlo.composite "my.op" %arg0 ({
    ^bb0(%arg19: tensor<f32>, %arg20: tensor<f32>):
      %181 = stablehlo.add %arg19, %arg20 : tensor<f32>
      stablehlo.return %181 : tensor<f32>
    }, {
    ^bb0(%arg19: tensor<f32>, %arg20: tensor<f32>):
      stablehlo.return %arg19 : tensor<f32>
    }) {composite_attributes = {n = 1 : i64}, decomposition = @identity, version = 2 : i32} : (tensor<4xf32>) -> tensor<4xf32>
    %113 = "stablehlo.async_start"(%arg0) ({
    ^bb0(%arg19: tensor<4xf32>):
      %181 = "stablehlo.collective_permute"(%arg19) <{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
      stablehlo.return %181 : tensor<4xf32>
    }) : (tensor<4xf32>) -> !stablehlo.future<tensor<4xf32>>
    %114 = "stablehlo.async_done"(%arg17) : (!stablehlo.future<tensor<4xf32>>) -> tensor<4xf32>
    %115 = stablehlo.create_token : !stablehlo.token
    %116 = stablehlo.after_all %arg7, %arg7 : !stablehlo.token
    %117 = stablehlo.after_all  : !stablehlo.token
    %118:2 = "stablehlo.infeed"(%arg7) <{infeed_config = ""}> : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
    %119:2 = "stablehlo.infeed"(%arg7) <{infeed_config = "c", layout = [[0]]}> : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
    %120 = "stablehlo.outfeed"(%arg0, %arg7) <{outfeed_config = ""}> : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
    %121 = "stablehlo.send"(%arg0, %arg7) <{channel_handle = #stablehlo.channel_handle<handle = 3, type = 1>, source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
    %122:2 = "stablehlo.recv"(%arg7) <{channel_handle = #stablehlo.channel_handle<handle = 3, type = 3>, is_host_transfer = true}> : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
    %123 = "stablehlo.all_gather"(%arg15) <{all_gather_dim = 0 : i64, channel_handle = #stablehlo.channel_handle<handle = 3, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, use_global_device_ids}> : (tensor<2xf32>) -> tensor<4xf32>
    %124:2 = "stablehlo.all_reduce"(%arg0, %arg0) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
    ^bb0(%arg19: tensor<f32>, %arg20: tensor<f32>):
      %181 = stablehlo.add %arg19, %arg20 : tensor<f32>
      stablehlo.return %181 : tensor<f32>
    }) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
    %125 = "stablehlo.all_to_all"(%arg0) <{concat_dimension = 0 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, split_count = 2 : i64, split_dimension = 0 : i64}> : (tensor<4xf32>) -> tensor<4xf32>
    %126 = "stablehlo.reduce_scatter"(%arg0) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, scatter_dimension = 0 : i64}> ({
    ^bb0(%arg19: tensor<f32>, %arg20: tensor<f32>):
      %181 = stablehlo.add %arg19, %arg20 : tensor<f32>
      stablehlo.return %181 : tensor<f32>
    }) : (tensor<4xf32>) -> tensor<2xf32>
    %127 = "stablehlo.collective_broadcast"(%arg0) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
    %128 = "stablehlo.collective_permute"(%arg0) <{channel_handle = #stablehlo.channel_handle<handle = 3, type = 1>, source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
    %129 = "stablehlo.cross-replica-sum"(%arg0) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
    %130 = "stablehlo.all_reduce"(%arg0) <{replica_groups = #stablehlo.replica_group_mesh_axes<mesh = #stablehlo.mesh<axes=[<name = "x", size = 4>, <name = "y", size = 1>], device_ids=dense<[3, 2, 1, 0]> : tensor<4xi64>>, axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>, #stablehlo.axis_ref<name = "y">]>}> ({
    ^bb0(%arg19: tensor<f32>, %arg20: tensor<f32>):
      %181 = stablehlo.add %arg19, %arg20 : tensor<f32>
      stablehlo.return %181 : tensor<f32>
    }) : (tensor<4xf32>) -> tensor<4xf32>
    %131 = chlo._asin_acos_kernel %arg6 : tensor<4xcomplex<f32>> -> tensor<4xcomplex<f32>>
    %132 = chlo.conj %arg6 : tensor<4xcomplex<f32>> -> tensor<4xcomplex<f32>>
    %133 = chlo.acos %arg0 : tensor<4xf32> -> tensor<4xf32>
    %134 = chlo.acosh %arg0 : tensor<4xf32> -> tensor<4xf32>
    %135 = chlo.asin %arg0 : tensor<4xf32> -> tensor<4xf32>
    %136 = chlo.asinh %arg0 : tensor<4xf32> -> tensor<4xf32>
    %137 = chlo.atan %arg0 : tensor<4xf32> -> tensor<4xf32>
    %138 = chlo.atanh %arg0 : tensor<4xf32> -> tensor<4xf32>
    %139 = chlo.bessel_i1e %arg0 : tensor<4xf32> -> tensor<4xf32>
    %140 = chlo.cosh %arg0 : tensor<4xf32> -> tensor<4xf32>
    %141 = chlo.digamma %arg0 : tensor<4xf32> -> tensor<4xf32>
    %142 = chlo.erf %arg0 : tensor<4xf32> -> tensor<4xf32>
    %143 = chlo.erf_inv %arg0 : tensor<4xf32> -> tensor<4xf32>
    %144 = chlo.erfc %arg0 : tensor<4xf32> -> tensor<4xf32>
    %145 = chlo.lgamma %arg0 : tensor<4xf32> -> tensor<4xf32>
    %146 = chlo.sinh %arg0 : tensor<4xf32> -> tensor<4xf32>
    %147 = chlo.square %arg0 : tensor<4xf32> -> tensor<4xf32>
    %148 = chlo.tan %arg0 : tensor<4xf32> -> tensor<4xf32>
    %149 = chlo.is_inf %arg0 : tensor<4xf32> -> tensor<4xi1>
    %150 = chlo.is_neg_inf %arg0 : tensor<4xf32> -> tensor<4xi1>
    %151 = chlo.is_pos_inf %arg0 : tensor<4xf32> -> tensor<4xi1>
    %152 = chlo.next_after %arg0, %arg0 : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>
    %153 = chlo.polygamma %arg0, %arg0 : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>
    %154 = chlo.zeta %arg0, %arg0 : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>
    %155 = chlo.mulhi %arg1, %arg1 : tensor<4xi32>, tensor<4xi32> -> tensor<4xi32>
    %156 = chlo.broadcast_add %arg0, %arg3 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %157 = chlo.broadcast_atan2 %arg0, %arg3 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %158 = chlo.broadcast_divide %arg0, %arg3 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %159 = chlo.broadcast_maximum %arg0, %arg3 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %160 = chlo.broadcast_minimum %arg0, %arg3 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %161 = chlo.broadcast_multiply %arg0, %arg3 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %162 = chlo.broadcast_next_after %arg0, %arg3 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %163 = chlo.broadcast_polygamma %arg0, %arg3 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %164 = chlo.broadcast_power %arg0, %arg3 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %165 = chlo.broadcast_remainder %arg0, %arg3 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %166 = chlo.broadcast_subtract %arg0, %arg3 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %167 = chlo.broadcast_zeta %arg0, %arg3 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %168 = chlo.broadcast_and %arg1, %arg4 : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
    %169 = chlo.broadcast_or %arg1, %arg4 : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
    %170 = chlo.broadcast_xor %arg1, %arg4 : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
    %171 = chlo.broadcast_shift_left %arg1, %arg4 : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
    %172 = chlo.broadcast_shift_right_arithmetic %arg1, %arg4 : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
    %173 = chlo.broadcast_shift_right_logical %arg1, %arg4 : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
    %174 = chlo.broadcast_complex %arg0, %arg3 : (tensor<4xf32>, tensor<f32>) -> tensor<4xcomplex<f32>>
    %175 = chlo.broadcast_compare %arg0, %arg3 {broadcast_dimensions = array<i64>, compare_type = #chlo<comparison_type FLOAT>, comparison_direction = #chlo<comparison_direction LE>} : (tensor<4xf32>, tensor<f32>) -> tensor<4xi1>
    %176 = chlo.broadcast_select %arg2, %arg0, %arg3 : (tensor<4xi1>, tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %177 = chlo.constant dense<1.500000e+00> : tensor<f32>
    %178 = "chlo.constant_like"(%arg0) <{value = 1.500000e+00 : f32}> : (tensor<4xf32>) -> tensor<4xf32>
    %values, %indices = chlo.top_k(%arg0, k = 2) : tensor<4xf32> -> (tensor<2xf32>, tensor<2xi32>)
    %179 = "chlo.ragged_dot"(%arg5, %arg18, %arg1) <{precision_config = [#chlo<precision HIGH>, #chlo<precision DEFAULT>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<4x4xf32>, tensor<4x4x4xf32>, tensor<4xi32>) -> tensor<4x4xf32>
    %180:2 = chlo.scan(%arg0) inits (%arg3) dimension=0  attributes {is_reverse = true} {
    ^bb0(%input: tensor<f32>, %carry: tensor<f32>):
      stablehlo.return %input, %carry : tensor<f32>, tensor<f32>
    } : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>, tensor<f32>)
    return
  }
}

// Each op and attribute of StableHLO and CHLO in generic form, but for the two that need quantized types.
func.func @identity(%f: tensor<4xf32>) -> tensor<4xf32> {
  return %f : tensor<4xf32>
}
func.func @ops(
    %f: tensor<4xf32>,
    %i: tensor<4xi32>,
    %p: tensor<4xi1>,
    %s: tensor<f32>,
    %n: tensor<i32>,
    %m: tensor<4x4xf32>,
    %c: tensor<4xcomplex<f32>>,
    %t: !stablehlo.token,
    %d: tensor<1xi32>,
    %img: tensor<1x4x4x1xf32>,
    %b: tensor<i1>,
    %k: tensor<2x2x1x1xf32>,
    %pad: tensor<2x2xi32>,
    %ix: tensor<2x1xi32>,
    %u: tensor<2xui64>,
    %two: tensor<2xf32>,
    %pair: tuple<tensor<4xf32>, tensor<i32>>,
    %future: !stablehlo.future<tensor<4xf32>>,
    %lhs3: tensor<4x4x4xf32>) {
  "stablehlo.negate"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.sign"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.abs"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.ceil"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.floor"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.round_nearest_afz"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.round_nearest_even"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.cbrt"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.cosine"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.exponential"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.exponential_minus_one"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.log"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.log_plus_one"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.logistic"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.rsqrt"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.sine"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.sqrt"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.tan"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.tanh"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.exponential"(%f) <{result_accuracy = #stablehlo.result_accuracy<atol = 0.1, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>}> : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.log"(%f) <{result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<HIGHEST>>}> : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.abs"(%c) : (tensor<4xcomplex<f32>>) -> (tensor<4xf32>)
  "stablehlo.real"(%c) : (tensor<4xcomplex<f32>>) -> (tensor<4xf32>)
  "stablehlo.imag"(%c) : (tensor<4xcomplex<f32>>) -> (tensor<4xf32>)
  "stablehlo.convert"(%f) : (tensor<4xf32>) -> (tensor<4xf8E4M3FN>)
  "stablehlo.is_finite"(%f) : (tensor<4xf32>) -> (tensor<4xi1>)
  "stablehlo.negate"(%f) : (tensor<4xf32>) -> (tensor<?xf32, #stablehlo.type_extensions<bounds = [4]>>)
  "stablehlo.not"(%i) : (tensor<4xi32>) -> (tensor<4xi32>)
  "stablehlo.popcnt"(%i) : (tensor<4xi32>) -> (tensor<4xi32>)
  "stablehlo.count_leading_zeros"(%i) : (tensor<4xi32>) -> (tensor<4xi32>)
  "stablehlo.add"(%f, %f) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.multiply"(%f, %f) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.maximum"(%f, %f) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.minimum"(%f, %f) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.subtract"(%f, %f) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.divide"(%f, %f) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.remainder"(%f, %f) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.power"(%f, %f) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.atan2"(%f, %f) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.add"(%f, %f) {note = 1} : (tensor<4xf32>, tensor<4xf32>) -> (tensor<?xf32>)
  "stablehlo.and"(%i, %i) : (tensor<4xi32>, tensor<4xi32>) -> (tensor<4xi32>)
  "stablehlo.or"(%i, %i) : (tensor<4xi32>, tensor<4xi32>) -> (tensor<4xi32>)
  "stablehlo.xor"(%i, %i) : (tensor<4xi32>, tensor<4xi32>) -> (tensor<4xi32>)
  "stablehlo.shift_left"(%i, %i) : (tensor<4xi32>, tensor<4xi32>) -> (tensor<4xi32>)
  "stablehlo.shift_right_arithmetic"(%i, %i) : (tensor<4xi32>, tensor<4xi32>) -> (tensor<4xi32>)
  "stablehlo.shift_right_logical"(%i, %i) : (tensor<4xi32>, tensor<4xi32>) -> (tensor<4xi32>)
  "stablehlo.complex"(%f, %f) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xcomplex<f32>>)
  "stablehlo.complex"(%f, %f) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<?xcomplex<f32>>)
  "stablehlo.compare"(%f, %f) <{comparison_direction = #stablehlo<comparison_direction GE>, compare_type = #stablehlo<comparison_type TOTALORDER>}> : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xi1>)
  "stablehlo.select"(%p, %f, %f) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.select"(%p, %f, %f) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> (tensor<?xf32>)
  "stablehlo.clamp"(%f, %f, %f) : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.clamp"(%s, %f, %s) : (tensor<f32>, tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>)
  "stablehlo.reduce_precision"(%f) <{exponent_bits = 5 : i32, mantissa_bits = 10 : i32}> : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.bitcast_convert"(%f) : (tensor<4xf32>) -> (tensor<4xi32>)
  "stablehlo.constant"() <{value = dense<[true, false]> : tensor<2xi1>}> {note = 1} : () -> (tensor<2xi1>)
  "stablehlo.constant"() <{value = dense<[0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0]> : tensor<101xi1>}> : () -> (tensor<101xi1>)
  "stablehlo.iota"() <{iota_dimension = 0}> : () -> (tensor<4xi32>)
  "stablehlo.dynamic_iota"(%d) <{iota_dimension = 0}> : (tensor<1xi32>) -> (tensor<?xf32>)
  "stablehlo.partition_id"() : () -> (tensor<ui32>)
  "stablehlo.replica_id"() : () -> (tensor<ui32>)
  "stablehlo.rng"(%s, %s, %d) <{rng_distribution = #stablehlo<rng_distribution NORMAL>}> : (tensor<f32>, tensor<f32>, tensor<1xi32>) -> (tensor<?xf32>)
  "stablehlo.rng_bit_generator"(%u) <{rng_algorithm = #stablehlo<rng_algorithm THREE_FRY>}> : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  "stablehlo.broadcast"(%f) <{broadcast_sizes = array<i64: 4>}> : (tensor<4xf32>) -> (tensor<4x4xf32>)
  "stablehlo.broadcast_in_dim"(%s) <{broadcast_dimensions = array<i64>}> : (tensor<f32>) -> (tensor<4xf32>)
  "stablehlo.dynamic_broadcast_in_dim"(%f, %d) <{broadcast_dimensions = array<i64: 0>, known_nonexpanding_dimensions = array<i64: 0>}> : (tensor<4xf32>, tensor<1xi32>) -> (tensor<?xf32>)
  "stablehlo.reshape"(%m) : (tensor<4x4xf32>) -> (tensor<1x4x4x1xf32>)
  "stablehlo.dynamic_reshape"(%m, %d) : (tensor<4x4xf32>, tensor<1xi32>) -> (tensor<?xf32>)
  "stablehlo.transpose"(%m) <{permutation = array<i64: 1, 0>}> : (tensor<4x4xf32>) -> (tensor<4x4xf32>)
  "stablehlo.reverse"(%f) <{dimensions = array<i64: 0>}> : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.concatenate"(%two, %two) <{dimension = 0}> : (tensor<2xf32>, tensor<2xf32>) -> (tensor<4xf32>)
  "stablehlo.pad"(%two, %s) <{edge_padding_low = array<i64: -1>, edge_padding_high = array<i64: 2>, interior_padding = array<i64: 1>}> : (tensor<2xf32>, tensor<f32>) -> (tensor<4xf32>)
  "stablehlo.dynamic_pad"(%f, %s, %d, %d, %d) : (tensor<4xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> (tensor<?xf32>)
  "stablehlo.slice"(%m) <{start_indices = array<i64: 0, 1>, limit_indices = array<i64: 4, 3>, strides = array<i64: 2, 1>}> : (tensor<4x4xf32>) -> (tensor<2x2xf32>)
  "stablehlo.dynamic_slice"(%f, %n) <{slice_sizes = array<i64: 2>}> : (tensor<4xf32>, tensor<i32>) -> (tensor<2xf32>)
  "stablehlo.real_dynamic_slice"(%f, %d, %d, %d) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> (tensor<?xf32>)
  "stablehlo.dynamic_update_slice"(%f, %two, %n) : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> (tensor<4xf32>)
  "stablehlo.get_dimension_size"(%f) <{dimension = 0}> : (tensor<4xf32>) -> (tensor<i32>)
  "stablehlo.set_dimension_size"(%f, %n) <{dimension = 0}> : (tensor<4xf32>, tensor<i32>) -> (tensor<?xf32, #stablehlo.bounds<4>>)
  "stablehlo.gather"(%f, %ix) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<4xf32>, tensor<2x1xi32>) -> (tensor<2xf32>)
  "stablehlo.dynamic_gather"(%f, %ix, %d) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false}> : (tensor<4xf32>, tensor<2x1xi32>, tensor<1xi32>) -> (tensor<2xf32>)
  "stablehlo.torch_index_select"(%f, %i) <{dim = 0, batch_dims = 0}> : (tensor<4xf32>, tensor<4xi32>) -> (tensor<4xf32>)
  "stablehlo.scatter"(%f, %ix, %two) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = true}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<4xf32>, tensor<2x1xi32>, tensor<2xf32>) -> (tensor<4xf32>)
  "stablehlo.tuple"(%f, %n) : (tensor<4xf32>, tensor<i32>) -> (tuple<tensor<4xf32>, tensor<i32>>)
  "stablehlo.tuple"() : () -> (tuple<>)
  "stablehlo.get_tuple_element"(%pair) <{index = 1 : i32}> : (tuple<tensor<4xf32>, tensor<i32>>) -> (tensor<i32>)
  "stablehlo.dot"(%m, %m) : (tensor<4x4xf32>, tensor<4x4xf32>) -> (tensor<4x4xf32>)
  "stablehlo.dot"(%m, %m) <{precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision HIGHEST>]}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> (tensor<4x4xf32>)
  "stablehlo.dot_general"(%m, %m) <{dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [1], lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>, precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision HIGHEST>]}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> (tensor<4xf32>)
  "stablehlo.dot_general"(%f, %f) <{dot_dimension_numbers = #stablehlo.dot<>, algorithm = #stablehlo.dot_algorithm<lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false>}> : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4x4xf32>)
  "stablehlo.dot_general"(%f, %f) <{dot_dimension_numbers = #stablehlo.dot<>, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>], algorithm = #stablehlo.dot_algorithm<lhs_precision_type = f8E5M2, rhs_precision_type = f8E5M2, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = true>}> : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4x4xf32>)
  "stablehlo.einsum"(%m, %m) <{einsum_config = "ab,bc->ac"}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> (tensor<4x4xf32>)
  "stablehlo.unary_einsum"(%m) <{einsum_config = "ab->a"}> : (tensor<4x4xf32>) -> (tensor<4xf32>)
  "stablehlo.convolution"(%img, %k) <{dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[1, 0, i, o]->[b, 0, 1, f]>, feature_group_count = 1, batch_group_count = 1}> : (tensor<1x4x4x1xf32>, tensor<2x2x1x1xf32>) -> (tensor<1x3x3x1xf32>)
  "stablehlo.convolution"(%img, %k) <{dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[1, 0, i, o]->[b, 0, 1, f]>, feature_group_count = 1, batch_group_count = 1, window_strides = array<i64: 1, 1>, padding = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>, lhs_dilation = array<i64: 1, 1>, rhs_dilation = array<i64: 1, 1>, window_reversal = array<i1: true, false>, precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision HIGHEST>]}> : (tensor<1x4x4x1xf32>, tensor<2x2x1x1xf32>) -> (tensor<1x4x4x1xf32>)
  "stablehlo.dynamic_conv"(%img, %k, %pad) <{dimension_numbers = #stablehlo.conv<[b, 0, 1, f]x[1, 0, i, o]->[b, 0, 1, f]>, feature_group_count = 1, batch_group_count = 1}> : (tensor<1x4x4x1xf32>, tensor<2x2x1x1xf32>, tensor<2x2xi32>) -> (tensor<1x4x4x1xf32>)
  "stablehlo.cholesky"(%m) : (tensor<4x4xf32>) -> (tensor<4x4xf32>)
  "stablehlo.cholesky"(%m) <{lower = true}> : (tensor<4x4xf32>) -> (tensor<4x4xf32>)
  "stablehlo.triangular_solve"(%m, %m) <{left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose ADJOINT>}> : (tensor<4x4xf32>, tensor<4x4xf32>) -> (tensor<4x4xf32>)
  "stablehlo.fft"(%c) <{fft_type = #stablehlo<fft_type IFFT>, fft_length = array<i64: 4>}> : (tensor<4xcomplex<f32>>) -> (tensor<4xcomplex<f32>>)
  "stablehlo.batch_norm_inference"(%m, %f, %f, %f, %f) <{epsilon = 0.5 : f32, feature_index = 0}> : (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> (tensor<4x4xf32>)
  "stablehlo.batch_norm_training"(%m, %f, %f) <{epsilon = 0.5 : f32, feature_index = 0}> : (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>) -> (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>)
  "stablehlo.batch_norm_grad"(%m, %f, %f, %f, %m) <{epsilon = 0.5 : f32, feature_index = 0}> : (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>)
  "stablehlo.map"(%f, %f) <{dimensions = array<i64: 0>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.reduce"(%f, %s) <{dimensions = array<i64: 0>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<4xf32>, tensor<f32>) -> (tensor<f32>)
  "stablehlo.reduce"(%f, %s) <{dimensions = array<i64: 0>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) : (tensor<4xf32>, tensor<f32>) -> (tensor<f32>)
  "stablehlo.reduce"(%f, %i, %s, %n) <{dimensions = array<i64: 0>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<i32>, %z: tensor<f32>, %w: tensor<i32>):
    stablehlo.return %z, %y : tensor<f32>, tensor<i32>
  }) : (tensor<4xf32>, tensor<4xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
  "stablehlo.reduce_window"(%f, %s) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>, padding = dense<0> : tensor<1x2xi64>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<4xf32>, tensor<f32>) -> (tensor<2xf32>)
  "stablehlo.select_and_scatter"(%f, %two, %s) <{window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.compare LT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %z : tensor<i1>
  }, {
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<4xf32>, tensor<2xf32>, tensor<f32>) -> (tensor<4xf32>)
  "stablehlo.sort"(%f) ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.compare LT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %z : tensor<i1>
  }) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.sort"(%f) <{dimension = 0, is_stable = true}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.compare LT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %z : tensor<i1>
  }) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.if"(%b) ({
    stablehlo.return %f : tensor<4xf32>
  }, {
    stablehlo.return %f : tensor<4xf32>
  }) : (tensor<i1>) -> (tensor<4xf32>)
  "stablehlo.case"(%n) ({
    stablehlo.return %f : tensor<4xf32>
  }, {
    stablehlo.return %f : tensor<4xf32>
  }, {
    stablehlo.return %f : tensor<4xf32>
  }) : (tensor<i32>) -> (tensor<4xf32>)
  "stablehlo.while"(%b, %f) ({
  ^bb0(%x: tensor<i1>, %y: tensor<4xf32>):
    stablehlo.return %x : tensor<i1>
  }, {
  ^bb0(%x: tensor<i1>, %y: tensor<4xf32>):
    stablehlo.return %b, %y : tensor<i1>, tensor<4xf32>
  }) {note = 1} : (tensor<i1>, tensor<4xf32>) -> (tensor<i1>, tensor<4xf32>)
  "stablehlo.optimization_barrier"(%f, %t) : (tensor<4xf32>, !stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
  "stablehlo.optimization_barrier"() : () -> ()
  "stablehlo.custom_call"() <{call_target_name = "a b"}> : () -> ()
  "stablehlo.custom_call"(%f) <{call_target_name = "f", has_side_effect = true, backend_config = {n = 1}, api_version = 4 : i32, called_computations = [@ops], operand_layouts = [dense<0> : tensor<1xindex>], result_layouts = [dense<0> : tensor<1xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]}> : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.composite"(%f) <{name = "my.op", decomposition = @identity}> : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.composite"(%f) <{name = "my.op", decomposition = @identity, version = 2 : i32, composite_attributes = {n = 1}}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }, {
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.async_start"(%f) ({
  ^bb0(%x: tensor<4xf32>):
    %z = "stablehlo.collective_permute"(%x) <{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
    stablehlo.return %z : tensor<4xf32>
  }) : (tensor<4xf32>) -> (!stablehlo.future<tensor<4xf32>>)
  "stablehlo.async_done"(%future) : (!stablehlo.future<tensor<4xf32>>) -> (tensor<4xf32>)
  "stablehlo.create_token"() : () -> (!stablehlo.token)
  "stablehlo.after_all"(%t, %t) : (!stablehlo.token, !stablehlo.token) -> (!stablehlo.token)
  "stablehlo.after_all"() : () -> (!stablehlo.token)
  "stablehlo.infeed"(%t) : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
  "stablehlo.infeed"(%t) <{infeed_config = "c", layout = [[0]]}> : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
  "stablehlo.outfeed"(%f, %t) : (tensor<4xf32>, !stablehlo.token) -> (!stablehlo.token)
  "stablehlo.send"(%f, %t) <{channel_handle = #stablehlo.channel_handle<handle = 3, type = 1>, source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>, !stablehlo.token) -> (!stablehlo.token)
  "stablehlo.recv"(%t) <{channel_handle = #stablehlo.channel_handle<handle = 3, type = 3>, is_host_transfer = true}> : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
  "stablehlo.all_gather"(%two) <{all_gather_dim = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, channel_handle = #stablehlo.channel_handle<handle = 3, type = 1>, use_global_device_ids}> : (tensor<2xf32>) -> (tensor<4xf32>)
  "stablehlo.all_reduce"(%f, %f) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
  "stablehlo.all_to_all"(%f) <{split_dimension = 0, concat_dimension = 0, split_count = 2, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.reduce_scatter"(%f) <{scatter_dimension = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<4xf32>) -> (tensor<2xf32>)
  "stablehlo.collective_broadcast"(%f) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.collective_permute"(%f) <{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>, channel_handle = #stablehlo.channel_handle<handle = 3, type = 1>}> : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.cross-replica-sum"(%f) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> (tensor<4xf32>)
  "stablehlo.all_reduce"(%f) <{replica_groups = #stablehlo.replica_group_mesh_axes<mesh = #stablehlo.mesh<axes=[<name = "x", size = 4>, <name = "y", size = 1>], device_ids=dense<[3, 2, 1, 0]> : tensor<4xi64>>, axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>, #stablehlo.axis_ref<name = "y">]>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.add %x, %y : tensor<f32>
    stablehlo.return %z : tensor<f32>
  }) : (tensor<4xf32>) -> (tensor<4xf32>)
  "chlo._asin_acos_kernel"(%c) : (tensor<4xcomplex<f32>>) -> (tensor<4xcomplex<f32>>)
  "chlo.conj"(%c) : (tensor<4xcomplex<f32>>) -> (tensor<4xcomplex<f32>>)
  "chlo.acos"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "chlo.acosh"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "chlo.asin"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "chlo.asinh"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "chlo.atan"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "chlo.atanh"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "chlo.bessel_i1e"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "chlo.cosh"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "chlo.digamma"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "chlo.erf"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "chlo.erf_inv"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "chlo.erfc"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "chlo.lgamma"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "chlo.sinh"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "chlo.square"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "chlo.tan"(%f) : (tensor<4xf32>) -> (tensor<4xf32>)
  "chlo.is_inf"(%f) : (tensor<4xf32>) -> (tensor<4xi1>)
  "chlo.is_neg_inf"(%f) : (tensor<4xf32>) -> (tensor<4xi1>)
  "chlo.is_pos_inf"(%f) : (tensor<4xf32>) -> (tensor<4xi1>)
  "chlo.next_after"(%f, %f) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  "chlo.polygamma"(%f, %f) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  "chlo.zeta"(%f, %f) : (tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>)
  "chlo.mulhi"(%i, %i) : (tensor<4xi32>, tensor<4xi32>) -> (tensor<4xi32>)
  "chlo.broadcast_add"(%f, %s) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>)
  "chlo.broadcast_atan2"(%f, %s) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>)
  "chlo.broadcast_divide"(%f, %s) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>)
  "chlo.broadcast_maximum"(%f, %s) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>)
  "chlo.broadcast_minimum"(%f, %s) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>)
  "chlo.broadcast_multiply"(%f, %s) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>)
  "chlo.broadcast_next_after"(%f, %s) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>)
  "chlo.broadcast_polygamma"(%f, %s) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>)
  "chlo.broadcast_power"(%f, %s) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>)
  "chlo.broadcast_remainder"(%f, %s) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>)
  "chlo.broadcast_subtract"(%f, %s) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>)
  "chlo.broadcast_zeta"(%f, %s) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>)
  "chlo.broadcast_and"(%i, %n) : (tensor<4xi32>, tensor<i32>) -> (tensor<4xi32>)
  "chlo.broadcast_or"(%i, %n) : (tensor<4xi32>, tensor<i32>) -> (tensor<4xi32>)
  "chlo.broadcast_xor"(%i, %n) : (tensor<4xi32>, tensor<i32>) -> (tensor<4xi32>)
  "chlo.broadcast_shift_left"(%i, %n) : (tensor<4xi32>, tensor<i32>) -> (tensor<4xi32>)
  "chlo.broadcast_shift_right_arithmetic"(%i, %n) : (tensor<4xi32>, tensor<i32>) -> (tensor<4xi32>)
  "chlo.broadcast_shift_right_logical"(%i, %n) : (tensor<4xi32>, tensor<i32>) -> (tensor<4xi32>)
  "chlo.broadcast_complex"(%f, %s) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xcomplex<f32>>)
  "chlo.broadcast_compare"(%f, %s) <{broadcast_dimensions = array<i64>, comparison_direction = #chlo<comparison_direction LE>, compare_type = #chlo<comparison_type FLOAT>}> : (tensor<4xf32>, tensor<f32>) -> (tensor<4xi1>)
  "chlo.broadcast_select"(%p, %f, %s) : (tensor<4xi1>, tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>)
  "chlo.constant"() <{value = dense<1.5> : tensor<f32>}> : () -> (tensor<f32>)
  "chlo.constant_like"(%f) <{value = 1.5 : f32}> : (tensor<4xf32>) -> (tensor<4xf32>)
  "chlo.top_k"(%f) <{k = 2}> : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xi32>)
  "chlo.ragged_dot"(%m, %lhs3, %i) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>, precision_config = [#chlo<precision HIGH>, #chlo<precision DEFAULT>]}> : (tensor<4x4xf32>, tensor<4x4x4xf32>, tensor<4xi32>) -> (tensor<4x4xf32>)
  "chlo.scan"(%f, %s) <{dimension = 0, is_reverse = true, operandSegmentSizes = array<i32: 1, 1>, resultSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x, %y : tensor<f32>, tensor<f32>
  }) : (tensor<4xf32>, tensor<f32>) -> (tensor<4xf32>, tensor<f32>)
  return
}

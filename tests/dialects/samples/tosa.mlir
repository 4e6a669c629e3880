tosa.variable @set = dense<1> : tensor<2x3xi32>
tosa.variable @unset {a.b} : tensor<2x?xf32>
func.func @tosa(%f: tensor<4xf32>, %c: tensor<i1>, %w: tensor<4xi32>, %b: tensor<4xi8>, %image: tensor<1x4x4x1xf32>, %blocks: tensor<4x32xf32>) {
  %0 = tosa.clamp %f {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<4xf32>) -> tensor<4xf32>
  %1 = tosa.maximum %f, %0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %2 = tosa.reduce_min %f {axis = 0 : i32, nan_mode = #tosa.nan_mode<IGNORE>} : (tensor<4xf32>) -> tensor<1xf32>
  %3 = tosa.apply_scale %w, %w, %b {rounding_mode = DOUBLE_ROUND} : (tensor<4xi32>, tensor<4xi32>, tensor<4xi8>) -> tensor<4xi32>
  %four = tosa.const_shape {values = dense<1> : tensor<4xindex>} : () -> !tosa.shape<4>
  %two = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %4 = tosa.resize %image, %four, %two, %two {mode = BILINEAR} : (tensor<1x4x4x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  %5:2 = tosa.cast_to_block_scaled %blocks {block_size = BLOCK_SIZE_32} : (tensor<4x32xf32>) -> (tensor<4x32xf4E2M1FN>, tensor<4x1xf8E8M0FNU>)
  %6 = tosa.cond_if %c : tensor<i1> -> tensor<4xf32> {
    tosa.yield %f : tensor<4xf32>
  } else {
    tosa.yield %1 : tensor<4xf32>
  }
  %7 = tosa.cond_if %c (%x = %f) : tensor<i1> (tensor<4xf32>) -> tensor<4xf32> {
  ^then(%x: tensor<4xf32>):
    tosa.yield %x : tensor<4xf32>
  } else {
  ^else(%y: tensor<4xf32>):
    tosa.yield %y : tensor<4xf32>
  }
  %8 = tosa.while_loop (%x = %f) : (tensor<4xf32>) -> tensor<4xf32> {
    tosa.yield %c : tensor<i1>
  } do {
  ^body(%y: tensor<4xf32>):
    tosa.yield %y : tensor<4xf32>
  }
  return
}

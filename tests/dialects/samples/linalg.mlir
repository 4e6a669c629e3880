#same = affine_map<(i, j) -> (i, j)>
#transposed = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
func.func @structured(%f: tensor<4x4xf32> loc("f"), %row: tensor<4xf32>, %b: tensor<4x4xi8>, %w: tensor<4x4xi32>, %m: memref<4x4xf32>, %cube: tensor<2x4x4xf32>, %bytes: tensor<2x4x4xi8>) {
  %0 = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"], doc = "copy"} ins(%f : tensor<4x4xf32>) outs(%f : tensor<4x4xf32>) attrs = {a.b} {
  ^body(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<4x4xf32>
  %1 = linalg.matmul ins(%b, %b : tensor<4x4xi8>, tensor<4x4xi8>) outs(%w : tensor<4x4xi32>) -> tensor<4x4xi32>
  %2 = linalg.matmul indexing_maps = #transposed {cast = #linalg.type_fn<cast_unsigned>} ins(%b, %b : tensor<4x4xi8>, tensor<4x4xi8>) outs(%f : tensor<4x4xf32>) -> tensor<4x4xf32>
  %3 = linalg.batch_matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%bytes, %cube : tensor<2x4x4xi8>, tensor<2x4x4xf32>) outs(%cube : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
  %4 = linalg.batch_reduce_matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%bytes, %cube : tensor<2x4x4xi8>, tensor<2x4x4xf32>) outs(%f : tensor<4x4xf32>) -> tensor<4x4xf32>
  %5 = linalg.contract indexing_maps = #transposed {cast = #linalg.type_fn<cast_unsigned>} ins(%b, %b : tensor<4x4xi8>, tensor<4x4xi8>) outs(%w : tensor<4x4xi32>) -> tensor<4x4xi32>
  %6 = linalg.elementwise kind = #linalg.elementwise_kind<max_unsigned> ins(%w, %w : tensor<4x4xi32>, tensor<4x4xi32>) outs(%w : tensor<4x4xi32>) -> tensor<4x4xi32>
  %7 = linalg.elementwise kind = #linalg.elementwise_kind<reciprocal> indexing_maps = [affine_map<(i, j) -> (j)>, #same] ins(%row : tensor<4xf32>) outs(%f : tensor<4x4xf32>) -> tensor<4x4xf32>
  %8 = linalg.transpose ins(%f : tensor<4x4xf32>) outs(%0 : tensor<4x4xf32>) permutation = [1, 0] loc("transposed")
  %9 = linalg.broadcast ins(%row : tensor<4xf32>) outs(%8 : tensor<4x4xf32>) dimensions = [0] {a.b}
  %10 = linalg.map { arith.subf {fastmath = #arith.fastmath<fast>} } ins(%f, %9 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%f : tensor<4x4xf32>)
  linalg.map ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) (%x: f32, %y: f32) {
    linalg.yield %x : f32
  }
  %11 = linalg.reduce { arith.subf } ins(%f : tensor<4x4xf32>) outs(%row : tensor<4xf32>) dimensions = [1]
  %12 = linalg.reduce ins(%f : tensor<4x4xf32>) outs(%row : tensor<4xf32>) dimensions = [0] (%x: f32, %y: f32) {
    linalg.yield %y : f32
  }
  linalg.copy ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) {a.b}
  %13 = linalg.copy <{cast = #linalg.type_fn<cast_unsigned>}> ins(%b : tensor<4x4xi8>) outs(%w : tensor<4x4xi32>) -> tensor<4x4xi32>
  return
}

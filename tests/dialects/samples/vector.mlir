#product = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]
func.func @vectors(%i: index, %f: f32, %v: vector<4xf32>, %s: vector<[2]xf32>, %q: vector<4x4xf32>, %m: memref<?x?xf32>, %t: tensor<?x?xf32>, %z: memref<f32>, %rows: memref<?xvector<4xf32>>, %k: vector<4xi1>, %kk: vector<[2]x4xi1>, %one: vector<1xi1>) {
  %0 = vector.contract {indexing_maps = #product, iterator_types = ["parallel", "parallel", "reduction"]} %q, %q, %q : vector<4x4xf32>, vector<4x4xf32> into vector<4x4xf32>
  %1 = vector.contract {indexing_maps = #product, iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<maxnumf>} %q, %q, %0 {a.b} : vector<4x4xf32>, vector<4x4xf32> into vector<4x4xf32>
  %2 = vector.outerproduct %v, %s : vector<4xf32>, vector<[2]xf32>
  %3 = vector.outerproduct %v, %f, %v {kind = #vector.kind<mul>} : vector<4xf32>, f32
  %4 = vector.transfer_read %m[%i, %i], %f, %k : memref<?x?xf32>, vector<4xf32>
  %5 = vector.transfer_read %t[%i, %i], %f, %kk {permutation_map = affine_map<(a, b) -> (b, 0, a)>, in_bounds = [false, true, false]} : tensor<?x?xf32>, vector<4x3x[2]xf32>
  %7 = vector.transfer_read %z[], %f, %one : memref<f32>, vector<f32>
  %8 = vector.transfer_read %rows[%i], %v : memref<?xvector<4xf32>>, vector<2x4xf32>
  %9 = vector.transfer_write %q, %t[%i, %i] {in_bounds = [true, false]} : vector<4x4xf32>, tensor<?x?xf32>
  vector.transfer_write %v, %m[%i, %i], %k : vector<4xf32>, memref<?x?xf32>
  %10 = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %11 = vector.mask %k, %v { vector.yield %3 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %k { vector.transfer_write %v, %m[%i, %i] : vector<4xf32>, memref<?x?xf32> } : vector<4xi1>
  vector.mask %k { } : vector<4xi1>
  %12:4 = vector.to_elements %v : vector<4xf32>
  %13 = vector.shuffle %q, %q [0, 7, -1] : vector<4x4xf32>, vector<4x4xf32>
  %14 = vector.extract %q[%i, 1] : f32 from vector<4x4xf32>
  return
}

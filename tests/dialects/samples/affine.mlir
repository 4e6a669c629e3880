#pair = affine_map<(d0)[s0] -> (d0 + s0, 4)>
func.func @affine(%n: index, %k: index, %m: memref<8x8xf32>, %fast: memref<8x8xf32, 1>, %tag: memref<1xi32>, %f: f32) {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 * 2 + s0)>(%n)[%k] {a.b}
  %1 = affine.min #pair(%n)[%k]
  %2 = affine.max affine_map<()[s0] -> (s0, 0)>()[%k]
  %3:2 = affine.delinearize_index %n into (4, %k) : index, index
  %4 = affine.linearize_index disjoint [%n, %k] by (%n, 8) : index
  affine.for %i loc("i") = -2 to %n step 3 {
    %a = affine.load %m[%i, %i] : memref<8x8xf32>
    %b = affine.load %m[%i, %n] : memref<8x8xf32>
    affine.store %a, %m[symbol(%k) + %i floordiv 2, 7 - %i mod symbol(%k)] {a.b} : memref<8x8xf32>
    %v = affine.vector_load %m[%i + 1, 0] : memref<8x8xf32>, vector<4xf32>
    affine.vector_store %v, %m[%n, %i * 2] : memref<8x8xf32>, vector<4xf32>
    affine.prefetch %m[%i, %i + 1], write, locality<2>, data : memref<8x8xf32>
    affine.dma_start %m[%i, 0], %fast[0, %i], %tag[0], %n : memref<8x8xf32>, memref<8x8xf32, 1>, memref<1xi32>
    affine.dma_start %m[0, 0], %fast[0, 0], %tag[%i], %n, %k, %k : memref<8x8xf32>, memref<8x8xf32, 1>, memref<1xi32>
    affine.dma_wait %tag[%i - 1], %n : memref<1xi32>
    affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0)>(%i)[%n] {
    } else {
    }
  }
  %5 = affine.for %i = max #pair(%n)[%k] to min #pair(%k)[%n] iter_args(%s = %f) -> f32 {
    %r = affine.if affine_set<(d0) : (d0 == 0)>(%i) -> f32 {
      affine.yield %s : f32
    } else {
      affine.yield %f : f32
    } {a.b}
    affine.yield %r : f32
  } {a.b}
  affine.parallel (%i, %j) = (0, max(%n, %k + %n, symbol(%0))) to (min(%k + %n, 8), symbol(%k) + symbol(%n)) step (1, 2) {
  }
  %6:2 = affine.parallel (%i) = (%k) to (%k + 4) reduce ("addf", "maximumf") -> (f32, f32) {
    affine.yield %f, %f : f32, f32
  }
  return
}

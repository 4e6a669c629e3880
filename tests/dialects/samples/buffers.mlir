memref.global "private" constant @ones : memref<2xf32> = dense<1.0> {alignment = 8}
memref.global @later : memref<2xi8, 3> = uninitialized
memref.global @outside : memref<i1>
func.func @buffers(%i: index, %m: memref<4x8xf32>, %far: memref<4x8xf32, 1>, %tag: memref<1xi32>, %c: i1) {
  memref.prefetch %m[%i, %i], read, locality<3>, instr : memref<4x8xf32>
  memref.dma_start %m[%i, %i], %far[%i, %i], %i, %tag[%i] : memref<4x8xf32>, memref<4x8xf32, 1>, memref<1xi32>
  memref.dma_start %m[%i, %i], %far[%i, %i], %i, %tag[%i], %i, %i : memref<4x8xf32>, memref<4x8xf32, 1>, memref<1xi32>
  %0 = memref.transpose %m (a, b) -> (b, a) {a.b} : memref<4x8xf32> to memref<8x4xf32, strided<[1, 8]>>
  %1 = memref.subview %m[%i, 0] [2, 4] [1, 1] : memref<4x8xf32> to memref<2x4xf32, strided<[8, 1], offset: ?>>
  %2 = memref.generic_atomic_rmw %m[%i, %i] : memref<4x8xf32> {
  ^update(%old: f32):
    memref.atomic_yield %old : f32
  } {a.b}
  memref.alloca_scope {
  }
  %3 = memref.alloca_scope -> f32 {
    memref.alloca_scope.return %2 : f32
  }
  %4:2 = memref.distinct_objects %m, %tag : memref<4x8xf32>, memref<1xi32>
  %5:2 = bufferization.dealloc (%m : memref<4x8xf32>) if (%c) retain (%tag, %m : memref<1xi32>, memref<4x8xf32>)
  %6 = bufferization.alloc_tensor(%i) size_hint = %i : tensor<?xf32>
  %7 = bufferization.alloc_tensor() copy(%6) {memory_space = 1} : tensor<?xf32>
  %8 = tensor.extract_slice %7[1] [%i] [2] : tensor<?xf32> to tensor<?xf32>
  %9 = "a.numbers"() {a = #complex.number<:f32 1.5, -0.1>, b = #complex.number<:f64 0x7FF0000000000000, 1.0e300> : complex<f64>} : () -> i1
  return
}

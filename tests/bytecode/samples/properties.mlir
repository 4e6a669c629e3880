// Defaults, segment sizes, native fields and the properties of an unregistered op.
module @named attributes {t.extra = 1} {
  func.func private @sink(i32 {t.hint})
  func.func @f(%m: memref<8x8xf32>, %i: index, %a: i32, %t: tensor<2x3xf32>) {
    %view = memref.subview %m[%i, 0] [2, 2] [1, 1] : memref<8x8xf32> to memref<2x2xf32, strided<[8, 1], offset: ?>>
    %new = memref.alloc() : memref<4xf32>
    %x = memref.load %m[%i, %i] : memref<8x8xf32>
    %y = arith.addi %a, %a overflow<nsw> : i32
    %z = llvm.add %a, %y overflow<nuw> : i32
    %l = affine.linearize_index disjoint [%i, %i] by (2, 4) : index
    %e = tensor.empty() : tensor<3x2xf32>
    %p = linalg.transpose ins(%t : tensor<2x3xf32>) outs(%e : tensor<3x2xf32>) permutation = [1, 0]
    "t.queue"() <{depth = 4 : i32}> {note} : () -> ()
    call @sink(%z) : (i32) -> ()
    return
  }
}

// Hover over a value, an op, a type or an attribute.
func.func @scaled_sum(%data: memref<64xf32>, %scale: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %end = arith.constant 64 : index
  %zero = arith.constant 0.0 : f32
  %sum = scf.for %i = %c0 to %end step %c4 iter_args(%acc = %zero) -> f32 {
    %x = memref.load %data[%i] : memref<64xf32>
    %scaled = arith.mulf %x, %scale fastmath<nnan> : f32
    %next = arith.addf %acc, %scaled : f32
    scf.yield %next : f32
  }
  %negative = arith.cmpf olt, %sum, %zero : f32
  %result = arith.select %negative, %zero, %sum : f32
  return %result : f32
}

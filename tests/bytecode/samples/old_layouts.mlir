// Ops whose properties MLIR 19 lays out otherwise than 22.
func.func private @helper(f32)
func.func @entry(%m: memref<4xf32>, %i: index) {
  %x = memref.load %m[%i] {nontemporal = true} : memref<4xf32>
  call @helper(%x) : (f32) -> ()
  return
}

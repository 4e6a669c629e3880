"""Small valid files that between them have every kind of item, for tests that edit or mangle text."""

LOOPS = """\
#map = affine_map<(i) -> (i * 2)>
!buffer = memref<8x8xf32>
func.func @scale(%m: !buffer, %n: index, %flag: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %zero) -> (f32) {
    %v = memref.load %m[%i, %c0] : !buffer
    %w = arith.addf %acc, %v : f32
    scf.if %flag {
      memref.store %w, %m[%i, %c1] : !buffer
    } else {
      memref.store %v, %m[%i, %c1] : !buffer
    }
    scf.yield %w : f32
  }
  affine.for %i = 0 to 4 {
    %j = affine.apply #map(%i)
    %v = affine.load %m[%i, %j] : !buffer
    affine.store %v, %m[%i, %i] : !buffer
  }
  return %sum : f32
}
"""

BRANCHES = """\
module {
  func.func private @sink(i32)
  func.func @count(%arg0: i32) -> i32 {
    %0 = arith.constant 1 : i32
    cf.br ^bb1(%arg0 : i32)
  ^bb1(%1: i32):  // the loop
    %2 = arith.cmpi sgt, %1, %0 : i32
    cf.cond_br %2, ^bb2, ^bb3
  ^bb2:
    %3 = arith.subi %1, %0 : i32
    call @sink(%3) : (i32) -> ()
    cf.br ^bb1(%3 : i32)
  ^bb3:
    return %1 : i32
  }
}
"""

GENERIC = """\
#l0 = loc("a.py":1:2)
"acme.graph"() <{kind = "g"}> ({
^entry(%x: i32 loc(#l0)):
  "acme.use"(%late, %pair#1) : (i32, i64) -> () loc(#l1)
  %pair:2 = "acme.two"(%x) {w = dense_resource<w> : tensor<1xi32>} : (i32) -> (i32, i64) loc("n"(#l0))
  %late = "acme.one"(%pair#0) : (i32) -> i32 loc(#l1)
}, {
}) : () -> ()
#l1 = loc(callsite(#l0 at #l0))
{-# dialect_resources: {builtin: {w: "0x0400000001000000"}} #-}
"""

UNKNOWN = """\
acme.func public @main(%arg0: i32, %n: index) {
  %0 = acme.twice %arg0 {tag} : i32
  %1 = acme.loop (%i = %0) until %n {
    %2 = arith.addi %i, %0 : i32
    acme.yield %2
  } otherwise {
    acme.yield %i
  }
  acme.br ^done
^done:
  acme.return %1
}
// -----
func.func @next() {
  acme.exit
}
"""

LOG = """\
// -----// IR Dump Before CSE (cse) //----- //
func.func @f(%arg0: i32) -> i32 {
  return %arg0 : i32
}

f.mlir:1:1: remark: seen
func.func @f(%a: i32) -> i32 {
^
// -----// IR Dump After CSE Failed (cse) //----- //
module {
}
"""

SAMPLES = [LOOPS, BRANCHES, GENERIC, UNKNOWN, LOG]

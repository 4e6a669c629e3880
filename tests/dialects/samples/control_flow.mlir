func.func private @declared(i32 {a.in}, f32) -> (i32 {a.out = 1}, f32) attributes {no_inline, a.b}
func.func nested @returns_function() -> ((i32) -> i32)
func.func @unnamed(i32) {
^entry(%a: i32):
  return
}
func.func @select(%c: i1 loc("c"), %m: vector<2xi1>, %v: vector<2xf32> {a.b} loc("v")) -> vector<2xf32> {
  %0 = arith.select %c, %v, %v {a.b} : vector<2xf32>
  %1 = arith.select %m, %0, %v : vector<2xi1>, vector<2xf32>
  return %1 : vector<2xf32>
}
func.func @switch(%k: i8, %f: f32) {
  cf.switch %k : i8, [default: ^a, -1: ^b(%f : f32), 200: ^a, 7: ^b(%f : f32)]
^a:
  cf.switch %k : i8, [default: ^b(%f : f32)]
^b(%g: f32):
  return
}
func.func @loops(%n: index, %w: i32, %f: f32, %c: i1, %t: tensor<8xf32>) {
  scf.for %i = %n to %n step %n {
  } loc("loop")
  %0 = scf.for unsigned %i = %w to %w step %w iter_args(%s = %f) -> f32 : i32 {
    scf.yield %s : f32
  } {a.b}
  scf.if %c {
  }
  %1 = scf.if %c -> f32 {
    scf.yield %f : f32
  } else {
    scf.yield %0 : f32
  } {a.b}
  %2 = scf.execute_region -> f32 no_inline {
    scf.yield %1 : f32
  }
  %3 = scf.while (%x = %w) : (i32) -> i32 {
    scf.condition(%c) %x : i32
  } do {
  ^body(%y: i32):
    scf.yield %y : i32
  } attributes {a.b}
  scf.forall (%i, %j) in (4, %n) {
  }
  %4 = scf.forall (%i) = (%n) to (8) step (2) shared_outs(%o = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %o[0] [8] [1] : tensor<8xf32> into tensor<8xf32>
    }
  } {mapping = [#gpu.thread<x>]}
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {
  }
  %5 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%f) -> f32 {
    scf.reduce(%f : f32) {
    ^combine(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  %6 = scf.index_switch %n -> f32
  case 2 {
    scf.yield %f : f32
  }
  case -5 {
    scf.yield %0 : f32
  }
  default {
    scf.yield %f : f32
  }
  return
}

acc.private.recipe @keep : memref<4xf32> init {
^bb0(%original: memref<4xf32>):
  acc.yield %original : memref<4xf32>
}
acc.routine @plain func(@kernel) seq
acc.routine @bound func(@kernel) bind("on_host" [#acc.device_type<host>], @kernel) gang(dim: 2 : i64) nohost
acc.routine @mixed func(@kernel) gang([#acc.device_type<host>], dim: 1 [#acc.device_type<nvidia>]) implicit
acc.routine @lanes func(@kernel) worker([#acc.device_type<radeon>]) vector([#acc.device_type<nvidia>])
acc.routine @gangs func(@kernel) gang

func.func @kernel(%buffer: memref<4xf32>, %pointer: !llvm.ptr, %n: i32, %k: index, %flag: i1) {
  %bounds = acc.bounds lowerbound(%k : index) upperbound(%k : index)
  %in = acc.copyin varPtr(%buffer : memref<4xf32>) bounds(%bounds) async -> memref<4xf32> {name = "buffer"}
  %made = acc.create varPtr(%pointer : !llvm.ptr) varType(f64) async(%n : i32 [#acc.device_type<nvidia>]) -> !llvm.ptr
  %own = acc.private varPtr(%buffer : memref<4xf32>) varType(tensor<4xf32>) recipe(@keep) -> memref<4xf32>
  acc.enter_data if(%flag) async wait(%n, %k : i32, index) dataOperands(%in : memref<4xf32>)
  acc.enter_data async(%n : i32) wait dataOperands(%made : !llvm.ptr)
  acc.parallel combined(loop) num_gangs({%n : i32, %k : index} [#acc.device_type<nvidia>], {%n : i32})
      num_workers(%n : i32, %k : index [#acc.device_type<host>]) private(%own : memref<4xf32>) wait {
    acc.loop combined(parallel) gang({num=%n : i32, static=%k : index} [#acc.device_type<nvidia>]) vector(%n : i32)
        tile({%n : i32, %n : i32}) control(%i : index, %j : i32) = (%k, %n : index, i32) to (%k, %n : index, i32)
        step (%k, %n : index, i32) {
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  acc.loop gang([#acc.device_type<host>]) worker control(%i : index) = (%k : index) to (%k : index) step (%k : index) {
    acc.yield
  } attributes {independent = [#acc.device_type<none>]}
  acc.kernels wait([#acc.device_type<host>], {devnum: %n : i32, %k : index}, {%n : i32} [#acc.device_type<nvidia>]) {
    acc.terminator
  }
  acc.wait(%n : i32) async
  acc.copyout accPtr(%in : memref<4xf32>) async to varPtr(%buffer : memref<4xf32>)
  acc.delete accPtr(%made : !llvm.ptr) async(%k : index)
  return
}

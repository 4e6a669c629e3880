ml_program.global private mutable @state(dense<1> : tensor<2xi32>) : tensor<2xi32>
ml_program.global public @outside(#ml_program.extern<tensor<2xi32>>) : tensor<2xi32>
ml_program.func @identity(%x: i32 {a.note}) -> i32 {
  ml_program.return %x : i32
}
ml_program.subgraph @ordered() -> tensor<2xi32> {
  %value, %loaded = ml_program.global_load_graph @state ordering(() -> !ml_program.token) : tensor<2xi32>
  %stored = ml_program.global_store_graph @state = %value ordering(%loaded -> !ml_program.token) : tensor<2xi32>
  ml_program.output %value : tensor<2xi32>
}

async.func @later(%x: f32) -> !async.value<f32> {
  return %x : f32
}
func.func @concurrent(%start: !async.token, %input: !async.value<f32>) -> f32 {
  %done, %output = async.execute [%start] (%input as %x: !async.value<f32>) -> !async.value<f32> attributes {a.note} {
    async.yield %x : f32
  }
  %idle = async.execute {
    async.yield
  }
  async.await %done : !async.token
  %first = async.await %output : !async.value<f32>
  async.runtime.store %first, %input : <f32>
  %second = async.runtime.load %input : !async.value<f32>
  return %second : f32
}

shape.function_library @library {
  func @same(%value: !shape.value_shape) -> !shape.shape {
    %shape = shape_of %value : !shape.value_shape -> !shape.shape
    return %shape : !shape.shape
  }
} mapping {a.op = @same}
func.func @shapes(%witness: !shape.witness, %start: !shape.size) -> !shape.size {
  %fixed = shape.const_shape {a.note} [2, 3] : !shape.shape
  %square = shape.const_shape [4, 4] : tensor<2xindex>
  %scalar = shape.const_shape [] : tensor<0xindex>
  shape.assuming %witness {
  }
  %size = shape.assuming %witness -> (!shape.size) {
    %product = shape.reduce(%fixed, %start) : !shape.shape -> !shape.size {
    ^bb0(%position: index, %extent: !shape.size, %so_far: !shape.size):
      shape.yield %extent : !shape.size
    }
    shape.assuming_yield %product : !shape.size
  }
  return %size : !shape.size
}

func.func @solve(%bits: !smt.bv<4>) {
  %high = smt.bv.constant #smt.bv<13> : !smt.bv<4>
  %low = smt.bv.constant #smt.bv<-8> : !smt.bv<4> {a.note}
  %both = smt.bv.concat %high, %bits : !smt.bv<4>, !smt.bv<4>
  %thrice = smt.bv.repeat 3 times %bits : !smt.bv<4>
  %zero = smt.int.constant 0
  %eight = smt.int.constant 8
  %negative = smt.int.constant -128
  %huge = smt.int.constant 123456789012345678901234567890
  %same = smt.eq %high, %low, %bits : !smt.bv<4>
  %differ = smt.distinct %zero, %huge {a.note} : !smt.int
  return
}

func.func @exchange(%buffer: memref<8xf32>, %tag: i32) {
  %status = mpi.init : !mpi.retval
  %world = mpi.comm_world : !mpi.comm
  %rank = mpi.comm_rank(%world) : i32
  mpi.send(%buffer, %tag, %rank, %world) : memref<8xf32>, i32, i32
  mpi.allreduce(%buffer, %buffer, MPI_SUM, %world) : memref<8xf32>, memref<8xf32>
  mpi.finalize
  return
}

wasmssa.import_global "limit" from "env" as @limit mutable : i32
wasmssa.global exported @answer i32 mutable : {
  %value = wasmssa.const 42 : i32
  wasmssa.return %value : i32
}
wasmssa.func exported @choose(%flag: !wasmssa<local ref to i32>) -> i32 {
  %spare = wasmssa.local of type i32
  %condition = wasmssa.local_get %flag : ref to i32
  %kept = wasmssa.local_tee %spare : ref to i32 to %condition : i32
  wasmssa.if %condition : {
    wasmssa.block_return
  } else {
    wasmssa.block_return
  } > ^after
^after:
  wasmssa.return %kept : i32
}

irdl.dialect @empty
irdl.dialect @pairs {
  irdl.type @pair {
    %member = irdl.any
    irdl.parameters(first: %member, second: %member)
  }
  irdl.operation @make {
    %anything = irdl.any
    %body = irdl.region
    irdl.operands(required: %anything, spare: optional %anything)
    irdl.results(made: variadic %anything)
    irdl.attributes {"label" = %anything}
    irdl.regions(body: %body)
  }
}

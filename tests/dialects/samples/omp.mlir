omp.critical.declare @lock hint(uncontended, speculative)
omp.critical.declare @free hint(none)
omp.private {type = private} @scratch : i32
omp.declare_reduction @sum : f32 init {
^bb0(%start: f32):
  omp.yield(%start : f32)
} combiner {
^bb0(%left: f32, %right: f32):
  omp.yield(%left : f32)
}
func.func private @copy(!llvm.ptr, !llvm.ptr)

func.func @loops(%p: !llvm.ptr, %q: !llvm.ptr, %n: i32, %wide: i64) {
  omp.parallel allocate(%n : i32 -> %p : !llvm.ptr) proc_bind(close) private(@scratch %p -> %mine : !llvm.ptr)
      private_barrier reduction(byref @sum %q -> %total : !llvm.ptr) {
    omp.wsloop linear(%p = %n : !llvm.ptr) order(reproducible:concurrent) schedule(dynamic = %n : i32, monotonic, simd) {
      omp.loop_nest (%i, %j) : i32 = (%n, %n) to (%n, %n) inclusive step (%n, %n) collapse(2) tiles(4, 8) {
        omp.cancel cancellation_construct_type(loop)
        omp.yield
      }
    } {linear_var_types = [i32]}
    omp.wsloop schedule(auto, simd) reduction(mod: inscan, @sum %p -> %scanned : !llvm.ptr) {
      omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
        omp.yield
      }
    }
    omp.terminator
  }
  omp.simd aligned(%p : !llvm.ptr -> 64 : i64, %q : !llvm.ptr -> 16 : i64) order(concurrent) {
    omp.loop_nest (%i) : i64 = (%wide) to (%wide) step (%wide) {
      omp.yield
    }
  }
  omp.taskloop grainsize(strict, %n : i32) in_reduction(@sum %p -> %part : !llvm.ptr) {
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  omp.taskloop num_tasks(%wide : i64) {
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  %whole = omp.new_cli
  %grid = omp.new_cli
  %cell = omp.new_cli
  omp.canonical_loop(%whole) %i : i32 in range(%n) {
    omp.terminator
  }
  omp.tile (%grid, %cell) <- (%whole) sizes(%n : i32)
  omp.unroll_heuristic(%cell)
  omp.canonical_loop %i : i64 in range(%wide) {
    omp.terminator
  }
  return
}

func.func @tasks(%p: !llvm.ptr, %q: !llvm.ptr, %n: i32, %k: index) {
  omp.single copyprivate(%p -> @copy : !llvm.ptr) {
    omp.taskgroup task_reduction(@sum %q -> %total : !llvm.ptr) {
      omp.task depend(taskdependin -> %p : !llvm.ptr, taskdependinout -> %q : !llvm.ptr) {
        omp.terminator
      }
      omp.terminator
    }
    omp.terminator
  }
  omp.atomic.read %p = %q hint(contended) memory_order(acquire) : !llvm.ptr, !llvm.ptr, i32
  %field = omp.map.info var_ptr(%q : !llvm.ptr, i32) map_clauses(always, close, to) capture(ByRef) -> !llvm.ptr
  %record = omp.map.info var_ptr(%p : !llvm.ptr, !llvm.struct<(i32)>) map_clauses(implicit, tofrom) capture(ByCopy)
      members(%field : [0, 1] : !llvm.ptr) -> !llvm.ptr {name = "record"}
  %bare = omp.map.info var_ptr(%q : !llvm.ptr, i32) map_clauses(exit_release_or_enter_alloc) capture(This) -> !llvm.ptr
  omp.target map_entries(%field -> %a, %record -> %b : !llvm.ptr, !llvm.ptr)
      private(@scratch %p -> %c [map_idx=1], @scratch %q -> %d : !llvm.ptr, !llvm.ptr) {
    omp.terminator
  }
  omp.target_data use_device_addr(%field -> %a : !llvm.ptr) use_device_ptr(%bare -> %b : !llvm.ptr) {
    omp.terminator
  }
  %small = omp.target_allocmem %n : i32, vector<4xf32>
  %large = omp.target_allocmem %n : i32, f32(%n : i32), %k, %k {uniq_name = "large"}
  return
}

module attributes {gpu.container_module} {
  gpu.binary @compiled [#gpu.object<#nvvm.target, "fat">, #gpu.object<#rocdl.target<chip = "gfx90a">, properties = {O = 2}, assembly = "text">]
  gpu.binary @picked <#gpu.select_object<0>> [#gpu.object<#nvvm.target<O = 3>, kernels = #gpu.kernel_table<[#gpu.kernel_metadata<"z", () -> ()>, #gpu.kernel_metadata<"a", (i32) -> ()>]>, bin = "\00">]
  gpu.module @kernels {
    gpu.func @kernel(%f: f32 {a.b}) workgroup(%w: memref<4xf32, 3> {a.c}) private(%p: memref<1xf32, 5>) kernel attributes {known_block_size = array<i32: 1, 2, 3>} {
      %0 = gpu.all_reduce add %f uniform {} : (f32) -> f32
      %1 = gpu.subgroup_reduce maxnumf %f cluster(size = 4, stride = 2) : (f32) -> f32
      %2 = gpu.subgroup_mma_constant_matrix %f : !gpu.mma_matrix<16x16xf32, "COp">
      gpu.return
    }
    gpu.func @helper(%f: f32) -> f32 {
      gpu.return %f : f32
    }
  }
  func.func @host(%n: index, %w: i32, %f: f32, %v: vector<32xf32>, %m: memref<4xf32>) {
    %0 = gpu.wait async
    %1, %2 = gpu.alloc async [%0] (%n) : memref<?xf32>
    gpu.wait [%0, %2]
    %3, %4 = gpu.create_dn_tensor async [%2] %m, %n : index into memref<4xf32>
    gpu.launch_func @kernels::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%f : f32)
    %5 = gpu.launch_func async [%4] @kernels::@kernel clusters in (%w, %w, %w) blocks in (%w, %w, %w) threads in (%w, %w, %w) : i32 dynamic_shared_memory_size %w args(%f : f32)
    gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %g = %n) threads(%h, %i, %j) in (%k = %n, %l = %n, %o = %n) {
      "a.use"(%a, %h, %d, %k) : (index, index, index, index) -> ()
      gpu.terminator
    }
    %one = arith.constant 1 : index
    %two = arith.constant 2 : index
    %6 = gpu.launch async [%5] clusters(%p, %q, %r) in (%s = %two, %t = %n, %u = %n) blocks(%a, %b, %c) in (%d = %one, %e = %n, %g = %n) threads(%h, %i, %j) in (%k = %n, %l = %n, %o = %one) dynamic_shared_memory_size %w module(@m) function(@f) workgroup(%x: memref<4xf32, 3>) private(%y: memref<1xf32, 5>) {
      "a.use"(%p, %s, %a, %o) : (index, index, index, index) -> ()
      gpu.terminator
    } {a.b}
    gpu.warp_execute_on_lane_0(%n)[32] {
    }
    %7 = gpu.warp_execute_on_lane_0(%n)[32] args(%f : f32) -> vector<1xf32> {
    ^lane(%x: f32):
      gpu.yield %v : vector<32xf32>
    }
    return
  }
}
func.func @vendors(%h: vector<2xf16>, %f: f32, %d: f64, %i: i32, %s: i16, %r: vector<4xi32>, %four: vector<4xf16>, %sum: vector<4xf32>) {
  %0 = nvvm.mma.sync A[%h, %h] B[%h] C[%h, %h] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 8, k = 8>} : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(vector<2xf16>, vector<2xf16>)>
  %1 = nvvm.mma.sync A[%d] B[%d] C[%d, %d] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 8, n = 8, k = 4>} : (f64, f64, f64) -> !llvm.struct<(f64, f64)>
  %2 = nvvm.mma.sp.sync A[%h, %h] B[%h, %h] C[%h, %h] sparseMetadata[%i] selector[%i] {shape = #nvvm.shape<m = 16, n = 8, k = 16>} : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(vector<2xf16>, vector<2xf16>)>
  %3 = nvvm.mma.block_scale A[%i, %i, %i, %i] B[%i, %i] C[%f, %f, %f, %f] scaleA[%i, %s, %s] scaleB[%i, %s, %s] {shape = #nvvm.shape<m = 16, n = 8, k = 64>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, scaleVecSize = #nvvm.scale_vec_size<x2>, blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf4>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  %4 = nvvm.mma.sp.block_scale A[%i, %i, %i, %i] B[%i, %i, %i, %i] C[%f, %f, %f, %f] sparseMetadata[%i] selector[%i] scaleA[%i, %s, %s] scaleB[%i, %s, %s] {shape = #nvvm.shape<m = 16, n = 8, k = 128>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, scaleVecSize = #nvvm.scale_vec_size<x2>, blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf4>} : (i32, i32, f32) -> !llvm.struct<(f32, f32, f32, f32)>
  %lane = nvvm.read.ptx.sreg.tid.x range <i32, 0, 32> : i32
  %5 = rocdl.raw.buffer.load %r, %i, %i, %i : vector<2xf32>
  rocdl.raw.buffer.store %f, %r, %i, %i, %i : f32
  rocdl.raw.buffer.atomic.fadd %f, %r, %i, %i, %i : f32
  rocdl.raw.buffer.atomic.smax %i, %r, %i, %i, %i : i32
  %6 = amdgpu.mfma 16x16x16 %four * %four + %sum blgp = none : vector<4xf16>, vector<4xf16>, vector<4xf32>
  return
}

#lanes = #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>
!plain = !xegpu.tensor_desc<8x16xf16>
!double = !xegpu.tensor_desc<8x16xf16, #lanes, #xegpu.block_tdesc_attr<array_length = 2, boundary_check = false>>
!shared = !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<stride = [1, 16], block = [16, 16]>>

func.func @blocks(%m: memref<32x64xf16>, %i: index, %address: ui64) {
  %a = xegpu.create_nd_tdesc %m : memref<32x64xf16> -> !xegpu.tensor_desc<8x16xf16, #xegpu.block_tdesc_attr<array_length = 1>>
  %b = xegpu.create_nd_tdesc %m[%i, 0] : memref<32x64xf16> -> !double
  %c = xegpu.create_nd_tdesc %address, shape: [32, %i], strides: [%i, 1] : ui64 -> !plain
  xegpu.prefetch_nd %a[0, %i] <{l1_hint = #xegpu.cache_hint<cached>}> : !plain
  %v = xegpu.load_nd %a[0, 0] : !plain -> vector<8x16xf16>
  xegpu.store_nd %v, %c : vector<8x16xf16>, !plain
  %d = xegpu.update_nd_offset %b, [0, %i] : !double
  return
}

func.func @scattered(%m: memref<64xf32, 3>, %at: vector<4xindex>, %raw: memref<2048xi8, 3>) {
  %t = xegpu.create_tdesc %m, %at : memref<64xf32, 3>, vector<4xindex>
    -> !xegpu.tensor_desc<4x2xf32, #xegpu.scatter_tdesc_attr<memory_space = slm, chunk_size = 2>>
  %s = xegpu.create_mem_desc %raw : memref<2048xi8, 3> -> !shared
  %u = xegpu.create_mem_desc %raw : memref<2048xi8, 3> -> !xegpu.mem_desc<16x64xf16>
  %v = xegpu.load_matrix %u[0, 8] : !xegpu.mem_desc<16x64xf16> -> vector<8x16xf16>
  return
}

func.func @tiles(%m: memref<?x?xi8>, %out: memref<?x?xi32>, %i: index) {
  %a = amx.tile_load %m[%i, %i] : memref<?x?xi8> into !amx.tile<16x64xi8>
  %zero = amx.tile_zero : !amx.tile<16x16xi32>
  %sum = amx.tile_muli %a zext, %a, %zero : !amx.tile<16x64xi8>, !amx.tile<16x64xi8>, !amx.tile<16x16xi32>
  amx.tile_store %out[%i, %i], %sum : memref<?x?xi32>, !amx.tile<16x16xi32>
  return
}

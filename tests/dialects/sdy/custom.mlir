module {
  sdy.mesh @grid = <["x"=4, "y"=2]>
  sdy.mesh @usual = <["x"=2]>
  sdy.mesh @reversed = <["x"=4, "y"=2], device_ids=[7, 6, 5, 4, 3, 2, 1, 0]> {note = "kept"}
  sdy.mesh @one = <[], device_ids=[3]>
  sdy.mesh @none = <[]>
  func.func @annotations(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"x"}, {}]>}) -> (tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@grid, [{?}, {"y", ?}p1]>}) {
    %0 = sdy.constant dense<1.000000e+00> : tensor<8x8xf32>
    %1 = sdy.sharding_constraint %arg0 <@grid, [{"x":(1)2}p0, {"x":(2)2, ?}], replicated={"y"}> : tensor<8x8xf32>
    %2 = sdy.reshard %1 <mesh<["a \22b\22"=8]>, [{}, {"a \22b\22"}]> : tensor<8x8xf32>
    %3 = sdy.reshard %2 <@one, []> : tensor<8x8xf32>
    sdy.sharding_group %3 group_id=12 : tensor<8x8xf32>
    %4 = sdy.propagation_barrier %3 allowed_direction=BACKWARD : tensor<8x8xf32>
    %5 = stablehlo.negate %4 : tensor<8x8xf32>
    %6 = stablehlo.negate %0 : tensor<8x8xf32>
    %7 = sdy.data_flow_edge %5 sharding=<@grid, [{"x"}, {}]> : tensor<8x8xf32>
    %8 = sdy.data_flow_edge %6 : tensor<8x8xf32>
    %9 = stablehlo.add %7, %8 {sdy.propagation_edges = #sdy.propagation_edges<[{step-1 = [{"x" = operand-0 -> [operand-1, result-0]}]}]>, sdy.sharding = #sdy.sharding_per_value<[<@grid, [{}, {}], replicated={"x"}, unreduced={"y"}>]>} : tensor<8x8xf32>
    %10 = stablehlo.custom_call @f(%9, %9) {parts = [#sdy<manual_axes{}>, #sdy<axis_ref"x":(1)2>, #sdy<tensor_mapping[z_1zz_12]>, #sdy.op_sharding_rule<([])->([])>], sdy.sharding_rule = #sdy.op_sharding_rule<([ij, k], [k, l])->([ij, l]) {i=2, j=4, k=8, l=8} reduction={k} need_replication={i} permutation={j} blocked_propagation={j, l}, custom>} : (tensor<8x8xf32>, tensor<8x8xf32>) -> tensor<8x8xf32>
    return %10 : tensor<8x8xf32>
  }
  func.func private @edge(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = sdy.func_data_flow_edge %arg0 : tensor<8x8xf32>
    return %0 : tensor<8x8xf32>
  }
  func.func @computations(%arg0: tensor<8x8xf32>) -> tensor<8x8xf32> {
    %0 = sdy.manual_computation(%arg0) in_shardings=[<@grid, [{"x"}, {}]>] out_shardings=[<@grid, [{"x"}, {}]>] manual_axes={"x"} (%arg1: tensor<2x8xf32>) {
      sdy.return %arg1 : tensor<2x8xf32>
    } {note} : (tensor<8x8xf32>) -> tensor<8x8xf32>
    sdy.manual_computation() in_shardings=[] out_shardings=[] manual_axes={} () {
      sdy.return
    } : () -> ()
    %1 = sdy.named_computation<"plain">(%0) (%arg1: tensor<8x8xf32>) {
      sdy.return %arg1 : tensor<8x8xf32>
    } : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %2 = sdy.named_computation<"sharded">(%1) in_shardings=[<@grid, [{"x"}, {}]>] out_shardings=[<@grid, [{"x"}, {}]>] (%arg1: tensor<8x8xf32>) {
      sdy.return %arg1 : tensor<8x8xf32>
    } : (tensor<8x8xf32>) -> tensor<8x8xf32>
    return %2 : tensor<8x8xf32>
  }
  func.func @collectives(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"x"}, {}]>}) {
    %0 = sdy.all_gather [{"x"}, {}] %arg0 out_sharding=<@grid, [{}, {}]> : tensor<8x8xf32>
    %1 = sdy.all_slice [{}, {"y"}] %arg0 out_sharding=<@grid, [{"x"}, {"y"}]> : tensor<8x8xf32>
    %2 = sdy.all_to_all [{"x"}: 0->1] %arg0 out_sharding=<@grid, [{}, {"x"}]> : tensor<8x8xf32>
    %3 = sdy.collective_permute %arg0 out_sharding=<@reversed, [{"x"}, {}]> : tensor<8x8xf32>
    %4 = sdy.replicated_to_unreduced {"y"} %arg0 out_sharding=<@grid, [{"x"}, {}], unreduced={"y"}> : tensor<8x8xf32>
    %5 = sdy.all_reduce {"y"} %4 out_sharding=<@grid, [{"x"}, {}]> : tensor<8x8xf32>
    %6 = sdy.reduce_scatter [{}, {"y"}] %4 out_sharding=<@grid, [{"x"}, {"y"}]> : tensor<8x8xf32>
    %7 = sdy.sharded_to_unreduced [{"x"}, {}] %arg0 out_sharding=<@grid, [{}, {}], unreduced={"x"}> : tensor<8x8xf32>
    return
  }
}

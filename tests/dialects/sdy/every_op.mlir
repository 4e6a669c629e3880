// Every op and attribute of the dialect, in spellings that jaxlib changes when it prints them.
sdy.mesh @grid = <["x" = 4, "y" = 2]>
sdy.mesh @usual = <["x"=2], device_ids=[0, 1]>
sdy.mesh @reversed = <["x"=4, "y"=2], device_ids=[7, 6, 5, 4, 3, 2, 1, 0]> {note = "kept"}
sdy.mesh @one = <[], device_ids=[3]>
sdy.mesh @none = #sdy.mesh<[]>

!m = tensor<8x8xf32>
#rows = #sdy.sharding<@grid, [{"x"}, {}]>

func.func @annotations(%a: !m {sdy.sharding = #rows}) -> (!m {sdy.sharding = #sdy.sharding<@grid, [{?}, {"y", ?}p1]>}) {
  %c = sdy.constant dense<1.0> : !m
  %0 = sdy.sharding_constraint %a <@grid, [{"x":(1)2}p0, {"x" : (2) 2, ?}], replicated = {"y"}> : !m
  %1 = sdy.reshard %0 <mesh<["a \"b\""=8]>, [{}, {"a \"b\""}]> : !m
  %2 = sdy.reshard %1 <@one, []> : !m
  sdy.sharding_group %2 group_id = 12 : !m
  %3 = sdy.propagation_barrier %2 allowed_direction=BACKWARD : !m
  %n = stablehlo.negate %3 : !m
  %k = stablehlo.negate %c : !m
  %4 = sdy.data_flow_edge %n sharding=#rows : !m
  %5 = sdy.data_flow_edge %k : !m
  %6 = stablehlo.add %4, %5 {
    sdy.sharding = #sdy.sharding_per_value<[<@grid, [{}, {}], unreduced={"y"}, replicated={"x"}>]>,
    sdy.propagation_edges = #sdy.propagation_edges<[{step-1 = [{"x" = operand-0 -> [operand-1, result-0]}]}]>
  } : !m
  %7 = stablehlo.custom_call @f(%6, %6) {
    sdy.sharding_rule = #sdy.op_sharding_rule<([ij, k], [k, l]) -> ([ij, l]) {i=2, j=4, k=8, l=8}
      reduction={k} need_replication={i} permutation={j} blocked_propagation={j, l}, custom>,
    parts = [#sdy<manual_axes{}>, #sdy<axis_ref"x":(1)2>, #sdy<tensor_mapping[z_1zz_12]>, #sdy.op_sharding_rule<([])->([])>]
  } : (!m, !m) -> !m
  return %7 : !m
}

func.func private @edge(%a: !m) -> !m {
  %0 = sdy.func_data_flow_edge %a : !m
  return %0 : !m
}

func.func @computations(%a: !m) -> !m {
  %0 = sdy.manual_computation(%a) in_shardings=[#rows] out_shardings=[<@grid, [{"x"}, {}]>] manual_axes={"x"} (%part: tensor<2x8xf32>) {
    sdy.return %part : tensor<2x8xf32>
  } {note} : (!m) -> !m
  sdy.manual_computation() in_shardings=[] out_shardings=[] manual_axes={} () {
    sdy.return
  } : () -> ()
  %1 = sdy.named_computation<"plain">(%0) (%b: !m) {
    sdy.return %b : !m
  } : (!m) -> !m
  %2 = sdy.named_computation<"sharded">(%1) in_shardings=[#rows] out_shardings=[#rows] (%b: !m) {
    sdy.return %b : !m
  } : (!m) -> !m
  return %2 : !m
}

func.func @collectives(%a: !m {sdy.sharding = #rows}) {
  %0 = sdy.all_gather [{"x"}, {}] %a out_sharding=<@grid, [{}, {}]> : !m
  %1 = sdy.all_slice [{}, {"y"}] %a out_sharding=<@grid, [{"x"}, {"y"}]> : !m
  %2 = sdy.all_to_all [{"x"}: 0->1] %a out_sharding=<@grid, [{}, {"x"}]> : !m
  %3 = sdy.collective_permute %a out_sharding=<@reversed, [{"x"}, {}]> : !m
  %4 = sdy.replicated_to_unreduced {"y"} %a out_sharding=<@grid, [{"x"}, {}], unreduced={"y"}> : !m
  %5 = sdy.all_reduce {"y"} %4 out_sharding=#rows : !m
  %6 = sdy.reduce_scatter [{}, {"y"}] %4 out_sharding=<@grid, [{"x"}, {"y"}]> : !m
  %7 = sdy.sharded_to_unreduced [{"x"}, {}] %a out_sharding=<@grid, [{}, {}], unreduced={"x"}> : !m
  return
}

"builtin.module"() ({
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=4, "y"=2]>, sym_name = "grid"}> : () -> ()
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2]>, sym_name = "usual"}> : () -> ()
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=4, "y"=2], device_ids=[7, 6, 5, 4, 3, 2, 1, 0]>, sym_name = "reversed"}> {note = "kept"} : () -> ()
  "sdy.mesh"() <{mesh = #sdy.mesh<[], device_ids=[3]>, sym_name = "one"}> : () -> ()
  "sdy.mesh"() <{mesh = #sdy.mesh<[]>, sym_name = "none"}> : () -> ()
  "func.func"() <{arg_attrs = [{sdy.sharding = #sdy.sharding<@grid, [{"x"}, {}]>}], function_type = (tensor<8x8xf32>) -> tensor<8x8xf32>, res_attrs = [{sdy.sharding = #sdy.sharding<@grid, [{?}, {"y", ?}p1]>}], sym_name = "annotations"}> ({
  ^bb0(%arg6: tensor<8x8xf32>):
    %12 = "sdy.constant"() <{value = dense<1.000000e+00> : tensor<8x8xf32>}> : () -> tensor<8x8xf32>
    %13 = "sdy.sharding_constraint"(%arg6) <{sharding = #sdy.sharding<@grid, [{"x":(1)2}p0, {"x":(2)2, ?}], replicated={"y"}>}> : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %14 = "sdy.reshard"(%13) <{sharding = #sdy.sharding<mesh<["a \22b\22"=8]>, [{}, {"a \22b\22"}]>}> : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %15 = "sdy.reshard"(%14) <{sharding = #sdy.sharding<@one, []>}> : (tensor<8x8xf32>) -> tensor<8x8xf32>
    "sdy.sharding_group"(%15) <{group_id = 12 : i64}> : (tensor<8x8xf32>) -> ()
    %16 = "sdy.propagation_barrier"(%15) <{allowed_direction = 2 : i32}> : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %17 = "stablehlo.negate"(%16) : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %18 = "stablehlo.negate"(%12) : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %19 = "sdy.data_flow_edge"(%17) <{sharding = #sdy.sharding<@grid, [{"x"}, {}]>}> : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %20 = "sdy.data_flow_edge"(%18) : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %21 = "stablehlo.add"(%19, %20) {sdy.propagation_edges = #sdy.propagation_edges<[{step-1 = [{"x" = operand-0 -> [operand-1, result-0]}]}]>, sdy.sharding = #sdy.sharding_per_value<[<@grid, [{}, {}], replicated={"x"}, unreduced={"y"}>]>} : (tensor<8x8xf32>, tensor<8x8xf32>) -> tensor<8x8xf32>
    %22 = "stablehlo.custom_call"(%21, %21) <{call_target_name = "f"}> {parts = [#sdy<manual_axes{}>, #sdy<axis_ref"x":(1)2>, #sdy<tensor_mapping[z_1zz_12]>, #sdy.op_sharding_rule<([])->([])>], sdy.sharding_rule = #sdy.op_sharding_rule<([ij, k], [k, l])->([ij, l]) {i=2, j=4, k=8, l=8} reduction={k} need_replication={i} permutation={j} blocked_propagation={j, l}, custom>} : (tensor<8x8xf32>, tensor<8x8xf32>) -> tensor<8x8xf32>
    "func.return"(%22) : (tensor<8x8xf32>) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<8x8xf32>) -> tensor<8x8xf32>, sym_name = "edge", sym_visibility = "private"}> ({
  ^bb0(%arg5: tensor<8x8xf32>):
    %11 = "sdy.func_data_flow_edge"(%arg5) : (tensor<8x8xf32>) -> tensor<8x8xf32>
    "func.return"(%11) : (tensor<8x8xf32>) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (tensor<8x8xf32>) -> tensor<8x8xf32>, sym_name = "computations"}> ({
  ^bb0(%arg1: tensor<8x8xf32>):
    %8 = "sdy.manual_computation"(%arg1) <{in_shardings = #sdy.sharding_per_value<[<@grid, [{"x"}, {}]>]>, manual_axes = #sdy<manual_axes{"x"}>, out_shardings = #sdy.sharding_per_value<[<@grid, [{"x"}, {}]>]>}> ({
    ^bb0(%arg4: tensor<2x8xf32>):
      "sdy.return"(%arg4) : (tensor<2x8xf32>) -> ()
    }) {note} : (tensor<8x8xf32>) -> tensor<8x8xf32>
    "sdy.manual_computation"() <{in_shardings = #sdy.sharding_per_value<[]>, manual_axes = #sdy<manual_axes{}>, out_shardings = #sdy.sharding_per_value<[]>}> ({
      "sdy.return"() : () -> ()
    }) : () -> ()
    %9 = "sdy.named_computation"(%8) <{name = "plain"}> ({
    ^bb0(%arg3: tensor<8x8xf32>):
      "sdy.return"(%arg3) : (tensor<8x8xf32>) -> ()
    }) : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %10 = "sdy.named_computation"(%9) <{in_shardings = #sdy.sharding_per_value<[<@grid, [{"x"}, {}]>]>, name = "sharded", out_shardings = #sdy.sharding_per_value<[<@grid, [{"x"}, {}]>]>}> ({
    ^bb0(%arg2: tensor<8x8xf32>):
      "sdy.return"(%arg2) : (tensor<8x8xf32>) -> ()
    }) : (tensor<8x8xf32>) -> tensor<8x8xf32>
    "func.return"(%10) : (tensor<8x8xf32>) -> ()
  }) : () -> ()
  "func.func"() <{arg_attrs = [{sdy.sharding = #sdy.sharding<@grid, [{"x"}, {}]>}], function_type = (tensor<8x8xf32>) -> (), sym_name = "collectives"}> ({
  ^bb0(%arg0: tensor<8x8xf32>):
    %0 = "sdy.all_gather"(%arg0) <{gathering_axes = #sdy<list_of_axis_ref_lists[{"x"}, {}]>, out_sharding = #sdy.sharding<@grid, [{}, {}]>}> : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %1 = "sdy.all_slice"(%arg0) <{out_sharding = #sdy.sharding<@grid, [{"x"}, {"y"}]>, slicing_axes = #sdy<list_of_axis_ref_lists[{}, {"y"}]>}> : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %2 = "sdy.all_to_all"(%arg0) <{out_sharding = #sdy.sharding<@grid, [{}, {"x"}]>, params = #sdy<all_to_all_param_list[{"x"}: 0->1]>}> : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %3 = "sdy.collective_permute"(%arg0) <{out_sharding = #sdy.sharding<@reversed, [{"x"}, {}]>}> : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %4 = "sdy.replicated_to_unreduced"(%arg0) <{axes = #sdy<axis_ref_list{"y"}>, out_sharding = #sdy.sharding<@grid, [{"x"}, {}], unreduced={"y"}>}> : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %5 = "sdy.all_reduce"(%4) <{out_sharding = #sdy.sharding<@grid, [{"x"}, {}]>, reduction_axes = #sdy<axis_ref_list{"y"}>}> : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %6 = "sdy.reduce_scatter"(%4) <{out_sharding = #sdy.sharding<@grid, [{"x"}, {"y"}]>, reduce_scatter_axes = #sdy<list_of_axis_ref_lists[{}, {"y"}]>}> : (tensor<8x8xf32>) -> tensor<8x8xf32>
    %7 = "sdy.sharded_to_unreduced"(%arg0) <{axes = #sdy<list_of_axis_ref_lists[{"x"}, {}]>, out_sharding = #sdy.sharding<@grid, [{}, {}], unreduced={"x"}>}> : (tensor<8x8xf32>) -> tensor<8x8xf32>
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
